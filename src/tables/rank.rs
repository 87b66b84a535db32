//! Numbering the compositions of some seeds, which are the ways that they can lie in pits, without gaps.
//!
//! A composition's rank is the sum, over its running totals `p` after `k` pits, of `C(p + k - 1, k)`.
//! Moving seeds forward lowers running totals, so it always lowers the rank.

use super::narrow::narrow;
use crate::rules::MAX_PITS;

/// The most seeds that can be ranked, and that a table can hold.
pub(crate) const MAX_SEEDS: u32 = 254;

/// `TERMS[k][p]` is `C(p + k, k + 1)`, or `u64::MAX` where that is too large.
static TERMS: [[u64; 256]; 2 * MAX_PITS] = {
    let mut terms = [[0u64; 256]; 2 * MAX_PITS];
    let mut pit = 0;
    while pit < terms.len() {
        let mut total = 1;
        while total < 256 {
            let fewer_pits = if pit == 0 { 1 } else { terms[pit - 1][total] };
            terms[pit][total] = terms[pit][total - 1].saturating_add(fewer_pits);
            total += 1;
        }
        pit += 1;
    }
    terms
};

/// How many ways `seeds` can lie in `pits` pits, saturating.
pub(crate) fn compositions(pits: usize, seeds: u32) -> u64 {
    if pits == 1 { 1 } else { compositions_up_to(pits - 1, seeds) }
}

/// How many ways `seeds` or fewer can lie in `pits` pits, saturating.
pub(crate) fn compositions_up_to(pits: usize, seeds: u32) -> u64 {
    TERMS[pits - 1][seeds as usize + 1]
}

/// A rank in the making. After all pits but the last it ranks among compositions of the same total;
/// after the last too, among compositions of any total.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ranker {
    pits: usize,
    total: u8,
    rank: u64,
}

impl Ranker {
    #[inline(always)]
    pub(crate) fn over(mut self, pits: usize, seeds: impl Fn(usize) -> usize) -> Ranker {
        for pit in 0..pits {
            self.total = self.total.wrapping_add(narrow(seeds(pit)));
            self.rank += TERMS[self.pits % TERMS.len()][usize::from(self.total)];
            self.pits += 1;
        }
        self
    }

    #[inline(always)]
    pub(crate) fn rank(self) -> u64 {
        self.rank
    }
}

/// A composition's rank among those of the same total.
#[inline(always)]
pub(super) fn rank(pits: usize, seeds: impl Fn(usize) -> usize) -> usize {
    narrow(Ranker::default().over(pits - 1, seeds).rank())
}

/// The steps that would bring all of a row's seeds to its last pit. Carrying seeds forward lowers it.
pub(super) fn way_to_go(row: &[u8]) -> usize {
    row.iter().rev().enumerate().map(|(steps, &seeds)| steps * usize::from(seeds)).sum()
}

/// Every composition of `seeds` over the first `pits` places of an array, in rank order.
pub(crate) fn each_composition<const N: usize>(
    pits: usize,
    seeds: u32,
) -> impl Iterator<Item = [u8; N]> {
    let mut first = [0; N];
    first[pits - 1] = narrow(seeds);
    std::iter::successors(Some(first), move |&(mut composition)| {
        let giver = (1..pits).find(|&pit| composition[pit] > 0)?;
        let behind = std::mem::take(&mut composition[0]);
        composition[giver] -= 1;
        composition[giver - 1] = behind + 1;
        Some(composition)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_up_without_gaps() {
        for pits in [1, 2, 6, 20] {
            let mut overall = 0;
            for seeds in 0..5 {
                let all: Vec<[u8; 20]> = each_composition(pits, seeds).collect();
                assert_eq!(all.len() as u64, compositions(pits, seeds));
                for (expected, composition) in all.iter().enumerate() {
                    assert_eq!(rank(pits, |pit| composition[pit].into()), expected);
                    assert_eq!(
                        Ranker::default().over(pits, |pit| composition[pit].into()).rank(),
                        overall
                    );
                    overall += 1;
                }
                assert_eq!(overall, compositions_up_to(pits, seeds));
            }
        }
    }
}

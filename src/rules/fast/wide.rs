//! Kalah and Avalanche at every size: a row is sixteen 16-bit lanes in four words.

use std::array::from_fn;
use std::sync::OnceLock;

use super::house_rules::HouseRules;
use super::lap::Lap;
use super::{FastGame, MINE, Pits, Played, THEIRS, mix};
use crate::rules::{Definition, MAX_PITS, Position, Rules, Variant};

const LANES: usize = 4;
const LOWEST_BITS: u64 = 0x0001_0001_0001_0001;

type Row = [u64; MAX_PITS / LANES];
type Rows = [Row; 2];

/// A lap of at most one circuit, ready to add to the rows.
struct Sowing {
    /// Wrapping differences: the lifted seeds are already taken off.
    add: Rows,
    stored: u32,
    last: Option<(u8, u8)>,
}

pub(crate) struct Wide {
    /// By `(seeds * 2 + row) * width + pit`.
    sowings: &'static [Sowing],
    width: usize,
    relay: bool,
    house_rules: HouseRules,
}

impl Wide {
    pub(crate) fn new(rules: Rules, width: usize) -> Wide {
        static BY_WIDTH: [OnceLock<Vec<Sowing>>; MAX_PITS] = [const { OnceLock::new() }; MAX_PITS];
        let sowing = |index: usize| {
            let (seeds, row, pit) = (index / (2 * width), index / width % 2, index % width);
            let lap = Lap::new(width, true, (row, pit), seeds);
            let mut add = lap.dropped.map(|dropped| Wide::row(|pit| dropped[pit]));
            remove(&mut add, row, pit, seeds);
            Sowing {
                add,
                stored: lap.stored.into(),
                last: lap.last.map(|(r, p)| (r as u8, p as u8)),
            }
        };
        let sowings = BY_WIDTH[width - 1]
            .get_or_init(|| (0..(2 * width + 2) * 2 * width).map(sowing).collect());
        let relay = rules.definition().has_relays;
        Wide { sowings, width, relay, house_rules: HouseRules::of(rules) }
    }

    /// A row from the seeds of each of sixteen pits.
    #[inline(always)]
    pub(crate) fn row(seeds: impl Fn(usize) -> u16) -> Row {
        from_fn(|word| {
            (0..LANES).map(|lane| u64::from(seeds(word * LANES + lane)) << (16 * lane)).sum()
        })
    }

    /// [`lap`](Self::lap) with all but one of the seeds in a pit of the mover's.
    pub(crate) fn lap_leaving_one(
        &self,
        rows: &mut Rows,
        pit: usize,
    ) -> (u32, Option<(usize, usize)>) {
        remove(rows, MINE, pit, 1);
        let end = self.lap(rows, MINE, pit);
        rows[MINE][pit / LANES] += 1 << (16 * (pit % LANES));
        end
    }

    /// Sows one pit. Returns the seeds stored and where the last fell, `None` being the store.
    #[inline(always)]
    pub(crate) fn lap(
        &self,
        rows: &mut Rows,
        row: usize,
        pit: usize,
    ) -> (u32, Option<(usize, usize)>) {
        let circuit = 2 * self.width + 1;
        let sowing = |seeds: usize| &self.sowings[(seeds * 2 + row) * self.width + pit];
        let (mut seeds, mut circuits) = (Self::seeds(rows, row, pit), 0);
        if seeds > circuit {
            (circuits, seeds) = (seeds / circuit, seeds % circuit);
            add(rows, &sowing(circuit).add, circuits as u64);
        }
        let Sowing { add: change, stored, last } = sowing(seeds);
        add(rows, change, 1);
        (circuits as u32 + stored, last.map(|(row, pit)| (row.into(), pit.into())))
    }
}

#[inline(always)]
fn add(rows: &mut Rows, change: &Rows, times: u64) {
    for (word, change) in rows.as_flattened_mut().iter_mut().zip(change.as_flattened()) {
        *word = word.wrapping_add(change.wrapping_mul(times));
    }
}

#[inline(always)]
fn remove(rows: &mut Rows, row: usize, pit: usize, seeds: usize) {
    let word = &mut rows[row][pit / LANES];
    *word = word.wrapping_sub((seeds as u64) << (16 * (pit % LANES)));
}

#[inline(always)]
fn occupied_lanes(row: &Row) -> u32 {
    // A lane that is not zero carries into its top bit, and the multiply gathers those four.
    let occupied = |word: u64| {
        ((word + 0x7fff * LOWEST_BITS) >> 15 & LOWEST_BITS).wrapping_mul(0x1000_2000_4000_8000)
            >> 60
    };
    row.iter().rev().fold(0, |set, &word| set << LANES | occupied(word) as u32)
}

impl FastGame for Wide {
    type Board = Rows;

    /// Avalanche differs only in how a move is sown, which is chosen at run time.
    const DEFINITION: &Definition = Variant::Kalah.definition();

    #[inline(always)]
    fn width(&self) -> usize {
        self.width
    }

    fn board(&self, position: &Position) -> Rows {
        [position.mover(), !position.mover()]
            .map(|side| Wide::row(|pit| position.rows[side.index()][pit]))
    }

    #[inline(always)]
    fn seeds(board: &Rows, row: usize, pit: usize) -> usize {
        (board[row % 2][pit % MAX_PITS / LANES] >> (16 * (pit % LANES)) & 0xffff) as usize
    }

    #[inline(always)]
    fn totals(board: &Rows) -> [u32; 2] {
        let total = |[a, b, c, d]: Row| ((a + b + c + d).wrapping_mul(LOWEST_BITS) >> 48) as u32;
        [total(board[MINE]), total(board[THEIRS])]
    }

    #[inline(always)]
    fn is_over(&self, board: &Rows) -> bool {
        let [mine, theirs] = Self::totals(board);
        (mine == 0) | (u64::from(theirs) | self.house_rules.plays_on == 0)
    }

    #[inline(always)]
    fn final_score(&self, board: &Rows) -> u32 {
        self.house_rules.final_score(Self::totals(board))
    }

    #[inline(always)]
    fn moves(board: &Rows) -> Pits {
        Pits(occupied_lanes(&board[MINE]))
    }

    #[inline(always)]
    fn occupied(&self, board: &Rows, row: usize) -> u32 {
        occupied_lanes(&board[row])
    }

    #[inline(always)]
    fn play(&self, board: &Rows, pit: usize) -> Played<Rows> {
        let mut rows = *board;
        let (mut gain, mut last) = self.lap(&mut rows, MINE, pit);
        if self.relay {
            while let Some((row, pit)) = last.filter(|&(row, pit)| Self::seeds(&rows, row, pit) > 1)
            {
                let stored;
                (stored, last) = self.lap(&mut rows, row, pit);
                gain += stored;
            }
        } else if let Some((MINE, pit)) = last {
            let facing = self.width - 1 - pit;
            let captured = Self::seeds(&rows, THEIRS, facing);
            if Self::seeds(&rows, MINE, pit) == 1
                && captured as u64 >= self.house_rules.least_facing
            {
                remove(&mut rows, MINE, pit, 1);
                remove(&mut rows, THEIRS, facing, captured);
                gain += 1 + captured as u32;
            }
        }
        let again = last.is_none();
        Played { board: [rows[usize::from(!again)], rows[usize::from(again)]], gain, again }
    }

    #[inline(always)]
    fn hash(board: &Rows) -> u64 {
        // The rows overlap above their eighth bit, where few pits ever reach.
        let word = |index: usize| board[MINE][index] ^ board[THEIRS][index].rotate_left(8);
        mix(mix(word(0), word(1)), mix(word(2), word(3)))
    }
}

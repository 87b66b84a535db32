//! Kalah and Avalanche at every size: a row is a vector of sixteen 16-bit lanes.

use std::mem::take;
use std::sync::OnceLock;

use super::lap::Lap;
use super::{Game, MINE, Pits, Played, THEIRS, mix};
use crate::rules::{MAX_PITS, Position, Rules, Variant};

type Rows = [[u16; MAX_PITS]; 2];

pub(crate) struct Wide {
    /// Laps of up to one circuit, by `(row * width + pit) * (circuit + 1) + seeds`.
    laps: &'static [Lap],
    width: usize,
    relay: bool,
    empty_capture: bool,
}

impl Wide {
    pub(crate) fn new(rules: Rules, width: usize) -> Wide {
        static BY_WIDTH: [OnceLock<Vec<Lap>>; MAX_PITS] = [const { OnceLock::new() }; MAX_PITS];
        let laps = BY_WIDTH[width - 1].get_or_init(|| {
            let from = (0..2).flat_map(|row| (0..width).map(move |pit| (row, pit)));
            from.flat_map(|from| (0..=2 * width + 1).map(move |s| Lap::new(width, true, from, s)))
                .collect()
        });
        let relay = rules.variant() == Variant::Avalanche;
        Wide { laps, width, relay, empty_capture: rules.empty_capture() }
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
        let laps = &self.laps[(row * self.width + pit) * (circuit + 1)..];
        let mut seeds = usize::from(take(&mut rows[row][pit]));
        let mut circuits = 0;
        if seeds > circuit {
            (circuits, seeds) = ((seeds / circuit) as u16, seeds % circuit);
            add(rows, &laps[circuit].dropped, circuits);
        }
        let lap = &laps[seeds];
        add(rows, &lap.dropped, 1);
        (u32::from(circuits + lap.stored), lap.last)
    }
}

#[inline(always)]
fn add(rows: &mut Rows, dropped: &Rows, times: u16) {
    for (seeds, dropped) in rows.as_flattened_mut().iter_mut().zip(dropped.as_flattened()) {
        *seeds = seeds.wrapping_add(dropped.wrapping_mul(times));
    }
}

impl Game for Wide {
    type Board = Rows;

    #[inline(always)]
    fn width(&self) -> usize {
        self.width
    }

    fn board(&self, position: &Position) -> Rows {
        [position.mover(), !position.mover()].map(|side| position.rows[side.index()])
    }

    #[inline(always)]
    fn seeds(board: &Rows, row: usize, pit: usize) -> usize {
        board[row][pit].into()
    }

    #[inline(always)]
    fn totals(board: &Rows) -> [u32; 2] {
        let total = |row: &[u16; MAX_PITS]| row.iter().fold(0u16, |sum, &s| sum.wrapping_add(s));
        [total(&board[MINE]).into(), total(&board[THEIRS]).into()]
    }

    #[inline(always)]
    fn is_over(board: &Rows) -> bool {
        Self::totals(board).contains(&0)
    }

    #[inline(always)]
    fn moves(board: &Rows) -> Pits {
        let pits = board[MINE].iter().enumerate();
        Pits(pits.fold(0, |set, (pit, &seeds)| set | u16::from(seeds > 0) << pit).into())
    }

    #[inline(always)]
    fn play(&self, board: &Rows, pit: usize) -> Played<Rows> {
        let mut rows = *board;
        let (mut gain, mut last) = self.lap(&mut rows, MINE, pit);
        if self.relay {
            while let Some((row, pit)) = last.filter(|&(row, pit)| rows[row][pit] > 1) {
                let stored;
                (stored, last) = self.lap(&mut rows, row, pit);
                gain += stored;
            }
        } else if let Some((MINE, pit)) = last {
            let facing = self.width - 1 - pit;
            if rows[MINE][pit] == 1 && (self.empty_capture || rows[THEIRS][facing] > 0) {
                gain += u32::from(take(&mut rows[MINE][pit]) + take(&mut rows[THEIRS][facing]));
            }
        }
        let again = last.is_none();
        Played { board: if again { rows } else { [rows[THEIRS], rows[MINE]] }, gain, again }
    }

    #[inline(always)]
    fn hash(board: &Rows) -> u64 {
        // The rows overlap above their eighth bit, where few pits ever reach.
        let word = |first: usize| {
            let lane = |pit: usize| board[MINE][pit] ^ board[THEIRS][pit].rotate_left(8);
            (0..4).fold(0, |word, pit| word | u64::from(lane(first + pit)) << (16 * pit))
        };
        mix(mix(word(0), word(4)), mix(word(8), word(12)))
    }
}

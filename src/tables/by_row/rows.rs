//! Every row with one total of seeds, and what each move does to it.

use crate::rules::fast::{FastGame, MINE, THEIRS, Wide};
use crate::rules::{Definition, GameId, MAX_PITS, RuleOption, TableBuilder};
use crate::tables::layout::BLOCK;
use crate::tables::narrow::narrow;
use crate::tables::pool::{BuildError, BuildPool};
use crate::tables::rank::{each_composition, rank, way_to_go};

pub(super) type RowSeeds = [u8; MAX_PITS];

/// How a scoring move ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landing {
    /// In the store.
    Again,
    /// In an empty pit of the mover, which faces this one.
    Capture(u8),
    /// In this pit of the other row, which is captured if that makes it even.
    Even(u8),
    /// Anywhere else, having passed the store.
    Past,
}

/// A move as the ranks of the mover's row before and after it.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub before: u32,
    pub after: u32,
}

/// Scoring moves that all do the same to the other row.
pub(super) struct Family {
    pub landing: Landing,
    /// The seeds dropped on the other row, and their sum.
    pub dropped: RowSeeds,
    pub given: u32,
    /// The seeds left on the mover's row.
    pub kept: u32,
    /// In rising order of `before` for extra turns, and otherwise of `after`.
    pub changes: Vec<Change>,
}

/// A move that stays on the mover's row.
#[derive(Clone, Copy)]
pub(super) struct Quiet {
    pub after: u32,
    /// The move is a capture instead when this pit of the other row holds seeds.
    /// The row's width stands for a pit that never does.
    pub facing: u8,
}

pub(crate) struct RowSet {
    pub(super) width: usize,
    game: &'static Definition,
    has_captures: bool,
    pub(super) empty_capture: bool,
    pub(super) sweeps_to_mover: bool,
    pub(super) total: u32,
    /// By rank.
    pub(super) all: Vec<RowSeeds>,
    pub(super) families: Vec<Family>,
    /// Ranks, grouped so that a quiet move always leads to an earlier group.
    pub(super) levels: Vec<Vec<u32>>,
    /// Stands in for the replies to a move that is not there.
    pub(super) no_move: Vec<u8>,
    /// And for those to a move that leaves the other player nothing.
    pub(super) nothing_left: Vec<u8>,
    quiet: Vec<Quiet>,
    quiet_starts: Vec<u32>,
}

impl RowSet {
    pub(super) fn new(game_id: GameId, total: u32, pool: &BuildPool) -> Result<RowSet, BuildError> {
        let width = game_id.width();
        let game = Wide::new(game_id.rules(), width);
        let mut rows = RowSet {
            width,
            game: game_id.definition(),
            has_captures: !game_id.rules().no_captures(),
            sweeps_to_mover: game_id.rules().is_on(RuleOption::SweepToMover),
            empty_capture: game_id.rules().empty_capture(),
            total,
            all: Vec::new(),
            families: Vec::new(),
            levels: vec![Vec::new(); total as usize * (width - 1) + 1],
            no_move: Vec::new(),
            nothing_left: Vec::new(),
            quiet: Vec::new(),
            quiet_starts: vec![0],
        };
        for (before, row) in (0..).zip(each_composition::<MAX_PITS>(width, total)) {
            if before % 1024 == 0 {
                pool.check_stop()?;
            }
            let board = [Wide::row(|pit| row[pit].into()), Default::default()];
            for pit in Wide::moves(&board) {
                rows.add_move(&game, board, before, pit);
            }
            rows.levels[way_to_go(&row[..width])].push(before);
            rows.quiet_starts.push(narrow(rows.quiet.len()));
            rows.all.push(row);
        }
        rows.no_move = vec![u8::MAX; rows.stride()];
        rows.nothing_left = vec![0; if rows.sweeps_to_mover { rows.stride() } else { 0 }];
        for family in rows.families.iter_mut().filter(|family| family.landing != Landing::Again) {
            pool.check_stop()?;
            family.changes.sort_by_key(|change| change.after);
        }
        Ok(rows)
    }

    /// The bytes that a matrix row takes when these rows are its columns.
    pub(super) fn stride(&self) -> usize {
        self.all.len().next_multiple_of(BLOCK)
    }

    #[inline(always)]
    pub(super) fn quiet_moves(&self, rank: usize) -> &[Quiet] {
        &self.quiet[self.quiet_starts[rank] as usize..self.quiet_starts[rank + 1] as usize]
    }

    fn add_move(
        &mut self,
        game: &Wide,
        mut board: <Wide as FastGame>::Board,
        before: u32,
        pit: usize,
    ) {
        let width = self.width;
        let seeds = Wide::seeds(&board, MINE, pit);
        let (stored, last) = match self.game.seeds_carried(seeds) == seeds {
            true => game.lap(&mut board, MINE, pit),
            false => game.lap_leaving_one(&mut board, pit),
        };
        let rank_without = |taken| {
            narrow(rank(width, |pit| {
                Wide::seeds(&board, MINE, pit) - usize::from(Some(pit) == taken)
            }))
        };
        let (landing, taken) = match last {
            None => (Landing::Again, None),
            Some((MINE, last)) if self.has_captures && Wide::seeds(&board, MINE, last) == 1 => {
                let facing: u8 = narrow(width - 1 - last);
                if stored == 0 && !self.empty_capture {
                    self.quiet.push(Quiet { after: rank_without(None), facing });
                }
                (Landing::Capture(facing), Some(last))
            }
            Some(_) if stored == 0 => {
                return self.quiet.push(Quiet { after: rank_without(None), facing: narrow(width) });
            }
            Some((THEIRS, last)) if self.game.table_builder == Some(TableBuilder::MangalaByRow) => {
                (Landing::Even(narrow(last)), None)
            }
            Some(_) => (Landing::Past, None),
        };
        let [on_row, given] = Wide::totals(&board);
        let kept = on_row - u32::from(taken.is_some());
        let same =
            |family: &Family| (family.landing, family.given, family.kept) == (landing, given, kept);
        let index = self.families.iter().position(same).unwrap_or_else(|| {
            let dropped = std::array::from_fn(|pit| narrow(Wide::seeds(&board, THEIRS, pit)));
            self.families.push(Family { landing, dropped, given, kept, changes: Vec::new() });
            self.families.len() - 1
        });
        self.families[index].changes.push(Change { before, after: rank_without(taken) });
    }
}

//! What a Kalah player is sure to score from their own row, whatever the other row holds.
//!
//! Most of a proof follows a bad move, after which the prover needs only a few seeds. This small
//! pattern database settles those nodes with no search. It is the solution of a simpler game, in
//! which the player sees only the pits nearest their store, and the opponent has every power that a
//! row could give: on each turn any number of laps, and then any first few pits sown or any one
//! captured. A pit that reaches past the store may hold any number of seeds that does.
//!
//! The simpler game never ends early. The real one may, but then the player takes their whole row,
//! and no bound is more than that.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::sync::OnceLock;
use std::time::Duration;

use super::null_window::NullWindow;
use crate::rules::fast::{FastGame, Played};
use crate::rules::{GameId, RuleOption};
use crate::tables::narrow;

/// The most pits that are seen.
const SEEN: usize = 6;
/// More than it takes to make the bounds.
const BUILD_TIME: Duration = Duration::from_millis(20);

/// What a last seed does in an empty pit of its own row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Capture {
    Never,
    IfFacingSeeds,
    Always,
}

pub(crate) struct RowBounds {
    /// For each pit that is seen and each count, its share of a row's index.
    offsets: [[u32; 256]; SEEN],
    /// By row: the bound while the opponent is to move, and while the row's owner is.
    bounds: Cow<'static, [[u8; 2]]>,
}

impl RowBounds {
    /// Bounds of 0, which hold in any game.
    pub(crate) fn none() -> &'static RowBounds {
        static NONE: RowBounds =
            RowBounds { offsets: [[0; _]; _], bounds: Cow::Borrowed(&[[0; 2]]) };
        &NONE
    }

    /// The game's bounds, or [none](Self::none) if they would have to be made and `time` is too short.
    pub(crate) fn within(game_id: GameId, time: Duration) -> &'static RowBounds {
        let rules = game_id.rules();
        // Where the last seeds go to the empty row, the opponent could end the game at no cost.
        if !game_id.definition().has_facing_captures || rules.is_on(RuleOption::SweepToEmpty) {
            return RowBounds::none();
        }
        let capture = match (rules.no_captures(), rules.empty_capture()) {
            (true, _) => Capture::Never,
            (false, false) => Capture::IfFacingSeeds,
            (false, true) => Capture::Always,
        };
        static ALL: [[OnceLock<Box<RowBounds>>; 3]; SEEN] =
            [const { [const { OnceLock::new() }; 3] }; _];
        let pits = game_id.width().min(SEEN);
        let made = &ALL[pits - 1][capture as usize];
        if time < BUILD_TIME && made.get().is_none() {
            return RowBounds::none();
        }
        made.get_or_init(|| Box::new(RowGame::new(pits, capture).solve()))
    }

    /// The seeds in play that the mover is sure to take, or else the other player.
    #[inline(always)]
    pub(crate) fn at_least<G: FastGame>(&self, game: &G, board: &G::Board, is_mover: bool) -> u32 {
        if !G::DEFINITION.has_facing_captures {
            return 0;
        }
        let (first, row) = (game.width().saturating_sub(SEEN), usize::from(!is_mover));
        let mut index = 0;
        for (pit, offsets) in self.offsets.iter().enumerate() {
            index += offsets[G::seeds(board, row, first + pit).min(255)];
        }
        self.bounds[index as usize][usize::from(is_mover)].into()
    }

    /// A bound on the mover's score by a move, and whether that settles it with no search: as a lower
    /// bound that fails high, or an upper one that fails low. Only the player who needs less is looked up.
    #[inline(always)]
    pub(crate) fn bound<G: FastGame>(
        &self,
        game: &G,
        played: &Played<G::Board>,
        window: NullWindow,
    ) -> (u32, bool) {
        if game.is_over(&played.board) {
            return (window.score(played, game.final_score(&played.board)), true);
        }
        let is_lower = (2 * window.threshold <= window.total) | (played.gain >= window.threshold);
        let sure = self.at_least(game, &played.board, is_lower == played.again);
        let score = select_unpredictable(is_lower, played.gain + sure, window.total - sure);
        (score, is_lower == (score >= window.threshold))
    }
}

/// The simpler game. A row's index has a digit for each pit, which stops one past the store.
struct RowGame {
    pits: usize,
    capture: Capture,
    strides: [usize; SEEN],
    rows: Vec<Row>,
}

struct Row {
    seeds: [usize; SEEN],
    /// The row's index with a seed more in none of its pits, in the first, in the first two, and so on.
    sown: [usize; SEEN + 1],
}

impl RowGame {
    fn new(pits: usize, capture: Capture) -> RowGame {
        let most = |pit: usize| pits + 1 - pit;
        let (mut strides, mut count) = ([0; SEEN], 1);
        for pit in (0..pits).rev() {
            (strides[pit], count) = (count, count * (most(pit) + 1));
        }
        let row = |index: usize| {
            let mut row = Row { seeds: [0; _], sown: [index; _] };
            for (pit, stride) in strides[..pits].iter().enumerate() {
                row.seeds[pit] = index / stride % (most(pit) + 1);
                row.sown[pit + 1] =
                    row.sown[pit] + stride * usize::from(row.seeds[pit] < most(pit));
            }
            row
        };
        RowGame { pits, capture, strides, rows: (0..count).map(row).collect() }
    }

    /// Value iteration from 0, so that every round's bounds hold because the last round's did.
    fn solve(self) -> RowBounds {
        let zeros = || vec![0u8; self.rows.len()];
        let (mut moving, mut waiting, mut past_store) = (zeros(), zeros(), zeros());
        loop {
            let before = moving.clone();
            for (index, row) in self.rows.iter().enumerate() {
                let by_pit = |pit| self.sow(row, pit, [&moving, &waiting, &past_store]);
                moving[index] = (0..self.pits).map(by_pit).fold(0, u8::max);
            }
            if moving == before {
                break;
            }
            // A lap leads to a later row, or from the last one back to itself.
            for (index, Row { seeds, sown }) in self.rows.iter().enumerate().rev() {
                let (sown, lapped) = (&sown[..=self.pits], sown[self.pits]);
                let least = |bounds: &[u8]| sown.iter().map(|&row| bounds[row]).fold(255, u8::min);
                let after_lap = |bounds: &[u8]| if lapped == index { 254 } else { bounds[lapped] };
                waiting[index] = least(&moving).min(after_lap(&waiting));
                for pit in (0..self.pits).filter(|_| self.capture != Capture::Never) {
                    waiting[index] =
                        waiting[index].min(moving[index - seeds[pit] * self.strides[pit]]);
                }
                // Past the store a sowing may stop anywhere, or come round to the store again.
                past_store[index] =
                    least(&waiting).min(1 + moving[lapped].min(after_lap(&past_store)));
            }
        }
        let offsets = std::array::from_fn(|pit| {
            let most = (self.pits + 1).saturating_sub(pit);
            std::array::from_fn(|seeds| narrow(seeds.min(most) * self.strides[pit]))
        });
        RowBounds { offsets, bounds: waiting.into_iter().zip(moving).map(Into::into).collect() }
    }

    /// What sowing a pit is sure to bring.
    fn sow(&self, row: &Row, pit: usize, [moving, waiting, past_store]: [&[u8]; 3]) -> u8 {
        let (seeds, last) = (row.seeds[pit], pit + row.seeds[pit]);
        let lifted = row.sown[0] - seeds * self.strides[pit];
        let after = lifted + row.sown[self.pits.min(last + 1)] - row.sown[pit + 1];
        if seeds == 0 {
            return 0;
        } else if last >= self.pits {
            return 1 + if last == self.pits { moving[after] } else { past_store[after] };
        }
        let captured = waiting[after - self.strides[last] * usize::from(row.seeds[last] == 0)];
        match self.capture {
            Capture::IfFacingSeeds if row.seeds[last] == 0 => waiting[after].min(2 + captured),
            Capture::Always if row.seeds[last] == 0 => 1 + captured,
            _ => waiting[after],
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rules::{Position, Rules, samples, with_game};
    use crate::tables::{BuildPool, Builder};

    /// Kalah under each set of its house rules.
    fn every_rule_set() -> impl Iterator<Item = Rules> {
        (0..16).map(|set: u8| {
            let is_on = |bit: u8| set >> bit & 1 == 1;
            let rules = Rules::default().with_empty_capture(is_on(0)).with_no_captures(is_on(1));
            rules.with_end_on_mover_empty(is_on(2)).with_sweep_to_empty(is_on(3))
        })
    }

    /// What the mover and the other player are said to be sure of.
    fn sure(position: &Position) -> [u32; 2] {
        let bounds = RowBounds::within(GameId::of(position), Duration::MAX);
        with_game!(position, |game| {
            [true, false].map(|is_mover| bounds.at_least(game, &game.board(position), is_mover))
        })
    }

    #[test]
    fn no_bound_is_above_minimax_under_any_house_rules() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        for rules in every_rule_set() {
            let (mut known, mut tight) = (Default::default(), 0);
            for _ in 0..60 {
                let (width, seeds) = (rng.random_range(1..=9), rng.random_range(2..=7));
                let position = samples::scattered(rules, width, seeds, &mut rng);
                if !position.is_over() {
                    let margin =
                        samples::minimax(&position, &mut known) - position.margin(position.mover());
                    let [mine, theirs] = sure(&position).map(u32::cast_signed);
                    let (score, total) = ((margin + seeds as i32) / 2, seeds as i32);
                    assert!((mine..=total - theirs).contains(&score), "{position} under {rules:?}");
                    tight += u32::from(mine > 0 && mine == score);
                }
            }
            assert_eq!(tight > 0, !rules.is_on(RuleOption::SweepToEmpty), "{rules:?}");
        }
    }

    /// Narrow rows with many seeds have the laps that minimax cannot reach.
    #[test]
    fn no_bound_is_above_an_endgame_table_under_any_house_rules() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
        for (rules, (width, most)) in
            every_rule_set().flat_map(|rules| [(2, 40), (3, 22), (4, 14)].map(|size| (rules, size)))
        {
            let mut builder =
                Builder::new(GameId::of(&samples::scattered(rules, width, 2, &mut rng)));
            (0..=most).for_each(|_| builder.grow(&BuildPool::new(1)).unwrap());
            for _ in 0..1000 {
                let total = rng.random_range(2..=most);
                let position = samples::scattered(rules, width, total, &mut rng);
                if !position.is_over() {
                    let table = builder.table().whole();
                    let score =
                        with_game!(&position, |game| table.score(game, &game.board(&position)));
                    let [mine, theirs] = sure(&position);
                    assert!(
                        (mine..=total - theirs).contains(&score.unwrap()),
                        "{position} under {rules:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_chain_of_extra_turns_is_sure_only_to_the_player_on_move() {
        assert_eq!(sure(&samples::position("kalah", "0,0,0,0,2,1/0,0,0,0,2,1")), [3, 1]);
        assert_eq!(sure(&samples::position("avalanche", "0,0,0,0,2,1/0,0,0,0,2,1")), [0, 0]);
    }
}

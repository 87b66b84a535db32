//! What a legal move does in any game, one seed at a time. The fast boards are tested against this.

use std::mem::take;

use super::trace::Observer;
use super::{EndReason, Mark, Move, Phase, Pit, Place, Position, RuleOption, Setup, Side, Step};

/// A game that ends on a repetition also ends after this many moves without a capture.
pub(crate) const MOST_QUIET_MOVES: u32 = 1000;

/// Where a lap ended.
pub(super) struct LapEnd {
    pub last: Place,
    pub reached_opponent: bool,
}

impl Position {
    /// `earlier` has the positions before the move, the latest first, as far as they are known.
    pub(super) fn apply<'a>(
        &mut self,
        legal: Move,
        earlier: impl Iterator<Item = &'a Position>,
        observer: &mut impl Observer,
    ) {
        let ends_on_repetition = self.rules.definition().ends_on_repetition;
        let again = match legal {
            Move::Sow(pit) => {
                self.moves_since_capture += u16::from(ends_on_repetition);
                self.rules.variant().sow(self, pit, observer)
            }
            Move::Setup(setup) => {
                self.set_up(setup, observer);
                false
            }
            Move::Swap => {
                self.rows.reverse();
                self.stores.reverse();
                observer.step(|| Step::Swap);
                false
            }
        };
        // The pie rule and the setup each last for one move of South's and one of North's.
        let opening_goes_on = self.phase != Phase::Play && self.mover == Side::South;
        if !opening_goes_on {
            self.phase = Phase::Play;
        }
        let again = again && !opening_goes_on;
        if !again {
            self.mover = !self.mover;
        }
        // A capture takes seeds off the board for good, so nothing before it can come again.
        let mut repeatable = earlier.take(self.moves_since_capture.into());
        let plays_on = || {
            self.rules.is_on(RuleOption::PlayOnWhileEmpty)
                && Side::BOTH.into_iter().any(|side| self.is_row_empty(side))
        };
        let repeats = ends_on_repetition
            && !plays_on()
            && repeatable.any(|earlier| earlier.mover == self.mover && earlier.rows == self.rows);
        self.end_if_finished(repeats, observer);
        if again && !self.is_over() {
            observer.step(|| Step::Again);
        }
    }

    /// Sweeps the rows if the game has ended.
    pub(super) fn end_if_finished(&mut self, repeats: bool, observer: &mut impl Observer) {
        let Some(reason) = self.end_reason(repeats) else {
            return;
        };
        let to_empty = self.rules.sweeps_to_empty();
        self.sweep(|side| if to_empty { !side } else { side }, observer);
        self.phase = Phase::Over;
        *self = self.as_written();
        let result = self.leader();
        observer.step(|| Step::End { reason, result });
    }

    /// Clears the board. `taker` says who gets each side's row.
    pub(super) fn sweep(&mut self, taker: impl Fn(Side) -> Side, observer: &mut impl Observer) {
        for (side, pit) in self.occupied_pits() {
            let seeds = self.move_to_store(side, pit, taker(side));
            let (from, into) = (Place::Pit(side, pit), Place::Store(taker(side)));
            observer.step(|| Step::Sweep { from, seeds, into });
        }
    }

    fn end_reason(&self, repeats: bool) -> Option<EndReason> {
        let (game, quiet_moves) = (self.rules.definition(), self.moves_since_capture());
        let other_ran_out = game.ends_on_either_row
            && self.is_row_empty(!self.mover)
            && !self.rules.is_on(RuleOption::EndOnMoverEmpty);
        let is_winning = |&store: &u16| game.winning_store.is_some_and(|it| it <= store.into());
        if self.stores.iter().any(is_winning) {
            Some(EndReason::Majority)
        } else if other_ran_out || !(0..self.width()).any(|index| self.may_sow(index)) {
            Some(EndReason::EmptyRow)
        } else if repeats {
            Some(EndReason::Repetition)
        } else if game.has_no_capture_limit && quiet_moves >= self.rules.no_capture_limit()
            || game.ends_on_repetition && quiet_moves >= MOST_QUIET_MOVES
        {
            Some(EndReason::NoCaptureLimit)
        } else {
            None
        }
    }

    fn set_up(&mut self, setup: Setup, observer: &mut impl Observer) {
        self.lift(self.mover, setup.pit, observer);
        for index in setup.destinations().map(|number| number as usize - 1) {
            let side = if index < self.width() { self.mover } else { !self.mover };
            self.drop_seed(Place::Pit(side, Pit::from_index(index % self.width())), observer);
        }
        if self.mover == Side::North {
            for (side, pit) in self.occupied_pits() {
                self.marks[side.index()] |= 1 << pit.index();
            }
            observer.step(|| Step::Nki {
                pits: self.occupied_pits().map(|(side, pit)| Place::Pit(side, pit)).collect(),
            });
        }
    }

    pub(super) fn lap(&mut self, side: Side, pit: Pit, observer: &mut impl Observer) -> LapEnd {
        let mut lap = LapEnd { last: Place::Pit(side, pit), reached_opponent: false };
        let (game, lifted) = (self.rules.definition(), self.lift(side, pit, observer) as usize);
        let carried = game.seeds_carried(lifted);
        if carried < lifted {
            self.drop_seed(lap.last, observer);
        }
        for _ in 0..carried {
            lap.last = self.following(lap.last);
            if lap.last == Place::Pit(side, pit) && game.skips_origin {
                lap.last = self.following(lap.last);
            }
            lap.reached_opponent |= matches!(lap.last, Place::Pit(side, _) if side != self.mover);
            self.drop_seed(lap.last, observer);
        }
        lap
    }

    /// Where the mover drops the seed after the one that fell in `place`.
    fn following(&self, place: Place) -> Place {
        match place {
            Place::Pit(side, pit) if pit.index() + 1 < self.width() => {
                Place::Pit(side, Pit::from_index(pit.index() + 1))
            }
            Place::Pit(side, _)
                if side == self.mover && self.rules.definition().has_extra_turns =>
            {
                Place::Store(side)
            }
            Place::Pit(side, _) | Place::Store(side) => Place::Pit(!side, Pit::from_index(0)),
        }
    }

    fn lift(&mut self, side: Side, pit: Pit, observer: &mut impl Observer) -> u32 {
        let seeds = self.empty(side, pit).into();
        observer.step(|| Step::Lift { from: Place::Pit(side, pit), seeds });
        seeds
    }

    fn drop_seed(&mut self, place: Place, observer: &mut impl Observer) {
        match place {
            Place::Pit(side, pit) => self.rows[side.index()][pit.index()] += 1,
            Place::Store(side) => self.stores[side.index()] += 1,
        }
        observer.seed_fell(place);
    }

    pub(super) fn capture(&mut self, side: Side, pit: Pit, observer: &mut impl Observer) {
        let seeds = self.move_to_store(side, pit, self.mover);
        self.moves_since_capture = 0;
        let (from, into) = (Place::Pit(side, pit), Place::Store(self.mover));
        observer.step(|| Step::Capture { from, seeds, into });
    }

    pub(super) fn move_to_store(&mut self, side: Side, pit: Pit, taker: Side) -> u32 {
        let seeds = self.empty(side, pit);
        self.stores[taker.index()] += seeds;
        seeds.into()
    }

    fn empty(&mut self, side: Side, pit: Pit) -> u16 {
        if self.mark(side, pit) == Some(Mark::Nki) {
            self.marks[side.index()] &= !(1 << pit.index());
        }
        take(&mut self.rows[side.index()][pit.index()])
    }

    pub(super) fn seeds(&self, side: Side, pit: Pit) -> u16 {
        self.rows[side.index()][pit.index()]
    }

    pub(super) fn facing(&self, pit: Pit) -> Pit {
        Pit::from_index(self.width() - 1 - pit.index())
    }

    fn occupied_pits(&self) -> impl Iterator<Item = (Side, Pit)> + use<> {
        let (rows, width) = (self.rows, self.width());
        Side::BOTH.into_iter().flat_map(move |side| {
            (0..width)
                .filter(move |&index| rows[side.index()][index] > 0)
                .map(move |index| (side, Pit::from_index(index)))
        })
    }
}

//! What a legal move does, one seed at a time. The fast boards are tested against this.

use std::mem::take;

use super::trace::Observer;
use super::{
    EndReason, KIOTHI_LAP_LIMIT, KIOTHI_PITS, Move, Phase, Pit, Place, Position, Setup, Side, Step,
    Variant,
};

/// Where a lap ended.
struct Lap {
    last: Place,
    reached_opponent: bool,
}

impl Position {
    pub(super) fn apply(&mut self, legal: Move, observer: &mut impl Observer) {
        let again = match (legal, self.rules.variant()) {
            (Move::Sow(pit), Variant::Kalah) => self.sow_kalah(pit, observer),
            (Move::Sow(pit), Variant::Avalanche) => self.sow_avalanche(pit, observer),
            (Move::Sow(pit), Variant::Kiothi) => {
                self.sow_kiothi(pit, observer);
                false
            }
            (Move::Setup(setup), _) => {
                self.set_up(setup, observer);
                false
            }
            (Move::Swap, _) => {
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
        self.end_if_finished(observer);
        if again && !self.is_over() {
            observer.step(|| Step::Again);
        }
    }

    /// Sweeps the rows if the game has ended.
    pub(super) fn end_if_finished(&mut self, observer: &mut impl Observer) {
        let Some(reason) = self.end_reason() else {
            return;
        };
        for (side, pit) in self.occupied_pits() {
            let seeds = self.move_to_store(side, pit, side);
            let (from, into) = (Place::Pit(side, pit), Place::Store(side));
            observer.step(|| Step::Sweep { from, seeds, into });
        }
        self.phase = Phase::Over;
        let result = self.leader();
        observer.step(|| Step::End { reason, result });
    }

    fn end_reason(&self) -> Option<EndReason> {
        let is_empty = |side| self.row(side).iter().all(|&seeds| seeds == 0);
        let kiothi = self.rules.variant() == Variant::Kiothi;
        if is_empty(self.mover) || (!kiothi && is_empty(!self.mover)) {
            Some(EndReason::EmptyRow)
        } else if kiothi && self.moves_since_capture() >= self.rules.no_capture_limit() {
            Some(EndReason::NoCaptureLimit)
        } else {
            None
        }
    }

    /// Returns whether the last seed fell in the store.
    fn sow_kalah(&mut self, pit: Pit, observer: &mut impl Observer) -> bool {
        let Place::Pit(side, last) = self.lap(self.mover, pit, observer).last else {
            return true;
        };
        if side == self.mover && self.seeds(side, last) == 1 {
            let facing = self.facing(last);
            let takes_facing = self.seeds(!side, facing) > 0;
            if takes_facing {
                self.capture(!side, facing, observer);
            }
            if takes_facing || self.rules.empty_capture() {
                self.capture(side, last, observer);
            }
        }
        false
    }

    /// Returns whether the last seed fell in the store.
    fn sow_avalanche(&mut self, pit: Pit, observer: &mut impl Observer) -> bool {
        let mut last = self.lap(self.mover, pit, observer).last;
        while let Place::Pit(side, pit) = last {
            if self.seeds(side, pit) == 1 {
                return false;
            }
            last = self.lap(side, pit, observer).last;
        }
        true
    }

    fn sow_kiothi(&mut self, first: Pit, observer: &mut impl Observer) {
        self.moves_since_capture += 1;
        let (mut side, mut pit, mut crossed) = (self.mover, first, false);
        for _ in 0..KIOTHI_LAP_LIMIT {
            let lap = self.lap(side, pit, observer);
            crossed |= lap.reached_opponent;
            if let Place::Pit(last_side, last_pit) = lap.last {
                (side, pit) = (last_side, last_pit);
            }
            if self.seeds(side, pit) == 1 {
                if side == self.mover && crossed {
                    self.capture_kiothi(pit, observer);
                }
                return;
            }
        }
    }

    fn capture_kiothi(&mut self, last: Pit, observer: &mut impl Observer) {
        let (opponent, facing) = (!self.mover, self.facing(last).index());
        let chain_end = if last.index() == 0 { 0 } else { facing };
        for pit in (chain_end..=facing).rev().map(Pit::from_index) {
            if self.seeds(opponent, pit) == 0 || self.is_nki(opponent, pit) {
                break;
            }
            self.capture(opponent, pit, observer);
        }
        if self.rules.take_last_seed() {
            self.capture(self.mover, last, observer);
        }
    }

    fn set_up(&mut self, setup: Setup, observer: &mut impl Observer) {
        self.lift(self.mover, setup.pit, observer);
        for index in setup.destinations().map(|number| number as usize - 1) {
            let side = if index < KIOTHI_PITS { self.mover } else { !self.mover };
            self.drop_seed(Place::Pit(side, Pit::from_index(index % KIOTHI_PITS)), observer);
        }
        if self.mover == Side::North {
            for (side, pit) in self.occupied_pits() {
                self.nki[side.index()] |= 1 << pit.index();
            }
            observer.step(|| Step::Nki {
                pits: self.occupied_pits().map(|(side, pit)| Place::Pit(side, pit)).collect(),
            });
        }
    }

    fn lap(&mut self, side: Side, pit: Pit, observer: &mut impl Observer) -> Lap {
        let mut lap = Lap { last: Place::Pit(side, pit), reached_opponent: false };
        for _ in 0..self.lift(side, pit, observer) {
            lap.last = self.following(lap.last);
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
                if side == self.mover && self.rules.variant() != Variant::Kiothi =>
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

    fn capture(&mut self, side: Side, pit: Pit, observer: &mut impl Observer) {
        let seeds = self.move_to_store(side, pit, self.mover);
        self.moves_since_capture = 0;
        let (from, into) = (Place::Pit(side, pit), Place::Store(self.mover));
        observer.step(|| Step::Capture { from, seeds, into });
    }

    fn move_to_store(&mut self, side: Side, pit: Pit, taker: Side) -> u32 {
        let seeds = self.empty(side, pit);
        self.stores[taker.index()] += seeds;
        seeds.into()
    }

    fn empty(&mut self, side: Side, pit: Pit) -> u16 {
        self.nki[side.index()] &= !(1 << pit.index());
        take(&mut self.rows[side.index()][pit.index()])
    }

    fn seeds(&self, side: Side, pit: Pit) -> u16 {
        self.rows[side.index()][pit.index()]
    }

    fn facing(&self, pit: Pit) -> Pit {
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

//! A position of any game, and which moves are legal in it.

use std::cmp::Ordering;

use rand::seq::IteratorRandom;

use super::{MAX_PITS, Mark, Move, Outcome, Pit, RuleOption, Rules, Setup, Side};

/// The stage that a game is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The pie rule is open: South's first move is due, or North may answer it with `swap`.
    Pie,
    /// The mover's Kiothi setup is due.
    Setup,
    /// Ordinary play.
    Play,
    /// The game has ended and the rows are swept.
    Over,
}

/// Why a well-formed move cannot be played here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// No move is legal.
    #[error("the game is over")]
    GameOver,
    /// The row is shorter than that.
    #[error("there is no pit {0}, expected 1 to {1}")]
    NoSuchPit(Pit, usize),
    /// The pit holds no seeds.
    #[error("{0}'s pit {1} is empty")]
    EmptyPit(Side, Pit),
    /// The pie rule is not open to the mover.
    #[error("swap is only North's answer to the first move under the pie rule")]
    SwapClosed,
    /// A bare pit was given during Kiothi's setup.
    #[error("a setup move is due, expected the pit, a colon and a destination for each seed")]
    SetupDue,
    /// A setup was given outside Kiothi's setup.
    #[error("no setup move is due, expected a pit number")]
    SetupNotDue,
    /// A setup does not place exactly the seeds that it lifts.
    #[error("the setup lifts {0} seeds but places {1}")]
    SetupCount(u32, u32),
    /// In Oware, the opponent's row is empty and the pit's seeds do not reach it.
    #[error("{side} has no seeds, and pit {1} does not reach that row", side = !*.0)]
    DoesNotFeed(Side, Pit),
}

/// A position together with the rules that it is played under. It displays as its FEN.
///
/// It does not know how it was reached. Play Oware in a [`Game`](super::Game), which sees a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) width: u8,
    pub(super) rows: [[u16; MAX_PITS]; 2],
    pub(super) stores: [u16; 2],
    /// A bit for each marked pit of each side's row.
    pub(super) marks: [u16; 2],
    pub(super) mover: Side,
    pub(super) phase: Phase,
    pub(super) moves_since_capture: u16,
}

impl Position {
    /// The start of a game.
    pub fn start(rules: Rules) -> Position {
        let (game, mut row) = (rules.definition(), [0; MAX_PITS]);
        let width = game.fixed_row.map_or(rules.pits() as usize, <[u16]>::len);
        match game.fixed_row {
            Some(fixed) => row[..width].copy_from_slice(fixed),
            None => row[..width].fill(rules.seeds() as u16),
        }
        let phase = if game.has_setup {
            Phase::Setup
        } else if rules.pie_rule() && rules.variant().has_option(RuleOption::PieRule) {
            Phase::Pie
        } else {
            Phase::Play
        };
        Position {
            rules,
            width: width as u8,
            rows: [row; 2],
            stores: [0; 2],
            marks: [0; 2],
            mover: Side::South,
            phase,
            moves_since_capture: 0,
        }
    }

    /// The rules. The board's size is the position's own: see [`width`](Position::width).
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of pits in a row.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The seeds in a side's pits, from its pit 1.
    pub fn row(&self, side: Side) -> &[u16] {
        &self.rows[side.index()][..self.width()]
    }

    /// The seeds in a side's store.
    pub fn store(&self, side: Side) -> u32 {
        self.stores[side.index()].into()
    }

    /// Whether a Kiothi pit is safe from capture.
    pub fn is_nki(&self, side: Side, pit: Pit) -> bool {
        self.mark(side, pit) == Some(Mark::Nki)
    }

    /// In Togyzkumalak, the pit of the other side's row that `owner` has won.
    pub fn tuzdyk(&self, owner: Side) -> Option<Pit> {
        let marks = self.marks[(!owner).index()];
        (marks != 0 && self.rules.definition().mark == Some(Mark::Tuzdyk))
            .then(|| Pit::from_index(marks.trailing_zeros() as usize))
    }

    pub(crate) fn mark(&self, side: Side, pit: Pit) -> Option<Mark> {
        let is_marked = self.marks[side.index()] >> pit.index() & 1 == 1;
        self.rules.definition().mark.filter(|_| is_marked)
    }

    /// The side to move, or in a finished game the side that would have moved next.
    pub fn mover(&self) -> Side {
        self.mover
    }

    /// The stage of the game.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The moves played since the last capture: in Kiothi, in Oware, and in Togyzkumalak until it has a tuzdyk.
    pub fn moves_since_capture(&self) -> u32 {
        self.moves_since_capture.into()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// The result, once the game has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.leader())
    }

    /// `side`'s store less the opponent's.
    pub fn margin(&self, side: Side) -> i32 {
        self.store(side) as i32 - self.store(!side) as i32
    }

    /// The least and the most that the mover's final margin can be, by counting seeds.
    pub(crate) fn possible_margins(&self) -> [i32; 2] {
        let (stored, seeds) = (self.margin(self.mover), self.seeds_in_play() as i32);
        // A swap hands over the stores too.
        let [least, most] =
            if self.phase == Phase::Pie { [-stored.abs(), stored.abs()] } else { [stored; 2] };
        [least - seeds, most + seeds]
    }

    /// Whether this legal move leaves its maker a lead that no later play can undo.
    pub(crate) fn is_won_by(&self, played: Move) -> bool {
        let after = self.after(played);
        let [least, most] = after.possible_margins();
        if after.mover == self.mover { least > 0 } else { most < 0 }
    }

    /// The seeds on both rows.
    pub fn seeds_in_play(&self) -> u32 {
        self.rows.as_flattened().iter().map(|&s| u32::from(s)).sum()
    }

    /// The mover's choices: pits in ascending order, then `swap`.
    ///
    /// In [`Phase::Setup`] these only name the pits that may be lifted: a legal move there is a
    /// [`Setup`], of which there are too many to list.
    pub fn choices(&self) -> impl Iterator<Item = Move> + use<> {
        let legal = (0..self.width()).map(|index| u32::from(self.may_sow(index)) << index);
        let legal: u32 = legal.sum();
        (0..self.width())
            .filter(move |&index| legal >> index & 1 == 1)
            .map(|index| Move::Sow(Pit::from_index(index)))
            .chain(self.may_swap().then_some(Move::Swap))
    }

    /// Checks a move without playing it.
    pub fn check(&self, candidate: Move) -> Result<(), IllegalMove> {
        match (self.phase, candidate) {
            (Phase::Over, _) => Err(IllegalMove::GameOver),
            (_, Move::Swap) => self.may_swap().then_some(()).ok_or(IllegalMove::SwapClosed),
            (Phase::Setup, Move::Sow(_)) => Err(IllegalMove::SetupDue),
            (Phase::Setup, Move::Setup(setup)) => {
                let lifted = self.liftable(setup.pit)?;
                let placed = setup.placed.iter().map(|&s| u32::from(s)).sum();
                (lifted == placed).then_some(()).ok_or(IllegalMove::SetupCount(lifted, placed))
            }
            (_, Move::Setup(_)) => Err(IllegalMove::SetupNotDue),
            (_, Move::Sow(pit)) => self.liftable(pit).map(drop),
        }
    }

    /// Plays a move. An illegal one leaves the position as it was.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.check(chosen)?;
        self.apply(chosen, [].iter(), &mut ());
        Ok(())
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(mut self, legal: Move) -> Position {
        debug_assert_eq!(self.check(legal), Ok(()));
        self.apply(legal, [].iter(), &mut ());
        self
    }

    /// The position that its FEN gives, which in Oware has no count of moves.
    pub(crate) fn as_written(mut self) -> Position {
        if self.rules.definition().ends_on_repetition {
            self.moves_since_capture = 0;
        }
        self
    }

    /// As if the mover could pass.
    pub(crate) fn with_turn_passed(mut self) -> Position {
        self.mover = !self.mover;
        self.end_if_finished(false, &mut ());
        self.as_written()
    }

    /// With one of a pit's seeds taken off the board. `None` if the pit is empty.
    pub(crate) fn with_seed_removed(mut self, side: Side, pit: Pit) -> Option<Position> {
        let seeds = &mut self.rows[side.index()][pit.index()];
        *seeds = seeds.checked_sub(1)?;
        if *seeds == 0 {
            self.marks[side.index()] &= !(1 << pit.index());
        }
        self.end_if_finished(false, &mut ());
        Some(self.as_written())
    }

    /// With a seed moved from one pit to another, both at random, unless it is its pit's last.
    pub(crate) fn with_seed_strayed(mut self, rng: &mut impl rand::Rng) -> Position {
        use rand::RngExt;
        let [from, to] =
            [(); 2].map(|()| (rng.random_range(0..2), rng.random_range(0..self.width())));
        if self.rows[from.0][from.1] > 1
            && self.tuzdyk(!Side::BOTH[to.0]) != Some(Pit::from_index(to.1))
        {
            self.rows[from.0][from.1] -= 1;
            self.rows[to.0][to.1] += 1;
        }
        self
    }

    /// A legal move chosen at random, or `None` when the game is over.
    pub(crate) fn random_move(&self, rng: &mut impl rand::Rng) -> Option<Move> {
        match self.choices().choose(rng)? {
            Move::Sow(pit) if self.phase == Phase::Setup => {
                Some(Move::Setup(Setup::random(pit, self.row(self.mover)[pit.index()], rng)))
            }
            choice => Some(choice),
        }
    }

    pub(super) fn leader(&self) -> Outcome {
        match self.margin(Side::South).cmp(&0) {
            Ordering::Greater => Outcome::SouthWins,
            Ordering::Less => Outcome::NorthWins,
            Ordering::Equal => Outcome::Draw,
        }
    }

    pub(super) fn is_row_empty(&self, side: Side) -> bool {
        self.rows[side.index()] == [0; MAX_PITS]
    }

    /// Whether the mover may lift the pit of this index.
    pub(super) fn may_sow(&self, index: usize) -> bool {
        let is_starved = self.rules.definition().must_feed && self.is_row_empty(!self.mover);
        let least = if is_starved { self.width() - index } else { 1 };
        usize::from(self.rows[self.mover.index()][index]) >= least
    }

    fn may_swap(&self) -> bool {
        self.phase == Phase::Pie && self.mover == Side::North
    }

    /// The seeds in a pit that the mover may lift.
    fn liftable(&self, pit: Pit) -> Result<u32, IllegalMove> {
        match self.row(self.mover).get(pit.index()) {
            None => Err(IllegalMove::NoSuchPit(pit, self.width())),
            Some(0) => Err(IllegalMove::EmptyPit(self.mover, pit)),
            Some(_) if !self.may_sow(pit.index()) => Err(IllegalMove::DoesNotFeed(self.mover, pit)),
            Some(&seeds) => Ok(seeds.into()),
        }
    }
}

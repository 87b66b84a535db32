//! Positions and moves as the numbers that a learning agent takes and gives.

use super::{KIOTHI_PITS, Move, Phase, Pit, Position, ReadError, RuleOption, Rules, Setup, Side};

/// How one game at one size is written as observations and actions.
///
/// An observation is seen from one side. It has these parts, of which a game has those that it needs:
///
/// | part | numbers |
/// | --- | --- |
/// | the seeds | the side's pits from its pit 1, its store, the other side's pits, and its store |
/// | marks: nki, or a tuzdyk | 1 or 0 for each of the side's pits, then for each of the other's |
/// | under a no-capture limit | the moves since a capture |
/// | with the pie rule or a setup | 2 before South's first move, 1 before North's, and then 0 |
///
/// Action 0 sows pit 1, and so on. Under the pie rule one more is `swap`. In a setup, an action lifts
/// its pit and puts the seeds back.
///
/// ```
/// use sower::rules::{Encoding, Position, Rules, Side};
///
/// let position = Position::from_fen("1,0/3,4 5 6 n", Rules::default())?;
/// let (encoding, mut observation) = (Encoding::of(&position), [0; 6]);
/// encoding.observe(&position, Side::North, &mut observation);
/// assert_eq!(observation, [3, 4, 6, 1, 0, 5]);
/// assert_eq!(encoding.move_of(&position, 1), Some("2".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    rules: Rules,
    width: usize,
    has_swap: bool,
}

impl Encoding {
    /// For this position and all that can follow it.
    pub fn of(position: &Position) -> Encoding {
        let has_swap = position.rules.is_on(RuleOption::PieRule) || position.phase == Phase::Pie;
        Encoding { rules: position.rules, width: position.width(), has_swap }
    }

    /// How many actions there are.
    pub fn actions(&self) -> usize {
        self.width + usize::from(self.has_swap)
    }

    /// How many numbers an observation has.
    pub fn features(&self) -> usize {
        self.parts().iter().sum()
    }

    /// The length of each part of an observation.
    fn parts(&self) -> [usize; 4] {
        let game = self.rules.definition();
        [
            2 * self.width + 2,
            2 * self.width * usize::from(game.mark.is_some()),
            game.has_no_capture_limit.into(),
            (self.has_swap || game.has_setup).into(),
        ]
    }

    /// The most that each number of an observation can be, from this position on. The least is 0.
    pub fn upper_bounds(&self, position: &Position) -> Vec<i16> {
        let quiet_moves = self.rules.no_capture_limit().max(position.moves_since_capture());
        let most = [position.total_seeds() as i16, 1, quiet_moves as i16, 2];
        most.into_iter().zip(self.parts()).flat_map(|(most, count)| vec![most; count]).collect()
    }

    /// Writes what `side` sees. Panics unless `observation` has [`features`](Self::features) numbers.
    pub fn observe(&self, position: &Position, side: Side, observation: &mut [i16]) {
        let [seeds, marks, count, _] = self.parts();
        assert_eq!(observation.len(), self.features());
        let (seeds, rest) = observation.split_at_mut(seeds);
        let (marks, rest) = rest.split_at_mut(marks);
        let (count, opening) = rest.split_at_mut(count);
        for (half, side) in seeds.chunks_exact_mut(self.width + 1).zip([side, !side]) {
            half.iter_mut().zip(position.row(side)).for_each(|(to, &seeds)| *to = seeds as i16);
            half[self.width] = position.store(side) as i16;
        }
        for (half, side) in marks.chunks_exact_mut(self.width).zip([side, !side]) {
            let bits = position.marks[side.index()];
            half.iter_mut().enumerate().for_each(|(pit, to)| *to = (bits >> pit & 1) as i16);
        }
        count.fill(position.moves_since_capture as i16);
        let is_opening = matches!(position.phase, Phase::Pie | Phase::Setup);
        opening.fill(if is_opening { 2 - position.mover.index() as i16 } else { 0 });
    }

    /// The position in which the side to move has this observation. That side is South, unless
    /// North's first move is due.
    pub fn position(&self, observation: &[i64]) -> Result<Position, ReadError> {
        let ([seeds, marks, count, _], features) = (self.parts(), self.features());
        if observation.len() != features {
            let (found, game, width) = (observation.len(), self.rules.variant(), self.width);
            let expected = format!("expected {features} in {game} with {width} pits a side");
            return Err(ReadError(format!("the observation has {found} numbers, {expected}")));
        }
        let mut numbers = observation.iter().enumerate();
        let mut take = |count: usize, most: i64| {
            let checked = numbers.by_ref().take(count).map(|(index, &number)| {
                let fault =
                    || format!("the observation has {number} at {index}, expected 0 to {most}");
                (0..=most).contains(&number).then_some(number as u16).ok_or_else(fault)
            });
            checked.collect::<Result<Vec<_>, _>>().map_err(ReadError)
        };
        let seeds = take(seeds, self.rules.definition().seed_limit.into())?;
        let marks = take(marks, 1)?;
        let count = take(count, (*Rules::NO_CAPTURE_LIMITS.end()).into())?;
        let opening = take(1, 2)?.first().copied().unwrap_or(0);

        let mut position = Position::start(self.rules);
        position.width = self.width as u8;
        position.mover = if opening == 1 { Side::North } else { Side::South };
        position.phase = match opening {
            0 => Phase::Play,
            _ if self.has_swap => Phase::Pie,
            _ => Phase::Setup,
        };
        position.moves_since_capture = count.first().copied().unwrap_or(0);
        let sides = [position.mover, !position.mover].map(Side::index);
        for (half, side) in seeds.chunks_exact(self.width + 1).zip(sides) {
            position.rows[side][..self.width].copy_from_slice(&half[..self.width]);
            position.stores[side] = half[self.width];
        }
        for (half, side) in marks.chunks_exact(self.width).zip(sides) {
            position.marks[side] = half.iter().rev().fold(0, |bits, mark| bits << 1 | mark);
        }
        // The reader of FENs knows which boards a game can have.
        Position::from_fen(&position.to_string(), self.rules)
            .map_err(|it| ReadError(it.to_string()))
    }

    /// A bit for each legal action.
    pub fn legal_actions(&self, position: &Position) -> u32 {
        position.choices().map(|choice| 1 << self.action_of(choice)).sum()
    }

    /// The action that lifts a move's pit, or that swaps.
    pub fn action_of(&self, played: Move) -> usize {
        played.pit().map_or(self.width, Pit::index)
    }

    /// The move that an action stands for, legal or not. `None` if there is no such action.
    pub fn move_of(&self, position: &Position, action: usize) -> Option<Move> {
        if action >= self.width {
            return (action < self.actions()).then_some(Move::Swap);
        }
        let pit = Pit::from_index(action);
        Some(if position.phase == Phase::Setup {
            let mut placed = [0; 2 * KIOTHI_PITS];
            placed[action] = position.row(position.mover)[action] as u8;
            Move::Setup(Setup { pit, placed })
        } else {
            Move::Sow(pit)
        })
    }
}

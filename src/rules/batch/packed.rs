//! A batch on the fast boards, for the games in which a board and the stores are the whole position.

use std::any::Any;
use std::hint::select_unpredictable;

use super::stepper::{BatchStep, Stepper};
use crate::rules::fast::{FastGame, MINE, THEIRS};
use crate::rules::{Encoding, Game, Phase, Position, Side, with_game};

/// One game, seen from its mover.
#[derive(Clone, Copy)]
struct Slot<B> {
    board: B,
    stores: [u16; 2],
    is_north: bool,
}

pub(super) struct PackedGames {
    start: Position,
    /// A vector of [`Slot`], of the board that `with_game!` chooses for the start.
    slots: Box<dyn Any + Send + Sync>,
    size: usize,
}

impl PackedGames {
    /// `None` if a fast board does not play this game to its end, by all its rules.
    pub(super) fn new(start: &Position, size: usize) -> Option<PackedGames> {
        let game = start.rules().definition();
        let needs_more = game.can_repeat() || game.mark.is_some() || game.winning_store.is_some();
        (start.phase() == Phase::Play && !needs_more).then(|| PackedGames {
            start: *start,
            slots: at_start(start, size),
            size,
        })
    }

    fn slots<G: FastGame<Board: 'static>>(&self, _: &G) -> &[Slot<G::Board>] {
        self.slots.downcast_ref::<Vec<_>>().expect("the start chose the board")
    }

    fn play_on<G: FastGame<Board: 'static>>(
        &mut self,
        game: &G,
        actions: &[i64],
        legal: &mut [u32],
        step: &mut BatchStep,
    ) {
        let start = slot(game, &self.start);
        let slots: &mut Vec<Slot<G::Board>> =
            self.slots.downcast_mut().expect("the start chose the board");
        for (index, ((slot, &pit), legal)) in slots.iter_mut().zip(actions).zip(legal).enumerate() {
            let played = game.play(&slot.board, pit as usize);
            let [mine, theirs] = [slot.stores[MINE] + played.gain as u16, slot.stores[THEIRS]];
            let stores = select_unpredictable(played.again, [mine, theirs], [theirs, mine]);
            *slot = Slot { board: played.board, stores, is_north: slot.is_north == played.again };
            if game.is_over(&slot.board) {
                let left: u32 = G::totals(&slot.board).iter().sum();
                let swept = 2 * game.final_score(&slot.board) as i16 - left as i16;
                let margin = stores[MINE] as i16 - stores[THEIRS] as i16 + swept;
                step.margins[index] = if played.again { margin } else { -margin };
                (step.dones[index], *slot) = (true, start);
            }
            *legal = G::moves(&slot.board).bits();
        }
    }

    fn observe_on<G: FastGame<Board: 'static>>(&self, game: &G, step: &mut BatchStep) {
        let (width, features) = (game.width(), Encoding::of(&self.start).features());
        let outputs = step.observations.chunks_exact_mut(features).zip(&mut step.turns);
        for (slot, (observation, turn)) in self.slots(game).iter().zip(outputs) {
            let observation = &mut observation[..2 * width + 2];
            for row in [MINE, THEIRS] {
                let first = row * (width + 1);
                for pit in 0..width {
                    observation[first + pit] = G::seeds(&slot.board, row, pit) as i16;
                }
                observation[first + width] = slot.stores[row] as i16;
            }
            *turn = slot.is_north.into();
        }
    }

    fn position_on<G: FastGame<Board: 'static>>(&self, game: &G, index: usize) -> Position {
        let (slot, mut position) = (self.slots(game)[index], self.start);
        position.mover = if slot.is_north { Side::North } else { Side::South };
        for (row, side) in [(MINE, position.mover), (THEIRS, !position.mover)] {
            for pit in 0..game.width() {
                position.rows[side.index()][pit] = G::seeds(&slot.board, row, pit) as u16;
            }
            position.stores[side.index()] = slot.stores[row];
        }
        position
    }
}

impl Stepper for PackedGames {
    fn reset(&mut self) {
        self.slots = at_start(&self.start, self.size);
    }

    fn play(&mut self, actions: &[i64], legal: &mut [u32], step: &mut BatchStep) {
        with_game!(&{ self.start }, |game| self.play_on(game, actions, legal, step));
    }

    fn observe(&self, step: &mut BatchStep) {
        with_game!(&self.start, |game| self.observe_on(game, step));
    }

    fn game(&self, index: usize) -> Game {
        Game::new(with_game!(&self.start, |game| self.position_on(game, index)))
    }
}

fn slot<G: FastGame>(game: &G, position: &Position) -> Slot<G::Board> {
    let mover = position.mover();
    let stores = [mover, !mover].map(|side| position.store(side) as u16);
    Slot { board: game.board(position), stores, is_north: mover == Side::North }
}

fn at_start(start: &Position, size: usize) -> Box<dyn Any + Send + Sync> {
    with_game!(start, |game| Box::new(vec![slot(game, start); size]))
}

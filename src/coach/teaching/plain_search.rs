//! Textbook minimax and alpha-beta: a fixed depth, the store difference at the
//! leaves, and moves in ascending order. South is max and North is min.

use crate::rules::{Game, Move, Position, Side};

const MAX_DEPTH: u32 = 20;

pub(super) fn check_depth(depth: u32) -> Result<(), String> {
    match depth {
        0..=MAX_DEPTH => Ok(()),
        _ => Err(format!("the depth is too great, expected at most {MAX_DEPTH}")),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Minimax,
    AlphaBeta,
}

/// The values that still matter to the players above a node. `None` is unbounded.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub alpha: Option<i32>,
    pub beta: Option<i32>,
}

impl Window {
    fn narrow(&mut self, mover: Side, value: i32) {
        match mover {
            Side::South => self.alpha = Some(self.alpha.map_or(value, |alpha| alpha.max(value))),
            Side::North => self.beta = Some(self.beta.map_or(value, |beta| beta.min(value))),
        }
    }

    fn is_cutoff(self) -> bool {
        self.alpha.zip(self.beta).is_some_and(|(alpha, beta)| alpha >= beta)
    }
}

/// What a node passes up. A leaf has no best move.
#[derive(Clone, Copy)]
pub(super) struct Backup {
    pub value: i32,
    pub best: Option<Move>,
}

/// A node that the search is done with.
pub(super) struct Visit<'a> {
    /// The moves from the root.
    pub path: &'a [Move],
    pub position: &'a Position,
    /// The window that the node was entered with.
    pub window: Window,
    pub backup: Backup,
}

struct PlainSearch<F> {
    method: Method,
    depth: u32,
    nodes_left: u64,
    path: Vec<Move>,
    observe: F,
}

/// The root's result and the nodes visited, or `None` if it takes more than `budget` of them.
/// `observe` sees each node after its children.
pub(super) fn search(
    root: &Game,
    method: Method,
    depth: u32,
    budget: u64,
    observe: impl FnMut(Visit),
) -> Option<(Backup, u64)> {
    let mut search = PlainSearch { method, depth, nodes_left: budget, path: Vec::new(), observe };
    let backup = search.node(root, Window::default())?;
    Some((backup, budget - search.nodes_left))
}

/// The mover's lead in the stores after a move, looking `depth` moves ahead, of which it is the first.
pub(crate) fn lead_after(game: &Game, played: Move, depth: u32) -> i32 {
    let found = search(&game.after(played), Method::AlphaBeta, depth - 1, u64::MAX, |_| ());
    let lead = found.expect("the search has no budget to run out of").0.value;
    if game.position().mover() == Side::South { lead } else { -lead }
}

impl<F: FnMut(Visit)> PlainSearch<F> {
    fn node(&mut self, game: &Game, window: Window) -> Option<Backup> {
        let position = game.position();
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let mut backup = Backup { value: position.margin(Side::South), best: None };
        if self.path.len() < self.depth as usize {
            let mut narrowed = window;
            for choice in position.choices() {
                self.path.push(choice);
                let value = self.node(&game.after(choice), narrowed)?.value;
                self.path.pop();
                let better = match position.mover() {
                    Side::South => value > backup.value,
                    Side::North => value < backup.value,
                };
                if better || backup.best.is_none() {
                    backup = Backup { value, best: Some(choice) };
                }
                narrowed.narrow(position.mover(), value);
                if self.method == Method::AlphaBeta && narrowed.is_cutoff() {
                    break;
                }
            }
        }
        (self.observe)(Visit { path: &self.path, position, window, backup });
        Some(backup)
    }
}

//! `query counts`: how many nodes minimax and alpha-beta visit as the depth grows.

use serde::Serialize;

use super::plain_search::{Backup, Method, check_depth, search};
use crate::rules::{Game, Move, Phase, Position};

/// The nodes that each method may visit over all depths, on a Kalah board of the usual size.
const NODE_BUDGET: u64 = 2_000_000;
const USUAL_SEEDS: u64 = 48;
/// Roughly how much more work a move is in a game with relays.
const RELAY_COST: u64 = 4;

#[derive(Debug, Serialize)]
pub(crate) struct Counts {
    /// Text, since JSON's numbers lose digits past 2^53.
    setup_moves: Option<String>,
    depths: Vec<DepthCounts>,
}

#[derive(Debug, Serialize)]
struct DepthCounts {
    depth: u32,
    minimax: Option<u64>,
    alphabeta: Option<u64>,
    value: Option<i32>,
    best: Option<Move>,
}

impl Counts {
    pub(crate) fn up_to(game: &Game, depth: u32) -> Result<Counts, String> {
        check_depth(depth)?;
        if game.position().phase() == Phase::Setup {
            let setup_moves = Some(setup_moves(game.position()).to_string());
            return Ok(Counts { setup_moves, depths: Vec::new() });
        }
        let both = deepening(game, Method::Minimax).zip(deepening(game, Method::AlphaBeta));
        let rows = (1..=depth).zip(both).map(|(depth, (minimax, alphabeta))| DepthCounts {
            depth,
            minimax: minimax.map(|(_, nodes)| nodes),
            alphabeta: alphabeta.map(|(_, nodes)| nodes),
            value: alphabeta.map(|(backup, _)| backup.value),
            best: alphabeta.and_then(|(backup, _)| backup.best),
        });
        Ok(Counts { setup_moves: None, depths: rows.collect() })
    }
}

/// The search at depths 1, 2 and so on, all drawing on one budget.
fn deepening(game: &Game, method: Method) -> impl Iterator<Item = Option<(Backup, u64)>> {
    let position = game.position();
    let cost = if position.rules().definition().has_relays { RELAY_COST } else { 1 };
    let seeds = USUAL_SEEDS.max(position.seeds_in_play().into());
    let mut budget = NODE_BUDGET * USUAL_SEEDS / seeds / cost;
    (1..).map(move |depth| {
        let found = search(game, method, depth, budget, |_| ());
        budget -= found.map_or(budget, |(_, nodes)| nodes);
        found
    })
}

/// A pit's n seeds can be shared among p pits in C(n + p - 1, p - 1) ways.
fn setup_moves(position: &Position) -> u128 {
    let pits = 2 * position.width() as u128;
    let ways = |seeds: u128| (1..pits).fold(1, |ways, k| ways * (seeds + k) / k);
    let row = position.row(position.mover());
    row.iter().filter(|&&seeds| seeds > 0).map(|&seeds| ways(seeds.into())).sum()
}

//! Claims about boards with few seeds, where a certificate gives no moves: null-window alpha-beta to
//! the end of the game.
//!
//! One search alone would mostly wait for the table's memory. So several take turns, a node at a
//! time, and the entries that all of them want next are read together.

use std::hint::{black_box, select_unpredictable};

use crate::rules::{Claim, Game, Played, moves, sum, total};
use crate::table::Table;

const SEARCHES: usize = 16;

/// Returns the nodes searched, or a claim that is false. No claim is about a finished game.
pub fn check(game: &Game, table: &Table, claims: &[Claim]) -> Result<u64, Claim> {
    let (mut searches, mut nodes) = (<[Search; SEARCHES]>::default(), 0);
    // Neighbouring claims share much of their proofs, so they are not searched at the same time.
    let stride = claims.len().div_ceil(SEARCHES);
    let mut waiting = (0..stride).flat_map(|first| claims[first..].iter().step_by(stride));
    let mut wanted = Vec::new();
    loop {
        for search in &mut searches {
            if let Some(claim) = search.claim {
                match search.resume(game, table, &mut wanted, &mut nodes) {
                    None => continue,
                    Some(sure) if sure[usize::from(!claim.to_move)] >= claim.need => {}
                    Some(_) => return Err(claim),
                }
            }
            search.claim = waiting.next().copied();
            wanted.extend(search.claim.map(|claim| search.start(table, claim)));
        }
        if wanted.is_empty() {
            return Ok(nodes);
        }
        // This only brings the entries into the processor's cache.
        black_box(wanted.drain(..).fold(0, |any, place| any | table.get(place)[0]));
    }
}

/// A depth-first search, with its stack written out.
#[derive(Default)]
struct Search {
    claim: Option<Claim>,
    /// The boards on the current line.
    line: Vec<Node>,
    /// Their untried moves.
    moves: Vec<Move>,
}

/// The question whether the mover takes `need` of the `total` seeds on a board.
struct Node {
    total: i32,
    need: i32,
    /// The mover is sure of the most that any move gives them.
    mine: i32,
    /// The other player is sure of the least, once every move has been tried.
    theirs: i32,
    /// Where its moves start.
    first: usize,
    /// The move that led here.
    from: Move,
}

#[derive(Clone, Copy)]
struct Move {
    played: Played,
    /// Of the board that it leads to.
    place: usize,
    /// The greatest is tried first. It changes only the time.
    promise: i32,
}

/// What the mover and the other player are sure of by a move, given the same for the board after it.
#[inline(always)]
fn before(played: &Played, [next, other]: [i32; 2]) -> [i32; 2] {
    select_unpredictable(played.again, [played.gain + next, other], [played.gain + other, next])
}

impl Node {
    #[inline(always)]
    fn count(&mut self, played: &Played, sure_after: [i32; 2]) {
        let [mine, theirs] = before(played, sure_after);
        (self.mine, self.theirs) = (self.mine.max(mine), self.theirs.min(theirs));
    }
}

impl Search {
    /// The root is a made-up node, whose one move leads to the claim's board. Returns that board's place.
    fn start(&mut self, table: &Table, Claim { board, to_move, need }: Claim) -> usize {
        let (total, played) = (total(&board), Played { board, gain: 0, again: true });
        let need = if to_move { need } else { total + 1 - need };
        let from = Move { played, place: table.place(&board), promise: 0 };
        self.line.push(Node { total, need, mine: 0, theirs: total, first: 0, from });
        self.moves.push(from);
        from.place
    }

    /// Goes on until it wants more entries, or knows enough of what each player is sure of at the root.
    #[inline(always)]
    fn resume(
        &mut self,
        game: &Game,
        table: &Table,
        wanted: &mut Vec<usize>,
        nodes: &mut u64,
    ) -> Option<[i32; 2]> {
        let mut node = self.line.last_mut().expect("a search has a root");
        for it in &self.moves[node.first..] {
            node.mine = node.mine.max(before(&it.played, table.get(it.place))[0]);
        }
        loop {
            let untried = node.first..self.moves.len();
            if node.mine < node.need
                && let Some(best) = untried.max_by_key(|&it| self.moves[it].promise)
            {
                let from = self.moves.swap_remove(best);
                let Played { gain, again, .. } = from.played;
                let need = if again { node.need - gain } else { node.total + 1 - node.need };
                let (total, known) = (node.total - gain, table.get(from.place));
                if known[0] >= need || total - known[1] < need {
                    node.count(&from.played, known);
                    continue;
                }
                *nodes += 1;
                let first = self.moves.len();
                self.line.push(Node { total, need, mine: known[0], theirs: total, first, from });
                node = self.line.last_mut().expect("it was just pushed");
                expand(node, game, table, &mut self.moves);
                if node.mine < need && self.moves.len() > first {
                    wanted.extend(self.moves[first..].iter().map(|it| it.place));
                    return None;
                }
            }
            let Node { need, mine, theirs, first, from, .. } =
                self.line.pop().expect("it is `node`");
            self.moves.truncate(first);
            // A move that is enough leaves the others untried, so it shows nothing for the other player.
            let theirs = if mine < need { theirs } else { 0 };
            let sure = [mine, theirs.max(table.get(from.place)[1])];
            let Some(parent) = self.line.last_mut() else { return Some(sure) };
            table.set(from.place, sure);
            parent.count(&from.played, sure);
            node = parent;
        }
    }
}

/// Lists a node's moves, unless one settles it at once.
#[inline(always)]
fn expand(node: &mut Node, game: &Game, table: &Table, list: &mut Vec<Move>) {
    let board = node.from.played.board;
    for pit in moves(&board) {
        let played = game.play(&board, pit);
        if played.gain >= node.need {
            return node.count(&played, [0, 0]);
        } else if let Some(takes) = game.ending(&played.board) {
            node.count(&played, takes);
        } else {
            let keeps = 4 * played.gain + sum(&played.board[1]);
            let promise = 16 * if played.again { 2000 } else { keeps } + pit as i32;
            list.push(Move { played, place: table.place(&played.board), promise });
        }
    }
}

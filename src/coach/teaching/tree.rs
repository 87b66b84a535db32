//! `query tree`: the whole minimax tree, with what alpha-beta did at each node.

use serde::Serialize;

use super::plain_search::{Method, Visit, check_depth, search};
use super::sides::side_name;
use crate::rules::{Game, Move, Phase};

const MAX_NODES: u64 = 10_000;

#[derive(Debug, Serialize)]
pub(crate) struct Tree {
    depth: u32,
    minimax: u64,
    alphabeta: u64,
    root: TreeNode,
}

#[derive(Debug, Default, Serialize)]
struct TreeNode {
    #[serde(rename = "move")]
    played: Option<Move>,
    fen: String,
    mover: &'static str,
    over: bool,
    value: i32,
    best: Option<Move>,
    pruned: bool,
    alpha: Option<i32>,
    beta: Option<i32>,
    returned: Option<i32>,
    bound: Option<&'static str>,
    children: Vec<TreeNode>,
}

impl Tree {
    pub(crate) fn grow(game: &Game, depth: u32) -> Result<Tree, String> {
        check_depth(depth)?;
        if game.position().phase() == Phase::Setup {
            return Err(
                "Kiothi's setup has too many moves to draw, expected a position in play".into()
            );
        }
        Tree::within_limit(game, depth).ok_or_else(|| {
            format!("the tree has over {MAX_NODES} nodes, expected a depth less than {depth}")
        })
    }

    fn within_limit(game: &Game, depth: u32) -> Option<Tree> {
        // The finished nodes of each ply that are still waiting for their parent.
        let mut plies: Vec<Vec<TreeNode>> = (0..=depth + 1).map(|_| Vec::new()).collect();
        let (_, minimax) = search(game, Method::Minimax, depth, MAX_NODES, |visit| {
            let children = std::mem::take(&mut plies[visit.path.len() + 1]);
            plies[visit.path.len()].push(TreeNode::new(&visit, children));
        })?;
        let mut root = plies[0].pop()?;
        let (_, alphabeta) = search(game, Method::AlphaBeta, depth, MAX_NODES, |visit| {
            if let Some(node) = root.descendant(visit.path) {
                node.record_alpha_beta(&visit);
            }
        })?;
        Some(Tree { depth, minimax, alphabeta, root })
    }
}

impl TreeNode {
    /// It counts as pruned until alpha-beta comes to it.
    fn new(visit: &Visit, children: Vec<TreeNode>) -> TreeNode {
        TreeNode {
            played: visit.path.last().copied(),
            fen: visit.position.to_string(),
            mover: side_name(visit.position.mover()),
            over: visit.position.is_over(),
            value: visit.backup.value,
            best: visit.backup.best,
            pruned: true,
            children,
            ..TreeNode::default()
        }
    }

    fn descendant(&mut self, path: &[Move]) -> Option<&mut TreeNode> {
        path.iter().try_fold(self, |node, &step| {
            node.children.iter_mut().find(|child| child.played == Some(step))
        })
    }

    fn record_alpha_beta(&mut self, visit: &Visit) {
        let returned = visit.backup.value;
        self.pruned = false;
        (self.alpha, self.beta) = (visit.window.alpha, visit.window.beta);
        self.returned = Some(returned);
        self.bound = Some(match (self.alpha, self.beta) {
            _ if self.children.is_empty() => "exact",
            (Some(alpha), _) if returned <= alpha => "upper",
            (_, Some(beta)) if returned >= beta => "lower",
            _ => "exact",
        });
    }
}

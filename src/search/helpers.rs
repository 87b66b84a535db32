//! The further threads of a playing search. They search the leading thread's root at its depth,
//! keep out of one another's way, and share what they find through the transposition table.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::thread::Scope;

use super::abdada::AbdadaTable;
use super::alpha_beta::AlphaBeta;
use super::control::{NodeCounter, SearchControl};
use super::root::Root;
use crate::rules::fast::FastGame;

/// The depth that tells helpers to end.
const STOPPED: u32 = u32::MAX;
/// How much deeper a helper goes when it has finished ahead of the leader.
const HEAD_START: u32 = 2;

pub(super) struct Helpers {
    /// `None` if there are no helpers.
    pub abdada: Option<AbdadaTable>,
    depth: AtomicU32,
    /// For each helper, whether the depth has changed since it looked.
    outdated: Vec<AtomicBool>,
}

impl Helpers {
    pub(super) fn new(count: usize) -> Helpers {
        Helpers {
            abdada: (count > 0).then(AbdadaTable::new),
            depth: AtomicU32::new(1),
            outdated: (0..count).map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// Starts the threads, which work until the limits are reached or they are stopped.
    pub(super) fn start<'scope, 'a: 'scope, G: FastGame, R: Root<G> + Clone + Send + 'scope>(
        &'a self,
        scope: &'scope Scope<'scope, '_>,
        leader: &AlphaBeta<'a, G>,
        control: &'a SearchControl<'a>,
        root: &R,
        max_depth: u32,
    ) {
        let AlphaBeta { context, parameters, abdada, usual_spread, .. } = *leader;
        for outdated in self.outdated.iter().take_while(|_| !control.is_expired()) {
            let (mut root, repetitions) = (root.clone(), leader.repetitions.clone());
            let work = move || {
                let mut search = AlphaBeta::new(context, NodeCounter::new(control, outdated));
                (search.parameters, search.abdada) = (parameters, abdada);
                (search.repetitions, search.usual_spread) = (repetitions, usual_spread);
                let mut next = 0;
                while !control.is_expired() {
                    outdated.store(false, SeqCst);
                    let depth = self.depth.load(SeqCst).max(next);
                    if depth > max_depth {
                        break;
                    }
                    if root.deepen(&mut search, depth).is_ok() {
                        next = depth + HEAD_START.min(max_depth - depth).max(1);
                    }
                }
            };
            if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, work) {
                log::warn!("a search thread did not start: {error}");
            }
        }
    }

    /// Moves the helpers on to the depth that the leader is starting.
    pub(super) fn set_depth(&self, depth: u32) {
        self.depth.store(depth, SeqCst);
        self.outdated.iter().for_each(|outdated| outdated.store(true, SeqCst));
    }

    pub(super) fn stop(&self) {
        self.set_depth(STOPPED);
    }
}

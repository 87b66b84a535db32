//! The further threads of a playing search. They search the leading thread's root at its depth,
//! keep out of one another's way, and share what they find through the hash.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::thread::Scope;

use super::alpha_beta::AlphaBeta;
use super::crowd::Crowd;
use super::root::{ListedRoot, Root};
use super::watch::{Meter, Watch};
use crate::rules::fast::Game;

/// The depth that tells helpers to end.
const DISMISSED: u32 = u32::MAX;
/// How much deeper a helper goes when it has finished ahead of the leader.
const HEAD_START: u32 = 2;

pub(super) struct Helpers {
    /// `None` if there are no helpers.
    pub crowd: Option<Crowd>,
    depth: AtomicU32,
    /// For each helper, whether the depth has changed since it looked.
    outdated: Vec<AtomicBool>,
}

impl Helpers {
    pub(super) fn new(count: usize) -> Helpers {
        Helpers {
            crowd: (count > 0).then(Crowd::new),
            depth: AtomicU32::new(1),
            outdated: (0..count).map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// Starts the threads, which work until the watch expires or they are dismissed.
    pub(super) fn start<'scope, 'a: 'scope, G: Game>(
        &'a self,
        scope: &'scope Scope<'scope, '_>,
        leader: &AlphaBeta<'a, G>,
        watch: &'a Watch<'a>,
        root: &ListedRoot,
        max_depth: u32,
    ) {
        let AlphaBeta { tools, extra_turn_depth, crowd, .. } = *leader;
        for outdated in self.outdated.iter().take_while(|_| !watch.is_expired()) {
            let mut root = root.clone();
            let work = move || {
                let mut search = AlphaBeta::new(tools, Meter::new(watch, outdated));
                (search.extra_turn_depth, search.crowd) = (extra_turn_depth, crowd);
                let mut next = 0;
                while !watch.is_expired() {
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

    /// Calls the helpers to the depth that the leader is starting.
    pub(super) fn call(&self, depth: u32) {
        self.depth.store(depth, SeqCst);
        self.outdated.iter().for_each(|outdated| outdated.store(true, SeqCst));
    }

    pub(super) fn dismiss(&self) {
        self.call(DISMISSED);
    }
}

//! Joining the certificates of work units into one for their root.

use std::collections::{HashMap, HashSet};

use super::proof_tree::ProofTree;
use crate::rules::{Position, Side};
use crate::solver::certificate::{Certificate, PartWriter};

#[derive(Default)]
pub(crate) struct UnitCertificates(HashMap<Position, Vec<Certificate>>);

impl UnitCertificates {
    pub(crate) fn add(&mut self, position: Position, certificate: Certificate) {
        self.0.entry(position).or_default().push(certificate);
    }

    /// The certificate of the root's bounds, in a tree that has no bound but those of these
    /// certificates. It has the ones that the proof needs, and a part of one move for each position
    /// above them.
    pub(crate) fn join(&self, tree: &ProofTree) -> Certificate {
        let mut whole = Certificate::new(&tree.root, tree.bounds(&tree.root), 0);
        for prover in Side::BOTH {
            let margin = whole.margin_for(prover);
            let (mut open, mut seen) = (vec![tree.root], HashSet::new());
            while let Some(position) = open.pop() {
                let need = whole.need(&position, prover).filter(|_| seen.insert(position));
                let Some(need) = need else { continue };
                let units = self.0.get(&position).into_iter().flatten();
                let enough = units.filter(|unit| unit.margin_for(prover) >= margin);
                if let Some(unit) = enough.min_by_key(|unit| unit.parts.len()) {
                    whole.include(unit);
                    continue;
                }
                let (mut part, mover) = (PartWriter::default(), position.mover());
                let mut next: Vec<_> = position.choices().map(|it| position.after(it)).collect();
                if mover == prover {
                    let holds = |after: &Position| match tree.bounds(after) {
                        [at_least, _] if after.mover() == prover => at_least >= margin,
                        [_, at_most] => -at_most >= margin,
                    };
                    let index = next.iter().position(holds).expect("a bound rests on some move");
                    part.choose(index, next.len());
                    next = vec![next[index]];
                }
                // A finished game has no seeds in play, so nothing more is needed there.
                next.retain(|after| whole.need(after, prover).is_some());
                next.iter().for_each(|_| part.cite());
                let pits = position.row(mover).iter().chain(position.row(!mover));
                part.finish(pits.map(|&it| it.into()), mover == prover, need, 0, &mut whole.parts);
                open.extend(next);
            }
        }
        whole
    }
}

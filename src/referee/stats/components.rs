//! Which players can be compared with which.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

/// For each node of a graph, the lowest node of its strongly connected component.
pub(super) fn components(nodes: usize, arcs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let graph = DiGraph::<(), (), usize>::from_edges(arcs.map(|[from, to]| (from, to)));
    let mut lowest = Vec::from_iter(0..nodes);
    for members in kosaraju_scc(&graph) {
        let first = members.iter().min().map_or(0, |node| node.index());
        members.iter().for_each(|node| lowest[node.index()] = first);
    }
    lowest
}

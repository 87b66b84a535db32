//! Which players can be compared with which.

/// Numbers the strongly connected components of a graph, by Kosaraju's algorithm.
pub(super) fn components(nodes: usize, arcs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut forward, mut backward) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
    for [from, to] in arcs {
        forward[from].push(to);
        backward[to].push(from);
    }
    let (mut visited, mut finished) = (vec![false; nodes], Vec::new());
    for root in 0..nodes {
        search(&mut forward, &mut visited, root, |node| finished.push(node));
    }
    let (mut visited, mut component) = (vec![false; nodes], vec![0; nodes]);
    for root in finished.into_iter().rev() {
        search(&mut backward, &mut visited, root, |node| component[node] = root);
    }
    component
}

/// Depth first, using up the arcs that it follows.
fn search(
    arcs: &mut [Vec<usize>],
    visited: &mut [bool],
    root: usize,
    mut finish: impl FnMut(usize),
) {
    let mut is_new = |node: usize| !std::mem::replace(&mut visited[node], true);
    let mut stack = Vec::from_iter(is_new(root).then_some(root));
    while let Some(&node) = stack.last() {
        match arcs[node].pop() {
            Some(next) => stack.extend(is_new(next).then_some(next)),
            None => {
                stack.pop();
                finish(node);
            }
        }
    }
}

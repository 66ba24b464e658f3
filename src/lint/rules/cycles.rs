//! Finds the cycles of a directed graph.

/// Returns, for each node, the id of its strongly connected component. An edge within one is part of a cycle.
///
/// `successors` has the targets of each node's edges. This is Kosaraju's algorithm, without recursion.
pub(super) fn compute_components(successors: &[Vec<usize>]) -> Vec<usize> {
    let mut predecessors = vec![Vec::new(); successors.len()];
    let (mut postorder, mut is_visited) = (Vec::new(), vec![false; successors.len()]);
    let mut path = Vec::new();
    for root in 0..successors.len() {
        if !std::mem::replace(&mut is_visited[root], true) {
            path.push((root, successors[root].iter()));
        }
        while let Some((node, edges)) = path.last_mut() {
            if let Some(&successor) = edges.next() {
                predecessors[successor].push(*node);
                if !std::mem::replace(&mut is_visited[successor], true) {
                    path.push((successor, successors[successor].iter()));
                }
            } else {
                postorder.extend(path.pop().map(|(node, _)| node));
            }
        }
    }

    let (mut components, mut pending) = (vec![usize::MAX; successors.len()], Vec::new());
    for root in postorder.into_iter().rev() {
        pending.push(root);
        while let Some(node) = pending.pop() {
            if components[node] == usize::MAX {
                components[node] = root;
                pending.extend(&predecessors[node]);
            }
        }
    }
    components
}

//! Strongly connected components, by Tarjan's method.
//!
//! `petgraph` would need the whole graph in memory, and cannot be cancelled. The graph of a large
//! level's moves has tens of millions of edges.

use crate::progress::checkpoint;

/// The components that have been found so far. Each is numbered after all those that it leads to.
pub struct Components {
    /// For each node, its place in the order of visits, from 1. It is 0 until the node is visited.
    visits: Vec<u32>,
    /// For each node, its component, from 1. It is 0 until the component is complete.
    labels: Vec<u32>,
    /// The nodes of the complete components, one component after another.
    pub members: Vec<u32>,
    pub count: u32,
}

struct TarjanFrame {
    node: u32,
    /// The earliest visit that an edge leads to, from this node or from one found through it.
    earliest: u32,
    /// How many nodes were waiting to be visited before this node's successors were added.
    waiting: u32,
}

impl Components {
    pub fn new(nodes: usize) -> Self {
        Self { visits: vec![0; nodes], labels: vec![0; nodes], members: Vec::new(), count: 0 }
    }

    /// A node's component, counted from 0.
    #[inline]
    pub fn of(&self, node: u32) -> Option<u32> {
        self.labels[node as usize].checked_sub(1)
    }

    /// Each node's component, or `u32::MAX` if no root leads to it.
    pub fn into_labels(mut self) -> Vec<u32> {
        self.labels.iter_mut().for_each(|label| *label = label.wrapping_sub(1));
        self.labels
    }

    /// Finds the components that `root` leads to. `successors` pushes a node's successors.
    pub fn explore(&mut self, root: u32, mut successors: impl FnMut(u32, &mut Vec<u32>)) {
        let (mut waiting, mut frames, mut open) =
            (vec![root], Vec::<TarjanFrame>::new(), Vec::new());
        let mut visited = self.members.len() as u32;
        loop {
            let own = frames.last().map_or(0, |frame| frame.waiting as usize);
            let earliest = if let Some(&node) = waiting[own..].last() {
                waiting.pop();
                if self.visits[node as usize] == 0 {
                    checkpoint();
                    visited += 1;
                    self.visits[node as usize] = visited;
                    frames.push(TarjanFrame {
                        node,
                        earliest: visited,
                        waiting: waiting.len() as u32,
                    });
                    open.push(node);
                    successors(node, &mut waiting);
                    continue;
                }
                if self.of(node).is_some() { u32::MAX } else { self.visits[node as usize] }
            } else {
                let Some(TarjanFrame { node, earliest, .. }) = frames.pop() else { return };
                if earliest == self.visits[node as usize] {
                    self.complete(node, &mut open);
                }
                earliest
            };
            if let Some(frame) = frames.last_mut() {
                frame.earliest = frame.earliest.min(earliest);
            }
        }
    }

    /// Moves the nodes from `first` to the top of the stack into a new component.
    fn complete(&mut self, first: u32, open: &mut Vec<u32>) {
        self.count += 1;
        while let Some(node) = open.pop() {
            self.labels[node as usize] = self.count;
            self.members.push(node);
            if node == first {
                return;
            }
        }
    }
}

#[test]
fn the_components_are_those_that_petgraph_finds() {
    use std::collections::BTreeSet;
    for seed in 0..200 {
        let mut stream = crate::random::Stream::new(seed);
        let edges = Vec::from_iter((0..18).map(|_| (stream.below(12), stream.below(12))));
        let graph = petgraph::graph::DiGraph::<(), ()>::from_edges(&edges);
        let mut components = Components::new(graph.node_count());
        for root in 0..graph.node_count() as u32 {
            components.explore(root, |node, successors| {
                successors.extend(edges.iter().filter(|edge| edge.0 == node).map(|edge| edge.1));
            });
        }
        assert!(edges.iter().all(|&(from, to)| components.of(from) >= components.of(to)));
        let found = components.members.chunk_by(|&a, &b| components.of(a) == components.of(b));
        let expected = petgraph::algo::kosaraju_scc(&graph).into_iter();
        assert_eq!(
            BTreeSet::from_iter(found.map(|nodes| BTreeSet::from_iter(nodes.iter().copied()))),
            expected.map(|nodes| nodes.iter().map(|node| node.index() as u32).collect()).collect()
        );
    }
}

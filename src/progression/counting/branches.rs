//! What a player who goes down each branch of a level is sure to gain, and can at worst lose.
//!
//! Places that open together are one node. A node hangs from the one before it if that link is a bridge, and
//! else from the first node of its loops, so every way to a node passes those that it hangs from. The figures are
//! exact where the locks form a tree, and on the safe side elsewhere.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::unionfind::UnionFind;

use super::{Counter, Door, Position};
use crate::progression::{
    fact::Literal,
    places::{PlaceId, Places},
};

/// What it takes to come to each place, if that is the same from every side.
pub fn entries(places: &Places) -> Vec<Option<&[Literal]>> {
    let mut entries = vec![None::<Option<&[Literal]>>; places.count()];
    for &edge in places.edges.iter().filter(|edge| edge.from != edge.to) {
        let needed = &places.rule(edge).condition.all[..];
        entries[edge.to as usize].get_or_insert(Some(needed)).take_if(|other| *other != needed);
    }
    entries.into_iter().map(Option::flatten).collect()
}

/// The nodes, numbered so that those behind a bridge follow it.
struct Tree {
    node_of: Vec<Option<usize>>,
    /// For each node: one of its places, the node that it hangs from, and the nodes behind it if it is entered
    /// by a bridge.
    places: Vec<PlaceId>,
    parents: Vec<usize>,
    behind: Vec<Option<Range<usize>>>,
}

impl Tree {
    fn of(
        counter: &Counter,
        entries: &[Option<&[Literal]>],
        is_left_out: impl Fn(PlaceId) -> bool,
    ) -> Self {
        let graph = &counter.tables.places;
        let is_in = Vec::from_iter((0..graph.count() as PlaceId).map(|place| !is_left_out(place)));
        let edges =
            || graph.edges.iter().filter(|it| is_in[it.from as usize] && is_in[it.to as usize]);
        let mut alike = UnionFind::<PlaceId>::new(graph.count());
        for edge in edges() {
            let [from, to] = [edge.from, edge.to].map(|place| entries[place as usize]);
            if from.is_some() && from == to {
                alike.union(edge.from, edge.to);
            }
        }
        let (alike, mut links) = (alike.into_labeling(), vec![Vec::new(); graph.count()]);
        for [from, to] in
            edges().map(|it| [it.from, it.to].map(|place| alike[place as usize] as usize))
        {
            links[from].extend((from != to).then_some(to));
        }
        // A depth-first search, with the earliest node that a link leads to from each node or beyond it.
        let (root, mut numbers) =
            (alike[counter.first_place as usize] as usize, vec![None; graph.count()]);
        let mut tree = Self {
            node_of: Vec::new(),
            places: vec![root as PlaceId],
            parents: vec![0],
            behind: vec![None],
        };
        let (mut earliest, mut path) = (vec![0], vec![0]);
        numbers[root] = Some(0);
        while let Some(&node) = path.last() {
            let parent = tree.parents[node];
            let Some(next) = links[tree.places[node] as usize].pop() else {
                path.pop();
                tree.behind[node] = (earliest[node] == node).then_some(node..tree.places.len());
                earliest[parent] = earliest[parent].min(earliest[node]);
                continue;
            };
            match numbers[next] {
                Some(known) if known == parent => {}
                Some(known) => earliest[node] = earliest[node].min(known),
                None => {
                    path.push(*numbers[next].insert(tree.places.len()));
                    earliest.push(tree.places.len());
                    tree.places.push(next as PlaceId);
                    tree.parents.push(node);
                    tree.behind.push(None);
                }
            }
        }
        for node in 1..tree.places.len() {
            let parent = tree.parents[node];
            if tree.behind[node].is_none() && tree.behind[parent].is_none() {
                tree.parents[node] = tree.parents[parent];
            }
        }
        tree.node_of = alike.iter().map(|&label| numbers[label as usize]).collect();
        tree
    }
}

/// A branch that a player may enter, and in which they can lose keys of a pool.
struct Drain {
    pool: usize,
    keys: i32,
    /// A place of the node that it hangs from, and one of its own first node.
    before: PlaceId,
    first: PlaceId,
}

pub struct Branches {
    tree: Tree,
    drains: Vec<Drain>,
    /// The locks that a player can open and then not pass.
    loose: Vec<usize>,
    /// For each door, whether it is the only way to as many keys as it takes.
    repays: Vec<bool>,
    /// For each door that is the only way to some nodes with nothing to take, those nodes.
    barren: Vec<Option<Range<usize>>>,
}

impl Branches {
    pub(super) fn of(counter: &Counter, is_left_out: impl Fn(PlaceId) -> bool) -> Self {
        let (tables, graph, entries) =
            (counter.tables, &counter.tables.places, entries(&counter.tables.places));
        let tree = Tree::of(counter, &entries, is_left_out);
        let (count, pools) = (tree.places.len(), counter.first.spare.len());
        let is_behind =
            |door: &Door, place: PlaceId| entries[place as usize] == Some(&[(door.fact, true)]);
        let is_loose = |door: &Door| {
            let leads_in =
                |&site: &PlaceId| graph.leaving(site).any(|it| is_behind(door, graph.edges[it].to));
            !door.sites.iter().filter(|site| !door.places.contains(site)).all(leads_in)
        };

        // Each node belongs to the last before it that a player might not enter, with which it is sure to come.
        let (mut owners, mut sure) = (vec![0; count], vec![None; count]);
        sure[0] = Some(counter.first.clone());
        for node in 1..count {
            let (owner, place) = (owners[tree.parents[node]], tree.places[node]);
            let before: &Position = sure[owner].as_ref().expect("an owner has a position");
            owners[node] = if before.reached[place as usize] { owner } else { node };
            if owners[node] == node {
                let needed = entries[place as usize].into_iter().flatten().map(|&(fact, _)| fact);
                let mut after = before.clone();
                counter.enter(&mut after, place, &Vec::from_iter(needed));
                sure[node] = Some(after);
            }
        }
        let (mut balances, mut has_gift) =
            (vec![vec![0; count]; pools], FixedBitSet::with_capacity(count));
        for (gifts, node) in
            tables.gifts.iter().zip(&tree.node_of).filter_map(|it| Some((it.0, (*it.1)?)))
        {
            for &fact in gifts {
                has_gift.insert(node);
                let is_sure = sure[owners[node]].as_ref().is_some_and(|it| it.held.has(fact));
                if let Some(pool) =
                    tables.pool_of_key[fact.0].filter(|_| is_sure && !counter.first.held.has(fact))
                {
                    balances[pool][owners[node]] += 1;
                }
            }
        }
        let mut only_nodes = Vec::new();
        for door in &tables.doors {
            let barred = door.places.iter().filter(|&&place| is_behind(door, place));
            let mut nodes =
                Vec::from_iter(barred.filter_map(|&place| tree.node_of[place as usize]));
            nodes.sort_unstable();
            nodes.dedup();
            if let Some(pool) = door.pool {
                nodes
                    .iter()
                    .filter(|&&node| owners[node] == node)
                    .for_each(|&node| balances[pool][node] -= 1);
            }
            let is_plain = nodes.len() == 1
                && door
                    .places
                    .iter()
                    .all(|&it| is_behind(door, it) && tree.node_of[it as usize].is_some());
            only_nodes.push(
                nodes.first().copied().filter(|&node| is_plain && tree.behind[node].is_some()),
            );
            if !is_plain {
                has_gift.extend(door.sites.iter().filter_map(|&site| tree.node_of[site as usize]));
            }
        }
        let repays = |(door, node): (&Door, &Option<usize>)| match (door.pool, *node) {
            (Some(pool), Some(node)) => owners[node] == node && balances[pool][node] >= 0,
            (pool, _) => pool.is_none(),
        };
        let repays = tables.doors.iter().zip(&only_nodes).map(repays).collect();
        let barren = only_nodes.iter().map(|&node| {
            tree.behind[node?]
                .clone()
                .filter(|nodes| !has_gift.contains_any_in_range(nodes.clone()))
        });

        let mut drains = Vec::new();
        for (pool, balances) in balances.iter_mut().enumerate() {
            for node in (1..count).rev().filter(|&node| owners[node] == node) {
                let (keys, parent) = (-balances[node], owners[tree.parents[node]]);
                if keys > 0 {
                    balances[parent] -= keys;
                    drains.push(Drain {
                        pool,
                        keys,
                        before: tree.places[parent],
                        first: tree.places[node],
                    });
                }
            }
        }
        let loose = (0..tables.doors.len()).filter(|&door| is_loose(&tables.doors[door])).collect();
        Self { barren: barren.collect(), tree, drains, loose, repays }
    }

    /// Whether opening a door, as soon as that can be done, leaves every place within reach that was.
    pub fn costs_nothing(&self, door: usize) -> bool {
        self.repays[door]
    }

    /// Whether opening a door may help a player to one of some places.
    pub fn may_lead_to(&self, places: &Places, door: usize, wanted: &FixedBitSet) -> bool {
        let Some(nodes) = &self.barren[door] else { return true };
        let is_behind =
            |place: usize| self.tree.node_of[place].is_some_and(|node| nodes.contains(&node));
        // The exit is no node, since no way leads through it.
        let is_beside = |place: usize| {
            let mut edges = places.leaving(place as PlaceId);
            self.tree.node_of[place].is_none()
                && edges.any(|it| is_behind(places.edges[it].to as usize))
        };
        wanted.ones().any(|place| is_behind(place) || is_beside(place))
    }

    /// No play from a position that keeps off the places that were left out has fewer keys of a pool than this.
    pub(super) fn fewest_keys(&self, counter: &Counter, at: &Position, pool: usize) -> i32 {
        let is_ahead = |it: &&Drain| {
            it.pool == pool && at.reached[it.before as usize] && !at.reached[it.first as usize]
        };
        let loose = self.loose.iter().map(|&door| &counter.tables.doors[door]);
        let loose = loose.filter(|door| door.pool == Some(pool) && !at.held.has(door.fact));
        at.spare[pool]
            - self.drains.iter().filter(is_ahead).map(|it| it.keys).sum::<i32>()
            - loose.count() as i32
    }
}

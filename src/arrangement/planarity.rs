//! The left-right planarity test of de Fraysseix and Rosenstiehl, as Brandes describes it.
//!
//! A depth-first search directs each link, as a tree link away from the root or as a back link
//! towards it. The graph is planar if each back link can be put to the left or the right of the
//! tree so that no two cross.

use super::{embedding::Embedding, graph::Graph};
use crate::{progress::checkpoint, sort::by_small_key};

/// A minimal set of links that cannot be drawn without a crossing, or `None` if the graph is
/// planar. The graph may be in pieces.
pub fn crossing_links(rooms: usize, links: &[[usize; 2]]) -> Option<Vec<usize>> {
    let is_planar = |links: &[[usize; 2]]| LeftRight::test(rooms, links).is_some();
    if is_planar(links) {
        return None;
    }
    // Most links play no part, so they are dropped many at a time at first.
    let mut kept = Vec::from_iter(0..links.len());
    let mut batch = kept.len();
    while batch > 1 {
        batch = batch.div_ceil(2);
        for start in (0..kept.len()).step_by(batch).rev() {
            let rest = [&kept[..start], &kept[kept.len().min(start + batch)..]].concat();
            if !is_planar(&Vec::from_iter(rest.iter().map(|&link| links[link]))) {
                kept = rest;
            }
        }
    }
    Some(kept)
}

/// A way to draw the graph without a crossing, if there is one.
pub fn embed(rooms: usize, links: &[[usize; 2]]) -> Option<Embedding> {
    LeftRight::test(rooms, links).map(|test| test.into_embedding(links))
}

/// Back links that must lie on one side, chained by [`Directed::reference`] from high to low.
#[derive(Clone, Copy)]
struct Interval {
    low: usize,
    high: usize,
}

/// Two intervals that must lie on opposite sides.
#[derive(Clone, Copy, Default)]
struct Conflict {
    left: Option<Interval>,
    right: Option<Interval>,
}

impl Conflict {
    fn swapped(self) -> Self {
        Self { left: self.right, right: self.left }
    }
}

/// What the test knows of a link.
#[derive(Clone, Copy, Default)]
struct Directed {
    from: usize,
    to: usize,
    /// The two lowest heights to which it, or a link beyond it, returns.
    lowest: usize,
    second_lowest: usize,
    /// The back link that returns to `lowest`.
    lowest_link: usize,
    /// The number of conflicts at the time that the search entered it.
    conflicts_before: usize,
    /// The link to whose side `is_left` is relative.
    reference: Option<usize>,
    is_left: bool,
}

#[derive(Clone, Copy)]
enum Event {
    Enter(usize),
    Leave(usize),
}

struct LeftRight {
    heights: Vec<usize>,
    /// For each room, the tree link that leads to it.
    parents: Vec<Option<usize>>,
    links: Vec<Directed>,
    conflicts: Vec<Conflict>,
}

impl LeftRight {
    fn test(rooms: usize, links: &[[usize; 2]]) -> Option<Self> {
        checkpoint();
        let mut test = Self {
            heights: vec![0; rooms],
            parents: vec![None; rooms],
            links: vec![Directed::default(); links.len()],
            conflicts: Vec::new(),
        };
        test.direct(&Graph::new(rooms, links));
        let mut has_left_by = vec![false; rooms];
        for event in test.walk(|link| test.nesting(link)) {
            match event {
                Event::Enter(link) => test.enter(link),
                Event::Leave(link) => {
                    let is_later = std::mem::replace(&mut has_left_by[test.links[link].from], true);
                    test.leave(link, is_later)?;
                }
            }
        }
        Some(test)
    }

    fn is_tree(&self, link: usize) -> bool {
        self.parents[self.links[link].to] == Some(link)
    }

    /// Directs the links, and finds how low each returns.
    fn direct(&mut self, graph: &Graph) {
        let mut is_seen = vec![false; graph.rooms()];
        let mut path = Vec::new();
        for root in 0..graph.rooms() {
            if !std::mem::replace(&mut is_seen[root], true) {
                path.push((root, graph.neighbours(root).iter()));
            }
            while let Some((room, neighbours)) = path.last_mut() {
                let (from, height) = (*room, self.heights[*room]);
                let Some(next) = neighbours.next() else {
                    path.pop();
                    if let Some(link) = self.parents[from] {
                        self.pass_lowest_to_parent(link);
                    }
                    continue;
                };
                let (to, link) = (next.room, next.link);
                let directed =
                    Directed { from, to, lowest: height, second_lowest: height, ..<_>::default() };
                if !std::mem::replace(&mut is_seen[to], true) {
                    self.links[link] = directed;
                    (self.parents[to], self.heights[to]) = (Some(link), height + 1);
                    path.push((to, graph.neighbours(to).iter()));
                } else if self.heights[to] < height && self.parents[from] != Some(link) {
                    self.links[link] = Directed { lowest: self.heights[to], ..directed };
                    self.pass_lowest_to_parent(link);
                }
            }
        }
    }

    fn pass_lowest_to_parent(&mut self, link: usize) {
        let child = self.links[link];
        let Some(parent) = self.parents[child.from] else { return };
        let parent = &mut self.links[parent];
        for height in [child.lowest, child.second_lowest] {
            if height < parent.lowest {
                (parent.lowest, parent.second_lowest) = (height, parent.lowest);
            } else if height > parent.lowest {
                parent.second_lowest = parent.second_lowest.min(height);
            }
        }
    }

    /// Of the links that leave a room, those with a greater value lie within the others' loops.
    fn nesting(&self, link: usize) -> usize {
        let Directed { from, lowest, second_lowest, .. } = self.links[link];
        2 * lowest + usize::from(second_lowest < self.heights[from])
    }

    /// A depth-first walk that takes each room's links in the order of `key`.
    fn walk(&self, key: impl Fn(usize) -> usize) -> Vec<Event> {
        let rooms = self.heights.len();
        let (mut firsts, mut siblings) = (vec![None; rooms], vec![None; self.links.len()]);
        let links = Vec::from_iter(0..self.links.len());
        for link in by_small_key(&links, 4 * rooms + 1, key).into_iter().rev() {
            siblings[link] = firsts[self.links[link].from].replace(link);
        }
        let roots = (0..rooms).filter(|&room| self.parents[room].is_none());
        let mut pending = Vec::from_iter(roots.filter_map(|root| firsts[root]).map(Event::Enter));
        let mut events = Vec::with_capacity(2 * links.len());
        while let Some(event) = pending.pop() {
            events.push(event);
            if let Event::Enter(link) = event {
                pending.extend(siblings[link].map(Event::Enter));
                pending.push(Event::Leave(link));
                if self.is_tree(link) {
                    pending.extend(firsts[self.links[link].to].map(Event::Enter));
                }
            }
        }
        events
    }

    fn enter(&mut self, link: usize) {
        self.links[link].conflicts_before = self.conflicts.len();
        if !self.is_tree(link) {
            self.links[link].lowest_link = link;
            let right = Some(Interval { low: link, high: link });
            self.conflicts.push(Conflict { left: None, right });
        }
    }

    /// Returns `None` if the link's back links must cross those of its earlier siblings.
    fn leave(&mut self, link: usize, has_earlier_sibling: bool) -> Option<()> {
        let Directed { from, lowest, lowest_link, .. } = self.links[link];
        if self.is_tree(link) {
            self.drop_back_links_to(from);
        }
        let Some(parent) = self.parents[from].filter(|_| lowest < self.heights[from]) else {
            return Some(());
        };
        if self.is_tree(link) {
            let Conflict { left, right } = *self.conflicts.last()?;
            let highs = [left, right].into_iter().flatten().map(|interval| interval.high);
            self.links[link].reference = highs.max_by_key(|&high| self.links[high].lowest);
        }
        if has_earlier_sibling {
            return self.add_constraints(link, parent);
        }
        self.links[parent].lowest_link = lowest_link;
        Some(())
    }

    fn add_constraints(&mut self, link: usize, parent: usize) -> Option<()> {
        let mut merged = Conflict::default();
        while self.conflicts.len() > self.links[link].conflicts_before {
            let top = self.conflicts.pop()?;
            let interval = top.left.xor(top.right)?;
            if self.links[interval.low].lowest > self.links[parent].lowest {
                self.append(&mut merged.right, Some(interval));
            } else {
                self.links[interval.low].reference = Some(self.links[parent].lowest_link);
            }
        }
        while let Some(&top) = self.conflicts.last() {
            let is_in_the_way = |side: Option<Interval>| {
                side.is_some_and(|side| self.links[side.high].lowest > self.links[link].lowest)
            };
            let top = match (is_in_the_way(top.left), is_in_the_way(top.right)) {
                (true, true) => return None,
                (true, false) => top,
                (false, true) => top.swapped(),
                (false, false) => break,
            };
            self.conflicts.pop();
            self.append(&mut merged.right, top.right);
            self.append(&mut merged.left, top.left);
        }
        if merged.left.or(merged.right).is_some() {
            self.conflicts.push(merged);
        }
        Some(())
    }

    fn append(&mut self, upper: &mut Option<Interval>, lower: Option<Interval>) {
        match (upper.as_mut(), lower) {
            (Some(upper), Some(lower)) => {
                self.links[upper.low].reference = Some(lower.high);
                upper.low = lower.low;
            }
            _ => *upper = upper.or(lower),
        }
    }

    fn drop_back_links_to(&mut self, room: usize) {
        while let Some(top) = self.conflicts.pop() {
            let lows = [top.left, top.right].into_iter().flatten().map(|interval| interval.low);
            if lows.map(|low| self.links[low].lowest).min() != Some(self.heights[room]) {
                let left = self.trimmed(top, room);
                let right = self.trimmed(Conflict { left, ..top }.swapped(), room);
                self.conflicts.push(Conflict { left, right });
                return;
            }
            if let Some(left) = top.left {
                self.links[left.low].is_left = true;
            }
        }
    }

    /// The conflict's left interval, without the back links that return to `room`.
    fn trimmed(&mut self, conflict: Conflict, room: usize) -> Option<Interval> {
        let Interval { low, high } = conflict.left?;
        let high = std::iter::successors(Some(high), |&link| self.links[link].reference)
            .find(|&link| self.links[link].to != room);
        if high.is_none() {
            self.links[low].reference = conflict.right.map(|right| right.low);
            self.links[low].is_left = true;
        }
        high.map(|high| Interval { low, high })
    }

    /// Makes each link's side absolute.
    fn resolve_sides(&mut self) {
        let mut chain = Vec::new();
        for mut link in 0..self.links.len() {
            while let Some(reference) = self.links[link].reference.take() {
                chain.push((link, reference));
                link = reference;
            }
            while let Some((link, reference)) = chain.pop() {
                self.links[link].is_left ^= self.links[reference].is_left;
            }
        }
    }

    fn into_embedding(mut self, ends: &[[usize; 2]]) -> Embedding {
        self.resolve_sides();
        let rooms = self.heights.len();
        let events = self.walk(|link| match self.links[link].is_left {
            true => 2 * rooms - self.nesting(link),
            false => 2 * rooms + self.nesting(link),
        });
        let mut embedding = Embedding::unlinked(ends.len());
        // At each room, the darts on either side of the branch that the walk is in, and the first.
        let (mut lefts, mut rights, mut firsts) =
            (vec![0; rooms], vec![0; rooms], vec![None; rooms]);
        for event in events {
            let Event::Enter(link) = event else { continue };
            let Directed { from, to, is_left, .. } = self.links[link];
            let dart = 2 * link + usize::from(ends[link][0] != from);
            embedding.insert_before(*firsts[from].get_or_insert(dart), dart);
            if self.is_tree(link) {
                firsts[to] = Some(dart ^ 1);
                (lefts[from], rights[from]) = (dart, dart);
            } else if is_left {
                embedding.insert_before(lefts[to], dart ^ 1);
                lefts[to] = dart ^ 1;
            } else {
                embedding.insert_after(rights[to], dart ^ 1);
            }
        }
        embedding
    }
}

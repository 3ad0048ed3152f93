//! Lays the room graph out by distance from the start.
//!
//! A breadth-first tree is cut into chains. The way to the exit is the middle row, and each other
//! chain takes the nearest free row above or below its parent, so tree links never cross.

use std::collections::VecDeque;

use levelloom::internal::{
    analysis::RoomGraph,
    grid::Point,
    level::{PerRegion, RegionId},
};

pub struct Link {
    pub ends: [RegionId; 2],
    /// The corridor that was folded into this link, if any.
    pub corridor: Option<RegionId>,
    pub closes_loop: bool,
}

pub struct GraphLayout {
    /// The column and row of each region that is a node.
    pub places: PerRegion<Option<(usize, usize)>>,
    pub links: Vec<Link>,
    columns: usize,
    rows: usize,
}

#[derive(Clone, Default)]
struct Branch {
    parent: Option<RegionId>,
    column: usize,
    children: Vec<RegionId>,
    /// The length of the longest chain below this node. The chain to the exit beats any other.
    length: usize,
}

impl GraphLayout {
    /// The position of each node in a picture of about this aspect ratio, and the picture's size.
    pub fn spread(&self, aspect: f32) -> (PerRegion<Option<Point>>, Point) {
        // A row needs room for the icons over it.
        const LEAST_ROW: f32 = 1.35;
        let (columns, rows) = (self.columns as f32, self.rows as f32);
        let row = (columns / aspect / rows).clamp(LEAST_ROW, 2.4);
        let column = (rows * row * aspect / columns).clamp(1.0, 2.4);
        let point =
            |(x, y): (usize, usize)| Point::new((x as f32 + 0.5) * column, (y as f32 + 0.65) * row);
        (
            self.places.iter().map(|place| place.map(point)).collect(),
            Point::new(columns * column, (rows + 0.15) * row),
        )
    }

    pub fn of(rooms: &RoomGraph, folds_corridors: bool) -> Self {
        let folded: Vec<_> = match folds_corridors {
            true => rooms.folded_links().collect(),
            false => rooms.links().map(|ends| (ends, None)).collect(),
        };
        let (tree, roots) = spanning_trees(rooms, &folded);
        let columns = tree.iter().flatten().map(|branch| branch.column + 1).max().unwrap_or(1);
        // For each column, the outermost row in use above and below the middle.
        let mut skylines = [vec![0; columns], vec![0; columns]];
        let mut rows: PerRegion<Option<i32>> = rooms.per_region(None);
        let branch = |id: RegionId| tree[id].as_ref().expect("chains hold only nodes");
        for (number, &root) in roots.iter().enumerate() {
            let mut waiting = vec![(root, (number > 0).then_some(1), 0)];
            while let Some((head, side, parent_row)) = waiting.pop() {
                let chain: Vec<RegionId> =
                    std::iter::successors(Some(head), |&id| branch(id).children.first().copied())
                        .collect();
                let span = branch(head).column..branch(head).column + chain.len();
                let free_row = |side: usize| {
                    skylines[side][span.clone()].iter().fold(parent_row, |a, &b| a.max(b)) + 1
                };
                let is_middle = number == 0 && head == root;
                let side = side.unwrap_or_else(|| usize::from(free_row(1) < free_row(0)));
                let row = if is_middle { 0 } else { free_row(side) };
                skylines[side][span].fill(row);
                for &id in &chain {
                    rows[id] = Some(if side == 0 { -row } else { row });
                    let others = branch(id).children.iter().skip(1);
                    waiting.extend(others.map(|&child| (child, (!is_middle).then_some(side), row)));
                }
            }
        }
        let top = rows.iter().flatten().min().copied().unwrap_or(0);
        let place = |(id, row): (RegionId, &Option<i32>)| {
            row.map(|row| (branch(id).column, (row - top) as usize))
        };
        let places: PerRegion<_> = rows.iter_enumerated().map(place).collect();
        let mut joined = rooms.per_region(false);
        let mut links = Vec::with_capacity(folded.len());
        for (ends @ [a, b], corridor) in folded {
            let child = [(a, b), (b, a)]
                .into_iter()
                .find(|&(child, parent)| branch(child).parent == Some(parent));
            let closes_loop =
                child.is_none_or(|(child, _)| std::mem::replace(&mut joined[child], true));
            links.push(Link { ends, corridor, closes_loop });
        }
        let rows = places.iter().flatten().map(|&(_, row)| row + 1).max().unwrap_or(1);
        Self { links, places, columns, rows }
    }
}

/// A tree for each connected piece, the start's first, with each node's longest branch first.
fn spanning_trees(
    rooms: &RoomGraph,
    links: &[([RegionId; 2], Option<RegionId>)],
) -> (PerRegion<Option<Branch>>, Vec<RegionId>) {
    let count = rooms.regions.len();
    let mut linked = rooms.per_region(Vec::new());
    let mut is_folded = rooms.per_region(false);
    for &([a, b], corridor) in links {
        linked[a].push(b);
        linked[b].push(a);
        if let Some(id) = corridor {
            is_folded[id] = true;
        }
    }
    let (mut tree, mut roots, mut order) = (rooms.per_region(None), Vec::new(), Vec::new());
    for root in rooms.start.into_iter().chain(rooms.ids()).filter(|&id| !is_folded[id]) {
        if tree[root].is_some() {
            continue;
        }
        roots.push(root);
        tree[root] = Some(Branch::default());
        let mut queue = VecDeque::from([(root, 0)]);
        while let Some((id, column)) = queue.pop_front() {
            order.push(id);
            for &next in &linked[id] {
                if tree[next].is_none() {
                    tree[next] =
                        Some(Branch { parent: Some(id), column: column + 1, ..Branch::default() });
                    queue.push_back((next, column + 1));
                }
            }
        }
    }
    for &id in order.iter().rev() {
        let Some(Branch { parent: Some(parent), length, .. }) = tree[id] else { continue };
        let length = if Some(id) == rooms.exit { count } else { length } + 1;
        let Some(parent) = &mut tree[parent] else { continue };
        let place = if length > parent.length { 0 } else { parent.children.len() };
        parent.children.insert(place, id);
        parent.length = parent.length.max(length);
    }
    (tree, roots)
}

#[test]
fn no_two_rooms_share_a_place_and_the_way_to_the_exit_is_straight() {
    for seed in 0..10 {
        let text = "passes: [(pass: Rooms(count: 100)), (pass: Corridors), (pass: StartAndExit)]";
        let project = levelloom::Project::from_ron(&format!(
            "Project(seed: {seed}, size: (160, 140), {text})"
        ));
        let level = project.unwrap().generate().unwrap();
        let rooms = level.analysis.rooms();
        let layout = GraphLayout::of(rooms, seed % 2 == 0);
        let places: std::collections::BTreeSet<_> = layout.places.iter().flatten().collect();
        assert_eq!(places.len(), layout.places.iter().flatten().count());
        assert!(rooms.room_ids().all(|id| layout.places[id].is_some()));
        let mut rows =
            rooms.mandatory_path.iter().filter_map(|&id| layout.places[id]).map(|(_, row)| row);
        let middle = rows.next().unwrap();
        assert!(rows.all(|row| row == middle));
        assert_eq!(layout.links.iter().filter(|link| link.closes_loop).count(), rooms.loops());
    }
}

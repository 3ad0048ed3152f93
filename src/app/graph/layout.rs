//! Lays the room graph out by distance from the start.
//!
//! A breadth-first tree is cut into chains. The way to the exit is the middle row, and each other
//! chain takes the nearest free row above or below its parent, so tree links never cross.

use std::collections::VecDeque;

use crate::{
    analysis::{Analysis, Crossing, Feat, RoomGraph, one_way_links},
    grid::Point,
    level::{PerRegion, RegionId, TileId},
};

pub struct RoomEdge {
    /// A one-way link leads from the first of these to the second.
    pub ends: [RegionId; 2],
    pub is_one_way: bool,
    /// The corridor that was folded into this link, if any.
    pub corridor: Option<RegionId>,
    pub closes_loop: bool,
    /// What it takes in a side view to go from the first end to the second, and back.
    pub crossings: [Crossing; 2],
}

impl RoomEdge {
    /// Whether the regions touch, and yet no jump leads from either to the other.
    pub fn is_uncrossed(&self) -> bool {
        self.crossings[0] == Crossing::Impossible
    }

    /// The feats of both ways.
    pub fn feats(&self) -> impl Iterator<Item = &Feat> {
        self.crossings.iter().flat_map(|crossing| match crossing {
            Crossing::Needs(feats) => &feats[..],
            Crossing::Free | Crossing::Impossible => &[],
        })
    }
}

pub struct GraphLayout {
    /// The column and row of each region that is a node.
    pub places: PerRegion<Option<(usize, usize)>>,
    pub links: Vec<RoomEdge>,
    /// For each region, a tile in it that needs an item.
    pub obstacles: PerRegion<Option<TileId>>,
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

    pub fn of(analysis: &Analysis, folds_corridors: bool) -> Self {
        let (rooms, mut links) = (analysis.rooms(), links(analysis, folds_corridors));
        let (tree, roots) = spanning_trees(rooms, &links);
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
        for link in &mut links {
            let [a, b] = link.ends;
            let child = [(a, b), (b, a)]
                .into_iter()
                .find(|&(child, parent)| branch(child).parent == Some(parent));
            link.closes_loop =
                child.is_none_or(|(child, _)| std::mem::replace(&mut joined[child], true));
        }
        let rows = places.iter().flatten().map(|&(_, row)| row + 1).max().unwrap_or(1);
        Self { links, places, obstacles: obstacles(analysis), columns, rows }
    }
}

fn links(analysis: &Analysis, folds_corridors: bool) -> Vec<RoomEdge> {
    let (rooms, one_way) = (analysis.rooms(), one_way_links(&analysis.map, analysis.rooms()));
    let link = |([a, b], corridor): ([RegionId; 2], Option<RegionId>)| {
        let by_jumps = analysis.crossings();
        let mut crossings = by_jumps
            .map_or([Crossing::Free, Crossing::Free], |it| it.of_link(analysis, [a, b], corridor));
        let [forward, back] = match crossings.each_ref().map(|it| *it != Crossing::Impossible) {
            [true, true] => {
                [[a, b], [b, a]].map(|[from, to]| one_way.contains(&[corridor.unwrap_or(from), to]))
            }
            possible => possible,
        };
        if forward != back {
            // No ability gets a player through a one-way door from behind.
            crossings[usize::from(forward)] = Crossing::Impossible;
        }
        let is_b_first =
            by_jumps.is_some_and(|it| it.arrival(b).is_some() && it.arrival(b) < it.arrival(a));
        let mut ends = [a, b];
        let is_reversed = if forward == back { is_b_first } else { back };
        if is_reversed {
            ends.reverse();
            crossings.reverse();
        }
        RoomEdge { ends, is_one_way: forward != back, corridor, closes_loop: false, crossings }
    };
    match folds_corridors {
        true => rooms.folded_links().map(link).collect(),
        false => rooms.links().map(|ends| link((ends, None))).collect(),
    }
}

fn obstacles(analysis: &Analysis) -> PerRegion<Option<TileId>> {
    let (map, rooms) = (&analysis.map, analysis.rooms());
    let mut obstacles = rooms.per_region(None);
    if map.tiles.all().iter().any(|tile| tile.needs.is_some()) {
        let cells = map.grid.cells().filter(|&cell| map.tile(cell).needs.is_some());
        for (id, cell) in cells.filter_map(|cell| Some((rooms.region_at(cell)?, cell))) {
            obstacles[id] = Some(map.cells()[cell]);
        }
    }
    obstacles
}

/// A tree for each connected piece, the start's first, with each node's longest branch first.
fn spanning_trees(
    rooms: &RoomGraph,
    links: &[RoomEdge],
) -> (PerRegion<Option<Branch>>, Vec<RegionId>) {
    let count = rooms.regions.len();
    let mut linked = rooms.per_region(Vec::new());
    let mut is_folded = rooms.per_region(false);
    for link @ &RoomEdge { ends: [a, b], is_one_way, corridor, .. } in links {
        linked[a].push((b, link.is_uncrossed()));
        linked[b].push((a, link.is_uncrossed() || is_one_way));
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
        // A link is followed against its one-way door only to reach a node that nothing else leads
        // to.
        let (mut queue, mut wrong_ways) = (VecDeque::from([(root, None, 0)]), VecDeque::new());
        while let Some((id, parent, column)) = queue.pop_front().or_else(|| wrong_ways.pop_front())
        {
            if tree[id].is_none() {
                tree[id] = Some(Branch { parent, column, ..Branch::default() });
                order.push(id);
                for &(next, is_wrong_way) in &linked[id] {
                    let queue = if is_wrong_way { &mut wrong_ways } else { &mut queue };
                    queue.push_back((next, Some(id), column + 1));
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
        let project =
            crate::Project::from_ron(&format!("Project(seed: {seed}, size: (160, 140), {text})"));
        let level = project.unwrap().generate().unwrap();
        let rooms = level.analysis.rooms();
        let layout = GraphLayout::of(&level.analysis, seed % 2 == 0);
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

#[test]
fn distances_go_the_long_way_round_a_shortcut() {
    let level = crate::Project::sample("cistern").unwrap().generate().unwrap();
    let layout = GraphLayout::of(&level.analysis, true);
    let one_way = layout.links.iter().filter(|link| link.is_one_way);
    let mut leads_on = Vec::from_iter(one_way.map(|link| {
        let [from, to] = link.ends.map(|id| layout.places[id].unwrap().0);
        (from < to, link.closes_loop)
    }));
    leads_on.sort_unstable();
    assert_eq!(leads_on, [(false, true), (true, false)]);
}

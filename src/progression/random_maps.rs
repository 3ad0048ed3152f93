//! Small random levels that mix every mechanic, for property tests.

use crate::{
    grid::{Cell, Grid, GridKind, Layer},
    level::{
        Body, Entity, EntityId, Map, Moves, Physics, Recorder, Role, TileId, sketch::sketch_on,
    },
    random::Stream,
};

/// What may be put on a map. Each is a few glyphs of a sketch that belong together.
const FEATURES: [&str; 19] = [
    "aA", "bBB", "sL", "ssLL", "sLL", "!1", "!10", "!!01", "f~~~", "S", "$", "→", "←↓", "↑", "⇒",
    "⇐⇓", "D", "oo", "^^",
];

/// A level seen from above for each seed, on every kind of grid and of moves in turn.
pub fn random_map(seed: u64) -> Map {
    // Doors matter only in narrow ways, which take more walls where a cell has more neighbours.
    let (kind, moves, walls) = match seed % 4 {
        0 => (GridKind::Square, Moves::Four, 0.25),
        1 => (GridKind::Square, Moves::SQUEEZING, 0.5),
        2 => (GridKind::HexPointy, Moves::Four, 0.36),
        _ => (GridKind::HexFlat, Moves::Four, 0.36),
    };
    strewn(kind, moves, walls, &mut Stream::new(seed))
}

/// A side view for each seed, with a floor under it.
pub fn random_side_view(seed: u64) -> Map {
    let stream = &mut Stream::new(seed);
    let physics = Physics::clearing(1 + stream.below(2), 1 + stream.below(3));
    strewn(GridKind::Square, Moves::Platformer(physics), 0.2, stream)
}

/// A lattice of one-cell rooms with up to ten small locks between them, and about as many small keys. Most have no
/// move that cannot be undone, so that their keys can be counted.
pub fn random_lock_map(seed: u64) -> Map {
    let stream = &mut Stream::new(seed);
    let (across, down) = *stream.pick(&[(4, 3), (4, 4), (5, 3), (7, 2)]).unwrap();
    let locks = 2 + stream.index(9);
    let keys = (locks + 1).saturating_sub(stream.index(4));
    let (mut rooms, mut ways) = (format!("@>{}", "s".repeat(keys)), "L".repeat(locks));
    for (in_room, in_way) in [("a", "A"), ("", "S"), ("f", "~"), ("", "→"), ("", "⇐"), ("$", "")]
    {
        if stream.chance(0.2) {
            (rooms, ways) = (rooms + in_room, ways + in_way);
        }
    }
    let mut deal = |glyphs: String, count: usize, rest: &[char]| {
        let mut glyphs = Vec::from_iter(glyphs.chars().take(count));
        glyphs.resize_with(count, || *stream.pick(rest).unwrap());
        stream.shuffle(&mut glyphs);
        glyphs
    };
    let mut rooms = deal(rooms, across * down, &['.']);
    let mut ways = deal(ways, 2 * across * down - across - down, &['.', '.', '#']);
    let mut glyph = |x: usize, y: usize| match x % 2 + y % 2 {
        0 => rooms.pop().unwrap(),
        1 => ways.pop().unwrap(),
        _ => '#',
    };
    let row = |y| String::from_iter((0..2 * across - 1).map(|x| glyph(x, y)));
    let rows = Vec::from_iter((0..2 * down - 1).map(row));
    let sketch = sketch_on(GridKind::Square, Moves::Four, &rows.join(" "));
    with_variations(&sketch, if seed.is_multiple_of(3) { 1.0 } else { 0.0 }, stream)
}

fn strewn(kind: GridKind, moves: Moves, walls: f32, stream: &mut Stream) -> Map {
    let features =
        Vec::from_iter((0..1 + stream.below(5)).map(|_| *stream.pick(&FEATURES).unwrap()));
    let mut glyphs = Vec::from_iter("@>".chars().chain(features.concat().chars()));
    while glyphs.len() < 40 {
        glyphs.push(if stream.chance(walls) {
            '#'
        } else {
            *stream.pick(&['.', '.', 'H']).unwrap()
        });
    }
    stream.shuffle(&mut glyphs);
    glyphs.extend(moves.physics().into_iter().flat_map(|_| ['#'; 10]));
    let rows = Vec::from_iter(glyphs.chunks(10).map(String::from_iter));
    with_variations(&sketch_on(kind, moves, &rows.join(" ")), 1.0, stream)
}

/// Gives some mechanisms a second pool or channel, and makes some doors parts of wide ones.
fn with_variations(sketch: &Map, share: f32, stream: &mut Stream) -> Map {
    let mut entities = sketch.entities().clone();
    for id in entities.keys() {
        if stream.chance(0.15 * share) {
            let second = format!("{}2", entities[id].group_name());
            entities[id].join(&second, &second);
        }
        let is_alike = |&other: &EntityId| {
            other < id
                && entities[other].role == entities[id].role
                && entities[other].group == entities[id].group
        };
        if let Some(other) = entities.keys().find(is_alike).filter(|_| stream.chance(0.25 * share))
        {
            entities[id].door = entities[other].door;
        }
    }
    let mut map = Recorder::scratch(sketch);
    map.set_entities(entities);
    map.finish().0
}

/// A level for a body of several cells: a random one that is enlarged to fit, and then roughened.
pub fn random_wide_map(seed: u64) -> Map {
    let (small, stream) = (random_map(4 * seed), &mut Stream::new(!seed));
    let (width, height) = *stream.pick(&[(2, 2), (1, 2), (2, 1), (3, 2)]).unwrap();
    let grid = Grid::square((width * small.grid.width, height * small.grid.height));
    let mut blank = small.blank_like(grid, small.tiles.clone());
    blank.body = Body { width: width as f32 - 0.25, height: height as f32 };
    blank.moves = if seed.is_multiple_of(4) { Moves::SQUEEZING } else { Moves::Four };
    let (body, mut entities, mut others) =
        (blank.player_block(), small.entities().clone(), Vec::new());
    for entity in &mut entities {
        let (old, corner) =
            (entity.clone(), Cell::new(entity.cell.x * width, entity.cell.y * height));
        let copy_on = |cell: Cell| {
            let from = old.from.iter().map(|it| cell.shifted(it.x - old.cell.x, it.y - old.cell.y));
            Entity { cell, from: from.collect(), ..old.clone() }
        };
        let mut cells = Vec::from_iter(body.cells(corner));
        if old.role != Role::Start || stream.chance(0.2) {
            stream.shuffle(&mut cells);
        }
        *entity = copy_on(cells[0]);
        let rest = cells[1..].iter().filter(|_| old.is_barrier() && stream.chance(0.8));
        others.extend(rest.map(|&cell| copy_on(cell)));
    }
    entities.extend(others);
    let tile = |cell: Cell| match stream.below(60) {
        0 if entities.iter().all(|it| it.cell != cell) => TileId::WALL,
        1 | 2 => TileId::FLOOR,
        _ => small.cells()[Cell::new(cell.x / width, cell.y / height)],
    };
    let mut map = Recorder::scratch(&blank);
    map.set_cells(Layer::from_fn(grid, tile));
    map.set_entities(entities);
    map.finish().0
}

//! What a jump clears, as the proof finds it on plain ground.

use std::collections::BTreeSet;

use crate::{
    grid::{Cell, Grid, GridKind, Layer, reached},
    level::{Body, Map, Moves, Palette, Physics, Recorder, TileId, TileSet},
    progression::Rules,
};

/// The highest ledge and the widest gap that a player surely gets on to and over, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clearance {
    pub ledge: u32,
    pub gap: u32,
}

pub fn clearance(physics: &Physics, body: &Body) -> Clearance {
    let (height, _) = greatest_flight(physics, 0);
    let ledge = greatest(height, |rise| clears(physics, body, 0, rise)).unwrap_or(0);
    Clearance { ledge, gap: gap_cleared(physics, body, 0).unwrap_or(0) }
}

/// The widest gap that a player surely clears on to ground that is `rise` cells higher, or `None` if
/// that ground is too high.
pub fn gap_cleared(physics: &Physics, body: &Body, rise: i32) -> Option<u32> {
    let (_, length) = greatest_flight(physics, rise);
    greatest(length + body.span().0, |gap| clears(physics, body, gap, rise))
}

/// A height and a length that no flight exceeds.
fn greatest_flight(physics: &Physics, rise: i32) -> (i32, i32) {
    let (flights, (height, length)) =
        (1.0 + physics.abilities.len().min(4) as f32, Physics::LARGEST_JUMP);
    let jump = super::jump::Jump::exact(physics);
    let fall = jump.speed * jump.fall_time(flights * jump.height.min(height) - rise as f32);
    let length =
        flights * physics.jump_length().min(length) + physics.dash + fall.min(2.0 * length);
    ((flights * jump.height.min(height)) as i32 + 1, length as i32 + 1)
}

/// The greatest number up to `most` that passes a test which all the smaller ones pass too.
fn greatest(most: i32, passes: impl Fn(i32) -> bool) -> Option<u32> {
    (Vec::from_iter(0..=most).partition_point(|&it| passes(it)) as u32).checked_sub(1)
}

fn clears(physics: &Physics, body: &Body, gap: i32, rise: i32) -> bool {
    // With a wall jump any ledge can be climbed, which says nothing of the jump.
    let mut physics = physics.clone();
    physics.abilities.retain(|&it| it != crate::level::Ability::WallJump);
    let (columns, rows) = body.span();
    let (run, near) = (columns + 2, greatest_flight(&physics, 0).0.max(rise) + rows + 1);
    let grid =
        Grid { kind: GridKind::Square, width: 2 * run + gap, height: near + (-rise).max(0) + 1 };
    let mut blank =
        Map::new(grid, Moves::Platformer(physics), TileSet::new(&Palette::default(), &[]));
    blank.body = body.clone();
    let mut map = Recorder::scratch(&blank);
    map.set_cells(Layer::from_fn(grid, |Cell { x, y }| {
        let is_ground = x < run && y >= near || x >= run + gap && y >= near - rise;
        if is_ground { TileId::WALL } else { TileId::FLOOR }
    }));
    let rules = Rules::without_doors(&map);
    let onward = |from| {
        let mut ends = BTreeSet::new();
        rules.possible_moves(from, |step, _| _ = ends.insert(step.to));
        ends
    };
    reached(Cell::new(0, near - 1), onward)
        .contains(&Cell::new(grid.width - columns, near - rise - 1))
}

//! Where `Spread` puts things in a side view: platforms within a jump of the ground, and all else on it.

use super::spread::Habitat;
use crate::{
    grid::{Bounds, Cell},
    level::{Map, Tile},
    passes::land::is_wall,
    progression::side_view::{self, Clearance},
};

pub struct SideHabitat {
    clearance: Clearance,
    /// The columns and rows that the body needs.
    span: (i32, i32),
}

impl SideHabitat {
    /// The habitat of a level, if it is a side view.
    pub fn of(map: &Map) -> Option<Self> {
        let clearance = side_view::clearance(map.moves.physics()?, &map.body);
        Some(Self { clearance, span: map.body.span() })
    }

    /// The cell on which a patch begins, if one can: this spot of air for a platform, and else the ground
    /// below it.
    pub fn origin(&self, map: &Map, tile: &Tile, place: Habitat, spot: Cell) -> Option<Cell> {
        let mut fall = (0..).map(|rows| spot.shifted(0, rows)).take_while(|&it| is_air(map, it));
        let origin = if tile.platform { spot } else { fall.find(|&it| is_on_ground(map, it))? };
        let beside = [-1, 1].map(|aside| origin.shifted(aside, 0));
        let suits = match place {
            Habitat::Anywhere | Habitat::InWall => true,
            Habitat::InTheOpen => beside.iter().all(|&near| map.is_walkable(near)),
            Habitat::ByWall => beside.iter().any(|&near| is_wall(map, near)),
            Habitat::ByLake => {
                let near = Bounds::of(origin).grown(2).clipped(map.grid.bounds());
                near.cells().any(|near| map.tile(near).flows())
            }
        };
        (suits && (!tile.platform || self.is_within_a_jump(map, origin))).then_some(origin)
    }

    /// Whether a cell of a patch may get the tile.
    pub fn admits(&self, map: &Map, tile: &Tile, cell: Cell) -> bool {
        let has_air = |rows: i32| (1..=rows).all(|up| is_air(map, cell.shifted(0, -up)));
        if tile.platform {
            let is_clear_below = is_air(map, cell.shifted(0, 1));
            let has_way_down = [-1, 1].into_iter().any(|way| self.has_way_down(map, cell, way));
            return map.is_empty(cell) && is_clear_below && has_air(self.span.1) && has_way_down;
        }
        // What hurts needs room to be jumped, and must not touch a body that stands beside it.
        let is_avoidable = || {
            let mut near = Bounds::of(cell).grown(self.span.0.max(self.span.1)).cells();
            has_air(self.span.1 + 1) && near.all(|near| map.entity_at(near).is_none())
        };
        is_on_ground(map, cell)
            && (tile.is_safe_and_quick() || map.is_empty(cell) && is_avoidable())
    }

    /// Whether a platform in this cell would be one full jump above some ground or platform nearby.
    fn is_within_a_jump(&self, map: &Map, cell: Cell) -> bool {
        let (ledge, aside) = (self.clearance.ledge as i32, self.clearance.gap as i32 / 2 + 1);
        ledge > 0 && (-aside..=aside).any(|dx| map.can_stand_on(cell.shifted(dx, ledge - 1)))
    }

    /// Whether the body could still drop past one end of a platform that took in this cell.
    fn has_way_down(&self, map: &Map, cell: Cell, way: i32) -> bool {
        let is_platform = |it: &Cell| map.grid.contains(*it) && map.tile(*it).platform;
        let beyond = (1..).map(|step| cell.shifted(way * step, 0)).skip_while(is_platform);
        let has_room = |it: Cell| (-self.span.1..=0).all(|dy| is_air(map, it.shifted(0, dy)));
        beyond.take(self.span.0 as usize + 1).all(has_room)
    }
}

fn is_air(map: &Map, cell: Cell) -> bool {
    map.is_walkable(cell) && map.tile(cell).is_open() && !map.tile(cell).platform
}

fn is_on_ground(map: &Map, cell: Cell) -> bool {
    let below = map.cells().get(cell.shifted(0, 1)).map(|tile| &map.tiles[tile]);
    below.is_some_and(|it| !it.walkable && it.slope.is_none() && it.spring().is_none())
}

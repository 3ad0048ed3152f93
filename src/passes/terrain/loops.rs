use super::shortcut::{Shortcut, Shortcuts};
use crate::{
    grid::Touch,
    level::{Map, TileId},
    params::params,
    passes::{
        Cx, Pass, Scope, Shortfall,
        land::{SetPieces, is_between_walls},
    },
};

params! {
    /// Opens a wall where the way round it is long, but never a way round a lock.
    pub struct Loops {
        /// The fewest steps that an opening must save.
        saving: u32 = 20 => within(1, 500).usually(6, 60),
        /// The thickest wall to dig through.
        thickness: u32 = 3 => within(1, 32).usually(1, 8),
        /// The most openings, if there is a limit.
        most: Option<u32> = None => within(0, 1_000_000).usually(1, 12),
        /// Leaves the walls of prefabs, and of the rooms of Map Elements, as they are.
        spare_set_pieces: bool = true,
    }
}

impl Pass for Loops {
    fn summary(&self) -> String {
        format!("that save {} steps", self.saving)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (tiles, spared) = (cx.map.tiles.clone(), SetPieces::of(&cx.map, self.spare_set_pieces));
        let suits = |map: &Map, opening: &Shortcut| {
            let is_free_end = |&end| !spared.has(map, end) && map.entity_at(end).is_none();
            let keeps_walls = |cell| {
                let mut beside = map.grid.around(cell, Touch::Edges);
                is_between_walls(map, cell, opening.side)
                    && beside.all(|it| map.entity_at(it).is_none())
            };
            opening.ends.iter().all(is_free_end) && opening.cells(map).all(keeps_walls)
        };
        let openings = Shortcuts {
            action: "Open the wall",
            tile: TileId::FLOOR,
            covers_rims: false,
            longest: self.thickness,
            saving: self.saving,
            most: self.most.unwrap_or(u32::MAX),
            spacing: 2.0,
            spared: &spared,
            crosses: &|tile| !tiles.is_walkable(tile) && tiles[tile].opaque,
            suits: &suits,
        };
        openings.build(cx);
        Ok(())
    }

    fn keywords(&self) -> &'static str {
        "cycle shortcut opening"
    }
}

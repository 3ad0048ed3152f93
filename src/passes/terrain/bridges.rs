use super::shortcut::{Shortcut, Shortcuts};
use crate::{
    grid::Touch,
    level::{Map, Tile, TileId},
    params::{Names, Span, params, words::counted},
    passes::{
        Cx, Library, Pass, Scope, Shortfall,
        land::{SetPieces, is_wall},
    },
};

params! {
    /// Lays straight bridges from shore to shore, where they save a long way round.
    pub struct Bridges {
        /// The tile of a bridge.
        tile: String = "bridge".into() => names(Names::StockTile),
        /// The tiles to cross. With none listed, they are all that can be seen over but not walked on.
        over: Vec<String> = Vec::new() => names(Names::Tile),
        /// It lays as many as it can, up to the larger number. Fewer than the smaller is a shortfall.
        count: Span = Span(1, 4) => within(0, 1_000_000).usually(0, 12),
        /// How many cells long a bridge may be.
        length: Span = Span(2, 10) => within(1, 64).usually(1, 20),
        /// The fewest steps that a bridge must save.
        saving: u32 = 14 => within(1, 500).usually(4, 60),
        /// Lays none in a prefab, or in a room of a Map Element.
        spare_set_pieces: bool = true,
    }
}

impl Pass for Bridges {
    fn summary(&self) -> String {
        format!("{} that save {} steps", self.count, self.saving)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
        scope.needs_open_tile("tile", &self.tile);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (tiles, spared) = (cx.map.tiles.clone(), SetPieces::of(&cx.map, self.spare_set_pieces));
        let (tile, over) = (tiles.named(&self.tile), self.over.iter().map(|it| tiles.named(it)));
        let over = Vec::from_iter(over);
        let crosses = |it: TileId| {
            !tiles.is_walkable(it)
                && if over.is_empty() { !tiles[it].opaque } else { over.contains(&it) }
        };
        let suits = |map: &Map, bridge: &Shortcut| {
            let is_dry = |cell| {
                map.is_walkable(cell)
                    && map.tile(cell).is_safe_and_quick()
                    && map.cells()[cell] != tile
            };
            let outward = [bridge.side + map.grid.sides() / 2, bridge.side];
            let is_shore = |(end, side)| {
                !spared.has(map, end)
                    && (is_dry(end)
                        || map.cells()[end] != tile && is_dry(map.grid.across(end, side)))
            };
            // A bridge that brushes the shore or another bridge would be a pier or a ramp. On hex, the
            // shore may well touch the first and the last cell on several sides.
            let is_clear = |(index, cell): (u32, _)| {
                let is_at_end = index == 0 || index + 1 == bridge.length;
                let is_apart = |near| {
                    !map.is_walkable(near) && (is_at_end || !is_wall(map, near))
                        || bridge.ends.contains(&near)
                        || is_at_end && map.grid.is_hex() && map.cells()[near] != tile
                };
                map.grid.neighbours(cell, Touch::Edges).all(is_apart)
            };
            bridge.length >= self.length.0
                && bridge.ends.into_iter().zip(outward).all(is_shore)
                && (0..).zip(bridge.cells(map)).all(is_clear)
        };
        let bridges = Shortcuts {
            action: "Lay a bridge",
            tile,
            covers_rims: true,
            longest: self.length.1,
            saving: self.saving,
            most: self.count.1,
            spacing: 4.5,
            spared: &spared,
            crosses: &crosses,
            suits: &suits,
        };
        match bridges.build(cx) {
            laid if laid < self.count.0 => Err(Shortfall(format!(
                "laid {laid} of {}: no other crossing of {} cells, from dry land to dry land, saves {}",
                counted(self.count.0, "bridge"),
                self.length,
                counted(self.saving, "step")
            ))),
            _ => Ok(()),
        }
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.stock_tiles_named([&self.tile])
    }

    fn keywords(&self) -> &'static str {
        "river lake chasm crossing"
    }
}

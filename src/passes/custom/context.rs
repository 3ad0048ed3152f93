//! What a game's own pass works with.

use std::fmt::Display;

use super::PassInfo;
use crate::{
    analysis::{Region, RoomGraph},
    grid::{GridKind, Layer},
    level::{Area, Entity, EntityKind, Recorder, RegionKind, RoleName, Tie, Tile},
    params::{PlacedBy, Properties, Property, words},
    passes::{Library, openers::link_locks_to_keys},
    random::Stream,
};

/// The level as a [`CustomPass`](crate::CustomPass) finds it, with the pass's settings and its own
/// random numbers.
///
/// A change is ignored if it lies beyond the edge or outside the pass's mask, if it is to a protected
/// tile, or if it would bury an entity.
pub struct PassContext<'a> {
    pub(super) map: &'a mut Recorder,
    pub(super) rng: &'a mut Stream,
    pub(super) library: Library<'a>,
    pub(super) info: &'a PassInfo,
    pub(super) settings: &'a Properties,
}

impl<'a> PassContext<'a> {
    #[track_caller]
    fn setting(&self, name: &str) -> &'a Property {
        let value = self.settings.get(name).or(self.info.settings.get(name));
        value.unwrap_or_else(|| panic!("its `info` declares no setting `{name}`"))
    }

    /// A setting that is a number, whole or not.
    ///
    /// # Panics
    /// If the pass declares no such number.
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        match self.setting(name) {
            Property::Whole(number) => *number as f64,
            Property::Real(number) => *number,
            _ => panic!("the setting `{name}` is not a number"),
        }
    }

    /// A setting that is a whole number.
    ///
    /// # Panics
    /// If the pass declares no such whole number.
    #[track_caller]
    pub fn whole(&self, name: &str) -> i64 {
        let Property::Whole(number) = self.setting(name) else {
            panic!("the setting `{name}` is not a whole number")
        };
        *number
    }

    /// A setting that is true or false.
    ///
    /// # Panics
    /// If the pass declares no such flag.
    #[track_caller]
    pub fn flag(&self, name: &str) -> bool {
        let Property::Flag(flag) = self.setting(name) else {
            panic!("the setting `{name}` is not a flag")
        };
        *flag
    }

    /// A setting that is text.
    ///
    /// # Panics
    /// If the pass declares no such text.
    #[track_caller]
    pub fn text(&self, name: &str) -> &'a str {
        let Property::Text(text) = self.setting(name) else {
            panic!("the setting `{name}` is not text")
        };
        text
    }

    /// A random number from 0 up to but excluding `limit`, or 0 if that is 0.
    pub fn random_below(&mut self, limit: u32) -> u32 {
        self.rng.below(limit)
    }

    /// True with a probability from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.rng.chance(probability)
    }

    /// 64 random bits, such as a seed for a noise function.
    pub fn random_bits(&mut self) -> u64 {
        self.rng.bits()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.map.grid.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.map.grid.height as u32
    }

    /// The shape of the cells.
    pub fn grid(&self) -> GridKind {
        self.map.grid.kind
    }

    /// The floor number, from 1.
    pub fn depth(&self) -> u32 {
        self.library.depth
    }

    /// As [`Level::neighbours`](crate::Level::neighbours).
    pub fn neighbours(&self, x: u32, y: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        self.map.joined_to(x, y)
    }

    /// The tile of a cell, or `None` beyond the edge.
    pub fn tile(&self, x: u32, y: u32) -> Option<&Tile> {
        Some(self.map.tile(self.map.grid.cell(x, y)?))
    }

    /// Gives a cell the tile of this name: `wall`, `floor`, or one of the project's.
    ///
    /// # Errors
    /// If there is no such tile.
    pub fn set_tile(&mut self, x: u32, y: u32, name: &str) -> Result<(), String> {
        let map = &mut *self.map;
        let unknown = || words::unknown("tile", name, map.tiles.all().iter().map(Tile::name));
        let tile = map.tiles.with_name(name).ok_or_else(unknown)?;
        if let Some(cell) = map.grid.cell(x, y) {
            map.set_tile(cell, tile);
        }
        Ok(())
    }

    /// Makes some cells floor, and a room with this tag, which may be empty. Other floor becomes
    /// rooms and corridors by its shape.
    pub fn add_room(&mut self, cells: impl IntoIterator<Item = (u32, u32)>, tag: &str) {
        let grid = self.map.grid;
        let cells = Vec::from_iter(cells.into_iter().filter_map(|(x, y)| grid.cell(x, y)));
        self.map.lay_floor(&cells, Area::tagged(RegionKind::Room, tag));
    }

    /// The rooms and corridors as they are now, each with its cells. This looks at the whole level.
    pub fn regions(&self) -> Vec<(Region, Vec<(u32, u32)>)> {
        let rooms = RoomGraph::of(self.map);
        let with_cells = |id| {
            let cells = rooms.cells(id).map(|cell| cell.position());
            (rooms.regions[id].clone(), cells.collect())
        };
        rooms.ids().map(with_cells).collect()
    }

    /// Everything that stands in the level.
    pub fn entities(&self) -> &[Entity] {
        &self.map.entities().raw
    }

    /// Puts something on a cell, by any name that the built-in passes take: `start`, `exit`, an enemy,
    /// an item, a prop, a table, a draw such as `any_enemy`, or a mechanism such as `small_key` or
    /// `lock:blue`. A start or an exit that is there already is moved, and a lock is linked to the key
    /// of its pair. If the project has an enemy, an item or a prop with a mechanism's name, that is
    /// placed. Returns `false` if the cell is not free, if a large thing has no room there, or if a
    /// table has nothing at this depth.
    ///
    /// # Errors
    /// If nothing has that name, or it cannot be placed without more than a cell.
    pub fn place(&mut self, x: u32, y: u32, name: &str) -> Result<bool, String> {
        let (map, library) = (&mut *self.map, self.library);
        let own = library
            .thing(name)
            .filter(|_| !RoleName::parse(name).is_some_and(|it| it.role.is_end()));
        if let Some(refusal) = library.refusal(name, PlacedBy::Game).filter(|_| own.is_none()) {
            return Err(refusal);
        }
        let Some(cell) = map.grid.cell(x, y).filter(|&cell| map.is_free(cell)) else {
            return Ok(false);
        };
        let entity = match own {
            Some(own) => library.instance_of(own, self.rng),
            None => library.draw(name, self.rng),
        };
        let entity = entity.and_then(|entity| map.fitted(entity.on(cell), |_| true));
        let Some(mut entity) = entity else { return Ok(false) };
        if entity.role.is_end() {
            return Ok(map.put_end(entity.role, cell));
        }
        if entity.role.tie() == Tie::Pair && entity.pair().is_none() {
            entity.join_pair(0);
        }
        let needs_link = matches!(entity.role.kind(), EntityKind::Key | EntityKind::Lock);
        map.add_entity(Entity { is_pinned: true, ..entity });
        if needs_link {
            let mut entities = map.entities().clone();
            link_locks_to_keys(map, &mut entities);
            map.set_entities(entities);
        }
        Ok(true)
    }

    /// The value of a field at a cell, or `None` beyond the edge or if there is no such field.
    pub fn field(&self, name: &str, x: u32, y: u32) -> Option<f32> {
        Some(self.map.field(name)?[self.map.grid.cell(x, y)?])
    }

    /// Creates or replaces a field, with a value for each column and row.
    ///
    /// # Errors
    /// If a value is not finite. The field is then left as it was.
    pub fn set_field(
        &mut self,
        name: &str,
        mut value: impl FnMut(u32, u32) -> f32,
    ) -> Result<(), String> {
        let grid = self.map.grid;
        let values = Layer::from_fn(grid, |cell| value(cell.x as u32, cell.y as u32));
        if let Some(cell) = grid.cells().find(|&cell| !values[cell].is_finite()) {
            return Err(format!("the field `{name}` would be {} at {cell}", values[cell]));
        }
        self.map.set_field(name, values);
        Ok(())
    }

    /// Ends a step that the workbench can show. The caption is formatted only if frames are kept.
    /// A cancelled generation also stops here, so a long loop should call it.
    pub fn frame(&mut self, caption: impl Display) {
        self.map.frame(|_| caption.to_string());
    }
}

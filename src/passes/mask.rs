//! Confines a pass to part of the level.

use super::{field_range::FieldRange, fields::read};
use crate::{
    grid::{Bounds, Cell, Layer},
    level::Map,
    params::{choice, params},
    passes::Shortfall,
};

params! {
    /// A rectangle of cells.
    pub struct Rect {
        /// Its top-left cell.
        [always] at: (i32, i32) = (0, 0) => within(-4096, 4096),
        /// Its width and height.
        [always] size: (u32, u32) = (40, 30) => within(1, 8192),
        /// Takes all other cells instead.
        outside: bool = false,
    }
}

params! {
    /// The rooms that an earlier pass gave a tag.
    pub struct Tagged {
        /// The tag.
        [always] name: String = "critical_path".into(),
        /// Takes all other cells instead.
        outside: bool = false,
    }
}

choice! {
    /// The cells that a pass may change or place anything on.
    pub enum Mask {
        Rect(Rect),
        Tag(Tagged),
        Field(FieldRange),
    }
}

impl Mask {
    /// Those of the mask's [cells](Self::cells) that are also in the mask of an `outer` group.
    pub fn within(&self, outer: Option<&Layer<bool>>, map: &Map) -> Result<Layer<bool>, Shortfall> {
        let own = self.cells(map)?;
        let Some(outer) = outer else { return Ok(own) };
        let both = Layer::from_fn(map.grid, |cell| own[cell] && outer[cell]);
        let is_empty = !both.values().contains(&true);
        let empty =
            || Shortfall::new("the mask is empty: it has no cell in common with its group's");
        if is_empty { Err(empty()) } else { Ok(both) }
    }

    /// The mask's cells on the map as it is before the pass. An empty mask is a shortfall.
    pub fn cells(&self, map: &Map) -> Result<Layer<bool>, Shortfall> {
        let cells = match self {
            Self::Rect(Rect { at, size, outside }) => {
                let min = Cell::new(at.0, at.1);
                let bounds = Bounds { min, max: min.shifted(size.0 as i32 - 1, size.1 as i32 - 1) };
                Layer::from_fn(map.grid, |cell| bounds.contains(cell) != *outside)
            }
            Self::Tag(Tagged { name, outside }) => {
                Layer::from_fn(map.grid, |cell| map.tags(cell).contains(name) != *outside)
            }
            Self::Field(FieldRange { field, range }) => {
                read(map, field)?.map(|value| range.contains(value))
            }
        };
        if cells.values().contains(&true) {
            return Ok(cells);
        }
        let cause = match self {
            Self::Rect(_) => "its rectangle leaves no cell of the level".into(),
            Self::Tag(Tagged { name, outside: false }) => format!("no room has the tag `{name}`"),
            Self::Tag(Tagged { name, .. }) => format!("every cell has the tag `{name}`"),
            Self::Field(FieldRange { field, range }) => {
                format!("`{field}` is nowhere within {range}")
            }
        };
        Err(Shortfall::new(format!("the mask is empty: {cause}")))
    }
}

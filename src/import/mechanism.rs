//! The fields that only a mechanism has, as level JSON and Tiled maps give them.

use serde::Deserialize;

use crate::{
    grid::{Cell, Grid, Touch},
    level::{Entity, EntityKind, Heading, Settings},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MechanismFields {
    pub pool: String,
    pub channel: String,
    pub from: Option<Vec<(i32, i32)>>,
    /// A stand-in for `from`, which is easier to set by hand.
    #[serde(skip)]
    pub heading: Option<Heading>,
    pub stays_open: bool,
    pub open_when: Option<bool>,
}

impl MechanismFields {
    /// Gives an entity those of the fields that apply to its kind.
    pub fn apply(&self, entity: &mut Entity, grid: Grid) -> Result<(), String> {
        let Self { pool, channel, stays_open, .. } = self;
        let open_when = self.open_when.unwrap_or(true);
        entity.configure(Settings { pool, channel, stays_open: *stays_open, open_when });
        if entity.kind != EntityKind::OneWay || !grid.contains(entity.cell) {
            return Ok(());
        }
        let listed =
            self.from.as_ref().map(|cells| cells.iter().map(|&(x, y)| Cell::new(x, y)).collect());
        let from = self.heading.map(|heading| heading.behind(grid, entity.cell)).or(listed);
        let from = from.ok_or_else(|| {
            format!("{} does not say where it is entered `from`", entity.describe())
        })?;
        let is_beside =
            |cell: &Cell| grid.around(entity.cell, Touch::Corners).any(|near| near == *cell);
        if let Some(cell) = from.iter().find(|cell| !is_beside(cell)) {
            return Err(format!(
                "{} is entered `from` {cell}, which is not beside it",
                entity.describe()
            ));
        }
        entity.from = from;
        Ok(())
    }
}

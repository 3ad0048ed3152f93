//! The fields that only a mechanism has, as a map file gives them.

use serde::Deserialize;

use crate::{
    grid::{Cell, Grid, Touch},
    level::{Entity, Heading},
    params::{Properties, Property},
};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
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
    /// Takes a mechanism's own fields out of its properties. `origin` is the map's cell that becomes
    /// (0, 0).
    pub fn take(properties: &mut Properties, origin: Cell) -> Result<Self, String> {
        let mut flag = |name: &str| match properties.remove(name) {
            None => Ok(None),
            Some(Property::Flag(flag)) => Ok(Some(flag)),
            Some(_) => Err(format!("its `{name}` is not a bool")),
        };
        let (stays_open, open_when) = (flag("stays_open")?.unwrap_or(false), flag("open_when")?);
        let [pool, channel, from, heading] = ["pool", "channel", "from", "heading"].map(|name| {
            properties.remove(name).map(|value| match value {
                Property::Text(text) => text,
                other => other.to_string(),
            })
        });
        let from = from.map(|text| serde_json::from_str::<Vec<(i32, i32)>>(&text)).transpose();
        let from = from.map_err(|_| "its `from` is not a list of cells, such as [[3, 4]]")?;
        let shifted = |(x, y): (i32, i32)| (x.saturating_sub(origin.x), y.saturating_sub(origin.y));
        let named = |text: String| {
            Heading::named(&text).ok_or("its `heading` is not right, down, left or up")
        };
        Ok(Self {
            pool: pool.unwrap_or_default(),
            channel: channel.unwrap_or_default(),
            from: from.map(|cells| cells.into_iter().map(shifted).collect()),
            heading: heading.map(named).transpose()?,
            stays_open,
            open_when,
        })
    }

    /// Gives an entity those of the fields that apply to its kind.
    pub fn apply(&self, entity: &mut Entity, grid: Grid) -> Result<(), String> {
        let Self { pool, channel, stays_open, .. } = self;
        entity.set_flags(*stays_open, self.open_when.unwrap_or(true));
        entity.join(pool, channel);
        if !entity.role.is_directed() || !grid.contains(entity.cell) {
            return Ok(());
        }
        let listed =
            self.from.as_ref().map(|cells| cells.iter().map(|&(x, y)| Cell::new(x, y)).collect());
        let from = self.heading.map(|heading| heading.behind(grid, entity.cell)).or(listed);
        let from = from.ok_or_else(|| {
            format!(
                "{} does not say where it is entered `from`, and has no `heading`",
                entity.describe()
            )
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

//! Builds the prefab that a room of a plan names, somewhere in its region.

use std::collections::BTreeMap;

use crate::{
    grid::{Axial, Cell},
    level::{AreaId, PlanRoom},
    passes::{
        Cx, PrefabKind, Shortfall,
        flows::vault_sites::in_room,
        prefabs::{Blueprint, BuiltRoom, Demand, Stock},
    },
};

/// How many places are tried for a landmark.
const TRIES: usize = 1500;
/// How many of the places that fit are compared.
const SITES: usize = 12;

pub struct Landmarks<'a> {
    stock: Stock<'a>,
    /// The shapes for each name or tag that has been asked for.
    known: BTreeMap<String, Vec<usize>>,
}

impl<'a> Landmarks<'a> {
    pub fn new(cx: &Cx<'a>) -> Self {
        Self { stock: Stock::new(cx.library, &cx.map), known: BTreeMap::new() }
    }

    /// The shapes of the prefabs that stand in the open. The walled rooms that Cycles asks for are for a Layout.
    fn shapes(&mut self, cx: &Cx<'a>, wanted: &str) -> Result<Vec<usize>, Shortfall> {
        if !self.known.contains_key(wanted) {
            let mut entries = cx.library.prefabs_for(PrefabKind::Room, wanted);
            entries.retain(|&it| {
                Blueprint::read(it, cx.library, &cx.map)
                    .is_ok_and(|it| it.sites.is_empty() && it.stands_open())
            });
            let shapes = if entries.is_empty() {
                Vec::new()
            } else {
                self.stock.add(&entries, wanted, &Demand::default(), &cx.map)?
            };
            self.known.insert(wanted.into(), shapes);
        }
        Ok(self.known[wanted].clone())
    }

    /// Builds a room's landmark, if it names one, on the `cells` of its area and well away from its `doors`.
    pub fn build(
        &mut self,
        cx: &mut Cx<'a>,
        room: &PlanRoom,
        area: AreaId,
        cells: &[Cell],
        doors: &[Cell],
    ) -> Result<Option<BuiltRoom<'a>>, Shortfall> {
        let shapes =
            if room.prefab.is_empty() { Vec::new() } else { self.shapes(cx, &room.prefab)? };
        if shapes.is_empty() {
            return Ok(None);
        }
        let (map, rng, stock) = (&*cx.map, &mut cx.rng, &self.stock);
        let try_site = |_| {
            let shape = stock.pick(&shapes, rng)?;
            let (outline, middle) = (&stock.shapes[shape].outline, *rng.pick(cells)?);
            let (first, last) = (outline[0], outline[outline.len() - 1]);
            let origin = map
                .grid
                .offset(middle, Axial::new(-(first.q + last.q) / 2, -(first.r + last.r) / 2));
            let site = in_room(
                map,
                (shape, &stock.shapes[shape]),
                origin,
                |cell| map.claim(cell) == Some(area),
                rng,
            )?;
            // A landmark faces down, so it is best seen from the upper part of its region.
            let away =
                doors.iter().map(|&door| map.grid.steps_between(middle, door)).min().unwrap_or(0);
            Some((away as i32 - middle.y, site))
        };
        let Some((_, site)) = (0..TRIES).filter_map(try_site).take(SITES).max_by_key(|it| it.0)
        else {
            let advice = "make the level larger, or give its biome a larger `size`";
            return Err(Shortfall(format!(
                "`{}` has no room for a `{}`: {advice}",
                room.name, room.prefab
            )));
        };
        let built = site.build(cx, stock, Vec::new());
        cx.map
            .frame(|_| format!("Build “{}” in `{}`", stock.prefab(site.at.shape).name, room.name));
        self.stock.count_use(site.at.shape);
        Ok(Some(built))
    }
}

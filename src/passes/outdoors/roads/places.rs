//! Finds the cells that the names of places stand for.

use super::Roads;
use crate::{
    grid::{Cell, Point},
    level::{Entity, Map, Role, RoleName},
    passes::{Shortfall, outdoors::town::TOWN_TAG},
    progress::paced,
};

impl Roads {
    /// A cell of each place, with the name that asked for it. A name that stands for nothing is a shortfall.
    pub(super) fn find_places(&self, map: &Map) -> (Vec<(Cell, String)>, Result<(), Shortfall>) {
        let usual = [Role::Start.word(), TOWN_TAG, Role::Exit.word(), Role::Portal.word()]
            .map(String::from);
        let (mut places, mut result, middles) = (Vec::new(), Ok(()), middles(map));
        for name in if self.places.is_empty() { &usual[..] } else { &self.places } {
            let is_named = |it: &&Entity| {
                it.name == *name
                    || RoleName::parse(name)
                        == Some(RoleName { role: it.role, group: it.group_name() })
            };
            let entities =
                map.distinct_entities().map(|it| it.1).filter(is_named).map(|it| it.cell);
            let mut cells = Vec::from_iter(entities);
            if cells.is_empty() {
                let tagged = (1..)
                    .zip(&middles[1..])
                    .filter(|&(area, _)| map.area(area).tags.contains(name));
                cells.extend(tagged.filter_map(|(_, &middle)| middle));
            }
            cells.retain(|&cell| map.workspace().contains(cell));
            if cells.is_empty() && !self.places.is_empty() {
                let cause = format!(
                    "there is no place `{name}`: no entity has that name, and no room that tag"
                );
                result = result.and(Err(Shortfall(cause)));
            }
            places.extend(cells.into_iter().map(|cell| (cell, name.clone())));
        }
        (places, result)
    }
}

/// For each area, the cell of its portal or its end, or else its open cell that is nearest to its middle.
fn middles(map: &Map) -> Vec<Option<Cell>> {
    let claimed = || map.grid.cells().filter_map(|cell| Some((map.claim(cell)? as usize, cell)));
    let mut sums = vec![(0, 0, 0); map.area_count() + 1];
    for (area, cell) in claimed() {
        let (x, y, count) = sums[area];
        sums[area] = (x + i64::from(cell.x), y + i64::from(cell.y), count + 1);
    }
    let mut best = vec![None::<(f32, Cell)>; sums.len()];
    for (area, cell) in claimed() {
        let (x, y, count) = sums[area];
        let away = Point::new(
            (i64::from(cell.x) - x / count) as f32,
            (i64::from(cell.y) - y / count) as f32,
        );
        let away = away.dot(away);
        if best[area].is_none_or(|(least, _)| away < least) && !map.has_solid_on(cell) {
            best[area] = Some((away, cell));
        }
    }
    let mut middles = Vec::from_iter(best.into_iter().map(|best| Some(best?.1)));
    for entity in paced(map.entities()).filter(|it| it.role.is_end() || it.role == Role::Portal) {
        if let Some(area) = map.claim(entity.cell).filter(|&it| map.area(it).prefab.is_some()) {
            middles[area as usize] = Some(entity.cell);
        }
    }
    middles
}

//! The Changes overlay: what one pass did to the level.

use crate::{
    app::{
        look::cells::{can_highlight, highlight, outline_cell},
        state::Preview,
    },
    grid::{Bounds, Point},
    level::Map,
    params::Colour,
    render::{Surface, inks},
};

pub const OPENED: Colour = Colour::hex(0x6ef0a0);
pub const CLOSED: Colour = inks::ALARM;
pub const ALTERED: Colour = Colour::hex(0xffd84d);

/// The maps before and after the selected pass, or else the pass in view.
fn before_and_after(preview: &Preview, selected: Option<usize>) -> Option<[&Map; 2]> {
    let at = preview.playhead()?;
    let in_view = at.timeline.locate(at.frame()).map(|(pass, _)| pass);
    let pass = selected.or(in_view)?;
    let after = &at.timeline.stages.get(pass)?.map;
    Some([at.timeline.before(pass), after])
}

pub fn draw(surface: &mut dyn Surface, preview: &Preview, selected: Option<usize>, view: Bounds) {
    let Some([before, after]) = before_and_after(preview, selected).filter(|_| can_highlight(view))
    else {
        return;
    };
    let grid = after.grid;
    let fields: Vec<_> = after.fields().map(|(name, new)| (before.field(name), new)).collect();
    for cell in view.cells() {
        let is_revalued =
            || fields.iter().any(|(old, new)| old.is_some_and(|old| old[cell] != new[cell]));
        // The bars form a plus, a minus or a dot, so that the kinds differ in more than colour.
        let (ink, bars): (_, &[_]) = match (before.is_walkable(cell), after.is_walkable(cell)) {
            (false, true) => (OPENED, &[(0.22, 0.05), (0.05, 0.22)]),
            (true, false) => (CLOSED, &[(0.22, 0.05)]),
            _ if before.cells()[cell] != after.cells()[cell] || is_revalued() => {
                (ALTERED, &[(0.09, 0.09)])
            }
            _ => continue,
        };
        highlight(surface, grid, cell, ink.faded(0.28));
        for &(x, y) in bars {
            let corners = [(-x, -y), (x, -y), (x, y), (-x, y)];
            surface
                .patch(&corners.map(|(x, y)| grid.centre(cell) + Point::new(x, y)), ink.faded(0.8));
        }
    }
    for (one, other, ink) in [(after, before, OPENED), (before, after, CLOSED)] {
        let is_alone =
            |cell, name| other.entity_at(cell).is_none_or(|id| other.entities()[id].name != name);
        for entity in one
            .entities()
            .iter()
            .filter(|entity| view.contains(entity.cell) && is_alone(entity.cell, entity.name()))
        {
            surface.disc(
                grid.centre(entity.cell),
                (15.0 * surface.pixel()).max(0.8),
                ink.faded(0.6),
            );
            outline_cell(surface, grid, entity.cell, 0.8);
        }
    }
}

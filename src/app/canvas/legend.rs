//! The entries of the map's legend.

use super::{
    changes::{ALTERED, CLOSED, OPENED},
    highlights::{CHANGED, MASK, PLAYTEST_ROUTE},
    jumps::REACHED,
    sight::LIGHT,
};
use crate::{
    analysis::RegionRole,
    app::{
        look::legend::{Legend, Swatch},
        state::{Preview, ViewOptions},
    },
    level::{Icon, TileId, Tone},
    progression::Fault,
    render::{Overlay, Scene, inks},
};

pub fn of_map(scene: &Scene, preview: &Preview, options: &ViewOptions, has_mask: bool) -> Legend {
    let (mut legend, has) = (Legend::default(), |overlay| scene.overlays.has(overlay));
    if preview.is_stepping() {
        legend.add(Swatch::Cell(CHANGED), "changed");
        for (tone, name) in
            [(Tone::Searched, "tried"), (Tone::Weighed, "candidate"), (Tone::Chosen, "chosen")]
        {
            legend.add(Swatch::Cell(inks::of_tone(tone)), name);
        }
    }
    let note = preview.playhead().and_then(|at| at.timeline.note(at.frame()));
    if note.is_some_and(|note| preview.is_stepping() && !note.shades.is_empty()) {
        legend.add(Swatch::Heat, "from wide open to nearly decided");
    }
    if !preview.playtest_route.is_empty() {
        legend.add(Swatch::Line(PLAYTEST_ROUTE), "your playtest");
    }
    if preview.replay.is_some() {
        legend.add(Swatch::Line(inks::TRAP), "the way to get stuck");
    }
    if has_mask {
        legend.add(Swatch::Line(MASK), "mask");
    }
    if options.shows_changes {
        for (ink, name) in
            [(OPENED, "+ opened or added"), (CLOSED, "− closed or removed"), (ALTERED, "· altered")]
        {
            legend.add(Swatch::Cell(ink), name);
        }
    }
    if options.sight.is_on {
        legend.add(Swatch::Cell(LIGHT), "visible from the pointer");
        if scene.map.grid.is_hex() {
            legend.add(Swatch::Icon(Icon::Dot, LIGHT), "partly visible");
        }
    }
    if options.shows_jumps && scene.map.is_side_view() {
        legend.add(Swatch::Line(REACHED), "reached from the pointer");
        for item in scene.map.entities().iter().filter(|it| !it.grants.is_empty()) {
            legend.add(Swatch::Line(item.colour), &format!("with the {}", item.name));
        }
    }
    if let Some((name, _)) = scene.heat {
        legend.add(Swatch::Heat, name);
        legend.add_entities(scene);
        return legend;
    }
    for (overlay, role) in [
        (Overlay::Mandatory, RegionRole::Mandatory),
        (Overlay::Required, RegionRole::Required),
        (Overlay::DeadEnds, RegionRole::DeadEnd),
    ] {
        if has(overlay) {
            legend.add(Swatch::Ring(role), role.name());
        }
    }
    if let Some(analysis) = scene.analysis.filter(|_| has(Overlay::Problems)) {
        let rooms = analysis.rooms();
        let is_shut_out = matches!(analysis.fault, Some(Fault::OutOfReach { .. }));
        if is_shut_out || rooms.cut_off > 0 {
            legend.add(Swatch::Cell(inks::ALARM), "cut off");
        }
        if analysis.traps().is_some() {
            legend.add(Swatch::Cell(inks::TRAP), "a player can be stuck here");
        }
    }
    if has(Overlay::Problems) && scene.tiler.is_some() && !preview.missing_art().is_empty() {
        legend.add(Swatch::Line(inks::MISSING_ART), "missing piece");
    }
    if has(Overlay::Path) {
        legend.add(Swatch::Line(inks::PATH), "solution");
    }
    if scene.tight_jumps().next().is_some() {
        legend.add(Swatch::Line(inks::TIGHT), "tight jump, in % of a full one");
    }
    legend.add_entities(scene);
    let own_tiles = scene.map.tiles.all().iter().skip(usize::from(TileId::FLOOR.0) + 1);
    for tile in own_tiles.filter(|_| scene.tiler.is_none()) {
        legend.add(Swatch::Cell(tile.colour), &tile.name);
    }
    legend
}

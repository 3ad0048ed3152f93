//! Works out what the glyphs of a text or a table mean.

use std::collections::{BTreeMap, BTreeSet};

use super::{Detected, mapped};
use crate::{
    grid::Touch,
    import::{
        model::{EMPTY, MapLayer, SourceMap},
        reading::{ObjectUse, Use},
        view::View,
    },
    level::{EntityKind, Role},
};

pub fn detect(map: &SourceMap, view: View, detected: &mut Detected) {
    let layer = &map.layers[0];
    let source = |index: u16| &map.sources[usize::from(index)];
    let glyph = |index| source(index).name.parse::<char>().ok();
    let counts =
        BTreeMap::from_iter(layer.counts.iter().filter_map(|it| Some((glyph(it.0)?, it.1))));
    let has = |glyph| counts.contains_key(&glyph);
    // A text with `#` has its walls, so its other glyphs may be anything.
    let is_wall = |glyph: char| match glyph {
        '#' | 'X' | 'x' | '\u{2500}'..='\u{2590}' | '▓' | '■' => true,
        'W' | '|' => !has('#'),
        '=' => view == View::Side,
        '-' => !has('#') && has('|'),
        '+' => !has('#') && has('|') && !has('k'),
        _ => false,
    };
    let mut walls = BTreeSet::from_iter(counts.keys().copied().filter(|&it| is_wall(it)));
    if walls.is_empty() && counts.len() == layer.counts.len() {
        let edge =
            layer.painted().filter(|it| map.grid().is_edge(it.0)).filter_map(|it| glyph(it.1));
        let edge = BTreeSet::from_iter(edge.filter(|it| !"@>".contains(*it)));
        let is_frame = edge.len() == 1 && edge.iter().all(|it| *it != '.' && !it.is_ascii_digit());
        walls.extend(edge.into_iter().filter(|_| is_frame && counts.len() > 1));
    }
    let is_single = |glyph| counts.get(&glyph) == Some(&1);
    let use_of = |glyph| match glyph {
        '+' if !has('k') => Some(Use::Entity(Role::Door)),
        'S' | 'P' | '<' if !has('@') && is_single(glyph) => Some(Use::Entity(Role::Start)),
        'E' | 'G' if !has('>') && is_single(glyph) => Some(Use::Entity(Role::Exit)),
        // The entities of these glyphs need settings that a glyph cannot give.
        'O' | 'B' | '!' => None,
        'L' | 's' if !(has('L') && has('s')) => None,
        _ => EntityKind::all().find(|kind| kind.glyph() == glyph).map(Use::of_kind),
    };
    for &(index, _) in &layer.counts {
        let (source, glyph) = (source(index), glyph(index));
        if glyph.is_some_and(|glyph| walls.contains(&glyph)) {
            let is_known = source.looks_solid || glyph == Some('#');
            detected.mapping.extend((!is_known).then(|| mapped(&source.name, "wall")));
        } else if let Some(becomes) = glyph.and_then(use_of) {
            let label = source.name.clone();
            detected
                .reading
                .objects
                .extend(source.entity.is_none().then_some(ObjectUse { label, becomes }));
        }
    }
    let is_wall = |source| glyph(source).is_some_and(|it| walls.contains(&it));
    let has_air = view == View::Side && layer.painted().count() < map.grid().area();
    if has_air || !walls.is_empty() && has_blank_floor(layer, is_wall) {
        detected.mapping.push(mapped(&source(EMPTY).name, "floor"));
    }
}

/// Whether the spaces are floor. If they are only the outside, few open cells touch one.
fn has_blank_floor(layer: &MapLayer, is_wall: impl Fn(u16) -> bool) -> bool {
    let Some(cells) = &layer.cells else { return false };
    let walls = BTreeSet::from_iter(layer.counts.iter().map(|it| it.0).filter(|&it| is_wall(it)));
    let (mut open, mut beside_spaces) = (0, 0);
    for (cell, _) in layer.painted().filter(|it| !walls.contains(&it.1)) {
        let mut beside = cells.grid().neighbours(cell, Touch::Edges);
        (open, beside_spaces) =
            (open + 1, beside_spaces + usize::from(beside.any(|it| cells[it] == EMPTY)));
    }
    4 * beside_spaces >= 3 * open && cells.values().contains(&EMPTY)
}

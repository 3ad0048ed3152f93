//! The highlights on the map: what a frame changed, a pass's mask, and the selection.

use crate::{
    app::{
        background::Task,
        look::cells::{can_highlight, highlight, highlight_region, outline_cell},
        state::{Pick, Preview, Selection},
    },
    grid::{Bounds, Cell, Layer, Point},
    level::{ElementId, Entity, RegionId, Tone},
    params::Colour,
    playtest::Track,
    progression::{Omissions, Reach},
    render::{LEAST_DETAILED_CELL, Scene, Surface, inks},
};

pub const CHANGED: Colour = Colour::hex(0xffffff);
pub const MASK: Colour = Colour::hex(0xff7ad9);
pub const PLAYTEST_ROUTE: Colour = Colour::hex(0xfff3b0);
pub const SELECTION: Colour = Colour::hex(0x5aa2ff);

/// Highlights the cells that the frame in view changed, and those that its pass is considering.
pub fn draw_frame(surface: &mut dyn Surface, scene: &Scene, preview: &Preview, view: Bounds) {
    let Some(at) = preview.playhead().filter(|_| preview.is_stepping()) else {
        return;
    };
    let (grid, Some(note)) = (scene.map.grid, at.timeline.note(at.frame())) else { return };
    if can_highlight(view) {
        let changed = at.timeline.changed_cells(at.frame(), view);
        // Where much has changed, a strong highlight would hide the result.
        let opacity = if changed.len() > 300 { 0.14 } else { 0.4 };
        for cell in changed {
            highlight(surface, grid, cell, CHANGED.faded(opacity));
        }
    }
    for &(cell, shade) in note.shades.iter().filter(|(cell, _)| view.contains(*cell)) {
        highlight(surface, grid, cell, inks::heat(1.0 - shade).faded(0.75));
    }
    for &(tone, cell) in note.marks.iter().filter(|(_, cell)| view.contains(*cell)) {
        let opacity = if tone == Tone::Searched { 0.3 } else { 0.55 };
        highlight(surface, grid, cell, inks::of_tone(tone).faded(opacity));
    }
    for (tone, ends) in &note.lines {
        let width = if *tone == Tone::Chosen { 3.0 } else { 1.5 } * surface.pixel();
        surface.line(&ends.map(|cell| grid.centre(cell)), width, inks::of_tone(*tone).faded(0.8));
    }
}

/// Dims what lies outside the mask of the selected or playing pass, and draws its outline.
pub fn draw_mask(surface: &mut dyn Surface, mask: &Layer<bool>, view: Bounds) {
    let (grid, ink) = (mask.grid(), MASK.into());
    if !can_highlight(view) {
        // When zoomed out, dots on a coarser lattice show the outline.
        let stride = (view.size().0.max(view.size().1) / 240).max(1);
        let lattice = |from: i32, to: i32| (from / stride * stride..=to).step_by(stride as usize);
        let cells = lattice(view.min.y, view.max.y)
            .flat_map(|y| lattice(view.min.x, view.max.x).map(move |x| Cell::new(x, y)));
        let is_rim = |cell: Cell| {
            [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .iter()
                .any(|(x, y)| mask.get(cell.shifted(x * stride, y * stride)) != Some(true))
        };
        for cell in cells.filter(|&cell| mask[cell] && is_rim(cell)) {
            highlight(surface, grid, cell, ink);
        }
        return;
    }
    for cell in view.cells().filter(|&cell| !mask[cell]) {
        highlight(surface, grid, cell, inks::BACKING.faded(0.45));
    }
    draw_outline(surface, grid, view, ink, |cell| mask.get(cell) == Some(true));
}

/// Draws a line round some cells.
pub fn draw_outline(
    surface: &mut dyn Surface,
    grid: crate::grid::Grid,
    view: Bounds,
    ink: crate::render::Paint,
    is_inside: impl Fn(Cell) -> bool,
) {
    for cell in view.cells().filter(|&cell| is_inside(cell)) {
        for side in (0..grid.sides()).filter(|&side| !is_inside(grid.across(cell, side))) {
            let ends =
                [side, (side + 1) % grid.sides()].map(|it| grid.centre(cell) + grid.outline()[it]);
            surface.line(&ends, 2.0 * surface.pixel(), ink);
        }
    }
}

pub fn draw_selected_region(
    surface: &mut dyn Surface,
    scene: &Scene,
    region: Option<RegionId>,
    view: Bounds,
) {
    let Some((analysis, id)) = scene.analysis.zip(region) else { return };
    highlight_region(surface, scene.map.grid, analysis.rooms(), id, view, SELECTION.faded(0.3));
}

/// Draws a ring that is large enough to go round an entity's icon.
pub fn draw_ring(surface: &mut dyn Surface, centre: Point, ink: Colour) {
    let radius = (14.0 * surface.pixel()).max(0.68);
    let at = |step: u8| {
        centre + Point::at_angle(f32::from(step) * std::f32::consts::TAU / 24.0) * radius
    };
    surface.line(&Vec::from_iter((0..=25).map(at)), 2.0 * surface.pixel(), ink.into());
}

/// Draws rings round what is selected, and a line from a selected lock to its key.
pub fn draw_selection(
    surface: &mut dyn Surface,
    scene: &Scene,
    preview: &Preview,
    selection: &Selection,
) {
    let (grid, entities) = (scene.map.grid, scene.map.entities());
    let ring =
        |surface: &mut dyn Surface, cell: Cell| draw_ring(surface, grid.centre(cell), SELECTION);
    if let Some(element) = selection.element(preview) {
        for part in entities.iter().filter(|entity| entity.element == Some(element)) {
            for &key in &part.opened_by {
                let [from, to] = [entities[key].cell, part.cell].map(|cell| grid.centre(cell));
                let clear = (to - from).unit() * (14.0 * surface.pixel()).max(0.68);
                surface.line(
                    &[from + clear, to - clear],
                    2.0 * surface.pixel(),
                    entities[key].colour.into(),
                );
            }
            ring(surface, part.cell);
        }
    }
    match selection.picked {
        Some(Pick::Cell(cell)) if scene.map.entity_at(cell).is_some() => ring(surface, cell),
        Some(Pick::Cell(cell)) => outline_cell(surface, grid, cell, 1.0),
        Some(Pick::Room(cell)) if 1.0 / surface.pixel() < LEAST_DETAILED_CELL => {
            ring(surface, cell)
        }
        _ => {}
    }
}

/// The cells behind the selected Map Element's barriers, which are found in the background.
#[derive(Default)]
pub struct GuardedArea {
    subject: Option<(u64, ElementId)>,
    task: Option<Task<Reach>>,
    without_keys: Option<Reach>,
}

impl GuardedArea {
    pub fn draw(
        &mut self,
        ctx: &egui::Context,
        surface: &mut dyn Surface,
        preview: &Preview,
        selection: &Selection,
        view: Bounds,
    ) {
        let Some((analysis, element)) = preview.analysis().zip(selection.element(preview)) else {
            return;
        };
        let (map, model) = (&analysis.map, &analysis.reach.model);
        let parts = map.entities().iter().filter(|entity| entity.element == Some(element));
        let demanded = |part: &Entity| match map.tiles.is_needed(part) {
            true => Vec::from_iter(model.rules.facts_from(part.cell)),
            false if part.is_barrier() => model.rules.facts_barring(part.cell).collect(),
            false => Vec::new(),
        };
        let parts = Vec::from_iter(parts.filter(|part| !demanded(part).is_empty()));
        let Some(colour) = parts.first().map(|part| part.colour) else { return };
        let subject = Some((preview.revision(), element));
        if self.subject != subject {
            let (model, mut facts) =
                (model.clone(), Vec::from_iter(parts.into_iter().flat_map(demanded)));
            facts.sort_unstable();
            let task =
                Some(Task::spawn(ctx, move || Reach::in_model(&model, Omissions::of(&facts))));
            *self = Self { subject, task, without_keys: None };
        }
        self.without_keys = Task::finish(&mut self.task).or(self.without_keys.take());
        let Some(open) = self.without_keys.as_ref().filter(|_| can_highlight(view)) else { return };
        for cell in view.cells().filter(|&cell| analysis.reach.has(cell) && !open.has(cell)) {
            highlight(surface, map.grid, cell, colour.faded(0.33));
        }
    }
}

/// Draws the way that the body went through a side view.
pub fn draw_playtest_lines(surface: &mut dyn Surface, track: &Track) {
    for line in &track.lines {
        surface.line(line, (2.0 * surface.pixel()).max(0.12), PLAYTEST_ROUTE.into());
    }
}

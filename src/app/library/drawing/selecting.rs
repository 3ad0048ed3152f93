//! Selects a part of a drawing, and moves, copies, pastes and mirrors it.

use egui::Ui;

use super::{
    LONGEST_SIDE,
    clip::{Clip, Mirror},
    sketch::{EditedDrawing, Hand},
};
use crate::{
    app::look::{Symbol, widgets::Button},
    grid::{Bounds, Cell},
    level::TileSet,
    params::{Rows, words::joined},
};

pub enum ClipRequest {
    Copy,
    /// Pastes the system clipboard's text, or else what was last copied.
    Paste(Option<String>),
    Mirror(Mirror),
}

#[derive(Default)]
pub struct Selecting {
    pub selected: Option<Bounds>,
    /// What was last copied, and its text on the system's clipboard. It outlives the open entry.
    copied: Option<(Clip, String)>,
    /// What follows the pointer, until a click puts it down.
    pub in_hand: Option<Clip>,
    pub request: Option<ClipRequest>,
}

impl Selecting {
    pub fn buttons(&mut self, ui: &mut Ui, is_editable: bool) {
        let buttons = [
            (
                Button::new("Copy").with(Symbol::Copy),
                "Copy what is selected, or else all",
                ClipRequest::Copy,
            ),
            (
                Button::new("Paste"),
                "Put the copy down with a click, here or in another prefab",
                ClipRequest::Paste(None),
            ),
            (
                Button::symbol(Symbol::MirrorAcross, "Mirror left to right"),
                "Mirror left to right",
                ClipRequest::Mirror(Mirror::LeftToRight),
            ),
            (
                Button::symbol(Symbol::MirrorDown, "Mirror top to bottom"),
                "Mirror top to bottom",
                ClipRequest::Mirror(Mirror::TopToBottom),
            ),
        ];
        for (button, help, request) in
            buttons.into_iter().take(if is_editable { usize::MAX } else { 1 })
        {
            let is_enabled = self.copied.is_some() || !matches!(request, ClipRequest::Paste(_));
            if ui.add_enabled(is_enabled, button).on_hover_text(help).clicked() {
                self.request = Some(request);
            }
        }
    }

    /// Does what a button or a shortcut has asked for.
    pub fn answer(&mut self, ui: &Ui, sketch: &mut EditedDrawing, hand: &Hand, tiles: &TileSet) {
        let grid = hand.palette.grid_of(&sketch.rows);
        self.selected.take_if(|it| !grid.contains(it.max));
        let bounds = self.selected.unwrap_or(grid.bounds());
        match (self.request.take(), &mut self.in_hand) {
            (None, _) => {}
            (Some(ClipRequest::Copy), _) => {
                let row = |y| {
                    String::from_iter(
                        (bounds.min.x..=bounds.max.x).map(|x| sketch.glyph_on(Cell::new(x, y))),
                    )
                };
                let text = joined((bounds.min.y..=bounds.max.y).map(row), "\n");
                ui.ctx().copy_text(text.clone());
                self.copied = Some((Clip::of(sketch, grid, bounds), text));
            }
            (Some(ClipRequest::Paste(text)), in_hand) => {
                let is_ours =
                    |own: &String| text.as_ref().is_none_or(|it| it.lines().eq(own.lines()));
                let own = self.copied.as_ref().filter(|it| is_ours(&it.1)).map(|it| it.0.clone());
                let rows = Rows(text.iter().flat_map(|it| it.lines()).map(String::from).collect());
                let fits = Rows::size_problem(rows.size(), LONGEST_SIDE).is_none();
                *in_hand = own.or_else(|| fits.then(|| Clip::of_rows(rows, grid)));
            }
            (Some(ClipRequest::Mirror(mirror)), Some(clip)) => clip.mirror(mirror, tiles),
            (Some(ClipRequest::Mirror(mirror)), None) => {
                sketch.lift(hand, bounds, |clip| clip.mirror(mirror, tiles), bounds.middle());
            }
        }
    }

    /// Makes a stroke of the Select tool on a drawing, and returns what is selected after it.
    pub fn stroke(
        &self,
        sketch: &mut EditedDrawing,
        hand: &Hand,
        [first, last]: [Cell; 2],
    ) -> Option<Bounds> {
        let grid = hand.palette.grid_of(&sketch.rows);
        match (&self.in_hand, self.selected) {
            (Some(clip), _) => clip.put(sketch, hand, last),
            (None, _) if first == last => None,
            (None, Some(bounds)) if bounds.contains(first) => {
                let to = grid.centre(bounds.middle()) + grid.centre(last) - grid.centre(first);
                sketch.lift(hand, bounds, |_| {}, grid.cell_at(to))
            }
            (None, _) => Some(Bounds::of(first).including(last).clipped(grid.bounds())),
        }
    }
}

//! Follows the pointer over a small grid.

use crate::grid::Cell;
use egui::{Event, PointerButton, Popup, Pos2, Response, Ui};

/// The cells that the pointer was seen on while its button was down. Some may be off the grid.
#[derive(Clone, Default)]
pub struct PointerTrail {
    pub path: Vec<Cell>,
    pub is_finished: bool,
}

/// The strokes that ended on this frame, and then the one that goes on, if any. It reads every
/// event, since a quick stroke may begin, turn and end between two frames.
pub fn strokes(ui: &Ui, canvas: &Response, cell_at: impl Fn(Pos2) -> Cell) -> Vec<PointerTrail> {
    let mut current: Option<PointerTrail> = ui.data_mut(|data| data.remove_temp(canvas.id));
    let is_free = canvas.enabled() && !Popup::is_any_open(ui.ctx());
    let is_on_canvas = |position: Pos2| {
        canvas.interact_rect.contains(position)
            && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
    };
    let (events, is_down) = ui.input(|input| (input.events.clone(), input.pointer.primary_down()));
    let mut strokes = Vec::new();
    for event in events {
        let (position, is_release) = match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                if pressed {
                    current = (is_free && is_on_canvas(pos)).then(PointerTrail::default);
                }
                (pos, !pressed)
            }
            Event::PointerMoved(position) => (position, false),
            _ => continue,
        };
        if let Some(stroke) = &mut current {
            stroke.path.push(cell_at(position));
            stroke.path.dedup();
            stroke.is_finished = is_release;
        }
        strokes.extend(current.take_if(|stroke| stroke.is_finished));
    }
    // A stroke whose release went unseen, as when another tab was opened, is dropped.
    if let Some(stroke) = current.filter(|_| is_down) {
        ui.data_mut(|data| data.insert_temp(canvas.id, stroke.clone()));
        strokes.push(stroke);
    }
    strokes
}

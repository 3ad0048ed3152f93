//! The passes and frames that changed a cell.

use std::sync::Arc;

use egui::Ui;

use crate::{
    app::{look::widgets, state::Preview},
    engine::Outcome,
    grid::Cell,
};

/// Of a longer history, only the latest changes are listed.
const MOST_LISTED: usize = 24;

/// The level and the cell that were asked about, and the frames that changed it.
type CachedChanges = (std::sync::Weak<Outcome>, Cell, Vec<usize>);

/// Lists the frames that changed a cell, and returns the one that is clicked.
pub fn ui(ui: &mut Ui, preview: &Preview, cell: Cell) -> Option<usize> {
    let (outcome, at) = preview.outcome().zip(preview.playhead())?;
    // Searching a long history takes a moment, so the answer is kept.
    let (id, level) = (ui.scope_id().with("changes"), Arc::downgrade(outcome));
    let kept = ui
        .data(|data| data.get_temp::<CachedChanges>(id))
        .filter(|old| old.0.ptr_eq(&level) && old.1 == cell);
    let frames = kept.map_or_else(|| at.timeline.changes(cell), |(.., frames)| frames);
    ui.data_mut(|data| data.insert_temp::<CachedChanges>(id, (level, cell, frames.clone())));

    let skipped = frames.len().saturating_sub(MOST_LISTED);
    let mut label = Some("Changed by");
    if frames.is_empty() || skipped > 0 {
        let text =
            if skipped > 0 { format!("{skipped} earlier frames, then") } else { "no pass".into() };
        widgets::fact(ui, label.take().unwrap_or_default(), text);
    }
    let mut clicked = None;
    for &frame in &frames[skipped..] {
        let ((pass, _), note) = at.timeline.locate(frame).zip(at.timeline.note(frame))?;
        let text = format!("{}, frame {frame}", at.timeline.stages[pass].node.title());
        let link = widgets::row(ui, label.take().unwrap_or_default(), "", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.link(text).on_hover_text(format!(
                "{}\nClick to go to that frame.",
                crate::app::look::widgets::with_quotes(&note.caption)
            ))
        });
        clicked = clicked.or(link.clicked().then_some(frame));
    }
    clicked
}

//! The commands that keep, reroll and move parts of the level in view.

use super::Session;
use crate::{
    Project,
    app::state::Tool,
    engine::{Outcome, keeping::Part},
    grid::Cell,
    level::LaidOutRoom,
};

impl Session {
    /// Edits the project with the level in view, which must be up to date.
    fn edit_level(
        &mut self,
        ctx: &egui::Context,
        edit: impl FnOnce(&mut Project, &Outcome) -> Result<(), String>,
    ) {
        let level =
            self.preview.current_outcome().ok_or_else(|| "the level in view is out of date".into());
        if let Err(reason) = level.and_then(|level| edit(&mut self.document.project, level)) {
            self.report_refusal(ctx, &reason);
        }
    }

    pub(super) fn edit_part(
        &mut self,
        ctx: &egui::Context,
        edit: fn(&mut Project, &Outcome, &Part) -> Result<(), String>,
    ) {
        if let Some(part) = self.selection.part_or_room(&self.preview) {
            self.edit_level(ctx, |project, level| edit(project, level, &part));
        }
    }

    pub(super) fn edit_room(
        &mut self,
        ctx: &egui::Context,
        cell: Cell,
        edit: impl FnOnce(&mut Project, &Outcome, &LaidOutRoom) -> Result<(), String>,
    ) {
        self.edit_level(ctx, |project, level| {
            let room =
                level.last_map().laid_out_at(cell).ok_or("only a room of a Layout can be moved")?;
            edit(project, level, room)
        });
    }

    pub(super) fn select_wing(&mut self) {
        self.use_tool(Tool::Rooms);
        if let Some((Part::Regions(ids), level)) =
            self.selection.part.as_mut().zip(self.preview.outcome())
        {
            let rooms = level.analysis.rooms();
            let is_in_wing =
                |&id: &_| ids.iter().any(|&first| id == first || rooms.is_behind(id, first));
            *ids = rooms.room_ids().filter(is_in_wing).collect();
        }
    }
}

//! Lets a path field ask for a file dialog.

use egui::{Context, Id};

/// A field that wants a file. A form can give no command, so the request and its answer wait in egui's
/// memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileRequest {
    pub field: Id,
    pub extensions: &'static [&'static str],
}

impl FileRequest {
    pub fn make(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, Some(self)));
    }

    /// The request that has been made, if any.
    pub fn take(ctx: &Context) -> Option<Self> {
        ctx.data_mut(|data| data.remove_temp::<Option<Self>>(Id::NULL)).flatten()
    }

    /// Gives the field its path, which is relative to the project.
    pub fn answer(self, ctx: &Context, path: String) {
        ctx.data_mut(|data| data.insert_temp(self.field, path));
    }

    pub fn take_answer(self, ctx: &Context) -> Option<String> {
        ctx.data_mut(|data| data.remove_temp(self.field))
    }
}

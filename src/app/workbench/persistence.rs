//! Saves the settings and unsaved work, and reacts to files that change on disk.

use egui::ViewportCommand;

use super::Workbench;
use crate::{
    Error,
    app::{
        command::Command,
        dialogs::Dialog,
        look::theme,
        state::{Autosave, Settings, UnsavedWork},
    },
};

/// How long after a change things are written, in seconds, so that a drag writes once.
const DELAY: f64 = 0.4;
/// How long after a failed autosave the next is tried.
const RETRY_DELAY: f64 = 3.0;

pub struct Persistence {
    autosave: Autosave,
    stored: Settings,
    due: Option<f64>,
    has_failed: bool,
}

impl Persistence {
    pub fn new(settings: &Settings) -> Self {
        let autosave = Autosave::new(settings.folder.as_deref());
        Self { autosave, stored: settings.clone(), due: None, has_failed: false }
    }
}

impl Workbench {
    pub(super) fn sync_settings(&mut self, ctx: &egui::Context) {
        let settings = &mut self.session.settings;
        theme::choose(ctx, settings.is_light);
        // Wayland tells no window its place, so the viewport's `inner_rect` is empty there.
        let (window, is_maximised) = (ctx.viewport_rect(), ctx.input(|it| it.viewport().maximized));
        settings.is_maximised = is_maximised.unwrap_or_default();
        if ctx.zoom_factor() != settings.scale() {
            ctx.set_zoom_factor(settings.scale());
        } else if !settings.is_maximised {
            settings.window = Some((window.size() * settings.scale()).round().into());
        }
    }

    pub(super) fn check_files(&mut self, ctx: &egui::Context) {
        let session = &mut self.session;
        if self.dialogs.is_open() || !session.watcher.has_changes() {
            return;
        }
        session.document.reread_links();
        if session.document.notice_deletion() {
            let name = session.document.name();
            return session
                .notices
                .post(ctx, format!("{name} is gone from its folder: save to keep it"));
        }
        match session.document.changed_on_disk() {
            Ok(None) => {}
            Ok(Some(_)) if session.document.is_unsaved() => {
                self.dialogs.show(Dialog::ChangedOnDisk)
            }
            Ok(Some(_)) => session.queue.push(Command::Reload),
            Err(error) => session.notices.post(ctx, format!("Not reloaded: {error}")),
        }
    }

    pub(super) fn save_state_when_due(&mut self, ctx: &egui::Context) {
        let (persistence, session) = (&mut self.persistence, &mut self.session);
        let is_outdated = persistence.autosave.is_outdated(&session.document);
        if self.may_close || !(is_outdated || persistence.stored != session.settings) {
            return persistence.due = None;
        }
        let delay = if persistence.has_failed { RETRY_DELAY } else { DELAY };
        let wait = *persistence.due.get_or_insert(ctx.time() + delay) - ctx.time();
        if wait > 0.0 {
            return ctx.request_repaint_after_secs(wait as f32);
        }
        let failure = self.store().err();
        let had_failed = std::mem::replace(&mut self.persistence.has_failed, failure.is_some());
        if let Some(error) = failure {
            ctx.request_repaint();
            if !had_failed {
                self.session
                    .notices
                    .post(ctx, format!("Autosave failed, and tries again: {error}"));
            }
        }
    }

    /// Writes the settings and any unsaved work to disk, and blocks until that is done.
    pub(super) fn store(&mut self) -> Result<(), Error> {
        let (persistence, session) = (&mut self.persistence, &mut self.session);
        persistence.due = None;
        if persistence.stored != session.settings {
            session.settings.save();
            persistence.stored = session.settings.clone();
        }
        persistence.autosave.update(&session.document)
    }

    pub(super) fn restore(&mut self, work: &UnsavedWork) {
        match work.restore() {
            Ok(document) => self.replace_document(document),
            Err(error) => return self.dialogs.fail("The work was not restored", &error),
        }
        if self.store().is_ok() {
            work.discard();
        }
    }

    /// Lets the window close, or brings it back into view to ask about unsaved work.
    pub(super) fn answer_close_request(&mut self, ctx: &egui::Context) {
        if self.may_close || !ctx.input(|input| input.viewport().close_requested()) {
            return;
        }
        if !self.session.document.is_unsaved() {
            return self.close(ctx);
        }
        [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus]
            .into_iter()
            .for_each(|command| ctx.send_viewport_cmd(command));
        self.dialogs.show(Dialog::Unsaved(Command::Quit));
    }

    /// Closes the window. The autosave is removed, because the work was saved or given up.
    pub(super) fn close(&mut self, ctx: &egui::Context) {
        self.may_close = true;
        self.persistence.autosave.clear();
        self.session.settings.save();
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}

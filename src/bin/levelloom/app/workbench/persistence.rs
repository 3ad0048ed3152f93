//! Saves the settings and unsaved work, and reacts to files that change on disk.

use super::Workbench;
use crate::app::{
    command::Command,
    dialogs::Dialog,
    look::theme,
    state::{Autosave, Settings, UnsavedWork},
};

/// How long after a change things are written, in seconds, so that a drag writes once.
const DELAY: f64 = 0.4;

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
        let (window, is_maximised) =
            ctx.input(|input| (input.viewport().inner_rect, input.viewport().maximized));
        settings.is_maximised = is_maximised.unwrap_or_default();
        if ctx.zoom_factor() != settings.scale() {
            ctx.set_zoom_factor(settings.scale());
        } else if let Some(window) = window.filter(|_| !settings.is_maximised) {
            settings.window = Some((window.size() * settings.scale()).round().into());
        }
    }

    pub(super) fn check_files(&mut self, ctx: &egui::Context) {
        let session = &mut self.session;
        if self.dialogs.is_open() || !session.watcher.has_changes() {
            return;
        }
        session.document.reread_links();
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
        let is_outdated =
            !persistence.has_failed && persistence.autosave.is_outdated(&session.document);
        if self.may_close || !(is_outdated || persistence.stored != session.settings) {
            return persistence.due = None;
        }
        let wait = *persistence.due.get_or_insert(ctx.time() + DELAY) - ctx.time();
        if wait > 0.0 { ctx.request_repaint_after_secs(wait as f32) } else { self.store(ctx) }
    }

    /// Writes the settings and any unsaved work to disk, and blocks until that is done.
    fn store(&mut self, ctx: &egui::Context) {
        let (persistence, session) = (&mut self.persistence, &mut self.session);
        persistence.due = None;
        if persistence.stored != session.settings {
            session.settings.save();
            persistence.stored = session.settings.clone();
        }
        if let Err(error) = persistence.autosave.update(&session.document) {
            persistence.has_failed = true;
            session.notices.post(ctx, format!("Autosave is off: {error}"));
        }
    }

    pub(super) fn restore(&mut self, ctx: &egui::Context, work: &UnsavedWork) {
        match work.restore() {
            Ok(document) => self.replace_document(document),
            Err(error) => return self.dialogs.fail("The work was not restored", &error),
        }
        self.persistence.has_failed = false;
        self.store(ctx);
        if !self.persistence.has_failed {
            work.discard();
        }
    }

    /// Closes the window. The autosave is removed, because the work was saved or given up.
    pub(super) fn close(&mut self, ctx: &egui::Context) {
        self.may_close = true;
        self.persistence.autosave.clear();
        self.session.settings.save();
        ctx.send_viewport_cmd(egui::ViewportCommand::Close);
    }
}

//! The one place where commands take effect.

use super::{
    Workbench,
    command::Command,
    dialogs::{Dialog, Purpose, Subject},
    state::{Document, Session},
};
use crate::{
    project::{Node, Project},
    random::{scramble, stream_seed},
};

impl Workbench {
    pub(super) fn perform(&mut self, ctx: &egui::Context, command: Command) {
        let session = &mut self.session;
        let loses_work = matches!(
            command,
            Command::New | Command::OpenProject(_) | Command::ImportFrom(_) | Command::Quit
        );
        let command = match command {
            Command::Discarding(command) => *command,
            command if loses_work && session.document.is_unsaved() => {
                return self.dialogs.show(Dialog::Unsaved(command));
            }
            command => command,
        };
        match command {
            Command::New => self.replace(Document::untitled(Project::default())),
            Command::Open => self.dialogs.choose_path(ctx, Purpose::Open, &session.document),
            Command::OpenProject(path) => match Document::open(&path) {
                Ok(document) => self.replace(document),
                Err(error) => self.dialogs.fail("The project did not open", &error),
            },
            Command::Save => {
                session.ask(session.document.path.clone().map_or(Command::SaveAs, Command::SaveTo));
            }
            Command::SaveAs => self.dialogs.choose_path(ctx, Purpose::Save, &session.document),
            Command::SaveTo(path) => match session.document.save(&path) {
                Ok(()) => {
                    session.notify(ctx, format!("Saved {}", path.display()));
                    session.queue.extend(self.dialogs.after_saving.take());
                }
                Err(error) => self.dialogs.fail("The project was not saved", &error),
            },
            Command::Export => self.dialogs.show(Dialog::Export),
            Command::ChooseExportPath => {
                let purpose = Purpose::Export(self.dialogs.export.format());
                self.dialogs.choose_path(ctx, purpose, &session.document);
            }
            Command::ExportTo(path) => self.dialogs.export.start(ctx, session, path),
            Command::ExportAgain => {
                let (export, targets) =
                    (&mut self.dialogs.export, &session.document.project.exports);
                if !targets.is_empty() && export.approved == *targets {
                    export.write(ctx, session, targets.clone());
                } else {
                    self.dialogs.show(Dialog::Export);
                }
            }
            Command::Import => self.dialogs.choose_path(ctx, Purpose::Import, &session.document),
            Command::ImportFrom(path) => match Project::importing(&path) {
                Ok(project) => {
                    self.replace(Document::untitled(project));
                    self.session.select_pass(Some(0));
                }
                Err(error) => self.dialogs.fail("The map was not imported", &error),
            },
            Command::PickSprites => {
                self.dialogs.show(Dialog::Sprites(Subject::Tile("floor".into())))
            }
            Command::Quit => {
                self.may_close = true;
                ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            Command::Shortcuts => self.dialogs.show(Dialog::Shortcuts),
            Command::About => self.dialogs.show(Dialog::About),
            Command::Fit => self.fit(),
            command => session.perform(command),
        }
    }

    fn replace(&mut self, document: Document) {
        self.session.replace(document);
        self.dialogs.export.approved.clear();
        self.fit();
    }

    fn fit(&mut self) {
        self.canvas.camera.fit();
        self.graph.camera.fit();
    }
}

/// A fresh seed that is short enough to read out.
pub fn fresh_seed(old: u64) -> u64 {
    let clock = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
    scramble(old ^ clock) % 1_000_000
}

impl Session {
    fn perform(&mut self, command: Command) {
        let seed = &mut self.document.project.seed;
        match command {
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Reroll => *seed = fresh_seed(*seed),
            Command::PreviousSeed => *seed = seed.saturating_sub(1),
            Command::NextSeed => *seed = seed.saturating_add(1),
            Command::AddPass(pass) => self.insert(Node { pass, ..Node::default() }),
            Command::Deselect if self.picked.is_some() => self.picked = None,
            Command::Deselect => self.select_pass(None),
            Command::KeepFinalInView => {
                self.keeps_final = !self.keeps_final;
                self.select_pass(self.pass);
            }
            Command::ToggleOverlay(overlay) => self.overlays.toggle(overlay),
            Command::ToggleSight => self.sight.is_on ^= true,
            Command::FirstFrame => self.preview.step_to(0),
            Command::LastFrame => self.preview.rest_after(None),
            Command::PreviousFrame => self.preview.step_by(-1),
            Command::NextFrame => self.preview.step_by(1),
            Command::PreviousPass => self.preview.step_to_pass_end(false),
            Command::NextPass => self.preview.step_to_pass_end(true),
            Command::PlayOrPause => self.preview.play_or_pause(self.pass),
            command => {
                if let Some(index) = self.pass {
                    self.perform_on_pass(command, index);
                }
            }
        }
    }

    fn perform_on_pass(&mut self, command: Command, index: usize) {
        let project = &mut self.document.project;
        match command {
            Command::DuplicatePass => {
                let copy = project.passes[index].clone();
                self.insert(copy);
            }
            Command::RemovePass => {
                project.passes.remove(index);
                let next = project.passes.len().checked_sub(1).map(|last| last.min(index));
                self.select_pass(next);
            }
            Command::RenamePass => (self.picked, self.is_renaming) = (None, true),
            Command::MovePassUp => self.move_pass(index, index.saturating_sub(1)),
            Command::MovePassDown => self.move_pass(index, index + 1),
            Command::PinSeed => {
                // Pinning the stream that is in use leaves the pass as the designer sees it.
                let attempt = self.preview.outcome().map_or(0, |outcome| outcome.attempt);
                let node = &mut project.passes[index];
                let in_use = stream_seed(project.seed, attempt, &node.id);
                node.seed = node.seed.xor(Some(in_use));
            }
            _ => {}
        }
    }

    /// Adds a pass under the selected one, or else at the end.
    fn insert(&mut self, node: Node) {
        let project = &mut self.document.project;
        let index = self.pass.map_or(project.passes.len(), |selected| selected + 1);
        project.passes.insert(index, Node { id: project.unused_id(&node.pass), ..node });
        self.select_pass(Some(index));
    }
}

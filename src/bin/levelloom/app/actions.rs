//! The one place where commands take effect.

use levelloom::internal::{
    project::{Node, Project},
    random::{scramble, stream_seed},
};

use super::{
    Workbench,
    command::Command,
    dialogs::{Dialog, Gallery, Purpose, Subject},
    paint::{Tool, Touch},
    play::Playtest,
    state::{Document, Pick, Session, Tab},
};

impl Workbench {
    pub(super) fn perform(&mut self, ctx: &egui::Context, command: Command) {
        let session = &mut self.session;
        let loses_work = matches!(
            command,
            Command::New
                | Command::OpenProject(_)
                | Command::ImportFrom(_)
                | Command::Restore(_)
                | Command::Quit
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
            Command::SaveTo(path) if Document::would_drop_comments(&path) => {
                self.dialogs.show(Dialog::Comments(path))
            }
            Command::SaveTo(path) => self.save(ctx, &path),
            Command::BackUpAndSave(path) => match Document::back_up(&path) {
                Ok(()) => self.save(ctx, &path),
                Err(error) => self.dialogs.fail("The project was not saved", &error),
            },
            Command::Reload => match session.document.reload() {
                Ok(()) => {
                    session.notify(ctx, "Reloaded, as another program changed the file".into())
                }
                Err(error) => self.dialogs.fail("The project was not reloaded", &error),
            },
            Command::Restore(draft) => self.restore(ctx, &draft),
            Command::Gallery => self.dialogs.show(Dialog::Gallery(Gallery::new(ctx))),
            Command::FindAction => self.dialogs.show(Dialog::Palette(Default::default())),
            Command::Export => {
                // What is exported is the attempt that the requirements pick, not one that is held.
                session.use_tool(Tool::Select);
                self.dialogs.show(Dialog::Export);
            }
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
            Command::Play | Command::PlayFromHere => {
                let picked =
                    if let Some(Pick::Cell(cell)) = session.picked { Some(cell) } else { None };
                match Playtest::start(
                    ctx,
                    session,
                    picked.filter(|_| command == Command::PlayFromHere),
                ) {
                    Ok(playtest) => self.playtest = Some(playtest),
                    Err(cause) => session.notify(ctx, format!("Cannot play: {cause}")),
                }
            }
            Command::StopPlaying => {
                (session.walked, session.tab) =
                    (self.playtest.take().map(Playtest::finish).unwrap_or_default(), Tab::Map);
                session.select_pass(None);
            }
            Command::Quit => self.close(ctx),
            Command::Shortcuts => self.dialogs.show(Dialog::Shortcuts),
            Command::About => self.dialogs.show(Dialog::About),
            Command::Fit => self.fit(),
            command => {
                if let Err(refusal) = session.perform(ctx, command) {
                    session.notify(ctx, format!("Not changed: {refusal}"));
                }
            }
        }
    }

    fn save(&mut self, ctx: &egui::Context, path: &std::path::Path) {
        if let Err(error) = self.session.document.save(path) {
            return self.dialogs.fail("The project was not saved", &error);
        }
        self.session.take_up_file();
        self.session.notify(ctx, format!("Saved {}", path.display()));
        self.session.queue.extend(self.dialogs.after_saving.take());
    }

    pub(super) fn replace(&mut self, document: Document) {
        self.session.replace(document);
        self.dialogs.export.approved.clear();
        self.survey = Default::default();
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
    fn perform(&mut self, ctx: &egui::Context, command: Command) -> Result<(), String> {
        let seed = &mut self.document.project.seed;
        match command {
            Command::Undo => self.document.undo(),
            Command::Redo => self.document.redo(),
            Command::Reroll => *seed = fresh_seed(*seed),
            Command::PreviousSeed => *seed = seed.saturating_sub(1),
            Command::NextSeed => *seed = seed.saturating_add(1),
            Command::OpenSeed(chosen) => {
                (*seed, self.tab) = (chosen, Tab::Map);
                self.select_pass(None);
            }
            Command::ToggleStar(seed) => {
                let starred = &mut self.document.project.starred;
                match starred.iter().position(|&own| own == seed) {
                    Some(place) => _ = starred.remove(place),
                    None => starred.push(seed),
                }
            }
            Command::AddPass(pass) => self.insert(Node { pass: pass.starter(), ..Node::default() }),
            Command::SelectPass(index) => self.select_pass(Some(index)),
            Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::PasteText(text) => {
                let place = self.place_for_new_pass();
                let count =
                    self.document.project.paste(place, &text).map_err(|error| error.to_string())?;
                self.select_pass((place + count).checked_sub(1));
            }
            Command::UseTool(tool) => self.use_tool(tool),
            Command::Touch(touch) => self.touch(touch)?,
            Command::Delete if self.picked.is_some() => {
                self.picked_entity().map_or(Ok(()), |cell| self.touch(Touch::Erase(vec![cell])))?;
            }
            Command::ShowTab(tab) if self.can(&command) => self.tab = tab,
            Command::ToggleChanges => self.shows_changes ^= true,
            Command::ToggleTheme => self.settings.is_light ^= true,
            Command::ScaleUp => self.settings.rescale(0.1),
            Command::ScaleDown => self.settings.rescale(-0.1),
            Command::ResetScale => self.settings.scale = None,
            Command::Deselect if self.brush.is_in_hand() => self.use_tool(Tool::Select),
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
                    self.perform_on_pass(ctx, command, index);
                }
            }
        }
        Ok(())
    }

    fn perform_on_pass(&mut self, ctx: &egui::Context, command: Command, index: usize) {
        let project = &mut self.document.project;
        match command {
            Command::DuplicatePass => {
                let copy = project.passes[index].clone();
                self.insert(copy);
            }
            Command::CopyPass => {
                ctx.copy_text(project.excerpt(index));
                let news = format!("Copied {} as RON text", project.passes[index].title());
                self.notify(ctx, news);
            }
            Command::RemovePass | Command::Delete => {
                project.passes.remove(index);
                let next = project.passes.len().checked_sub(1).map(|last| last.min(index));
                self.select_pass(next);
            }
            Command::RenamePass => {
                // With a tool in hand, the only name in the inspector is the drawing's.
                if self.brush.is_in_hand() && self.drawing_place() != (index, true) {
                    self.use_tool(Tool::Select);
                }
                (self.picked, self.is_renaming) = (None, true);
            }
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

    /// Under the selected pass, or else at the end.
    fn place_for_new_pass(&self) -> usize {
        self.pass.map_or(self.document.project.passes.len(), |selected| selected + 1)
    }

    fn insert(&mut self, node: Node) {
        let (index, project) = (self.place_for_new_pass(), &mut self.document.project);
        project.passes.insert(index, Node { id: project.unused_id(&node.pass), ..node });
        self.select_pass(Some(index));
    }
}

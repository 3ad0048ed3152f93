//! The one place where commands take effect.

use std::path::{Path, PathBuf};

use super::Workbench;
use crate::{
    app::{
        command::Command,
        dialogs::{Comparison, Dialog, Gallery, PathPurpose, Sweep},
        play::Playtest,
        state::{Document, EntryId, Shelf, Tab, Tool, fresh_seed},
    },
    art::{Picture, built_in_tileset},
    engine::Series,
    files::{extension_of, relative},
    grid::Cell,
    import::{TILESET_EXTENSIONS, WHOLE_WORLD},
    params::FileContents,
    project::{NewImport, Project},
};

impl Workbench {
    /// Applies a command, unless it would lose unsaved work. Then it asks the designer first.
    pub(super) fn apply_or_confirm(&mut self, ctx: &egui::Context, command: Command) {
        if command.discards_project() && self.session.document.is_unsaved() {
            self.dialogs.show(Dialog::Unsaved(command));
        } else {
            self.apply(ctx, command);
        }
    }

    // A wildcard arm would let a new command compile without a handler.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn apply(&mut self, ctx: &egui::Context, command: Command) {
        let session = &mut self.session;
        let seed = &mut session.document.project.seed;
        match command {
            Command::Discarding(command) => self.apply(ctx, *command),
            Command::New => self.replace_document(Document::untitled(Default::default())),
            Command::Open => self.dialogs.choose_path(ctx, PathPurpose::Open, &session.document),
            Command::OpenProject(path) => match Document::open(&path) {
                Ok(document) => self.replace_document(document),
                Err(error) => self.dialogs.fail("The project did not open", &error),
            },
            Command::Save => {
                let path = session.document.path.clone();
                session.queue.push(path.map_or(Command::SaveAs, Command::SaveTo));
            }
            Command::SaveAs => self.dialogs.choose_path(ctx, PathPurpose::Save, &session.document),
            Command::SaveTo(path) => self.save(ctx, &path),
            Command::Reload => match session.document.reload() {
                Ok(()) => session
                    .notices
                    .post(ctx, "Reloaded, as another program changed the file".into()),
                Err(error) => self.dialogs.fail("The project was not reloaded", &error),
            },
            Command::Restore(work) => self.restore(&work),
            Command::Gallery => self.dialogs.show(Dialog::Gallery(Gallery::new(ctx))),
            Command::OpenPalette => self.dialogs.show(Dialog::CommandPalette(Default::default())),
            Command::Export => {
                // Painting holds one attempt, but an export lets the requirements pick one.
                session.use_tool(Tool::Select);
                self.dialogs.show(Dialog::Export);
            }
            Command::ChooseExportPath => {
                let purpose = PathPurpose::Export(self.dialogs.export.format());
                self.dialogs.choose_path(ctx, purpose, &session.document);
            }
            Command::ExportTo(path) => self.dialogs.export.start(
                ctx,
                &mut session.document,
                &session.options.overlays,
                path,
            ),
            Command::ExportAgain => {
                let (export, targets) =
                    (&mut self.dialogs.export, &session.document.project.exports);
                if !targets.is_empty() && export.approved == *targets {
                    export.write(
                        ctx,
                        &session.document,
                        &session.options.overlays,
                        targets.clone(),
                    );
                } else {
                    self.dialogs.show(Dialog::Export);
                }
            }
            Command::ExportReplacing => self.dialogs.export.replace_files(ctx, &session.document),
            Command::FillPath(field, path) => {
                field.answer(ctx, relative(&path, &session.document.folder()))
            }
            Command::Import => {
                self.dialogs.choose_path(ctx, PathPurpose::Import, &session.document)
            }
            Command::ImportFrom(path) => self.import(ctx, &path, ""),
            Command::ImportWorld(path) => self.import(ctx, &path, WHOLE_WORLD),
            Command::SeeMapsFrom(view) => session.document.project.see_maps_from(view),
            Command::ChooseTileset => {
                self.dialogs.choose_path(ctx, PathPurpose::Tileset, &session.document)
            }
            Command::UseTileset(path) => {
                let path = relative(&path, &session.document.folder());
                self.use_tileset(&path);
            }
            Command::UseBuiltInTileset => {
                let is_side_view = self.session.document.project.moves.is_side_view();
                self.use_tileset(built_in_tileset(is_side_view))
            }
            Command::Drop(path) => {
                let shows_art =
                    session.options.tab == Tab::Library && self.library.open_shelf() == Shelf::Art;
                session.queue.push(for_dropped(path, shows_art));
            }
            Command::Play => self.start_playtest(ctx, None),
            Command::PlayFromHere => self.start_playtest(ctx, self.session.selection.cell()),
            Command::StopPlaying => self.stop_playtest(),
            Command::Quit => self.close(ctx),
            Command::Shortcuts => self.dialogs.show(Dialog::Shortcuts),
            Command::About => self.dialogs.show(Dialog::About),

            Command::Undo => session.document.undo(),
            Command::Redo => session.document.redo(),
            Command::Reroll => *seed = fresh_seed(*seed),
            Command::PreviousSeed => *seed = seed.saturating_sub(1),
            Command::NextSeed => *seed = seed.saturating_add(1),
            Command::OpenSeed(chosen, depth) => {
                (*seed, session.options.tab) = (chosen, Tab::Map);
                let project = &mut session.document.project;
                project.depth = if project.has_world() { project.depth } else { depth };
                session.select_pass(None);
            }
            Command::ToggleStar(seed) => session.toggle_star(seed),

            Command::AddPass(pass) => session.add_pass(*pass),
            Command::StartFlow => session.start_flow(ctx),
            Command::MakeFlow => session.make_flow(ctx),
            Command::SelectPass(index) => session.go_to_pass(index),
            Command::DuplicatePass => session.duplicate_pass(),
            Command::CopyPass if session.options.tab == Tab::Library => self.library.copy(),
            Command::CopyPass => session.copy_pass(ctx),
            Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::PasteText(text) if session.options.tab == Tab::Library => {
                self.library.paste(text)
            }
            Command::PasteText(text) => session.paste_passes(ctx, &text),
            Command::RemovePass => session.remove_pass(),
            Command::RenamePass => session.rename_pass(),
            Command::MovePassUp => session.move_pass(false),
            Command::MovePassDown => session.move_pass(true),
            Command::PinSeed => session.toggle_pinned_seed(),

            Command::GroupPass => session.edit_pass(|project, index| project.wrap_in_group(index)),
            Command::Ungroup => session.ungroup(ctx),
            Command::ShareGroup => session.edit_pass(|project, index| project.share_group(index)),
            Command::ChooseGroupFile => {
                self.dialogs.choose_path(ctx, PathPurpose::SharedFile, &session.document)
            }
            Command::MoveGroupTo(path) => {
                if let Err(error) = session.move_group_to(ctx, &path) {
                    self.dialogs.fail("The group was not moved", &error);
                }
            }
            Command::KeepPart => session.edit_part(ctx, Project::keep),
            Command::RerollPart => session.edit_part(ctx, Project::reroll),
            Command::ReleasePart => session.edit_part(ctx, Project::release),
            Command::ReleaseAll => session.document.project.set_kept(None),
            Command::SelectWing => session.select_wing(),
            Command::MoveRoom(from, to) => session.edit_room(ctx, from, |project, level, room| {
                let grid = level.blank.grid;
                project.move_room(level, room, grid.axial(to) - grid.axial(from))
            }),
            Command::RebuildRoom(cell, prefab) => {
                session.edit_room(ctx, cell, |project, level, room| {
                    project.rebuild_room(level, room, &prefab)
                })
            }
            Command::LayOutAfresh => session.document.project.lay_out_afresh(),
            Command::Explore(knob) => {
                let sweep = Sweep::start(ctx, &session.document.project, knob);
                sweep.into_iter().for_each(|sweep| self.dialogs.show(Dialog::Sweep(sweep.into())));
            }
            Command::Turn(knob, value) => _ = knob.turn(&mut session.document.project, &value),
            Command::Compare(seed) => {
                let comparison = Comparison::start(ctx, &session.document, seed);
                self.dialogs.show(Dialog::Compare(comparison.into()));
            }
            Command::FindBestSeeds => {
                session.show_tab(Tab::Survey);
                self.survey.show_best();
            }
            Command::ExportStarred => {
                self.dialogs.export.choose_starred(Series::floors_of(&session.document.project));
                session.queue.push(Command::Export);
            }
            Command::UseTool(Tool::Rooms) if session.options.tab == Tab::Library => {}
            Command::UseTool(tool) if session.options.tab == Tab::Library => {
                self.library.use_tool(tool)
            }
            Command::UseTool(tool) => session.use_tool(tool),
            Command::Paint(edit) => session.paint(ctx, edit),
            Command::Delete if !session.availability().allows(&Command::Delete) => {}
            Command::Delete => session.delete_selected(ctx),
            Command::Deselect if session.options.tab == Tab::Library => self.library.deselect(),
            Command::Deselect if session.preview.replay.is_some() => session.preview.replay = None,
            Command::Deselect if session.selection.part.is_some() => session.selection.part = None,
            Command::Deselect if session.brush.tool != Tool::Select => {
                session.use_tool(Tool::Select)
            }
            Command::Deselect if session.selection.picked.is_some() => {
                session.selection.picked = None
            }
            Command::Deselect => session.select_pass(None),

            Command::ShowTab(tab) => session.show_tab(tab),
            Command::OpenEntry(id) => {
                self.library.open(id);
                session.show_tab(Tab::Library);
            }
            Command::ShowWitness => session.show_witness(),
            Command::HideWitness => session.preview.replay = None,
            Command::Fit => self.fit(),
            Command::KeepFinalInView => session.selection.toggle_keeps_final(&mut session.preview),
            Command::ToggleOverlay(overlay) => session.options.overlays.toggle(overlay),
            Command::ToggleArt if !session.availability().allows(&Command::ToggleArt) => {}
            Command::ToggleArt => session.toggle_art(),
            Command::ToggleSight => session.options.sight.is_on ^= true,
            Command::ToggleJumps => {
                session.options.shows_jumps ^= session.availability().allows(&Command::ToggleJumps)
            }
            Command::ToggleChanges => session.options.shows_changes ^= true,
            Command::ToggleTheme => session.settings.is_light ^= true,
            Command::ScaleUp => session.settings.rescale(0.1),
            Command::ScaleDown => session.settings.rescale(-0.1),
            Command::ResetScale => session.settings.scale = None,

            Command::CancelGeneration => session.preview.cancel(),
            Command::ResumeGeneration => session.regenerate(),
            Command::FirstFrame => session.preview.step_to(0),
            Command::LastFrame => session.preview.show_after(None),
            Command::PreviousFrame => session.preview.step_by(-1),
            Command::NextFrame => session.preview.step_by(1),
            Command::PreviousPass => session.preview.step_to_pass_end(false),
            Command::NextPass => session.preview.step_to_pass_end(true),
            Command::PlayOrPause => session.preview.play_or_pause(session.selection.pass()),
        }
    }

    fn import(&mut self, ctx: &egui::Context, path: &Path, level: &str) {
        let NewImport { project, summary, choice, world } =
            match Project::importing_level(path, level, None) {
                Ok(new) => new,
                Err(error) => return self.dialogs.fail("The map was not imported", &error),
            };
        self.replace_document(Document::untitled(project));
        let world = world.as_ref().and_then(|it| it.file_name());
        let world = world.map(|it| format!(". It is one level of the world in {}", it.display()));
        self.session.notices.post(ctx, format!("Imported: {summary}{}", world.unwrap_or_default()));
        self.session.select_pass(Some(0));
        if !choice.is_clear {
            self.dialogs.show(Dialog::UnclearView(choice.view));
        }
    }

    fn use_tileset(&mut self, path: &str) {
        let (folder, session) = (self.session.document.folder(), &mut self.session);
        if let Err(error) = session.document.project.use_tileset(path, &folder) {
            return self.dialogs.fail("The tileset cannot be used", &error);
        }
        session.options.overlays.is_diagram = false;
        session.queue.push(Command::OpenEntry(EntryId { shelf: Shelf::Art, ..EntryId::default() }));
    }

    fn start_playtest(&mut self, ctx: &egui::Context, from: Option<Cell>) {
        let session = &mut self.session;
        let (project, problems) = (&session.document.project, session.checks.problems());
        match Playtest::start(ctx, project, problems, &session.preview, from) {
            Ok(playtest) => {
                self.playtest = Some(playtest.with_diagram(session.options.overlays.is_diagram))
            }
            Err(cause) => session.notices.post(ctx, format!("Cannot play: {cause}")),
        }
    }

    fn stop_playtest(&mut self) {
        let session = &mut self.session;
        session.preview.playtest_route =
            self.playtest.take().map(Playtest::finish).unwrap_or_default();
        session.options.tab = Tab::Map;
        session.select_pass(None);
    }

    fn save(&mut self, ctx: &egui::Context, path: &Path) {
        let copy = match self.session.document.save(path) {
            Ok(None) => String::new(),
            Ok(Some(copy)) => format!(", and kept the file that it replaced as {}", copy.display()),
            Err(error) => return self.dialogs.fail("The project was not saved", &error),
        };
        self.session.track_file();
        self.session.notices.post(ctx, format!("Saved {}{copy}", path.display()));
        self.session.queue.extend(self.dialogs.after_saving.take());
    }
}

/// A project is opened, a tileset is drawn with, and any other file is imported as a map. A picture or
/// a Tiled map or an LDtk project is a tileset only while the art is in view.
fn for_dropped(path: PathBuf, shows_art: bool) -> Command {
    match extension_of(&path).as_str() {
        "ron" => Command::OpenProject(path),
        "png" | "ldtk" | "tmx" | "tmj" if !shows_art => Command::ImportFrom(path),
        extension if Picture::EXTENSIONS.contains(&extension) => Command::UseTileset(path),
        extension if TILESET_EXTENSIONS.contains(&extension) => Command::UseTileset(path),
        _ => Command::ImportFrom(path),
    }
}

//! The command palette: everything that can be done, found by typing.

use std::path::PathBuf;

use egui::{Key, Modifiers, ScrollArea, Ui};

use super::reply::Reply;
use crate::{
    app::{
        command::{Command, Commands, SHORTCUTS},
        look::widgets,
        state::{EntryId, Shelf},
    },
    params::{Choice, words::title},
    passes::AnyPass,
    project::{Project, samples},
    render::Overlay,
};

#[derive(Default)]
pub struct CommandPalette {
    search: String,
    chosen: usize,
}

fn entries(
    project: &Project,
    recent_files: &[PathBuf],
    commands: &Commands,
) -> Vec<(String, Command)> {
    use Command::*;
    let plain = SHORTCUTS.iter().map(|(command, ..)| command.clone());
    let plain = plain
        .chain([
            ToggleStar(project.seed),
            ToggleTheme,
            PinSeed,
            Ungroup,
            ShareGroup,
            ChooseGroupFile,
            ReleasePart,
            ReleaseAll,
            SelectWing,
            LayOutAfresh,
            Compare(None),
            FindBestSeeds,
            ExportStarred,
            CopyPass,
            Paste,
            StartFlow,
            MakeFlow,
            ChooseTileset,
            UseBuiltInTileset,
            About,
        ])
        .filter(|command| *command != OpenPalette);
    let mut entries: Vec<_> = plain.map(|command| (command.label().into(), command)).collect();
    let stack = project.stack();
    let passes = stack.iter().map(|entry| entry.node).enumerate();
    entries.extend(
        passes.map(|(index, node)| (format!("Go to pass: {}", node.title()), SelectPass(index))),
    );
    entries.extend(
        AnyPass::offered()
            .map(|pass| (format!("Add pass: {}", pass.title()), AddPass(pass.into()))),
    );
    entries.extend(Shelf::ALL.map(|shelf| {
        let entry = EntryId { shelf, ..EntryId::default() };
        (format!("Library: {}", title(&format!("{shelf:?}"))), OpenEntry(entry))
    }));
    entries.extend(Overlay::all().map(|overlay| {
        (format!("Overlay: {}", title(overlay.variant().name)), ToggleOverlay(overlay))
    }));
    entries.extend(samples::all().map(|sample| {
        (format!("Open sample: {}", title(sample.name)), OpenProject(sample.name.into()))
    }));
    entries.extend(
        project
            .starred
            .iter()
            .map(|&seed| (format!("Open starred seed: {seed}"), OpenSeed(seed, project.depth))),
    );
    let recent = recent_files.iter();
    entries.extend(
        recent.map(|path| (format!("Open recent: {}", path.display()), OpenProject(path.clone()))),
    );
    entries.retain(|(_, command)| commands.is_enabled(command));
    entries
}

/// Words that a designer might look for a command by, and that are not in its name.
fn keywords(command: &Command) -> &'static str {
    match command {
        Command::AddPass(pass) => pass.keywords(),
        Command::ChooseTileset
        | Command::UseBuiltInTileset
        | Command::ToggleArt
        | Command::OpenEntry(EntryId { shelf: Shelf::Art, .. }) => {
            "sprites spritesheet textures graphics autotiling tilesets"
        }
        Command::OpenEntry(EntryId { shelf: Shelf::Enemies, .. }) => "monsters",
        Command::OpenEntry(EntryId { shelf: Shelf::Colours, .. }) => "colors palette",
        _ => "",
    }
}

impl CommandPalette {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        recent_files: &[PathBuf],
        commands: &Commands,
    ) -> Reply {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [up, down, is_entered] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(pressed);
        let field = widgets::text_field(&mut self.search, f32::INFINITY)
            .hint_text("Type a command, a pass or a sample");
        let field = ui.add(field).accessible_name("Search commands");
        field.request_focus();

        let (search, mut entries) =
            (self.search.to_lowercase(), entries(project, recent_files, commands));
        entries.retain(|(name, command)| {
            let words = format!("{} {}", name.to_lowercase(), keywords(command));
            search.split_whitespace().all(|word| words.contains(word))
        });
        entries.sort_by_cached_key(|(name, _)| !name.to_lowercase().starts_with(&search));
        let chosen = if field.changed() {
            0
        } else {
            (self.chosen + usize::from(down)).saturating_sub(up.into())
        };
        self.chosen = chosen.min(entries.len().saturating_sub(1));

        let mut picked = is_entered.then_some(self.chosen);
        ScrollArea::vertical()
            .max_height(340.0)
            .min_scrolled_height(340.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if entries.is_empty() {
                    widgets::hint(ui, "Nothing matches that.");
                }
                for (index, (name, command)) in entries.iter().enumerate() {
                    let button = egui::Button::selectable(index == self.chosen, name).truncate();
                    let button =
                        button.shortcut_text(command.shortcut(ui.ctx()).unwrap_or_default());
                    let response = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
                    if index == self.chosen && (up || down || field.changed()) {
                        response.scroll_to_me(None);
                    }
                    picked = picked.or(response.clicked().then_some(index));
                }
            });
        picked
            .and_then(|index| entries.into_iter().nth(index))
            .map_or(Reply::Waiting, |(_, command)| Reply::Done(command))
    }
}

//! Everything that a designer can ask for. Menus, buttons and shortcuts all come from here.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};
use levelloom::internal::{passes::AnyPass, render::Overlay};

use super::{
    paint::{Tool, Touch},
    state::{Draft, Tab},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenProject(PathBuf),
    Save,
    SaveAs,
    SaveTo(PathBuf),
    BackUpAndSave(PathBuf),
    Reload,
    Restore(Box<Draft>),
    Gallery,
    Export,
    ChooseExportPath,
    ExportTo(PathBuf),
    ExportAgain,
    Import,
    ImportFrom(PathBuf),
    PickSprites,
    Play,
    PlayFromHere,
    StopPlaying,
    Quit,
    /// Does it even though unsaved work is lost.
    Discarding(Box<Command>),
    Undo,
    Redo,
    Reroll,
    PreviousSeed,
    NextSeed,
    OpenSeed(u64),
    ToggleStar(u64),
    AddPass(AnyPass),
    SelectPass(usize),
    DuplicatePass,
    CopyPass,
    /// Asks the desktop for the clipboard, which comes back as `PasteText`.
    Paste,
    PasteText(String),
    RemovePass,
    /// Removes the selected entity, or else the selected pass.
    Delete,
    UseTool(Tool),
    Touch(Touch),
    RenamePass,
    MovePassUp,
    MovePassDown,
    PinSeed,
    Deselect,
    Fit,
    KeepFinalInView,
    ToggleOverlay(Overlay),
    ToggleSight,
    ToggleChanges,
    ToggleTheme,
    ScaleUp,
    ScaleDown,
    ResetScale,
    ShowTab(Tab),
    FindAction,
    FirstFrame,
    PreviousPass,
    PreviousFrame,
    PlayOrPause,
    NextFrame,
    NextPass,
    LastFrame,
    Shortcuts,
    About,
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(SHIFT);

/// egui ignores an extra Shift or Alt, so a shortcut comes before the same key without them.
pub static SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (Command::FindAction, COMMAND, Key::K),
    (Command::Gallery, COMMAND, Key::G),
    (Command::New, COMMAND, Key::N),
    (Command::Open, COMMAND, Key::O),
    (Command::SaveAs, COMMAND_SHIFT, Key::S),
    (Command::Save, COMMAND, Key::S),
    (Command::Import, COMMAND, Key::I),
    (Command::ExportAgain, COMMAND_SHIFT, Key::E),
    (Command::Export, COMMAND, Key::E),
    (Command::Quit, COMMAND, Key::Q),
    (Command::Redo, COMMAND_SHIFT, Key::Z),
    (Command::Undo, COMMAND, Key::Z),
    (Command::DuplicatePass, COMMAND, Key::D),
    (Command::Delete, PLAIN, Key::Delete),
    (Command::RenamePass, PLAIN, Key::F2),
    (Command::MovePassUp, ALT, Key::ArrowUp),
    (Command::MovePassDown, ALT, Key::ArrowDown),
    (Command::Deselect, PLAIN, Key::Escape),
    (Command::PlayFromHere, SHIFT, Key::F5),
    (Command::Play, PLAIN, Key::F5),
    (Command::Reroll, PLAIN, Key::R),
    (Command::PreviousSeed, PLAIN, Key::PageUp),
    (Command::NextSeed, PLAIN, Key::PageDown),
    (Command::Fit, PLAIN, Key::F),
    (Command::KeepFinalInView, PLAIN, Key::P),
    (Command::ToggleSight, PLAIN, Key::V),
    (Command::ToggleChanges, PLAIN, Key::C),
    (Command::UseTool(Tool::Select), PLAIN, Key::S),
    (Command::UseTool(Tool::Brush), PLAIN, Key::B),
    (Command::UseTool(Tool::Line), PLAIN, Key::L),
    (Command::UseTool(Tool::Rectangle), PLAIN, Key::U),
    (Command::UseTool(Tool::Fill), PLAIN, Key::G),
    (Command::UseTool(Tool::Eraser), PLAIN, Key::E),
    (Command::UseTool(Tool::Picker), PLAIN, Key::I),
    (Command::UseTool(Tool::Move), PLAIN, Key::M),
    (Command::ShowTab(Tab::Map), PLAIN, Key::Num1),
    (Command::ShowTab(Tab::Graph), PLAIN, Key::Num2),
    (Command::ShowTab(Tab::Survey), PLAIN, Key::Num3),
    (Command::ShowTab(Tab::Templates), PLAIN, Key::Num4),
    (Command::ScaleUp, COMMAND, Key::Equals),
    (Command::ScaleDown, COMMAND, Key::Minus),
    (Command::ResetScale, COMMAND, Key::Num0),
    (Command::Shortcuts, PLAIN, Key::F1),
    (Command::FirstFrame, PLAIN, Key::Home),
    (Command::PreviousPass, SHIFT, Key::ArrowLeft),
    (Command::PreviousFrame, PLAIN, Key::ArrowLeft),
    (Command::PlayOrPause, PLAIN, Key::Space),
    (Command::NextPass, SHIFT, Key::ArrowRight),
    (Command::NextFrame, PLAIN, Key::ArrowRight),
    (Command::LastFrame, PLAIN, Key::End),
];

/// The desktop turns these keys into events of their own.
pub static CLIPBOARD: &[(Command, Modifiers, Key)] =
    &[(Command::CopyPass, COMMAND, Key::C), (Command::Paste, COMMAND, Key::V)];

impl Command {
    pub fn label(&self) -> &'static str {
        match self {
            Self::New => "New",
            Self::Open | Self::OpenProject(_) => "Open…",
            Self::Save | Self::SaveTo(_) | Self::BackUpAndSave(_) => "Save",
            Self::Reload => "Reload",
            Self::Restore(_) => "Restore",
            Self::Gallery => "Samples and recent files…",
            Self::SelectPass(_) => "Select a pass",
            Self::CopyPass => "Copy pass",
            Self::Paste | Self::PasteText(_) => "Paste passes",
            Self::Delete => "Delete the selected entity or pass",
            Self::UseTool(tool) => tool.about().0,
            Self::Touch(_) => "Paint",
            Self::ToggleChanges => "Changes by the selected pass",
            Self::ToggleTheme => "Light or dark theme",
            Self::ScaleUp => "Larger interface",
            Self::ScaleDown => "Smaller interface",
            Self::ResetScale => "Interface at 100%",
            Self::ShowTab(Tab::Map) => "Map",
            Self::ShowTab(Tab::Graph) => "Graph",
            Self::ShowTab(Tab::Templates) => "Templates",
            Self::FindAction => "Command palette…",
            Self::SaveAs => "Save as…",
            Self::Export | Self::ChooseExportPath | Self::ExportTo(_) => "Export…",
            Self::ExportAgain => "Export again",
            Self::Import | Self::ImportFrom(_) => "Import a map…",
            Self::PickSprites => "Pick sprites…",
            Self::Play => "Playtest",
            Self::PlayFromHere => "Play from here",
            Self::StopPlaying => "Back to the editor (Escape)",
            Self::Quit => "Quit",
            Self::Discarding(command) => command.label(),
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Reroll => "Reroll",
            Self::PreviousSeed => "Previous seed",
            Self::NextSeed => "Next seed",
            Self::OpenSeed(_) => "Open a seed",
            Self::ToggleStar(_) => "Star or unstar this seed",
            Self::ShowTab(Tab::Survey) => "Survey",
            Self::AddPass(_) => "Add a pass",
            Self::DuplicatePass => "Duplicate pass",
            Self::RemovePass => "Remove pass",
            Self::RenamePass => "Rename pass",
            Self::MovePassUp => "Move pass up",
            Self::MovePassDown => "Move pass down",
            Self::PinSeed => "Pin or unpin the pass's seed",
            Self::Deselect => "Deselect",
            Self::Fit => "Fit to window",
            Self::KeepFinalInView => "Keep the final level in view",
            Self::ToggleOverlay(_) => "Overlay",
            Self::ToggleSight => "Sight from the pointer",
            Self::FirstFrame => "First frame",
            Self::PreviousPass => "Previous pass",
            Self::PreviousFrame => "Previous frame",
            Self::PlayOrPause => "Play or pause",
            Self::NextFrame => "Next frame",
            Self::NextPass => "Next pass",
            Self::LastFrame => "Last frame",
            Self::Shortcuts => "Shortcuts",
            Self::About => "About Levelloom",
        }
    }

    /// Its shortcut as this platform writes it.
    pub fn shortcut(&self, ctx: &egui::Context) -> Option<String> {
        let (_, modifiers, key) =
            SHORTCUTS.iter().chain(CLIPBOARD).find(|(command, ..)| command == self)?;
        let is_mac = ctx.os().is_mac();
        Some(KeyboardShortcut::new(*modifiers, *key).format(&egui::ModifierNames::NAMES, is_mac))
    }

    pub fn tooltip(&self, ctx: &egui::Context) -> String {
        let shortcut = self.shortcut(ctx).map(|keys| format!(" ({keys})"));
        format!("{}{}", self.label(), shortcut.unwrap_or_default())
    }

    /// The commands whose shortcuts were pressed, less those that belong to a focused widget.
    pub fn pressed(ctx: &egui::Context) -> Vec<Self> {
        let is_busy =
            ctx.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ctx);
        let is_typing = ctx.text_edit_focused();
        let applies = |(command, modifiers, _): &&(Self, Modifiers, Key)| match command {
            Self::Undo | Self::Redo => !is_typing,
            _ => modifiers.command || !is_busy,
        };
        let was_pressed = |(_, modifiers, key): &&(Self, Modifiers, Key)| {
            ctx.input_mut(|input| input.consume_key(*modifiers, *key))
        };
        let keys = SHORTCUTS.iter().filter(applies).filter(was_pressed);
        let mut commands: Vec<Self> = keys.map(|(command, ..)| command.clone()).collect();
        ctx.input(|input| {
            commands.extend(input.events.iter().filter(|_| !is_typing).filter_map(|event| {
                match event {
                    egui::Event::Copy => Some(Self::CopyPass),
                    egui::Event::Paste(text) => Some(Self::PasteText(text.clone())),
                    _ => None,
                }
            }));
            commands.extend(input.raw.dropped_files.first().map(|file| Self::opening(file.path())));
        });
        commands
    }

    /// A project opens, and anything else is taken for a map to import.
    fn opening(path: &std::path::Path) -> Self {
        match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            true => Self::OpenProject(path.into()),
            false => Self::ImportFrom(path.into()),
        }
    }
}

#[test]
fn no_shortcut_hides_a_later_one() {
    for (index, (command, modifiers, key)) in SHORTCUTS.iter().enumerate() {
        let hides = |(_, earlier, same): &(_, Modifiers, Key)| {
            same == key && modifiers.matches_logically(*earlier)
        };
        assert!(!SHORTCUTS[..index].iter().any(hides), "{command:?}");
    }
}

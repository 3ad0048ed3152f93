//! The keys, clipboard events and dropped files that give commands.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::Command;
use crate::app::state::{Tab, Tool};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(SHIFT);

/// egui ignores an extra Shift or Alt, so a shortcut comes before the same key without them.
pub static SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (Command::OpenPalette, COMMAND, Key::K),
    (Command::GroupPass, COMMAND_SHIFT, Key::G),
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
    (Command::RerollPart, SHIFT, Key::R),
    (Command::KeepPart, SHIFT, Key::K),
    (Command::Reroll, PLAIN, Key::R),
    (Command::PreviousSeed, PLAIN, Key::PageUp),
    (Command::NextSeed, PLAIN, Key::PageDown),
    (Command::Fit, PLAIN, Key::F),
    (Command::KeepFinalInView, PLAIN, Key::P),
    (Command::ToggleArt, PLAIN, Key::A),
    (Command::ToggleSight, PLAIN, Key::V),
    (Command::ToggleJumps, PLAIN, Key::J),
    (Command::ToggleChanges, PLAIN, Key::C),
    (Command::UseTool(Tool::Select), PLAIN, Key::S),
    (Command::UseTool(Tool::Rooms), PLAIN, Key::H),
    (Command::UseTool(Tool::Brush), PLAIN, Key::B),
    (Command::UseTool(Tool::Line), PLAIN, Key::L),
    (Command::UseTool(Tool::Rectangle), PLAIN, Key::U),
    (Command::UseTool(Tool::Fill), PLAIN, Key::G),
    (Command::UseTool(Tool::Eraser), PLAIN, Key::E),
    (Command::UseTool(Tool::Picker), PLAIN, Key::I),
    (Command::UseTool(Tool::Move), PLAIN, Key::M),
    (Command::UseTool(Tool::Link), PLAIN, Key::K),
    (Command::ShowTab(Tab::Map), PLAIN, Key::Num1),
    (Command::ShowTab(Tab::Graph), PLAIN, Key::Num2),
    (Command::ShowTab(Tab::Survey), PLAIN, Key::Num3),
    (Command::ShowTab(Tab::Library), PLAIN, Key::Num4),
    (Command::ShowTab(Tab::Flow), PLAIN, Key::Num5),
    (Command::ShowTab(Tab::World), PLAIN, Key::Num6),
    (Command::ScaleUp, COMMAND, Key::Equals),
    (Command::ScaleDown, COMMAND, Key::Minus),
    (Command::ResetScale, COMMAND, Key::Num0),
    (Command::Shortcuts, PLAIN, Key::F1),
    (Command::FirstFrame, PLAIN, Key::Home),
    (Command::ShowWitness, PLAIN, Key::W),
    (Command::PreviousPass, SHIFT, Key::ArrowLeft),
    (Command::PreviousFrame, PLAIN, Key::ArrowLeft),
    (Command::PlayOrPause, PLAIN, Key::Space),
    (Command::NextPass, SHIFT, Key::ArrowRight),
    (Command::NextFrame, PLAIN, Key::ArrowRight),
    (Command::LastFrame, PLAIN, Key::End),
];

/// Shortcuts that arrive as copy and paste events, not as keys. They are listed only for display.
pub static CLIPBOARD: &[(Command, Modifiers, Key)] =
    &[(Command::CopyPass, COMMAND, Key::C), (Command::Paste, COMMAND, Key::V)];

/// Other keys for commands that have a shortcut. A Mac's keyboard may have no Delete key.
fn other_keys(ctx: &egui::Context) -> impl Iterator<Item = (Command, Modifiers, Key)> + use<> {
    let on_mac = ctx.os().is_mac().then_some((Command::Delete, PLAIN, Key::Backspace));
    [(Command::ScaleUp, COMMAND, Key::Plus)].into_iter().chain(on_mac)
}

impl Command {
    /// The command's shortcut, written in this platform's style.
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

    /// The commands whose shortcuts were pressed, except for keys that a focused widget needs.
    pub fn pressed(ctx: &egui::Context) -> Vec<Self> {
        let is_busy =
            ctx.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ctx);
        let is_typing = ctx.text_edit_focused();
        let mut commands = Vec::new();
        for (command, modifiers, key) in SHORTCUTS.iter().cloned().chain(other_keys(ctx)) {
            let applies = match command {
                Self::Undo | Self::Redo => !is_typing,
                _ => modifiers.command || !is_busy,
            };
            if applies && ctx.input_mut(|input| input.consume_key(modifiers, key)) {
                commands.push(command);
            }
        }
        ctx.input(|input| {
            commands.extend(input.events.iter().filter(|_| !is_typing).filter_map(|event| {
                match event {
                    egui::Event::Copy => Some(Self::CopyPass),
                    egui::Event::Paste(text) => Some(Self::PasteText(text.clone())),
                    _ => None,
                }
            }));
            commands
                .extend(input.raw.dropped_files.first().map(|file| Self::Drop(file.path().into())));
        });
        commands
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

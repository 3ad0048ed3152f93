//! The commands that wait for the end of the frame, and the controls that add to them.

use std::collections::VecDeque;

use egui::Ui;

use super::{Availability, Command};
use crate::app::look::{Symbol, widgets::Button};

#[derive(Default)]
pub struct CommandQueue(VecDeque<Command>);

impl CommandQueue {
    pub fn push(&mut self, command: Command) {
        self.0.push_back(command);
    }

    pub fn pop(&mut self) -> Option<Command> {
        self.0.pop_front()
    }
}

impl Extend<Command> for CommandQueue {
    fn extend<I: IntoIterator<Item = Command>>(&mut self, commands: I) {
        self.0.extend(commands);
    }
}

/// A panel's access to commands: it can see which are enabled, and add to the queue.
pub struct Commands<'a> {
    queue: &'a mut CommandQueue,
    availability: Availability,
}

impl<'a> Commands<'a> {
    pub fn new(queue: &'a mut CommandQueue, availability: Availability) -> Self {
        Self { queue, availability }
    }

    pub fn push(&mut self, command: Command) {
        self.queue.push(command);
    }

    pub fn is_enabled(&self, command: &Command) -> bool {
        self.availability.allows(command)
    }

    /// Shows a button that queues a command, with its shortcut in the tooltip.
    pub fn button(&mut self, ui: &mut Ui, button: Button, command: Command) {
        let response = ui.add_enabled(self.is_enabled(&command), button);
        if response.on_hover_text(command.tooltip(ui.ctx())).clicked() {
            self.push(command);
        }
    }

    pub fn symbol_button(&mut self, ui: &mut Ui, symbol: Symbol, command: Command) {
        self.button(ui, Button::symbol(symbol, command.label()), command);
    }

    pub fn menu_item(&mut self, ui: &mut Ui, label: &str, command: Command) {
        let button =
            egui::Button::new(label).shortcut_text(command.shortcut(ui.ctx()).unwrap_or_default());
        if ui.add_enabled(self.is_enabled(&command), button).clicked() {
            self.push(command);
        }
    }

    pub fn menu_items(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.menu_item(ui, command.label(), command);
        }
    }
}

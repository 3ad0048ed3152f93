//! Keeps a half-typed value when the designer clicks elsewhere.
//!
//! A field gives up its value when it is drawn without the focus. A click may replace the panel that it
//! is in before that. So the press takes the focus, and the rest of the click waits for the next frame.

use egui::{Context, Event, RawInput, SurrenderFocusOn};

#[derive(Default)]
pub struct FinishTyping {
    waiting: Vec<Event>,
}

impl egui::Plugin for FinishTyping {
    fn debug_name(&self) -> &'static str {
        "FinishTyping"
    }

    fn setup(&mut self, ctx: &Context) {
        ctx.options_mut(|it| it.input_options.surrender_focus_on = SurrenderFocusOn::Presses);
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(0..0, self.waiting.drain(..));
        let is_press = |event: &Event| matches!(event, Event::PointerButton { pressed: true, .. });
        if let Some(press) = input.events.iter().position(is_press)
            && ctx.text_edit_focused()
        {
            self.waiting = input.events.split_off(press + 1);
            ctx.request_repaint();
        }
    }
}

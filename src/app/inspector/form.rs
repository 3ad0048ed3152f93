//! Builds an editor for any declared value.

use egui::{Align, ComboBox, Frame, Layout, RichText, Ui, collapsing_header::CollapsingState};

use super::{
    leaves,
    rows::{self, Paints},
};
use crate::{
    app::look::{
        Symbol, theme,
        widgets::{self, Button, row},
    },
    params::{Choice, Field, Hint, List, Names, Problem, Slot, Step, Value, words::title},
    project::Project,
};

/// These begin folded, since they would push all else out of view.
const LONG_LISTS: [Step; 3] =
    [Step::Field("entities"), Step::Field("clears"), Step::Field("spawn_points")];

/// What a row of the form is about.
#[derive(Clone, Copy)]
pub struct Topic<'a> {
    pub label: &'a str,
    pub help: &'a str,
    pub hint: Hint,
}

pub struct Form<'a> {
    known: Vec<(Names, Vec<String>)>,
    is_hex: bool,
    paints: Paints,
    /// A pass has few parameters, so its sections begin open.
    is_pass: bool,
    problems: &'a [Problem],
    path: Vec<Step>,
}

impl<'a> Form<'a> {
    /// A form for values that stand at one place in a project's stack.
    pub fn new(project: &Project, place: usize, problems: &'a [Problem]) -> Self {
        let scope = project.scope_before(place);
        let known = |names| (names, scope.known(names).into_iter().map(String::from).collect());
        Self {
            known: Names::ALL.map(known).into(),
            is_hex: scope.grid.is_hex(),
            paints: Paints::new(
                project.grid,
                &scope.tiles,
                project.passes.get(place).map(|node| &node.pass),
            ),
            is_pass: place < project.passes.len(),
            problems,
            path: Vec::new(),
        }
    }

    pub fn fields(&mut self, ui: &mut Ui, fields: Vec<Field>) {
        let mut fields = fields.into_iter().peekable();
        while let Some(Field { name, help, hint, value }) = fields.next() {
            // A rule's two sides are painted beside each other.
            if let Some(after) = fields.next_if(|next| next.name == "replace") {
                if let (Slot::Rows(before), Slot::Rows(after)) = (value.slot(), after.value.slot())
                {
                    rows::before_and_after(ui, [before, after], &self.paints.and(hint.glyphs));
                }
                self.show_problems(ui, is_inside);
                continue;
            }
            self.part(ui, Step::Field(name), |form, ui| match name {
                "cells" => super::pattern::ui(ui, value),
                _ => form.value(ui, Topic { label: &title(name), help, hint }, value),
            });
        }
    }

    /// Shows one part of a value, and under it the problems of that very part.
    fn part(&mut self, ui: &mut Ui, step: Step, contents: impl FnOnce(&mut Self, &mut Ui)) {
        self.path.push(step);
        ui.push_id(format!("{step:?}"), |ui| contents(self, ui));
        self.show_problems(ui, |path, own| path == own);
        self.path.pop();
    }

    fn show_problems(&self, ui: &mut Ui, is_meant: impl Fn(&[Step], &[Step]) -> bool) {
        for problem in self.problems.iter().filter(|problem| is_meant(&problem.path, &self.path)) {
            widgets::callout(ui, theme::error(), &problem.message);
        }
    }

    fn value(&mut self, ui: &mut Ui, topic: Topic, value: &mut dyn Value) {
        let Topic { label, help, .. } = topic;
        match value.slot() {
            Slot::Record(fields) => {
                self.fold(ui, label, help, |_| {}, |form, ui| form.fields(ui, fields))
            }
            Slot::List(list) => self.list(ui, topic, list),
            Slot::Choice(choice) => {
                row(ui, label, help, |ui| {
                    choose(ui, if label.is_empty() { help } else { label }, choice)
                });
                self.payload(ui, choice);
            }
            Slot::Optional(optional) => {
                let mut is_given = optional.inner().is_some();
                row(ui, label, help, |ui| leaves::flag(ui, &mut is_given, &format!("Set {label}")));
                if is_given != optional.inner().is_some() {
                    optional.set_present(is_given);
                    optional.inner().into_iter().for_each(|inner| self.fill_in(topic.hint, inner));
                }
                match optional
                    .inner()
                    .map(|inner| (!matches!(inner.slot(), Slot::Record(_)), inner))
                {
                    Some((true, inner)) => self.value(ui, Topic { label: "", ..topic }, inner),
                    Some((false, inner)) => {
                        _ = ui.indent("inner", |ui| self.fields(ui, inner.fields()))
                    }
                    None => {}
                }
            }
            Slot::Rows(rows) => {
                rows::ui(ui, topic, rows, &self.paints);
                self.show_problems(ui, is_inside);
            }
            Slot::Properties(properties) => {
                self.fold(ui, label, help, |_| {}, |_, ui| leaves::properties(ui, properties))
            }
            slot => row(ui, label, help, |ui| self.leaf(ui, topic, slot)),
        }
    }

    fn leaf(&self, ui: &mut Ui, topic: Topic, slot: Slot) {
        let name = if topic.label.is_empty() { topic.help } else { topic.label };
        let topic = Topic { label: name, ..topic };
        match slot {
            Slot::Flag(flag) => leaves::flag(ui, flag, name),
            Slot::Number(number) => leaves::number(ui, topic, number),
            Slot::Range(ends) => leaves::range(ui, topic, ends),
            Slot::Pair(both) => leaves::pair(ui, topic, both),
            Slot::Text(text) => leaves::text(ui, topic, text, &self.suggestions(topic.hint)),
            Slot::Glyph(glyph) => leaves::glyph(ui, name, glyph),
            Slot::Colour(colour) => leaves::colour(ui, name, colour),
            Slot::Choice(choice) => choose(ui, name, choice),
            _ => {}
        }
    }

    /// The values that a text parameter might hold, each with how it is listed.
    fn suggestions(&self, hint: Hint) -> Vec<(String, String)> {
        let names = self.known.iter().filter(|(names, _)| Some(*names) == hint.names);
        let names = names.flat_map(|(_, known)| known).map(|name| (name.clone(), name.clone()));
        let wants_hex = self.is_hex || hint.presets.iter().all(|preset| preset.hex);
        let presets = hint.presets.iter().filter(|preset| preset.hex == wants_hex);
        let nothing = (hint.names == Some(Names::Content))
            .then(|| (String::new(), "nothing: only a stamp".into()));
        names
            .chain(nothing)
            .chain(presets.map(|p| (p.value.into(), format!("{} ({})", p.name, p.value))))
            .collect()
    }

    /// Gives a value that was just added a valid name, where it must name something.
    fn fill_in(&self, outer: Hint, value: &mut dyn Value) {
        crate::params::visit(value, &mut |path, hint, slot| {
            let options = self.suggestions(if path.is_empty() { outer } else { hint });
            if let (Slot::Text(text), Some((first, _))) = (slot, options.first())
                && (text.is_empty() || options.iter().all(|(option, _)| option != *text))
            {
                text.clone_from(first);
            }
        });
    }

    fn payload(&mut self, ui: &mut Ui, choice: &mut dyn Choice) {
        if let Some(payload) = choice.payload() {
            ui.indent("payload", |ui| self.fields(ui, payload.fields()));
        }
    }

    /// A section that opens on a click, or by itself when there is a problem inside.
    fn fold(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        help: &str,
        buttons: impl FnOnce(&mut Ui),
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let mut state = CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.scope_id().with("fold"),
            self.is_pass && self.path.len() == 1 && !LONG_LISTS.contains(&self.path[0]),
        );
        if self.problems.iter().any(|problem| problem.path.starts_with(&self.path)) {
            state.set_open(true);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 0.0;
            let arrow = if state.is_open() { Symbol::Down } else { Symbol::Right };
            let button =
                Button::new(heading).with(arrow).flat().at_most(ui.available_width() - 84.0);
            if ui.add(button).on_hover_text(help).clicked() {
                state.toggle(ui);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), buttons);
        });
        state.show_body_unindented(ui, |ui| {
            Frame::new()
                .inner_margin(egui::Margin { left: 8, ..Default::default() })
                .show(ui, |ui| contents(self, ui));
        });
    }

    fn list(&mut self, ui: &mut Ui, topic: Topic, list: &mut dyn List) {
        let count = list.items().len();
        let heading = format!("{} ({count})", topic.label);
        self.fold(
            ui,
            &heading,
            topic.help,
            |_| {},
            |form, ui| {
                let mut change = None;
                for (index, item) in list.items().into_iter().enumerate() {
                    form.part(ui, Step::Item(index), |form, ui| {
                        change =
                            form.item(ui, topic, index, item).map(|edit| (edit, index)).or(change);
                    });
                }
                match change {
                    Some((ItemEdit::Remove, index)) => list.remove(index),
                    Some((ItemEdit::MoveUp, index)) => list.swap(index - 1, index),
                    None => {}
                }
                let name = format!("Add to {}", topic.label.to_lowercase());
                if ui.add(Button::new(&name).with(Symbol::Plus)).on_hover_text(topic.help).clicked()
                {
                    list.push_default();
                    set_last_apart(list);
                    list.items().pop().into_iter().for_each(|item| form.fill_in(topic.hint, item));
                    let id = ui.scope_id().with(format!("{:?}", Step::Item(count))).with("fold");
                    let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, true);
                    state.set_open(true);
                    state.store(ui.ctx());
                }
            },
        );
    }

    fn item(
        &mut self,
        ui: &mut Ui,
        topic: Topic,
        index: usize,
        item: &mut dyn Value,
    ) -> Option<ItemEdit> {
        let (mut edit, name) = (None, item_name(topic.label, index, item));
        let mut buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let options = [
                (Symbol::Cross, "Remove", ItemEdit::Remove),
                (Symbol::Up, "Move up", ItemEdit::MoveUp),
            ];
            for (symbol, verb, wanted) in options.into_iter().take(1 + index.min(1)) {
                if ui
                    .add(Button::symbol(symbol, &format!("{verb} {name}")).flat())
                    .on_hover_text(verb)
                    .clicked()
                {
                    edit = Some(wanted);
                }
            }
        };
        let is_record = matches!(item.slot(), Slot::Record(_));
        let is_simple = |field: Field| {
            matches!(field.value.slot(), Slot::Number(_) | Slot::Text(_) | Slot::Glyph(_))
        };
        if is_record && (item.fields().len() > 2 || !item.fields().into_iter().all(is_simple)) {
            self.fold(ui, &name, topic.help, buttons, |form, ui| form.fields(ui, item.fields()));
            return edit;
        }
        ui.horizontal(|ui| {
            ui.allocate_ui(egui::vec2(ui.available_width() - 62.0, theme::CONTROL_HEIGHT), |ui| {
                match item.slot() {
                    Slot::Record(fields) => self.side_by_side(ui, &name, fields),
                    slot => self.leaf(ui, Topic { label: &name, ..topic }, slot),
                }
            });
            ui.with_layout(Layout::right_to_left(Align::Center), &mut buttons);
        });
        match item.slot() {
            Slot::Choice(choice) => self.payload(ui, choice),
            _ => self.show_problems(ui, is_inside),
        }
        edit
    }

    /// A record of a number and a name, on one line.
    fn side_by_side(&self, ui: &mut Ui, item: &str, mut fields: Vec<Field>) {
        fields.sort_by_cached_key(|field| field.hint.names.is_some());
        for Field { name, help, hint, value } in fields {
            self.leaf(
                ui,
                Topic { label: &format!("{} of {item}", title(name)), help, hint },
                value.slot(),
            );
        }
    }
}

/// Gives a list's last item a name, a glyph or a variant that no other has.
fn set_last_apart(list: &mut dyn List) {
    let (mut items, mut taken) = (list.items(), Vec::new());
    let Some(last) = items.pop() else { return };
    if let Slot::Choice(choice) = last.slot() {
        let mut is_used = |&variant: &usize| {
            items
                .iter_mut()
                .any(|item| matches!(item.slot(), Slot::Choice(own) if own.chosen() == variant))
        };

        return (0..choice.variants().len())
            .find(|variant| !is_used(variant))
            .into_iter()
            .for_each(|variant| choice.choose(variant));
    }
    for field in items.into_iter().flat_map(|item| item.fields()) {
        match field.value.slot() {
            Slot::Text(name) => taken.push(name.clone()),
            Slot::Glyph(glyph) => taken.push(glyph.0.into()),
            _ => {}
        }
    }
    for field in last.fields() {
        match field.value.slot() {
            Slot::Text(name) if field.hint.is_identifier && taken.contains(name) => {
                *name = (2..)
                    .map(|number| format!("{name}_{number}"))
                    .find(|new| !taken.contains(new))
                    .unwrap_or_default();
            }
            Slot::Glyph(glyph) => {
                let mut glyphs = "~^%,;_o".chars().chain('A'..='Z').chain('À'..);
                glyph.0 = glyphs.find(|new| !taken.contains(&new.to_string())).unwrap_or(glyph.0);
            }
            _ => {}
        }
    }
}

fn is_inside(path: &[Step], outer: &[Step]) -> bool {
    path.len() > outer.len() && path.starts_with(outer)
}

#[derive(Clone, Copy)]
enum ItemEdit {
    Remove,
    MoveUp,
}

/// An item goes by its first text, or else by its number.
fn item_name(list: &str, index: usize, item: &mut dyn Value) -> String {
    let text = item.fields().into_iter().find_map(|field| match field.value.slot() {
        Slot::Text(text) if !text.is_empty() => Some(text.clone()),
        _ => None,
    });
    text.unwrap_or_else(|| format!("{list} {}", index + 1))
}

fn choose(ui: &mut Ui, name: &str, choice: &mut dyn Choice) {
    let menu = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
    let menu = menu.selected_text(RichText::new(title(choice.variant().name))).show_ui(ui, |ui| {
        for (index, variant) in choice.variants().iter().enumerate() {
            let is_chosen = index == choice.chosen();
            if ui
                .selectable_label(is_chosen, title(variant.name))
                .on_hover_text(variant.help)
                .clicked()
                && !is_chosen
            {
                choice.choose(index);
            }
        }
    });
    menu.response.accessible_name(name).on_hover_text(choice.variant().help);
}

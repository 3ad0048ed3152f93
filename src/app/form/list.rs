//! The form's lists: adding, removing and ordering their items.

use egui::{Align, Layout, Ui, collapsing_header::CollapsingState};

use super::{FieldInfo, Form, is_inside};
use crate::{
    app::look::{Symbol, theme, widgets::Button},
    params::{
        Field, List, Names, Slot, Step, Value, path_text,
        words::{title, unused},
    },
};

#[derive(Clone, Copy)]
pub enum ItemEdit {
    Remove,
    MoveUp,
}

impl ItemEdit {
    /// Shows an item's buttons, in a layout that runs from right to left.
    pub fn buttons(ui: &mut Ui, name: &str, index: usize) -> Option<Self> {
        let mut button = |symbol, verb: &str| {
            let name = format!("{verb} {name}");
            ui.add(Button::symbol(symbol, &name).flat()).on_hover_text(verb).clicked()
        };
        let remove = button(Symbol::Cross, "Remove").then_some(Self::Remove);
        (index > 0 && button(Symbol::Up, "Move up")).then_some(Self::MoveUp).or(remove)
    }

    /// Where an item is after this edit of the one at `edited`, unless it is gone.
    fn new_index(self, edited: usize, item: usize) -> Option<usize> {
        match self {
            Self::Remove => (item != edited).then(|| item - usize::from(item > edited)),
            Self::MoveUp if item == edited => Some(item - 1),
            Self::MoveUp => Some(item + usize::from(item + 1 == edited)),
        }
    }

    pub fn apply(self, list: &mut dyn List, index: usize) {
        match self {
            Self::Remove => list.remove(index),
            Self::MoveUp => list.swap(index - 1, index),
        }
    }
}

impl Form<'_> {
    pub(super) fn list(&mut self, ui: &mut Ui, info: FieldInfo, list: &mut dyn List) {
        let count = list.items().len();
        let heading = format!("{} ({count})", info.label);
        self.fold(
            ui,
            &heading,
            info.help,
            |_| {},
            |form, ui| {
                let mut change = None;
                for (index, item) in list.items().into_iter().enumerate() {
                    form.part(ui, Step::Item(index), |form, ui| {
                        change =
                            form.item(ui, info, index, item).map(|edit| (edit, index)).or(change);
                    });
                }
                if let Some((edit, index)) = change {
                    edit.apply(list, index);
                    if let Some(formulas) = &mut form.formulas {
                        formulas.follow_items(&path_text(&form.path), |item| {
                            edit.new_index(index, item)
                        });
                    }
                }
                let name = add_label(info);
                if ui.add(Button::new(&name).with(Symbol::Plus)).on_hover_text(info.help).clicked()
                {
                    list.push_default();
                    make_last_unique(list);
                    if let Some(item) = list.items().pop() {
                        form.fill_in(info.hint, item);
                    }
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
        info: FieldInfo,
        index: usize,
        item: &mut dyn Value,
    ) -> Option<ItemEdit> {
        let (mut edit, name) = (None, item_name(info.label, index, item));
        let mut buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            edit = ItemEdit::buttons(ui, &name, index);
        };
        let is_record = matches!(item.slot(), Slot::Record(_));
        let is_simple = |field: Field| {
            matches!(field.value.slot(), Slot::Number(_) | Slot::Text(_) | Slot::Glyph(_))
        };
        if is_record && (item.fields().len() > 2 || !item.fields().into_iter().all(is_simple)) {
            self.fold(ui, &name, info.help, buttons, |form, ui| form.fields(ui, item.fields()));
            return edit;
        }
        ui.horizontal(|ui| {
            ui.allocate_ui(egui::vec2(ui.available_width() - 62.0, theme::CONTROL_HEIGHT), |ui| {
                match item.slot() {
                    Slot::Record(record) => self.side_by_side(ui, &name, record.declared_fields()),
                    slot => self.leaf(ui, FieldInfo { label: &name, ..info }, slot),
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

    /// Shows a small record, such as a number and a name, on one line.
    fn side_by_side(&self, ui: &mut Ui, item: &str, mut fields: Vec<Field>) {
        // A text takes all the width that it is given, so each gets only its share.
        let is_text = |field: &mut Field| matches!(field.value.slot(), Slot::Text(_));
        let mut texts_left = fields.iter_mut().map(is_text).filter(|&it| it).count();
        fields.sort_by_cached_key(|field| field.hint.names.is_some());
        let count = fields.len();
        for (index, mut field) in fields.into_iter().enumerate() {
            let is_shared = index + 1 < count && texts_left > 0;
            texts_left -= usize::from(is_text(&mut field));
            let width =
                if is_shared { ui.available_width() / 2.0 - 3.0 } else { ui.available_width() };
            let Field { name, help, hint, value } = field;
            let info = FieldInfo { label: &format!("{} of {item}", title(name)), help, hint };
            ui.allocate_ui(egui::vec2(width, theme::CONTROL_HEIGHT), |ui| {
                self.leaf(ui, info, value.slot())
            });
        }
    }
}

/// What a list's button says, such as "Add a requirement".
fn add_label(list: FieldInfo) -> String {
    let label = list.label.to_lowercase();
    let noun = match (label.as_str(), list.hint.names) {
        (_, Some(Names::Tile | Names::StockTile)) => "tile",
        ("require", _) => "requirement",
        ("must", _) => "condition",
        ("prefer", _) => "preference",
        ("include", _) => "file",
        ("holds" | "always" | "contents" | "clears", _) => "thing",
        ("table" | "mapping" | "decoration", _) => "row",
        ("classes", _) => "class",
        _ => label.strip_suffix('s').unwrap_or("entry"),
    };
    let noun = noun.strip_suffix("ie").map_or(noun.into(), |stem| format!("{stem}y"));
    format!("Add {} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Gives a list's last item a name, a glyph or a variant that no other has.
fn make_last_unique(list: &mut dyn List) {
    let (mut items, mut taken) = (list.items(), Vec::new());
    let Some(last) = items.pop() else { return };
    if let Slot::Choice(choice) = last.slot() {
        let mut is_used = |&variant: &usize| {
            items
                .iter_mut()
                .any(|item| matches!(item.slot(), Slot::Choice(other) if other.chosen() == variant))
        };

        if let Some(unused) = (0..choice.variants().len()).find(|variant| !is_used(variant)) {
            choice.choose(unused);
        }
        return;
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
            Slot::Text(name) if field.hint.is_identifier => {
                *name = unused(name, |new| taken.iter().any(|it| it == new));
            }
            Slot::Glyph(glyph) => {
                let mut glyphs = "~^%,;_o".chars().chain('A'..='Z').chain('À'..);
                glyph.0 = glyphs.find(|new| !taken.contains(&new.to_string())).unwrap_or(glyph.0);
            }
            _ => {}
        }
    }
}

/// The name of a list item: its first text field, or else the list's name and a number.
fn item_name(list: &str, index: usize, item: &mut dyn Value) -> String {
    let text = item.fields().into_iter().find_map(|field| match field.value.slot() {
        Slot::Text(text) if !text.is_empty() => Some(text.clone()),
        _ => None,
    });
    text.unwrap_or_else(|| format!("{list} {}", index + 1))
}

//! Builds an editor for any declared value.

mod attack_pattern;
mod formulas;
mod glyph_palette;
mod glyph_style;
mod list;
pub mod map_file;
mod name_menu;
mod path_field;
mod rows;
mod settings;
mod strokes;
mod toggles;
pub mod value_editors;

use std::rc::Rc;

use egui::{Align, ComboBox, Frame, Layout, RichText, Ui, collapsing_header::CollapsingState};

pub use self::{
    formulas::{Formulas, formula_field, formula_help},
    glyph_palette::{GlyphCanvas, GlyphPalette, LONGEST_SIDE},
    glyph_style::{DOOR_SITE, GlyphStyle},
    list::ItemEdit,
    name_menu::name_menu,
};
use crate::{
    app::{
        look::{
            Symbol, theme,
            widgets::{self, Button, row},
        },
        state::KnownNames,
    },
    grid::GridKind,
    params::{
        Choice, Field, Hint, Names, Optional, PlacedBy, Problem, Shown, Slot, Step, Value,
        words::title,
    },
    project::Project,
};

/// The label, tooltip and editing hints of one field.
#[derive(Clone, Copy)]
pub struct FieldInfo<'a> {
    pub label: &'a str,
    pub help: &'a str,
    pub hint: Hint,
}

pub struct Form<'a> {
    known: Rc<KnownNames>,
    is_hex: bool,
    palette: GlyphPalette,
    /// How many levels of sections begin open. A pass has few parameters, so its first level does.
    open_depth: usize,
    /// Whether the parameter that is being shown asks to begin folded all the same.
    begins_folded: bool,
    /// If this is set, what is declared in cells is shown and typed in pixels.
    pub pixels_per_cell: Option<f64>,
    /// If this is set, the values are a pass's parameters, which formulas may set.
    pub formulas: Option<Formulas>,
    problems: &'a [Problem],
    path: Vec<Step>,
}

impl<'a> Form<'a> {
    /// A form for the pass at `index`, or for the project if `index` is the end of the stack.
    pub fn new(
        project: &Project,
        index: usize,
        known: Rc<KnownNames>,
        problems: &'a [Problem],
    ) -> Self {
        let pass = project.node(index).map(|node| &node.pass);
        Self {
            known,
            is_hex: project.grid != GridKind::Square,
            palette: GlyphPalette::new(project.grid, &project.tile_set(), pass),
            open_depth: usize::from(pass.is_some()),
            begins_folded: false,
            pixels_per_cell: None,
            formulas: None,
            problems,
            path: Vec::new(),
        }
    }

    pub fn with_palette(self, palette: GlyphPalette) -> Self {
        Self { palette, ..self }
    }

    pub fn open_to_depth(self, open_depth: usize) -> Self {
        Self { open_depth, ..self }
    }

    /// Shows some fields in a section that begins closed.
    pub fn folded(&mut self, ui: &mut Ui, heading: &str, help: &str, fields: Vec<Field>) {
        self.fold(ui, heading, help, |_| {}, |form, ui| form.fields(ui, fields));
    }

    pub fn fields(&mut self, ui: &mut Ui, fields: Vec<Field>) {
        let mut fields = fields.into_iter().peekable();
        while let Some(Field { name, help, hint, value }) = fields.next() {
            let help = &*widgets::with_quotes(help);
            if let Some(after) = fields.next_if(|next| next.hint.shown == Shown::BesidePrevious) {
                if let (Slot::Rows(before), Slot::Rows(after)) = (value.slot(), after.value.slot())
                {
                    rows::before_and_after(
                        ui,
                        [before, after],
                        &self.palette.with_glyphs(hint.glyphs),
                    );
                }
                self.show_problems(ui, is_inside);
                continue;
            }
            self.begins_folded = hint.shown == Shown::Folded;
            self.part(ui, Step::Field(name), |form, ui| match hint.shown {
                Shown::AsAttackPattern => attack_pattern::ui(ui, value),
                _ => form.value(ui, FieldInfo { label: &title(name), help, hint }, value),
            });
        }
    }

    /// Shows a field as one cell of a sheet: on one line, and with no label and no slider.
    pub fn cell(&self, ui: &mut Ui, label: &str, Field { help, hint, value, .. }: Field) {
        let info = FieldInfo { label, help, hint: Hint { usual: None, ..hint } };
        ui.spacing_mut().item_spacing.x = 3.0;
        match value.slot() {
            Slot::Optional(optional) => {
                self.presence(ui, FieldInfo { hint, ..info }, optional);
                optional.inner().into_iter().for_each(|inner| self.leaf(ui, info, inner.slot()));
            }
            slot => self.leaf(ui, info, slot),
        }
    }

    /// Shows the switch that says whether an optional value is set.
    fn presence(&self, ui: &mut Ui, info: FieldInfo, optional: &mut dyn Optional) {
        let mut is_given = optional.inner().is_some();
        value_editors::flag(ui, &mut is_given, &format!("Set {}", info.label));
        if is_given != optional.inner().is_some() {
            optional.set_present(is_given);
            if let Some(inner) = optional.inner() {
                self.fill_in(info.hint, inner);
            }
        }
    }

    /// Shows fields with a word before each one's label.
    pub fn prefixed_fields(&mut self, ui: &mut Ui, prefix: &str, fields: Vec<Field>) {
        for Field { name, help, hint, value } in fields {
            let label = &title(&format!("{prefix}_{name}"));
            self.part(ui, Step::Field(name), |form, ui| {
                form.value(ui, FieldInfo { label, help, hint }, value)
            });
        }
    }

    /// Has `contents` show the parts of a value, which is how their problems are found.
    pub fn within(&mut self, step: Step, contents: impl FnOnce(&mut Self)) {
        self.path.push(step);
        contents(self);
        self.path.pop();
    }

    /// Shows one part of a value, and under it the problems of that very part.
    fn part(&mut self, ui: &mut Ui, step: Step, contents: impl FnOnce(&mut Self, &mut Ui)) {
        self.path.push(step);
        widgets::steady(ui, &format!("{step:?}"), |ui| contents(self, ui));
        self.show_problems(ui, |path, current| path == current);
        self.path.pop();
    }

    fn show_problems(&self, ui: &mut Ui, is_meant: impl Fn(&[Step], &[Step]) -> bool) {
        for problem in self.problems.iter().filter(|problem| is_meant(&problem.path, &self.path)) {
            widgets::callout(ui, theme::error(), &problem.message);
        }
    }

    fn value(&mut self, ui: &mut Ui, info: FieldInfo, value: &mut dyn Value) {
        let FieldInfo { label, help, .. } = info;
        match value.slot() {
            Slot::Record(record) => {
                let fields = record.declared_fields();
                self.fold(ui, label, help, |_| {}, |form, ui| form.fields(ui, fields))
            }
            Slot::List(list) if info.hint.shown == Shown::AsToggles => toggles::ui(ui, info, list),
            Slot::List(list) => self.list(ui, info, list),
            Slot::Choice(choice) => {
                row(ui, label, help, |ui| {
                    choose(ui, if label.is_empty() { help } else { label }, choice)
                });
                self.payload(ui, choice);
            }
            Slot::Optional(optional) => {
                row(ui, label, help, |ui| self.presence(ui, info, optional));
                let Some(inner) = optional.inner() else { return };
                match inner.slot() {
                    Slot::Record(_) => _ = ui.indent("inner", |ui| self.fields(ui, inner.fields())),
                    Slot::List(_) => self.value(ui, info, inner),
                    _ => self.value(ui, FieldInfo { label: "", ..info }, inner),
                }
            }
            Slot::Rows(rows) => {
                rows::ui(ui, info, rows, &self.palette);
                self.show_problems(ui, is_inside);
            }
            Slot::Properties(properties) => self.fold(
                ui,
                label,
                help,
                |_| {},
                |_, ui| value_editors::properties(ui, properties),
            ),
            slot => self.leaf_row(ui, info, slot),
        }
    }

    fn leaf(&self, ui: &mut Ui, info: FieldInfo, slot: Slot) {
        let name = if info.label.is_empty() { info.help } else { info.label };
        let info = FieldInfo { label: name, ..info };
        match slot {
            Slot::Flag(flag) => value_editors::flag(ui, flag, name),
            Slot::Number(number) => match self.pixels_per_cell {
                Some(factor) if info.hint.is_in_cells => {
                    value_editors::scaled_number(ui, info, number, factor)
                }
                _ => value_editors::number(ui, info, number),
            },
            Slot::Range(ends) => value_editors::range(ui, info, ends),
            Slot::Pair(both) => value_editors::pair(ui, info, both),
            Slot::Text(text) => {
                let has_pictures =
                    matches!(info.hint.names, Some(Names::Prefab | Names::Template | Names::Chunk));
                let pictures = has_pictures.then_some(&*self.known);
                value_editors::text(ui, info, text, &self.suggestions(info.hint), pictures)
            }
            Slot::File(file) => path_field::ui(ui, info, file),
            Slot::Glyph(glyph) => value_editors::glyph(ui, name, glyph),
            Slot::Colour(colour) => value_editors::colour(ui, name, colour),
            Slot::Choice(choice) => choose(ui, name, choice),
            // A seed is edited by its owner, and the other kinds do not fit on one line.
            Slot::Seed(_)
            | Slot::Rows(_)
            | Slot::Properties(_)
            | Slot::Record(_)
            | Slot::List(_)
            | Slot::Optional(_) => {}
        }
    }

    /// The values that a text parameter might hold, each with its label in the menu.
    fn suggestions(&self, hint: Hint) -> Vec<(String, String)> {
        let names = hint.names.or(hint.offers).into_iter().flat_map(|kind| self.known.of(kind));
        let names = names.map(|name| (name.clone(), name.clone()));
        let wants_hex = self.is_hex || hint.presets.iter().all(|preset| preset.hex);
        let presets = hint.presets.iter().filter(|preset| preset.hex == wants_hex);
        let nothing = match hint.names {
            Some(Names::Placed(PlacedBy::Element)) => {
                Some((String::new(), "nothing: only a stamp".into()))
            }
            Some(Names::Prefab | Names::Template) => Some((String::new(), "any".into())),
            Some(Names::Chunk | Names::Container) => Some((String::new(), "none".into())),
            _ => None,
        };
        names
            .chain(nothing)
            .chain(presets.map(|p| (p.value.into(), format!("{} ({})", p.name, p.value))))
            .collect()
    }

    /// Gives a value that was just added a valid name where it must name something, and a valid range.
    fn fill_in(&self, outer: Hint, value: &mut dyn Value) {
        crate::params::visit(value, &mut |path, hint, slot| {
            let hint = if path.is_empty() { outer } else { hint };
            match (&mut *slot, hint.usual, path) {
                (Slot::Range(numbers) | Slot::Pair(numbers), Some(usual), []) => {
                    numbers.iter_mut().for_each(|it| it.set(usual.0))
                }
                (Slot::Number(number), Some(usual), []) => number.set(number.get().max(usual.0)),
                _ => {}
            }
            let options = self.suggestions(hint);
            if let (Slot::Text(text), Some((first, _))) = (slot, options.first())
                && hint.names != Some(Names::Container)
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
            (1..=self.open_depth).contains(&self.path.len()) && !self.begins_folded,
        );
        if self.problems.iter().any(|problem| problem.path.starts_with(&self.path)) {
            state.set_open(true);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 0.0;
            let arrow = if state.is_open() { Symbol::Down } else { Symbol::Right };
            let button =
                Button::new(heading).with(arrow).flat().at_most(ui.available_width() - 84.0);
            let button = ui.add(button);
            ui.ctx().accesskit_node_builder(button.id, |node| node.set_expanded(state.is_open()));
            if button.on_hover_text(help).clicked() {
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
}

fn is_inside(path: &[Step], outer: &[Step]) -> bool {
    path.len() > outer.len() && path.starts_with(outer)
}

/// Shows a menu of the variants of a choice.
pub fn choose(ui: &mut Ui, name: &str, choice: &mut dyn Choice) {
    let menu = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
    let menu = menu.selected_text(RichText::new(title(choice.variant().name))).show_ui(ui, |ui| {
        for (index, variant) in choice.variants().iter().enumerate() {
            let is_chosen = index == choice.chosen();
            if ui
                .selectable_label(is_chosen, title(variant.name))
                .on_hover_text(widgets::with_quotes(variant.help))
                .clicked()
                && !is_chosen
            {
                choice.choose(index);
            }
        }
    });
    menu.response.accessible_name(name).on_hover_text(widgets::with_quotes(choice.variant().help));
}

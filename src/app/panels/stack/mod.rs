//! The pass stack: a card for each pass and group, joined top to bottom.

mod card;

use egui::{Align, Layout, Rect, ScrollArea, Ui, vec2};

use self::card::{Card, INDENT};
use super::{add_menu::AddMenu, menu_items::pass_menu};
use crate::{
    app::{
        command::{Command, Commands},
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{Brush, Preview, Selection, Settings, Tool},
    },
    passes::AnyPass,
    project::{Address, Home, Project, Stack},
};

/// A stack with more entries than this gets a filter, and ways to shorten it.
const SHORT_STACK: usize = 7;

/// The parts of the state that the pass stack uses.
pub struct StackParts<'a> {
    pub project: &'a mut Project,
    pub preview: &'a mut Preview,
    pub selection: &'a mut Selection,
    pub settings: &'a mut Settings,
    pub brush: &'a Brush,
    pub commands: Commands<'a>,
}

#[derive(Default)]
pub struct PassStack {
    add_menu: AddMenu,
    filter: String,
    /// The selection that was last scrolled into view.
    scrolled_to: Option<usize>,
}

/// What the designer did to a card that changes the project.
enum CardEdit {
    Switch,
    Fold,
    Move(Address),
}

impl PassStack {
    pub fn ui(&mut self, ui: &mut Ui, mut parts: StackParts) {
        if parts.project.is_whole_world() {
            widgets::section(ui, "World");
            let advice = "Each level is made by a stack of passes. Choose a level in the World tab, or in the top bar, to change its stack here.";
            return widgets::hint(ui, advice);
        }
        ui.horizontal(|ui| {
            ui.add_space(4.0);
            widgets::section(ui, "Passes");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let add = ui.add(Button::new("Add").with(Symbol::Plus));
                let add = add.on_hover_text("Add a pass under the selected one");
                if let Some(pass) = self.add_menu.show(&add, parts.project.library()) {
                    parts.commands.push(Command::AddPass(pass.into()));
                }
                let is_open = parts.selection.pass().is_none()
                    && parts.selection.picked.is_none()
                    && !parts.brush.is_painting();
                let settings =
                    ui.add(Button::new("Project").with(Symbol::Sliders).toggled(is_open));
                if settings
                    .on_hover_text("Grid, moves, tiles, enemies and requirements (Escape)")
                    .clicked()
                {
                    parts.selection.select_pass(None, parts.preview);
                    parts.commands.push(Command::UseTool(Tool::Select));
                }
            });
        });
        if parts.project.stack().len() > SHORT_STACK {
            self.shorteners(ui, parts.settings, parts.project.floors > 1);
        } else {
            self.filter.clear();
        }
        ui.add_space(2.0);
        let edit =
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.cards(ui, &mut parts));
        match edit.inner {
            Some((index, CardEdit::Move(to))) => {
                parts.selection.move_pass(index, to, parts.project, parts.preview)
            }
            Some((index, edit)) => match (parts.project.node_mut(index), edit) {
                (Some(node), CardEdit::Switch) => node.enabled ^= true,
                (Some(crate::project::Node { pass: AnyPass::Group(group), .. }), _) => {
                    group.folded ^= true
                }
                _ => {}
            },
            None => {}
        }
    }

    fn shorteners(&mut self, ui: &mut Ui, settings: &mut Settings, has_floors: bool) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let compact = Button::symbol(Symbol::Lines, "Compact cards")
                    .toggled(settings.has_compact_cards);
                settings.has_compact_cards ^=
                    ui.add(compact).on_hover_text("Give each pass one line").clicked();
                let name = if has_floors { "This floor" } else { "Running" };
                let running = ui.add(Button::new(name).toggled(settings.hides_idle_passes));
                settings.hides_idle_passes ^=
                    running.on_hover_text("Hide the passes that do not run here").clicked();
                let field =
                    widgets::text_field(&mut self.filter, ui.available_width()).hint_text("Filter");
                ui.add(field)
                    .accessible_name("Filter the passes")
                    .on_hover_text("A word of a pass's name, id or settings");
            });
        });
    }

    /// The indices of the entries that get a card. The selected one always does, and so do a shown one's groups.
    fn shown(&self, stack: &Stack, settings: &Settings, selected: Option<usize>) -> Vec<usize> {
        let filter = self.filter.trim().to_lowercase();
        let matches = |index: usize| {
            let (entry, pass) = (&stack[index], &stack[index].node.pass);
            let words = [entry.node.title(), entry.id.to_string(), pass.title(), pass.summary()];
            words.iter().any(|text| text.to_lowercase().contains(&filter))
        };
        let is_folded =
            |group: usize| matches!(&stack[group].node.pass, AnyPass::Group(it) if it.folded);
        let is_wanted = |index: usize| {
            let is_idle =
                settings.hides_idle_passes && stack.len() > SHORT_STACK && !stack[index].runs;
            match filter.is_empty() {
                true => !is_idle && !stack.groups_of(index).any(is_folded),
                false => !is_idle && [index].into_iter().chain(stack.groups_of(index)).any(matches),
            }
        };
        let is_wanted =
            Vec::from_iter((0..stack.len()).map(|it| is_wanted(it) || Some(it) == selected));
        (0..stack.len())
            .filter(|&index| is_wanted[stack.with_contents(index)].contains(&true))
            .collect()
    }

    fn cards(&mut self, ui: &mut Ui, parts: &mut StackParts) -> Option<(usize, CardEdit)> {
        let (stack, selected) = (parts.project.stack(), parts.selection.pass());
        let is_compact = parts.settings.has_compact_cards && stack.len() > SHORT_STACK;
        let gap = if is_compact { 4.0 } else { 8.0 };
        ui.spacing_mut().item_spacing.y = gap;
        let (mut edit, mut dragged, mut places) = (None, None, Vec::<(usize, Rect)>::new());
        for index in self.shown(&stack, parts.settings, selected) {
            let card = Card {
                stack: &stack,
                index,
                preview: parts.preview,
                is_compact,
                is_selected: selected == Some(index),
            };
            let (response, change) = ui.push_id(&*stack[index].id, |ui| card.show(ui)).inner;
            if let Some(&(_, above)) = places.last() {
                let x = response.rect.left().max(above.left()) + 1.5 * INDENT;
                ui.painter().vline(
                    x,
                    above.bottom()..=response.rect.top(),
                    (2.0, theme::hovered()),
                );
            }
            if selected == Some(index) && self.scrolled_to != selected {
                response.scroll_to_me(None);
            }
            if response.clicked() {
                parts.commands.push(Command::SelectPass(index));
            } else if response.secondary_clicked() || response.drag_started() {
                parts.selection.select_pass(Some(index), parts.preview);
            }
            if response.double_clicked() {
                parts.commands.push(Command::RenamePass);
            }
            response.context_menu(|ui| pass_menu(ui, &mut parts.commands));
            places.push((index, response.rect));
            edit = edit.or(change.map(|change| (index, change)));
            if (response.dragged() || response.drag_stopped()) && stack[index].home != Home::File {
                dragged = Some((index, response));
            }
        }
        self.scrolled_to = selected;
        if places.is_empty() && !stack.is_empty() {
            widgets::hint(ui, "No pass matches that, or runs here.");
        }
        let Some(((index, response), pointer)) = dragged.zip(ui.ctx().pointer_interact_pos())
        else {
            return edit;
        };
        let (to, mark) = drop_place(&stack, &places, pointer.y, gap)?;
        let painter =
            ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Foreground, response.id));
        painter.rect_stroke(mark, 6, (1.5, theme::accent()), egui::StrokeKind::Outside);
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        ui.scroll_to_rect(Rect::from_center_size(pointer, vec2(0.0, 30.0)), None);
        response.drag_stopped().then_some((index, CardEdit::Move(to)))
    }
}

/// Where a card goes that is let go at a height, and the mark that shows that. The middle of a group's card
/// takes it in, and so does the lower half of the group's last card.
fn drop_place(stack: &Stack, cards: &[(usize, Rect)], y: f32, gap: f32) -> Option<(Address, Rect)> {
    let line = |card: Rect, y: f32| Rect::from_x_y_ranges(card.x_range(), y..=y);
    let Some(&(index, card)) = cards.iter().find(|(_, card)| y <= card.bottom() + gap / 2.0) else {
        let (first, last) = (cards.first()?.1, cards.last()?.1);
        return Some((stack.place_after(None), line(first, last.bottom() + gap / 2.0)));
    };
    match stack.end_of_group(index) {
        Some(end) if (y - card.center().y).abs() < card.height() / 4.0 => Some((end, card)),
        _ if y < card.center().y => {
            Some((stack.address(index)?, line(card, card.top() - gap / 2.0)))
        }
        _ => Some((stack.place_under(Some(index)), line(card, card.bottom() + gap / 2.0))),
    }
}

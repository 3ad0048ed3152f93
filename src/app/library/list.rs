//! The Library's shelves, and the cards of the entries on the open one.

use std::cell::OnceCell;

use egui::{Align, Layout, Rect, Role, ScrollArea, Ui, pos2, vec2};

use super::{
    action::ListAction,
    entry::{LibraryEntry, entry_problems, shelf_problems},
    picture::CardPicture,
};
use crate::{
    app::{
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
        state::{EntryId, Owner, Shelf},
    },
    params::{Choice, words::title},
    passes::PrefabKind,
    project::{Problems, Project},
};

const LEAST_CARD_WIDTH: f32 = 98.0;
const CARD_HEIGHT: f32 = 92.0;
/// A shelf with more entries than this gets a search field.
const MOST_UNSEARCHED: usize = 12;

pub struct Card {
    pub id: EntryId,
    pub entry: LibraryEntry,
    /// The card's picture, which is made when the card first comes into view.
    picture: OnceCell<CardPicture>,
}

impl Card {
    /// The cards of a shelf. An entry that is hidden by an earlier one of its name has none.
    pub fn all(project: &Project, shelf: Shelf) -> Vec<Self> {
        let mut cards: Vec<Self> = Vec::new();
        for &owner in shelf.owners() {
            let can_be_hidden = !owner.is_editable() && shelf != Shelf::Prefabs;
            for (index, entry) in LibraryEntry::all(project, shelf, owner).into_iter().enumerate() {
                if !can_be_hidden || cards.iter().all(|card| card.entry.title() != entry.title()) {
                    let id = EntryId { shelf, owner, index };
                    cards.push(Self { id, entry, picture: OnceCell::new() });
                }
            }
        }
        cards.sort_by_key(|card| (card.id.owner != Owner::Project, card.entry.prefab_kind()));
        cards
    }

    fn tags(&self) -> &[String] {
        match &self.entry {
            LibraryEntry::Prefab(prefab) => &prefab.tags,
            _ => &[],
        }
    }

    fn matches(&self, search: &str) -> bool {
        let has_it = |word: &String| word.to_lowercase().contains(&search.trim().to_lowercase());
        has_it(&self.entry.title()) || self.tags().iter().any(has_it)
    }
}

pub struct EntryList<'a> {
    pub project: &'a Project,
    pub problems: &'a Problems,
    pub cards: &'a [Card],
    pub open: EntryId,
    /// Whether to scroll to the open entry's card.
    pub reveals_open: bool,
    pub shows_sheet: bool,
    pub search: &'a mut String,
    pub action: &'a mut Option<ListAction>,
}

impl EntryList<'_> {
    pub fn ui(mut self, ui: &mut Ui) {
        self.shelves(ui);
        ui.separator();
        if self.cards.len() > MOST_UNSEARCHED || !self.search.is_empty() {
            let field = widgets::text_field(self.search, ui.available_width()).hint_text("Search");
            ui.add(field)
                .accessible_name("Search the Library")
                .on_hover_text("Show only the entries with this in their name or tags");
        }
        let shelf = self.open.shelf;
        ScrollArea::vertical().id_salt(shelf).auto_shrink(false).show(ui, |ui| {
            for &owner in shelf.owners() {
                ui.push_id(owner, |ui| self.group(ui, owner));
            }
        });
    }

    fn shelves(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 7.0;
            for shelf in Shelf::ALL {
                let name = title(if shelf == Shelf::Colours { "colours" } else { shelf.field() });
                let has_problem =
                    |owner| shelf_problems(self.problems, shelf, owner).next().is_some();
                let button = ui.add(Button::new(&name).toggled(shelf == self.open.shelf));
                if has_problem(Owner::Project) {
                    let corner = button.rect.right_top() + vec2(-4.0, 4.0);
                    Symbol::Warning.paint(ui.painter(), corner, 11.0, theme::error());
                }
                if button.on_hover_text(shelf.about()).clicked() {
                    *self.action = Some(ListAction::Open(EntryId::first(shelf, Owner::Project)));
                }
            }
        });
    }

    fn group(&mut self, ui: &mut Ui, owner: Owner) {
        let (shelf, all) = (self.open.shelf, self.cards);
        let owned = || all.iter().filter(|card| card.id.owner == owner);
        let cards = Vec::from_iter(owned().filter(|card| card.matches(self.search)));
        if cards.is_empty() && !owner.is_editable() {
            return;
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_height(theme::CONTROL_HEIGHT);
                if owner.is_editable() && (shelf.is_list() || owned().next().is_none()) {
                    let name = format!("New {}", shelf.noun());
                    let button = ui.add(Button::new(&name).with(Symbol::Plus).primary());
                    if button.on_hover_text(shelf.about()).clicked() {
                        *self.action = Some(ListAction::Add(PrefabKind::Room));
                    }
                }
                let heading = match owner {
                    Owner::Project => "Project",
                    Owner::SharedFile => "Shared files",
                    Owner::BuiltIn => "Built in",
                };
                let rect = ui.available_rect_before_wrap();
                widgets::paint_line(ui, rect, heading, theme::strong(13.0), theme::text());
            });
        });
        if owner.is_editable() && shelf == Shelf::Prefabs {
            ui.horizontal_wrapped(|ui| {
                for kind in PrefabKind::all().skip(1) {
                    let name = format!("New {}", kind.noun());
                    if ui.add(Button::new(&name)).on_hover_text(kind.variant().help).clicked() {
                        *self.action = Some(ListAction::Add(kind));
                    }
                }
            });
        }
        if owner.is_editable() && shelf.has_sheet() && owned().next().is_some() {
            let button = ui.add(Button::new("All as one sheet").toggled(self.shows_sheet));
            if button.on_hover_text("Compare and edit them in rows and columns").clicked() {
                *self.action = Some(ListAction::ToggleSheet);
            }
        }
        // A problem of the list as a whole has no card to be shown on.
        for problem in shelf_problems(self.problems, shelf, owner).filter(|it| it.path.len() == 1) {
            widgets::callout(ui, theme::error(), &problem.message);
        }
        let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
        let columns = (((width + gap) / (LEAST_CARD_WIDTH + gap)) as usize).max(1);
        let card_width = ((width + gap) / columns as f32 - gap).floor();
        for of_kind in cards.chunk_by(|a, b| a.entry.prefab_kind() == b.entry.prefab_kind()) {
            if let Some(kind) =
                of_kind[0].entry.prefab_kind().filter(|&kind| kind != PrefabKind::Room)
            {
                let plural = if kind == PrefabKind::Furniture { "" } else { "s" };
                ui.weak(title(&format!("{}{plural}", kind.noun())))
                    .on_hover_text(kind.variant().help);
            }
            for row in of_kind.chunks(columns) {
                ui.horizontal(|ui| row.iter().for_each(|card| self.card(ui, card, card_width)));
            }
        }
        ui.add_space(4.0);
    }

    fn card(&mut self, ui: &mut Ui, card: &Card, width: f32) {
        let (name, is_open) = (card.entry.title(), card.id == self.open);
        let problems = entry_problems(self.problems, card.id);
        let mark = if problems.is_empty() { "" } else { ", with a problem" };
        let label = format!("{name} {}{mark}", card.entry.noun(card.id.shelf));
        let size = vec2(width, CARD_HEIGHT);
        let response = widgets::choice_card(ui, size, Role::ListBoxOption, &label, is_open);
        let rect = response.rect;
        if is_open && self.reveals_open {
            response.scroll_to_me(None);
        }
        if ui.is_rect_visible(rect) {
            let (frame, caption) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - 21.0);
            let picture =
                card.picture.get_or_init(|| CardPicture::of(self.project, card.id, &card.entry));
            picture.paint(ui.painter(), frame);
            let caption =
                Rect::from_min_max(pos2(caption.left() + 2.0, caption.top() + 2.0), caption.max);
            let ink = if problems.is_empty() { theme::text() } else { theme::error() };
            widgets::paint_line(ui, caption, &name, theme::small(), ink);
            if !problems.is_empty() {
                Symbol::Warning.paint(ui.painter(), frame.right_top() + vec2(-9.0, 9.0), 15.0, ink);
            }
        }
        let tags = card.tags().iter().map(|tag| format!("\nTagged {tag}"));
        let problems = problems.iter().map(|problem| format!("\n{}", problem.message));
        if response.on_hover_text(name + &String::from_iter(tags.chain(problems))).clicked() {
            *self.action = Some(ListAction::Open(card.id));
        }
    }
}

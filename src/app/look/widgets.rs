//! The few widgets that every panel is built from.

use crate::{
    grid::{Grid, Point},
    level::{Entity, Icon},
    params::Colour,
    render::{draw_entity, draw_icon},
};
use egui::{
    Align, Align2, Color32, FontId, Layout, Rect, Response, RichText, Role, Sense, StrokeKind,
    TextEdit, Ui, Vec2, Widget, WidgetInfo, pos2, text::LayoutJob, vec2,
};

use super::{ScreenSurface, Symbol, theme};

const SYMBOL_SIZE: f32 = 13.0;
const MARKED_SWATCH: Vec2 = vec2(18.0, 18.0);
pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// The picture to the left of a button's text.
#[derive(Clone, Copy)]
enum ButtonIcon<'a> {
    Symbol(Symbol),
    Swatch(Color32),
    /// A glyph on a swatch.
    Letter(char, Color32),
    /// An icon in some colour, on a swatch.
    Icon(Icon, Colour, Color32),
    Entity(&'a Entity),
}

/// A button with a symbol, a text or both. Its name is always there for a screen reader.
pub struct Button<'a> {
    name: &'a str,
    icon: Option<ButtonIcon<'a>>,
    shows_name: bool,
    is_on: Option<bool>,
    colours: Option<(Color32, Color32)>,
    most_width: f32,
}

impl<'a> Button<'a> {
    pub fn new(name: &'a str) -> Self {
        Self {
            name,
            icon: None,
            shows_name: true,
            is_on: None,
            colours: None,
            most_width: f32::MAX,
        }
    }

    pub fn symbol(symbol: Symbol, name: &'a str) -> Self {
        Self { shows_name: false, ..Self::new(name).with(symbol) }
    }

    pub fn with(self, symbol: Symbol) -> Self {
        Self { icon: Some(ButtonIcon::Symbol(symbol)), ..self }
    }

    pub fn swatch(self, colour: Color32) -> Self {
        Self { icon: Some(ButtonIcon::Swatch(colour)), ..self }
    }

    pub fn entity(entity: &'a Entity, name: &'a str) -> Self {
        Self { shows_name: false, ..Self::new(name).with_entity(entity) }
    }

    pub fn with_entity(self, entity: &'a Entity) -> Self {
        Self { icon: Some(ButtonIcon::Entity(entity)), ..self }
    }

    pub fn letter_on(self, letter: char, swatch: Color32) -> Self {
        Self { icon: Some(ButtonIcon::Letter(letter, swatch)), ..self }
    }

    pub fn icon_on(self, icon: Icon, ink: Colour, swatch: Color32) -> Self {
        Self { icon: Some(ButtonIcon::Icon(icon, ink, swatch)), ..self }
    }

    pub fn toggled(self, is_on: bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }

    pub fn coloured(self, fill: Color32, ink: Color32) -> Self {
        Self { colours: Some((fill, ink)), ..self }
    }

    pub fn primary(self) -> Self {
        self.coloured(theme::accent(), theme::backdrop())
    }

    pub fn flat(self) -> Self {
        self.coloured(Color32::TRANSPARENT, theme::weak_text())
    }

    pub fn at_most(self, most_width: f32) -> Self {
        Self { most_width, ..self }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (fill, ink) = self.colours.unwrap_or(match self.is_on {
            Some(true) => (theme::selected(), theme::text()),
            Some(false) => (theme::card(), theme::text()),
            None => (theme::control(), theme::text()),
        });
        let padding = ui.spacing().button_padding.x;
        let lead = self.icon.map_or(0.0, |_| SYMBOL_SIZE + 6.0);
        let room = self.most_width - lead - 2.0 * padding;
        let text = self.shows_name.then(|| one_line(ui, self.name, theme::body(), ink, room));
        let width = text
            .as_ref()
            .map_or(theme::CONTROL_HEIGHT + 2.0, |t| t.size().x + lead + 2.0 * padding);
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, theme::CONTROL_HEIGHT), Sense::click());
        response.widget_info(|| match self.is_on {
            Some(is_on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, self.name),
            None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.name),
        });
        let fill = if response.hovered() { fill.lerp_to_gamma(theme::text(), 0.1) } else { fill };
        let edge = match self.is_on {
            _ if response.has_focus() => theme::text(),
            Some(true) => theme::accent().gamma_multiply(0.55),
            _ => Color32::TRANSPARENT,
        };
        ui.painter().rect(rect, theme::ROUNDING, fill, (1.0, edge), StrokeKind::Inside);
        if let Some(icon) = self.icon {
            let x = if self.shows_name {
                rect.left() + padding + SYMBOL_SIZE / 2.0
            } else {
                rect.center().x
            };
            let (painter, centre) = (ui.painter(), pos2(x, rect.center().y));
            match icon {
                ButtonIcon::Symbol(symbol) => symbol.paint(painter, centre, SYMBOL_SIZE, ink),
                ButtonIcon::Swatch(colour) => {
                    let square = Rect::from_center_size(centre, Vec2::splat(SYMBOL_SIZE));
                    painter.rect(
                        square,
                        2,
                        colour,
                        (1.0, ink.gamma_multiply(0.5)),
                        StrokeKind::Inside,
                    );
                }
                ButtonIcon::Letter(letter, swatch) => {
                    painter.rect_filled(Rect::from_center_size(centre, MARKED_SWATCH), 3, swatch);
                    let font = FontId::monospace(12.0);
                    painter.text(centre, Align2::CENTER_CENTER, letter, font, Color32::WHITE);
                }
                ButtonIcon::Icon(icon, ink, swatch) => {
                    painter.rect_filled(Rect::from_center_size(centre, MARKED_SWATCH), 3, swatch);
                    let screen = &mut ScreenSurface::at(painter, centre);
                    draw_icon(screen, icon, Point::default(), SYMBOL_SIZE + 1.0, ink);
                }
                ButtonIcon::Entity(entity) => draw_entity(
                    &mut ScreenSurface::at(painter, centre),
                    entity,
                    entity.way_through(BUTTON_GRID),
                    Point::default(),
                    21.0,
                ),
            }
        }
        if let Some(text) = text {
            let corner = pos2(rect.left() + padding + lead, rect.center().y - text.size().y / 2.0);
            ui.painter().galley(corner, text, ink);
        }
        response
    }
}

/// A message as the window shows it. The backticks that set off a name on the command line become quotes.
pub fn with_quotes(message: &str) -> std::borrow::Cow<'_, str> {
    if message.matches('`').count() < 2 {
        return message.into();
    }
    let mut quotes = ['“', '”'].into_iter().cycle();
    message.chars().map(|it| if it == '`' { quotes.next().unwrap_or(it) } else { it }).collect()
}

/// Text on one line, cut short with an ellipsis.
fn one_line(
    ui: &Ui,
    text: &str,
    font: FontId,
    ink: Color32,
    width: f32,
) -> std::sync::Arc<egui::Galley> {
    let mut job = LayoutJob::simple_singleline(with_quotes(text).into(), font, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(0.0));
    ui.painter().layout_job(job)
}

/// Paints text on one line within a rectangle, from its left.
pub fn paint_line(ui: &Ui, rect: Rect, text: &str, font: FontId, ink: Color32) {
    let text = one_line(ui, text, font, ink, rect.width());
    ui.painter().galley(
        Align2::LEFT_CENTER.align_size_within_rect(text.size(), rect).min,
        text,
        ink,
    );
}

/// Shows a toggle button for each option, given as its value, name and tooltip.
pub fn segments<'a, T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    options: impl IntoIterator<Item = (T, impl AsRef<str>, &'a str)>,
) {
    for (value, name, help) in options {
        let button = ui.add(Button::new(name.as_ref()).toggled(value == *chosen));
        if button.on_hover_text(with_quotes(help)).clicked() {
            *chosen = value;
        }
    }
}

/// Paints a picture as large as fits, in the middle of a rectangle.
pub fn paint_picture(painter: &egui::Painter, rect: Rect, picture: &egui::TextureHandle) {
    let size = picture.resolution_vec2();
    let place = Rect::from_center_size(
        rect.center(),
        size * ((rect.size() - vec2(4.0, 4.0)) / size).min_elem(),
    );
    painter.image(picture.id(), place, WHOLE_TEXTURE, Color32::WHITE);
}

/// Shows a picture, scaled so that its longer side has the length `side`.
pub fn picture(ui: &mut Ui, picture: &egui::TextureHandle, side: f32, name: &str) {
    let size = picture.resolution_vec2();
    ui.add(egui::Image::new((picture.id(), size * (side / size.max_elem()))).alt_text(name));
}

/// Shows the background of a selectable card. The caller paints its contents.
pub fn choice_card(ui: &mut Ui, size: Vec2, role: Role, name: &str, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(role, true, is_chosen, name));
    let (fill, edge) = if is_chosen {
        (theme::selected(), theme::accent())
    } else {
        (theme::card(), theme::card())
    };
    ui.painter().rect(rect, theme::ROUNDING, fill, (1.2, edge), StrokeKind::Inside);
    response
}

pub const SWITCH_SIZE: Vec2 = vec2(28.0, 16.0);

pub fn switch(ui: &Ui, rect: Rect, is_on: &mut bool, name: &str) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(("switch", name)), Sense::click());
    *is_on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(Role::Switch, ui.is_enabled(), *is_on, name));
    let (radius, fill) =
        (rect.height() / 2.0, if *is_on { theme::accent() } else { theme::hovered() });
    let edge = if response.has_focus() { theme::text() } else { fill };
    ui.painter().rect(rect, radius, fill, (1.0, edge), StrokeKind::Outside);
    let x = if *is_on { rect.right() - radius } else { rect.left() + radius };
    ui.painter().circle_filled(pos2(x, rect.center().y), radius - 1.5, Color32::from_gray(240));
    response
}

/// Shows controls whose ids do not depend on what is above them. A message that appears there would
/// otherwise take the focus from them.
pub fn steady<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.scope_builder(egui::UiBuilder::new().scope_id(ui.scope_id().with(name)), contents).inner
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).font(theme::strong(13.5)));
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(with_quotes(text)).weak().size(12.0)).wrap());
}

/// Shows a row with a label and its tooltip at the left, and `contents` at the right.
pub fn row<R>(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    labelled(ui, label, help, Sense::hover(), contents).1
}

/// Like [`row`], but a click on the label opens a menu.
pub fn row_with_menu<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    contents: impl FnOnce(&mut Ui) -> R,
    menu: impl FnOnce(&mut Ui),
) -> R {
    // The label takes no focus, so that Tab goes from value to value.
    let (response, result) = labelled(ui, label, help, Sense::CLICK, contents);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, ui.is_enabled(), format!("More for {label}"))
    });
    let popup =
        egui::Popup::menu(&response).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    popup.show(menu);
    result
}

fn labelled<R>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    sense: Sense,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (Response, R) {
    let size = vec2(ui.available_width(), theme::CONTROL_HEIGHT);
    let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        let label_size = vec2((size.x * 0.33).clamp(80.0, 150.0), size.y);
        let (mut rect, response) = ui.allocate_exact_size(label_size, sense);
        let is_lit = sense.senses_click() && response.hovered();
        let ink = if is_lit { theme::text() } else { theme::weak_text() };
        if sense.senses_click() {
            let arrow = rect.right_center() - vec2(3.0, 0.0);
            Symbol::Down.paint(
                ui.painter(),
                arrow,
                9.0,
                if is_lit { ink } else { ink.gamma_multiply(0.5) },
            );
            rect.max.x -= 9.0;
        }
        paint_line(ui, rect, label, theme::body(), ink);
        let response =
            if help.is_empty() { response } else { response.on_hover_text(with_quotes(help)) };
        (response, contents(ui))
    });
    row.inner
}

/// Shows a row with a label and a read-only value.
pub fn fact(ui: &mut Ui, label: &str, value: impl ToString) {
    row(ui, label, "", |ui| ui.add(egui::Label::new(value.to_string()).truncate()));
}

/// A message in a tinted box.
pub fn callout(ui: &mut Ui, colour: Color32, message: &str) {
    let frame = egui::Frame::new().fill(theme::wash(colour)).corner_radius(theme::ROUNDING);
    frame.inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(15.0, 15.0), Sense::hover());
            Symbol::Warning.paint(ui.painter(), rect.center(), 13.0, colour);
            ui.vertical(|ui| {
                ui.add(
                    egui::Label::new(RichText::new(with_quotes(message)).color(colour).size(12.0))
                        .wrap(),
                )
            });
        });
    });
}

/// Shows the value that a menu has chosen, across the width that is left. The caller opens the menu.
pub fn menu_field(ui: &mut Ui, name: &str, value: &str) -> Response {
    let size = vec2(ui.available_width(), theme::CONTROL_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(value.into()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });
    let fill = if response.hovered() { theme::hovered() } else { theme::control() };
    let edge = if response.has_focus() { theme::text() } else { fill };
    ui.painter().rect(rect, theme::ROUNDING, fill, (1.0, edge), StrokeKind::Inside);
    Symbol::Down.paint(ui.painter(), rect.right_center() - vec2(13.0, 0.0), 11.0, theme::text());
    let text = Rect::from_x_y_ranges(rect.left() + 9.0..=rect.right() - 22.0, rect.y_range());
    paint_line(ui, text, value, theme::body(), theme::text());
    response
}

pub fn text_field(text: &mut String, width: f32) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(width).margin(vec2(7.0, 5.0)).char_limit(1024)
}

/// Shows a text field, and returns the new text only when editing ends, because half-typed text may
/// be invalid.
pub fn entered_text(
    ui: &mut Ui,
    name: &str,
    current: String,
    width: f32,
) -> (Response, Option<String>) {
    entered_text_at(ui, ui.scope_id().with(name), name, current, width)
}

/// Like [`entered_text`], for a field with this id.
pub fn entered_text_at(
    ui: &mut Ui,
    id: egui::Id,
    name: &str,
    current: String,
    width: f32,
) -> (Response, Option<String>) {
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| current.clone());
    let response = ui.add(text_field(&mut text, width).id(id)).accessible_name(name);
    let is_entered =
        response.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (response, (is_entered && text != current).then_some(text))
}

/// Like [`entered_text`], but trims the new text, and ignores it if it is empty or unchanged.
pub fn entered_name(
    ui: &mut Ui,
    label: &str,
    current: &str,
    width: f32,
) -> (Response, Option<String>) {
    let (field, entered) = entered_text(ui, label, current.into(), width);
    let entered = entered.map(|name| name.trim().to_owned());
    (field, entered.filter(|name| !name.is_empty() && name != current))
}

/// The grid of an entity that is shown on a button, by which a one-way door's arrow is turned.
pub const BUTTON_GRID: Grid = Grid::square((3, 3));

pub fn entity_icon(ui: &mut Ui, entity: &Entity) {
    let (rect, _) = ui.allocate_exact_size(vec2(22.0, 20.0), Sense::hover());
    draw_entity(
        &mut ScreenSurface::at(ui.painter(), rect.center()),
        entity,
        None,
        Point::default(),
        19.0,
    );
}

//! The menu of the names that a parameter may hold, with a search and with pictures of prefabs.

use egui::{
    Color32, Key, Popup, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo,
    vec2,
};

use crate::{
    app::{
        look::{theme, widgets},
        state::KnownNames,
    },
    params::Rows,
};

const WIDTH: f32 = 230.0;
/// A menu with more names than this gets a search.
const SHORT_MENU: usize = 12;

/// Shows a menu under its button, and returns the value that was chosen. Each of the `options` is a value and
/// its label. `pictures` has the drawings of those that are prefabs.
pub fn name_menu(
    button: &Response,
    current: &str,
    options: &[(String, String)],
    pictures: Option<&KnownNames>,
) -> Option<String> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(WIDTH.max(button.rect.width()));
        let (id, mut is_entered) = (button.id.with("search"), false);
        let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
        let mut search = typed.filter(|_| !button.clicked()).unwrap_or_default();
        if options.len() > SHORT_MENU || pictures.is_some() {
            let field = widgets::text_field(&mut search, ui.available_width()).hint_text("Search");
            let field = ui.add(field).accessible_name("Search the names");
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            field.request_focus();
        }
        let squeezed = |text: &str| text.to_lowercase().replace([' ', '_'], "");
        let wanted = squeezed(&search);
        let found =
            Vec::from_iter(options.iter().filter(|(_, label)| squeezed(label).contains(&wanted)));
        ui.data_mut(|data| data.insert_temp(id, search));
        let mut chosen = found.first().filter(|_| is_entered).map(|(value, _)| value.clone());
        let height = if pictures.is_some() { 44.0 } else { theme::CONTROL_HEIGHT - 2.0 };
        ui.spacing_mut().item_spacing.y = 1.0;
        let list = ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0);
        list.show_rows(ui, height, found.len(), |ui, rows| {
            for (value, label) in &found[rows] {
                let picture = pictures.map(|known| known.drawing(value));
                if entry(ui, label, value == current, height, picture).clicked() {
                    chosen = Some(value.clone());
                }
            }
        });
        if found.is_empty() {
            widgets::hint(ui, "No name matches that.");
        }
        chosen.inspect(|_| ui.close())
    });
    shown?.inner
}

/// `picture` is given if the menu has space for pictures, and holds one if the entry has one.
fn entry(
    ui: &mut Ui,
    label: &str,
    is_chosen: bool,
    height: f32,
    picture: Option<Option<&Rows>>,
) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, label));
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(
            rect,
            theme::ROUNDING,
            if is_chosen { theme::selected() } else { theme::hovered() },
        );
    }
    let mut text = rect.shrink2(vec2(6.0, 0.0));
    if let Some(rows) = picture {
        let place = Rect::from_min_size(rect.min, vec2(1.4 * height, height)).shrink(3.0);
        rows.into_iter().for_each(|rows| paint_rows(ui, place, rows));
        text.min.x = place.right() + 8.0;
    }
    widgets::paint_line(ui, text, label, theme::body(), theme::text());
    response
}

/// Paints a drawing's walls, floor and door sites, with any other glyph as a mark.
fn paint_rows(ui: &Ui, place: Rect, rows: &Rows) {
    let (width, height) = rows.size();
    let cell = (place.size() / vec2(width as f32, height as f32)).min_elem();
    let corner = place.center() - vec2(width as f32, height as f32) * cell / 2.0;
    let mut mesh = egui::Mesh::default();
    // A large drawing is sampled, since its cells would be smaller than a pixel.
    let stride = (1.0 / cell).ceil().max(1.0) as i32;
    for (x, y, glyph) in rows.glyphs().filter(|(x, y, _)| x % stride == 0 && y % stride == 0) {
        let colour = match glyph {
            ' ' => continue,
            '#' => Color32::from_gray(70),
            '.' => Color32::from_gray(170),
            '+' => theme::warning(),
            _ => theme::accent(),
        };
        let min = corner + vec2(x as f32, y as f32) * cell;
        mesh.add_colored_rect(
            Rect::from_min_size(min, egui::Vec2::splat(cell * stride as f32)),
            colour,
        );
    }
    ui.painter().add(mesh);
}

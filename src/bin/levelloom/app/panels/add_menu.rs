//! The searchable menu of passes.

use egui::{
    Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};
use levelloom::internal::passes::AnyPass;

use crate::app::look::{theme, widgets};

const WIDTH: f32 = 380.0;

#[derive(Default)]
pub struct AddMenu {
    search: String,
}

impl AddMenu {
    /// Shows the menu under its button, and returns the pass that was chosen.
    pub fn show(&mut self, button: &Response) -> Option<AnyPass> {
        if button.clicked() {
            self.search.clear();
        }
        let popup = Popup::from_toggle_button_response(button);
        let shown = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let chosen = self.contents(ui);
            if chosen.is_some() {
                ui.close();
            }
            chosen
        });
        shown?.inner
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<AnyPass> {
        ui.set_width(WIDTH);
        let field = widgets::text_field(&mut self.search, WIDTH).hint_text("Search passes");
        let field = ui.add(field).accessible_name("Search passes");
        let passes = matching(&self.search);
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            return passes.into_iter().next();
        }
        field.request_focus();
        if passes.is_empty() {
            widgets::hint(ui, "No pass matches that.");
        }
        let height = (ui.ctx().content_rect().height() - 170.0).min(620.0);
        let (mut chosen, mut family) = (None, None);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for pass in passes {
                if family.replace(pass.family()) != Some(pass.family()) {
                    let title = RichText::new(pass.family().title()).font(theme::strong(12.0));
                    ui.add_space(6.0);
                    ui.label(title.color(theme::of_family(pass.family())));
                }
                if entry(ui, &pass).clicked() {
                    chosen = Some(pass);
                }
            }
        });
        chosen
    }
}

/// The passes that match a search. Matches in the name come before matches in the description.
fn matching(search: &str) -> Vec<AnyPass> {
    let squeezed = |text: &str| text.to_lowercase().replace(' ', "");
    let search = squeezed(search);
    let rank = |pass: &AnyPass| {
        let name = squeezed(pass.name());
        let ways = [
            name.starts_with(&search),
            name.contains(&search),
            squeezed(pass.about()).contains(&search),
        ];
        ways.iter().position(|&matches| matches)
    };
    let mut passes: Vec<AnyPass> = AnyPass::all().filter(|pass| rank(pass).is_some()).collect();
    passes.sort_by_key(rank);
    passes
}

fn entry(ui: &mut Ui, pass: &AnyPass) -> Response {
    let painter = ui.painter().clone();
    let title = painter.layout_no_wrap(pass.title(), theme::strong(13.0), theme::text());
    let about =
        painter.layout(pass.about().into(), theme::small(), theme::weak_text(), WIDTH - 24.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(WIDTH, about.size().y + 28.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::MenuItem, true, format!("Add {}", pass.title()))
    });
    if response.hovered() {
        painter.rect_filled(rect, theme::ROUNDING, theme::hovered());
    }
    painter.galley(rect.min + vec2(8.0, 5.0), title, theme::text());
    painter.galley(rect.min + vec2(8.0, 23.0), about, theme::weak_text());
    response
}

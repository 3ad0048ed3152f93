//! Shows what it takes to cross a room of a side view.

use egui::{Grid, Label, RichText, Ui};

use crate::{
    app::look::{theme, widgets},
    params::words::{capitalised, listed},
    passes::Passages,
};

/// Why Layout will seldom or never use the room, if that is so.
pub fn warning(passages: &Passages) -> Option<String> {
    let Passages { sites, ways, traps } = passages;
    if !traps.is_empty() {
        let doors = if traps.len() == 1 { "door" } else { "doors" };
        return Some(format!(
            "A player who comes in by {doors} {} can get stuck. Add a ladder or a ledge out of \
             the pit, or make it deadly.",
            listed(traps)
        ));
    }
    (sites.len() > 1 && !ways.iter().any(|way| way.needs.is_possible())).then(|| {
        "It cannot be crossed with the project's moves, so it can only be a dead end. Put door sites \
         level with a floor, or add ladders and ledges."
            .into()
    })
}

/// A row for each way between the numbered door sites, with who can take it.
pub fn table(ui: &mut Ui, passages: &Passages) {
    if passages.ways.is_empty() {
        return widgets::hint(ui, "With one door site, it is a dead end.");
    }
    widgets::hint(ui, "Who can get from door to door:");
    let help = "Who can cross the room between its numbered door sites. Layout uses a drop for a \
                one-way link, and a way that takes an ability for a link that needs it";
    Grid::new("passages").min_row_height(0.0).spacing([14.0, 3.0]).num_columns(2).show(ui, |ui| {
        for way in &passages.ways {
            let ink = match &way.needs {
                needs if needs.is_nothing() => ui.visuals().text_color(),
                needs if needs.is_possible() => theme::warning(),
                _ => theme::weak_text(),
            };
            let doors = RichText::new(way.label()).color(theme::weak_text());
            ui.label(doors).on_hover_text(help);
            let needs = RichText::new(capitalised(&way.needs.to_string())).color(ink);
            ui.add(Label::new(needs).wrap()).on_hover_text(help);
            ui.end_row();
        }
    });
}

//! The tables of Map Elements and of rooms.

use egui::{Align, FontId, Label, Layout, RichText, Sense, Ui, text::LayoutJob};
use egui_extras::{Column, TableBuilder};

use super::level::describe_element;
use crate::{
    analysis::{Analysis, METRICS, RegionRole},
    app::{
        look::{theme, widgets},
        state::{Pick, Preview, Selection},
    },
    level::{ElementId, RegionId},
    params::words::title,
    render::inks,
};

const ROW_HEIGHT: f32 = 22.0;
/// The row of a required room has a second line, for the rest of its reason.
const REASON_HEIGHT: f32 = 13.0;
const HEADINGS: [&str; 4] = ["Room", "Cells", "Links", "Role"];

#[derive(Default)]
pub struct Tables {
    shows_metrics: bool,
    /// The revision of the level that was last measured, and its metrics.
    metrics: Option<(u64, [f32; METRICS.len()])>,
    sorted_by: usize,
    is_reversed: bool,
    /// The rooms in the table's order.
    order: Vec<RegionId>,
    /// The revision, the column and the direction that `order` was made for.
    ordered_for: Option<(u64, usize, bool)>,
    scrolled_to: Option<RegionId>,
}

impl Tables {
    pub fn ui(&mut self, ui: &mut Ui, preview: &Preview, selection: &mut Selection) {
        ui.take_available_space();
        let Some(analysis) = preview.analysis() else {
            return widgets::hint(ui, "Working out the room graph…");
        };
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().item_spacing.y = 2.0;
        let views = [
            (false, "Elements and rooms", "The Map Elements and the rooms"),
            (true, "Metrics", "The numbers that a survey measures"),
        ];
        ui.horizontal(|ui| widgets::segments(ui, &mut self.shows_metrics, views));
        ui.add_space(4.0);
        if self.shows_metrics {
            return self.metrics(ui, analysis, preview.revision());
        }
        let element = elements(ui, analysis, selection.element(preview));
        ui.add_space(8.0);
        self.sort(analysis, preview.revision());
        let room = self.rooms(ui, analysis, selection.region(preview));
        selection.picked = element.or(room).or(selection.picked);
    }

    fn metrics(&mut self, ui: &mut Ui, analysis: &Analysis, revision: u64) {
        self.metrics.take_if(|(measured, _)| *measured != revision);
        let (_, values) = self.metrics.get_or_insert_with(|| {
            (revision, METRICS.each_ref().map(|metric| (metric.of)(analysis)))
        });
        let height = ui.available_height();
        table(ui, "metrics", height)
            .striped(true)
            .column(Column::exact(140.0))
            .column(Column::remainder())
            .body(|body| {
                body.rows(ROW_HEIGHT, METRICS.len(), |mut row| {
                    let (measure, value) = (METRICS[row.index()].measure, values[row.index()]);
                    row.col(|ui| _ = ui.weak(title(measure.name)));
                    row.col(|ui| _ = ui.label(measure.show(value)));
                    row.response().on_hover_text(measure.help);
                });
            });
    }

    fn sort(&mut self, analysis: &Analysis, revision: u64) {
        let rooms = analysis.rooms();
        let wanted = Some((revision, self.sorted_by, self.is_reversed));
        if self.ordered_for != wanted {
            let mut ids = Vec::from_iter(rooms.room_ids());
            let keys = |id: RegionId| {
                [
                    id.index(),
                    rooms.regions[id].size as usize,
                    rooms.degree(id),
                    analysis.role(id) as usize,
                ]
            };
            ids.sort_by_cached_key(|&id: &RegionId| keys(id)[self.sorted_by]);
            if self.is_reversed {
                ids.reverse();
            }
            (self.order, self.ordered_for) = (ids, wanted);
        }
    }

    fn rooms(
        &mut self,
        ui: &mut Ui,
        analysis: &Analysis,
        selected: Option<RegionId>,
    ) -> Option<Pick> {
        let rooms = analysis.rooms();
        let (width, height) = (ui.available_width(), ui.available_height() - ROW_HEIGHT - 4.0);
        let has_names = analysis.map.laid_out().next().is_some();
        let mut table = table(ui, "rooms", height)
            .striped(true)
            .column(Column::exact(if has_names { 0.29 * width } else { 52.0 }).clip(true))
            .columns(Column::exact((0.115 * width).min(54.0)), 2)
            .column(Column::remainder());
        if std::mem::replace(&mut self.scrolled_to, selected) != selected
            && let Some(row) = self.order.iter().position(|&id| Some(id) == selected)
        {
            table = table.scroll_to_row(row, None);
        }
        let table = table.header(ROW_HEIGHT, |mut header| {
            for (column, heading) in HEADINGS.into_iter().enumerate() {
                let arrow = [" ↑", " ↓"][usize::from(self.is_reversed)];
                let arrow = if column == self.sorted_by { arrow } else { "" };
                let (_, cell) = header.col(|ui| {
                    _ = ui.label(RichText::new(format!("{heading}{arrow}")).small().weak())
                });
                if cell.on_hover_text(format!("Sort by {}", heading.to_lowercase())).clicked() {
                    self.is_reversed = column == self.sorted_by && !self.is_reversed;
                    self.sorted_by = column;
                }
            }
        });
        let mut picked = None;
        table.body(|body| {
            let heights = self.order.iter().map(|&id| match analysis.role(id) {
                RegionRole::Required => ROW_HEIGHT + REASON_HEIGHT,
                _ => ROW_HEIGHT,
            });
            body.heterogeneous_rows(heights, |mut row| {
                let id = self.order[row.index()];
                row.set_selected(Some(id) == selected);
                let tags = &rooms.regions[id].tags;
                let name = crate::level::Plan::room_name(tags)
                    .or_else(|| tags.iter().map(String::as_str).find(|tag| !tag.contains(':')));
                let name =
                    name.map_or(id.index().to_string(), |name| format!("{} {name}", id.index()));
                row.col(|ui| _ = ui.add(Label::new(name).truncate()));
                for number in [rooms.regions[id].size as usize, rooms.degree(id)] {
                    row.col(|ui| _ = ui.label(number.to_string()));
                }
                let role = analysis.role(id);
                let end = [(rooms.start, " · start"), (rooms.exit, " · exit")]
                    .into_iter()
                    .find(|end| end.0 == Some(id));
                let end = end.map_or("", |end| end.1);
                let (text, ink) = match analysis.crossings() {
                    Some(it) if role != RegionRole::CutOff && it.is_out_of_reach(analysis, id) => {
                        (format!("out of reach{end}"), inks::ALARM)
                    }
                    _ => (analysis.describe_role(id) + end, inks::of_role(role)),
                };
                let ink = theme::readable(ink);
                let mut text =
                    LayoutJob::simple(text, FontId::proportional(12.0), ink, f32::INFINITY);
                text.wrap.max_rows = if role == RegionRole::Required { 2 } else { 1 };
                row.col(|ui| _ = ui.add(Label::new(text).wrap()));
                if row.response().clicked() {
                    picked = Some(Pick::Room(rooms.regions[id].centre));
                }
            });
        });
        picked
    }
}

fn table<'a>(ui: &'a mut Ui, name: &str, height: f32) -> TableBuilder<'a> {
    let table = TableBuilder::new(ui).id_salt(name).sense(Sense::click());
    table
        .cell_layout(Layout::left_to_right(Align::Center))
        .min_scrolled_height(0.0)
        .max_scroll_height(height.max(0.0))
}

fn elements(ui: &mut Ui, analysis: &Analysis, selected: Option<ElementId>) -> Option<Pick> {
    let count = analysis.map.elements().len();
    if count == 0 {
        widgets::hint(ui, "No Map Elements at this frame.");
        return None;
    }
    let (mut picked, height, width) = (None, 0.36 * ui.available_height(), ui.available_width());
    let columns = table(ui, "elements", height).column(Column::exact(0.54 * width).clip(true));
    columns.column(Column::remainder().clip(true)).body(|body| {
        body.rows(ROW_HEIGHT + 2.0, count, |mut row| {
            let id = ElementId::new(row.index());
            let element = describe_element(analysis, id);
            row.set_selected(Some(id) == selected);
            row.col(|ui| {
                if let Some(entity) = element.icon {
                    widgets::entity_icon(ui, entity);
                }
                ui.add(Label::new(element.title).truncate());
            });
            row.col(|ui| {
                let place = Label::new(RichText::new(element.place).small().weak()).truncate();
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(place));
            });
            if row.response().clicked() {
                picked = Some(Pick::Element(id));
            }
        });
    });
    picked
}

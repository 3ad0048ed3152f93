//! The counts of things and the metrics, for a whole run and for each floor.

use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::run::SurveyRun;
use crate::{
    app::look::{theme, widgets},
    params::words::capitalised,
    survey::Table,
};

const ROW_HEIGHT: f32 = 20.0;
const NAME_WIDTH: f32 = 164.0;
/// The least and the greatest width of a column of numbers.
const CELL_WIDTHS: (f32, f32) = (56.0, 72.0);

#[derive(Default)]
pub struct Tables {
    /// The run's revision, and how many columns there was room for.
    made_for: Option<((u64, usize), usize)>,
    tables: Vec<Table>,
    search: String,
}

/// A line of the page: whether it is a heading, its name and its cells.
type Line<'a> = (bool, &'a str, &'a [String]);

impl Tables {
    pub fn ui(&mut self, ui: &mut Ui, run: &SurveyRun) {
        let room = ui.available_width() - NAME_WIDTH - 12.0;
        let columns = (room / CELL_WIDTHS.0) as usize;
        let wanted = (run.revision(), columns);
        if self.made_for.replace(wanted) != Some(wanted) {
            self.tables = run.tally.tables(columns);
        }
        let field =
            widgets::text_field(&mut self.search, 200.0).hint_text("Find a thing or a metric");
        ui.add(field).accessible_name("Find a thing or a metric");
        if run.tally.has_depths() {
            widgets::hint(
                ui,
                "A run is the floors of one seed, added up. What failed is left out.",
            );
        }
        let lines = self.lines();
        if lines.is_empty() && !run.rows.is_empty() {
            widgets::hint(
                ui,
                "Nothing to show: no level met the requirements, or no name matches.",
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::both().id_salt("totals").auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, shown| {
            shown.for_each(|index| show_line(ui, lines[index], room, index % 2 == 1));
        });
    }

    /// The rows whose names have the text that is searched for, each table's under its heading.
    fn lines(&self) -> Vec<Line<'_>> {
        let (wanted, mut lines) = (self.search.trim().to_lowercase().replace(' ', "_"), Vec::new());
        for Table { title, headings, rows } in &self.tables {
            let is_wanted = |name: &str| name.to_lowercase().replace(' ', "_").contains(&wanted);
            let mut rows = rows.iter().filter(|(name, _)| is_wanted(name)).peekable();
            if rows.peek().is_some() {
                if !lines.is_empty() {
                    lines.push((true, "", &[][..]));
                }
                lines.push((true, title, headings));
                lines.extend(rows.map(|(name, cells)| (false, &**name, &**cells)));
            }
        }
        lines
    }
}

/// Shows a line whose cells share `room`, unless that would make them too narrow.
fn show_line(ui: &mut Ui, (is_heading, name, cells): Line, room: f32, is_striped: bool) {
    let width = (room / cells.len().max(1) as f32).clamp(CELL_WIDTHS.0, CELL_WIDTHS.1);
    let (_, line) = ui.allocate_space(vec2(NAME_WIDTH + width * cells.len() as f32, ROW_HEIGHT));
    if is_striped && !is_heading {
        ui.painter().rect_filled(line, 0, theme::panel());
    }
    let mut put = |left: f32, width: f32, layout: Layout, text: &str| {
        let rect = Rect::from_min_size(line.min + vec2(left, 0.0), vec2(width - 4.0, ROW_HEIGHT));
        let text = match is_heading {
            true => RichText::new(capitalised(text)).font(theme::strong(12.0)),
            false => RichText::new(text).font(theme::small()),
        };
        ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
            .add(Label::new(text).truncate());
    };
    put(4.0, NAME_WIDTH, Layout::left_to_right(Align::Center), name);
    for (column, cell) in cells.iter().enumerate() {
        put(NAME_WIDTH + width * column as f32, width, Layout::right_to_left(Align::Center), cell);
    }
}

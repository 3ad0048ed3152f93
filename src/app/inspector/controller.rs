//! The form for the controller and the body of a side view, with the jump that they give.

use egui::{DragValue, Ui};

use super::arc;
use crate::{
    app::{
        background::Worker,
        form::Form,
        look::{theme, widgets},
    },
    level::{Ability, Body, Physics},
    params::{Step, Value},
    progression::side_view::{Clearance, clearance},
};

const USUAL_TILE: u32 = 16;
const LARGEST_TILE: u32 = 1024;
/// The proof counts on no more jumps in the air than this.
const MOST_AIR_JUMPS: usize = 3;

/// What a controller clears.
#[derive(Clone, Copy)]
struct Clearances {
    plain: Clearance,
    /// With the abilities that a player has from the start.
    able: Clearance,
}

pub struct ControllerForm {
    is_in_pixels: bool,
    /// The pixels to a cell. They only convert what is typed, and so are no part of the project.
    tile_size: u32,
    worker: Worker<(Physics, Body), Clearances>,
    requested: Option<(Physics, Body)>,
    /// The last result. It stays while the next is found, so that a drag does not flicker.
    clearances: Option<Clearances>,
}

fn measure((physics, body): (Physics, Body)) -> Clearances {
    let plain = clearance(&Physics { abilities: Vec::new(), ..physics.clone() }, &body);
    let able = if physics.abilities.is_empty() { plain } else { clearance(&physics, &body) };
    Clearances { plain, able }
}

fn describe(Clearance { ledge, gap }: Clearance) -> String {
    let one =
        |noun, size| if size == 0 { format!("no {noun}") } else { format!("a {noun} of {size}") };
    format!("{} and {}", one("ledge", ledge), one("gap", gap))
}

impl ControllerForm {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            is_in_pixels: false,
            tile_size: USUAL_TILE,
            worker: Worker::new(ctx, measure),
            requested: None,
            clearances: None,
        }
    }

    /// Shows the form. `body` is the project's own or else the usual one.
    pub fn ui(&mut self, ui: &mut Ui, form: &mut Form, physics: &mut Physics, body: &mut Body) {
        // The picture's place keeps its height, so that no slider moves while it is dragged.
        ui.vertical(|ui| {
            ui.set_min_height(arc::HEIGHT + 44.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            match physics.problem() {
                Some(problem) => widgets::callout(ui, theme::error(), &problem),
                None => self.jump(ui, physics, body),
            }
        });
        self.units(ui);
        form.pixels_per_cell = self.is_in_pixels.then_some(self.tile_size.into());
        let (numbers, mut others): (Vec<_>, Vec<_>) =
            physics.fields().into_iter().partition(|field| {
                matches!(field.name, "speed" | "gravity" | "jump_speed" | "max_fall")
            });
        form.within(Step::Field("moves"), |form| form.fields(ui, numbers));
        form.within(Step::Field("body"), |form| form.prefixed_fields(ui, "body", body.fields()));
        // The abilities come last, next to the count of jumps in the air.
        others.sort_by_key(|field| field.name == "abilities");
        form.within(Step::Field("moves"), |form| form.fields(ui, others));
        air_jumps(ui, &mut physics.abilities);
        form.pixels_per_cell = None;
    }

    fn jump(&mut self, ui: &mut Ui, physics: &Physics, body: &Body) {
        let wanted = (physics.clone(), body.clone());
        if self.requested.as_ref() != Some(&wanted) {
            self.worker.request(self.requested.insert(wanted).clone());
        }
        if let Some(answer) = self.worker.receive() {
            self.clearances = answer.ok();
        }
        let Some(Clearances { plain, able }) = self.clearances else { return };
        arc::ui(ui, physics, body, plain);
        ui.label(format!("Clears {}.", describe(plain)))
            .on_hover_text("In cells, with the jump cut by the margin");
        let (height, length) = (physics.jump_height(), physics.jump_length());
        let more = match able == plain {
            true => format!("The jump is {height:.2} cells high and {length:.2} long."),
            false => format!("With its abilities, {}.", describe(able)),
        };
        widgets::hint(ui, &more);
    }

    fn units(&mut self, ui: &mut Ui) {
        widgets::row(ui, "Units", "What the lengths below are in. Times are in seconds", |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let units = [
                (false, "Cells", "As the project keeps them"),
                (true, "Pixels", "As your game's controller has them"),
            ];
            widgets::segments(ui, &mut self.is_in_pixels, units);
        });
        if self.is_in_pixels {
            let help = "The pixels along one side of a cell in your game. Set it before the rest";
            widgets::row(ui, "Tile size", help, |ui| {
                let size = DragValue::new(&mut self.tile_size).range(1..=LARGEST_TILE).speed(0.2);
                ui.add(size.update_while_editing(false)).accessible_name("Tile size");
                ui.weak("pixels");
            });
        }
    }
}

/// Shows how often `AirJump` is among a player's abilities, if it is there at all.
fn air_jumps(ui: &mut Ui, abilities: &mut Vec<Ability>) {
    let mut count = abilities.iter().filter(|&&it| it == Ability::AirJump).count();
    if count == 0 {
        return;
    }
    widgets::row(ui, "Air jumps", "How many jumps in the air a player has from the start", |ui| {
        let drag =
            DragValue::new(&mut count).range(1..=MOST_AIR_JUMPS).clamp_existing_to_range(false);
        if ui.add(drag.speed(0.03)).accessible_name("Air jumps").changed() {
            abilities.retain(|&it| it != Ability::AirJump);
            abilities.splice(..0, std::iter::repeat_n(Ability::AirJump, count));
        }
    });
}

//! A dungeon's floors side by side, each with its picture and its verdict.

use std::collections::BTreeMap;

use egui::{Align2, Rect, Role, ScrollArea, TextureHandle, TextureOptions, Ui, vec2};

use crate::{
    app::{
        background::Worker,
        look::{Symbol, theme, thumbnail, widgets},
        state::{Grade, Preview, VerdictText},
    },
    engine::Generator,
    project::Project,
};

const CARD_HEIGHT: f32 = 66.0;
/// The cards share the strip's width, within these limits. Beyond them the strip scrolls.
const CARD_WIDTHS: egui::Rangef = egui::Rangef { min: 40.0, max: 96.0 };
const GAP: f32 = 4.0;

/// The parts of the state that the strip uses.
pub struct FloorStripParts<'a> {
    pub project: &'a mut Project,
    pub preview: &'a Preview,
}

struct Floor {
    picture: TextureHandle,
    verdict: VerdictText,
    /// Whether the floor was generated from the current project. An older floor is shown until it
    /// is replaced.
    is_current: bool,
}

pub struct FloorStrip {
    generator: Worker<Project, (u32, Floor)>,
    /// The project that the floors are of, at depth 1 and without its art.
    design: Option<Project>,
    floors: BTreeMap<u32, Floor>,
    /// The depth that was last scrolled into view.
    scrolled_to: u32,
}

impl FloorStrip {
    pub fn new(ctx: &egui::Context) -> Self {
        let textures = ctx.clone();
        let generate = move |project: Project| {
            let outcome = Generator::plain().run(&project);
            let image = thumbnail(&outcome.analysis.map, None, 2.0 * CARD_WIDTHS.max);
            let picture = textures.load_texture("floor", image, TextureOptions::LINEAR);
            let verdict = VerdictText::of_problems(&project, &project.problems())
                .unwrap_or_else(|| VerdictText::of(&outcome, false));
            (project.depth, Floor { picture, verdict, is_current: true })
        };
        Self {
            generator: Worker::new(ctx, generate),
            design: None,
            floors: BTreeMap::new(),
            scrolled_to: 0,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, FloorStripParts { project, preview }: FloorStripParts) {
        // The project is within its limits only between edits, so the strip follows the level in view.
        let is_settled = preview.pending().is_none() && !preview.is_cancelled();
        self.follow(project);
        let share = (ui.available_width() + GAP) / project.floors as f32 - GAP;
        let (size, mut wanted) = (vec2(CARD_WIDTHS.clamp(share.floor()), CARD_HEIGHT), None);
        ScrollArea::horizontal().id_salt("floors").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for depth in 1..=project.floors {
                    let floor = self.floors.get(&depth);
                    let card = card(ui, size, depth, floor, depth == project.depth);
                    if depth == project.depth
                        && std::mem::replace(&mut self.scrolled_to, depth) != depth
                    {
                        card.scroll_to_me(None);
                    }
                    if ui.is_rect_visible(card.rect) && floor.is_none_or(|it| !it.is_current) {
                        wanted.get_or_insert(depth);
                    }
                    if card.clicked() {
                        project.depth = depth;
                    }
                }
            })
        });
        if let Some(depth) = wanted.filter(|_| is_settled && self.generator.pending().is_none())
            && project.limit_problems().is_empty()
        {
            self.generator.request(Project { depth, ..project.without_art() });
        }
    }

    /// Collects a floor that is ready, and drops it if the design has changed since it was
    /// requested.
    fn follow(&mut self, project: &Project) {
        let design = Some(Project { depth: 1, ..project.without_art() });
        if self.design != design {
            self.design = design;
            self.generator.cancel();
            self.floors.values_mut().for_each(|floor| floor.is_current = false);
        }
        // A pass's panic is part of the floor's verdict, so an error here has no other cause to tell.
        self.floors.extend(self.generator.receive().and_then(Result::ok));
    }
}

fn card(
    ui: &mut Ui,
    size: egui::Vec2,
    depth: u32,
    floor: Option<&Floor>,
    is_chosen: bool,
) -> egui::Response {
    let headline = floor.filter(|it| it.is_current).map(|it| it.verdict.headline.as_str());
    let name = format!("Floor {depth}: {}", headline.unwrap_or("generating"));
    let response = widgets::choice_card(ui, size, Role::RadioButton, &name, is_chosen);
    let (painter, inner) = (ui.painter(), response.rect.shrink(4.0));
    let (picture_area, caption) = inner.split_top_bottom_at_y(inner.bottom() - 16.0);
    painter.rect_filled(picture_area, 3, theme::CANVAS);
    let at = |caption: Rect, x: f32| egui::pos2(x, caption.center().y + 1.0);
    painter.text(
        at(caption, inner.left() + 2.0),
        Align2::LEFT_CENTER,
        depth,
        theme::strong(12.0),
        theme::text(),
    );
    let Some(Floor { picture, verdict, is_current }) = floor else { return response };
    widgets::paint_picture(painter, picture_area, picture);
    if *is_current {
        let symbol = if verdict.grade == Grade::Good { Symbol::Tick } else { Symbol::Warning };
        symbol.paint(painter, at(caption, inner.right() - 8.0), 11.0, verdict.grade.colour());
    }
    response.on_hover_text(format!("{name}\n{}", verdict.detail))
}

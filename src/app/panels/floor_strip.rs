//! A dungeon's floors or a world's levels side by side, each with its picture and its verdict.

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

/// What a card goes to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Floor(u32),
    /// A level of a world, or with an empty id the whole.
    Level(String),
}

impl Place {
    fn of(project: &Project) -> Self {
        if project.world.is_some() {
            Self::Level(project.level.clone())
        } else {
            Self::Floor(project.depth)
        }
    }

    fn all(project: &Project) -> Vec<Self> {
        match &project.world {
            Some(world) => {
                [String::new()].into_iter().chain(world.ids()).map(Self::Level).collect()
            }
            None => (1..=project.floors).map(Self::Floor).collect(),
        }
    }

    fn go(&self, project: &mut Project) {
        match self {
            Self::Floor(depth) => project.depth = *depth,
            // The verdict says so if the level has no stack.
            Self::Level(id) => _ = project.set_level(id),
        }
    }

    /// A copy of the project at this place, without its art.
    fn bare(&self, project: &Project) -> Project {
        let mut project = project.without_art();
        self.go(&mut project);
        project
    }

    /// Its caption, and its name in full.
    fn names(&self) -> [String; 2] {
        match self {
            Self::Floor(depth) => [depth.to_string(), format!("Floor {depth}")],
            Self::Level(id) if id.is_empty() => ["World".into(), "World".into()],
            Self::Level(id) => [id.clone(), format!("Level {id}")],
        }
    }
}

struct Floor {
    picture: TextureHandle,
    verdict: VerdictText,
    /// Whether the floor was generated from the current project. An older floor is shown until it
    /// is replaced.
    is_current: bool,
}

pub struct FloorStrip {
    generator: Worker<(Place, Project), (Place, Floor)>,
    /// The project that the floors are of, at its first place and without its art.
    design: Option<Project>,
    floors: BTreeMap<Place, Floor>,
    /// The place that was last scrolled into view.
    scrolled_to: Option<Place>,
}

impl FloorStrip {
    pub fn new(ctx: &egui::Context) -> Self {
        let textures = ctx.clone();
        let generate = move |(place, project): (Place, Project)| {
            let outcome = Generator::plain().run(&project);
            let image = thumbnail(&outcome.analysis.map, None, 2.0 * CARD_WIDTHS.max);
            let picture = textures.load_texture("floor", image, TextureOptions::LINEAR);
            let verdict = VerdictText::of_problems(&project, &project.problems())
                .unwrap_or_else(|| VerdictText::of(&outcome, false));
            (place, Floor { picture, verdict, is_current: true })
        };
        Self {
            generator: Worker::new(ctx, generate),
            design: None,
            floors: BTreeMap::new(),
            scrolled_to: None,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, FloorStripParts { project, preview }: FloorStripParts) {
        // The project is within its limits only between edits, so the strip follows the level in view.
        let is_settled = preview.pending().is_none() && !preview.is_cancelled();
        self.follow(project);
        let (places, chosen) = (Place::all(project), Place::of(project));
        let share = (ui.available_width() + GAP) / places.len() as f32 - GAP;
        let (size, mut wanted) = (vec2(CARD_WIDTHS.clamp(share.floor()), CARD_HEIGHT), None);
        ScrollArea::horizontal().id_salt("floors").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for place in places {
                    let floor = self.floors.get(&place);
                    let card = card(ui, size, &place, floor, place == chosen);
                    if place == chosen
                        && self.scrolled_to.replace(place.clone()).as_ref() != Some(&place)
                    {
                        card.scroll_to_me(None);
                    }
                    if card.clicked() {
                        place.go(project);
                    }
                    if ui.is_rect_visible(card.rect) && floor.is_none_or(|it| !it.is_current) {
                        wanted.get_or_insert(place);
                    }
                }
            })
        });
        if let Some(place) = wanted.filter(|_| is_settled && self.generator.pending().is_none())
            && project.limit_problems().is_empty()
        {
            self.generator.request((place.clone(), place.bare(project)));
        }
    }

    /// Collects a floor that is ready, and drops it if the design has changed since it was
    /// requested.
    fn follow(&mut self, project: &Project) {
        let design = Some(Place::all(project)[0].bare(project));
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
    place: &Place,
    floor: Option<&Floor>,
    is_chosen: bool,
) -> egui::Response {
    let headline = floor.filter(|it| it.is_current).map(|it| it.verdict.headline.as_str());
    let [short, full] = place.names();
    let name = format!("{full}: {}", headline.unwrap_or("generating"));
    let response = widgets::choice_card(ui, size, Role::RadioButton, &name, is_chosen);
    let (painter, inner) = (ui.painter(), response.rect.shrink(4.0));
    let (picture_area, caption) = inner.split_top_bottom_at_y(inner.bottom() - 16.0);
    painter.rect_filled(picture_area, 3, theme::CANVAS);
    let at = |caption: Rect, x: f32| egui::pos2(x, caption.center().y + 1.0);
    // A long name is cut off before the verdict's mark.
    painter.with_clip_rect(inner.with_max_x(inner.right() - 15.0).expand2(vec2(0.0, 4.0))).text(
        at(caption, inner.left() + 2.0),
        Align2::LEFT_CENTER,
        short,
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

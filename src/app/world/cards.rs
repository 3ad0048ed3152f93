//! The picture and the verdict of each floor or level, which are generated one by one while the World tab is open.

use std::collections::BTreeMap;

use egui::{TextureHandle, TextureOptions};

use crate::{
    app::{
        background::Worker,
        look::thumbnail,
        state::{Preview, VerdictText},
    },
    engine::Generator,
    level::Plan,
    passes::FlowLike,
    project::Project,
};

/// The texels along the longer side of a picture.
const PICTURE_SIDE: f32 = 256.0;

/// What a card shows.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Floor(u32),
    /// A level of a world, or with an empty id the whole.
    Level(String),
}

impl Place {
    pub const WHOLE_WORLD: Self = Self::Level(String::new());

    pub fn of(project: &Project) -> Self {
        if project.has_world() {
            Self::Level(project.level.clone())
        } else {
            Self::Floor(project.depth)
        }
    }

    pub fn go(&self, project: &mut Project) {
        match self {
            Self::Floor(depth) => project.depth = *depth,
            // The verdict says so if the level has no stack.
            Self::Level(id) => _ = project.set_level(id),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Floor(depth) => format!("Floor {depth}"),
            Self::Level(id) => format!("Level {id}"),
        }
    }

    /// A copy of the project at this place, without its art or the positions of its cards.
    fn bare(&self, project: &Project) -> Project {
        let mut project = project.without_art();
        project.world.iter_mut().for_each(|world| world.pin(&[]));
        self.go(&mut project);
        project
    }
}

pub struct Card {
    pub picture: TextureHandle,
    pub verdict: VerdictText,
    /// The plan of a whole world.
    pub plan: Option<Plan>,
    /// An old card stays in view until the new one is there, so that the tab does not flicker.
    pub is_current: bool,
}

pub struct Cards {
    generator: Worker<(Place, Project), (Place, Card)>,
    /// The bare project that the cards are of.
    design: Option<Project>,
    cards: BTreeMap<Place, Card>,
}

impl Cards {
    pub fn new(ctx: &egui::Context) -> Self {
        let (mut generator, textures) = (Generator::plain(), ctx.clone());
        let generate = move |(place, project): (Place, Project)| {
            let outcome = generator.run(&project);
            let image = thumbnail(&outcome.finished().map, None, PICTURE_SIDE);
            let picture = textures.load_texture("level", image, TextureOptions::LINEAR);
            let verdict = VerdictText::of_problems(&project, &project.problems())
                .unwrap_or_else(|| VerdictText::of(&outcome, false));
            (place, Card { picture, verdict, plan: outcome.plan, is_current: true })
        };
        Self { generator: Worker::new(ctx, generate), design: None, cards: BTreeMap::new() }
    }

    pub fn get(&self, place: &Place) -> Option<&Card> {
        self.cards.get(place)
    }

    /// Collects a finished card, and marks all as old if the project has changed.
    pub fn follow(&mut self, project: &Project) {
        let first = if project.has_world() { Place::WHOLE_WORLD } else { Place::Floor(1) };
        let design = Some(first.bare(project));
        if self.design != design {
            self.design = design;
            self.generator.cancel();
            self.cards.values_mut().for_each(|card| card.is_current = false);
        }
        self.cards.extend(self.generator.receive().and_then(Result::ok));
    }

    /// Requests the first of some places that has no current card. The level in view goes before all of them.
    pub fn request<'a>(
        &mut self,
        mut places: impl Iterator<Item = &'a Place>,
        project: &Project,
        preview: &Preview,
    ) {
        let is_idle = self.generator.pending().is_none()
            && preview.pending().is_none()
            && !preview.is_cancelled();
        if let Some(place) =
            places.find(|&it| is_idle && self.get(it).is_none_or(|it| !it.is_current))
            && project.limit_problems().is_empty()
        {
            self.generator.request((place.clone(), place.bare(project)));
        }
    }
}

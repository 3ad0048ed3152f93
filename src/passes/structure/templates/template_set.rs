//! The templates that a pass draws from, in each of their orientations.

use super::{TemplateGrid, plan::Leg, probe::Probe, side::Side};
use crate::{
    grid::{Cell, Grid, Layer},
    level::{Map, TileId, TileSet},
    passes::{
        Cx, Library, PrefabKind,
        prefabs::{GlyphGrid, Rolled, mirrored_tiles},
    },
};

/// A template, either as drawn or mirrored.
pub struct OrientedTemplate<'a> {
    /// The template as drawn, even if `is_mirrored` is set.
    figure: GlyphGrid<'a>,
    is_mirrored: bool,
    /// Whether the set also has the template the other way round.
    has_twin: bool,
    /// The room's tiles if every random roll fails. Openings and routes are planned on these.
    pub bare: Layer<TileId>,
}

impl<'a> OrientedTemplate<'a> {
    pub fn weight(&self) -> f32 {
        // A template that may be mirrored is listed twice, so any other needs twice the weight.
        self.figure.prefab.weight * if self.has_twin { 1.0 } else { 2.0 }
    }

    pub fn openings(&self, side: Side, tiles: &TileSet) -> impl Iterator<Item = Cell> {
        side.cells(self.bare.grid()).filter(|&cell| tiles.is_walkable(self.bare[cell]))
    }

    pub fn title(&self) -> String {
        format!("“{}”{}", self.figure.prefab.name, if self.is_mirrored { ", mirrored" } else { "" })
    }

    /// Rolls the room until a player can pass its `leg` of the path, if it has one, and returns it with
    /// the number of rolls that blocked the way.
    pub fn roll(&self, cx: &mut Cx<'a>, leg: Option<&Leg>) -> (Rolled<'a>, u32) {
        let mut dice = cx.dice();
        let level = dice.level;
        self.figure.roll_until(
            &mut dice,
            |_| true,
            |_, room| {
                if self.is_mirrored {
                    *room = room.mirrored(&level.tiles);
                }
                room.fill_pockets(level, &self.bare);
                leg.is_none_or(|leg| leg.is_passable(&Probe::new(level, &room.tiles)))
            },
        )
    }
}

pub struct TemplateSet<'a> {
    /// The grid of one room, which is the same for every template.
    pub room: Grid,
    /// The templates that may be drawn at this depth, in each of their orientations. It is never empty.
    pub orientations: Vec<OrientedTemplate<'a>>,
}

impl<'a> TemplateSet<'a> {
    pub fn read(pass: &TemplateGrid, library: Library<'a>, level: &Map) -> Result<Self, String> {
        let templates = library.prefabs_for(PrefabKind::Template, &pass.templates);
        let mut orientations = Vec::new();
        for &template in &templates {
            let (prefab, first) = (template.prefab, templates[0].prefab);
            let about = |cause| format!("template `{}`: {cause}", prefab.name);
            let figure =
                GlyphGrid::read(template, level).map_err(|problem| about(problem.message))?;
            let [(width, height), wanted] = [prefab, first].map(|it| it.rows.size());
            if (width, height) != wanted {
                return Err(about(format!(
                    "it is {width}×{height}, but `{}` is {}×{}; all templates must be one size",
                    first.name, wanted.0, wanted.1
                )));
            }
            if prefab.weight > 0.0 && prefab.is_at_depth(library.depth) {
                let (bare, has_twin) = (figure.bare_tiles(), figure.can_flip(&level.tiles));
                let flipped = has_twin.then(|| OrientedTemplate {
                    figure: figure.clone(),
                    is_mirrored: true,
                    has_twin,
                    bare: mirrored_tiles(&bare, &level.tiles),
                });
                orientations.push(OrientedTemplate { figure, is_mirrored: false, has_twin, bare });
                orientations.extend(flipped);
            }
        }
        let first = orientations
            .first()
            .ok_or("at least one template needs a weight above 0 at this depth")?;
        Ok(Self { room: first.bare.grid(), orientations })
    }
}

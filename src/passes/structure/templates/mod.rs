//! A grid of hand-drawn rooms, with a way through it that chance cannot block.

mod furnish;
mod path;
mod plan;
mod probe;
mod room_grid;
mod side;
mod template_set;

use self::{path::PathRoom, plan::Leg, room_grid::RoomGrid, side::Side, template_set::TemplateSet};
use crate::{
    grid::{Grid, GridKind, Layer},
    level::{Role, Tile, Tone},
    params::{Names, Step, params, words::counted},
    passes::{
        Cx, Editor, HomedPrefab, LevelScale, Library, Pass, PrefabKind, Prerequisite, Scope,
        Shortfall,
    },
};
use std::collections::BTreeSet;

const PATH_TAG: &str = "critical_path";

params! {
    /// Builds a grid of rooms from templates, with a sure path from the top row to the bottom.
    pub struct TemplateGrid {
        /// How many rooms across and down.
        rooms: (u32, u32) = (4, 4) => within(1, 256).usually(1, 8),
        /// How likely the path is to step down where it could go sideways.
        descent: f32 = 0.25 => share(),
        /// The name or tag of the templates. If this is empty, they are all of the project's, or the
        /// built-in ones if it has none.
        templates: String = String::new() => names(Names::Template),
    }
}

impl Pass for TemplateGrid {
    fn summary(&self) -> String {
        let rooms = format!("{}×{} rooms", self.rooms.0, self.rooms.1);
        if self.templates.is_empty() { rooms } else { format!("{rooms} from {}", self.templates) }
    }

    fn check(&self, scope: &mut Scope) {
        for prerequisite in [Prerequisite::Floor, Prerequisite::Start, Prerequisite::Exit] {
            scope.gives(prerequisite);
        }
        if scope.grid.is_hex() {
            return scope.report([], "TemplateGrid works on square grids only");
        }
        let template_set = match TemplateSet::read(self, scope.library, &scope.blank_map()) {
            Ok(template_set) => template_set,
            Err(cause) => return scope.report([Step::Field("templates")], cause),
        };
        let is_lacking = |sides: &&[Side]| {
            !template_set.orientations.iter().any(|oriented| {
                sides.iter().all(|&side| oriented.openings(side, &scope.tiles).next().is_some())
            })
        };
        if let Some(sides) = path::needed_openings(self.layout()).find(is_lacking) {
            let sides = Vec::from_iter(sides.iter().map(|side| side.name())).join(" and the ");
            let message = format!("no template is open at the {sides}, which the path may need");
            scope.report([Step::Field("templates")], message);
        }
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn decides_end(&self, _: Role) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let template_set = TemplateSet::read(self, cx.library, &cx.map).map_err(Shortfall)?;
        let mut room_grid = RoomGrid::clear(cx, self.layout(), template_set.room)?;
        let path = path::walk(self.layout(), self.descent, &mut cx.rng);
        show_walk(cx, &room_grid, &path);
        let legs = plan::legs(cx, &template_set, &path)?;
        for leg in &legs {
            let (room, blocked) = leg.oriented.roll(cx, Some(leg));
            room_grid.lay(cx, leg.visit.position, &room, &leg.oriented.bare, vec![PATH_TAG.into()]);
            cx.map.frame(|_| room_grid.note(leg_caption(leg, blocked), leg.visit.position, &path));
        }
        self.fill_the_rest(cx, &template_set, &mut room_grid, &path);
        let (first, last) = (legs[0], legs[legs.len() - 1]);
        let start = room_grid.locate(first.visit.position, first.from);
        let exit = room_grid.locate(last.visit.position, last.to);
        furnish::furnish(cx, &room_grid, [start, exit], room_grid.bounds_of(first.visit.position))
    }

    fn fixed_tags(&self) -> &'static [&'static str] {
        &[PATH_TAG]
    }

    /// The tiles of the templates' shared files, and a ladder if one of their spawn points names it.
    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let templates = library.prefabs_for(PrefabKind::Template, &self.templates);
        let ladder = Tile::ladder();
        let names_ladder = |template: &HomedPrefab| {
            let mut seen = BTreeSet::new();
            let mut points = template.spawn_points().rev().filter(|it| seen.insert(it.glyph.0));
            points.any(|point| point.spawns.tile() == ladder.name)
        };
        let ladder = templates.iter().any(names_ladder).then_some(ladder);
        let shared = templates.iter().filter_map(|template| template.home.shared_tiles).flatten();
        shared.cloned().chain(ladder).collect()
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        level.cells / 40
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::Templates(&self.templates))
    }
}

impl TemplateGrid {
    /// The layout of the rooms, as a grid with one cell for each room.
    fn layout(&self) -> Grid {
        Grid::new(GridKind::Square, self.rooms)
    }

    fn fill_the_rest<'a>(
        &self,
        cx: &mut Cx<'a>,
        template_set: &TemplateSet<'a>,
        room_grid: &mut RoomGrid<'a>,
        path: &[PathRoom],
    ) {
        let mut is_laid = Layer::zeroed(self.layout());
        path.iter().for_each(|visit| is_laid[visit.position] = true);
        for position in self.layout().cells().filter(|&position| !is_laid[position]) {
            let Some(oriented) =
                cx.rng.weighted(&template_set.orientations, |oriented| oriented.weight())
            else {
                break;
            };
            let (room, _) = oriented.roll(cx, None);
            room_grid.lay(cx, position, &room, &oriented.bare, Vec::new());
            cx.map.frame(|_| {
                room_grid.note(
                    format!("Off the path, any room will do: {}", oriented.title()),
                    position,
                    path,
                )
            });
        }
    }
}

fn show_walk(cx: &mut Cx, room_grid: &RoomGrid, path: &[PathRoom]) {
    for (index, visit) in path.iter().enumerate() {
        cx.map.frame(|_| {
            let step = match visit.way_in {
                None => "starts in the top row",
                Some(Side::Left) => "steps right",
                Some(Side::Right) => "steps left",
                Some(_) => "steps down",
            };
            let end = if visit.way_out.is_none() { ", and ends there" } else { "" };
            let behind =
                path[..index].iter().flat_map(|earlier| room_grid.outline(earlier.position));
            room_grid
                .note(format!("The critical path {step}{end}"), visit.position, &path[..=index])
                .mark(Tone::Searched, behind)
        });
    }
}

fn leg_caption(leg: &Leg, blocked: u32) -> String {
    let from = leg.visit.way_in.map_or("start", Side::name);
    let to = leg.visit.way_out.map_or("exit", Side::name);
    let caption = format!("From the {from} to the {to}: {}", leg.oriented.title());
    match blocked {
        0 => caption,
        _ => format!("{caption} (after {} that blocked the way)", counted(blocked, "roll")),
    }
}

#[cfg(test)]
mod tests;

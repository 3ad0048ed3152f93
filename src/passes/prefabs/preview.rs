//! What an editor shows beside a prefab, and what `check` says of one.

use super::{
    Blueprint, FurnitureGroup, GlyphGrid, HomedPrefab, Passages, PrefabKind, demand::Fit, map_like,
    source::MARGIN, spawn_point_problem,
};
use crate::{
    grid::{Cell, Grid},
    level::{Map, Recorder, Tile},
    params::{Problem, Step},
    passes::{Cx, Library, Prefab, Scope},
    random::Stream,
};

pub struct PrefabPreview {
    /// The cells of a room where a door can go, or a template's openings.
    pub sites: Vec<Cell>,
    /// How many doors fit on those cells at once.
    pub door_count: usize,
    /// What it takes to cross a room of a side view.
    pub passages: Option<Passages>,
    /// The room as it turns out with each seed, unturned, and with every door site sealed.
    pub outcomes: Vec<Map>,
}

impl<'a> HomedPrefab<'a> {
    /// A blank level like `level`, with the tiles of the prefab's shared file too.
    fn level_for(self, level: &Map, grid: Grid) -> Map {
        let needed = self.home.shared_tiles.unwrap_or_default().iter().cloned();
        level.blank_like(grid, level.tiles.with_needed(needed))
    }

    /// Builds the room once for each seed, with the grid, moves and tiles of `level`.
    pub fn preview(
        self,
        library: Library<'a>,
        level: &Map,
        seeds: std::ops::Range<u64>,
    ) -> Result<PrefabPreview, Problem> {
        let level = self.level_for(level, Grid { width: 1, height: 1, ..level.grid });
        match self.prefab.kind {
            PrefabKind::Room => {}
            PrefabKind::Furniture => {
                let group = FurnitureGroup::read(self, library, &level)?;
                let outcomes = seeds.map(|seed| group.alone(library, &level, seed)).collect();
                return Ok(PrefabPreview {
                    sites: Vec::new(),
                    door_count: 0,
                    passages: None,
                    outcomes,
                });
            }
            PrefabKind::Template | PrefabKind::Chunk => {
                return self.preview_without_walls(library, &level, seeds);
            }
        }
        // Layout brings a ladder for the doors in floors and ceilings.
        let tiles = level.tiles.with_needed(level.is_side_view().then(Tile::ladder));
        let level = level.blank_like(level.grid, tiles);
        let blueprint = Blueprint::read(self, library, &level)?;
        let build = |seed| {
            let blank = level.blank_like(blueprint.grid(), level.tiles.clone());
            let mut cx = Cx { map: Recorder::scratch(&blank), rng: Stream::new(seed), library };
            blueprint.as_drawn(&Fit::default()).build(&mut cx, &[], Vec::new()).fill(&mut cx);
            cx.map.finish().0
        };
        let sites = blueprint.sites.iter().flat_map(|site| &site.cells);
        let mut taken = std::collections::BTreeSet::new();
        let doors = blueprint.sites.iter().filter(|site| {
            let is_free = site.cells.iter().all(|cell| !taken.contains(cell));
            taken.extend(site.cells.iter().filter(|_| is_free).copied());
            is_free
        });
        Ok(PrefabPreview {
            door_count: doors.count(),
            sites: sites.map(|cell| cell.shifted(-MARGIN, -MARGIN)).collect(),
            passages: Passages::of(&blueprint),
            outcomes: seeds.map(build).collect(),
        })
    }

    fn preview_without_walls(
        self,
        library: Library<'a>,
        level: &Map,
        seeds: std::ops::Range<u64>,
    ) -> Result<PrefabPreview, Problem> {
        let figure = GlyphGrid::read(self, level)?;
        let bare = figure.bare_tiles();
        let build = |seed| {
            let mut cx = Cx { map: Recorder::scratch(level), rng: Stream::new(seed), library };
            let (mut room, _) = figure.roll_until(&mut cx.dice(), |_| true, |_, _| true);
            room.fill_pockets(level, &bare);
            let mut map = Recorder::scratch(&map_like(level, room.tiles));
            for cell in map.grid.cells() {
                let occupant =
                    room.occupants[cell].filter(|_| map.is_walkable(cell) && map.is_empty(cell));
                let entity =
                    occupant.and_then(|it| it.entity(cell, map.grid, library, &mut cx.rng));
                if let Some(entity) = entity.and_then(|it| map.fitted(it, |_| true)) {
                    map.add_entity(entity);
                }
            }
            map.finish().0
        };
        let is_opening =
            |&cell: &Cell| bare.grid().is_edge(cell) && level.tiles.is_walkable(bare[cell]);
        let sites = bare.grid().cells().filter(is_opening).collect();
        Ok(PrefabPreview {
            sites,
            door_count: 0,
            passages: None,
            outcomes: seeds.map(build).collect(),
        })
    }

    /// The prefab's problems, with paths relative to the prefab. `level` has the project's tiles.
    pub fn problems(self, library: Library<'a>, level: &Map) -> Vec<Problem> {
        let (level, mut own) = (self.level_for(level, level.grid), self.prefab.clone());
        let scope = Scope::new(level.grid, level.tiles.with_needed([]), library);
        let mut problems = scope.unknown_names(&mut own);
        if problems.is_empty() {
            // The project's own spawn points are checked with their place, and only once.
            let shared = self.home.shared_tiles.map_or(&[][..], |_| self.home.spawn_points);
            let of_home = spawn_point_problem(shared, self.home, library);
            let of_points = (of_home.map(|problem| Problem::new([], problem.message)))
                .or_else(|| spawn_point_problem(&own.spawn_points, self.home, library));
            problems.extend(of_points.or_else(|| match own.kind {
                PrefabKind::Room => Blueprint::read(self, library, &level).err(),
                PrefabKind::Furniture => FurnitureGroup::read(self, library, &level).err(),
                _ => own.room_field_problem().or_else(|| GlyphGrid::read(self, &level).err()),
            }));
        }
        let subject = format!("{} `{}`", own.kind.noun(), own.name);
        problems.into_iter().map(|problem| problem.about(&subject)).collect()
    }
}

impl Prefab {
    /// A problem for the first setting that would be ignored, since only a room can have it.
    pub(super) fn room_field_problem(&self) -> Option<Problem> {
        let (field, advice) = match self {
            _ if !self.entities.is_empty() && !self.kind.has_field("entities") => {
                ("entities", "use spawn points")
            }
            _ if !self.links.is_empty() => ("links", "use a Map Element"),
            _ if !self.file.path.is_empty() => ("file", "draw it in `rows`"),
            Self { most: Some(_), .. } if !self.kind.has_field("most") => {
                ("most", "lower its weight")
            }
            _ => return None,
        };
        Some(Problem::new(
            [Step::Field(field)],
            format!("only a room can have `{field}`; {advice}"),
        ))
    }
}

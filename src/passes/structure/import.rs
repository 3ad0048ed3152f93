use crate::{
    grid::{Bounds, Cell, Layer},
    import::{Imported, Interpretation, Mapped, Reading, feature_tiles, some_of},
    level::{Area, Entity, Map, Recorder, RegionKind, Role, Tile, TileSet},
    params::{Linked, Problem, Shown, params, words::counted},
    passes::{
        Cx, Editor, Library, MapFile, Pass, Prerequisite, Scope, Shortfall,
        map_file::{add_entities, file_problem, interpret},
    },
};

params! {
    /// Lays down another tool's map, as the base for later passes.
    pub struct Import {
        /// A Tiled map or world, LDtk project, level JSON, text, CSV or PNG file, relative to the project.
        file: Linked<Imported> = Linked::default(),
        /// Which level of it is read, and what its layers and objects are for.
        reading: Reading = Reading::default() => shown(Shown::WithProblem),
        /// What its kinds of cell become. Those not listed are guessed.
        mapping: Vec<Mapped> = Vec::new() => shown(Shown::WithProblem),
    }
}

impl Import {
    pub fn interpret<'a>(&'a self, tiles: &'a TileSet) -> Result<Interpretation<'a>, Problem> {
        interpret(&self.file, &self.reading, &self.mapping, tiles)
    }

    pub fn map_file(&mut self) -> MapFile<'_> {
        let Self { file, reading, mapping } = self;
        MapFile { file, reading, mapping, has_legend: false }
    }
}

/// Makes an area of each level of a world, which is tagged with its name.
fn name_levels(map: &mut Recorder, levels: &[(String, Bounds)]) {
    for (name, bounds) in levels {
        let area = map.add_area(Area::tagged(RegionKind::Room, &format!("level:{name}")));
        bounds.cells().for_each(|cell| map.set_claim(cell, area));
    }
    if !levels.is_empty() {
        map.note_levels(levels.into());
    }
}

/// Tells each portal the id of the entity that it leads to.
fn number_arrivals(map: &mut Recorder) {
    if map.portals().next().is_some() {
        let mut entities = map.entities().clone();
        for portal in entities.iter_mut().filter_map(Entity::portal_mut) {
            let there = portal.arrival.and_then(|cell| map.entity_at(cell));
            portal.to = portal.to.take().zip(there).map(|((level, _), id)| (level, id.index()));
        }
        map.set_entities(entities);
    }
}

impl Pass for Import {
    fn summary(&self) -> String {
        self.file.path.rsplit(['/', '\\']).next().unwrap_or_default().into()
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        let entities = self.interpret(&scope.tiles).and_then(|map| {
            map.entities(|_| true)
                .map_err(|cause| file_problem(format!("{}: {cause}", self.file.path)))
        });
        let entities = match entities {
            Ok(entities) => entities.list,
            Err(problem) => return scope.report(problem.path, problem.message),
        };
        for (end, prerequisite) in
            [(Role::Start, Prerequisite::Start), (Role::Exit, Prerequisite::Exit)]
        {
            if entities.iter().any(|entity| entity.role == end) {
                scope.gives(prerequisite);
            }
        }
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn drawn_ends(&self, blank_map: &dyn Fn() -> Map) -> Vec<(Role, Cell)> {
        let level = blank_map();
        let entities = self.interpret(&level.tiles).ok().and_then(|map| {
            let map = map.for_level(&level);
            let ground = map.ground().ok()?;
            map.entities(|cell| map.is_open(&ground, cell)).ok()
        });
        let first = |end| entities.as_ref()?.list.iter().find(|it| it.role == end);
        [Role::Start, Role::Exit]
            .into_iter()
            .filter_map(first)
            .map(|it| (it.role, it.cell))
            .collect()
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let tiles = cx.map.tiles.clone();
        let map = self.interpret(&tiles).map_err(|problem| Shortfall::new(problem.message))?;
        let map = map.for_level(&cx.map);
        let ground = map.ground().map_err(Shortfall::new)?;
        let tile = |cell: Cell| ground.tiles.get(cell).unwrap_or(cx.map.cells()[cell]);
        let cells = Layer::from_fn(cx.map.grid, tile);
        cx.map.set_cells(cells);
        name_levels(&mut cx.map, &map.map.levels);
        cx.map.milestone(|_| format!("Lay down {}", self.summary()));

        let entities = map.entities(|cell| map.is_open(&ground, cell));
        let mut entities = entities.map_err(Shortfall::new)?.list;
        entities.extend(ground.one_way_doors.iter().cloned());
        let left_out = add_entities(cx, &entities);
        number_arrivals(&mut cx.map);
        let is_missed = |it: &&&Entity| {
            (it.is_barrier() || it.is_keyless_lock())
                && cx.map.is_walkable(it.cell)
                && cx.map.can_move(it)
        };
        let mut barriers = map.barriers_left_out(&ground);
        barriers.extend(left_out.iter().filter(is_missed).map(|it| it.describe()));
        let barriers = (!barriers.is_empty()).then(|| some_of(barriers));
        let moving_platform = cx.map.moves.physics().and_then(|_| map.map.moving_platform());
        if barriers.is_some() || moving_platform.is_some() {
            cx.map.note_left_out(barriers, moving_platform);
        }
        cx.map.milestone(|_| {
            format!("Add its {}", counted(entities.len() - left_out.len(), "object"))
        });
        let grid = map.map.grid();
        if !cx.map.grid.contains(grid.bounds().max) {
            return Err(Shortfall::new(format!(
                "the map is {}×{}, so part of it lies beyond the edge",
                grid.width, grid.height
            )));
        }
        if !left_out.is_empty() {
            return Err(Shortfall::new(format!(
                "left out {} with no free floor to stand on, or as a second start or exit: {}",
                counted(left_out.len(), "object"),
                some_of(left_out.iter().map(|entity| entity.describe()))
            )));
        }
        Ok(())
    }

    /// Any other tile has a stand-in that plays alike, but a ladder, one that kills or needs an item,
    /// and the ground that only a side view has, have none.
    fn needed_tiles(&self, _: Library) -> Vec<Tile> {
        let plain = TileSet::new(&Default::default(), &[]);
        let features = feature_tiles(&self.reading, &self.mapping);
        let Ok(read) = self.interpret(&plain) else { return features };
        let sources = read.map.sources.iter();
        let unmapped = sources.filter(|it| self.mapping.iter().all(|own| it.name != own.source));
        let tiles = unmapped.filter_map(|source| source.tile.clone()).filter(|it| {
            it.needs.is_some()
                || it.deadly
                || it.platform
                || it.liquid
                || it.slope.is_some()
                || it.spring().is_some()
        });
        let abyss = (!read.map.levels.is_empty()).then(Tile::abyss);
        tiles.chain(read.has_ladders().then(Tile::ladder)).chain(features).chain(abyss).collect()
    }

    fn warnings(&self, level: &Map, _: Library) -> Vec<String> {
        let Ok(map) = self.interpret(&level.tiles) else { return Vec::new() };
        let map = map.for_level(level);
        map.ground().map_or_else(|cause| vec![cause], |ground| map.warnings(&ground))
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::MapFile(self.map_file()))
    }
}

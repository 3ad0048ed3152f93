//! Builds the outcomes that an entry's preview shows.

use std::{ops::Range, sync::Arc};

use super::{
    entry::{LibraryEntry, home_of},
    passages,
};
use crate::{
    app::state::EntryId,
    art::LevelArt,
    engine::Generator,
    grid::{Bounds, Cell, Touch},
    level::{Map, Moves, TileId},
    params::{
        Rows, Span, ron_text,
        words::{capitalised, counted, joined},
    },
    passes::{
        AnyPass, CyclePattern, Flow, Home, HomedPrefab, Layout, Passages, Placed, Prefab,
        PrefabKind, PrefabPreview, Spawn,
    },
    project::{Node, Project, Requirement},
    tiling::missing_art,
};

/// A room to show things in. Each `x` is replaced by the thing.
const SHOWROOM: [&str; 7] = [
    "###########",
    "#.........#",
    "#.xx...x..#",
    "#.xxx.....#",
    "#..xx..xx.#",
    "#.........#",
    "###########",
];
const SHOWN_ENTITIES: [Cell; 3] = [Cell::new(2, 2), Cell::new(5, 4), Cell::new(8, 3)];

/// A map with its art, and the part of it that has something to see.
pub struct RolledMap {
    pub map: Map,
    pub art: Arc<LevelArt>,
    pub bounds: Bounds,
}

impl RolledMap {
    fn of(map: Map, project: &Project) -> Self {
        let drawn = Bounds::around(map.grid.cells().filter(|&it| map.cells()[it] != TileId::WALL));
        let whole = map.grid.bounds();
        let bounds = drawn.map_or(whole, |drawn| drawn.grown(1).clipped(whole));
        Self { map, art: project.level_art(), bounds }
    }
}

#[derive(Default)]
pub struct EntrySample {
    pub outcomes: Vec<RolledMap>,
    /// Each cell of a drawing by which a player can come in, and the cell just outside it.
    pub ways_in: Vec<(Cell, Cell)>,
    /// What it takes to cross a room of a side view.
    pub passages: Option<Passages>,
    pub note: Option<String>,
    pub warning: Option<String>,
}

impl EntrySample {
    /// Builds an entry once for each seed.
    pub fn of(project: &Project, id: EntryId, entry: &LibraryEntry, seeds: Range<u64>) -> Self {
        let library = project.library();
        let showroom =
            |glyph: char| Rows(SHOWROOM.map(|row| row.replace('x', &glyph.to_string())).into());
        let once = seeds.start..seeds.start + 1;
        match entry {
            LibraryEntry::Prefab(prefab @ Prefab { kind: PrefabKind::Chunk, .. }) => {
                let (kind, rows) = (PrefabKind::Room, in_a_room(&prefab.rows));
                let prefab = &Prefab { kind, rows, ..prefab.clone() };
                of_prefab(project, HomedPrefab { prefab, home: home_of(library, id) }, seeds)
                    .without_notes()
            }
            LibraryEntry::Prefab(prefab) => {
                of_prefab(project, HomedPrefab { prefab, home: home_of(library, id) }, seeds)
            }
            LibraryEntry::SpawnPoint(point) if matches!(point.spawns, Spawn::DoorSite(_)) => Self {
                note: Some("Paint it into a prefab's outer wall. A door may then go there.".into()),
                ..Self::default()
            },
            LibraryEntry::SpawnPoint(point) => {
                let prefab = &Prefab { rows: showroom(point.glyph.0), ..Prefab::default() };
                of_prefab(project, HomedPrefab { prefab, home: library.home() }, seeds)
                    .without_notes()
            }
            LibraryEntry::Element(element) => of_element(project, &element.name, seeds),
            LibraryEntry::Pattern(pattern) => of_pattern(project, pattern, seeds),
            LibraryEntry::Biome(biome) => of_biome(project, &biome.name, seeds),
            LibraryEntry::Tile(tile) => of_showroom(project, showroom(tile.glyph.0), &[], once),
            LibraryEntry::Enemy(_) | LibraryEntry::Item(_) | LibraryEntry::Prop(_) => {
                let name = format!("{}:{}", id.shelf.noun(), entry.title());
                of_showroom(project, showroom('.'), &[name.as_str(); 3], once)
            }
            LibraryEntry::Table(table) => {
                of_table(project, &format!("table:{}", table.name), showroom('x'), seeds)
            }
            LibraryEntry::Colours(_) | LibraryEntry::Art(_) => Self::of_look(project),
        }
    }

    /// Two small rooms in the project's colours and art.
    pub fn of_look(project: &Project) -> Self {
        let rows = Rows::of(&[
            "###########",
            "#...#.....#",
            "#...#..#..#",
            "#.........#",
            "#...#.....#",
            "###########",
        ]);
        of_showroom(project, rows, &["start", "key", "exit"], 0..1)
    }

    pub fn failed(reason: &str) -> Self {
        Self { warning: Some(capitalised(reason)), ..Self::default() }
    }

    /// The outcomes alone, where the room around an entry is only there to show it.
    fn without_notes(self) -> Self {
        if self.outcomes.is_empty() {
            self
        } else {
            Self { outcomes: self.outcomes, ..Self::default() }
        }
    }
}

fn of_prefab(project: &Project, entry: HomedPrefab, seeds: Range<u64>) -> EntrySample {
    let (library, level) = (project.library(), project.blank_map_of((1, 1)));
    if let Some(problem) = entry.problems(library, &level).first() {
        return EntrySample::failed(&problem.message);
    }
    let preview = match entry.preview(library, &level, seeds) {
        Ok(preview) if entry.prefab.kind == PrefabKind::Template => {
            return of_template(project, preview);
        }
        Ok(preview) => preview,
        Err(problem) => return EntrySample::failed(&problem.message),
    };
    let is_outside = |cell: &Cell| {
        cell.x < 0 || cell.y < 0 || entry.prefab.rows.get(cell.x, cell.y).is_none_or(|it| it == ' ')
    };
    let way_in =
        |&site: &Cell| Some((site, level.grid.around(site, Touch::Edges).find(is_outside)?));
    let mut sites = preview.passages.as_ref().map_or(preview.sites, |it| it.sites.concat());
    sites.sort();
    sites.dedup();
    let (note, warning) = match &preview.passages {
        _ if entry.prefab.kind == PrefabKind::Furniture => (None, None),
        _ if sites.is_empty() => {
            (None, Some("It has no door site that can be used, so no flow can reach it.".into()))
        }
        Some(passages) => (None, passages::warning(passages)),
        None => {
            let sites = counted(preview.door_count, "door site");
            (Some(format!("{sites}. One that gets no door is wall.")), None)
        }
    };
    EntrySample {
        outcomes: preview.outcomes.into_iter().map(|map| RolledMap::of(map, project)).collect(),
        ways_in: sites.iter().filter_map(way_in).collect(),
        passages: preview.passages,
        note,
        warning,
    }
}

/// A template's outcomes, with the openings by which the path may come in.
fn of_template(
    project: &Project,
    PrefabPreview { sites, outcomes, .. }: PrefabPreview,
) -> EntrySample {
    const SIDES: [(&str, (i32, i32)); 4] =
        [("left", (-1, 0)), ("right", (1, 0)), ("top", (0, -1)), ("bottom", (0, 1))];
    let (mut ways_in, mut sides) = (Vec::new(), Vec::new());
    for (side, (dx, dy)) in SIDES {
        let ways = sites.iter().map(|&cell| (cell, cell.shifted(dx, dy)));
        let ways = Vec::from_iter(
            ways.filter(|&(_, beyond)| outcomes.iter().any(|it| !it.grid.contains(beyond))),
        );
        if !ways.is_empty() {
            sides.push(side);
        }
        ways_in.extend(ways);
    }
    let note = match &sides[..] {
        [] => "Closed on all sides, so never on the path.".into(),
        sides => format!("Open at the arrows: {}.", sides.join(", ")),
    };
    let whole = |map: Map| RolledMap { bounds: map.grid.bounds(), ..RolledMap::of(map, project) };
    EntrySample {
        outcomes: outcomes.into_iter().map(whole).collect(),
        ways_in,
        note: Some(note),
        ..EntrySample::default()
    }
}

/// A chunk's rows with floor, and then wall, around them.
fn in_a_room(chunk: &Rows) -> Rows {
    const MARGIN: i32 = 2;
    let (width, height) = chunk.size();
    let inner = Bounds::of(Cell::new(1, 1)).including(Cell::new(width + MARGIN, height + MARGIN));
    let mut rows = Rows::default();
    rows.resize((width + 2 * MARGIN, height + 2 * MARGIN), '#');
    inner.cells().for_each(|cell| rows.set(cell.x, cell.y, '.', '#'));
    for (x, y, glyph) in chunk.glyphs().filter(|&(.., glyph)| glyph != ' ') {
        rows.set(x + MARGIN, y + MARGIN, glyph, '#');
    }
    rows
}

/// The part of the project's own level that is round its start, and what the art lacks for that level.
pub fn of_art(project: &Project, map: Map) -> EntrySample {
    const REACH: i32 = 9;
    let Some(middle) = map.start().or(map.walkable_cells().next()) else {
        return EntrySample::of_look(project);
    };
    let art = project.level_art();
    let missing = Some(missing_art(&map, &art).len()).filter(|&count| count > 0);
    let missing = missing.map(|count| {
        format!(
            "The set lacks {} that this level needs. The Map tab shows where.",
            counted(count, "piece")
        )
    });
    let warnings =
        project.unlabelled_art_warnings().into_iter().map(|it| format!("{}.", capitalised(&it)));
    let bounds = Bounds::of(middle).grown(REACH).clipped(map.grid.bounds());
    EntrySample {
        warning: Some(joined(missing.into_iter().chain(warnings), "\n"))
            .filter(|it| !it.is_empty()),
        outcomes: vec![RolledMap { map, art, bounds }],
        ..EntrySample::default()
    }
}

fn of_showroom(project: &Project, rows: Rows, things: &[&str], seeds: Range<u64>) -> EntrySample {
    let entities = things.iter().zip(SHOWN_ENTITIES).map(|(it, cell)| Placed::new(it, 1).on(cell));
    let prefab = &Prefab { rows, entities: entities.collect(), ..Prefab::default() };
    of_prefab(project, HomedPrefab { prefab, home: Home::default() }, seeds).without_notes()
}

fn of_table(project: &Project, name: &str, rows: Rows, seeds: Range<u64>) -> EntrySample {
    let points = format!("[(glyph: 'x', spawns: Named(what: {name:?}))]");
    let spawn_points = ron_text::read(&points).unwrap_or_default();
    let prefab = &Prefab { rows, spawn_points, ..Prefab::default() };
    EntrySample {
        note: Some(format!("Ten draws in each room, at depth {}.", project.depth)),
        ..of_prefab(project, HomedPrefab { prefab, home: Home::default() }, seeds).without_notes()
    }
}

fn of_element(project: &Project, name: &str, seeds: Range<u64>) -> EntrySample {
    let passes = format!(
        r#"[(id: "rooms", pass: Rooms(count: (7, 8), size: (5, 7))), (id: "ways", pass: Corridors()),
            (id: "ends", pass: StartAndExit()), (id: "element", pass: Element(name: {name:?}))]"#
    );
    let passes = ron_text::read(&passes).unwrap_or_default();
    let project = Project { moves: Moves::Four, size: (42, 30), passes, ..project.clone() };
    let note = "One instance in a small dungeon. An Element pass puts it into your level.";
    let mut sample = of_stack(project, note, seeds);
    for RolledMap { map, bounds, .. } in &mut sample.outcomes {
        let rooms = map.elements().iter().flat_map(|element| element.rooms.iter().copied());
        *bounds = Bounds::around(rooms).map_or(*bounds, |it| it.grown(8).clipped(*bounds));
    }
    sample
}

fn of_pattern(project: &Project, pattern: &CyclePattern, seeds: Range<u64>) -> EntrySample {
    let mut flow = pattern.flow.clone();
    for (end, holding) in [("entry", "start"), ("goal", "exit")] {
        let nodes = flow.nodes.iter_mut().filter(|node| node.name == end);
        nodes.for_each(|node| node.holds.push(holding.into()));
    }
    // Plain rooms show the pattern best. The spawn points may still need their chunks.
    let prefabs =
        project.prefabs.iter().filter(|it| it.kind != PrefabKind::Room).cloned().collect();
    let layout = Layout { room_size: Span(4, 6), prefab: String::new(), ..Layout::default() };

    let passes = [AnyPass::Flow(flow), AnyPass::Layout(layout)].map(node).into();
    let project = Project { size: (90, 70), prefabs, passes, ..project.clone() };
    of_stack(
        project,
        "On its own, from entry to goal. A Cycles pass puts it into your level.",
        seeds,
    )
}

fn of_biome(project: &Project, name: &str, seeds: Range<u64>) -> EntrySample {
    let mut flow = Flow::default();
    flow.nodes
        .iter_mut()
        .for_each(|node| (node.tags, node.prefab) = (vec![name.into()], String::new()));
    let passes = [
        AnyPass::Flow(flow),
        AnyPass::Landscape(Default::default()),
        AnyPass::Vegetation(Default::default()),
    ];
    let project = Project { size: (52, 40), passes: passes.map(node).into(), ..project.clone() };
    of_stack(project, "Three regions of it, by a Landscape pass and a Vegetation pass.", seeds)
}

fn node(pass: AnyPass) -> Node {
    Node { id: pass.name().into(), pass, ..Node::default() }
}

/// Generates levels with a project whose stack is there to show one entry.
fn of_stack(project: Project, note: &str, seeds: Range<u64>) -> EntrySample {
    let require = Some(vec![Requirement::Complete]);
    let mut project = Project { require, attempts: 8, ..project };
    let mut sample = EntrySample { note: Some(note.into()), ..EntrySample::default() };
    for seed in seeds {
        project.seed = seed;
        let outcome = Generator::plain().run(&project);
        if let Some(error) = outcome.stages.iter().find_map(|stage| stage.error.as_ref()) {
            return EntrySample::failed(error);
        }
        let shortfall = outcome.shortfalls().next().map(|(_, reason)| capitalised(reason));
        sample.warning = sample.warning.or(shortfall);
        sample.outcomes.push(RolledMap::of(outcome.analysis.map.clone(), &project));
    }
    sample
}

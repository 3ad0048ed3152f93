//! Adds entries to a project: new ones, duplicates, and copies of those that it only refers to.

use super::{
    adoption,
    entry::{LibraryEntry, home_of},
    unused::{unused_glyph, unused_name, unused_prefab_name},
};
use crate::{
    app::state::{EntryId, Owner, Shelf},
    art::Art,
    level::{Icon, Pattern, Tile},
    params::{Colour, List, Rows, ron_text},
    passes::{
        CyclePattern, Definition, Enemy, HomedPrefab, Placed, Prefab, PrefabKind, Spawn,
        SpawnPoint, Table, Thing,
    },
    project::Project,
};

const ROOM_FROM_ABOVE: [&str; 9] = [
    "#####+#####",
    "#.........#",
    "#.........#",
    "#.........#",
    "+.........+",
    "#.........#",
    "#.........#",
    "#.........#",
    "#####+#####",
];
/// The doors at the sides are level with the floor, and a ladder joins the other two.
const ROOM_FROM_THE_SIDE: [&str; 7] = [
    "#####+#####",
    "#....H....#",
    "#....H....#",
    "#....H....#",
    "#....H....#",
    "+....H....+",
    "#####+#####",
];
const COLOURS: [u32; 12] = [
    0x5fd68b, 0xff8a65, 0x64b5f6, 0xf06292, 0xd4e157, 0x9575cd, 0x4dd0e1, 0xffb74d, 0xa1887f,
    0x81c7b0, 0xe57373, 0x90a4ae,
];
/// How much darker than an icon a tile is, so that icons can be read on it.
const TILE_SHADE: f32 = 0.45;

/// Adds an entry that works as it is, and returns its id. `kind` matters only for a prefab.
pub fn add_new(project: &mut Project, shelf: Shelf, kind: PrefabKind) -> EntryId {
    let entry = match shelf {
        Shelf::Prefabs => LibraryEntry::Prefab(new_prefab(project, kind)),
        Shelf::SpawnPoints => LibraryEntry::SpawnPoint(SpawnPoint {
            spawns: Spawn::Named(Default::default()),
            ..SpawnPoint::default()
        }),
        Shelf::Elements => LibraryEntry::Element(new_element()),
        Shelf::Patterns => LibraryEntry::Pattern(CyclePattern {
            name: "my_pattern".into(),
            ..CyclePattern::default()
        }),
        Shelf::Biomes => LibraryEntry::Biome(Default::default()),
        Shelf::Tiles => LibraryEntry::Tile(Tile { pattern: Pattern::Specks, ..Tile::default() }),
        // `enemy`, `item` and `prop` name the kinds of entity, so a new entry needs another name.
        Shelf::Enemies => LibraryEntry::Enemy(Enemy { name: "monster".into(), ..Enemy::default() }),
        Shelf::Items => LibraryEntry::Item(Thing { name: "trinket".into(), ..Thing::default() }),
        Shelf::Props => LibraryEntry::Prop(Thing {
            name: "ornament".into(),
            icon: Icon::Plant,
            ..Thing::default()
        }),
        Shelf::Tables => LibraryEntry::Table(new_table(project)),
        Shelf::Art => LibraryEntry::Art(Art::default()),
        Shelf::Colours => return EntryId::first(shelf, Owner::Project),
    };
    add_distinct(project, entry, shelf)
}

/// Adds an entry with a name, a glyph and a colour that no other has.
pub fn add_distinct(project: &mut Project, mut entry: LibraryEntry, shelf: Shelf) -> EntryId {
    let taken = taken_names(project, shelf);
    if let Some(name) = entry.name_mut() {
        *name = unused_name(name, &taken);
    }
    match &mut entry {
        LibraryEntry::Tile(tile) => {
            tile.glyph = unused_glyph(project, "~%;:&!");
            let shaded = COLOURS.map(|it| Colour::hex(it).mix(Colour::hex(0), TILE_SHADE));
            tile.colour = least_used(shaded, project.tiles.iter().map(|it| it.colour));
        }
        LibraryEntry::SpawnPoint(point) => {
            point.glyph = unused_glyph(project, "acdfghjknpqrsvwxyz")
        }
        LibraryEntry::Enemy(Enemy { colour, .. })
        | LibraryEntry::Item(Thing { colour, .. })
        | LibraryEntry::Prop(Thing { colour, .. }) => {
            let things = project.items.iter().chain(&project.props).map(|it| it.colour);
            let used = project.enemies.iter().map(|it| it.colour).chain(things);
            *colour = least_used(COLOURS.map(Colour::hex), used);
        }
        _ => {}
    }
    entry.append(project, shelf)
}

/// Copies a built-in or shared entry into the project. It keeps its name, by which it takes the
/// original's place.
pub fn copy_into_project(project: &mut Project, mut entry: LibraryEntry, id: EntryId) -> EntryId {
    if let LibraryEntry::Prefab(prefab) = &mut entry {
        if prefab.kind == PrefabKind::Template && id.owner == Owner::BuiltIn {
            adopt_built_in_templates(project);
            if let Some(index) = project.prefabs.iter().position(|own| own.name == prefab.name) {
                return EntryId { owner: Owner::Project, index, ..id };
            }
        }
        if prefab.kind == PrefabKind::Furniture && id.owner == Owner::BuiltIn {
            adopt_built_in_furniture(project, &prefab.tags);
            if let Some(index) = project.prefabs.iter().position(|own| own.name == prefab.name) {
                return EntryId { owner: Owner::Project, index, ..id };
            }
        }
        let before = project.clone();
        let home = home_of(before.library(), id);
        *prefab = adoption::adopt_prefab(project, HomedPrefab { prefab, home });
        // A shared file's prefabs are used beside the project's, and not in their place.
        let taken = project.library().own_prefabs().map(|it| it.prefab.name.clone());
        prefab.name = unused_name(&prefab.name, &Vec::from_iter(taken));
    }
    entry.append(project, id.shelf)
}

/// Copies all the built-in templates into a project that has none. A project's first template hides
/// the built-in ones, and one template alone makes no level.
fn adopt_built_in_templates(project: &mut Project) {
    let before = project.clone();
    let library = before.library();
    if library.own_prefabs().any(|it| it.prefab.kind == PrefabKind::Template) {
        return;
    }
    adoption::adopt_tile(project, &Tile::ladder());
    let is_unset =
        |point: &&SpawnPoint| before.spawn_points.iter().all(|own| own.glyph != point.glyph);
    for template in library.prefabs_for(PrefabKind::Template, "") {
        // Without other prefabs, the spawn points can be the project's, and so be edited in one place.
        if before.prefabs.is_empty() && project.prefabs.is_empty() {
            project
                .spawn_points
                .extend(template.home.spawn_points.iter().filter(is_unset).cloned());
        }
        let mut copy = adoption::adopt_prefab(project, template);
        copy.name = unused_prefab_name(project, &copy.name);
        project.prefabs.push(copy);
    }
}

/// Copies all the built-in furniture for some tags into a project, since its first own group for a tag hides the rest.
fn adopt_built_in_furniture(project: &mut Project, tags: &[String]) {
    let before = project.clone();
    let library = before.library();
    let is_built_in = |tag: &&String| {
        library
            .own_prefabs()
            .all(|it| it.prefab.kind != PrefabKind::Furniture || !it.prefab.answers_to(tag))
    };
    let tags = Vec::from_iter(tags.iter().filter(is_built_in));
    for group in library
        .built_in_prefabs(PrefabKind::Furniture)
        .filter(|it| it.prefab.tags.iter().any(|tag| tags.contains(&tag)))
    {
        let mut copy = adoption::adopt_prefab(project, group);
        copy.tags.retain(|tag| tags.contains(&tag));
        copy.name = unused_prefab_name(project, &copy.name);
        project.prefabs.push(copy);
    }
}

fn new_prefab(project: &mut Project, kind: PrefabKind) -> Prefab {
    let (name, rows) = match kind {
        PrefabKind::Room => ("room", walled_room(project)),
        PrefabKind::Chunk => ("chunk", Rows::of(&["    ", " ## ", "####"])),
        PrefabKind::Furniture => ("furniture", Rows::of(&["...", "..."])),
        PrefabKind::Template => {
            adopt_built_in_templates(project);
            let mut rows = Rows::default();
            rows.resize(project.library().prefabs_for(kind, "")[0].prefab.rows.size(), '.');
            ("template", rows)
        }
    };
    let mut prefab = Prefab { name: name.into(), kind, rows, ..Prefab::default() };
    if kind == PrefabKind::Furniture {
        prefab.tags = vec!["study".into()];
        prefab.entities = vec![Placed::new("desk", 1)];
    }
    if kind == PrefabKind::Room && !project.blank_map_of((1, 1)).body_block().is_cell() {
        prefab.spawn_points.push(SpawnPoint::widening_site());
    }
    prefab
}

/// The rows of a plain room with four door sites. In a side view the project gets a ladder for it.
fn walled_room(project: &mut Project) -> Rows {
    if !project.library().is_side_view {
        return Rows::of(&ROOM_FROM_ABOVE);
    }
    let own = project.tiles.iter().find(|tile| tile.climbable && tile.walkable).cloned();
    let glyph = adoption::adopt_tile(project, &own.unwrap_or_else(Tile::ladder));
    Rows(ROOM_FROM_THE_SIDE.map(|row| row.replace('H', &glyph.to_string())).into())
}

fn new_element() -> Definition {
    let text = r#"(roles: [(must: [Unused], contents: [(what: "any_item", place: Centre)])])"#;
    ron_text::read(text).expect("a new element is valid RON")
}

fn new_table(project: &Project) -> Table {
    let mut table = Table::default();
    for item in project.library().all_items().take(2) {
        table.entries.push_default();
        if let Some(entry) = table.entries.last_mut() {
            entry.name.clone_from(&item.name);
        }
    }
    table
}

/// The names that a new entry on a shelf must not have.
fn taken_names(project: &Project, shelf: Shelf) -> Vec<String> {
    const SHARING_NAMES: [Shelf; 4] = [Shelf::Enemies, Shelf::Items, Shelf::Props, Shelf::Tables];
    let shelves = if SHARING_NAMES.contains(&shelf) { &SHARING_NAMES[..] } else { &[shelf] };
    let mut names = Vec::new();
    for &shelf in shelves {
        for &owner in shelf.owners() {
            names.extend(LibraryEntry::all(project, shelf, owner).iter().map(LibraryEntry::title));
        }
    }
    names
}

fn least_used(colours: [Colour; 12], used: impl Iterator<Item = Colour> + Clone) -> Colour {
    let uses = |&colour: &Colour| used.clone().filter(|&other| other == colour).count();
    colours.into_iter().min_by_key(uses).unwrap_or(colours[0])
}

//! Adds entries to a project: new ones, duplicates, and copies of those that it only refers to.

use super::{
    adoption,
    entry::{Entry, home_of, template_grid},
};
use crate::{
    app::state::{EntryId, Owner, Shelf},
    art::Art,
    level::{Icon, Pattern, Tile},
    params::{Colour, Glyph, List, Rows, ron_text},
    passes::{
        Chunk, CyclePattern, Definition, Enemy, Prefab, PrefabEntry, Spawn, SpawnPoint, Table,
        Template, Thing,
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

/// Adds an entry that works as it is, and returns its id.
pub fn add_new(project: &mut Project, shelf: Shelf, owner: Owner) -> EntryId {
    let entry = match shelf {
        Shelf::Prefabs => Entry::Prefab(Prefab { rows: walled_room(project), ..Prefab::default() }),
        Shelf::Templates => {
            let first = match owner {
                Owner::Pass(index) => {
                    template_grid(project, index).and_then(|it| it.templates.first())
                }
                _ => None,
            };
            let (width, height) = first.map_or((16, 10), |first| first.rows.size());
            let mut rows = Rows::default();
            rows.resize((width, height), '.');
            Entry::Template(Template { rows, ..Template::default() })
        }
        Shelf::Chunks => {
            Entry::Chunk(Chunk { rows: rows_of(&["    ", " ## ", "####"]), ..Chunk::default() })
        }
        Shelf::SpawnPoints => Entry::SpawnPoint(SpawnPoint {
            spawns: Spawn::Named(Default::default()),
            ..SpawnPoint::default()
        }),
        Shelf::Elements => Entry::Element(new_element()),
        Shelf::Patterns => {
            Entry::Pattern(CyclePattern { name: "my_pattern".into(), ..CyclePattern::default() })
        }
        Shelf::Tiles => Entry::Tile(Tile { pattern: Pattern::Specks, ..Tile::default() }),
        // The plain nouns are taken: they name the kinds of entity.
        Shelf::Enemies => Entry::Enemy(Enemy { name: "monster".into(), ..Enemy::default() }),
        Shelf::Items => Entry::Item(Thing { name: "trinket".into(), ..Thing::default() }),
        Shelf::Props => {
            Entry::Prop(Thing { name: "ornament".into(), icon: Icon::Plant, ..Thing::default() })
        }
        Shelf::Tables => Entry::Table(new_table(project)),
        Shelf::Art => Entry::Art(Art::default()),
        Shelf::Colours => return EntryId::first(shelf, owner),
    };
    add_distinct(project, entry, shelf, owner)
}

/// Adds an entry with a name, a glyph and a colour that no other has.
pub fn add_distinct(
    project: &mut Project,
    mut entry: Entry,
    shelf: Shelf,
    owner: Owner,
) -> EntryId {
    let taken = taken_names(project, shelf);
    if let Some(name) = entry.name_mut() {
        *name = unused_name(name, &taken);
    }
    match &mut entry {
        Entry::Tile(tile) => {
            tile.glyph = unused_glyph(project, "~%;:&!");
            let shaded = COLOURS.map(|it| Colour::hex(it).mix(Colour::hex(0), TILE_SHADE));
            tile.colour = least_used(shaded, project.tiles.iter().map(|it| it.colour));
        }
        Entry::SpawnPoint(point) => point.glyph = unused_glyph(project, "acdfghjknpqrsvwxyz"),
        Entry::Enemy(Enemy { colour, .. })
        | Entry::Item(Thing { colour, .. })
        | Entry::Prop(Thing { colour, .. }) => {
            let things = project.items.iter().chain(&project.props).map(|it| it.colour);
            let used = project.enemies.iter().map(|it| it.colour).chain(things);
            *colour = least_used(COLOURS.map(Colour::hex), used);
        }
        _ => {}
    }
    entry.append(project, shelf, owner)
}

/// Copies a built-in or shared entry into the project. It keeps its name, by which it takes the
/// original's place.
pub fn copy_into_project(project: &mut Project, mut entry: Entry, id: EntryId) -> EntryId {
    if let Entry::Prefab(prefab) = &mut entry {
        let before = project.clone();
        let home = home_of(before.library(), id);
        *prefab = adoption::adopt_prefab(project, PrefabEntry { prefab, home });
        // A shared file's prefabs are used beside the project's, and not in their place.
        let taken = project.library().own_prefabs().map(|it| it.prefab.name.clone());
        prefab.name = unused_name(&prefab.name, &Vec::from_iter(taken));
    }
    entry.append(project, id.shelf, Owner::Project)
}

/// The rows of a plain room with four door sites. In a side view the project gets a ladder for it.
fn walled_room(project: &mut Project) -> Rows {
    if !project.library().is_side_view {
        return rows_of(&ROOM_FROM_ABOVE);
    }
    let own = project.tiles.iter().find(|tile| tile.climbable && tile.walkable).cloned();
    let glyph = adoption::adopt_tile(project, &own.unwrap_or_else(Tile::ladder));
    Rows(ROOM_FROM_THE_SIDE.map(|row| row.replace('H', &glyph.to_string())).into())
}

pub fn rows_of(lines: &[&str]) -> Rows {
    Rows(lines.iter().map(|&line| line.into()).collect())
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
        for owner in shelf.owners(project) {
            names.extend(Entry::all(project, shelf, owner).iter().map(Entry::title));
        }
    }
    names
}

/// `wanted` if it is free, or else the same with the first number that makes it so.
pub fn unused_name(wanted: &str, taken: &[String]) -> String {
    let numbered = wanted.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok());
    let stem = numbered.map_or(wanted, |(stem, _)| stem);
    let mut names = [wanted.into()].into_iter().chain((2..).map(|it| format!("{stem}_{it}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// A glyph that means nothing yet, from among the `preferred` ones if it can be.
pub fn unused_glyph(project: &Project, preferred: &str) -> Glyph {
    let built_in = project.library().built_in_prefabs().tiles.iter().cloned();
    let tiles = project.tile_set().with_needed(built_in);
    let mut taken = Vec::from_iter(tiles.all().iter().map(|tile| tile.glyph.0));
    let of_passes = (0..project.passes.len()).filter_map(|index| template_grid(project, index));
    let points = of_passes.flat_map(|pass| &pass.spawn_points).chain(&project.spawn_points);
    let points = points.chain(project.prefabs.iter().flat_map(|prefab| &prefab.spawn_points));
    taken.extend(points.map(|point| point.glyph.0));
    taken.extend(project.prefabs.iter().flat_map(|it| it.rows.glyphs()).map(|(.., glyph)| glyph));
    let mut glyphs = preferred.chars().chain('A'..='Z').chain('À'..);
    Glyph(glyphs.find(|glyph| !taken.contains(glyph)).unwrap_or('?'))
}

fn least_used(colours: [Colour; 12], used: impl Iterator<Item = Colour> + Clone) -> Colour {
    let uses = |&colour: &Colour| used.clone().filter(|&other| other == colour).count();
    colours.into_iter().min_by_key(uses).unwrap_or(colours[0])
}

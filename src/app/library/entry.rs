//! One entry of the Library: reading it from a project, and writing it back.

use crate::{
    app::state::{EntryId, Owner, Shelf},
    art::Art,
    level::{Palette, Tile},
    params::{Field, Problem, Slot, Step, Value, words::title},
    passes::{
        Biome, CyclePattern, Definition, Enemy, Home, HomedPrefab, Library, Prefab, PrefabKind,
        SharedFile, SpawnPoint, Table, Thing,
    },
    project::{Problems, Project},
};

/// A copy of some project data. The Library edits the copy, so that it can read the rest of the
/// project meanwhile.
#[derive(Clone, PartialEq)]
pub enum LibraryEntry {
    Prefab(Prefab),
    SpawnPoint(SpawnPoint),
    Element(Definition),
    Pattern(CyclePattern),
    Biome(Biome),
    Tile(Tile),
    Enemy(Enemy),
    Item(Thing),
    Prop(Thing),
    Table(Table),
    Colours(Palette),
    Art(Art),
}

impl LibraryEntry {
    /// The entries of one owner on one shelf.
    pub fn all(project: &Project, shelf: Shelf, owner: Owner) -> Vec<Self> {
        let library = project.library();
        match (owner, shelf) {
            (Owner::Project, Shelf::Tiles) => copies(&project.tiles, Self::Tile),
            (Owner::Project, Shelf::Enemies) => copies(&project.enemies, Self::Enemy),
            (Owner::Project, Shelf::Colours) => vec![Self::Colours(project.palette.clone())],
            (Owner::Project, Shelf::Art) => copies(project.art_in_use(), Self::Art),
            (Owner::Project, Shelf::Prefabs) => copies(&project.prefabs, Self::Prefab),
            (Owner::Project, Shelf::SpawnPoints) => copies(&project.spawn_points, Self::SpawnPoint),
            (Owner::Project, Shelf::Elements) => copies(&project.elements, Self::Element),
            (Owner::Project, Shelf::Patterns) => copies(&project.patterns, Self::Pattern),
            (Owner::Project, Shelf::Biomes) => copies(&project.biomes, Self::Biome),
            (Owner::Project, Shelf::Items) => copies(&project.items, Self::Item),
            (Owner::Project, Shelf::Props) => copies(&project.props, Self::Prop),
            (Owner::Project, Shelf::Tables) => copies(&project.tables, Self::Table),
            (Owner::SharedFile, _) => {
                library.included().flat_map(|file| Self::in_file(file, shelf)).collect()
            }
            (Owner::BuiltIn, _) => Self::built_in(library, shelf),
        }
    }

    fn in_file(file: &SharedFile, shelf: Shelf) -> Vec<Self> {
        match shelf {
            Shelf::Prefabs => copies(&file.prefabs, Self::Prefab),
            Shelf::Elements => copies(&file.elements, Self::Element),
            Shelf::Patterns => copies(&file.patterns, Self::Pattern),
            Shelf::Biomes => copies(&file.biomes, Self::Biome),
            Shelf::Items => copies(&file.items, Self::Item),
            Shelf::Props => copies(&file.props, Self::Prop),
            Shelf::Tables => copies(&file.tables, Self::Table),
            _ => Vec::new(),
        }
    }

    fn built_in(library: Library, shelf: Shelf) -> Vec<Self> {
        let of_no_project = Library::default();
        match shelf {
            Shelf::Prefabs => copies(built_in_prefabs(library).map(|it| it.prefab), Self::Prefab),
            Shelf::Elements => copies(of_no_project.definitions(), Self::Element),
            Shelf::Patterns => copies(of_no_project.all_patterns(), Self::Pattern),
            Shelf::Biomes => copies(of_no_project.all_biomes(), Self::Biome),
            Shelf::Items => copies(of_no_project.all_items(), Self::Item),
            Shelf::Props => copies(of_no_project.all_props(), Self::Prop),
            Shelf::Tables => copies(of_no_project.all_tables(), Self::Table),
            _ => Vec::new(),
        }
    }

    /// Writes the entry to its place in the project, or after the last one if there is no such place.
    pub fn store(self, project: &mut Project, id: EntryId) {
        let index = id.index;
        match self {
            Self::Prefab(it) => put(&mut project.prefabs, index, it),
            Self::SpawnPoint(it) => put(&mut project.spawn_points, index, it),
            Self::Element(it) => put(&mut project.elements, index, it),
            Self::Pattern(it) => put(&mut project.patterns, index, it),
            Self::Biome(it) => put(&mut project.biomes, index, it),
            Self::Tile(it) => put(&mut project.tiles, index, it),
            Self::Enemy(it) => put(&mut project.enemies, index, it),
            Self::Item(it) => put(&mut project.items, index, it),
            Self::Prop(it) => put(&mut project.props, index, it),
            Self::Table(it) => put(&mut project.tables, index, it),
            Self::Colours(it) => project.palette = it,
            Self::Art(it) => *project.art_in_use_mut() = Some(it),
        }
    }

    /// Adds the entry after the project's last one, and returns its id.
    pub fn append(self, project: &mut Project, shelf: Shelf) -> EntryId {
        let owner = Owner::Project;
        let id = EntryId { shelf, owner, index: Self::all(project, shelf, owner).len() };
        self.store(project, id);
        id
    }

    /// Removes an entry that the project has.
    pub fn remove(project: &mut Project, id: EntryId) {
        if id.shelf == Shelf::Art {
            *project.art_in_use_mut() = None;
            return;
        }
        let field = project.fields().into_iter().find(|field| field.name == id.shelf.field());
        if let Some(Slot::List(list)) = field.map(|field| field.value.slot()) {
            list.remove(id.index);
        }
    }

    pub fn fields(&mut self) -> Vec<Field<'_>> {
        match self {
            Self::Prefab(it) => it.fields(),
            Self::SpawnPoint(it) => it.fields(),
            Self::Element(it) => it.fields(),
            Self::Pattern(it) => it.fields(),
            Self::Biome(it) => it.fields(),
            Self::Tile(it) => it.fields(),
            Self::Enemy(it) => it.fields(),
            Self::Item(it) | Self::Prop(it) => it.fields(),
            Self::Table(it) => it.fields(),
            Self::Colours(it) => it.fields(),
            Self::Art(it) => it.fields(),
        }
    }

    pub fn name_mut(&mut self) -> Option<&mut String> {
        match self.fields().into_iter().find(|field| field.name == "name")?.value.slot() {
            Slot::Text(name) => Some(name),
            _ => None,
        }
    }

    /// The noun for this entry, such as "template".
    pub fn noun(&self, shelf: Shelf) -> &'static str {
        self.prefab_kind().map_or(shelf.noun(), PrefabKind::noun)
    }

    pub fn prefab_kind(&self) -> Option<PrefabKind> {
        if let Self::Prefab(prefab) = self { Some(prefab.kind) } else { None }
    }

    /// The entry's name, or a description if its kind has no names.
    pub fn title(&self) -> String {
        match self {
            Self::Prefab(Prefab { name, .. })
            | Self::Element(Definition { name, .. })
            | Self::Pattern(CyclePattern { name, .. })
            | Self::Biome(Biome { name, .. })
            | Self::Tile(Tile { name, .. })
            | Self::Enemy(Enemy { name, .. })
            | Self::Item(Thing { name, .. })
            | Self::Prop(Thing { name, .. })
            | Self::Table(Table { name, .. }) => name.clone(),
            Self::SpawnPoint(point) => {
                format!("{} ({})", title(&point.spawns.label()), point.glyph.0)
            }
            Self::Colours(_) => "Wall and floor".into(),
            Self::Art(_) => "Tileset".into(),
        }
    }
}

fn built_in_prefabs(library: Library<'_>) -> impl Iterator<Item = HomedPrefab<'_>> {
    PrefabKind::all().flat_map(move |kind| library.built_in_prefabs(kind))
}

/// The project or the file whose tiles, spawn points and chunks a prefab uses.
pub fn home_of(library: Library<'_>, id: EntryId) -> Home<'_> {
    let found = match id.owner {
        Owner::Project => None,
        Owner::SharedFile => library.own_prefabs().nth(library.prefabs.len() + id.index),
        Owner::BuiltIn => built_in_prefabs(library).nth(id.index),
    };
    found.map_or(library.home(), |it| it.home)
}

/// The problems in all of an owner's entries on a shelf. Their paths begin at the shelf's field.
pub fn shelf_problems(
    problems: &Problems,
    shelf: Shelf,
    owner: Owner,
) -> impl Iterator<Item = &Problem> {
    let (field, is_own) = (Step::Field(shelf.field()), owner == Owner::Project);
    problems.general.iter().filter(move |problem| is_own && problem.path.first() == Some(&field))
}

/// The problems in one entry, with paths relative to the entry.
pub fn entry_problems(problems: &Problems, id: EntryId) -> Vec<Problem> {
    let within = |problem: &Problem| {
        let path = match &problem.path[1..] {
            path if !id.shelf.is_list() => path,
            [Step::Item(index), path @ ..] if *index == id.index => path,
            _ => return None,
        };
        Some(Problem { path: path.into(), ..problem.clone() })
    };
    shelf_problems(problems, id.shelf, id.owner).filter_map(within).collect()
}

fn copies<'a, T: Clone + 'a>(
    items: impl IntoIterator<Item = &'a T>,
    wrap: fn(T) -> LibraryEntry,
) -> Vec<LibraryEntry> {
    items.into_iter().cloned().map(wrap).collect()
}

fn put<T>(list: &mut Vec<T>, index: usize, item: T) {
    match list.get_mut(index) {
        Some(place) => *place = item,
        None => list.push(item),
    }
}

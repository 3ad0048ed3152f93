//! The project and its RON file: load, check, save.

mod adoption;
mod art_check;
mod attack_file;
mod budget;
mod bundle;
mod check;
mod comments;
#[cfg(test)]
pub mod examples;
mod excerpt;
mod floors;
mod importing;
mod keeping;
mod layout;
mod links;
mod load;
mod migration;
mod prefab_check;
mod quotas;
mod renames;
mod requirement;
pub mod samples;
mod save;
mod set;
mod soundness;
mod stack;
#[cfg(feature = "app")]
mod stack_edits;
mod stored;
mod text;
mod variables;
mod warnings;
mod world;

use std::{collections::BTreeMap, path::Path};

pub use check::Problems;
pub(crate) use importing::NewImport;
pub use links::{Edition, ExportTarget};
use migration::FORMAT;
pub use quotas::Quotas;
pub use requirement::{MetricRange, Requirement};
pub use stack::{Address, Entry, Home, Stack};
pub use text::ProjectText;
pub use world::LevelStack;

pub use crate::passes::{DEEPEST, Node};
use crate::{
    Error, Files,
    analysis::Pacing,
    art::Art,
    files,
    grid::{Grid, GridKind, LONGEST_SIDE},
    import::feature_tiles,
    level::{Body, Map, Moves, Palette, Tile, TileSet},
    params::{Properties, Shown, params, words},
    passes::{
        AnyPass, Arranged, Biome, CyclePattern, Definition, Enemy, Include, Keeping, Kept, Library,
        Prefab, Rations, SharedGroup, SpawnPoint, Stairs, Table, Thing, World,
    },
    rules::Play,
};

pub const MOST_PASSES: usize = 256;

params! {
    /// A recipe for levels: a stack of passes, and the data that they draw on.
    pub struct Project {
        /// The version of the project file.
        [always] format: u32 = FORMAT => within(1, FORMAT),
        /// The name that exports carry.
        [always] name: String = "Untitled".into(),
        /// The shape of the cells.
        [always] grid: GridKind = GridKind::Square,
        /// Width and height, in cells.
        [always] size: (u32, u32) = (80, 50) => within(1, LONGEST_SIDE),
        /// The number that every random choice follows from.
        [always] seed: u64 = 0,
        /// How many floors the dungeon has. Each has its own level.
        floors: u32 = 1 => within(1, floors::MOST_FLOORS).usually(1, 20),
        /// Whether each floor starts on the cell of the exit above.
        line_up_stairs: bool = true,
        /// The floor number, which difficulty scales with.
        depth: u32 = 1 => within(1, DEEPEST).usually(1, 20),
        /// Values that formulas can name, and that a game can set. A text is a formula itself.
        variables: Properties = Properties::new(),
        /// How a player moves. On a hex grid it is always six ways.
        [always] moves: Moves = Moves::Four,
        /// The size of the player's character. Unless this is set it is one cell, and a little less
        /// in a side view.
        body: Option<Body> = None,
        /// The colours of wall and floor.
        palette: Palette = Palette::default(),
        /// The project's own tiles, after wall and floor.
        tiles: Vec<Tile> = Vec::new(),
        /// A tileset, in place of the diagram, and what your game calls the entities.
        art: Option<Art> = None,
        /// The kinds of enemy that passes can place.
        enemies: Vec<Enemy> = Enemy::built_in(),
        /// Things to collect. The solver makes sure that each can be reached.
        items: Vec<Thing> = Thing::built_in_items(),
        /// Scenery and devices, which a player need not reach.
        props: Vec<Thing> = Vec::new(),
        /// Weighted lists that Map Elements draw from.
        tables: Vec<Table> = Vec::new(),
        /// The project's own Map Elements, which an Element pass places.
        elements: Vec<Definition> = Vec::new(),
        /// Drawn rooms, templates, chunks and groups of furniture.
        prefabs: Vec<Prefab> = Vec::new(),
        /// What glyphs stand for in the prefabs, besides those of tiles.
        spawn_points: Vec<SpawnPoint> = Vec::new(),
        /// The project's own patterns for the Cycles pass.
        patterns: Vec<CyclePattern> = Vec::new(),
        /// The project's own kinds of country, for the Landscape pass.
        biomes: Vec<Biome> = Vec::new(),
        /// Groups of passes that the stack may use several times.
        groups: Vec<SharedGroup> = Vec::new(),
        /// Files of elements, prefabs and other definitions that projects share, relative to this one.
        include: Vec<Include> = Vec::new(),
        /// The stack, from first to last.
        [always] passes: Vec<Node> = Vec::new(),
        /// The stacks that make the levels of a world.
        stacks: Vec<LevelStack> = Vec::new(),
        /// Several levels, joined by portals and proved as one.
        world: Option<World> = None,
        /// The id of the world's level whose stack is in `passes`. If this is empty, the whole world is generated.
        level: String = String::new() => shown(Shown::Never),
        /// The curves of danger and of reward that Spawner and Sprinkle follow.
        pacing: Pacing = Pacing::default(),
        /// The tags of the rooms in which chance places no enemy.
        safe_rooms: Vec<String> = vec!["safe".into(), "shop".into()],
        /// What a level must meet, or else it is tried again. Unless this is set, a level with a start
        /// must be Solvable and NeverStuck.
        require: Option<Vec<Requirement>> = None,
        /// How many times a level is tried before giving up.
        [always] attempts: u32 = 20 => within(1, 1000).usually(1, 100),
        /// How a level is played in the workbench and by the bot.
        play: Play = Play::default(),
        /// The part of each floor that stays as it is.
        kept: Vec<Kept> = Vec::new(),
        /// Where the rooms of a plan lay, for each floor of one seed.
        arranged: Vec<Arranged> = Vec::new(),
        /// The files that "Export again" writes.
        exports: Vec<ExportTarget> = Vec::new(),
        /// The seeds that the designer has marked.
        starred: Vec<u64> = Vec::new(),
        /// How much each metric counts toward the best seeds. Below 0, less of it is better.
        weights: Properties = Properties::new(),
    }
}

impl Project {
    /// Reads and checks a project file, or a [bundle](Self::bundle).
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid project. The message gives line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        ProjectText::file(path.as_ref())?.load()
    }

    /// Like [`Self::load`], but `read` gives the bytes of every file, or `None` if there is no such
    /// file. It is asked for paths such as `art/walls.png`, with `/` between the parts and with
    /// `.` and `..` worked out.
    ///
    /// ```
    /// let project = levelloom::Project::load_with("levels/hall.ron", |path| match path {
    ///     "levels/hall.ron" => Some(br#"(format: 2, size: (5, 1), passes: [(pass: Import(file: "../hall.txt"))])"#.into()),
    ///     "hall.txt" => Some(b"@...>".into()),
    ///     _ => None,
    /// })?;
    /// assert_eq!(project.generate()?.to_string(), "@...>\n");
    /// # Ok::<(), levelloom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a file is missing, or the project is not valid. The message gives line and column.
    pub fn load_with(
        path: &str,
        read: impl Fn(&str) -> Option<Vec<u8>> + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let files = Files::given(move |path| read(path).map(Into::into));
        ProjectText::among(&files, path.as_ref())?.load()
    }

    /// Like [`Self::load`], from files in memory, each with its path. The first is the project or the
    /// bundle, and the others are those that it links.
    ///
    /// # Errors
    /// If a file is missing or is given twice, or the project is not valid.
    pub fn from_files<'a>(
        files: impl IntoIterator<Item = (&'a str, Vec<u8>)>,
    ) -> Result<Self, Error> {
        let (mut first, mut by_path) = (None, BTreeMap::new());
        for (path, bytes) in files {
            if by_path.insert(files::simplified(path.as_ref()), bytes).is_some() {
                return Err(Error::invalid(format!("the file {path} is given twice")));
            }
            first.get_or_insert(path);
        }
        let first = first.ok_or_else(|| Error::invalid("no file is given"))?;
        Self::load_with(first, move |path| by_path.get(path).cloned())
    }

    /// Reads and checks a project from RON text. Any files that it links are read from disk.
    ///
    /// # Errors
    /// If the text is not a valid project. The message gives line and column.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        ProjectText::new("project", text).load()
    }

    /// One of the built-in samples, such as `crypt`.
    ///
    /// # Errors
    /// If there is no sample of that name.
    pub fn sample(name: &str) -> Result<Self, Error> {
        samples::source(name)?.load()
    }

    /// The seed that the next level is generated from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The floor number of the next level, from 1.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Sets the seed that the next level is generated from.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Sets the floor number, from 1. It chooses one of the [floors](Self::floors), if there are several,
    /// and difficulty scales with it. In a world it changes nothing, since a level's id gives its depth.
    pub fn set_depth(&mut self, depth: u32) {
        if self.world.is_none() {
            self.depth = depth;
        }
    }

    /// Sets the width and height in cells, each from 1 to 4096. In a world, those are the chosen level's stack's.
    pub fn set_size(&mut self, width: u32, height: u32) {
        self.size = (width, height);
    }

    pub(crate) fn library(&self) -> Library<'_> {
        Library {
            depth: self.depth,
            floors: self.floors,
            stairs: Stairs::default(),
            keeping: Keeping::default(),
            tiles: &self.tiles,
            enemies: &self.enemies,
            items: &self.items,
            props: &self.props,
            elements: &self.elements,
            tables: &self.tables,
            prefabs: &self.prefabs,
            spawn_points: &self.spawn_points,
            patterns: &self.patterns,
            biomes: &self.biomes,
            groups: &self.groups,
            includes: &self.include,
            play: Some(&self.play),
            keeps_never_stuck: self.requirements().contains(&&Requirement::NeverStuck),
            is_side_view: self.grid == GridKind::Square && self.moves.is_side_view(),
            has_one_cell_things: self.grid != GridKind::Square,
            safe_rooms: &self.safe_rooms,
            pacing: Some(&self.pacing),
            rations: Rations::default(),
        }
    }

    /// The all-wall map that generation begins with.
    pub(crate) fn blank_map(&self) -> Map {
        self.blank_map_of(self.size)
    }

    /// An all-wall map of any size, with the project's grid, moves and tiles.
    pub(crate) fn blank_map_of(&self, size: (u32, u32)) -> Map {
        let grid = Grid::new(self.grid, size);
        let moves = if grid.is_hex() { Moves::Four } else { self.moves.clone() };
        let mut map = Map::new(grid, moves, self.tile_set());
        if let Some(body) = self.body.clone().filter(|_| !grid.is_hex()) {
            map.body = body;
        }
        map
    }

    /// Wall, floor, the project's own tiles, and then any that its passes need.
    pub(crate) fn tile_set(&self) -> TileSet {
        let library = self.library();
        let stack = self.stack();
        let needed = stack.iter().flat_map(|entry| entry.pass().needed_tiles(library));
        let of_prefabs = self.prefabs.iter().flat_map(|it| feature_tiles(&it.reading, &it.mapping));
        let of_kept = self.kept.iter().flat_map(|kept| &kept.legend).map(|entry| &entry.tile);
        let needed = needed
            .chain(self.obstacle_tiles())
            .chain(of_prefabs)
            .chain(library.stock_tiles_named(of_kept));
        TileSet::new(&self.palette, &self.tiles).with_needed(needed).for_health(self.play.health())
    }

    /// An id that no pass has yet, made from a pass's name.
    pub(crate) fn unused_id(&self, pass: &AnyPass) -> String {
        let nodes = Node::all_of(&self.passes);
        words::unused(&pass.id_stem(), |id| nodes.iter().any(|node| node.id == id))
    }
}

#[cfg(test)]
mod tests;

//! The passes. Each is one file, and one line in the list below.

mod blob;
mod catalogue;
mod clutter;
mod context;
mod custom;
mod editor;
mod elements;
mod field_range;
mod fields;
mod flows;
mod kept;
mod land;
mod map_file;
mod mask;
mod openers;
mod outdoors;
mod populate;
mod prefabs;
mod scope;
mod shaping;
mod stack;
mod stairs;
mod structure;
mod terrain;
#[cfg(test)]
mod trial;

pub use catalogue::{
    Draw, Enemy, Include, Instance, Library, Placeable, Ration, Rationed, Rations, SharedFile,
    Table, Thing,
};
pub use clutter::{StrewnHazards, clear_the_way};
pub use context::{Cx, Shortfall};
pub use custom::{Custom, CustomPass, PassContext, PassInfo, register_pass};
pub use editor::Editor;
pub use elements::{Content, Definition, RoomRole, element::Element};
pub use fields::threshold::Band;
pub use flows::{
    FlowLike, FlowPart, PlanIcons, PlanVerdict,
    cycles::Cycles,
    flow::{Flow, FlowLink, FlowNode},
    layout::Layout,
    pattern::CyclePattern,
    vaults::Vaults,
    world::{
        Brief, PlannedLevel, PlannedLink, RolledWorld, World, WorldDoor, WorldLevel, WorldPlan,
    },
};
pub use kept::{Arranged, Keeping, Kept, KeptLevel, PassStream, join_kept, restore_kept};
#[cfg(feature = "app")]
pub use kept::{ArrangedRoom, KeptArea, KeptDoor, KeptElement, KeptEntity, RoomSpot};
pub use map_file::MapFile;
pub use mask::Mask;
pub use outdoors::biome::Biome;
pub use populate::quota::Quota;
#[cfg(feature = "app")]
pub use prefabs::map_like;
pub use prefabs::{
    Home, HomedPrefab, Passages, Prefab, PrefabKind, PrefabPreview, Records, Spawn, SpawnPoint,
    TEMPLATES_TEXT, spawn_point_problem,
};
pub use scope::{MASK, Prerequisite, Scope};
pub use stack::{
    group::{Group, SharedGroup},
    node::{DEEPEST, Node},
};
pub use stairs::{Stairs, line_up as line_up_stairs};
pub use structure::{
    drawing::{Drawing, Marks, Placed, Wire},
    import::Import,
};

use crate::{
    grid::Cell,
    level::{Map, Role, Tile},
    params::{Choice, choice, words},
};

/// The level that a pass is given, as far as that is known before anything runs.
#[derive(Clone, Copy)]
pub struct LevelScale {
    pub cells: u64,
    /// The most entities that earlier passes can have placed.
    pub entities: u64,
    pub depth: u32,
}

/// A step of generation. It sees no UI, opens no file, and draws only from its own stream.
pub trait Pass {
    /// The pass's settings in a few words.
    fn summary(&self) -> String;

    /// Declares what the pass needs from earlier passes and gives to later ones, and reports problems
    /// that the parameter declarations cannot express.
    fn check(&self, scope: &mut Scope);

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall>;

    /// The field that the pass writes, which the workbench shows in place of the tiles.
    fn field(&self) -> Option<&str> {
        None
    }

    /// The tags that the pass gives to rooms whatever its parameters. A Map Element may ask for
    /// them.
    fn fixed_tags(&self) -> &'static [&'static str] {
        &[]
    }

    /// The tiles that the pass needs. Those that the project lacks are added to the level's tile
    /// set, with another glyph if theirs is taken.
    fn needed_tiles(&self, _library: Library) -> Vec<Tile> {
        Vec::new()
    }

    /// Warnings about what the parameters allow, but is likely unintended or has no effect. Of `level`,
    /// only the kind of grid and the tiles count.
    fn warnings(&self, _level: &Map, _library: Library) -> Vec<String> {
        Vec::new()
    }

    /// Whether the pass is there to join separate pieces of floor, and so is to blame for a piece
    /// that stays apart.
    fn joins_floor(&self) -> bool {
        false
    }

    /// Whether the pass lays tiles just where the designer has drawn or put them. A tile that hurts
    /// then stays, even in the only way.
    fn lays_drawn_tiles(&self) -> bool {
        false
    }

    /// Whether the pass's plan, vault or course decides where the start or the exit is. No stairs move that
    /// end. The floor below starts on such an exit, and such a start does not line up with the floor above.
    fn decides_end(&self, _end: Role) -> bool {
        false
    }

    /// The start and the exit, if the designer has drawn them on cells of their own. The floors above and
    /// below meet them. `blank_map` makes the level as it is before any pass.
    fn drawn_ends(&self, _blank_map: &dyn Fn() -> Map) -> Vec<(Role, Cell)> {
        Vec::new()
    }

    /// An upper estimate of how many entities the pass adds, for the memory budget. A pass that
    /// adds only a few hundred may return 0.
    fn most_entities(&self, _level: LevelScale) -> u64 {
        0
    }

    /// The bytes per cell that the pass needs while it runs, if that is more than most passes need.
    fn working_bytes(&self) -> u64 {
        0
    }

    /// Words that a designer may search for the pass by, besides those of its name and description.
    fn keywords(&self) -> &'static str {
        ""
    }

    /// The pass's title in the workbench, if its parameters give a better one than its kind does.
    fn custom_title(&self) -> Option<String> {
        None
    }

    /// The glyphs that the pass's rows may contain besides those of tiles, each with its meaning.
    fn glyphs(&self) -> Vec<(char, String)> {
        Vec::new()
    }

    /// The custom editor that the workbench shows with the pass's parameters.
    fn editor(&mut self) -> Option<Editor<'_>> {
        None
    }
}

macro_rules! passes {
    ($($family:ident in $folder:ident: $($module:ident::$name:ident),+;)+) => {
        /// The groups that passes are listed in.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Family { $($family),+ }

        choice! {
            /// Any pass, with its parameters.
            pub enum AnyPass { $($($name($folder::$module::$name),)+)+ }
        }

        impl AnyPass {
            pub fn family(&self) -> Family {
                match self { $($(Self::$name(_))|+ => Family::$family),+ }
            }
        }

        impl std::ops::Deref for AnyPass {
            type Target = dyn Pass;

            fn deref(&self) -> &Self::Target {
                match self { $($(Self::$name(pass) => pass),+),+ }
            }
        }

        impl std::ops::DerefMut for AnyPass {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $($(Self::$name(pass) => pass),+),+ }
            }
        }
    };
}

passes! {
    Structure in structure:
        fill::Fill,
        scatter::Scatter,
        drawing::Drawing,
        import::Import,
        rooms::Rooms,
        partition::Partition,
        corridors::Corridors,
        accrete::Accrete,
        branching_tree::BranchingTree,
        walkers::Walkers,
        maze::Maze,
        templates::TemplateGrid,
        run::Run,
        wfc::Wfc,
        rewrite::Rewrite;
    Flows in flows:
        flow::Flow,
        cycles::Cycles,
        layout::Layout,
        landscape::Landscape,
        vaults::Vaults;
    Shaping in shaping:
        life::Life,
        remove_specks::RemoveSpecks,
        connect::Connect,
        keep_largest::KeepLargest,
        border::Border,
        mirror::Mirror,
        grow::Grow,
        shrink::Shrink;
    Terrain in terrain:
        loops::Loops,
        doors::Doors,
        lakes::Lakes,
        bridges::Bridges,
        spread::Spread;
    Outdoors in outdoors:
        rivers::Rivers,
        town::Town,
        roads::Roads,
        ledges::Ledges,
        vegetation::Vegetation;
    Fields in fields:
        field_from_tiles::FieldFromTiles,
        noise::Noise,
        blur::Blur,
        curve::Curve,
        combine::Combine,
        distance::Distance,
        order_of_play::OrderOfPlay,
        discs::Discs,
        spline_paths::SplinePaths,
        cutout::Cutout,
        threshold::Threshold;
    Populate in populate:
        start_and_exit::StartAndExit,
        clearing::Clearing,
        walk_spawn::WalkSpawn,
        spawner::Spawner,
        sprinkle::Sprinkle,
        quota::Quota,
        containers::Containers,
        furnish::Furnish,
        sight::Sight;
    Elements in elements:
        lock_and_key::LockAndKey,
        challenge_reward::ChallengeReward,
        element::Element;
    Groups in stack:
        group::Group;
    Custom in custom:
        pass::Custom;
}

impl Family {
    pub fn title(self) -> &'static str {
        match self {
            Self::Structure => "Structure",
            Self::Flows => "Flows and prefabs",
            Self::Shaping => "Shaping",
            Self::Terrain => "Doors and terrain",
            Self::Outdoors => "Outdoors",
            Self::Fields => "Fields",
            Self::Populate => "Populate",
            Self::Elements => "Map Elements",
            Self::Groups => "Groups",
            Self::Custom => "Your game's passes",
        }
    }
}

impl AnyPass {
    /// Every pass that does work of its own, and needs no game to run it.
    pub fn built_in() -> impl Iterator<Item = Self> {
        Self::all().filter(|pass| !matches!(pass.family(), Family::Groups | Family::Custom))
    }

    /// The passes that a designer can add: those that are built in, and the game's own.
    pub fn offered() -> impl Iterator<Item = Self> {
        Self::built_in().chain(Custom::registered())
    }

    /// The pass's name in a project file, such as `LockAndKey`.
    pub fn name(&self) -> &'static str {
        self.variant().name
    }

    pub fn builds_a_plan(&self) -> bool {
        matches!(self, Self::Layout(_) | Self::Landscape(_))
    }

    pub fn writes_a_plan(&self) -> bool {
        matches!(self, Self::Flow(_) | Self::Cycles(_))
    }

    /// What a message calls the pass, if it has this id.
    pub fn in_message(&self, id: &str) -> String {
        format!("pass `{id}` ({})", self.name())
    }

    /// The id that the first pass of this kind in a stack gets.
    pub fn id_stem(&self) -> String {
        match self {
            Self::Custom(custom) if !custom.name.is_empty() => custom.name.clone(),
            Self::Group(group) if !group.uses.is_empty() => group.uses.clone(),
            _ => words::snake(self.name()),
        }
    }

    /// The pass's name as a designer sees it, such as "Lock and key".
    pub fn title(&self) -> String {
        let of_game = if let Self::Custom(custom) = self { custom.title() } else { None };
        of_game.unwrap_or_else(|| words::title(self.name()))
    }

    pub fn about(&self) -> &'static str {
        let of_game = if let Self::Custom(custom) = self { custom.about() } else { None };
        of_game.unwrap_or(self.variant().help)
    }
}

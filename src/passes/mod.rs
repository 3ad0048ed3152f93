//! The passes. Each is one file, and one line in the list below.

mod content;
mod context;
mod elements;
mod field_range;
mod fields;
mod mask;
mod populate;
mod scope;
mod shaping;
mod structure;
#[cfg(test)]
mod trial;

pub use content::{Enemy, Library, Thing};
pub use context::{Cx, Stop};
pub use elements::{Definition, Include, SharedFile, Table};
pub use fields::threshold::{Band, Threshold};
pub use mask::Mask;
pub use scope::{MASK, Scope, Supply};
pub use structure::{
    drawing::{Drawing, Marks, Placed},
    import::{Import, Mapped},
    templates::{Chunk, Spawn, Study, Template, TemplateGrid},
};

use crate::params::{Choice, choice, words};

/// A step of generation. It sees no UI, opens no file, and draws only from its own stream.
pub trait Pass {
    /// Its settings in a few words.
    fn summary(&self) -> String;

    /// Says what it needs from earlier passes and gives to later ones, and reports faults that
    /// the declarations cannot see.
    fn check(&self, scope: &mut Scope);

    /// The field that it writes, which the workbench shows in place of the tiles.
    fn field(&self) -> Option<&str> {
        None
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Stop>;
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
    };
}

passes! {
    Structure in structure:
        fill::Fill,
        scatter::Scatter,
        drawing::Drawing,
        import::Import,
        rooms::Rooms,
        partition::Partition, corridors::Corridors, branching_tree::BranchingTree, walkers::Walkers,
        maze::Maze, templates::TemplateGrid, wfc::Wfc, rewrite::Rewrite;
    Shaping in shaping:
        life::Life,
        remove_specks::RemoveSpecks,
        connect::Connect,
        keep_largest::KeepLargest,
        border::Border,
        mirror::Mirror, grow::Grow, shrink::Shrink;
    Fields in fields:
        field_from_tiles::FieldFromTiles,
        noise::Noise,
        blur::Blur,
        curve::Curve,
        combine::Combine,
        distance::Distance,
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
        sight::Sight;
    Elements in elements:
        lock_and_key::LockAndKey,
        challenge_reward::ChallengeReward,
        element::Element;
}

impl Family {
    pub fn title(self) -> &'static str {
        match self {
            Self::Structure => "Structure",
            Self::Shaping => "Shaping",
            Self::Fields => "Fields",
            Self::Populate => "Populate",
            Self::Elements => "Map Elements",
        }
    }
}

impl AnyPass {
    /// As the workbench adds it: with something to work on, where the default has nothing.
    pub fn starter(self) -> Self {
        use structure::{rewrite::Rewrite, wfc::Wfc};
        match self {
            Self::Wfc(_) => Self::Wfc(Wfc::starter()),
            Self::Rewrite(_) => {
                Self::Rewrite(Rewrite { rules: vec![Default::default()], ..Rewrite::default() })
            }
            other => other,
        }
    }

    /// Its name in a project file, such as `LockAndKey`.
    pub fn name(&self) -> &'static str {
        self.variant().name
    }

    /// Its name for a designer, such as "Lock and key".
    pub fn title(&self) -> String {
        words::title(self.name())
    }

    pub fn about(&self) -> &'static str {
        self.variant().help
    }
}

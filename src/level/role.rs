//! The part that an entity plays. Each role is one row of the table below, from which passes, flows,
//! imports and the workbench all take what they know of it.

use super::{EntityKind, Icon};
use crate::params::Colour;

/// The pool of small keys and locks for which none is named.
pub const DEFAULT_POOL: &str = "dungeon";
/// The channel of switches and blocks for which none is named.
pub const DEFAULT_CHANNEL: &str = "orange";

/// What ties an entity to the others that it works with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tie {
    Nothing,
    /// A key and its locks share a pair, which has a colour.
    Pair,
    Pool,
    Channel,
    /// Levers are linked to their gates. A flow says which by giving both the same name.
    Link,
    /// A portal names the level that it leads to.
    Level,
}

/// Whether and how an entity blocks a player's way.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Bars {
    /// The entity blocks nothing, and may stand anywhere.
    Nothing,
    /// The entity hangs in a doorway, and blocks only the view.
    Sight,
    /// The entity blocks its cell until the player has reached all that is linked to it.
    UntilOpened,
    /// The entity blocks its cell by a rule of its own.
    Cell,
    /// As `Cell`, but all the cells of a wide door open together.
    Doorway,
}

struct Traits {
    variant: &'static str,
    word: &'static str,
    help: &'static str,
    kind: EntityKind,
    icon: Icon,
    colour: u32,
    bars: Bars,
    tie: Tie,
    opener: Option<Role>,
}

macro_rules! roles {
    ($(
        $(#[doc = $help:literal])+
        $role:ident $word:literal: $kind:ident, $icon:ident $colour:literal,
        bars $bars:ident $(, by $tie:ident $(from $opener:ident)?)?;
    )+) => {
        /// The part that an entity plays. Exports and the public API show only its [`EntityKind`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Role { $($(#[doc = $help])+ $role),+ }

        impl Role {
            pub const ALL: &[Self] = &[$(Self::$role),+];

            #[inline]
            fn traits(self) -> &'static Traits {
                const TABLE: &[Traits] = &[$(Traits {
                    variant: stringify!($role),
                    word: $word,
                    help: concat!($($help),+).trim_ascii(),
                    kind: EntityKind::$kind,
                    icon: Icon::$icon,
                    colour: $colour,
                    bars: Bars::$bars,
                    tie: [$(Tie::$tie,)? Tie::Nothing][0],
                    opener: [$($(Some(Role::$opener),)?)? None][0],
                }),+];
                &TABLE[self as usize]
            }
        }
    };
}

// The order decides which keys of a flow get the first colours, so `Key` stays before `BossKey`.
roles! {
    /// Where the player begins.
    Start "start": Start, Flag 0x5fd68b, bars Nothing;
    /// Where the level ends.
    Exit "exit": Exit, Stairs 0x5fd68b, bars Nothing;
    /// Something to fight.
    Enemy "enemy": Enemy, Skull 0xb990ff, bars Nothing;
    /// Something to collect.
    Item "item": Item, Gem 0xb990ff, bars Nothing;
    /// Scenery, or a device that is linked to what it works.
    Prop "prop": Prop, Dot 0xc9d1e0, bars Nothing;
    /// A plain door, which blocks only sight.
    Door "door": Door, Door 0xd9a66b, bars Sight;
    /// Opens the locks of its pair, and is not used up.
    Key "key": Key, Key 0xf2655c, bars Nothing, by Pair;
    /// Bars the way until its key is held.
    Lock "lock": Lock, Lock 0xf2655c, bars UntilOpened, by Pair from Key;
    /// Opens the boss door.
    BossKey "boss_key": Key, Key 0xff5fb0, bars Nothing;
    /// Bars the way until the boss key is held.
    BossDoor "boss_door": Lock, Lock 0xff5fb0, bars UntilOpened, by Nothing from BossKey;
    /// Opens any one small lock of its pool, and is used up.
    SmallKey "small_key": SmallKey, SmallKey 0xdfe8f5, bars Nothing, by Pool;
    /// Bars the way until a small key of its pool is spent on it.
    SmallLock "small_lock": SmallLock, Keyhole 0xdfe8f5, bars Doorway, by Pool from SmallKey;
    /// Can be passed in one direction, and never back.
    OneWay "one_way": OneWay, Arrow 0xffc46b, bars Doorway;
    /// Opens from one side, and then stays open both ways.
    Shortcut "shortcut": OneWay, BoltedArrow 0xffc46b, bars Doorway;
    /// Looks like wall until a player beside it finds it, which they may never do.
    SecretDoor "secret_door": SecretDoor, Secret 0xe4a6ff, bars Doorway;
    /// Flips the blocks of its channel, which begins off.
    Switch "switch": Switch, Crystal 0xff9a3d, bars Nothing, by Channel;
    /// A block that is open while its channel is on.
    SwitchBlock "switch_block": SwitchBlock, Block 0xff9a3d, bars Cell, by Channel from Switch;
    /// A block that is open while its channel is off.
    SunkenBlock "sunken_block": SwitchBlock, SunkenBlock 0xff9a3d, bars Cell, by Channel from Switch;
    /// Opens the gates that it is linked to.
    Lever "lever": Prop, Lever 0x7fe0c3, bars Nothing, by Link;
    /// Bars the way until each lever that is linked to it has been reached.
    Gate "gate": Prop, Gate 0x7fe0c3, bars UntilOpened, by Link from Lever;
    /// Leads to another level of a world.
    Portal "portal": Portal, Stairs 0x6bc8ff, bars Nothing, by Level;
}

impl Role {
    /// The roles that work within one level, which is all but the portal.
    pub fn local() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|&role| role != Self::Portal)
    }

    /// The role's name in a project, such as `small_key`.
    pub fn word(self) -> &'static str {
        self.traits().word
    }

    /// The role's name where a project chooses it from a list, such as `SmallKey`.
    pub(super) fn variant(self) -> &'static str {
        self.traits().variant
    }

    /// A sentence on what an entity of this role does.
    pub fn help(self) -> &'static str {
        self.traits().help
    }

    #[inline]
    pub fn kind(self) -> EntityKind {
        self.traits().kind
    }

    pub(super) fn look(self) -> (Icon, Colour) {
        (self.traits().icon, Colour::hex(self.traits().colour))
    }

    pub fn tie(self) -> Tie {
        self.traits().tie
    }

    /// The role that opens this one, such as `Key` for `Lock`.
    pub fn opener(self) -> Option<Self> {
        self.traits().opener
    }

    /// The usual role of an entity that a map file says is of this kind.
    pub fn of_kind(kind: EntityKind) -> Self {
        let usual = Self::ALL.iter().find(|role| role.kind() == kind);
        *usual.expect("every kind is that of some role")
    }

    /// The role of the same kind whose word is `name`, or else this one. So a prop that is named
    /// `gate` is a gate, whether a project defines it or a map file has it.
    pub fn narrowed_by(self, name: &str) -> Self {
        let is_named = |role: &&Self| role.kind() == self.kind() && role.word() == name;
        *Self::ALL.iter().find(is_named).unwrap_or(&self)
    }

    /// Whether this is the role of enemies, items or props, which a project defines and names.
    pub fn is_thing(self) -> bool {
        matches!(self, Self::Enemy | Self::Item | Self::Prop)
    }

    /// Whether one of the names of what a room holds is this role's word alone.
    pub fn is_among<'a>(self, held: impl IntoIterator<Item = &'a String>) -> bool {
        held.into_iter().any(|text| RoleName::parse(text) == Some(self.into()))
    }

    pub fn is_end(self) -> bool {
        matches!(self, Self::Start | Self::Exit)
    }

    /// Whether a level has at most one entity of this role in each group.
    pub fn is_unique(self) -> bool {
        self.is_end() || self.kind() == EntityKind::Key
    }

    /// Whether an entity of this role belongs across a doorway.
    pub fn is_door(self) -> bool {
        self.traits().bars != Bars::Nothing
    }

    /// Whether an entity of this role blocks its cell even if nothing is linked to it.
    #[inline]
    pub fn bars_unlinked(self) -> bool {
        matches!(self.traits().bars, Bars::Cell | Bars::Doorway)
    }

    /// Whether the cells of a wide door of this role share a `door`, and so open together.
    #[inline]
    pub fn opens_as_one(self) -> bool {
        self.traits().bars == Bars::Doorway
    }

    /// Whether a door of this role is entered only from certain cells, at least at first.
    pub fn is_directed(self) -> bool {
        self.kind() == EntityKind::OneWay
    }

    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Door | Self::SecretDoor)
    }
}

/// A role with the name of its pair, pool, channel or lever, as in `key:blue`. That name is empty if
/// only the role's word is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoleName<'a> {
    pub role: Role,
    pub group: &'a str,
}

impl<'a> RoleName<'a> {
    /// Reads `word` or `word:group`. Returns `None` for the name of anything else, such as an enemy.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (word, group) = text.split_once(':').unwrap_or((text, ""));
        let role = *Role::ALL.iter().find(|role| role.word() == word && !role.is_thing())?;
        let is_whole =
            if group.is_empty() { role.tie() != Tie::Level } else { role.tie() != Tie::Nothing };
        is_whole.then_some(Self { role, group })
    }

    /// The group's name, or the default pool or channel if none is written.
    pub fn group_or_default(self) -> &'a str {
        match (self.role.tie(), self.group) {
            (Tie::Pool, "") => DEFAULT_POOL,
            (Tie::Channel, "") => DEFAULT_CHANNEL,
            (_, named) => named,
        }
    }

    /// Whether two names stand for things that open the same doors.
    pub fn is_like(self, other: Self) -> bool {
        (self.role, self.group_or_default()) == (other.role, other.group_or_default())
    }
}

impl From<Role> for RoleName<'_> {
    fn from(role: Role) -> Self {
        Self { role, group: "" }
    }
}

impl std::fmt::Display for RoleName<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.group {
            "" => f.write_str(self.role.word()),
            group => write!(f, "{}:{group}", self.role.word()),
        }
    }
}

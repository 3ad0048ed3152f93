//! The words by which makers of maps commonly say what a layer, a tile or an object is for.

use crate::params::{Properties, Property, words::snake};

/// Words between spaces. Each also stands for its plural, and one that ends in `*` for any word that
/// begins so.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

/// What is there only to say where a player cannot go.
pub const COLLISION: Words = Words(
    "collision* collid* colision* kollision* solid blocked blocking blocker impassable unwalkable hitbox",
);
/// What is seen, and blocks the way too.
pub const SOLID: Words = Words("wall platform obstacle block barrier");
pub const OPEN: Words = Words("open walkable passable free air none clear empty floor path");
/// What is laid over water or rock to be walked on.
pub const WALKWAY: Words = Words("floor ground bridge path road stair");
pub const LADDER: Words = Words("ladder climbable climb");
pub const KEY: Words = Words("key keycard");
pub const LOCK: Words = Words("lock locked");
pub const NEED: Words = Words("require required need");
pub const DOOR: Words = Words("door doorway gate");
pub const ENEMY: Words = Words(
    "enemy enemies mob monster boss zombie skeleton slime goblin orc ghost bat spider turret",
);
/// What a player takes by walking over it.
pub const PICKUP: Words = Words(
    "item coin gem pickup collect* potion health heart medkit ammo weapon gun shotgun powerup",
);
/// What blocks the way where it stands, though a map may also use it as a mere picture.
pub const OBSTACLE: Words = Words("fence tree rock cliff building house boulder crate brick pipe");
/// What is put in the way on purpose.
pub const BARRIER: Words = Words("fence gate barricade portcullis lock locked breakable ledge");
pub const HAZARD: Words = Words("spike hazard lava acid deadly death kill killing");
/// What moves, and the line along which it does.
pub const ROUTE: Words = Words("moving movement path route patrol waypoint");
pub const LIQUID: Words = Words("water lava acid pit hole chasm");
pub const NEGATION: Words = Words("no non not without");

// What `refined_label` adds to a label.
pub const LOCKED_SUFFIX: &str = " (locked)";
pub const KEY_SUFFIX: &str = " (key)";
pub const SOLID_SUFFIX: &str = " (solid)";

/// The lowercase words and numbers of a name, however they are joined.
pub fn words_of(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(snake(name).chars());
    let class = |letter: &char| (letter.is_alphabetic(), letter.is_numeric());
    let runs = letters.chunk_by(|a, b| class(a) == class(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

impl Words {
    pub fn has(self, word: &str) -> bool {
        self.0.split_whitespace().any(|known| match known.strip_suffix('*') {
            Some(stem) => word.starts_with(stem),
            None => word == known || word.strip_suffix('s') == Some(known),
        })
    }

    pub fn occurs_in(self, name: &str) -> bool {
        words_of(name).iter().any(|word| self.has(word))
    }
}

/// Whether a name, such as `Collision` or `no_collide`, says that something blocks the way or that it
/// does not.
pub fn name_collides(name: &str) -> Option<bool> {
    let walkable = Words("walkable passable").occurs_in(name).then_some(false);
    let is_for_others =
        Words("enemy enemies mob monster boss npc camera attack damage").occurs_in(name);
    let said = COLLISION.occurs_in(name).then_some(true).or(walkable).filter(|_| !is_for_others);
    said.map(|collides| collides != NEGATION.occurs_in(name))
}

/// Whether a value means yes or no. Some engines look only for the property, so empty text is yes.
pub fn truth(value: &Property) -> Option<bool> {
    match value.to_string().to_lowercase().as_str() {
        "true" | "1" | "yes" | "" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

/// Whether a property such as `collides`, `isSolid` or `walkable` says that its owner blocks the way or
/// that it does not.
pub fn properties_collide(properties: &Properties) -> Option<bool> {
    let said = properties.iter().filter_map(|(name, value)| {
        // In `collision_group` and `collide_up` the last word makes it something else.
        let last = words_of(name).pop()?;
        let is_wall = Words("wall obstacle block collidable").has(&last);
        let is_sensor = Words("sensor trigger").has(&last) && truth(value)?;
        let collides = name_collides(&last).or((is_wall || is_sensor).then_some(is_wall))?;
        Some((collides != NEGATION.occurs_in(name)) == truth(value)?)
    });
    said.max()
}

pub fn properties_climb(properties: &Properties) -> bool {
    properties.iter().any(|(name, value)| LADDER.occurs_in(name) && truth(value) == Some(true))
}

/// Tells locked doors, keys and solid things from others of their class, where only a property does: a `Door` with
/// `lockedWith: KeyA` is a "Door (locked)", and an `Item` with `type: KeyA` is an "Item (key)".
pub fn refined_label(label: &str, properties: &Properties) -> String {
    let is_set = |value: &Property| {
        !["", "none", "false", "0", "no"].contains(&value.to_string().to_lowercase().as_str())
    };
    let is_lock = |(name, value): (&String, &Property)| {
        [LOCK, KEY, NEED].iter().any(|words| words.occurs_in(name)) && is_set(value)
    };
    let is_key = |(name, value): (&String, &Property)| {
        Words("type kind item").has(&name.to_lowercase()) && KEY.occurs_in(&value.to_string())
    };
    match DOOR.occurs_in(label) {
        true if properties.iter().any(is_lock) => format!("{label}{LOCKED_SUFFIX}"),
        false
            if !KEY.occurs_in(label) && !LOCK.occurs_in(label) && properties.iter().any(is_key) =>
        {
            format!("{label}{KEY_SUFFIX}")
        }
        _ if properties_collide(properties) == Some(true) => format!("{label}{SOLID_SUFFIX}"),
        _ => label.into(),
    }
}

#[test]
fn a_name_says_whether_it_collides_however_its_words_are_joined() {
    for (name, collides) in [
        ("Collision", Some(true)),
        ("COLLISIONLAYER", Some(true)),
        ("level/worldColliders2", Some(true)),
        ("not walkable", Some(true)),
        ("no-collide", Some(false)),
        ("Walkable", Some(false)),
        ("Consolidated", None),
    ] {
        assert_eq!(name_collides(name), collides, "{name}");
    }
}

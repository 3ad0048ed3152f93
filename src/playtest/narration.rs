//! Says what a player does with keys, doors and switches, and why a way is barred.

use crate::{
    grid::Cell,
    level::{Entity, EntityKind, Role},
    params::words::{joined, spaced},
    progression::{Fact, FactKind, Inventory, Rules},
};

/// What a player has just done on a cell, such as "take the red key", if any of the `changed` facts
/// came from there. `inventory` is what they now have.
pub fn deed(rules: &Rules, cell: Cell, changed: &[Fact], inventory: &Inventory) -> Option<String> {
    let fact = rules.facts_from(cell).filter(|fact| changed.contains(fact)).last()?;
    let (map, id) = (rules.map(), rules.map().entity_at(cell)?);
    let (thing, name) = (&map.entities()[id], map.entities()[id].spoken_name());
    Some(match rules.kind(fact) {
        FactKind::Opener => {
            let is_opened =
                |it: &&Entity| it.opened_by.contains(&id) && rules.is_open(it.cell, inventory);
            let opened = map.entities().iter().find(is_opened);
            let effect = opened.map(|it| format!(", which opens the {}", spaced(&it.name)));
            let verb = match thing.kind() {
                EntityKind::Key | EntityKind::Item => "take",
                EntityKind::Enemy => "slay",
                _ => "work",
            };
            format!("{verb} the {name}{}", effect.unwrap_or_default())
        }
        FactKind::Item if !thing.grants().is_empty() => {
            let abilities = thing.grants().iter().map(|ability| ability.noun().to_owned());
            format!("take the {name} ({})", joined(abilities, " and "))
        }
        FactKind::Item | FactKind::SmallKeyTaken => format!("take the {name}"),
        FactKind::SmallLockOpened => format!("spend a small key on the {name}"),
        FactKind::ShortcutOpened => format!("open the {name}"),
        FactKind::SecretFound => format!("find a {name}"),
        FactKind::ChannelOn => {
            let state = if inventory.has(fact) { "on" } else { "off" };
            format!("flip the {} {name} {state}", spaced(thing.group_name()))
        }
    })
}

/// Why a player cannot enter a cell beside them, if a barrier or a tile that they can see is why.
pub fn refusal(rules: &Rules, cell: Cell, inventory: &Inventory) -> Option<String> {
    let map = Some(rules.map()).filter(|map| map.is_walkable(cell))?;
    if map.tile(cell).kills_anyone() {
        return Some(format!("The {} would kill you.", spaced(&map.tile(cell).name)));
    } else if let Some(prop) = map.entity_on(cell).filter(|prop| prop.is_solid()) {
        return Some(format!("The {} is in the way.", spaced(&prop.name)));
    }
    let is_missing = |fact| rules.kind(fact) == FactKind::Item && !inventory.has(fact);
    if let Some(item) = map.tile(cell).needs().filter(|_| rules.facts_barring(cell).any(is_missing))
    {
        return Some(format!("The {} needs the {}.", spaced(&map.tile(cell).name), spaced(item)));
    }
    let barrier = map.entity_on(cell).filter(|_| !rules.is_open(cell, inventory))?;
    let name = spaced(&barrier.name);
    Some(match barrier.kind() {
        EntityKind::SecretDoor => return None,
        EntityKind::SmallLock => format!("The {name} needs a small key."),
        EntityKind::OneWay => "This door opens only from its other side.".into(),
        EntityKind::SwitchBlock => {
            let state = if barrier.role == Role::SwitchBlock { "on" } else { "off" };
            format!(
                "The {name} sinks while the {} switch is {state}.",
                spaced(barrier.group_name())
            )
        }
        _ => {
            let missing = rules.facts_barring(cell).filter(|&fact| !inventory.has(fact));
            let missing = Vec::from_iter(
                missing.filter_map(|fact| Some(&map.entities()[rules.source(fact)?])),
            );
            match missing.iter().filter(|it| it.role == Role::Enemy).count() {
                guards if guards > 0 && guards == missing.len() => {
                    format!("The {name} opens when its guards are slain: {guards} left.")
                }
                _ => format!(
                    "The {name} needs the {}.",
                    joined(missing.iter().map(|it| spaced(&it.name)), " and the ")
                ),
            }
        }
    })
}

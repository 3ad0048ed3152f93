//! Draws an entity for a name that leaves the choice to chance.

use super::{Enemy, Library, Placeable, Thing, table::TableEntry};
use crate::{
    level::{Entity, Role},
    params::Span,
    random::Stream,
};

/// A built-in way to choose among the project's enemies, items or props.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draw {
    AnyEnemy,
    HardestEnemy,
    WeakestEnemy,
    AnyItem,
    AnyProp,
}

impl Draw {
    pub const ALL: [Self; 5] =
        [Self::AnyEnemy, Self::HardestEnemy, Self::WeakestEnemy, Self::AnyItem, Self::AnyProp];

    pub fn word(self) -> &'static str {
        match self {
            Self::AnyEnemy => "any_enemy",
            Self::HardestEnemy => "hardest_enemy",
            Self::WeakestEnemy => "weakest_enemy",
            Self::AnyItem => "any_item",
            Self::AnyProp => "any_prop",
        }
    }

    pub fn gives_enemies(self) -> bool {
        !matches!(self, Self::AnyItem | Self::AnyProp)
    }
}

impl<'a> Library<'a> {
    /// The entity for a name, which the caller gives a cell. Returns `None` if the name is unknown, or
    /// if there is nothing to draw from at this depth.
    pub fn draw(self, name: &str, rng: &mut Stream) -> Option<Entity> {
        let drawn = match self.resolve(name)? {
            Placeable::Table(table) => self
                .resolve(&rng.weighted(&table.entries, |entry| self.odds_in_table(entry))?.name)?,
            Placeable::Draw(Draw::AnyItem) => {
                Placeable::Item(self.draw_thing(self.items, Role::Item, rng)?)
            }
            Placeable::Draw(Draw::AnyProp) => {
                Placeable::Prop(self.draw_thing(self.props, Role::Prop, rng)?)
            }
            Placeable::Draw(Draw::AnyEnemy) => {
                let cheapest = self.by_cost(Draw::WeakestEnemy)?;
                let odds = |enemy: &Enemy| self.odds_among_any(enemy, cheapest);
                Placeable::Enemy(rng.weighted(self.enemies, odds).unwrap_or(cheapest))
            }
            Placeable::Draw(draw) => Placeable::Enemy(self.by_cost(draw)?),
            fixed => fixed,
        };
        self.instance_of(drawn, rng)
    }

    /// How often chance draws an enemy at this depth.
    pub fn weight_of(self, enemy: &Enemy) -> f32 {
        if self.may_draw(&enemy.name, enemy.depths) { enemy.weight } else { 0.0 }
    }

    /// Whether chance may draw a definition: it is for this depth, and has no quota.
    fn may_draw(self, name: &str, depths: Option<Span>) -> bool {
        Span::allows(depths, self.depth) && !self.rations.has_thing(name)
    }

    pub fn any_item(self, rng: &mut Stream) -> Option<Entity> {
        self.instance_of(Placeable::Item(self.draw_thing(self.items, Role::Item, rng)?), rng)
    }

    /// Draws one of the project's items or props. A lever, a gate, and an item that a tile needs or that
    /// grants an ability decide where a player can go, so chance never hands those out.
    fn draw_thing(self, things: &'a [Thing], role: Role, rng: &mut Stream) -> Option<&'a Thing> {
        let weight = |thing: &Thing| {
            let opens_a_way = role.narrowed_by(&thing.name) != role
                || !thing.grants.is_empty()
                || self.tiles.iter().any(|tile| tile.needs() == Some(&thing.name));
            if opens_a_way || !self.may_draw(&thing.name, thing.depths) {
                0.0
            } else {
                thing.weight
            }
        };
        rng.weighted_stably(things, weight)
    }

    /// Whether a list that has this name may draw it at this depth.
    pub fn appears(self, name: &str) -> bool {
        match self.resolve(name) {
            Some(Placeable::Enemy(Enemy { name, depths, .. }))
            | Some(
                Placeable::Item(Thing { name, depths, .. })
                | Placeable::Prop(Thing { name, depths, .. }),
            ) => self.may_draw(name, *depths),
            _ => !self.rations.has_thing(name),
        }
    }

    /// How likely each entry of a table is at this depth.
    #[cfg(feature = "app")]
    pub fn shares_in(self, table: &super::Table) -> Vec<f32> {
        let odds = table.entries.iter().map(|entry| self.odds_in_table(entry));
        let whole = odds.clone().sum::<f32>();
        odds.map(|odds| if whole > 0.0 { odds / whole } else { 0.0 }).collect()
    }

    pub(super) fn odds_in_table(self, entry: &TableEntry) -> f32 {
        if self.appears(&entry.name) { entry.weight_at(self.depth) } else { 0.0 }
    }

    /// The weight with which a name in a list yields `enemy`. At the enemy's depths, its own name
    /// always gives a weight above 0.
    pub fn odds_of(self, name: &str, enemy: &Enemy) -> f32 {
        let is_it = |other: &Enemy| other.name == enemy.name;
        let names_it = |name| matches!(self.resolve(name), Some(Placeable::Enemy(it)) if is_it(it));
        match self.resolve(name) {
            Some(Placeable::Table(table)) => (table.entries.iter().filter(|it| names_it(&it.name)))
                .map(|entry| self.odds_in_table(entry))
                .sum(),
            Some(Placeable::Draw(Draw::AnyEnemy)) => (self.by_cost(Draw::WeakestEnemy))
                .map_or(0.0, |cheapest| self.odds_among_any(enemy, cheapest)),
            Some(Placeable::Draw(draw)) if self.by_cost(draw).is_some_and(is_it) => 1.0,
            _ if !names_it(name) || !self.appears(name) => 0.0,
            _ if enemy.weight > 0.0 => enemy.weight,
            _ => 1.0,
        }
    }

    /// `any_enemy` leaves out the enemies that are too hard for the depth.
    fn odds_among_any(self, enemy: &Enemy, cheapest: &Enemy) -> f32 {
        if enemy.cost <= cheapest.cost + self.depth { self.weight_of(enemy) } else { 0.0 }
    }

    /// The hardest or the weakest enemy of this depth. Those of weight 0 count only if all have that
    /// weight.
    fn by_cost(self, draw: Draw) -> Option<&'a Enemy> {
        let has_weights = self.enemies.iter().any(|enemy| enemy.weight > 0.0);
        let enemies = (self.enemies.iter())
            .filter(|it| (it.weight > 0.0 || !has_weights) && self.may_draw(&it.name, it.depths));
        match draw {
            Draw::HardestEnemy => enemies.max_by_key(|enemy| enemy.cost),
            Draw::WeakestEnemy => enemies.min_by_key(|enemy| enemy.cost),
            Draw::AnyEnemy | Draw::AnyItem | Draw::AnyProp => None,
        }
    }
}

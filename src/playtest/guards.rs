//! Enemies whose death opens a gate. The proof takes a player who gets to such an enemy's cell to have slain it, and
//! in play the enemy has to die, wherever it has gone.

use super::{Foe, Game, Mood, World, narration};
use crate::{
    grid::Cell,
    level::{EntityId, Map, Role},
    progression::{Fact, Rules},
};

/// An enemy that a gate waits for.
#[derive(Clone, Copy)]
pub(super) struct Guard {
    pub id: EntityId,
    fact: Fact,
    post: Cell,
}

impl Guard {
    pub fn all(map: &Map, rules: &Rules) -> Vec<Self> {
        let guard = |(fact, post)| {
            Some(Self {
                id: map.entity_at(post).filter(|&id| map.entities()[id].role == Role::Enemy)?,
                fact,
                post,
            })
        };
        rules.openers().filter_map(guard).collect()
    }
}

impl World {
    pub fn is_guard(&self, foe: &Foe) -> bool {
        self.guards.iter().any(|guard| guard.id == foe.id)
    }

    /// Takes back what a player has gained by merely stepping on the post of a guard that lives.
    pub(super) fn without_guards(&mut self, mut changed: Vec<Fact>) -> Vec<Fact> {
        self.guards.iter().for_each(|guard| self.inventory.set(guard.fact, false));
        changed.retain(|&fact| self.guards.iter().all(|guard| guard.fact != fact));
        changed
    }
}

impl Game {
    /// Gives the player the fact of each guard that has died.
    pub(super) fn count_the_slain(&mut self) {
        let World { guards, foes, .. } = &mut self.world;
        let slain = Vec::from_iter(
            guards.extract_if(.., |guard| foes.iter().all(|foe| foe.id != guard.id)),
        );
        for Guard { fact, post, .. } in slain {
            self.world.inventory.set(fact, true);
            if let Some(deed) =
                narration::deed(&self.world.rules, post, &[fact], &self.world.inventory)
            {
                self.tell(Mood::Good, format!("You {deed}."));
            }
        }
    }
}

//! The player's moves, and what is found on the way.

use super::{Game, Life, Mood, Status};
use crate::{
    analysis::Move,
    grid::Cell,
    level::{EntityId, EntityKind},
    params::words::{counted, joined, spaced},
};

impl Game {
    /// Moves the player to a cell, or hits the enemy or tile in the way. Returns the time taken, in
    /// turns.
    pub(super) fn go(&mut self, to: Cell) -> Result<f32, String> {
        let (world, step) = (&self.world, self.moves().into_iter().find(|step| step.to == to));
        let is_beside = world.is_beside_player(to);
        let cells = step
            .map_or_else(|| Vec::from_iter(is_beside.then_some(to)), |step| step.cells().collect());
        let obstacle = cells
            .into_iter()
            .find(|&cell| world.foe_at(cell).is_some() || world.hits_left(cell).is_some());
        match (obstacle, step) {
            (Some(cell), _) if world.foe_at(cell).is_some() => self.punch(cell).map(|()| 1.0),
            (Some(cell), _) => {
                self.cut(cell);
                Ok(1.0)
            }
            (None, Some(step)) => {
                self.make(step);
                Ok(self.hero.time_of_a_move())
            }
            (None, None) => Err(self.why_blocked(to)),
        }
    }

    fn why_blocked(&self, cell: Cell) -> String {
        let entities = self.world.map.entities();
        let Some((_, barrier)) = self.world.thing_at(cell).filter(|(_, thing)| thing.is_barrier())
        else {
            return "You cannot go there.".into();
        };
        let missing =
            barrier.opened_by.iter().filter(|key| !self.world.move_rules.held().contains(key));
        let missing = joined(missing.map(|&key| spaced(&entities[key].name)), " and the ");
        format!("The {} needs the {missing}.", spaced(&barrier.name))
    }

    /// Waits for a turn, or falls if the player is in the air. Returns the time taken.
    pub(super) fn wait(&mut self) -> f32 {
        self.fall().and_then(|to| self.go(to).ok()).unwrap_or(1.0)
    }

    /// Where the player falls to, if there is nothing to stand on.
    pub fn fall(&self) -> Option<Cell> {
        self.world.move_rules.fall_from(self.world.player)
    }

    pub(super) fn make(&mut self, step: Move) {
        self.world.player = step.to;
        self.world.walked.push(step);
        step.cells().for_each(|cell| self.pass_through(cell));
        if self.world.map.exit() == Some(step.to) {
            self.status = Status::Escaped;
            self.tell(Mood::Good, "You reach the exit.");
        }
    }

    fn cut(&mut self, cell: Cell) {
        let name = spaced(&self.world.map.tile(cell).name);
        self.flashes.push((Mood::Good, cell));
        if self.world.wear_down(cell, 1) {
            return self.tell(Mood::Plain, format!("You cut down the {name}."));
        }
        let left = counted(self.world.hits_left(cell).unwrap_or_default(), "more hit");
        self.tell(Mood::Plain, format!("You cut at the {name}: {left}."));
    }

    pub(super) fn pass_through(&mut self, cell: Cell) {
        self.collect_drops(cell);
        if let Some(key) = self.world.move_rules.key_at(cell) {
            self.open_with(key);
        }
        self.set_off(cell);
        let Some((id, thing)) = self.world.thing_at(cell).map(|(id, thing)| (id, thing.clone()))
        else {
            return;
        };
        let sleepers =
            self.world.foes.iter_mut().filter(|foe| !foe.is_awake && thing.links.contains(&foe.id));
        let mut is_ambush = false;
        for foe in sleepers {
            foe.is_awake = true;
            is_ambush = true;
        }
        if is_ambush {
            self.tell(Mood::Bad, format!("The {} springs an ambush.", spaced(&thing.name)));
        }
        if thing.kind != EntityKind::Item {
            return;
        }
        self.world.is_gone[id] = true;
        let name = spaced(&thing.name);
        if let Life::Body(body) = &mut self.hero.life
            && let Some(remedy) =
                body.rules.remedies.iter().find(|remedy| remedy.item == thing.name)
        {
            let healed = remedy.hp.min(body.most_hp - body.hp);
            body.hp += healed;
            return self.tell(Mood::Good, format!("The {name} heals {healed}."));
        }
        self.hero.treasures += 1;
        self.tell(Mood::Good, format!("You take the {name}."));
    }

    fn open_with(&mut self, key: EntityId) {
        let (opened, map) = (self.world.move_rules.take(key), &self.world.map);
        let barriers = Vec::from_iter(opened.into_iter().filter_map(|cell| map.entity_at(cell)));
        let name = |id: EntityId| spaced(&map.entities()[id].name);
        let is_key = map.entities()[key].kind == EntityKind::Key;
        let effect = barriers
            .first()
            .map(|&id| format!(", which opens the {}", name(id)))
            .unwrap_or_default();
        let message =
            format!("You {} the {}{effect}.", if is_key { "take" } else { "work" }, name(key));
        for id in barriers.into_iter().chain(is_key.then_some(key)) {
            self.world.is_gone[id] = true;
        }
        self.tell(Mood::Good, message);
    }

    pub(super) fn look(&mut self) {
        let (world, play) = (&mut self.world, &self.project.play);
        let seen = world
            .map
            .grid
            .sight(world.player, play.sight, play.hex_sight, |cell| world.map.tile(cell).opaque);
        world.visible = seen.into_iter().map(|(_, cell, state)| (cell, state)).collect();
        world.visible.keys().for_each(|&cell| world.is_known[cell] = true);
        for foe in &mut world.foes {
            foe.is_awake |= world.visible.contains_key(&foe.cell);
        }
    }
}

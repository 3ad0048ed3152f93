//! The player's moves, and what is found on the way.

use super::{Game, Mood, Status, Vitality, World, narration, side_view::can_use};
use crate::{
    grid::Cell,
    level::EntityKind,
    params::words::{counted, spaced},
    progression::{Action, Fact, Move},
};

impl Game {
    /// Moves the player to a cell, or hits the enemy or tile in the way, or opens the door there.
    /// Returns the time taken, in turns.
    pub(super) fn go(&mut self, to: Cell) -> Result<f32, String> {
        let (world, step) = (&self.world, self.moves().into_iter().find(|step| step.to == to));
        let cells = step.map_or_else(|| world.ahead(to), |step| world.rules.cells(step).collect());
        let is_obstacle =
            |&cell: &Cell| world.foe_at(cell).is_some() || world.hits_left(cell).is_some();
        let obstacle = cells.iter().copied().find(is_obstacle);
        match (obstacle, step) {
            (Some(cell), _) if world.foe_at(cell).is_some() => self.punch(cell).map(|()| 1.0),
            (Some(cell), _) => {
                self.cut(cell);
                Ok(1.0)
            }
            (None, Some(step)) => {
                self.make(step);
                let ground = self.world.map.tile(step.footfall(&self.world.map));
                Ok(self.hero.time_of_a_move() * ground.step_turns as f32)
            }
            (None, None) if cells.iter().any(|&cell| self.use_on(cell).is_ok()) => Ok(1.0),
            (None, None) => {
                let World { rules, inventory, .. } = &self.world;
                let refusal = cells.iter().find_map(|&it| narration::refusal(rules, it, inventory));
                Err(refusal.unwrap_or("You cannot go there.".into()))
            }
        }
    }

    /// The use that the player can make of what stands on a cell.
    pub fn use_of(&self, cell: Cell) -> Option<Action> {
        let action = Action::Use { from: self.world.player, target: cell };
        self.uses().find(|&allowed| allowed == action)
    }

    /// The uses that the player can make where they are.
    pub fn uses(&self) -> impl Iterator<Item = Action> {
        let world = &self.world;
        let is_able = |&action: &Action| {
            self.live.as_ref().is_none_or(|live| can_use(&live.character, &world.rules, action))
        };
        world.rules.uses(world.player, &world.inventory).filter(is_able)
    }

    pub(super) fn use_on(&mut self, cell: Cell) -> Result<(), String> {
        let changed = self.world.take(self.use_of(cell).ok_or("There is nothing to use here.")?);
        self.tell_deed(cell, &changed);
        Ok(())
    }

    /// Logs what the player did on a cell, and returns whether that changed any of these facts.
    fn tell_deed(&mut self, cell: Cell, changed: &[Fact]) -> bool {
        let deed = narration::deed(&self.world.rules, cell, changed, &self.world.inventory);
        deed.map(|deed| self.tell(Mood::Good, format!("You {deed}."))).is_some()
    }

    pub(super) fn make(&mut self, step: Move) {
        let mut changed = self.world.take(Action::Move(step));
        self.world.track.moves.push(step);
        // A wide door is told of once, though each of its cells changes the same fact.
        for cell in self.world.rules.cells(step) {
            self.pass_through(cell, &changed);
            changed.retain(|&fact| self.world.rules.facts_from(cell).all(|told| told != fact));
        }
        self.tread_on(step.footfall(&self.world.map));
        self.world.covered().for_each(|cell| self.leave_by(cell));
        if !step.is_through_portal {
            self.heed_portal();
        }
    }

    /// Hurts the player, if the tile that they have come on to does that.
    pub(super) fn tread_on(&mut self, cell: Cell) {
        let ground = self.world.map.tile(cell);
        if ground.harm() > 0 {
            let cause = format!("Stepping on the {} hurts", spaced(&ground.name));
            self.hurt_player(ground.harm(), &cause);
        }
    }

    /// Ends the level, if the exit is on a cell that the player has come on to alive.
    pub(super) fn leave_by(&mut self, cell: Cell) {
        if self.world.map.exit() == Some(cell) && !self.hero.is_finished() {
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

    pub(super) fn pass_through(&mut self, cell: Cell, changed: &[Fact]) {
        self.collect_drops(cell);
        let has_gained = self.tell_deed(cell, changed);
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
        let is_key = matches!(thing.kind(), EntityKind::Key | EntityKind::SmallKey);
        self.world.is_gone[id] = thing.kind() == EntityKind::Item || (is_key && has_gained);
        if thing.kind() != EntityKind::Item || has_gained {
            return;
        }
        let name = thing.spoken_name();
        if let Vitality::Body(body) = &mut self.hero.life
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
}

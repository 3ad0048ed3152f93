//! Changes a project so that parts of a generated level stay, or change. See docs/keeping.md.

mod extent;
mod snapshot;
#[cfg(test)]
mod tests;

use extent::Extent;
pub use extent::Part;

use super::Outcome;
use crate::{
    Project,
    grid::{Axial, Cell},
    level::LaidOutRoom,
    params::check_values,
    passes::{AnyPass, Arranged, ArrangedRoom, Kept, Node, PassStream},
};

impl Project {
    /// Adds a part of the project's level to what is kept. The level stays as it is.
    pub(crate) fn keep(&mut self, level: &Outcome, part: &Part) -> Result<(), String> {
        let extent = Extent::kept_in(self, level).with(part);
        self.store(level, extent, false)
    }

    /// Takes a part out of what is kept. The level stays as it is, unless nothing is left.
    pub(crate) fn release(&mut self, level: &Outcome, part: &Part) -> Result<(), String> {
        let extent = Extent::kept_in(self, level).without(part);
        self.store(level, extent, false)
    }

    /// Keeps all of the project's level but a part, and gives that new random numbers.
    pub(crate) fn reroll(&mut self, level: &Outcome, part: &Part) -> Result<(), String> {
        let extent = Extent::whole(level).without(part);
        if extent.is_empty() {
            self.seed = self.seed.wrapping_add(1);
        }
        self.store(level, extent, true)?;
        let floor = self.floor();
        self.arranged.retain(|arranged| arranged.depth != floor);
        Ok(())
    }

    fn store(&mut self, level: &Outcome, extent: Extent, rerolls: bool) -> Result<(), String> {
        if self.world.is_some() {
            return Err("no part of a world can be kept".into());
        } else if level.last_map().plan().is_some() {
            return Err(
                "the rooms of this level are not laid out, so there is nothing to keep".into()
            );
        } else if extent.has_new_land() {
            return Err("no part of a Landscape can be kept, since its regions share their borders; pin the flow and the land, and vary the passes below".into());
        } else if extent.is_empty() {
            self.set_kept(None);
            return Ok(());
        }
        let earlier =
            level.kept.as_ref().map(|it| Kept { earlier: Vec::new(), ..it.record.clone() });
        let roll = earlier.as_ref().map_or(0, |earlier| earlier.roll);
        let mut kept = snapshot::take(self, level, extent);
        if rerolls {
            kept.roll = roll.wrapping_add(1);
        } else {
            (kept.roll, kept.from_seed, kept.earlier) =
                (roll, Some(level.seed), Vec::from_iter(earlier));
        }
        if let Some(problem) = check_values(&mut kept).pop() {
            return Err(format!("that is more than a project can keep: {}", problem.message));
        }
        self.set_kept(Some(kept));
        Ok(())
    }

    /// Notes how the rooms of the project's level lie, so that the next level of this seed is like it.
    pub(crate) fn remember_rooms(&mut self, level: &Outcome) -> Option<&mut Arranged> {
        let rooms = Arranged::rooms_of(level.last_map(), self.arrangement());
        let (seed, depth) = (self.seed, self.floor());
        if rooms.is_empty() || (level.seed, level.depth) != (seed, self.depth) {
            return None;
        }
        let ran = level.stages.iter().filter(|stage| stage.has_run);
        let streams =
            ran.map(|it| PassStream { pass: it.node.id.clone(), seed: it.setting.stream_seed });
        // The note on another seed is worth its lines only if the designer has put work into it.
        self.arranged.retain(|old| old.depth != depth || old.seed != seed && old.has_handiwork());
        Some(self.arranged.push_mut(Arranged { seed, depth, streams: streams.collect(), rooms }))
    }

    /// Keeps a level as it is, as far as can be, through an edit to a flow. `level` is that of the project
    /// `before` the edit. An edit to how the rooms are laid out forgets where they lay.
    pub(crate) fn follow_edit(&mut self, before: &Self, level: Option<&Outcome>) {
        if self.world.is_some() {
            return;
        }
        let differs = |of: fn(&Node) -> Option<Node>| {
            let [old, new] = [before, self]
                .map(|it| Vec::from_iter(it.stack().iter().filter_map(|it| of(it.node))));
            old != new
        };
        let layout = |node: &Node| {
            matches!(node.pass, AnyPass::Layout(_))
                .then(|| Node { name: String::new(), ..node.clone() })
        };
        let flow = |node: &Node| {
            let AnyPass::Flow(mut flow) = node.pass.writes_a_plan().then(|| node.pass.clone())?
            else {
                return None;
            };
            flow.nodes.iter_mut().for_each(|room| room.at = None);
            Some(Node { pass: AnyPass::Flow(flow), ..Node::default() })
        };
        if differs(layout) || (before.size, before.grid) != (self.size, self.grid) {
            if self.arrangement().is_some_and(|arranged| !arranged.has_handiwork()) {
                self.lay_out_afresh();
            }
        } else if let Some(level) = level.filter(|level| differs(flow) && level.accept().is_ok()) {
            self.remember_rooms(level);
        }
    }

    /// Forgets where the rooms of the project's level lay.
    pub(crate) fn lay_out_afresh(&mut self) {
        let level = (self.seed, self.floor());
        self.arranged.retain(|old| (old.seed, old.depth) != level);
    }

    /// Moves a laid-out room of the project's level. Its corridors follow, and other rooms make way.
    pub(crate) fn move_room(
        &mut self,
        level: &Outcome,
        room: &LaidOutRoom,
        by: Axial,
    ) -> Result<(), String> {
        let grid = level.blank.grid;
        let moved = |cell: Cell| grid.offset(cell, by);
        if ![room.prefab.bounds.min, room.prefab.bounds.max]
            .map(moved)
            .iter()
            .all(|&it| grid.contains(it))
        {
            return Err(format!("`{}` would reach beyond the level", room.name));
        }
        self.edit_room(level, room, |room| {
            room.origin = room.origin.map(|origin| moved(origin.into()).into());
            (room.middle, room.moved) = (moved(room.middle.into()).into(), true);
        })
    }

    /// Builds a laid-out room of the project's level from another prefab, as near to its place as can be.
    pub(crate) fn rebuild_room(
        &mut self,
        level: &Outcome,
        room: &LaidOutRoom,
        prefab: &str,
    ) -> Result<(), String> {
        self.edit_room(level, room, |room| {
            (room.prefab, room.origin, room.chosen, room.moved) =
                (prefab.into(), None, true, false);
        })
    }

    fn edit_room(
        &mut self,
        level: &Outcome,
        room: &LaidOutRoom,
        edit: impl FnOnce(&mut ArrangedRoom),
    ) -> Result<(), String> {
        let kept = self.kept_on(self.floor()).into_iter().flat_map(|kept| &kept.areas);
        if kept.into_iter().any(|area| area.room == room.name && area.by == room.by) {
            return Err(format!("`{}` is kept; release it first", room.name));
        }
        let arranged = self.remember_rooms(level).ok_or("the level in view is out of date")?;
        let is_it = |other: &&mut ArrangedRoom| other.name == room.name && other.by == room.by;
        arranged.rooms.iter_mut().for_each(|other| other.doors.retain(|door| door.to != room.name));
        if let Some(own) = arranged.rooms.iter_mut().find(is_it) {
            own.doors.clear();
            edit(own);
        }
        Ok(())
    }
}

impl Arranged {
    /// Whether the designer has moved a room, or chosen its prefab.
    pub fn has_handiwork(&self) -> bool {
        self.rooms.iter().any(|room| room.moved || room.chosen)
    }
}

use super::{
    constraint::{Between, Constraint::*, Other, Stretch},
    definition::{Content, Definition, Placement, RoomRole},
    placing::place_all,
};
use crate::{
    params::{Span, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Locks the way into a mandatory room, and hides the key where the player gets first.
    pub struct LockAndKey {
        /// How many locks, each with its own key.
        count: Span = Span(1, 1) => within(0, 256).usually(0, 8),
        /// How far from the main way the key is hidden: 0 leaves it on the way, 1 seeks the
        /// deepest dead end.
        key_detour: f32 = 0.8 => share(),
        /// The most cells that one lock may cover, or widths of a larger body.
        widest_door: u32 = 8 => within(1, 256).usually(1, 16),
        /// Each lock keeps more than this many steps from every other barrier.
        spacing: u32 = 4 => within(0, 64).usually(0, 12),
    }
}

impl Pass for LockAndKey {
    fn summary(&self) -> String {
        format!("{} lock{}", self.count, if self.count.1 == 1 { "" } else { "s" })
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Start, Prerequisite::Exit]);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let wanted = cx.count_to_make(self.count);
        place_all(cx, wanted, "lock", |number| self.definition(number, wanted))
    }
}

impl LockAndKey {
    /// The element for lock `number` out of `of`. Each lock prefers a different stretch of the way
    /// to the exit, and its key prefers the zone just before it, so that one key leads to the next.
    pub(super) fn definition(&self, number: u32, of: u32) -> Definition {
        let share = |number: u32| 0.2 + 0.8 * number as f32 / of as f32;
        let locked = RoomRole {
            name: "locked_room".into(),
            must: vec![Mandatory, NotStart, DoorWidth(Between::new(1, self.widest_door))],
            prefer: vec![
                DoorWidth(Between::new(1, 3)),
                Progress(Stretch { from: share(number), to: share(number + 1) }),
                DoorWidth(Between::new(1, 1)),
            ],
            contents: vec![Content {
                spacing: self.spacing,
                ..Content::new("lock", Placement::Entrance)
            }],
            ..RoomRole::default()
        };
        let steps = (self.key_detour * 3.0).round() as u32;
        let hiding = match steps {
            0 => vec![Mandatory],
            1 => vec![Optional, Detour(Between::new(1, 1))],
            _ => vec![Optional, DeadEnd, Detour(Between::new(steps, u32::MAX))],
        };
        let key_room = RoomRole {
            name: "key_room".into(),
            must: vec![Before(Other::new("locked_room"))],
            prefer: [vec![Unused, NotStart, SameZone(Other::new("locked_room"))], hiding].concat(),
            contents: vec![Content {
                links: vec!["lock".into()],
                ..Content::new("key", Placement::Scattered)
            }],
            ..RoomRole::default()
        };
        Definition {
            name: "lock_and_key".into(),
            roles: vec![locked, key_room],
            ..Definition::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        grid::distances,
        level::{EntityKind, Map},
        passes::trial::{blank_maps, run, shortfall},
        progression::{Omissions, Reach},
    };

    #[test]
    fn every_lock_guards_the_exit_and_the_level_stays_solvable() {
        let stack = "Rooms(count: 14), Corridors(), StartAndExit(), LockAndKey(count: 3)";
        let mut keys = 0;
        for blank in blank_maps((70, 50)) {
            for map in (0..20).map(|seed| run(stack, &blank, seed).0) {
                assert_eq!(Reach::of(&map).fault(), None);
                let model = Reach::of(&map).model;
                for key in model.rules.facts() {
                    assert!(!Reach::in_model(&model, Omissions::of(&[key])).has_exit());
                    keys += 1;
                }
            }
        }
        assert!(keys > 200, "only {keys} of 240 locks were placed");
    }

    #[test]
    fn a_cave_takes_locks_as_a_dungeon_does() {
        let cave = r#"Scatter(), Life(rule: "B5678/S45678", epochs: 4), Connect(least_pocket: 9)"#;
        let stack = format!("{cave}, StartAndExit(), LockAndKey(count: 2), ChallengeReward()");
        let blank = blank_maps((70, 50)).next().unwrap();
        let whole = (0..20).map(|seed| run(&stack, &blank, seed)).filter(|(map, shortfall)| {
            assert_eq!(Reach::of(map).fault(), None);
            shortfall.is_none()
        });
        assert!(whole.count() >= 15);
    }

    #[test]
    fn spacing_keeps_locks_apart_and_changes_only_the_levels_where_they_were_not() {
        let blank = blank_maps((60, 44)).next().unwrap();
        let level = |spacing: u32, seed| {
            let locks = format!("LockAndKey(count: 3, spacing: {spacing})");
            run(&format!("Rooms(count: 15), Corridors(), StartAndExit(), {locks}"), &blank, seed).0
        };
        let is_crowded = |map: &Map| {
            let locks = Vec::from_iter(map.of_kind(EntityKind::Lock));
            locks.iter().any(|lock| {
                let steps = distances(map.grid, map.touch(), [lock.cell], map.walkable());
                locks.iter().any(|other| other.name != lock.name && steps[other.cell] <= 4)
            })
        };
        let mut crowded = 0;
        for [before, after] in (0..60).map(|seed| [0, 4].map(|spacing| level(spacing, seed))) {
            assert!(!is_crowded(&after));
            assert_eq!(before == after, !is_crowded(&before));
            crowded += usize::from(before != after);
        }
        assert!(crowded > 3, "only {crowded} levels had locks back to back");
    }

    #[test]
    fn one_room_has_no_door_to_lock() {
        let reason = shortfall("LockAndKey()", "@.... ..... ....>");
        assert_eq!(
            reason,
            "placed 0 of 1 lock: `locked_room` must be clear of the start, which rules out 1 of 1 room"
        );
    }
}

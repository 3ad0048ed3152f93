use super::{
    constraint::{Constraint::*, Other, Tag},
    definition::{Content, Definition, Placement, RoomRole},
    placing::place_all,
};
use crate::{
    params::{PlacedBy, Span, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

const CHALLENGE_TAG: &str = "challenge";
const REWARD_TAG: &str = "reward";

params! {
    /// Puts a hard enemy in one room, and a reward in the next, which has no other way in.
    pub struct ChallengeReward {
        /// How many challenges.
        count: Span = Span(1, 1) => within(0, 256).usually(0, 8),
        /// The enemy that guards the reward, or a table of enemies. Without one, it is the costliest.
        enemy: Option<String> = None => placed_by(PlacedBy::Encounter),
        /// How many of the cheapest enemy stand with it.
        minions: Span = Span(0, 2) => within(0, 64).usually(0, 6),
        /// The reward, or a table to draw it from. Without one, it is any item.
        reward: Option<String> = None => placed_by(PlacedBy::Chance),
    }
}

impl Pass for ChallengeReward {
    fn summary(&self) -> String {
        format!("{} challenge{}", self.count, if self.count.1 == 1 { "" } else { "s" })
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Start]);
        if scope.library.enemies.is_empty() || scope.library.items.is_empty() {
            scope.report([], "the project needs at least one enemy and one item");
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let wanted = cx.count_to_make(self.count);
        place_all(cx, wanted, "challenge", |_| self.definition())
    }

    fn fixed_tags(&self) -> &'static [&'static str] {
        &[CHALLENGE_TAG, REWARD_TAG]
    }
}

impl ChallengeReward {
    /// The element that this pass places. It prefers a fight that the player may skip, in a room
    /// that holds nothing else.
    pub(super) fn definition(&self) -> Definition {
        let enemy =
            Content::new(self.enemy.as_deref().unwrap_or("hardest_enemy"), Placement::Centre);
        let minions =
            Content { count: self.minions, ..Content::new("weakest_enemy", Placement::Scattered) };
        let challenge = RoomRole {
            name: "challenge".into(),
            must: vec![NotStart, Untagged(Tag::new(CHALLENGE_TAG))],
            prefer: vec![Unused, Optional],
            tags: vec![CHALLENGE_TAG.into()],
            contents: vec![enemy, minions],
            ..RoomRole::default()
        };
        let reward = RoomRole {
            name: "reward".into(),
            must: vec![
                Optional,
                Untagged(Tag::new(REWARD_TAG)),
                NextTo(Other::new("challenge")),
                OnlyThrough(Other::new("challenge")),
            ],
            prefer: vec![Unused, DeadEnd],
            tags: vec![REWARD_TAG.into()],
            contents: vec![Content::new(
                self.reward.as_deref().unwrap_or("any_item"),
                Placement::Centre,
            )],
            ..RoomRole::default()
        };
        // Few rooms can hold the reward, so matching that first keeps the search short.
        Definition {
            name: "challenge_reward".into(),
            roles: vec![reward, challenge],
            ..Definition::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        analysis::RoomGraph,
        level::{EntityKind, sketch::sketch},
        passes::trial::{run, shortfall},
    };

    #[test]
    fn the_reward_lies_behind_the_enemy_and_off_the_main_way() {
        let before = sketch("...#...#...#... .>...@......... ...#...#...#...");
        let (map, reason) = run("ChallengeReward(minions: 0)", &before, 0);
        let rooms = RoomGraph::of(&map);
        let room_of =
            |kind| rooms.region_at(map.of_kind(kind).next().unwrap().cell).unwrap().index();
        assert_eq!((room_of(EntityKind::Enemy), room_of(EntityKind::Item)), (2, 3));
        assert_eq!(reason, None);
    }

    #[test]
    fn the_start_room_is_never_the_challenge() {
        let reason = shortfall("ChallengeReward()", "...#...#... .>...@..... ...#...#...");
        assert!(reason.starts_with("placed 0 of 1 challenge: "), "{reason}");
    }
}

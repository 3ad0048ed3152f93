use super::site::Site;
use crate::{
    analysis::RegionId,
    level::{Entity, MapElement, Note, Tone},
    params::{Names, Span, params, words::counted},
    passes::{Cx, Pass, Scope, Stop, Supply},
};

params! {
    /// Puts a hard enemy in one room, and a reward in the next, which has no other way in.
    pub struct ChallengeReward {
        /// How many challenges.
        count: Span = Span(1, 1) => within(0, 256).usually(0, 8),
        /// The enemy that guards the reward. Without one, it is the costliest.
        enemy: Option<String> = None => names(Names::Enemy),
        /// How many of the cheapest enemy stand with it.
        minions: Span = Span(0, 2) => within(0, 64).usually(0, 6),
        /// The reward. Without one, it is any item.
        reward: Option<String> = None => names(Names::Item),
    }
}

impl Pass for ChallengeReward {
    fn summary(&self) -> String {
        format!("{} challenge{}", self.count, if self.count.1 == 1 { "" } else { "s" })
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Supply::Start]);
        if scope.library.enemies.is_empty() || scope.library.items.is_empty() {
            scope.fault([], "the project needs at least one enemy and one item");
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Stop> {
        let wanted = cx.rng.count(self.count);
        let site = Site::of(&cx.map);
        let mut pairs = guarded_rooms(&site);
        for placed in 0..wanted {
            let Some(taken) = self.place(cx, &site, &pairs)? else {
                let cause = "no other side room lies right behind a room";
                let challenges = counted(wanted, "challenge");
                return Err(Stop::short(format!("placed {placed} of {challenges}: {cause}")));
            };
            pairs.retain(|pair| !pair.iter().any(|room| taken.contains(room)));
        }
        Ok(())
    }
}

/// Each optional room with the room right before it, where there is no way round that.
fn guarded_rooms(site: &Site) -> Vec<[RegionId; 2]> {
    let rooms = &site.rooms;
    let pair = |prize: RegionId| {
        let guard = rooms.gateways(prize).find(|&id| rooms.regions[id].is_room())?;
        let is_next = Some(guard) != rooms.start && rooms.next_rooms(prize).contains(&guard);
        is_next.then_some([guard, prize])
    };
    rooms.room_ids().filter(|&id| !rooms.regions[id].mandatory).filter_map(pair).collect()
}

impl ChallengeReward {
    fn place(
        &self,
        cx: &mut Cx,
        site: &Site,
        pairs: &[[RegionId; 2]],
    ) -> Result<Option<[RegionId; 2]>, Stop> {
        let (rooms, used) = (&site.rooms, site.used(&cx.map));
        let mut ranked = pairs.to_vec();
        cx.rng.shuffle(&mut ranked);
        // Best is a choice that the player may decline, with nothing else at stake.
        ranked.sort_by_key(|&[guard, prize]| {
            (used[prize], used[guard], rooms.degree(prize) > 1, rooms.regions[guard].mandatory)
        });
        for [guard, prize] in ranked {
            let [posts, spots] = [guard, prize].map(|room| site.spots(&cx.map, room, &mut cx.rng));
            let (Some((&post, others)), Some(&spot)) = (posts.split_first(), spots.first()) else {
                continue;
            };
            cx.map.milestone(|_| {
                let ends = pairs.iter().map(|pair| pair.map(|room| rooms.regions[room].centre));
                Note::new(format!("Room {prize} can be reached only through room {guard}"))
                    .join(Tone::Weighed, ends)
                    .mark(Tone::Chosen, rooms.cells(guard).chain(rooms.cells(prize)))
            })?;
            let library = cx.library;
            let by_cost = || library.enemies.iter().map(|e| (e.weight > 0.0, e.cost, &e.name));
            let hardest = self.enemy.as_ref().or(by_cost().max().map(|(.., name)| name));
            let weakest = by_cost().min_by_key(|&(is_drawn, cost, _)| (!is_drawn, cost));
            let reward = self.reward.as_ref().or(cx.rng.pick(library.items).map(|item| &item.name));
            let (Some(hardest), Some((.., weakest)), Some(reward)) = (hardest, weakest, reward)
            else {
                break;
            };
            let element = Some(cx.map.add_element(MapElement {
                name: "challenge_reward".into(),
                rooms: vec![post, spot],
            }));
            let minions = others.iter().take(cx.rng.count(self.minions) as usize);
            let parts = [(hardest, post)].into_iter().chain(minions.map(|&cell| (weakest, cell)));
            for (name, cell) in parts.chain([(reward, spot)]) {
                cx.map.add_entity(Entity { element, ..library.entity(name, cell) });
            }
            cx.map.milestone(|_| {
                format!("A {hardest} in room {guard} guards the {reward} in room {prize}")
                    .replace('_', " ")
            })?;
            return Ok(Some([guard, prize]));
        }
        Ok(None)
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
        let room_of = |kind| rooms.region_at(map.of_kind(kind).next().unwrap().cell);
        assert_eq!((room_of(EntityKind::Enemy), room_of(EntityKind::Item)), (Some(2), Some(3)));
        assert_eq!(reason, None);
    }

    #[test]
    fn the_start_room_is_never_the_challenge() {
        let reason = shortfall("ChallengeReward()", "...#...#... .>...@..... ...#...#...");
        assert!(reason.starts_with("placed 0 of 1 challenge: "), "{reason}");
    }
}

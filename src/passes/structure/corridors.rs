use super::doorways::DoorwayRouter;
use crate::{
    analysis::RoomGraph,
    grid::{NO_PIECE, gaps},
    level::{Area, AreaId, Entity, Note, PerRegion, RegionId, RegionKind, Tone},
    params::{
        params,
        words::{counted, percent},
    },
    passes::{
        Cx, Pass, Prerequisite, Scope, Shortfall,
        land::{Land, SetPieces},
    },
    progress::{checkpoint, paced},
};

params! {
    /// Joins the rooms by the shortest corridors that reach them all, then adds loops.
    pub struct Corridors {
        /// Extra corridors, as a share of those that are needed. More loops leave fewer
        /// mandatory rooms to lock.
        loops: f32 = 0.1 => share(),
    }
}

impl Pass for Corridors {
    fn summary(&self) -> String {
        format!("{} loops", percent(self.loops))
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
    }

    fn joins_floor(&self) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let rooms = RoomGraph::of(&cx.map);
        let should_join = PerRegion::from_iter(
            rooms
                .regions
                .iter()
                .map(|region| region.is_room() && cx.map.workspace().contains(region.centre)),
        );
        let first = should_join
            .position(|&is| is)
            .ok_or_else(|| Shortfall::new("there are no rooms to join"))?;
        let group = |id: RegionId| if should_join[id] { id.index() as u32 } else { NO_PIECE };
        let gaps = gaps(cx.map.grid, rooms.layer(NO_PIECE, group).scan(|id| id));
        let mut pairs = Vec::from_iter(gaps.into_iter().map(|gap| gap.groups.map(RegionId::new)));
        let ends = |pair: &[RegionId; 2]| pair.map(|id| rooms.regions[id].centre);
        cx.map.milestone(|_| {
            let caption = format!("Weigh {} of neighbouring rooms", counted(pairs.len(), "pair"));
            Note::new(caption).join(Tone::Weighed, pairs.iter().map(ends))
        });

        let mut joined = rooms.joined();
        let area = cx.map.add_area(Area::tagged(RegionKind::Corridor, ""));
        let mut router = DoorwayRouter::new(cx.map.grid, &rooms);
        let (mut spare, mut needed, prefabs) = (Vec::new(), 0_u32, SetPieces::prefabs(&cx.map));
        let is_prefab =
            PerRegion::from_iter(rooms.regions.iter().map(|it| prefabs.has(&cx.map, it.centre)));
        let breaks_prefab = |pair: &[RegionId; 2]| pair.iter().any(|&id| is_prefab[id]);
        // A prefab gets another door only if nothing else joins the two sides.
        pairs.sort_by_cached_key(breaks_prefab);
        for (index, &[a, b]) in paced(&pairs).enumerate() {
            if joined.equiv(a.index(), b.index()) {
                spare.push([a, b]);
            } else if dig(cx, &mut router, area, [a, b]) {
                joined.union(a.index(), b.index());
                needed += 1;
                cx.map.frame(|_| {
                    let waiting =
                        pairs[index..].iter().filter(|[a, b]| !joined.equiv(a.index(), b.index()));
                    Note::new(format!("Join rooms {a} and {b}, the nearest two still apart"))
                        .join(Tone::Weighed, waiting.map(ends))
                });
            }
        }

        let mut loops = (self.loops * needed as f32).round() as usize;
        // Short links come first, since a corridor across half the level looks like a mistake.
        let short = (2 * loops).max(spare.len() / 2).min(spare.len());
        cx.rng.shuffle(&mut spare[..short]);
        let has_barriers = cx.map.entities().iter().any(Entity::is_meant_to_bar);
        let zones = has_barriers.then(|| Land::zones(&cx.map));
        let is_one_zone = |pair: &[RegionId; 2]| {
            let zone = |id| {
                zones.as_ref().and_then(|zones| rooms.cells(id).find_map(|it| zones.piece(it)))
            };
            zone(pair[0]) == zone(pair[1])
        };
        for [a, b] in spare.into_iter().filter(|it| !breaks_prefab(it) && is_one_zone(it)) {
            if loops > 0 && dig(cx, &mut router, area, [a, b]) {
                loops -= 1;
                cx.map.frame(|_| format!("Add a loop between rooms {a} and {b}"));
            }
        }

        match rooms
            .room_ids()
            .filter(|&id| should_join[id] && !joined.equiv(first.index(), id.index()))
            .count()
        {
            0 => Ok(()),
            apart => Err(Shortfall::new(format!(
                "{} left apart: no corridor fits between the walls",
                counted(apart, "room")
            ))),
        }
    }
}

/// Carves a corridor between two rooms, and returns whether there was a route for one.
fn dig(cx: &mut Cx, router: &mut DoorwayRouter, area: AreaId, pair: [RegionId; 2]) -> bool {
    checkpoint();
    let Some(path) = router.route(&cx.map, pair) else { return false };
    router.note_floor(path.iter().copied());
    for cell in path {
        cx.map.carve(cell);
        cx.map.set_claim(cell, area);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grid::Touch,
        passes::trial::{blank_maps, check, run},
    };

    #[test]
    fn a_corridor_runs_straight_from_middle_to_middle() {
        check(
            "Corridors()",
            "############ #...####...# #...####...# #...####...# ############",
            "############ #...####...# #..........# #...####...# ############",
        );
    }

    #[test]
    fn every_room_is_joined_by_doorways_one_cell_wide() {
        for blank in blank_maps((70, 50)) {
            for seed in 0..25 {
                let (map, reason) = run("Rooms(count: 16), Corridors(loops: 0.3)", &blank, seed);
                assert_eq!((map.floor_pieces().sizes.len(), reason), (1, None));
                let rooms = RoomGraph::of(&map);
                assert!(rooms.loops() > 0);
                let beside = |cell, room| {
                    let mut near = map.grid.neighbours(cell, Touch::Corners);
                    near.any(|near| rooms.region_at(near) == Some(room))
                };
                let corridors = Vec::from_iter(rooms.ids().skip(rooms.room_ids().len()));
                for cell in corridors.iter().flat_map(|&id| rooms.cells(id)) {
                    for room in rooms.room_ids().filter(|&room| beside(cell, room)) {
                        let mut along = map.grid.neighbours(cell, Touch::Edges).filter(|&near| {
                            rooms.region_at(near).is_some_and(|id| corridors.contains(&id))
                        });
                        assert!(!along.any(|near| beside(near, room)), "seed {seed}, {cell}");
                    }
                }
            }
        }
    }
}

mod rock;
#[cfg(test)]
mod tests;

use self::rock::Rock;
use super::footprint::{RoomOutline, Shapes, least_room_side};
use crate::{
    grid::Cell,
    level::{Area, Note, RegionKind, Tile, Tone},
    params::{Names, Span, Step, params, words::counted},
    passes::{
        Cx, LevelScale, Library, Pass, PrefabKind, Prerequisite, Scope, Shortfall,
        blob::blob,
        flows::vault_sites,
        prefabs::{Demand, HomedPrefab, Stock},
    },
    progress::checkpoint,
};

/// How many door sites one outline is tried at, before another is drawn.
const SITE_TRIES: usize = 10;
/// How many outlines are tried for the first room, and how many places for each.
const FIRST_TRIES: u32 = 16;
const CAVE_TAG: &str = "cave";

params! {
    /// Packs rooms, caves and prefabs together, by attaching each to a wall of what is there.
    pub struct Accrete {
        /// How many rooms. Without a number, it goes on until the level is full.
        count: Option<Span> = None => within(0, 250_000).usually(1, 60),
        /// The width and the height of a room, in cells.
        size: Span = Span(4, 10) => within(1, 512).usually(2, 20),
        /// How often each shape is drawn, against the others.
        shapes: Shapes = Shapes::default(),
        /// The share of the rooms that are caves. Those are tagged `cave`.
        caves: f32 = 0.2 => share(),
        /// About how many cells wide a cave is. It is up to twice as long.
        cave_size: Span = Span(6, 11) => within(3, 128).usually(4, 20),
        /// The share of the rooms that are prefabs.
        prefabs: f32 = 0.0 => share(),
        /// The name or tag of those prefabs. If this is empty, they may be any of the project's.
        prefab: String = "hall".into() => names(Names::Prefab),
        /// The share of the rooms that lie at the end of a hallway, and not just behind a wall.
        hallways: f32 = 0.2 => share(),
        /// How many cells long a hallway is.
        hallway: Span = Span(3, 7) => within(1, 64).usually(2, 16),
        /// If given, a tag for the rooms.
        tag: String = String::new(),
    }
}

impl Pass for Accrete {
    fn summary(&self) -> String {
        match self.count {
            Some(count) => format!("{count} rooms of {}", self.size),
            None => format!("rooms of {} until full", self.size),
        }
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_view_from_above();
        scope.gives(Prerequisite::Floor);
        scope.gives_tag(&self.tag);
        self.shapes.check(scope);
        if self.prefabs > 0.0 {
            scope.gives_prefab_tags();
            if scope.library.prefabs_for(PrefabKind::Room, "").is_empty() && self.prefab.is_empty()
            {
                let message = "the project has no prefabs: draw one, or name a tag such as `hall`";
                scope.report([Step::Field("prefab")], message);
            }
        }
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let wanted = self.count.map(|count| cx.count_to_make(count));
        let mut building = Building { rock: Rock::of(&cx.map, cx.library.stairs), rooms: 0 };
        let (mut stock, mut prefabs) = (Stock::new(cx.library, &cx.map), Vec::new());
        if self.prefabs > 0.0 {
            let entries = cx.library.prefabs_for(PrefabKind::Room, &self.prefab);
            prefabs = Stock::at_depth(&entries, &self.prefab, cx.library.depth)?;
        }
        if wanted != Some(0) && !building.rock.has_sites() && cx.map.start().is_none() {
            self.begin(cx, &mut building);
        }
        // Outlines shrink while they keep failing, so that small rooms fill the last gaps.
        let mut misses = 0;
        // Kept walls have no door sites, and may part the rock, so building then begins anew where it can.
        let may_begin_anew = cx.library.keeping.level.is_some();
        while wanted.is_none_or(|wanted| building.rooms < wanted) {
            checkpoint();
            if !building.rock.has_sites() {
                let rooms = building.rooms;
                if may_begin_anew {
                    self.begin(cx, &mut building);
                }
                if building.rooms == rooms {
                    break;
                }
                continue;
            }
            let shapes = match misses == 0 && cx.rng.chance(self.prefabs) {
                true => draw_prefab(cx, &mut stock, &mut prefabs)?,
                false => None,
            };
            let is_built = match shapes {
                Some(shapes) => self.attach_prefab(cx, &mut building, &mut stock, &shapes),
                None => self.attach_room(cx, &mut building, misses),
            };
            misses = if is_built { 0 } else { misses + 1 };
        }
        match wanted {
            Some(wanted) if building.rooms < wanted => Err(Shortfall(format!(
                "placed {} of {}: no space is left",
                building.rooms,
                counted(wanted, "room")
            ))),
            None if building.rooms == 0 && !may_begin_anew => {
                Err(Shortfall::new("there is no space for a room"))
            }
            _ => Ok(()),
        }
    }

    fn fixed_tags(&self) -> &'static [&'static str] {
        &[CAVE_TAG]
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        library.tiles_of_prefabs((self.prefabs > 0.0).then_some(self.prefab.as_str()))
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        let rooms = self.count.map_or(u64::MAX, |count| count.1.into()).min(level.cells / 100);
        (8.0 * self.prefabs * rooms as f32) as u64
    }

    fn keywords(&self) -> &'static str {
        "dungeon roguelike brogue"
    }
}

struct Building {
    rock: Rock,
    rooms: u32,
}

impl Accrete {
    fn draw(&self, cx: &mut Cx, misses: u32) -> (RoomOutline, Area) {
        let (grid, mut area) = (cx.map.grid, Area::tagged(RegionKind::Room, &self.tag));
        let is_cave = misses < 3 && cx.rng.chance(self.caves);
        let mut side = |Span(least, most): Span| {
            cx.rng.count(Span(least, most - (most - least) * misses.min(4) / 5))
        };
        if !is_cave {
            let size = (side(self.size) as i32, side(self.size) as i32);
            return (self.shapes.draw(&cx.map, size, &mut cx.rng), area);
        }
        let body = cx.map.body_block();
        let width = (side(self.cave_size) as i32).max(least_room_side(body)) as f32;
        let offsets = blob(grid, width, width * cx.rng.real(Span(1.1, 2.0)), &mut cx.rng);
        area.tags.push(CAVE_TAG.into());
        let description = format!("cave of {}", counted(offsets.len(), "cell"));
        (RoomOutline::for_body(offsets, description, body), area)
    }

    /// Carves the first room: on the stairs if the level has any, and else near its middle.
    fn begin(&self, cx: &mut Cx, building: &mut Building) {
        let (grid, bounds) = (cx.map.grid, cx.map.workspace().bounds());
        let middle = bounds.middle();
        let first = cx.library.stairs.ends().next().map_or(middle, |(_, cell)| cell);
        for tries in 0..FIRST_TRIES {
            let (footprint, area) = self.draw(cx, tries / 3);
            for _ in 0..FIRST_TRIES {
                let origin = match 2 * tries < FIRST_TRIES {
                    true => first.shifted(cx.rng.between(-3, 3), cx.rng.between(-3, 3)),
                    false => Cell::new(
                        cx.rng.between(bounds.min.x, bounds.max.x),
                        cx.rng.between(bounds.min.y, bounds.max.y),
                    ),
                };
                if building.rock.fits(origin, &footprint.offsets) {
                    let cells = footprint.offsets.iter().map(|&it| grid.offset(origin, it));
                    building.carve(cx, &Vec::from_iter(cells), area, &[]);
                    return cx.map.frame(|_| format!("Begin with a {}", footprint.description));
                }
            }
        }
    }

    fn hallway_length(&self, cx: &mut Cx) -> u32 {
        if cx.rng.chance(self.hallways) { cx.rng.count(self.hallway) } else { 1 }
    }

    fn attach_room(&self, cx: &mut Cx, building: &mut Building, misses: u32) -> bool {
        let (grid, (footprint, area)) = (cx.map.grid, self.draw(cx, misses));
        let (length, mut refused) = (self.hallway_length(cx), Vec::new());
        let mut entrances = [None; 6];
        for _ in 0..SITE_TRIES {
            let Some(site) = building.rock.take_site(&cx.map, &mut cx.rng) else { break };
            let entrance = *entrances[site.side]
                .get_or_insert_with(|| footprint.entrance(&cx.map, site.side, &mut cx.rng));
            let Some(origin) = building.rock.place(site, length, &footprint.offsets, entrance)
            else {
                building.rock.put_back(site);
                refused.extend(cx.map.is_recording().then_some(site.door));
                continue;
            };
            let cells = Vec::from_iter(footprint.offsets.iter().map(|&it| grid.offset(origin, it)));
            let hallway = Vec::from_iter(building.rock.hallway(site, length));
            building.carve(cx, &cells, area, &hallway);
            cx.map.frame(|_| {
                let way = if length > 1 { " by a hallway" } else { "" };
                Note::new(format!("Attach a {}{way} at {}", footprint.description, site.door))
                    .mark(Tone::Searched, refused)
                    .mark(Tone::Chosen, hallway)
            });
            return true;
        }
        false
    }

    fn attach_prefab<'a>(
        &self,
        cx: &mut Cx<'a>,
        building: &mut Building,
        stock: &mut Stock<'a>,
        shapes: &[usize],
    ) -> bool {
        let tunnel = self.hallway_length(cx) - 1;
        for _ in 0..2 * SITE_TRIES {
            let Some(site) = building.rock.take_site(&cx.map, &mut cx.rng) else { break };
            building.rock.put_back(site);
            let Some(&index) = cx.rng.pick(shapes) else { break };
            let (shape, from) = (&stock.shapes[index], (site.threshold(&cx.map), site.side));
            let found = vault_sites::in_rock(
                &cx.map,
                (index, shape),
                from,
                Span(tunnel, tunnel),
                &mut cx.rng,
            );
            let Some(found) = found.filter(|it| building.rock.fits_prefab(it, shape)) else {
                continue;
            };
            let tags = Area::tagged(RegionKind::Room, &self.tag).tags;
            found.build(cx, stock, tags).fill(cx);
            building.rock.take_prefab(&found, shape);
            building.rooms += 1;
            let name = &stock.prefab(index).name;
            cx.map.frame(|_| {
                Note::new(format!("Attach “{name}” at {}", site.door))
                    .mark(Tone::Chosen, found.door)
            });
            stock.limits[shape.prefab] -= 1;
            return true;
        }
        false
    }
}

/// Draws a prefab that has been used fewer times than its `most`, and returns its shapes. Only the
/// drawn prefab is read.
fn draw_prefab<'a>(
    cx: &mut Cx,
    stock: &mut Stock<'a>,
    prefabs: &mut Vec<HomedPrefab<'a>>,
) -> Result<Option<Vec<usize>>, Shortfall> {
    while let Some(&entry) = cx.rng.weighted(prefabs, |it| it.prefab.weight_when_wanted()) {
        let shapes = Vec::from_iter(stock.shapes_of(entry, &Demand::default(), &cx.map)?);
        if shapes.iter().any(|&shape| stock.limits[stock.shapes[shape].prefab] > 0) {
            return Ok(Some(shapes));
        }
        prefabs.retain(|other| !std::ptr::eq(other.prefab, entry.prefab));
    }
    Ok(None)
}

impl Building {
    fn carve(&mut self, cx: &mut Cx, cells: &[Cell], area: Area, hallway: &[Cell]) {
        cx.map.lay_floor(cells, area);
        if !hallway.is_empty() {
            cx.map.lay_floor(hallway, Area::tagged(RegionKind::Corridor, ""));
        }
        self.rock.take(cells);
        self.rock.take(hallway);
        self.rooms += 1;
    }
}

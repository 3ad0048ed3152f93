use crate::{
    analysis::RoomGraph,
    grid::{Cell, Layer, Pieces, UNREACHED},
    level::{Entity, Map, Note, Role, Tile, Tone},
    params::{choice, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall, stairs},
    progress::checkpoint,
    progression::Rules,
};

choice! {
    /// Where the two ends go.
    pub enum Ends {
        /// As far apart as a player can walk.
        Farthest,
        /// The start at the bottom left, and the exit in another corner that can be reached.
        Corner,
    }
}

params! {
    /// Places the start and the exit, or whichever is missing. In a project with floors they line up.
    pub struct StartAndExit {
        /// Where the two ends go.
        exit: Ends = Ends::Farthest,
    }
}

impl Pass for StartAndExit {
    fn summary(&self) -> String {
        match self.exit {
            Ends::Farthest => "farthest apart".into(),
            Ends::Corner => "corner to corner".into(),
        }
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
        scope.gives(Prerequisite::Start);
        scope.gives(Prerequisite::Exit);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        for (role, cell) in cx.library.stairs.ends() {
            if cx.map.end(role).is_none() {
                // An end that finds no place here is put anywhere further down. Its shortfall is
                // reported only if it cannot be moved to its stairs from there either.
                _ = stairs::place(cx, role, cell);
            }
        }
        match self.exit {
            _ if cx.map.start().and(cx.map.exit()).is_some() => Ok(()),
            Ends::Farthest => farthest_apart(cx),
            Ends::Corner => corner_to_corner(cx),
        }
    }

    fn fixed_tags(&self) -> &'static [&'static str] {
        &[stairs::LANDING_TAG]
    }

    fn keywords(&self) -> &'static str {
        "stairs staircase entrance goal spawn"
    }
}

fn no_cell_for(role: Role) -> Shortfall {
    Shortfall::new(format!("no free floor for the {}", role.word()))
}

/// The ground that needs no item and does not kill, without its islands.
struct Mainland(Option<Pieces>);

impl Mainland {
    fn of(map: &Map) -> Self {
        let is_water = |tile: &Tile| tile.walkable && !tile.is_open();
        let has_water = map.tiles.all().iter().any(is_water)
            && map.cells().values().iter().any(|&tile| is_water(&map.tiles[tile]));
        let is_dry = || map.cells().scan(|tile| map.tiles[tile].is_open());
        Self(has_water.then(|| {
            let mut pieces = Pieces::of(map.grid, map.touch(), is_dry());
            let largest = pieces.sizes.iter().copied().max().unwrap_or(0);
            pieces.sizes.iter_mut().filter(|size| 2 * **size < largest).for_each(|size| *size = 0);
            pieces
        }))
    }

    /// Whether a cell is on a piece that is at least half as large as the largest.
    fn has(&self, cell: Cell) -> bool {
        let is_large =
            |it: &Pieces| it.sizes.get(it.of[cell] as usize).is_some_and(|&size| size > 0);
        self.0.as_ref().is_none_or(is_large)
    }
}

fn farthest_apart(cx: &mut Cx) -> Result<(), Shortfall> {
    let (rooms, rules) = (RoomGraph::of(&cx.map), Rules::without_doors(&cx.map));
    let mainland = Mainland::of(&cx.map);
    let far_from = |map: &Map, origin: Cell| {
        let mut moves = rules.moves_from(origin);
        let mut cell = farthest(map, &rooms, &moves)?;
        if !mainland.has(cell) {
            map.grid.cells().filter(|&it| !mainland.has(it)).for_each(|it| moves[it] = UNREACHED);
            cell = farthest(map, &rooms, &moves).unwrap_or(cell);
        }
        Some((cell, moves[cell]))
    };
    if cx.map.start().is_none() {
        let start = if cx.map.is_side_view() {
            // Falling is easier than climbing, so the highest free cell reaches the most.
            in_largest_piece(&cx.map, &rooms, |_| 0)
        } else {
            let anywhere = || in_largest_piece(&cx.map, &rooms, |count| cx.rng.index(count));
            let origin = cx.map.exit().or_else(anywhere);
            origin.and_then(|origin| far_from(&cx.map, origin)).map(|(cell, _)| cell)
        };
        // A search that began on an island in a deadly lake has not left it.
        let start = start.filter(|&cell| mainland.has(cell)).or_else(|| {
            let shore = cx.map.grid.cells().find(|&it| mainland.has(it) && cx.map.is_free(it));
            match shore {
                Some(shore) if !cx.map.is_side_view() => Some(far_from(&cx.map, shore)?.0),
                _ => shore.or(start),
            }
        });
        let start = start.ok_or_else(|| no_cell_for(Role::Start))?;
        cx.map.add_entity(Entity::new(Role::Start, start));
        cx.map.milestone(|_| format!("Start at {start}, at one far end of the level"));
    }
    if cx.map.exit().is_none() {
        let far = far_from(&cx.map, cx.start()?);
        let (exit, moves) = far.ok_or_else(|| no_cell_for(Role::Exit))?;
        cx.map.add_entity(Entity::new(Role::Exit, exit));
        cx.map.milestone(|_| format!("Exit at {exit}, {moves} moves from the start"));
    }
    Ok(())
}

/// A free cell in the largest connected piece of floor. `choose` is given the number of such cells,
/// and returns an index into them in reading order.
fn in_largest_piece(
    map: &Map,
    rooms: &RoomGraph,
    choose: impl FnOnce(usize) -> usize,
) -> Option<Cell> {
    let (pieces, mut sizes) = (rooms.joined().into_labeling(), vec![0; rooms.regions.len()]);
    rooms.regions.iter().zip(&pieces).for_each(|(region, &piece)| sizes[piece] += region.size);
    let largest = (0..sizes.len()).max_by_key(|&piece| sizes[piece])?;
    let mut is_candidate = rooms.layer(false, |id| pieces[id.index()] == largest);
    if !map.player_block().is_cell() {
        let places = map.body_pieces();
        let largest = places.largest();
        is_candidate = places.of.map(|piece| Some(piece) == largest);
    }
    map.keep_free(&mut is_candidate);
    let counts =
        Vec::from_iter(is_candidate.scan(u16::from).map(|row| usize::from(row.sum::<u16>())));
    let mut left = choose(counts.iter().sum());
    let y = counts
        .iter()
        .position(|&count| left.checked_sub(count).map(|rest| left = rest).is_none())?;
    (0..map.grid.width).map(|x| Cell::new(x, y as i32)).filter(|&cell| is_candidate[cell]).nth(left)
}

/// The middle of the farthest room, or the farthest cell if no room's middle is nearly as far.
fn farthest(map: &Map, rooms: &RoomGraph, moves: &Layer<u32>) -> Option<Cell> {
    let is_option = |&cell: &Cell| moves[cell] != UNREACHED && map.is_free(cell);
    // As an `i32`, `UNREACHED` is -1, so an unreachable cell is never a row's maximum distance.
    let row_maxima =
        Vec::from_iter(moves.scan(|moves| moves as i32).map(|row| row.fold(-1, i32::max)));
    let mut rows = Vec::from_iter(0..map.grid.height);
    rows.sort_by_cached_key(|&y| row_maxima[y as usize]);
    let mut best: Option<(i32, i32, Cell)> = None;
    while let Some(y) =
        rows.pop().filter(|&y| row_maxima[y as usize] >= best.map_or(0, |(most, ..)| most))
    {
        checkpoint();
        let options = (0..map.grid.width).map(|x| Cell::new(x, y)).filter(is_option);
        best = best.max(options.map(|cell| (moves[cell] as i32, y, cell)).max());
    }
    let (.., cell) = best?;
    let middles = rooms.room_ids().map(|id| rooms.regions[id].centre).filter(is_option);
    let middle = middles.max_by_key(|&cell| moves[cell]);
    Some(middle.filter(|&middle| 4 * moves[middle] >= 3 * moves[cell]).unwrap_or(cell))
}

fn corner_to_corner(cx: &mut Cx) -> Result<(), Shortfall> {
    let (grid, last) = (cx.map.grid, cx.map.grid.bounds().max);
    let mainland = Mainland::of(&cx.map);
    let nearest = |map: &Map, corner: Cell, allowed: &dyn Fn(Cell) -> bool| {
        let free = grid.cells().filter(|&cell| allowed(cell) && map.is_free(cell));
        free.min_by_key(|&cell| (!mainland.has(cell), grid.steps_between(cell, corner)))
    };
    if cx.map.start().is_none() {
        let start = nearest(&cx.map, Cell::new(0, last.y), &|it| cx.map.has_room_to_start(it));
        let start = start.ok_or_else(|| no_cell_for(Role::Start))?;
        cx.map.add_entity(Entity::new(Role::Start, start));
        cx.map.milestone(|_| "Start at the bottom left".to_owned());
    }
    if cx.map.exit().is_some() {
        return Ok(());
    }
    let corners = [
        ("top left", Cell::new(0, 0)),
        ("top right", Cell::new(last.x, 0)),
        ("bottom right", last),
    ];
    let moves = Rules::without_doors(&cx.map).moves_from(cx.start()?);
    let options: Vec<(&str, Cell)> = (corners.iter())
        .filter_map(|&(name, corner)| {
            let is_near = |cell: Cell| {
                4 * cell.x.abs_diff(corner.x) <= last.x as u32
                    && 4 * cell.y.abs_diff(corner.y) <= last.y as u32
            };
            let suits = |cell| is_near(cell) && moves[cell] != UNREACHED && mainland.has(cell);
            let cell = nearest(&cx.map, corner, &suits);
            Some((name, cell?))
        })
        .collect();
    let Some(&(name, exit)) = cx.rng.pick(&options) else {
        // Place an unreachable exit anyway, so that the verdict can show where the way is broken.
        let exit = nearest(&cx.map, corners[1].1, &|_| true);
        cx.map.add_entity(Entity::new(Role::Exit, exit.ok_or_else(|| no_cell_for(Role::Exit))?));
        cx.map.milestone(|_| "Exit as near the top right as there is floor".to_owned());
        return Err(Shortfall::new("no other corner can be reached from the start"));
    };
    cx.map.add_entity(Entity::new(Role::Exit, exit));
    cx.map.milestone(|_| {
        let caption = format!("Exit at the {name}; {} of 3 corners can be reached", options.len());
        Note::new(caption).mark(Tone::Weighed, options.iter().map(|&(_, cell)| cell))
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::passes::trial::{check, shortfall};

    #[test]
    fn only_the_missing_end_is_placed() {
        check("StartAndExit()", ".@... ####. .....", ".@... ####. >....");
        check("StartAndExit()", "..>.... #######", "..>...@ #######");
        check("StartAndExit()", ".@>.", ".@>.");
    }

    #[test]
    fn the_exit_goes_to_a_corner_that_can_be_reached() {
        check("StartAndExit(exit: Corner)", "..#.. ##### .....", "..#.. ##### @...>");
    }

    #[test]
    fn too_little_floor_is_a_shortfall() {
        assert_eq!(shortfall("StartAndExit()", "##"), "no free floor for the start");
        assert_eq!(shortfall("StartAndExit()", "#."), "no free floor for the exit");
        let reason = shortfall("StartAndExit(exit: Corner)", "##... ##### ..###");
        assert_eq!(reason, "no other corner can be reached from the start");
    }
}

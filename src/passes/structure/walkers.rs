use crate::{
    grid::{Cell, Layer, NO_PIECE, Pieces, Touch},
    level::{Note, Tone},
    params::{Span, params, words::percent},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

/// A walker restarts after this many steps without reaching a fresh cell. That keeps the work in
/// proportion to the cells carved.
const MOST_IDLE_STEPS: u32 = 16;

params! {
    /// Random walkers carve until a share of the level is floor. What they carve is all joined.
    pub struct Walkers {
        /// The share of the level, or of the mask, that is to be floor.
        coverage: f32 = 0.4 => share(),
        /// How many walk at a time.
        walkers: u32 = 3 => within(1, 4096).usually(1, 16),
        /// How many steps one takes before it starts afresh at the rim of the cave.
        steps: Span = Span(150, 400) => within(1, 1_000_000).usually(1, 1000),
        /// How often a walker keeps its heading. High values dig long tunnels.
        straight: f32 = 0.3 => share(),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum WalkState {
    Barred,
    Fresh,
    Walked,
}

#[derive(Clone, Copy, Default)]
struct Digger {
    cell: Cell,
    heading: usize,
    steps_left: u32,
    idle: u32,
}

impl Pass for Walkers {
    fn summary(&self) -> String {
        format!("until {} is floor", percent(self.coverage))
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (grid, body, map) = (cx.map.grid, cx.map.body_block(), &cx.map);
        let pieces = Pieces::of(
            grid,
            Touch::Edges,
            grid.scan(|place| body.all(place, |it| map.can_change(it) && !grid.is_edge(it))),
        );
        let mut states = pieces
            .of
            .map(|piece| if piece == NO_PIECE { WalkState::Barred } else { WalkState::Fresh });
        // Each piece of a mask gets its share, starting from the cell nearest the middle.
        let bounds = map.workspace().bounds();
        let middle = bounds.middle();
        let mut plots: Vec<(Cell, u32)> = pieces.firsts.iter().map(|&first| (first, 0)).collect();
        let mut area = 0_u32;
        for cell in map.workspace().cells() {
            area += 1;
            if let Some((origin, floor)) = plots.get_mut(pieces.of[cell] as usize) {
                *floor += u32::from(map.is_walkable(cell));
                if grid.steps_between(cell, middle) < grid.steps_between(*origin, middle) {
                    *origin = cell;
                }
            }
        }
        let open: u32 = pieces.sizes.iter().sum();
        let share = f64::from(self.coverage) * f64::from(area) / f64::from(open.max(1));
        for (&size, (origin, floor)) in pieces.sizes.iter().zip(plots) {
            let wanted = ((share * f64::from(size)).round() as u32).min(size);
            self.carve(cx, &mut states, origin, wanted.saturating_sub(floor));
        }
        if share > 1.0 {
            let most = percent(open as f32 / area as f32);
            return Err(Shortfall::new(format!(
                "only {most} can be floor: the edge and protected cells stay"
            )));
        }
        Ok(())
    }
}

impl Walkers {
    fn carve(&self, cx: &mut Cx, states: &mut Layer<WalkState>, origin: Cell, wanted: u32) {
        let (grid, mut left, mut rim) = (cx.map.grid, wanted, Vec::new());
        let mut walkers = vec![Digger::default(); self.walkers as usize];
        let (body, mut turn) = (cx.map.body_block(), 0);
        while left > 0 {
            turn = if turn + 1 < walkers.len() { turn + 1 } else { 0 };
            let walker = &mut walkers[turn];
            if walker.steps_left == 0 || walker.idle > MOST_IDLE_STEPS {
                let cell = if states[origin] == WalkState::Fresh {
                    Some(origin)
                } else {
                    fresh_cell_beside(&mut rim, states, cx)
                };
                let Some(cell) = cell else { break };
                *walker = Digger {
                    cell,
                    heading: cx.rng.index(grid.sides()),
                    steps_left: cx.rng.count(self.steps),
                    idle: 0,
                };
            } else {
                if !cx.rng.chance(self.straight) {
                    walker.heading = cx.rng.index(grid.sides());
                }
                let next = grid.across(walker.cell, walker.heading);
                walker.cell = if states[next] == WalkState::Barred { walker.cell } else { next };
                walker.steps_left -= 1;
            }
            walker.idle += 1;
            if std::mem::replace(&mut states[walker.cell], WalkState::Walked) == WalkState::Fresh {
                walker.idle = 0;
                rim.push(walker.cell);
                let rock = body.cells(walker.cell).filter(|&cell| !cx.map.is_walkable(cell));
                left = left.saturating_sub(rock.count() as u32);
                cx.map.carve_room_at(walker.cell);
                cx.map.frame(|_| {
                    let walking = walkers.iter().filter(|walker| walker.steps_left > 0);
                    Note::new(format!(
                        "The walkers have carved {} of {wanted} cells",
                        wanted - left
                    ))
                    .mark(Tone::Chosen, walking.map(|walker| walker.cell))
                });
            }
        }
    }
}

/// A random fresh cell beside a cell of `rim`. Cells found to have no fresh neighbour are removed
/// from `rim`.
fn fresh_cell_beside(rim: &mut Vec<Cell>, states: &Layer<WalkState>, cx: &mut Cx) -> Option<Cell> {
    let grid = states.grid();
    while !rim.is_empty() {
        let (index, first) = (cx.rng.index(rim.len()), cx.rng.index(grid.sides()));
        let mut around = (first..first + grid.sides()).map(|side| grid.across(rim[index], side));
        match around.find(|&cell| states[cell] == WalkState::Fresh) {
            None => _ = rim.swap_remove(index),
            fresh => return fresh,
        }
    }
    None
}

#[test]
fn exactly_the_share_is_carved_in_one_piece() {
    use crate::passes::trial::{blank_maps, run};
    for blank in blank_maps((40, 25)) {
        assert_eq!(run("Walkers()", &blank, 1).0.floor_pieces().sizes, [400]);
        let (map, shortfall) = run("Walkers(coverage: 1)", &blank, 1);
        assert!(
            map.walkable_cells().count() == 38 * 23 && shortfall.unwrap().starts_with("only 87%")
        );
    }
}

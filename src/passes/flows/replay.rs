//! Shows the search for a layout, frame by frame, as bare floor.

use crate::{
    arrangement::SearchStep,
    grid::Cell,
    level::{Map, Note, Plan, Recorder, Tone},
    passes::prefabs::Stock,
};

/// The floor that the steps so far have left on the map.
pub struct SearchReplay {
    before: Map,
    rooms: Vec<Vec<Cell>>,
    corridors: Vec<Vec<Cell>>,
}

impl SearchReplay {
    pub fn run(map: &mut Recorder, plan: &Plan, stock: &Stock, steps: Vec<SearchStep>) -> Self {
        let (rooms, corridors) =
            (vec![Vec::new(); plan.rooms.len()], vec![Vec::new(); plan.links.len()]);
        let mut replay = Self { before: Map::clone(map), rooms, corridors };
        for step in steps {
            replay.show(map, plan, stock, step);
        }
        replay
    }

    fn show(&mut self, map: &mut Recorder, plan: &Plan, stock: &Stock, step: SearchStep) {
        let grid = map.grid;
        let name = |room: usize| &plan.rooms[room].name;
        match step {
            SearchStep::Put { room, at } => {
                let cells = |offsets: &[_]| {
                    let cells = offsets.iter().map(|&offset| grid.offset(at.origin, offset));
                    Vec::from_iter(cells.filter(|&cell| grid.contains(cell)))
                };
                let (shape, prefab) = (&stock.shapes[at.shape], &stock.prefab(at.shape).name);
                let verb = if self.rooms[room].is_empty() { "Try" } else { "Move" };
                redraw(map, &self.before, &mut self.rooms[room], cells(&shape.inside));
                map.frame(|_| {
                    let caption = format!("{verb} `{}`, as “{prefab}”", name(room));
                    Note::new(caption).mark(Tone::Chosen, cells(&shape.outline))
                });
            }
            SearchStep::TakeBack { room } => {
                let old = redraw(map, &self.before, &mut self.rooms[room], Vec::new());
                map.frame(|_| {
                    Note::new(format!("Take back `{}`, to make way", name(room)))
                        .mark(Tone::Searched, old)
                });
            }
            SearchStep::Dig { link, mut corridor } => {
                corridor.retain(|&cell| grid.contains(cell));
                let is_dug = !corridor.is_empty();
                redraw(map, &self.before, &mut self.corridors[link], corridor);
                if is_dug {
                    map.frame(|_| format!("Dig the corridor of {}", plan.describe_link(link)));
                }
            }
            SearchStep::Fill { link } => {
                _ = redraw(map, &self.before, &mut self.corridors[link], Vec::new())
            }
        }
    }

    /// Leaves the map as it was before the first step, so that a level is the same whether or not
    /// its frames were kept.
    pub fn erase(mut self, map: &mut Recorder) {
        for cells in self.rooms.iter_mut().chain(&mut self.corridors) {
            redraw(map, &self.before, cells, Vec::new());
        }
    }
}

/// Replaces the floor on `shown` with floor on `cells`, and returns the cells that it was on.
fn redraw(map: &mut Recorder, before: &Map, shown: &mut Vec<Cell>, cells: Vec<Cell>) -> Vec<Cell> {
    shown.iter().for_each(|&cell| map.set_tile(cell, before.cells()[cell]));
    cells.iter().for_each(|&cell| map.carve(cell));
    std::mem::replace(shown, cells)
}

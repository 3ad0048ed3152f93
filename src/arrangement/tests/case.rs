//! A task that owns its parts.

use super::validator::validate;
use crate::{
    arrangement::{Arrangement, ArrangementError, ArrangementTask, SearchReport, Shape, arrange},
    grid::{Bounds, Grid, Layer},
    random::Stream,
};

#[derive(Clone)]
pub struct Case {
    pub grid: Grid,
    pub bounds: Bounds,
    pub blocked: Option<Layer<bool>>,
    pub shapes: Vec<Shape>,
    pub limits: Vec<u32>,
    pub rooms: Vec<Vec<usize>>,
    pub links: Vec<[usize; 2]>,
    pub corridors: (u32, u32),
    pub corridor_width: u32,
    pub wants_steps: bool,
}

impl Case {
    /// A case in which any room may take any shape, anywhere in the grid.
    pub fn new(grid: Grid, shapes: &[Shape], links: &[[usize; 2]], corridors: (u32, u32)) -> Self {
        let rooms = links.as_flattened().iter().max().map_or(1, |last| last + 1);
        Self {
            grid,
            bounds: grid.bounds(),
            blocked: None,
            shapes: shapes.to_vec(),
            limits: vec![u32::MAX; shapes.last().map_or(0, |shape| shape.prefab + 1)],
            rooms: vec![Vec::from_iter(0..shapes.len()); rooms],
            links: links.to_vec(),
            corridors,
            corridor_width: 1,
            wants_steps: false,
        }
    }

    pub fn task(&self) -> ArrangementTask<'_> {
        ArrangementTask {
            grid: self.grid,
            bounds: self.bounds,
            blocked: self.blocked.as_ref(),
            shapes: &self.shapes,
            limits: &self.limits,
            rooms: &self.rooms,
            links: &self.links,
            door_uses: &[],
            is_upright: false,
            corridors: self.corridors,
            corridor_width: self.corridor_width,
            pin: None,
            settled: None,
            wants_steps: self.wants_steps,
        }
    }

    pub fn arrange(&self, seed: u64) -> SearchReport {
        arrange(&self.task(), &mut Stream::new(seed))
    }

    /// Lays the case out, and checks that the result is valid.
    #[track_caller]
    pub fn solve(&self, seed: u64) -> Arrangement {
        let result = self.arrange(seed).result;
        assert!(result.is_ok(), "seed {seed}: {result:?} for {:?}", self.links);
        let arrangement = result.unwrap();
        assert_eq!(validate(&self.task(), &arrangement), Ok(()), "seed {seed}");
        arrangement
    }

    #[track_caller]
    pub fn error(&self) -> ArrangementError {
        self.arrange(0).result.unwrap_err()
    }
}

//! Wave function collapse, in its overlapping form.
//!
//! The window with the fewest options is decided first, and up to 12 decisions are taken back after a
//! contradiction. A step of `effort` is one window passing its options on. Plain rock is not kept, since
//! every level begins as rock. A kept cell that no window fits stays as it is, and is a shortfall.

mod domains;
mod patterns;
mod wave;

use self::{
    patterns::Patterns,
    wave::{Stuck, Wave},
};
use crate::{
    grid::{Bounds, Cell, Grid, Layer},
    import::{Imported, Interpretation, Mapped, Reading, feature_tiles},
    level::{Map, Note, Tile, TileId, TileSet, Tone},
    params::{Linked, Problem, Rows, Shown, Step, params, words::counted},
    passes::{
        Cx, Editor, Library, MapFile, Pass, Prerequisite, Scope, Shortfall,
        map_file::{file_problem, interpret},
    },
    progress::checkpoint,
};

const LONGEST_SAMPLE: i32 = 256;
/// Roughly how many frames are recorded for one run.
const FRAMES: usize = 160;
const DEFAULT_SAMPLE: [&str; 11] = [
    "############",
    "#....###...#",
    "#..........#",
    "#....###...#",
    "#....###...#",
    "##.######.##",
    "##.######.##",
    "#...####...#",
    "#..........#",
    "#...####...#",
    "############",
];

params! {
    /// Fills the level so that every small window of it occurs in a sample. Square grids only.
    pub struct Wfc {
        /// Rows of tile glyphs to learn from.
        sample: Rows = Rows(DEFAULT_SAMPLE.map(String::from).into()),
        /// A map file to learn from instead, relative to the project.
        file: Linked<Imported> = Linked::default(),
        /// Which level of that file is read, and what its layers are for.
        reading: Reading = Reading::default() => shown(Shown::WithProblem),
        /// What the file's kinds of cell become. Those not listed are guessed.
        mapping: Vec<Mapped> = Vec::new() => shown(Shown::WithProblem),
        /// The width of a window. Larger ones copy larger shapes.
        n: u32 = 3 => within(2, 6).usually(2, 5),
        /// Also learns the sample turned by right angles.
        turn: bool = true,
        /// Also learns the sample flipped left to right.
        flip: bool = true,
        /// Reads the sample as if its opposite edges were joined.
        wrap: bool = true,
        /// Keeps what earlier passes set: all that is not wall, and drawn or Border walls.
        keep: bool = true,
        /// How many steps it may spend for each cell before it gives up.
        effort: u32 = 300 => within(1, 100_000).usually(10, 2000),
    }
}

impl Pass for Wfc {
    fn summary(&self) -> String {
        let (width, height) = self.sample.size();
        match self.file.path.rsplit(['/', '\\']).next().filter(|name| !name.is_empty()) {
            Some(name) => format!("n = {} from {name}", self.n),
            None => format!("n = {} from {width}×{height}", self.n),
        }
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        if scope.grid.is_hex() {
            return scope.report([], "Wfc works on square grids only");
        }
        if let Err(problem) = self.read_sample(&scope.tiles) {
            scope.report(problem.path, problem.message);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let sample =
            self.read_sample(&cx.map.tiles).map_err(|problem| Shortfall::new(problem.message))?;
        let patterns = Patterns::learn(&sample, self).map_err(Shortfall)?;
        let mut window_grid = WindowGrid::new(cx, patterns.n);
        let budget = u64::from(self.effort) * window_grid.windows.area().max(256) as u64;
        let stuck_at = |window_grid: &WindowGrid, window: Cell| {
            window.shifted(window_grid.bounds.min.x, window_grid.bounds.min.y)
        };
        let mut wave = Wave::new(&patterns, window_grid.windows, budget, cx.map.is_recording())
            .map_err(|window| {
                let advice = "try `wrap`, a smaller `n`, or a sample with more in it";
                Shortfall::new(format!(
                    "the sample's windows cannot be continued as far as {}: {advice}",
                    stuck_at(&window_grid, window)
                ))
            })?;
        let misfits = window_grid.pin(cx, self.keep, &patterns, &mut wave);
        cx.map.milestone(|_| {
            format!(
                "Learn {} of {}×{} from the sample",
                counted(patterns.count(), "window"),
                self.n,
                self.n
            )
        });

        let (stride, mut shown) = ((window_grid.windows.area() / FRAMES).max(1), 0);
        let result = loop {
            match wave.advance(&mut cx.rng) {
                Ok(Some(window))
                    if cx.map.is_recording() && wave.decided().abs_diff(shown) >= stride =>
                {
                    shown = wave.decided();
                    window_grid.show(cx, &patterns, &mut wave, window);
                }
                Ok(Some(_)) => {}
                end => break end,
            }
        };
        let cells = Layer::from_fn(cx.map.grid, |cell| window_grid.tile(cell, &patterns, &wave));
        cx.map.set_cells(cells);
        if let Err(Stuck(window)) = result {
            let cell = stuck_at(&window_grid, window);
            cx.map.milestone(|_| Note::new("No window fits here").mark(Tone::Chosen, [cell]));
            return Err(Shortfall::new(format!(
                "stuck at {cell} after {budget} steps: raise `effort`, or loosen the sample"
            )));
        }
        cx.map.milestone(|_| {
            format!("Every cell is decided, after backing up {}", counted(wave.backtracks, "time"))
        });
        misfits.first().map_or(Ok(()), |first| {
            Err(Shortfall::new(format!(
                "no window of the sample fits {}, first at {first}",
                counted(misfits.len(), "kept cell")
            )))
        })
    }

    fn working_bytes(&self) -> u64 {
        80
    }

    fn needed_tiles(&self, _: Library) -> Vec<Tile> {
        let plain = TileSet::new(&Default::default(), &[]);
        let has_ladders = self.interpret(&plain).ok().flatten().is_some_and(|it| it.has_ladders());
        let features = feature_tiles(&self.reading, &self.mapping);
        has_ladders.then(Tile::ladder).into_iter().chain(features).collect()
    }

    fn warnings(&self, level: &Map, _: Library) -> Vec<String> {
        let Ok(Some(map)) = self.interpret(&level.tiles) else { return Vec::new() };
        let Ok(ground) = map.ground() else { return Vec::new() };
        map.wall_warning(&ground).into_iter().chain(map.warnings_for_a_part(&ground)).collect()
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        let Self { file, reading, mapping, .. } = self;
        Some(Editor::MapFile(MapFile { file, reading, mapping, has_legend: false }))
    }
}

impl Wfc {
    /// The file to learn from, if it names one.
    fn interpret<'a>(&'a self, tiles: &'a TileSet) -> Result<Option<Interpretation<'a>>, Problem> {
        let read = || interpret(&self.file, &self.reading, &self.mapping, tiles);
        (!self.file.path.is_empty()).then(read).transpose()
    }

    fn read_sample(&self, tiles: &TileSet) -> Result<Layer<TileId>, Problem> {
        let field = [Step::Field(if self.file.path.is_empty() { "sample" } else { "file" })];
        let imported = self.interpret(tiles)?;
        let (width, height) =
            imported.as_ref().map_or(self.sample.size(), |file| file.map.grid().bounds().size());
        if width.min(height) < self.n as i32 || width.max(height) > LONGEST_SAMPLE {
            let message = format!(
                "the sample is {width}×{height}; each side must be from n = {} to {LONGEST_SAMPLE}",
                self.n
            );
            return Err(Problem::new(field, message));
        }
        if let Some(imported) = imported {
            return imported.ground().map(|ground| ground.tiles).map_err(file_problem);
        }
        let cells = self.sample.read(|glyph| tiles.with_glyph(glyph), "no tile has it");
        let cells = cells.map_err(|problem| problem.under(&field))?;
        Ok(Layer::from_fn(Grid::square((width, height)), |cell| {
            cells[(cell.y * width + cell.x) as usize]
        }))
    }
}

/// Maps between the wave's windows and the level's cells.
struct WindowGrid {
    bounds: Bounds,
    /// One cell for the top-left corner of each window.
    windows: Grid,
    n: i32,
    before: Layer<TileId>,
    is_kept: Layer<bool>,
    /// The windows that are narrowed but not decided. It is filled only while frames are recorded.
    frontier: Vec<Cell>,
}

impl WindowGrid {
    fn new(cx: &Cx, n: i32) -> Self {
        let (bounds, before) = (cx.map.workspace().bounds(), cx.map.cells().clone());
        let (width, height) = bounds.size();
        let windows = Grid::square(((width - n + 1).max(1), (height - n + 1).max(1)));
        Self {
            bounds,
            windows,
            n,
            is_kept: Layer::zeroed(cx.map.grid),
            before,
            frontier: Vec::new(),
        }
    }

    /// The window that decides a cell, and the cell's index in that window.
    fn window_of(&self, cell: Cell) -> (Cell, usize) {
        let (x, y) = (cell.x - self.bounds.min.x, cell.y - self.bounds.min.y);
        let window = Cell::new(x.min(self.windows.width - 1), y.min(self.windows.height - 1));
        (window, ((y - window.y) * self.n + x - window.x) as usize)
    }

    /// Constrains the wave to agree with the kept cells, and returns those that no pattern fits.
    fn pin(&mut self, cx: &Cx, keeps: bool, patterns: &Patterns, wave: &mut Wave) -> Vec<Cell> {
        let mut misfits = Vec::new();
        for cell in cx.map.workspace().cells() {
            let is_set = self.before[cell] != TileId::WALL || cx.map.is_deliberate(cell);
            self.is_kept[cell] = !cx.map.can_change(cell) || (keeps && is_set);
            if self.is_kept[cell] {
                checkpoint();
                let (window, index) = self.window_of(cell);
                misfits.extend(
                    (!wave.pin(window, &patterns.with(index, self.before[cell]))).then_some(cell),
                );
            }
        }
        wave.begin();
        misfits
    }

    fn tile(&self, cell: Cell, patterns: &Patterns, wave: &Wave) -> TileId {
        if !self.bounds.contains(cell) || self.is_kept[cell] {
            return self.before[cell];
        }
        let (window, index) = self.window_of(cell);
        wave.pattern(window).map_or(self.before[cell], |pattern| patterns.tile(pattern, index))
    }

    fn show(&mut self, cx: &mut Cx, patterns: &Patterns, wave: &mut Wave, last: Cell) {
        let (changed, corner) = (wave.take_changes(), self.bounds.min);
        let in_level = |window: Cell| window.shifted(corner.x, corner.y);
        for &window in &changed {
            // The last windows of a row or a column decide all of their cells.
            let reach = |at: i32, count: i32| if at + 1 == count { self.n - 1 } else { 0 };
            let max = in_level(window)
                .shifted(reach(window.x, self.windows.width), reach(window.y, self.windows.height));
            for cell in (Bounds { min: in_level(window), max }).clipped(self.bounds).cells() {
                cx.map.set_tile(cell, self.tile(cell, patterns, wave));
            }
        }
        self.frontier.extend(changed);
        self.frontier.sort_unstable();
        self.frontier.dedup();
        self.frontier.retain(|&window| wave.uncertainty(window).is_some());
        cx.map.frame(|_| {
            let uncertainties = self
                .frontier
                .iter()
                .filter_map(|&window| Some((in_level(window), wave.uncertainty(window)?)));
            let (done, all) = (wave.decided(), self.windows.area());
            Note::new(format!(
                "Collapse the window with the fewest options ({done} of {all} decided)"
            ))
            .shade(uncertainties)
            .mark(Tone::Chosen, [in_level(last)])
        });
    }
}

#[cfg(test)]
mod tests;

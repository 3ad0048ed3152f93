//! The search: decide a window, pass on what follows, and back up from a contradiction.
//!
//! Backing up one decision at a time cannot mend a mistake that was made long ago. After a few
//! tries, a square round the trouble is opened again, twice as wide each time.

use super::{
    domains::{Domain, Domains, EMPTY},
    patterns::Patterns,
};
use crate::{
    grid::{Bounds, Cell, Grid, Layer, Touch},
    progress::{checkpoint, paced},
    random::Stream,
};

/// How many decisions are taken back before a square is opened, and so how many are remembered.
const MOST_RETREATS: usize = 12;
const FIRST_RADIUS: i32 = 3;
/// Past this, the sets that no window holds are forgotten.
const DOMAIN_BYTES: usize = 128 << 20;

/// The steps have run out, with this window in trouble.
pub struct Stuck(pub Cell);

struct Decision {
    window: Cell,
    pattern: usize,
    /// The length of the trail before it.
    mark: usize,
}

pub struct Wave<'a> {
    patterns: &'a Patterns,
    domains: Domains<'a>,
    now: Layer<Domain>,
    /// Before the first decision.
    first: Layer<Domain>,
    /// The windows by their number of options. An entry goes stale when its window changes.
    waiting: Vec<Vec<Cell>>,
    fewest: usize,
    /// What each window held before each recent change.
    trail: Vec<(Cell, Domain)>,
    decisions: Vec<Decision>,
    unsettled: std::collections::VecDeque<Cell>,
    is_unsettled: Layer<bool>,
    changes: Option<Vec<Cell>>,
    decided: usize,
    /// The most that were ever decided, and the retreats and the radius since then.
    best: (usize, usize, i32),
    trouble: Option<Cell>,
    steps_left: u64,
    pub retreats: u64,
}

impl<'a> Wave<'a> {
    /// Fails, with a window, if the patterns cannot fill the grid at all.
    pub fn new(
        patterns: &'a Patterns,
        grid: Grid,
        steps: u64,
        lists_changes: bool,
    ) -> Result<Self, Cell> {
        let mut domains = Domains::new(patterns);
        let now = Layer::filled(grid, domains.of(&patterns.all()));
        let mut wave = Self {
            first: now.clone(),
            waiting: Vec::new(),
            fewest: 0,
            trail: Vec::new(),
            decisions: Vec::new(),
            unsettled: Default::default(),
            is_unsettled: Layer::zeroed(grid),
            changes: lists_changes.then(Vec::new),
            decided: if patterns.count() == 1 { grid.area() } else { 0 },
            best: (0, 0, FIRST_RADIUS),
            trouble: None,
            steps_left: steps,
            retreats: 0,
            patterns,
            domains,
            now,
        };
        for window in grid.cells() {
            wave.unsettle(window);
            if !wave.propagate() {
                return Err(wave.trouble.unwrap_or(window));
            }
            wave.trail.clear();
        }
        Ok(wave)
    }

    /// Narrows a window for good, unless that is a contradiction.
    pub fn pin(&mut self, window: Cell, allowed: &[u64]) -> bool {
        let allowed = self.domains.of(allowed);
        let narrowed = self.domains.both(self.now[window], allowed);
        let holds = self.attempt(window, narrowed);
        self.trail.clear();
        holds
    }

    pub fn begin(&mut self) {
        (self.first, self.trouble) = (self.now.clone(), None);
        self.waiting = vec![Vec::new(); self.patterns.count() + 1];
        self.now.grid().cells().for_each(|window| self.enlist(window));
    }

    pub fn decided(&self) -> usize {
        self.decided
    }

    pub fn pattern(&self, window: Cell) -> Option<usize> {
        self.domains.first(self.now[window]).filter(|_| self.domains.count(self.now[window]) == 1)
    }

    /// From 0 for nearly decided to 1 for wide open; none if it is decided or untouched.
    pub fn doubt(&self, window: Cell) -> Option<f32> {
        let count = self.domains.count(self.now[window]);
        (count > 1 && self.now[window] != self.first[window])
            .then(|| (count as f32 / self.patterns.count() as f32).sqrt())
    }

    pub fn take_changes(&mut self) -> Vec<Cell> {
        self.changes.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Decides one more window and returns it, unless all are decided.
    pub fn advance(&mut self, rng: &mut Stream) -> Result<Option<Cell>, Stuck> {
        let Some(window) = self.most_certain(rng) else { return Ok(None) };
        if self.steps_left == 0 {
            return Err(Stuck(self.trouble.unwrap_or(window)));
        }
        self.forget_the_past();
        let pattern = self.domains.draw(self.now[window], rng);
        let (decision, only) =
            (Decision { window, pattern, mark: self.trail.len() }, self.domains.only(pattern));
        if self.attempt(window, only) {
            self.decisions.push(decision);
        } else {
            self.retreat(decision);
        }
        if self.decided > self.best.0 {
            self.best = (self.decided, 0, FIRST_RADIUS);
        }
        Ok(Some(window))
    }

    fn retreat(&mut self, failed: Decision) {
        let (trouble, mut next) = (failed.window, Some(failed));
        while let Some(Decision { window, pattern, mark }) =
            next.filter(|_| self.best.1 < MOST_RETREATS)
        {
            (self.best.1, self.retreats) = (self.best.1 + 1, self.retreats + 1);
            self.undo_to(mark);
            let others = self.domains.without(self.now[window], pattern);
            if self.attempt(window, others) {
                return;
            }
            next = self.decisions.pop();
        }
        let (grid, radius) = (self.now.grid(), self.best.2);
        let square = Bounds::of(trouble).grown(radius);
        (self.best.1, self.best.2) = (0, (2 * radius).min(grid.width.max(grid.height)));
        square
            .clipped(grid.bounds())
            .cells()
            .for_each(|window| self.hold(window, self.first[window]));
        square.grown(1).clipped(grid.bounds()).cells().for_each(|window| self.unsettle(window));
        // What stood there was consistent, so this cannot fail.
        self.propagate();
        self.trail.clear();
        self.decisions.clear();
    }

    /// Narrows a window and all that follows from it, or else changes nothing.
    fn attempt(&mut self, window: Cell, domain: Domain) -> bool {
        let mark = self.trail.len();
        let holds = domain != EMPTY && {
            self.narrow(window, domain);
            self.propagate()
        };
        if !holds {
            self.undo_to(mark);
        }
        holds
    }

    fn propagate(&mut self) -> bool {
        while let Some(window) = self.unsettled.pop_front() {
            checkpoint();
            self.is_unsettled[window] = false;
            self.steps_left = self.steps_left.saturating_sub(1);
            let allowed = self.domains.beside(self.now[window]);
            for (near, allowed) in self.now.grid().around(window, Touch::Edges).zip(allowed) {
                let Some(old) = self.now.get(near) else { continue };
                match self.domains.both(old, allowed) {
                    EMPTY => {
                        self.trouble = Some(near);
                        self.unsettled
                            .drain(..)
                            .for_each(|window| self.is_unsettled[window] = false);
                        return false;
                    }
                    new if new != old => self.narrow(near, new),
                    _ => {}
                }
            }
        }
        true
    }

    #[inline]
    fn narrow(&mut self, window: Cell, domain: Domain) {
        self.trail.push((window, self.now[window]));
        self.hold(window, domain);
        self.unsettle(window);
    }

    #[inline]
    fn unsettle(&mut self, window: Cell) {
        if !std::mem::replace(&mut self.is_unsettled[window], true) {
            self.unsettled.push_back(window);
        }
    }

    #[inline]
    fn hold(&mut self, window: Cell, domain: Domain) {
        let old = std::mem::replace(&mut self.now[window], domain);
        self.decided = self.decided + usize::from(self.domains.count(domain) == 1)
            - usize::from(self.domains.count(old) == 1);
        self.changes.iter_mut().for_each(|changes| changes.push(window));
        self.enlist(window);
    }

    #[inline]
    fn enlist(&mut self, window: Cell) {
        let count = self.domains.count(self.now[window]) as usize;
        if let Some(list) = self.waiting.get_mut(count).filter(|_| count > 1) {
            list.push(window);
            self.fewest = self.fewest.min(count);
        }
    }

    fn undo_to(&mut self, mark: usize) {
        while self.trail.len() > mark
            && let Some((window, domain)) = self.trail.pop()
        {
            checkpoint();
            self.hold(window, domain);
        }
    }

    /// Any of the undecided windows with the fewest options.
    fn most_certain(&mut self, rng: &mut Stream) -> Option<Cell> {
        while self.decided < self.now.grid().area() {
            checkpoint();
            let list = self.waiting.get_mut(self.fewest)?;
            if list.is_empty() {
                self.fewest += 1;
                continue;
            }
            let index = rng.index(list.len());
            if self.domains.count(self.now[list[index]]) as usize == self.fewest {
                return Some(list[index]);
            }
            list.swap_remove(index);
        }
        None
    }

    /// Keeps the memory in proportion to the grid.
    fn forget_the_past(&mut self) {
        if self.decisions.len() >= 64 * MOST_RETREATS {
            self.decisions.drain(..self.decisions.len() - MOST_RETREATS);
            let forgotten = self.decisions[0].mark;
            self.trail.drain(..forgotten);
            self.decisions.iter_mut().for_each(|decision| decision.mark -= forgotten);
            if self.waiting.iter().map(Vec::len).sum::<usize>() > 3 * self.now.grid().area() {
                self.waiting.iter_mut().for_each(Vec::clear);
                self.now.grid().cells().for_each(|window| self.enlist(window));
            }
        }
        if self.domains.bytes() > DOMAIN_BYTES {
            let old = std::mem::replace(&mut self.domains, Domains::new(self.patterns));
            let held = self.now.values_mut().iter_mut().chain(self.first.values_mut());
            paced(held).for_each(|domain| *domain = self.domains.of(old.bits(*domain)));
            self.steps_left = self.steps_left.saturating_sub(self.now.grid().area() as u64);
            self.trail.clear();
            self.decisions.clear();
        }
    }
}

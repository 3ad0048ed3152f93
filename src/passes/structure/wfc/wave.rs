//! The search: decide a window, propagate the consequences, and backtrack from a contradiction.
//!
//! Undoing one decision at a time cannot fix a mistake that was made long ago. After a few tries, a
//! square around the contradiction is reset, twice as wide each time.

use super::{
    domains::{Domain, Domains, EMPTY},
    patterns::Patterns,
};
use crate::{
    grid::{Bounds, Cell, Grid, Layer, Touch},
    progress::{checkpoint, paced},
    random::Stream,
    work,
};

const WORK_PER_STEP: u64 = 4;
/// How many decisions are undone before a square is reset, and so how many must be remembered.
const MOST_BACKTRACKS: usize = 12;
const FIRST_RADIUS: i32 = 3;
/// When the domains take more bytes than this, those that no window uses are dropped.
const DOMAIN_BYTES: usize = 128 << 20;

/// The step budget ran out. The cell is the window of the last contradiction, or else the next
/// window to decide.
pub struct Stuck(pub Cell);

struct Decision {
    window: Cell,
    pattern: usize,
    /// The length of the trail before this decision.
    trail_len: usize,
}

pub struct Wave<'a> {
    patterns: &'a Patterns,
    domains: Domains<'a>,
    current: Layer<Domain>,
    /// Each window's domain before the first decision.
    initial: Layer<Domain>,
    /// The undecided windows, indexed by their number of options. An entry goes stale when its
    /// window changes.
    waiting: Vec<Vec<Cell>>,
    fewest: usize,
    /// The undo log: each recently changed window, with its domain before the change.
    trail: Vec<(Cell, Domain)>,
    decisions: Vec<Decision>,
    queue: std::collections::VecDeque<Cell>,
    is_queued: Layer<bool>,
    changes: Option<Vec<Cell>>,
    decided: usize,
    /// The most windows that were ever decided at once, then the backtracks since that record or
    /// the last reset, and the radius of the next reset.
    best: (usize, usize, i32),
    conflict: Option<Cell>,
    steps_left: u64,
    pub backtracks: u64,
}

impl<'a> Wave<'a> {
    /// Creates a wave with nothing decided. If the patterns cannot fill the grid at all, the error
    /// is the window where they fail.
    pub fn new(
        patterns: &'a Patterns,
        grid: Grid,
        steps: u64,
        lists_changes: bool,
    ) -> Result<Self, Cell> {
        let mut domains = Domains::new(patterns);
        let current = Layer::filled(grid, domains.of(&patterns.all()));
        let mut wave = Self {
            initial: current.clone(),
            waiting: Vec::new(),
            fewest: 0,
            trail: Vec::new(),
            decisions: Vec::new(),
            queue: Default::default(),
            is_queued: Layer::zeroed(grid),
            changes: lists_changes.then(Vec::new),
            decided: if patterns.count() == 1 { grid.area() } else { 0 },
            best: (0, 0, FIRST_RADIUS),
            conflict: None,
            steps_left: steps,
            backtracks: 0,
            patterns,
            domains,
            current,
        };
        for window in grid.cells() {
            wave.enqueue(window);
            if !wave.propagate() {
                return Err(wave.conflict.unwrap_or(window));
            }
            wave.trail.clear();
        }
        Ok(wave)
    }

    /// Permanently narrows a window to `allowed`. On a contradiction it changes nothing and returns
    /// false.
    pub fn pin(&mut self, window: Cell, allowed: &[u64]) -> bool {
        let allowed = self.domains.of(allowed);
        let narrowed = self.domains.intersect(self.current[window], allowed);
        let is_consistent = self.attempt(window, narrowed);
        self.trail.clear();
        is_consistent
    }

    /// Ends the pinning, and prepares for the first decision.
    pub fn begin(&mut self) {
        (self.initial, self.conflict) = (self.current.clone(), None);
        self.waiting = vec![Vec::new(); self.patterns.count() + 1];
        self.current.grid().cells().for_each(|window| self.add_to_waiting(window));
    }

    pub fn decided(&self) -> usize {
        self.decided
    }

    pub fn pattern(&self, window: Cell) -> Option<usize> {
        self.domains
            .first(self.current[window])
            .filter(|_| self.domains.count(self.current[window]) == 1)
    }

    /// How open a window is, from near 0 for almost decided to 1 for every pattern possible.
    /// Returns `None` if it is decided or has not been narrowed.
    pub fn uncertainty(&self, window: Cell) -> Option<f32> {
        let count = self.domains.count(self.current[window]);
        (count > 1 && self.current[window] != self.initial[window])
            .then(|| (count as f32 / self.patterns.count() as f32).sqrt())
    }

    pub fn take_changes(&mut self) -> Vec<Cell> {
        self.changes.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Tries to decide one more window and returns it, or `None` if all are decided.
    pub fn advance(&mut self, rng: &mut Stream) -> Result<Option<Cell>, Stuck> {
        let Some(window) = self.most_certain(rng) else { return Ok(None) };
        if self.steps_left == 0 || work::is_spent() {
            return Err(Stuck(self.conflict.unwrap_or(window)));
        }
        let steps_before = self.steps_left;
        self.trim_memory();
        let pattern = self.domains.draw(self.current[window], rng);
        let (decision, only) =
            (Decision { window, pattern, trail_len: self.trail.len() }, self.domains.only(pattern));
        if self.attempt(window, only) {
            self.decisions.push(decision);
        } else {
            self.backtrack(decision);
        }
        work::spend(WORK_PER_STEP * (steps_before - self.steps_left));
        if self.decided > self.best.0 {
            self.best = (self.decided, 0, FIRST_RADIUS);
        }
        Ok(Some(window))
    }

    fn backtrack(&mut self, failed: Decision) {
        let (conflict, mut next) = (failed.window, Some(failed));
        while let Some(Decision { window, pattern, trail_len }) =
            next.filter(|_| self.best.1 < MOST_BACKTRACKS)
        {
            (self.best.1, self.backtracks) = (self.best.1 + 1, self.backtracks + 1);
            self.undo_to(trail_len);
            let others = self.domains.without(self.current[window], pattern);
            if self.attempt(window, others) {
                return;
            }
            next = self.decisions.pop();
        }
        let (grid, radius) = (self.current.grid(), self.best.2);
        let square = Bounds::of(conflict).grown(radius);
        (self.best.1, self.best.2) = (0, (2 * radius).min(grid.width.max(grid.height)));
        square
            .clipped(grid.bounds())
            .cells()
            .for_each(|window| self.set_domain(window, self.initial[window]));
        square.grown(1).clipped(grid.bounds()).cells().for_each(|window| self.enqueue(window));
        // The domains before the reset were consistent, so this cannot fail.
        self.propagate();
        self.trail.clear();
        self.decisions.clear();
    }

    /// Narrows a window and propagates the change. On a contradiction it undoes all of that and
    /// returns false.
    fn attempt(&mut self, window: Cell, domain: Domain) -> bool {
        let trail_len = self.trail.len();
        let is_consistent = domain != EMPTY && {
            self.narrow(window, domain);
            self.propagate()
        };
        if !is_consistent {
            self.undo_to(trail_len);
        }
        is_consistent
    }

    fn propagate(&mut self) -> bool {
        while let Some(window) = self.queue.pop_front() {
            checkpoint();
            self.is_queued[window] = false;
            self.steps_left = self.steps_left.saturating_sub(1);
            let allowed = self.domains.beside(self.current[window]);
            for (near, allowed) in self.current.grid().around(window, Touch::Edges).zip(allowed) {
                let Some(old) = self.current.get(near) else { continue };
                match self.domains.intersect(old, allowed) {
                    EMPTY => {
                        self.conflict = Some(near);
                        self.queue.drain(..).for_each(|window| self.is_queued[window] = false);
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
        self.trail.push((window, self.current[window]));
        self.set_domain(window, domain);
        self.enqueue(window);
    }

    #[inline]
    fn enqueue(&mut self, window: Cell) {
        if !std::mem::replace(&mut self.is_queued[window], true) {
            self.queue.push_back(window);
        }
    }

    #[inline]
    fn set_domain(&mut self, window: Cell, domain: Domain) {
        let old = std::mem::replace(&mut self.current[window], domain);
        self.decided = self.decided + usize::from(self.domains.count(domain) == 1)
            - usize::from(self.domains.count(old) == 1);
        if let Some(changes) = &mut self.changes {
            changes.push(window);
        }
        self.add_to_waiting(window);
    }

    #[inline]
    fn add_to_waiting(&mut self, window: Cell) {
        let count = self.domains.count(self.current[window]) as usize;
        if let Some(list) = self.waiting.get_mut(count).filter(|_| count > 1) {
            list.push(window);
            self.fewest = self.fewest.min(count);
        }
    }

    fn undo_to(&mut self, trail_len: usize) {
        while self.trail.len() > trail_len
            && let Some((window, domain)) = self.trail.pop()
        {
            checkpoint();
            self.set_domain(window, domain);
        }
    }

    /// A random one of the undecided windows with the fewest options.
    fn most_certain(&mut self, rng: &mut Stream) -> Option<Cell> {
        while self.decided < self.current.grid().area() {
            checkpoint();
            let list = self.waiting.get_mut(self.fewest)?;
            if list.is_empty() {
                self.fewest += 1;
                continue;
            }
            let index = rng.index(list.len());
            if self.domains.count(self.current[list[index]]) as usize == self.fewest {
                return Some(list[index]);
            }
            list.swap_remove(index);
        }
        None
    }

    /// Drops old decisions, stale entries and unused domains, to keep memory in proportion to the
    /// grid.
    fn trim_memory(&mut self) {
        if self.decisions.len() >= 64 * MOST_BACKTRACKS {
            self.decisions.drain(..self.decisions.len() - MOST_BACKTRACKS);
            let forgotten = self.decisions[0].trail_len;
            self.trail.drain(..forgotten);
            self.decisions.iter_mut().for_each(|decision| decision.trail_len -= forgotten);
            if self.waiting.iter().map(Vec::len).sum::<usize>() > 3 * self.current.grid().area() {
                self.waiting.iter_mut().for_each(Vec::clear);
                self.current.grid().cells().for_each(|window| self.add_to_waiting(window));
            }
        }
        if self.domains.bytes() > DOMAIN_BYTES {
            let old = std::mem::replace(&mut self.domains, Domains::new(self.patterns));
            let in_use = self.current.values_mut().iter_mut().chain(self.initial.values_mut());
            paced(in_use).for_each(|domain| *domain = self.domains.of(old.bits(*domain)));
            self.steps_left = self.steps_left.saturating_sub(self.current.grid().area() as u64);
            self.trail.clear();
            self.decisions.clear();
        }
    }
}

//! Chooses, of all the flights from a source, the few that the proof counts on.
//!
//! Flights are found once for each stretch of ground and each way to leave it, when they are first asked for.
//! Of those between two stretches, the easiest toward each end is kept. One more hop is tried beside a slot
//! of nearly the body's height. Along a ladder or a liquid's surface, abilities are tried from every third
//! cell.

use super::{
    SideView,
    abilities::Kit,
    blocks::{Marks, Stance},
    flight::{Knot, trace},
    jump::Jump,
    passage::Passage,
    reuse::Found,
    source::{Launch, Source},
    sweep::{Landing, Sweep},
};
use crate::{
    grid::Cell,
    progress::checkpoint,
    progression::fact::{ActionRule, Literal},
};

/// A move through the air.
pub struct Leap {
    pub from: Cell,
    /// The block in which the flight ends.
    pub block: Cell,
    /// The [group](SideView::group_of) of that block, or the exit.
    pub group: Cell,
    pub rule: ActionRule,
    pub is_plain: bool,
    /// The flight of the exact jump. A loose leap has none.
    pub knots: Vec<Knot>,
}

impl Leap {
    /// Whether this leap makes another to a group needless, since it needs no more and takes the same.
    pub fn serves(&self, group: Cell, rule: &ActionRule) -> bool {
        let (own, other) = (&self.rule.condition, &rule.condition);
        self.group == group
            && self.rule.effect == rule.effect
            && own.all.iter().all(|literal| other.all.contains(literal))
            && own.not_all.iter().all(|hatch| other.not_all.contains(hatch))
    }
}

impl SideView<'_> {
    /// The cell that a player is on after a flight. Every touch of the exit counts as being on it.
    pub(super) fn cell_after(self, from: Cell, block: Cell) -> Cell {
        let is_exit =
            self.blocks().at(block).difference(self.blocks().at(from)).contains(Marks::EXIT);
        self.rules.exit.filter(|_| is_exit).unwrap_or(block)
    }

    fn group_after(self, from: Cell, block: Cell) -> Cell {
        match self.blocks().at(block).contains(Marks::EXIT) {
            true => self.cell_after(from, block),
            false => self.group_of(block),
        }
    }

    /// The rule of a flight by a player who has what a kit `needs`, or `None` if there can be none.
    fn landing_rule(
        self,
        sweep: &Sweep,
        landing: &Landing,
        needs: &[Literal],
    ) -> Option<ActionRule> {
        let (from, marks) = (sweep.source.first, self.blocks().at(landing.block));
        let ends_level = marks.contains(Marks::EXIT);
        let uses_wall = landing.manoeuvre.launch == Launch::WallJump
            || marks.stance() == Stance::Airborne && !ends_level;
        let Passage { needs: on_the_way, gains } = sweep.passages.get(landing.passage).clone();
        let beforehand = needs.iter().copied().chain(self.wall_jump().filter(|_| uses_wall));
        let passage = Passage {
            gains,
            ..Passage { needs: on_the_way, gains: Vec::new() }.needing(beforehand)?
        };
        let mut landed_on = self.hatch(landing.block).filter(|_| !ends_level);
        if let Some(literals) = &mut landed_on {
            literals.retain(|(fact, _)| !passage.gains.contains(fact));
        }
        let stood_on = self.hatch(from).filter(|_| landing.manoeuvre.launch != Launch::Fall);
        (!landed_on.as_ref().is_some_and(Vec::is_empty))
            .then(|| passage.rule(stood_on.into_iter().chain(landed_on)))
    }

    /// The leaps that a player makes both with the exact jump and with one cut by the margin. For each
    /// group and rule, they are the easiest toward either end of the source.
    pub(super) fn sure_leaps(self, source: Source) -> Found<Leap> {
        let (mut sweep, mut leaps) = (Sweep::new(self, source), Vec::<Leap>::new());
        for (kit, needs) in self.sure_kits(source) {
            checkpoint();
            sweep.fly(self.weak(), *kit);
            let grouped = |&it: &Landing| (self.group_after(source.first, it.block), it);
            let mut weak = Vec::from_iter(sweep.landings.iter().map(grouped));
            let way = |it: &Landing| {
                let launch = it.manoeuvre.launch;
                (it.passage, launch == Launch::Fall, launch == Launch::WallJump)
            };
            let class = |(group, it): &(Cell, Landing)| (*group, way(it));
            weak.sort_by_key(|it| (class(it), it.1.effort));
            sweep.prepare(Jump::exact(self.physics()).rounded_up(), *kit);
            let mut classes = Vec::from_iter(weak.chunk_by(|a, b| class(a) == class(b)));
            classes.sort_by_key(|landings| {
                let passage = sweep.passages.get(landings[0].1.passage);
                (
                    passage.needs.len(),
                    landings[0].1.manoeuvre.launch == Launch::WallJump,
                    landings[0].1.effort,
                )
            });
            for landings in classes {
                let (group, first) = &landings[0];
                let Some(rule) = self.landing_rule(&sweep, first, needs) else { continue };
                if leaps.iter().any(|leap| leap.serves(*group, &rule)) {
                    continue;
                }
                // The manoeuvre of the weak jump nearly always suits the exact one, which saves the others.
                let mut exact = |weak: &Landing| {
                    let easiest = |sweep: &Sweep| {
                        let is_alike =
                            |it: &&Landing| it.block == weak.block && way(it) == way(weak);
                        sweep.landings.iter().filter(is_alike).min_by_key(|it| it.effort).copied()
                    };
                    sweep.make(weak.manoeuvre);
                    easiest(&sweep).or_else(|| {
                        sweep.make_all();
                        easiest(&sweep)
                    })
                };
                let mut toward = |end: Cell| {
                    let equals = landings.chunk_by(|a, b| a.1.effort == b.1.effort);
                    equals.into_iter().find_map(|equals| {
                        let distance =
                            |it: &Landing| (it.block.x - end.x).abs() + (it.block.y - end.y).abs();
                        let nearest = equals.iter().map(|it| &it.1).min_by_key(|it| distance(it));
                        exact(nearest?).or_else(|| equals.iter().find_map(|it| exact(&it.1)))
                    })
                };
                let left = toward(source.first);
                let right = (source.first != source.last).then(|| toward(source.last)).flatten();
                let right = right.filter(|right| left.is_none_or(|left| left.block != right.block));
                for landing in left.into_iter().chain(right) {
                    let (from, knots) = trace(self, &sweep, &landing);
                    let (rule, is_plain) = (rule.clone(), rule == ActionRule::free());
                    leaps.push(Leap {
                        from,
                        block: landing.block,
                        group: *group,
                        rule,
                        is_plain,
                        knots,
                    });
                }
            }
        }
        self.found(leaps, source, sweep.flown())
    }

    /// The easiest flight of a jump that does what a leap does, as its first block and its knots.
    pub(super) fn flight_like(self, leap: &Leap, jump: Jump) -> Option<(Cell, Vec<Knot>)> {
        let mut sweep = Sweep::new(self, self.source(self.first_of(leap.from)));
        let is_allowed =
            |needs: &[Literal]| needs.iter().all(|it| leap.rule.condition.all.contains(it));
        let kits = self.compiled.sure_kits.iter().filter(|(_, needs)| is_allowed(needs));
        kits.map(|(kit, _)| *kit).find_map(|kit: Kit| {
            sweep.fly(jump, kit);
            let is_alike = |it: &&Landing| {
                let passage = sweep.passages.get(it.passage);
                self.group_after(leap.from, it.block) == leap.group
                    && is_allowed(&passage.needs)
                    && passage.gains == leap.rule.effect.facts()
            };
            let easiest = sweep
                .landings
                .iter()
                .filter(is_alike)
                .min_by_key(|it| (it.block != leap.block, it.effort));
            Some(trace(self, &sweep, easiest?))
        })
    }
}

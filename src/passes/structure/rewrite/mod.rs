//! Find-and-replace on small patterns of cells.
//!
//! A match counts only if it would change something. `Everywhere` takes the matches in random order, and
//! skips any that an earlier one has broken. Under `UntilDone`, a match that loses its chance waits until its
//! cells change.

mod matches;
mod pattern;

use self::{
    matches::Matches,
    pattern::{SymbolLegend, ThingSymbol},
};
use crate::{
    grid::Cell,
    level::Note,
    params::{Glyph, PlacedBy, Rows, Shown, Span, Step, choice, params, words::counted},
    passes::{Cx, LevelScale, Library, Pass, Prerequisite, Scope, Shortfall},
    progress::checkpoint,
};

const WILDCARD: char = '?';
const OTHER_GLYPHS: &[(char, &str)] = &[(WILDCARD, "any"), ('@', "start"), ('>', "exit")];
const MOST_RULES: usize = 64;

choice! {
    /// How often a rule is applied.
    #[derive(Copy)]
    pub enum Apply {
        /// At every match that there is when its turn comes.
        Everywhere,
        /// At one random match, or at as many as its `count`.
        Once,
        /// Until nothing matches. Such rules in a row take turns, the first that matches going first.
        UntilDone,
    }
}

params! {
    /// What to look for, and what to put in its place.
    pub struct Rule {
        /// What captions and messages call it.
        name: String = String::new(),
        /// Rows of glyphs to look for. `?` matches any cell.
        [always] find: Rows = Rows(vec!["?#?".into(), "#.#".into(), "?#?".into()]) => glyphs(OTHER_GLYPHS),
        /// Rows of the same size to put there. `?` leaves a cell alone.
        [always] replace: Rows = Rows(vec!["???".into(), "?#?".into(), "???".into()]) => glyphs(OTHER_GLYPHS).shown(Shown::BesidePrevious),
        /// How often it is applied.
        apply: Apply = Apply::Everywhere,
        /// For `Once`, at how many matches.
        count: Span = Span(1, 1) => within(0, 1_000_000).usually(0, 20),
        /// How likely it is to act on a match.
        chance: f32 = 1.0 => share(),
        /// Also matches turned: four ways on square, and six on hex.
        turn: bool = true,
        /// Also matches flipped left to right.
        flip: bool = true,
    }
}

params! {
    /// A glyph that stands for an entity in rules.
    pub tuple ThingGlyph {
        /// The character. It goes before a tile with the same glyph.
        glyph: Glyph = Glyph('$'),
        /// What it finds and places: an enemy, an item, a prop, a table, or a mechanism such as `door`.
        what: String = "treasure".into() => placed_by(PlacedBy::Pattern),
    }
}

params! {
    /// Applies find-and-replace rules on small patterns, in order. Each sees what the others wrote.
    pub struct Rewrite {
        /// The rules, from first to last.
        rules: Vec<Rule> = vec![Rule::default()],
        /// Glyphs that find or place entities.
        things: Vec<ThingGlyph> = Vec::new(),
        /// For `UntilDone` rules: the most steps for each cell of the level.
        limit: u32 = 4 => within(1, 1000).usually(1, 20),
    }
}

impl Rule {
    fn title(&self, index: usize) -> String {
        if self.name.is_empty() {
            format!("rule {}", index + 1)
        } else {
            format!("“{}”", self.name)
        }
    }
}

impl Rewrite {
    fn thing_symbols<'a>(&'a self, library: Library) -> Vec<ThingSymbol<'a>> {
        let symbol = |ThingGlyph { glyph, what }: &'a ThingGlyph| ThingSymbol {
            glyph: glyph.0,
            what,
            finds: library.possible_names(what),
        };
        self.things.iter().map(symbol).collect()
    }
}

impl Pass for Rewrite {
    fn summary(&self) -> String {
        counted(self.rules.len(), "rule")
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        if self.rules.len() > MOST_RULES {
            return scope
                .report([Step::Field("rules")], format!("the limit is {MOST_RULES} rules a pass"));
        }
        let things = self.thing_symbols(scope.library);
        for (index, rule) in self.rules.iter().enumerate() {
            for (glyph, prerequisite) in [('@', Prerequisite::Start), ('>', Prerequisite::Exit)] {
                if rule.replace.glyphs().any(|(.., written)| written == glyph) {
                    scope.gives(prerequisite);
                }
            }
            if let Err(problem) = (SymbolLegend { things: &things, tiles: &scope.tiles })
                .orientations(rule, scope.grid)
            {
                let problem = problem.under(&[Step::Field("rules"), Step::Item(index)]);
                scope.report(problem.path, problem.message);
            }
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (tiles, rules) = (cx.map.tiles.clone(), Vec::from_iter(self.rules.iter().enumerate()));
        let things = self.thing_symbols(cx.library);
        let legend = SymbolLegend { things: &things, tiles: &tiles };
        let mut shortfall = Ok(());
        for group in rules
            .chunk_by(|(_, a), (_, b)| a.apply == Apply::UntilDone && b.apply == Apply::UntilDone)
        {
            let mut all = Vec::new();
            for &(index, rule) in group {
                let orientations = legend
                    .orientations(rule, cx.map.grid)
                    .map_err(|problem| Shortfall::new(problem.message))?;
                all.push(Matches::find(&cx.map, rule, rule.title(index), orientations));
            }
            let result = match group[0].1.apply {
                Apply::Everywhere => {
                    everywhere(cx, &mut all[0]);
                    Ok(())
                }
                Apply::Once => once(cx, &mut all),
                Apply::UntilDone => until_done(cx, &mut all, self.limit),
            };

            shortfall = shortfall.and(result);
        }
        shortfall
    }

    /// Assumes that matches do not overlap, so a rule applies at most once for each pattern's area.
    fn most_entities(&self, LevelScale { cells, .. }: LevelScale) -> u64 {
        let placed = |rule: &Rule| {
            let things = rule
                .replace
                .glyphs()
                .filter(|&(.., glyph)| self.things.iter().any(|thing| thing.glyph.0 == glyph));
            let needs_a_thing = rule
                .find
                .glyphs()
                .any(|(.., glyph)| self.things.iter().any(|thing| thing.glyph.0 == glyph));
            let times = match rule.apply {
                Apply::Once => rule.count.1.into(),
                Apply::Everywhere if needs_a_thing => 1,
                _ => {
                    (cells as f64 * f64::from(rule.chance)) as u64
                        / rule.find.glyphs().count().max(1) as u64
                }
            };
            things.count() as u64 * times
        };
        self.rules.iter().map(placed).sum()
    }

    fn working_bytes(&self) -> u64 {
        10 * self.rules.len() as u64
    }

    fn glyphs(&self) -> Vec<(char, String)> {
        self.things.iter().map(|thing| (thing.glyph.0, thing.what.clone())).collect()
    }
}

fn everywhere(cx: &mut Cx, matches: &mut Matches) {
    cx.map.milestone(|map| matches.note(map, format!("Look for {}", matches.title), &[]));
    let mut applied = 0;
    for (anchor, orientation) in matches.take_all(&mut cx.rng) {
        checkpoint();
        let orientation = &matches.orientations[orientation];
        if orientation.fits(&cx.map, anchor) && cx.rng.chance(matches.rule.chance) {
            orientation.write(cx, anchor);
            applied += 1;
        }
    }
    cx.map.milestone(|_| format!("Apply {} in {}", matches.title, counted(applied, "place")));
}

/// Applies the first rule that has a match, and returns its index.
fn step(cx: &mut Cx, all: &mut [Matches]) -> Option<usize> {
    let (rule, (anchor, orientation)) =
        (0..all.len()).find_map(|rule| Some((rule, all[rule].take_one(&cx.map, &mut cx.rng)?)))?;
    let changed: Vec<Cell> = all[rule].orientations[orientation].write(cx, anchor);
    all[rule].reconsider(&cx.map, anchor);
    all.iter_mut().for_each(|matches| matches.update_around(&cx.map, &changed));
    cx.map.frame(|map| -> Note {
        all[rule].note(map, format!("Apply {} at {anchor}", all[rule].title), &changed)
    });
    Some(rule)
}

fn once(cx: &mut Cx, all: &mut [Matches]) -> Result<(), Shortfall> {
    let rule = all[0].rule;
    let tries = cx.rng.count(rule.count);
    let wanted = (0..tries).filter(|_| cx.rng.chance(rule.chance)).count();
    for applied in 0..wanted {
        if step(cx, all).is_none() {
            return Err(Shortfall::new(format!(
                "applied {} {applied} of {}: nothing else matches",
                all[0].title,
                counted(wanted, "time")
            )));
        }
    }
    Ok(())
}

fn until_done(cx: &mut Cx, all: &mut [Matches], limit: u32) -> Result<(), Shortfall> {
    let most = u64::from(limit) * cx.map.grid.area() as u64;
    let mut last_steps = vec![None; all.len()];
    for number in 0..=most {
        let Some(rule) = step(cx, all) else { return Ok(()) };
        last_steps[rule] = Some(number);
    }
    let busy =
        all.iter().zip(last_steps).filter(|(_, last)| last.is_some_and(|last| last >= most / 2));
    let busy = Vec::from_iter(busy.map(|(matches, _)| matches.title.as_str())).join(" and ");
    Err(Shortfall::new(format!(
        "{busy} still matched after {most} steps: rules that undo each other never end"
    )))
}

#[cfg(test)]
mod tests;

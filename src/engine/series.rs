//! The levels of a batch: some depths of each of some seeds.

use crate::{Error, params::Span, project::Project};

/// A list of numbers in which none comes twice, as `3,7,10..20` lists them.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbers {
    /// The first number and the length of each run. There is at least one, and none is empty.
    runs: Vec<(u64, u64)>,
}

impl Numbers {
    /// Numbers that count up from `first`, and wrap.
    pub fn counting(first: u64, count: u64) -> Self {
        Self { runs: vec![(first, count)] }
    }

    /// The seeds that the designer has starred. It is an error if there are none.
    pub fn starred_in(project: &Project) -> Result<Self, Error> {
        let mut seen = std::collections::BTreeSet::new();
        let seeds = project.starred.iter().filter(|&seed| seen.insert(seed));
        let runs = Vec::from_iter(seeds.map(|&seed| (seed, 1)));
        let none =
            || Error::invalid("the project has no starred seeds: star some in the workbench");
        (!runs.is_empty()).then_some(Self { runs }).ok_or_else(none)
    }

    /// Reads a list such as `3,7,10..20`. An error says what was `expected`, such as "seeds such as
    /// 0..100".
    pub fn parse(text: &str, expected: &str) -> Result<Self, String> {
        let number = |text: &str| {
            let advice = |_| format!("expected a range of {expected}, or a list such as 3,7");
            text.trim().parse::<u64>().map_err(advice)
        };
        let run = |part: &str| match part.split_once("..") {
            None => Ok((number(part)?, 1)),
            Some((first, end)) => match (number(first)?, number(end)?) {
                (first, end) if first < end => Ok((first, end - first)),
                _ => {
                    Err("the range is empty or reversed: B must be above A, and is left out".into())
                }
            },
        };
        let runs = text.split(',').map(run).collect::<Result<Vec<_>, String>>()?;
        let mut sorted = runs.clone();
        sorted.sort_unstable();
        if let Some([_, (twice, _)]) = sorted.array_windows().find(|[a, b]| b.0 - a.0 < a.1) {
            return Err(format!("{twice} is given twice"));
        }
        let count = runs.iter().try_fold(0_u64, |count, run| count.checked_add(run.1));
        count.map(|_| Self { runs }).ok_or("there are too many numbers to count".into())
    }

    pub fn count(&self) -> u64 {
        self.runs.iter().map(|&(_, length)| length).sum()
    }

    /// The number at an index below [`Self::count`].
    pub fn get(&self, mut index: u64) -> u64 {
        for &(first, length) in &self.runs {
            if index < length {
                return first.wrapping_add(index);
            }
            index -= length;
        }
        panic!("the index is past the last number")
    }

    /// The least and the greatest number. No run may wrap round.
    fn ends(&self) -> Span<u64> {
        let runs = self.runs.iter().map(|&(first, length)| Span(first, first + (length - 1)));
        runs.reduce(Span::joined).unwrap_or_default()
    }
}

impl From<Span> for Numbers {
    fn from(Span(least, most): Span) -> Self {
        Self::counting(least.into(), u64::from(most - least) + 1)
    }
}

#[derive(Clone, PartialEq)]
pub struct Series {
    pub seeds: Numbers,
    pub depths: Numbers,
}

impl Series {
    /// A series of these seeds at these `depths`, or at the project's own depth if none are given. It is
    /// an error if the project has no floor at one of them.
    pub fn new(project: &Project, seeds: Numbers, depths: Option<Numbers>) -> Result<Self, Error> {
        if project.world.is_some()
            && depths
                .as_ref()
                .is_some_and(|it| it.ends() != Span(project.depth.into(), project.depth.into()))
        {
            return Err(Error::invalid("a world has levels in place of depths"));
        }
        let depths = depths.unwrap_or(Numbers::counting(project.depth.into(), 1));
        let Span(least, most) = depths.ends();
        let [least, most] = [least, most].map(|it| it.try_into().unwrap_or(u32::MAX));
        let is_countless = seeds.count().checked_mul(depths.count()).is_none();
        ((least == 0).then(|| "depths count from 1".into()))
            .or_else(|| project.beyond_the_floors(Span(least, most)))
            .or_else(|| is_countless.then(|| "there are too many levels to count".into()))
            .map_or(Ok(Self { seeds, depths }), |cause| Err(Error::invalid(cause)))
    }

    /// The number of a project's floors that a series can range over. Each floor of a world is a level of its own.
    pub fn floors_of(project: &Project) -> u32 {
        if project.has_world() { 1 } else { project.floors() }
    }

    pub fn count(&self) -> u64 {
        self.seeds.count() * self.depths.count()
    }

    /// The seed and the depth of a level. All depths of one seed come before the next seed.
    pub fn get(&self, index: u64) -> (u64, u32) {
        let depths = self.depths.count();
        (self.seeds.get(index / depths), self.depths.get(index % depths) as u32)
    }

    /// What a message calls a level, such as "seed 3" or "seed 3, depth 2".
    pub fn label(&self, index: u64) -> String {
        match self.get(index) {
            (seed, _) if self.depths.count() == 1 => format!("seed {seed}"),
            (seed, depth) => format!("seed {seed}, depth {depth}"),
        }
    }

    /// The noun by which a message counts the levels: "seed" if each seed has one, and else "level".
    pub fn noun(&self) -> &'static str {
        if self.depths.count() == 1 { "seed" } else { "level" }
    }
}

#[test]
fn a_list_keeps_its_order_and_holds_each_number_once() {
    let numbers = Numbers::parse("7, 3,10..13,18446744073709551615", "").unwrap();
    let all = Vec::from_iter((0..numbers.count()).map(|index| numbers.get(index)));
    assert_eq!(all, [7, 3, 10, 11, 12, u64::MAX]);
    for (text, cause) in [
        ("3,3", "3 is given twice"),
        ("9,0..10", "9 is given twice"),
        ("3,", "expected a range"),
        ("1,5..5", "empty or reversed"),
        ("0..18446744073709551615,18446744073709551615", "too many"),
    ] {
        assert!(Numbers::parse(text, "").unwrap_err().contains(cause), "{text}");
    }
}

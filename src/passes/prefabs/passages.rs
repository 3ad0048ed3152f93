//! Says for a designer what it takes to cross a room of a side view, between each two of its doors.

use super::{Blueprint, Traveller, crossing::Crossings, source::MARGIN};
use crate::{
    grid::Cell,
    level::Ability,
    params::words::{joined, listed},
};

/// What a player needs to get from one door to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Needs(
    /// Each set of abilities that will do, and none that holds another. If there is no set, there is
    /// no way.
    Vec<Vec<Ability>>,
);

impl Needs {
    fn between(crossings: &Crossings, ends: [usize; 2], lacking: &[Ability]) -> Self {
        let subset = |bits: u32| {
            let members = lacking.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
            Vec::from_iter(members.map(|(_, &ability)| ability))
        };
        let leads = |set: &[Ability]| crossings.leads(&Traveller::with(set.iter().copied()), ends);
        let mut sets: Vec<Vec<Ability>> = Vec::new();
        if leads(&[]) || leads(lacking) {
            let mut subsets = Vec::from_iter((0..1 << lacking.len()).map(subset));
            subsets.sort_by_cached_key(Vec::len);
            for set in subsets {
                let is_known = sets.iter().any(|known| known.iter().all(|it| set.contains(it)));
                if !is_known && leads(&set) {
                    sets.push(set);
                }
            }
        }
        Self(sets)
    }

    pub fn is_possible(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_nothing(&self) -> bool {
        self.0.iter().any(Vec::is_empty)
    }
}

impl std::fmt::Display for Needs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let together = |set: &Vec<Ability>| listed(set.iter().map(|ability| ability.noun()));
        match self {
            _ if !self.is_possible() => f.write_str("no way"),
            _ if self.is_nothing() => f.write_str("anyone"),
            Self(sets) => f.write_str(&joined(sets.iter().map(together), ", or ")),
        }
    }
}

/// The way between two groups of door sites, or among the sites of one group.
#[derive(Debug)]
pub struct Passage {
    /// The sites' numbers, which count from 1.
    from: Vec<usize>,
    to: Vec<usize>,
    pub needs: Needs,
    /// Whether the way back needs the same.
    is_mutual: bool,
}

impl Passage {
    /// The doors, as in "1, 2 to 3", "1 to 2 and back" or "Between 1 and 2".
    pub fn label(&self) -> String {
        let [from, to] = [&self.from, &self.to].map(|sites| joined(sites, ", "));
        match self.is_mutual {
            _ if from == to => format!("Between {}", listed(&self.from)),
            true => format!("{from} to {to} and back"),
            false => format!("{from} to {to}"),
        }
    }
}

/// Every way through a room of a side view.
#[derive(Default)]
pub struct Passages {
    /// The cells of each door site that the body fits through, counted from the drawing's first glyph.
    pub sites: Vec<Vec<Cell>>,
    pub ways: Vec<Passage>,
    /// The numbers of the sites from which a player can get to a place that no door leads out of.
    pub traps: Vec<usize>,
}

impl Passages {
    pub(super) fn of(blueprint: &Blueprint) -> Option<Self> {
        let held = &blueprint.bare.moves.physics()?.abilities;
        let lacking = Ability::all().filter(|it| *it == Ability::AirJump || !held.contains(it));
        let lacking = Vec::from_iter(lacking);
        let (crossings, anyone) =
            (Crossings::of(blueprint, blueprint.bare.cells()), Traveller::default());
        let sites = Vec::from_iter((0..blueprint.sites.len()).filter(|&it| crossings.fits(it)));

        let mut groups: Vec<(usize, Vec<usize>)> = Vec::new();
        for (number, &site) in (1..).zip(&sites) {
            match groups.iter_mut().find(|it| crossings.leads_both_ways(&anyone, [it.0, site])) {
                Some((_, numbers)) => numbers.push(number),
                None => groups.push((site, vec![number])),
            }
        }
        let mut passages = Self::default();
        for (index, (first, from)) in groups.iter().enumerate() {
            for (last, to) in groups[index..].iter().filter(|it| it.0 != *first || from.len() > 1) {
                let [needs, back] = [[*first, *last], [*last, *first]]
                    .map(|ends| Needs::between(&crossings, ends, &lacking));
                let is_mutual = needs == back;
                passages.ways.push(Passage {
                    from: from.clone(),
                    to: to.clone(),
                    needs,
                    is_mutual,
                });
                if !is_mutual {
                    let (from, to) = (to.clone(), from.clone());
                    passages.ways.push(Passage { from, to, needs: back, is_mutual });
                }
            }
            if crossings.has_trap(&anyone, *first) {
                passages.traps.extend(from);
            }
        }
        let drawn = |&site: &usize| {
            blueprint.sites[site].cells.iter().map(|cell| cell.shifted(-MARGIN, -MARGIN)).collect()
        };
        Some(Self { sites: sites.iter().map(drawn).collect(), ..passages })
    }
}

//! Which abilities a player has, and which facts give the others.

use crate::{
    level::{Ability, Map, Physics},
    progression::{Fact, Inventory, fact::Literal},
};

/// The proof counts on this many jumps in the air at most, from this many items at most.
const MOST_AIR_JUMPS: usize = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Abilities {
    innate: Vec<Ability>,
    granted: Vec<(Ability, Fact)>,
}

/// What one flight may use besides a jump.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Kit {
    pub air_jumps: u8,
    pub has_dash: bool,
}

impl Abilities {
    /// An item's ability for which there is no fact among the `granted` is held from the start.
    pub fn new(map: &Map, physics: &Physics, granted: &[(Ability, Fact)]) -> Self {
        let mut innate = physics.abilities.clone();
        if granted.is_empty() {
            let grants = map
                .entities()
                .iter()
                .flat_map(|item| item.grants.iter().map(|&ability| (ability, item.name.as_str())));
            innate.extend(std::collections::BTreeSet::from_iter(grants).iter().map(|it| it.0));
        }
        Self { innate, granted: granted.to_vec() }
    }

    /// Each ability of a player, and one `AirJump` for each jump in the air.
    pub fn held(&self, inventory: &Inventory) -> impl Iterator<Item = Ability> {
        let granted = self.granted.iter().filter(|(_, fact)| inventory.has(*fact));
        self.innate.iter().copied().chain(granted.map(|&(ability, _)| ability))
    }

    fn facts(&self, ability: Ability) -> impl Iterator<Item = Fact> {
        self.granted.iter().filter(move |it| it.0 == ability).map(|it| it.1)
    }

    fn innate_air_jumps(&self) -> usize {
        self.innate.iter().filter(|&&it| it == Ability::AirJump).count()
    }

    /// What a player needs to have an ability, or `None` if nothing gives it.
    pub fn needs(&self, ability: Ability) -> Option<Option<Literal>> {
        match self.innate.contains(&ability) {
            true => Some(None),
            false => self.facts(ability).next().map(|fact| Some((fact, true))),
        }
    }

    /// Each kit that a player may surely have, with what they need for it. The simplest come first.
    pub fn sure_kits(&self) -> Vec<(Kit, Vec<Literal>)> {
        let innate = self.innate_air_jumps().min(MOST_AIR_JUMPS);
        let facts = Vec::from_iter(self.facts(Ability::AirJump).take(MOST_AIR_JUMPS));
        let subsets = (1..1_usize << facts.len()).map(|set| {
            let chosen = facts.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1);
            let needs = Vec::from_iter(chosen.map(|(_, &fact)| (fact, true)));
            (innate + needs.len(), needs)
        });
        let jumps = (0..=innate).map(|count| (count, Vec::new())).chain(subsets);
        let (dash, mut kits) = (self.needs(Ability::Dash), Vec::new());
        for (count, needs) in jumps.filter(|(count, _)| *count <= MOST_AIR_JUMPS) {
            let kit = |has_dash| Kit { air_jumps: count as u8, has_dash };
            kits.push((kit(false), needs.clone()));
            kits.extend(dash.map(|dash| (kit(true), needs.into_iter().chain(dash).collect())));
        }
        kits.sort_by_cached_key(|(kit, _)| kit.air_jumps + u8::from(kit.has_dash));
        kits
    }

    /// Every kit that a player may have, each after those that it includes. Whoever has one meets one of
    /// its alternatives.
    pub fn loose_kits(&self) -> Vec<(Kit, Vec<Vec<Literal>>)> {
        let (innate, dash) = (self.innate_air_jumps(), self.needs(Ability::Dash));
        let items = Vec::from_iter(self.facts(Ability::AirJump).map(|fact| Some((fact, true))));
        let mut kits = Vec::new();
        for air_jumps in 0..=u8::try_from(innate + items.len()).unwrap_or(u8::MAX) {
            let to_jump = if usize::from(air_jumps) <= innate { &[None][..] } else { &items };
            for (has_dash, to_dash) in [(false, None)].into_iter().chain(dash.map(|it| (true, it)))
            {
                let needs = to_jump.iter().map(|it| it.iter().copied().chain(to_dash).collect());
                kits.push((Kit { air_jumps, has_dash }, needs.collect()));
            }
        }
        kits
    }
}

//! Finds the shapes that each room of a plan may take.

use std::collections::BTreeMap;

use crate::{
    level::Map,
    params::Span,
    passes::{
        Library, Prefab, PrefabKind, Shortfall,
        prefabs::{
            Demand, Home, HomedPrefab, Stock, door_size, generated_barriers, generated_prefabs,
        },
    },
    random::Stream,
};

/// The tag of the prefabs that may serve a link that needs an ability, where its room names none.
pub const BARRIER_TAG: &str = "barrier";

/// The rooms that Layout makes itself.
pub struct Generated {
    plain: Vec<Prefab>,
    barriers: Vec<Prefab>,
}

impl Generated {
    pub fn new(size: Span, demands: &[Demand], level: &Map, rng: &mut Stream) -> Self {
        let has_barrier = demands.iter().any(Demand::has_barrier);
        let barriers = if has_barrier { generated_barriers(level) } else { Vec::new() };
        Self { plain: generated_prefabs(size, level, rng), barriers }
    }
}

fn homed(prefabs: &[Prefab]) -> Vec<HomedPrefab<'_>> {
    // Their glyphs are the standard ones, whatever spawn points the project has.
    let home = Home { shared_tiles: Some(&[]), ..Home::default() };
    prefabs.iter().map(|prefab| HomedPrefab { prefab, home }).collect()
}

pub struct Candidates<'a> {
    pub stock: Stock<'a>,
    library: Library<'a>,
    generated: &'a Generated,
    /// The name or tag of the prefabs for rooms that name none.
    usual: &'a str,
    known: BTreeMap<(&'a str, &'a Demand), Vec<usize>>,
}

impl<'a> Candidates<'a> {
    pub fn new(
        library: Library<'a>,
        generated: &'a Generated,
        usual: &'a str,
        level: &Map,
    ) -> Self {
        Self {
            stock: Stock::new(library, level),
            library,
            generated,
            usual,
            known: BTreeMap::new(),
        }
    }

    /// The indices in the stock of the shapes that meet a room's demand, of the prefabs that it has `named`.
    pub fn of(
        &mut self,
        named: &'a str,
        demand: &'a Demand,
        level: &Map,
    ) -> Result<Vec<usize>, Shortfall> {
        let key = (named, demand);
        if !self.known.contains_key(&key) {
            let shapes = self.find(named, demand, level)?;
            self.known.insert(key, shapes);
        }
        Ok(self.known[&key].clone())
    }

    fn find(&mut self, named: &str, demand: &Demand, level: &Map) -> Result<Vec<usize>, Shortfall> {
        let Self { library, generated, .. } = *self;
        let wanted = if named.is_empty() { self.usual } else { named };
        let mut entries = library.prefabs_for(PrefabKind::Room, wanted);
        // They are all the project's own, or all built in.
        let is_own = |entry: &HomedPrefab| {
            library.own_prefabs().any(|own| std::ptr::eq(own.prefab, entry.prefab))
        };
        let are_built_in = !entries.first().is_some_and(is_own);
        // The built-in rooms of a side view have doors of one cell.
        if entries.is_empty() || are_built_in && level.is_side_view() && door_size(level) > 1 {
            entries = homed(&generated.plain);
        }
        let is_free_barrier = demand.has_barrier() && named.is_empty();
        if is_free_barrier && !wanted.is_empty() {
            let tagged = library.prefabs_for(PrefabKind::Room, BARRIER_TAG);
            entries.extend(tagged.into_iter().filter(|it| !it.prefab.answers_to(wanted)));
        }
        let mut add = |entries: &[_]| self.stock.add(entries, wanted, demand, level);
        add(&entries).or_else(|shortfall| {
            let stand_ins =
                if demand.has_barrier() { &generated.barriers } else { &generated.plain };
            match (level.is_side_view() || door_size(level) > 1)
                && (are_built_in || is_free_barrier)
            {
                true => add(&homed(stand_ins)).map_err(|_| shortfall),
                false => Err(shortfall),
            }
        })
    }
}

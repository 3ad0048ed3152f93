use super::sprinkle::{Sprinkle, Weighted};
use crate::{
    level::Tile,
    params::{
        Names, Span, params,
        words::{counted, spaced},
    },
    passes::{Cx, Element, LevelScale, Library, Pass, Rationed, Scope, Shortfall, Vaults},
};

params! {
    /// Places an exact number of a thing, a prefab or a Map Element over all the floors or levels on which it runs.
    /// Chance then places no other.
    pub struct Quota {
        /// An enemy, an item, a prop, a table, a Map Element, or the name or tag of some prefabs. If the name is
        /// taken, write `element:` or `prefab:` before it.
        what: String = "gem".into() => names(Names::Rationed),
        /// How many in all. They are spread over the floors as evenly as they can be.
        count: u32 = 1 => within(0, 256).usually(0, 12),
        /// Places that many in each so many floors, and not in the whole run.
        every: Option<u32> = None => within(1, 1000).usually(1, 10),
        /// The least distance of a thing from the start, in a straight line.
        min_distance: u32 = 4 => within(0, 6000).usually(0, 30),
    }
}

impl Quota {
    /// The pass that places some of what the quota is of.
    fn placer(&self, count: u32, library: Library) -> Option<Box<dyn Pass>> {
        let count = Span(count, count);
        Some(match library.rationed(&self.what).ok()? {
            Rationed::Thing(name) => {
                let things = vec![Weighted { name: name.into(), weight: 1.0 }];
                Box::new(Sprinkle {
                    things,
                    count,
                    min_distance: self.min_distance,
                    ..Sprinkle::default()
                })
            }
            Rationed::Element(name) => Box::new(Element { name: name.into(), count }),
            Rationed::Prefab(name) => {
                Box::new(Vaults { prefab: name.into(), count, ..Vaults::default() })
            }
        })
    }
}

impl Pass for Quota {
    fn summary(&self) -> String {
        let span = match self.every {
            None => "a run".into(),
            Some(1) => "each floor".into(),
            Some(every) => format!("each {every} floors"),
        };
        format!("{} × {} in {span}", self.count, spaced(&self.what))
    }

    fn check(&self, scope: &mut Scope) {
        if let Some(placer) = self.placer(self.count, scope.library) {
            placer.check(scope);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let share = cx.library.rations.share().unwrap_or(self.count);
        cx.map.milestone(|_| {
            format!(
                "This level gets {share} of the quota of {}",
                counted(self.count, &spaced(&self.what))
            )
        });
        match self.placer(share, cx.library) {
            Some(placer) if share > 0 => placer.run(cx),
            _ => Ok(()),
        }
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        self.placer(self.count, library)
            .map(|placer| placer.needed_tiles(library))
            .unwrap_or_default()
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn most_entities(&self, _: LevelScale) -> u64 {
        self.count.into()
    }

    fn keywords(&self) -> &'static str {
        "unique artefact guaranteed exactly once per run food"
    }
}

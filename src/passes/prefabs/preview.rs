//! What an editor shows beside a prefab, and what `check` says of one.

use super::{Blueprint, Entry, source::MARGIN};
use crate::{
    grid::{Cell, Grid},
    level::{Map, Recorder},
    params::Problem,
    passes::{Cx, Library, Prefab, Scope},
    random::Stream,
};

pub struct PrefabPreview {
    /// The cells of the drawing where a door can go. In a side view, a site that a player cannot use
    /// is left out.
    pub sites: Vec<Cell>,
    /// Whether Layout would use it with the project's moves.
    pub is_crossable: bool,
    /// The room as it turns out with each seed, unturned, and with every door site sealed.
    pub outcomes: Vec<Map>,
}

impl<'a> Entry<'a> {
    /// A blank level like `level`, with the tiles of the prefab's shared file too.
    fn level_for(self, level: &Map, grid: Grid) -> Map {
        let needed = self.home.shared_tiles.unwrap_or_default().iter().cloned();
        Map::new(grid, level.moves.clone(), level.tiles.with_needed(needed))
    }

    /// Builds the room once for each seed, with the grid, moves and tiles of `level`.
    pub fn preview(
        self,
        library: Library<'a>,
        level: &Map,
        seeds: std::ops::Range<u64>,
    ) -> Result<PrefabPreview, Problem> {
        let level = self.level_for(level, Grid { width: 1, height: 1, ..level.grid });
        let blueprint = Blueprint::read(self, library, &level)?;
        let build = |seed| {
            let blank = Map::new(blueprint.grid(), level.moves.clone(), level.tiles.clone());
            let mut cx = Cx { map: Recorder::scratch(&blank), rng: Stream::new(seed), library };
            blueprint.as_drawn().build(&mut cx, &[], Vec::new()).fill(&mut cx);
            cx.map.finish().0
        };
        let sites = blueprint.sites.iter().flat_map(|site| &site.cells);
        Ok(PrefabPreview {
            sites: sites.map(|cell| cell.shifted(-MARGIN, -MARGIN)).collect(),
            is_crossable: blueprint.is_crossable,
            outcomes: seeds.map(build).collect(),
        })
    }

    /// What is wrong with the prefab. The paths begin at it.
    pub fn problems(self, library: Library, level: &Map) -> Vec<Problem> {
        let level = self.level_for(level, level.grid);
        let scope = Scope::new(level.grid, level.tiles.with_needed([]), library);
        let mut problems = scope.unknown_names(&mut Prefab::clone(self.prefab));
        if problems.is_empty() {
            problems.extend(Blueprint::read(self, library, &level).err());
        }
        let subject = format!("prefab `{}`", self.prefab.name);
        problems.into_iter().map(|problem| problem.about(&subject)).collect()
    }
}

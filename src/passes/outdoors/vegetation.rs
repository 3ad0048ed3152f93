//! The pass that strews each biome's cover over its regions.

use super::{
    biome::{Biome, Cover, tagged},
    ground::Ground,
};
use crate::{
    grid::{Cell, Layer},
    level::{AreaId, Tile, TileId},
    params::{Names, params, words::counted},
    passes::{Cx, Library, Pass, Scope, Shortfall, fields::noise},
    progress::paced,
};

/// The noise above which a cell is in a clump, and the share of all cells for which it is.
const CLUMP_EDGE: f32 = 0.56;
const CLUMP_SHARE: f32 = 0.34;

params! {
    /// Strews trees, rocks and flowers over each region, as its biome says. It keeps off roads, and cuts no way.
    pub struct Vegetation {
        /// One biome for all the bare ground, whatever its regions' tags.
        biome: Option<String> = None => names(Names::Biome),
        /// How thick the cover is, against what the biomes say.
        density: f32 = 1.0 => within(0, 10).usually(0, 3),
        /// How far across a clump is, in cells.
        clumps: f32 = 9.0 => within(1, 1000).usually(3, 30),
    }
}

impl Pass for Vegetation {
    fn summary(&self) -> String {
        format!("{} × {}", self.biome.as_deref().unwrap_or("by biome"), self.density)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs_floor_from_above();
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (mut ground, biomes) = (Ground::of(&cx.map, cx.library), cx.library.all_biomes());
        let areas = (1..=cx.map.area_count() as AreaId).map(|area| &cx.map.area(area).tags[..]);
        let biome_of =
            |tags| tagged(&biomes, self.biome.as_ref().map_or(tags, std::slice::from_ref));
        let of_areas = Vec::from_iter([&[][..]].into_iter().chain(areas).map(biome_of));
        if of_areas.iter().all(Option::is_none) {
            return Err(Shortfall::new(
                "no region has a biome: put a Landscape pass above this one, or choose a `biome`",
            ));
        }
        let mut cells_of_areas = vec![Vec::new(); of_areas.len()];
        for cell in cx.map.workspace().cells().filter(|&cell| ground.is_bare(&cx.map, cell)) {
            cells_of_areas[cx.map.claim_under(cell) as usize].push(cell);
        }
        let clumps = [(); 2].map(|()| noise::layer(cx.map.grid, self.clumps, 2, &mut cx.rng));
        for (biome, cells) in of_areas.into_iter().zip(cells_of_areas) {
            if let Some(biome) = biome.filter(|_| !cells.is_empty()) {
                let count = self.strew(cx, &mut ground, biome, &cells, &clumps)?;
                cx.map.frame(|_| format!("Cover {} of {}", counted(count, "cell"), biome.name));
            }
        }
        Ok(())
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let is_used = |biome: &&Biome| self.biome.as_ref().is_none_or(|name| *name == biome.name);
        let cover = library.all_biomes().into_iter().filter(is_used).flat_map(|biome| &biome.cover);
        library.stock_tiles_named(cover.map(|cover| &cover.tile))
    }

    fn keywords(&self) -> &'static str {
        "outdoors overworld trees forest plants flowers rocks"
    }
}

impl Vegetation {
    /// Covers some cells of one region, and returns how many have changed.
    fn strew(
        &self,
        cx: &mut Cx,
        ground: &mut Ground,
        biome: &Biome,
        cells: &[Cell],
        clumps: &[Layer<f32>; 2],
    ) -> Result<usize, Shortfall> {
        let tiles = biome.cover.iter().map(|cover| biome.tile(&cover.tile, &cx.map.tiles));
        let (tiles, mut count) = (tiles.collect::<Result<Vec<TileId>, _>>()?, 0);
        for &cell in paced(cells) {
            let is_drawn = |(index, cover): (usize, &Cover)| {
                // The peaks and the hollows of two noises give four entries clumps of their own.
                let noise = clumps[index / 2 % 2][cell];
                let is_in_clump = if index % 2 == 0 { noise } else { 1.0 - noise } > CLUMP_EDGE;
                let clumped = f32::from(is_in_clump) / CLUMP_SHARE;
                let chance = cover.share * (1.0 + cover.clumping * (clumped - 1.0));
                cx.rng.chance(chance * self.density)
            };
            let Some(index) = biome.cover.iter().enumerate().position(is_drawn) else { continue };
            if !cx.map.tiles[tiles[index]].is_open() {
                if !ground.can_be_shut(&cx.map, cell, &[]) {
                    continue;
                }
                ground.land.set(cell, None);
            }
            cx.map.set_tile(cell, tiles[index]);
            count += 1;
        }
        Ok(count)
    }
}

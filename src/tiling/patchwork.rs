//! Makes one tile map of a whole world whose levels differ in their art.

use super::{EntityPicture, TileLayer, TileMap};
use crate::{
    art::{Sheet, Sprite},
    grid::{Bounds, Layer},
    level::Map,
    params::words::unused,
};

impl TileMap {
    /// Takes some rectangles from each of several tile maps of one `map`. Smaller art is scaled to the largest.
    pub(crate) fn patched_from(map: &Map, sources: &[(Self, Vec<Bounds>)]) -> Self {
        let sizes = sources.iter().map(|(source, _)| source.cell_size);
        let cell_size = sizes.fold((1, 1), |most, it| (it.0.max(most.0), it.1.max(most.1)));
        let mut whole = Self { cell_size, ..Self::blank(map) };
        for (source, patches) in sources {
            whole.take_patches(map, source, patches);
        }
        Self { first_large: whole.sheets.len(), ..whole }
    }

    fn take_patches(&mut self, map: &Map, source: &Self, patches: &[Bounds]) {
        let (from, to) = (source.cell_size, self.cell_size);
        let scaled = |(x, y): (i32, i32)| {
            (x * to.0 as i32 / from.0.max(1) as i32, y * to.1 as i32 / from.1.max(1) as i32)
        };
        let fitted = |sheet: &Sheet| {
            if from == to {
                return sheet.clone();
            }
            let (width, height) = scaled((sheet.sprite_size.0 as i32, sheet.sprite_size.1 as i32));
            let size = (width as u32, height as u32);
            Sheet { offset: scaled(sheet.offset), ..sheet.packed(size, false) }
        };
        let sheets = Vec::from_iter(source.sheets.iter().map(|it| self.index_for(fitted(it))));
        let moved = |sprite: Sprite| Some(Sprite { sheet: sheets[sprite.sheet()]?, ..sprite });

        for layer in &source.layers {
            let grid = layer.sprites.grid();
            let (more, mut sprites) = (i32::from(grid != map.grid), Layer::filled(grid, None));
            for cell in
                patches.iter().flat_map(|it| it.including(it.max.shifted(more, more)).cells())
            {
                sprites[cell] = layer.sprites[cell].and_then(moved);
            }
            let name = unused(&layer.name, |name| self.layers.iter().any(|it| it.name == name));
            let offset = scaled(layer.offset);
            self.layers.push(TileLayer { name, offset, opacity: layer.opacity, sprites });
        }
        let pictures = self.entities.iter_mut().zip(source.entities.iter());
        for ((picture, own), entity) in pictures.zip(map.entities().iter()) {
            if patches.iter().any(|patch| patch.contains(entity.cell)) {
                *picture =
                    own.and_then(|it| Some(EntityPicture { sprite: moved(it.sprite)?, ..it }));
            }
        }
    }

    /// Adds a sheet unless it is here already. A sprite names its sheet in one byte, so the 257th has no index.
    fn index_for(&mut self, sheet: Sheet) -> Option<u8> {
        let known = self.sheets.iter().position(|it| *it == sheet);
        let index = u8::try_from(known.unwrap_or(self.sheets.len())).ok()?;
        self.sheets.extend(known.is_none().then_some(sheet));
        Some(index)
    }
}

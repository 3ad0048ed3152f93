//! A Tiled map's layers, out of their groups, and the tiles in them.

use std::path::Path;

use super::{
    footprint,
    model::LayerFile,
    placement::TiledGeometry,
    properties,
    tilesets::{GID_BITS, Tilesets, flips},
};
use crate::{
    grid::{LONGEST_SIDE, Layer},
    import::{
        limits::Budget,
        model::{MapLayer, Numbering},
        projection::Pixel,
        scenery::{Image, Scenery, Stamp, TileCutout},
        side_files::beside,
        vocabulary::{name_collides, properties_collide},
    },
};

/// A layer, with all that it has from its groups.
pub struct FlatLayer {
    pub name: String,
    /// It is 0 if the layer is hidden.
    pub opacity: f32,
    pub offset: Pixel,
    collides: Option<bool>,
    pub file: LayerFile,
}

/// From the bottom up.
pub fn flattened(layers: Vec<LayerFile>, budget: &mut Budget) -> Result<Vec<FlatLayer>, String> {
    let (name, offset, collides, file) = Default::default();
    let (top, mut flat) = (FlatLayer { name, opacity: 1.0, offset, collides, file }, Vec::new());
    gather(layers, &top, &mut flat, budget)?;
    Ok(flat)
}

fn gather(
    layers: Vec<LayerFile>,
    group: &FlatLayer,
    flat: &mut Vec<FlatLayer>,
    budget: &mut Budget,
) -> Result<(), String> {
    for mut file in layers {
        let name = match (group.name.as_str(), file.name.as_str()) {
            ("", "") => "unnamed".into(),
            ("", own) => own.into(),
            (group, own) => format!("{group}/{own}"),
        };
        budget.spend(name.len())?;
        let (inner, is_hidden) =
            (std::mem::take(&mut file.layers), file.visible == false || file.visible == 0);
        let own_collides = properties_collide(&properties::values(&file.properties));
        let layer = FlatLayer {
            name,
            opacity: if is_hidden { 0.0 } else { group.opacity * file.opacity.unwrap_or(1.0) },
            offset: [group.offset[0] + file.offsetx, group.offset[1] + file.offsety],
            collides: own_collides.or(name_collides(&file.class)).or(group.collides),
            file,
        };
        gather(inner, &layer, flat, budget)?;
        flat.push(layer);
    }
    Ok(())
}

impl FlatLayer {
    /// Its rectangles of tile numbers: its chunks, or itself.
    pub fn blocks(&self) -> impl Iterator<Item = &LayerFile> {
        self.file.chunks.iter().chain([&self.file]).filter(|block| block.data.is_some())
    }

    /// Decodes its tiles, unless it has none, and adds those that show to the scenery.
    pub fn cells(
        &mut self,
        placement: &TiledGeometry,
        tilesets: &Tilesets,
        scenery: &mut Scenery,
        numbering: &mut Numbering<u32>,
        budget: &mut Budget,
    ) -> Result<Option<Layer<u16>>, String> {
        let (grid, mut cells) = (placement.projection.grid, None);
        let area = |block: &LayerFile| block.width as usize * block.height as usize;
        let held: usize = self.blocks().map(area).sum();
        budget.spend(held)?;
        let (mut blocks, file) = (std::mem::take(&mut self.file.chunks), &mut self.file);
        let LayerFile { x, y, width, height, .. } = *file;
        blocks.push(LayerFile {
            x,
            y,
            width,
            height,
            data: file.data.take(),
            ..LayerFile::default()
        });
        for block in blocks {
            let (count, width) = (area(&block), i64::from(block.width));
            let Some(data) = block.data else { continue };
            let gids = (0..).zip(data.gids(&self.file.compression, count)?);
            for (index, gid) in gids.filter(|(_, gid)| gid & GID_BITS != 0) {
                let (x, y) =
                    (i64::from(block.x) + index % width, i64::from(block.y) + index / width);
                let cell = placement.cell([x, y]);
                let cells = match &mut cells {
                    Some(cells) => cells,
                    None => {
                        budget.spend(grid.area().saturating_sub(held))?;
                        cells.insert(Layer::zeroed(grid))
                    }
                };
                // Only the flips of a slope, or of a tile that overhangs its cell, change what it blocks.
                let keeps_flips = gid != gid & GID_BITS
                    && (footprint::overhangs(gid, tilesets, &placement.projection)
                        || tilesets.drawn_slope(gid).is_some());
                cells[cell] = numbering.number(if keeps_flips { gid } else { gid & GID_BITS })?;
                self.draw_tile(
                    gid,
                    placement.projection.centre(cell),
                    placement,
                    tilesets,
                    scenery,
                );
            }
        }
        Ok(cells)
    }

    /// A tile's picture has its bottom-left corner at that of its cell.
    fn draw_tile(
        &self,
        gid: u32,
        centre: Pixel,
        placement: &TiledGeometry,
        tilesets: &Tilesets,
        scenery: &mut Scenery,
    ) {
        let tile = tilesets.tile(gid).filter(|_| self.opacity > 0.0);
        let Some((tile, (cutout, size))) = tile.and_then(|it| Some((it, tilesets.picture(it)?)))
        else {
            return;
        };
        let ([width, height], own) = (placement.projection.size, tilesets.file(tile).tileoffset);
        let corner = [
            centre[0] - width / 2.0 + own.x + self.offset[0],
            centre[1] + height / 2.0 - size[1] + own.y + self.offset[1],
        ];
        scenery.add(Stamp { cutout, corner, size, flips: flips(gid), opacity: self.opacity });
    }

    /// Adds it to the scenery if it is an image layer.
    pub fn draw_image(&self, placement: &TiledGeometry, map: &Path, scenery: &mut Scenery) {
        let file = &self.file;
        if file.image.is_empty() || self.opacity <= 0.0 {
            return;
        }
        // An isometric map's picture begins at its left corner, and its own pixels at its top one.
        let left = if placement.is_isometric() { placement.projection.frame()[0][0] } else { 0.0 };
        let image = scenery.add_image(Image { path: beside(map, &file.image), ..Image::default() });
        scenery.add(Stamp {
            cutout: TileCutout { image, number: 0 },
            corner: [left + self.offset[0], self.offset[1]],
            size: [file.imagewidth, file.imageheight],
            flips: [false; 3],
            opacity: self.opacity,
        });
    }

    pub fn finished(&self, cells: Option<Layer<u16>>, placement: &TiledGeometry) -> MapLayer {
        // A tile is in the cell that most of it is drawn on. In an isometric map an offset is a height.
        let [x, y] = [0, 1].map(|axis| {
            let cells = self.offset[axis] / placement.projection.size[axis];
            let nearest = (cells.abs() - 0.5).ceil().min(LONGEST_SIDE.into()).copysign(cells);
            if placement.projection.is_orthogonal() { nearest as i32 } else { 0 }
        });
        let (is_visible, collides) = (self.opacity > 0.0, self.collides);
        MapLayer { is_visible, collides, cells, shift: (x, y), ..MapLayer::named(&self.name) }
    }
}

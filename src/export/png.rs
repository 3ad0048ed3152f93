//! A picture of the whole map.

use std::io::{self, Write};

use super::{ExportSubject, LevelExport};
use crate::{
    grid::GridKind,
    project::Edition,
    render::{Raster, Scene, players_map},
};

const USUAL_CELL: u32 = 16;
/// The usual cell size shrinks until the picture is no longer than this.
const USUAL_SIDE: u32 = 8192;
const LONGEST_SIDE: u64 = 32_768;
const MOST_PIXELS: u64 = 1 << 28;
const BAND_ROWS: u32 = 256;

/// The tileset's own size, so that a picture shows its pixels as they are.
pub fn usual_cell(ExportSubject { grid, art_cell, .. }: ExportSubject) -> u32 {
    let fitting = USUAL_SIDE / grid.width.max(grid.height) as u32;
    let own = |(width, height)| if grid.kind == GridKind::HexFlat { height } else { width };
    fitting.clamp(1, art_cell.map_or(USUAL_CELL, own))
}

pub fn refusal(subject: ExportSubject, cell_size: u32) -> Option<String> {
    let (width, height) = Raster::picture_size(subject.grid, cell_size);
    (width.max(height) > LONGEST_SIDE || width * height > MOST_PIXELS).then(|| {
        format!(
            "a picture of {width}×{height} is past the limit of {LONGEST_SIDE} pixels a side and \
             {} million in all; choose a smaller cell size",
            MOST_PIXELS / 1_000_000
        )
    })
}

pub fn write(job: &LevelExport, output: &mut dyn Write) -> io::Result<()> {
    let (level, options) = (job.level, job.target.options);
    let for_players = (options.edition == Edition::Players).then(|| players_map(level.map()));
    let scene = match &for_players {
        Some(map) => Scene::new(map, None, &options.overlays),
        None => Scene::new(level.map(), Some(&level.analysis), &options.overlays),
    };
    write_scene(&scene.with_art(&level.art), job.cell_size, output)
}

pub fn write_scene(scene: &Scene, cell_size: u32, output: &mut dyn Write) -> io::Result<()> {
    let (width, height) = Raster::picture_size(scene.map.grid, cell_size);
    let (width, height) = (width as u32, height as u32);
    let mut encoder = png::Encoder::new(output, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for top in (0..height).step_by(BAND_ROWS as usize) {
        let band = Raster::band(scene, cell_size, top..height.min(top + BAND_ROWS));
        stream.write_all(&band.rgb())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Project, render::Overlays};

    #[test]
    fn every_cell_has_its_colour_at_its_centre_at_any_size_and_on_any_grid() {
        for (grid, cell) in GridKind::all().flat_map(|grid| [3, 7, 20].map(|cell| (grid, cell))) {
            let project =
                Project::from_ron("Project(size: (31, 23), passes: [(pass: Rooms(count: 4))])");
            let level = Project { grid, ..project.unwrap() }.generate().unwrap();
            let (mut bytes, overlays) = (Vec::new(), Overlays::default());
            write_scene(&Scene::new(level.map(), None, &overlays), cell, &mut bytes).unwrap();
            let mut reader = png::Decoder::new(io::Cursor::new(bytes)).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            let width = reader.next_frame(&mut pixels).unwrap().width as usize;
            let map = level.map();
            let is_floor_at = |position| {
                let (centre, scale) = (map.grid.centre(position), Raster::scale(map.grid, cell));
                let centre = crate::grid::Point::new(centre.x * scale.x, centre.y * scale.y);
                pixels[3 * (centre.y as usize * width + centre.x as usize)..][..3]
                    == map.tiles.palette.floor.0
            };
            assert!(map.walkable_cells().all(is_floor_at), "{grid:?} at {cell}");
            assert!(!is_floor_at(crate::grid::Cell::new(0, 0)));
        }
    }

    #[test]
    fn a_huge_picture_is_refused_unless_its_cell_size_is_left_open() {
        let subject =
            ExportSubject::of_project(&Project { size: (4096, 4096), ..Project::default() });
        assert!(refusal(subject, 16).unwrap().starts_with("a picture of 65536×65536"));
        assert_eq!(refusal(subject, usual_cell(subject)), None);
    }
}

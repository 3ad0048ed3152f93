//! A picture of the whole map.

use std::io::{self, Write};

use super::Options;
use crate::{
    engine::Level,
    grid::Grid,
    render::{Raster, Scene},
};

const USUAL_CELL: u32 = 16;
/// The usual cell size shrinks until the picture is no longer than this.
const USUAL_SIDE: u32 = 8192;
const LONGEST_SIDE: u64 = 32_768;
const MOST_PIXELS: u64 = 1 << 28;
const BAND_ROWS: u32 = 256;

pub fn cell_size(grid: Grid, options: &Options) -> u32 {
    let fitting = USUAL_SIDE / grid.width.max(grid.height) as u32;
    options.cell_size.unwrap_or(fitting.clamp(1, USUAL_CELL))
}

pub fn picture_size(grid: Grid, options: &Options) -> (u64, u64) {
    Raster::picture_size(grid, cell_size(grid, options))
}

pub fn refusal(grid: Grid, options: &Options) -> Option<String> {
    let (width, height) = picture_size(grid, options);
    (width.max(height) > LONGEST_SIDE || width * height > MOST_PIXELS).then(|| {
        format!(
            "a picture of {width}×{height} is past the limit of {LONGEST_SIDE} pixels a side and \
             {} million in all; choose a smaller cell size",
            MOST_PIXELS / 1_000_000
        )
    })
}

pub fn write(level: &Level, options: &Options, output: &mut dyn Write) -> io::Result<()> {
    let grid = level.map().grid;
    let scene = Scene::new(level.map(), Some(&level.analysis), &options.overlays);
    let (width, height) = picture_size(grid, options);
    let (width, height) = (width as u32, height as u32);
    let mut encoder = png::Encoder::new(output, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for top in (0..height).step_by(BAND_ROWS as usize) {
        let band = Raster::band(&scene, cell_size(grid, options), top..height.min(top + BAND_ROWS));
        stream.write_all(&band.rgb())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

pub fn write_picture(
    (width, height): (u32, u32),
    rgba: &[u8],
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(output, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Project, grid::GridKind};

    #[test]
    fn every_cell_has_its_colour_at_its_centre_at_any_size_and_on_any_grid() {
        for (grid, cell) in GridKind::all().flat_map(|grid| [3, 7, 20].map(|cell| (grid, cell))) {
            let project =
                Project::from_ron("Project(size: (31, 23), passes: [(pass: Rooms(count: 4))])");
            let level = Project { grid, ..project.unwrap() }.generate().unwrap();
            let mut bytes = Vec::new();
            write(&level, &Options { cell_size: Some(cell), ..Options::default() }, &mut bytes)
                .unwrap();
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
        let grid = Grid::new(GridKind::Square, (4096, 4096));
        let options = Options { cell_size: Some(16), ..Options::default() };
        assert!(refusal(grid, &options).unwrap().starts_with("a picture of 65536×65536"));
        assert_eq!(refusal(grid, &Options::default()), None);
    }
}

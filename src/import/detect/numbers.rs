//! Works out whether a table's 0 is wall, as in our own tables, or is open, as in many programs'.

use super::mapped;
use crate::{
    grid::{Cell, Pieces, Touch},
    import::{
        model::{EMPTY, SourceMap},
        reading::Mapped,
    },
};

/// The source of the number that means "no tile": -1 in Tiled's tables, and 0 in others.
fn blank(map: &SourceMap) -> Option<u16> {
    let index_of = |name| map.sources.iter().position(|it| it.name == name);
    index_of("-1").or_else(|| index_of("0")).map(|index| index as u16)
}

/// Whether the blank cells are mostly one piece, which the other numbers surround or lie under.
pub fn are_inverted(map: &SourceMap) -> bool {
    let (grid, layer) = (map.grid(), &map.layers[0]);
    let are_numbers = map.sources[1..].iter().all(|it| it.name.parse::<i64>().is_ok());
    let (Some(blank), Some(cells), true) = (blank(map), &layer.cells, are_numbers) else {
        return false;
    };
    let share = |is_counted: &dyn Fn(Cell) -> bool| {
        let (mut filled, mut all) = (0.0, 0.0);
        for cell in grid.cells().filter(|&it| is_counted(it)) {
            filled += f64::from(![blank, EMPTY].contains(&cells[cell]));
            all += 1.0;
        }
        filled / all
    };
    let (edge, inside) = (share(&|it| grid.is_edge(it)), share(&|it| !grid.is_edge(it)));
    let (top, bottom) = (share(&|it| it.y == 0), share(&|it| it.y == grid.height - 1));
    let is_framed = edge >= 0.75 && edge >= inside + 0.2;
    let is_under_sky = grid.height > 2 && bottom >= 0.5 && top <= 0.25;
    let sizes = Pieces::of(grid, Touch::Edges, cells.scan(move |it| it == blank)).sizes;
    (is_framed || is_under_sky) && 2 * sizes.iter().max().unwrap_or(&0) >= sizes.iter().sum()
}

/// Makes the blank number floor, and every other wall.
pub fn inverted(map: &SourceMap) -> Vec<Mapped> {
    let (blank, sources) = (blank(map), map.layers[0].counts.iter().map(|it| it.0));
    let tile = |source| if Some(source) == blank { "floor" } else { "wall" };
    sources.map(|it| mapped(&map.sources[usize::from(it)].name, tile(it))).collect()
}

use crate::{
    grid::{Layer, NO_PIECE, Pieces},
    level::{Note, TileId, Tone},
    params::{params, words::counted},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Fills in all floor but the largest piece.
    pub struct KeepLargest {}
}

impl Pass for KeepLargest {
    fn summary(&self) -> String {
        "one piece of floor".into()
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Floor]);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let pieces = cx.map.floor_pieces();
        let largest =
            pieces.largest().ok_or_else(|| Shortfall::new("there is no floor to keep"))?;
        fill_pieces(cx, &pieces, |piece| piece != largest);
        Ok(())
    }
}

/// Highlights the pieces of floor that `should_fill` selects, and then turns them to wall.
pub fn fill_pieces(cx: &mut Cx, pieces: &Pieces, should_fill: impl Fn(u32) -> bool) {
    let grid = cx.map.grid;
    let count = counted(
        (0..pieces.sizes.len() as u32).filter(|&piece| should_fill(piece)).count(),
        "pocket",
    );
    let will_be_filled = |cell| pieces.of[cell] != NO_PIECE && should_fill(pieces.of[cell]);
    cx.map.milestone(|_| {
        Note::new(format!("Find {count} to fill in"))
            .mark(Tone::Weighed, grid.cells().filter(|&cell| will_be_filled(cell)))
    });
    let cells = cx.map.cells();
    let stays = Vec::from_iter(
        (0..pieces.sizes.len() as u32).map(|piece| !should_fill(piece)).chain([true]),
    );
    let filled = Layer::from_fn(grid, |cell| {
        std::hint::select_unpredictable(
            stays[(pieces.of[cell] as usize).min(stays.len() - 1)],
            cells[cell],
            TileId::WALL,
        )
    });
    cx.map.set_cells(filled);
    cx.map.milestone(|_| format!("Fill in {count}"));
}

#[test]
fn only_the_largest_piece_stays() {
    crate::passes::trial::check("KeepLargest()", "..#... ##.###", "###... ######");
}

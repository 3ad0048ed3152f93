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

/// Shows the pieces of floor that are to go, and then turns them to wall.
pub fn fill_pieces(cx: &mut Cx, pieces: &Pieces, goes: impl Fn(u32) -> bool) {
    let grid = cx.map.grid;
    let count =
        counted((0..pieces.sizes.len() as u32).filter(|&piece| goes(piece)).count(), "pocket");
    let is_doomed = |cell| pieces.of[cell] != NO_PIECE && goes(pieces.of[cell]);
    cx.map.milestone(|_| {
        Note::new(format!("Find {count} to fill in"))
            .mark(Tone::Weighed, grid.cells().filter(|&cell| is_doomed(cell)))
    });
    let cells = cx.map.cells();
    let stays =
        Vec::from_iter((0..pieces.sizes.len() as u32).map(|piece| !goes(piece)).chain([true]));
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

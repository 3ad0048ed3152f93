use crate::{
    grid::{Cell, NO_PIECE, Pieces, Touch},
    level::{Note, TileId, Tone},
    params::{params, words::counted},
    passes::{Cx, Pass, Scope, Shortfall},
    progress::paced,
    sort::by_small_key,
};

params! {
    /// Turns small clumps of wall that floor encloses into floor.
    pub struct RemoveSpecks {
        /// The most cells in a clump that goes.
        size: u32 = 1 => within(1, 1_000_000).usually(1, 30),
    }
}

impl Pass for RemoveSpecks {
    fn summary(&self) -> String {
        format!("up to {}", counted(self.size, "cell"))
    }

    fn check(&self, _: &mut Scope) {}

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let grid = cx.map.grid;
        let clumps = Pieces::of(grid, Touch::Edges, cx.map.walkable().map(|row| row.map(|is| !is)));
        let is_small = |cell: &Cell| {
            clumps.of[*cell] != NO_PIECE && clumps.sizes[clumps.of[*cell] as usize] <= self.size
        };
        let cells: Vec<Cell> = grid.cells().filter(is_small).collect();
        let cells = by_small_key(&cells, clumps.sizes.len(), |cell| clumps.of[cell] as usize);
        let is_plain = |&cell: &Cell| !grid.is_edge(cell) && cx.map.cells()[cell] == TileId::WALL;
        let specks = cells.chunk_by(|&a, &b| clumps.of[a] == clumps.of[b]);
        let specks: Vec<&[Cell]> =
            paced(specks).filter(|speck| speck.iter().all(is_plain)).collect();
        let waiting = |from: usize| specks[from..].iter().flat_map(|speck| speck.iter().copied());
        cx.map.milestone(|_| {
            Note::new(format!("Find {} of wall", counted(specks.len(), "speck")))
                .mark(Tone::Weighed, waiting(0))
        });
        for (done, speck) in (1..).zip(&specks) {
            speck.iter().for_each(|&cell| cx.map.carve(cell));
            cx.map.frame(|_| {
                Note::new(format!("Clear speck {done} of {}", specks.len()))
                    .mark(Tone::Weighed, waiting(done))
            });
        }
        Ok(())
    }
}

#[test]
fn a_clump_joins_by_edges_and_stays_at_the_edge() {
    use crate::passes::trial::check;
    let before = "....#... .#...... ..#.##.. ........";
    check("RemoveSpecks()", before, "....#... ........ ....##.. ........");
    check("RemoveSpecks(size: 2)", before, "....#... ........ ........ ........");
}

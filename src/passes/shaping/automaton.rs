//! A two-state cellular automaton on any grid, 64 cells to a machine word.

use crate::{
    grid::{Cell, Grid, GridKind, Layer},
    level::{Map, TileId},
    progress::checkpoint,
};

/// For each count of live neighbours, whether a dead cell is born and whether a live one survives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LifeRule {
    pub born: [bool; 9],
    pub survives: [bool; 9],
}

impl std::str::FromStr for LifeRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = |cause: String| format!("{text:?} is not a rule such as \"B3/S23\": {cause}");
        let (mut lists, mut current) = ([None; 2], None);
        for letter in text.chars().filter(|letter| !letter.is_whitespace() && *letter != '/') {
            match (
                letter.to_ascii_uppercase(),
                current.and_then(|list: usize| lists[list].as_mut()),
            ) {
                (name @ ('B' | 'S'), _) => {
                    let list = usize::from(name == 'S');
                    if lists[list].replace([false; 9]).is_some() {
                        return Err(fault(format!("it has {name} twice")));
                    }
                    current = Some(list);
                }
                (digit @ '0'..='8', Some(counts)) => counts[digit as usize - '0' as usize] = true,
                ('0'..='8', None) => return Err(fault("it must begin with B or S".into())),
                _ => return Err(fault(format!("{letter:?} is not a count from 0 to 8"))),
            }
        }
        match lists {
            [Some(born), Some(survives)] => Ok(Self { born, survives }),
            _ => Err(fault("it needs counts for birth after B, and for survival after S".into())),
        }
    }
}

/// The live cells, one bit each. Each row is padded with a dead word at both ends, and the board
/// with a dead row at the top and the bottom.
#[derive(Clone, PartialEq)]
pub struct LiveCells {
    grid: Grid,
    stride: usize,
    words: Vec<u64>,
}

impl LiveCells {
    fn dead(grid: Grid) -> Self {
        let stride = (grid.width as usize).div_ceil(64) + 2;
        Self { grid, stride, words: vec![0; stride * (grid.height as usize + 2)] }
    }

    pub fn new(grid: Grid, is_alive: impl Fn(Cell) -> bool) -> Self {
        let mut board = Self::dead(grid);
        grid.cells().for_each(|cell| board.revive_if(cell, is_alive(cell)));
        board
    }

    /// A board on which the map's walkable cells are alive.
    pub fn of(map: &Map) -> Self {
        let mut board = Self::dead(map.grid);
        let is_wall_and_floor_only = map.tiles.all().len() == 2;
        for (tiles, words) in map.cells().rows().zip(board.words.chunks_mut(board.stride).skip(1)) {
            checkpoint();
            let (eights, rest) = tiles.as_chunks::<8>();
            let last =
                std::array::from_fn(|index| rest.get(index).copied().unwrap_or(TileId::WALL));
            for (index, eight) in eights.iter().chain([&last]).enumerate() {
                let flags = if is_wall_and_floor_only {
                    eight.map(|tile| tile.0)
                } else {
                    eight.map(|tile| map.tiles.is_walkable(tile).into())
                };
                // The product gathers the lowest bit of each byte in its top byte.
                words[1 + index / 8] |=
                    (u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56)
                        << (index % 8 * 8);
            }
        }
        board
    }

    /// The map's tiles, with floor where a cell was born since `before` and wall where one died.
    pub fn tiles(&self, before: &Self, map: &Map) -> Layer<TileId> {
        // Expands each of the low eight bits into a byte that is 0 or 1.
        let spread = |byte: u64| {
            ((((byte & 0xff) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201)
                + 0x7f7f_7f7f_7f7f_7f7f)
                >> 7
                & 0x0101_0101_0101_0101
        };
        let mut cells = map.cells().clone();
        let boards = self.words.chunks(self.stride).zip(before.words.chunks(self.stride)).skip(1);
        for (tiles, (new, old)) in
            cells.values_mut().chunks_mut(self.grid.width as usize).zip(boards)
        {
            checkpoint();
            let renewed = |index: usize, eight: [TileId; 8]| {
                let [new, old] = [new, old].map(|words| words[1 + index / 8] >> (index % 8 * 8));
                select(
                    spread(new ^ old) * 0xff,
                    u64::from_le_bytes(eight.map(|tile| tile.0)),
                    spread(new),
                )
                .to_le_bytes()
                .map(TileId)
            };
            let (eights, rest) = tiles.as_chunks_mut::<8>();
            eights
                .iter_mut()
                .enumerate()
                .for_each(|(index, eight)| *eight = renewed(index, *eight));
            let last = renewed(
                eights.len(),
                std::array::from_fn(|index| rest.get(index).copied().unwrap_or(TileId::WALL)),
            );
            rest.copy_from_slice(&last[..rest.len()]);
        }
        cells
    }

    #[inline]
    fn word(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride + 1 + cell.x as usize / 64
    }

    #[inline]
    pub fn revive_if(&mut self, cell: Cell, condition: bool) {
        let word = self.word(cell);
        self.words[word] |= u64::from(condition) << (cell.x % 64);
    }

    /// Copies the state of `other` at the cells that are set in `cells`.
    pub fn copy_from(&mut self, other: &Self, cells: &Self) {
        for (word, (other, cells)) in
            self.words.iter_mut().zip(other.words.iter().zip(&cells.words))
        {
            *word = select(*cells, *word, *other);
        }
    }

    pub fn population(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub fn next(&self, rule: LifeRule) -> Self {
        const ODD_COLUMNS: u64 = 0xaaaa_aaaa_aaaa_aaaa;
        let mut next = Self { words: vec![0; self.words.len()], ..*self };
        let masks =
            [rule.born, rule.survives].map(|counts| counts.map(|is| u64::from(is).wrapping_neg()));
        for y in 0..self.grid.height as usize {
            let [above, middle, below] =
                [0, 1, 2].map(|dy| self.words[(y + dy) * self.stride..][..self.stride].windows(3));
            let row = &mut next.words[(y + 1) * self.stride + 1..][..self.stride - 2];
            // `diagonals` masks which diagonal cells are neighbours, in the order up-left,
            // up-right, down-left, down-right.
            let odd_row = u64::from(y % 2 == 1).wrapping_neg();
            let diagonals = match self.grid.kind {
                GridKind::Square => [!0; 4],
                GridKind::HexPointy => [!odd_row, odd_row, !odd_row, odd_row],
                GridKind::HexFlat => [!ODD_COLUMNS, !ODD_COLUMNS, ODD_COLUMNS, ODD_COLUMNS],
            };
            for (word, (above, (middle, below))) in row.iter_mut().zip(above.zip(middle.zip(below)))
            {
                let left = |words: &[u64]| words[1] << 1 | words[0] >> 63;
                let right = |words: &[u64]| words[1] >> 1 | words[2] << 63;
                let count = count_bits([
                    left(above) & diagonals[0],
                    right(above) & diagonals[1],
                    left(below) & diagonals[2],
                    right(below) & diagonals[3],
                    above[1],
                    below[1],
                    left(middle),
                    right(middle),
                ]);
                *word = select(middle[1], look_up(&masks[0], count), look_up(&masks[1], count));
            }
            row[self.stride - 3] &= u64::MAX >> (self.grid.width.wrapping_neg() & 63);
        }
        next
    }
}

#[inline]
fn select(condition: u64, if_clear: u64, if_set: u64) -> u64 {
    if_clear ^ (condition & (if_clear ^ if_set))
}

/// The binary digits, lowest first, of how many of eight words have each bit set.
#[inline]
fn count_bits([a, b, c, d, e, f, g, h]: [u64; 8]) -> [u64; 4] {
    let add = |x: u64, y: u64, z: u64| (x ^ y ^ z, (x & y) | (z & (x ^ y)));
    let ((first, first_carry), (second, second_carry)) = (add(a, b, c), add(d, e, f));
    let (ones, third_carry) = add(first, second, g ^ h);
    let (pairs, fours) = add(first_carry, second_carry, g & h);
    let more_fours = pairs & third_carry;
    [ones, pairs ^ third_carry, fours ^ more_fours, fours & more_fours]
}

#[inline]
fn look_up(masks: &[u64; 9], [ones, twos, fours, eights]: [u64; 4]) -> u64 {
    let among_four = |m: &[u64]| select(twos, select(ones, m[0], m[1]), select(ones, m[2], m[3]));
    select(eights, select(fours, among_four(&masks[..4]), among_four(&masks[4..])), masks[8])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grid::{Layer, Touch},
        random::Stream,
    };

    #[test]
    fn an_epoch_matches_counting_each_cells_neighbours() {
        let mut rng = Stream::new(0);
        for (kind, width) in
            GridKind::all().flat_map(|kind| [1, 5, 63, 64, 65, 130].map(|w| (kind, w)))
        {
            for height in 1..12 {
                let (grid, density) = (Grid { kind, width, height }, rng.unit());
                let [born, survives] = [(); 2].map(|()| std::array::from_fn(|_| rng.chance(0.5)));
                let alive = Layer::from_fn(grid, |_| rng.chance(density));
                let expected = LiveCells::new(grid, |cell| {
                    let count =
                        grid.neighbours(cell, Touch::Corners).filter(|&near| alive[near]).count();
                    if alive[cell] { survives[count] } else { born[count] }
                });
                let next =
                    LiveCells::new(grid, |cell| alive[cell]).next(LifeRule { born, survives });
                assert!(next == expected, "{grid:?}");
            }
        }
    }

    #[test]
    fn rules_are_read_in_any_order_and_case_or_refused_with_the_cause() {
        assert_eq!("s23 / b3".parse::<LifeRule>(), "B3/S23".parse());
        assert_eq!("B/S".parse::<LifeRule>().unwrap().born, [false; 9]);
        for (text, cause) in
            [("B9/S2", "'9' is not"), ("23/3", "begin with"), ("B3", "needs"), ("B3/B2", "twice")]
        {
            assert!(text.parse::<LifeRule>().unwrap_err().contains(cause), "{text}");
        }
    }
}

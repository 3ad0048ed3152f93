//! One picture of a tileset, and the way round that it is drawn.

/// A flip about the axis through a cell's side 0, and then clockwise turns by one side each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpriteOrientation {
    pub is_flipped: bool,
    pub turns: u8,
}

impl SpriteOrientation {
    pub fn turned(turns: u8) -> Self {
        Self { is_flipped: false, turns }
    }

    /// The eight orientations of a square.
    pub fn of_square() -> impl Iterator<Item = Self> {
        (0..8).map(|way| Self { is_flipped: way >= 4, turns: way % 4 })
    }

    /// The twelve orientations of a hex. The first is upright.
    pub fn of_hex() -> impl Iterator<Item = Self> {
        (0..12).map(|way| Self { is_flipped: way >= 6, turns: way % 6 })
    }

    /// Where one of a hex's six sides ends up.
    pub fn moved_hex_side(self, side: usize) -> usize {
        (if self.is_flipped { 6 - side } else { side } + usize::from(self.turns)) % 6
    }

    /// Moves each side of a hex whose bit is set in `mask`.
    pub fn moved_hex_mask(self, mask: u8) -> u8 {
        (0..6).map(|side| (mask >> side & 1) << self.moved_hex_side(side)).sum()
    }

    /// A square's orientation as tile engines give it: whether x and y are swapped, and whether it is
    /// then mirrored left to right and top to bottom.
    pub fn flags(self) -> [bool; 3] {
        let (is_odd, is_far) = (self.turns % 2 == 1, self.turns >= 2);
        let (across, down) = (is_odd != is_far, is_far);
        [is_odd, across != (self.is_flipped && is_odd), down != (self.is_flipped && !is_odd)]
    }

    pub fn from_flags(flags: [bool; 3]) -> Self {
        Self::of_square().find(|it| it.flags() == flags).expect("eight flags, eight orientations")
    }

    /// Where one of a square's eight neighbours ends up. They count clockwise from the right.
    pub fn moved(self, neighbour: usize) -> usize {
        (if self.is_flipped { 8 - neighbour } else { neighbour } + 2 * usize::from(self.turns)) % 8
    }
}

/// One picture of a [`Sheet`](super::Sheet), and the way round that it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    pub(crate) sheet: u8,
    pub(crate) number: u32,
    pub(crate) orientation: SpriteOrientation,
    /// Godot's id for an alternative tile, which brings its orientation with it, or else 0.
    pub(crate) alternative: u8,
}

impl Sprite {
    /// The index of its sheet.
    pub fn sheet(self) -> usize {
        self.sheet.into()
    }

    /// Its place in that sheet, counted row by row from 0.
    pub fn number(self) -> u32 {
        self.number
    }

    /// Whether its x and y are swapped. That comes before any flip.
    pub fn is_transposed(self) -> bool {
        self.orientation.flags()[0]
    }

    /// Whether it is mirrored left to right.
    pub fn is_flipped_x(self) -> bool {
        self.orientation.flags()[1]
    }

    /// Whether it is mirrored top to bottom.
    pub fn is_flipped_y(self) -> bool {
        self.orientation.flags()[2]
    }

    /// An upright sprite of the first sheet.
    pub(crate) fn numbered(number: u32) -> Self {
        Self { number, ..Self::default() }
    }

    pub(crate) fn oriented(self, orientation: SpriteOrientation) -> Self {
        Self { orientation, ..self }
    }
}

#[test]
fn the_flags_move_each_neighbour_where_the_orientation_does() {
    let around = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    for orientation in SpriteOrientation::of_square() {
        let [swap, across, down] = orientation.flags();
        for (neighbour, (x, y)) in around.into_iter().enumerate() {
            let (x, y) = if swap { (y, x) } else { (x, y) };
            let flagged = (if across { -x } else { x }, if down { -y } else { y });
            assert_eq!(flagged, around[orientation.moved(neighbour)], "{orientation:?}");
        }
    }
}

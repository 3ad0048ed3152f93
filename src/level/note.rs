//! What a pass says about a frame, and about its choices.

use crate::grid::Cell;

/// The most marks that a note keeps in one tone. More would show nothing more, and cost memory.
const MOST_MARKS: usize = 4096;

/// Why a cell is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// The pass has looked at the cell.
    Searched,
    /// The pass may choose the cell next.
    Weighed,
    /// The pass chose the cell.
    Chosen,
}

/// A frame's caption, and the cells that the pass is considering at that moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub caption: String,
    pub marks: Vec<(Tone, Cell)>,
    pub lines: Vec<(Tone, [Cell; 2])>,
    /// How undecided some cells are, from 0 to 1.
    pub shades: Vec<(Cell, f32)>,
}

impl Note {
    pub fn new(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..Self::default() }
    }

    pub fn mark(mut self, tone: Tone, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.marks.extend(cells.into_iter().take(MOST_MARKS).map(|cell| (tone, cell)));
        self
    }

    pub fn join(mut self, tone: Tone, pairs: impl IntoIterator<Item = [Cell; 2]>) -> Self {
        self.lines.extend(pairs.into_iter().take(MOST_MARKS).map(|pair| (tone, pair)));
        self
    }

    pub fn shade(mut self, shades: impl IntoIterator<Item = (Cell, f32)>) -> Self {
        self.shades.extend(shades.into_iter().take(MOST_MARKS));
        self
    }

    /// Adds a line from each cell to the next.
    pub fn trail(self, tone: Tone, cells: &[Cell]) -> Self {
        self.join(tone, cells.windows(2).map(|pair| [pair[0], pair[1]]))
    }
}

impl From<String> for Note {
    fn from(caption: String) -> Self {
        Self::new(caption)
    }
}

/// Whether a room suits one role of a Map Element.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fitness {
    Chosen,
    Fit,
    /// The room does not suit the role, for a reason such as "not mandatory".
    Unfit(String),
}

pub struct RoleReport {
    pub role: String,
    /// For each room, one of its cells and its fitness for the role.
    pub rooms: Vec<(Cell, Fitness)>,
}

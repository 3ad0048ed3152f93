//! Painting on the map. Every stroke ends up in a `Drawing` pass.

mod pad;
mod palette;
mod shapes;
mod touch;

pub use pad::Pad;
pub use palette::{palette, toolbar};
pub use touch::Touch;

use levelloom::internal::passes::Placed;

use super::look::Symbol;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    Move,
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::Select,
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Eraser,
        Self::Picker,
        Self::Move,
    ];

    /// Its name, its symbol, and how it is used.
    pub fn about(self) -> (&'static str, Symbol, &'static str) {
        match self {
            Self::Select => ("Select", Symbol::Pointer, "Click to inspect; drag to pan."),
            Self::Brush => {
                ("Brush", Symbol::Brush, "Drag to paint tiles, or click to place an entity.")
            }
            Self::Line => ("Line", Symbol::Slash, "Drag from one end to the other."),
            Self::Rectangle => ("Rectangle", Symbol::Frame, "Drag from corner to corner."),
            Self::Fill => {
                ("Fill", Symbol::Drop, "Click to paint all the like cells that are joined.")
            }
            Self::Eraser => {
                ("Eraser", Symbol::Eraser, "Removes an entity, or else rubs out what you painted.")
            }
            Self::Picker => {
                ("Picker", Symbol::Pipette, "Click a tile or an entity to paint with it.")
            }
            Self::Move => ("Move", Symbol::Arrows, "Drag an entity to another cell."),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    Tile(String),
    Entity(Placed),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rectangle {
    Filled,
    Outline,
    /// Filled, with wall for its outline.
    Room,
}

pub struct Brush {
    pub tool: Tool,
    pub ink: Ink,
    /// The width of a stroke, in cells.
    pub width: u32,
    pub rectangle: Rectangle,
    /// The pair of key and lock that is on offer.
    pub pair: u32,
}

impl Default for Brush {
    fn default() -> Self {
        let ink = Ink::Tile("floor".into());
        Self { tool: Tool::Select, ink, width: 1, rectangle: Rectangle::Filled, pair: 1 }
    }
}

impl Brush {
    pub fn is_in_hand(&self) -> bool {
        self.tool != Tool::Select
    }
}

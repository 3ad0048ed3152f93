//! The painting tool that is active, and what it paints.

use crate::{app::look::Symbol, passes::Placed};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    /// Selects parts of a generated level, and moves its rooms.
    Rooms,
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    Move,
    Link,
}

impl Tool {
    pub const ALL: [Self; 10] = [
        Self::Select,
        Self::Rooms,
        Self::Brush,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Eraser,
        Self::Picker,
        Self::Move,
        Self::Link,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Select => "Select",
            Self::Rooms => "Keep or reroll",
            Self::Brush => "Brush",
            Self::Line => "Line",
            Self::Rectangle => "Rectangle",
            Self::Fill => "Fill",
            Self::Eraser => "Eraser",
            Self::Picker => "Picker",
            Self::Move => "Move",
            Self::Link => "Link",
        }
    }

    pub fn symbol(self) -> Symbol {
        match self {
            Self::Select => Symbol::Pointer,
            Self::Rooms => Symbol::Pin,
            Self::Brush => Symbol::Brush,
            Self::Line => Symbol::Slash,
            Self::Rectangle => Symbol::Frame,
            Self::Fill => Symbol::Drop,
            Self::Eraser => Symbol::Eraser,
            Self::Picker => Symbol::Pipette,
            Self::Move => Symbol::Arrows,
            Self::Link => Symbol::Link,
        }
    }

    /// A sentence on how to use the tool.
    pub fn help(self) -> &'static str {
        match self {
            Self::Select => "Click to inspect; drag to pan.",
            Self::Rooms => {
                "Click rooms or drag an area, to keep or reroll. Drag a selected room to move it."
            }
            Self::Brush => "Drag to paint tiles, or click to place an entity.",
            Self::Line => "Drag from one end to the other.",
            Self::Rectangle => "Drag from corner to corner.",
            Self::Fill => "Click to paint all the like cells that are joined.",
            Self::Eraser => "Removes an entity, or else rubs out what you painted.",
            Self::Picker => "Click a tile or an entity to paint with it.",
            Self::Move => "Drag an entity to another cell.",
            Self::Link => {
                "Drag from a lever, key or switch to what it opens. Drag again to unlink."
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Material {
    Tile(String),
    Entity(Placed),
}

#[derive(Clone, Copy, PartialEq)]
pub enum RectangleStyle {
    Filled,
    Outline,
    /// A filled rectangle with an outline of wall.
    Room,
}

pub struct Brush {
    pub tool: Tool,
    pub material: Material,
    /// The width of a stroke, in cells.
    pub width: u32,
    pub rectangle: RectangleStyle,
    /// The pair, pool, channel and heading that new entities get, whatever they are.
    pub settings: Placed,
}

impl Default for Brush {
    fn default() -> Self {
        let material = Material::Tile("floor".into());
        Self {
            tool: Tool::Select,
            material,
            width: 1,
            rectangle: RectangleStyle::Filled,
            settings: Placed::default(),
        }
    }
}

impl Brush {
    /// Whether a painting tool is active, so that a drag on the map paints and does not pan.
    pub fn is_painting(&self) -> bool {
        !matches!(self.tool, Tool::Select | Tool::Rooms)
    }
}

//! The editors that a pass can ask the workbench for, besides the form of its parameters.

use super::{Band, Import};

/// An editor, with the parameters that it changes.
pub enum Editor<'a> {
    /// Bounds to drag over the histogram of a field.
    Bands { field: &'a str, bands: &'a mut Vec<Band> },
    /// A table of the tile that each kind of imported cell becomes.
    TileMapping(&'a mut Import),
    /// The definition of the Map Element with this name.
    ElementDefinition(&'a mut String),
    /// Brushes that paint directly on the map.
    MapPainting,
    /// The Flow tab.
    Flow,
    /// The templates, chunks and spawn points in the Library.
    Templates,
}

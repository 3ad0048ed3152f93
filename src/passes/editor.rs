//! The editors that a pass can ask the workbench for, besides the form of its parameters.

use super::{Band, MapFile};
use crate::params::Properties;

/// An editor, with the parameters that it changes.
pub enum Editor<'a> {
    /// Bounds to drag over the histogram of a field.
    Bands { field: &'a str, bands: &'a mut Vec<Band> },
    /// What the layers, objects and cells of a map file become.
    MapFile(MapFile<'a>),
    /// The definition of the Map Element with this name.
    ElementDefinition(&'a mut String),
    /// The settings of a game's own pass.
    Settings { defaults: &'static Properties, values: &'a mut Properties },
    /// Brushes that paint directly on the map.
    MapPainting,
    /// The Flow tab.
    Flow,
    /// The templates in the Library that have this name or tag.
    Templates(&'a str),
}

//! Which tab is open, and what it shows.

use levelloom::internal::{
    grid::SightRules,
    render::{Overlay, Overlays},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Map,
    Graph,
    Flow,
    Survey,
    Library,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Map, Self::Graph, Self::Survey, Self::Library, Self::Flow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "Map",
            Self::Graph => "Graph",
            Self::Flow => "Flow",
            Self::Survey => "Survey",
            Self::Library => "Library",
        }
    }

    /// Whether the tab shows the generated level, and so comes with the timeline.
    pub fn shows_level(self) -> bool {
        match self {
            Self::Map | Self::Graph => true,
            Self::Flow | Self::Survey | Self::Library => false,
        }
    }
}

pub struct SightOptions {
    pub is_on: bool,
    pub rules: SightRules,
    /// How far a player sees, in cells.
    pub range: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct GraphOptions {
    pub at_map_positions: bool,
    /// Whether plain corridors are nodes of their own, and not folded into links.
    pub shows_corridors: bool,
}

pub struct ViewOptions {
    pub tab: Tab,
    pub overlays: Overlays,
    pub sight: SightOptions,
    pub shows_changes: bool,
    pub graph: GraphOptions,
}

impl Default for ViewOptions {
    fn default() -> Self {
        use Overlay::{DeadEnds, Elements, Graph, Grid, Mandatory, Problems};
        Self {
            tab: Tab::Map,
            overlays: Overlays::from_iter([Graph, Mandatory, DeadEnds, Elements, Problems, Grid]),
            sight: SightOptions { is_on: false, rules: SightRules::Tuned, range: 9 },
            shows_changes: false,
            graph: GraphOptions::default(),
        }
    }
}

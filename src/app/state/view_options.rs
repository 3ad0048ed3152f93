//! Which tab is open, and what it shows.

use crate::{
    grid::SightRules,
    project::Project,
    render::{Overlay, Overlays},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Map,
    Graph,
    Flow,
    Survey,
    Library,
    World,
}

impl Tab {
    pub const ALL: [Self; 6] =
        [Self::Map, Self::Graph, Self::Survey, Self::Library, Self::Flow, Self::World];

    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "Map",
            Self::Graph => "Graph",
            Self::Flow => "Flow",
            Self::Survey => "Survey",
            Self::Library => "Library",
            Self::World => "World",
        }
    }

    /// Whether a project has the tab. One of a single level has no use for the World tab.
    pub fn suits(self, project: &Project) -> bool {
        self != Self::World || project.has_world() || project.floors > 1
    }

    /// Whether the tab shows the generated level, and so comes with the timeline.
    pub fn shows_level(self) -> bool {
        match self {
            Self::Map | Self::Graph => true,
            Self::Flow | Self::Survey | Self::Library | Self::World => false,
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
    /// The overlays of the view that is not shown. The diagram's would hide the art, so each has its own.
    other_overlays: Overlays,
    shows_tiles: bool,
    pub sight: SightOptions,
    /// Whether ground under the pointer shows where a player of a side view gets to from it.
    pub shows_jumps: bool,
    pub shows_changes: bool,
    pub graph: GraphOptions,
}

impl Default for ViewOptions {
    fn default() -> Self {
        use Overlay::{DeadEnds, Elements, Graph, Grid, Mandatory, Problems, Required};
        Self {
            tab: Tab::Map,
            overlays: Overlays::from_iter([
                Graph, Mandatory, Required, DeadEnds, Elements, Problems, Grid,
            ]),
            other_overlays: Overlays::from_iter([Problems]),
            shows_tiles: false,
            sight: SightOptions { is_on: false, rules: SightRules::Tuned, range: 9 },
            shows_jumps: true,
            shows_changes: false,
            graph: GraphOptions::default(),
        }
    }
}

impl ViewOptions {
    /// Changes to the overlays of the art or of the diagram, if the other is now shown.
    pub fn follow_art(&mut self, project: &Project) {
        let shows_tiles = project.has_pictures() && !self.overlays.is_diagram;
        if std::mem::replace(&mut self.shows_tiles, shows_tiles) != shows_tiles {
            let other = &mut self.other_overlays;
            (other.is_diagram, other.field) =
                (self.overlays.is_diagram, self.overlays.field.take());
            std::mem::swap(&mut self.overlays, other);
        }
    }
}

//! The entries of the graph's legend.

use super::{
    captions,
    layout::GraphLayout,
    painter::{LOOP, UNCROSSED},
};
use crate::{
    analysis::{Entrance, RegionRole},
    app::look::legend::{Legend, Swatch},
    render::{Scene, inks},
};

pub fn of_graph(scene: &Scene, layout: &GraphLayout) -> Legend {
    let mut legend = Legend::default();
    for role in
        [RegionRole::Mandatory, RegionRole::Required, RegionRole::DeadEnd, RegionRole::Optional]
    {
        legend.add(Swatch::Ring(role), role.name());
    }
    legend.add(Swatch::Line(LOOP), "closes a loop");
    if layout.links.iter().any(|link| link.is_uncrossed()) {
        legend.add(Swatch::Line(UNCROSSED), "no jump crosses it");
    }
    for entrance in scene.analysis.into_iter().flat_map(|it| it.zones().entrances.iter().flatten())
    {
        let name = match entrance {
            Entrance::Barrier(_) => "behind a door of this colour".into(),
            Entrance::Feat(feat) => format!("needs {}", feat.item_names(scene.map)),
        };
        let colour = captions::colour_of(scene.map, entrance);
        legend.add(Swatch::Cell(inks::BACKING.mix(colour, 0.35)), &name);
    }
    legend.add_entities(scene);
    legend
}

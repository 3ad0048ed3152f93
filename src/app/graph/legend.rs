//! The entries of the graph's legend.

use super::painter::{LOOP, barrier_on};
use crate::{
    analysis::RegionRole,
    app::look::legend::{Legend, Swatch},
    render::{Scene, inks},
};

pub fn of_graph(scene: &Scene) -> Legend {
    let mut legend = Legend::default();
    for role in
        [RegionRole::Mandatory, RegionRole::Required, RegionRole::DeadEnd, RegionRole::Optional]
    {
        legend.add(Swatch::Ring(role), role.name());
    }
    legend.add(Swatch::Line(LOOP), "closes a loop");
    let mut entrances =
        scene.analysis.into_iter().flat_map(|it| it.zones().entrances.iter().flatten());
    if let Some((_, colour)) = entrances.next().map(|&cell| barrier_on(scene.map, cell)) {
        legend.add(Swatch::Cell(inks::BACKING.mix(colour, 0.35)), "behind a door of this colour");
    }
    legend.add_entities(scene);
    legend
}

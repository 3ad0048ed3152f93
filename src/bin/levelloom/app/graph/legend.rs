//! The entries of the graph's legend.

use levelloom::internal::{
    analysis::RegionRole,
    render::{Scene, inks},
};

use super::painter::{LOOP, barrier_on};
use crate::app::look::legend::{Legend, Swatch};

const ZONES_LISTED: usize = 4;

pub fn of_graph(scene: &Scene) -> Legend {
    let mut legend = Legend::default();
    for role in [RegionRole::Mandatory, RegionRole::DeadEnd, RegionRole::Optional] {
        legend.add(Swatch::Ring(role), role.name());
    }
    legend.add(Swatch::Line(LOOP), "closes a loop");
    let entrances = scene.analysis.into_iter().flat_map(|it| it.zones().entrances.iter().flatten());
    for (name, colour) in entrances.take(ZONES_LISTED).map(|&cell| barrier_on(scene.map, cell)) {
        legend.add(Swatch::Cell(inks::BACKING.mix(colour, 0.35)), &format!("behind the {name}"));
    }
    legend.add_entities(scene);
    legend
}

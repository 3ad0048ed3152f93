//! The entries of the graph's legend.

use levelloom::internal::{
    analysis::RegionRole,
    render::{Scene, inks},
};

use super::painter::LOOP;
use crate::app::look::legend::{Legend, Swatch};

const ZONES_LISTED: usize = 4;

pub fn of_graph(scene: &Scene) -> Legend {
    let mut legend = Legend::default();
    for role in [RegionRole::Mandatory, RegionRole::DeadEnd, RegionRole::Optional] {
        legend.add(Swatch::Ring(role), role.name());
    }
    legend.add(Swatch::Line(LOOP), "closes a loop");
    let barriers =
        scene.analysis.into_iter().flat_map(|analysis| analysis.zones().barriers.iter().flatten());
    for barrier in barriers.take(ZONES_LISTED).map(|&id| &scene.map.entities()[id]) {
        legend.add(
            Swatch::Cell(inks::BACKING.mix(barrier.colour, 0.35)),
            &format!("behind the {}", barrier.name),
        );
    }
    legend.add_entities(scene);
    legend
}

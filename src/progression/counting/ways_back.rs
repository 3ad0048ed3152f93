//! Takes out the one-way doors that only lead back, such as a shortcut, so that the keys of their level can be
//! counted. Whoever passes such a door has been on its far side, and could as well have walked back there.

use petgraph::{algo::dominators, graph::DiGraph, unionfind::UnionFind};

use super::branches::entries;
use crate::progression::{
    FactKind, Model,
    places::{Edge, PlaceId, Places},
};

/// The places with only the edges that can be passed both ways, unless a player could miss one of the others.
pub fn two_way_places(model: &Model) -> Option<Places> {
    let places = &model.places;
    let shortcut_of = |edge: Edge| {
        let mut needed = places.rule(edge).condition.all.iter().map(|&(fact, _)| fact);
        needed.find(|&fact| model.rules.kind(fact) == FactKind::ShortcutOpened)
    };
    let is_two_way = |edge: Edge| {
        let is_back = |back: &Edge| back.to == edge.from && shortcut_of(*back).is_none();
        shortcut_of(edge).is_none() && places.edges[places.leaving(edge.to)].iter().any(is_back)
    };
    let two_way = places.retaining(is_two_way);
    if two_way.edges.len() == places.edges.len() {
        return Some(two_way);
    }

    // A player who has been in one of the places that are open to all could get to each of the others.
    let (entries, mut areas) = (entries(&two_way), UnionFind::<PlaceId>::new(places.count()));
    let is_open =
        |place: PlaceId| entries[place as usize] == Some(&[]) && Some(place) != model.exit_place();
    for edge in two_way.edges.iter().filter(|edge| is_open(edge.from) && is_open(edge.to)) {
        areas.union(edge.from, edge.to);
    }
    let (areas, start) = (areas.into_labeling(), places.at(model.start.as_ref()?.at)?);
    let area = |place: PlaceId| areas[place as usize];
    let links = places.edges.iter().map(|edge| (area(edge.from), area(edge.to)));
    let graph = DiGraph::<(), ()>::from_edges(links.chain([(area(start), area(start))]));
    let dominators = dominators::simple_fast(&graph, area(start).into());
    let leads_back = |&edge: &Edge| match shortcut_of(edge) {
        Some(opened) => {
            let opens = |other: &&Edge| places.rule(**other).effect.facts().contains(&opened);
            places.edges.iter().filter(opens).all(|other| other.to == edge.to)
        }
        None => {
            let passed = dominators.dominators(area(edge.from).into());
            passed.is_none_or(|mut passed| passed.any(|it| it == area(edge.to).into()))
        }
    };
    places.edges.iter().filter(|&&edge| !is_two_way(edge)).all(leads_back).then_some(two_way)
}

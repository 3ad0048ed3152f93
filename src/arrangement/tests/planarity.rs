//! The planarity test against a slow one.

use super::graphs::{self, Links};
use crate::{
    arrangement::{crossing_links, planarity::embed},
    random::Stream,
};

/// By Euler's formula, a connected graph is planar if its links can be ordered around each room so
/// that they bound this many faces.
fn faces_if_planar(rooms: usize, links: &Links) -> usize {
    links.len() + 2 - rooms
}

/// Whether some order of the darts around each room gives so many faces. It tries every order of
/// `rings[room][from..]`, and of the rings after it.
fn can_have_faces(rings: &mut [Vec<usize>], room: usize, from: usize, faces: usize) -> bool {
    let Some(ring) = rings.get(room) else { return count_faces(rings) == faces };
    if from >= ring.len() {
        return can_have_faces(rings, room + 1, 1, faces);
    }
    (from..ring.len()).any(|other| {
        rings[room].swap(from, other);
        let is_found = can_have_faces(rings, room, from + 1, faces);
        rings[room].swap(from, other);
        is_found
    })
}

fn count_faces(rings: &[Vec<usize>]) -> usize {
    let mut next = vec![None; rings.iter().map(Vec::len).sum()];
    for ring in rings {
        (0..ring.len()).for_each(|i| next[ring[i]] = Some(ring[(i + 1) % ring.len()]));
    }
    let mut faces = 0;
    while let Some(mut dart) = next.iter().position(Option::is_some) {
        faces += 1;
        while let Some(following) = next[dart].take() {
            dart = following ^ 1;
        }
    }
    faces
}

/// Whether the links, which must be in one piece, can be drawn without a crossing.
fn is_planar(rooms: usize, links: &Links) -> bool {
    let mut rings = vec![Vec::new(); rooms];
    for (dart, &room) in links.as_flattened().iter().enumerate() {
        rings[room].push(dart);
    }
    rings.retain(|ring| !ring.is_empty());
    let faces = faces_if_planar(rings.len(), links);
    can_have_faces(&mut rings, 0, 1, faces)
}

/// A ring with random chords, and at most four links to a room.
fn chorded_ring(rooms: usize, rng: &mut Stream) -> Links {
    let mut links = graphs::ring(rooms);
    for _ in 0..2 * rooms {
        let [a, b] = [rng.index(rooms), rng.index(rooms)];
        let has_space = |room| links.iter().filter(|link| link.contains(room)).count() < 4;
        let is_new = a != b && !links.contains(&[a, b]) && !links.contains(&[b, a]);
        if is_new && has_space(&a) && has_space(&b) && links.len() < rooms + 5 {
            links.push([a, b]);
        }
    }
    rng.shuffle(&mut links);
    links
}

#[test]
fn small_graphs_get_the_verdict_of_trying_every_drawing() {
    let (mut rng, mut crossed) = (Stream::new(0), 0);
    for _ in 0..200 {
        let rooms = 5 + rng.index(6);
        let links = chorded_ring(rooms, &mut rng);
        let crossing = crossing_links(rooms, &links);
        assert_eq!(crossing.is_none(), is_planar(rooms, &links), "{links:?}");
        let Some(crossing) = crossing else { continue };
        crossed += 1;
        let named = Links::from_iter(crossing.into_iter().map(|link| links[link]));
        assert!(!is_planar(rooms, &named), "{named:?}");
        for left_out in 0..named.len() {
            assert!(is_planar(rooms, &[&named[..left_out], &named[left_out + 1..]].concat()));
        }
    }
    assert!((30..170).contains(&crossed), "{crossed}");
}

#[test]
fn large_planar_graphs_are_embedded_without_a_crossing() {
    let mut rng = Stream::new(1);
    for rooms in 3..100 {
        let mut links = graphs::planar(rooms, rng.index(2 * rooms), usize::MAX, &mut rng);
        rng.shuffle(&mut links);
        assert_eq!(embed(rooms, &links).unwrap().faces().count, faces_if_planar(rooms, &links));
    }
}

#[test]
fn a_graph_may_be_in_pieces() {
    let mut links = graphs::ring(3);
    assert_eq!(crossing_links(10, &links), None);
    links.extend((4..7).flat_map(|a| (7..10).map(move |b| [a, b])));
    assert_eq!(crossing_links(10, &links), Some((3..12).collect()));
}

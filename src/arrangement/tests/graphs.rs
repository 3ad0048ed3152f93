//! Graphs to lay out.

use crate::{grid::Point, random::Stream};

pub type Links = Vec<[usize; 2]>;

pub fn ring(rooms: usize) -> Links {
    (0..rooms).map(|room| [room, (room + 1) % rooms]).collect()
}

/// A connected planar graph with up to `loops` loops, and at most `most_links` links to a room.
///
/// It begins as a random tree. Each loop is a link across a face, which splits that face in two.
pub fn planar(rooms: usize, loops: usize, most_links: usize, rng: &mut Stream) -> Links {
    let (mut links, mut degrees) = (Links::new(), vec![0; rooms]);
    let mut outside = vec![0];
    while links.len() + 1 < rooms {
        let (room, corner) = (links.len() + 1, rng.index(outside.len()));
        let parent = outside[corner];
        if degrees[parent] < most_links {
            outside.splice(corner..corner, [parent, room]);
            links.push([parent, room]);
            (degrees[parent], degrees[room]) = (degrees[parent] + 1, 1);
        }
    }
    let mut faces = vec![outside];
    for _ in 0..100 * loops {
        let index = rng.index(faces.len());
        let face = &mut faces[index];
        let (first, last) = (rng.index(face.len()), rng.index(face.len()));
        let [a, b] = [face[first], face[last]];
        let is_new = a != b && !links.contains(&[a, b]) && !links.contains(&[b, a]);
        let is_wanted = links.len() + 1 < rooms + loops && degrees[a].max(degrees[b]) < most_links;
        if first < last && is_new && is_wanted {
            let split = face.splice(first..=last, [a, b]).collect();
            faces.push(split);
            links.push([a, b]);
            (degrees[a], degrees[b]) = (degrees[a] + 1, degrees[b] + 1);
        }
    }
    links
}

/// A connected planar graph with up to `loops` loops, which links points that are near each other.
///
/// It is a random part of the Gabriel graph, in which two points are linked if no other lies in the
/// circle between them.
pub fn scattered(rooms: usize, loops: usize, rng: &mut Stream) -> Links {
    let points = Vec::from_iter((0..rooms).map(|_| Point::new(rng.unit(), rng.unit())));
    let is_clear = |&[a, b]: &[usize; 2]| {
        points.iter().all(|&other| (points[a] - other).dot(points[b] - other) >= 0.0)
    };
    let pairs = (0..rooms).flat_map(|b| (0..b).map(move |a| [a, b]));
    let mut pairs = Vec::from_iter(pairs.filter(is_clear));
    rng.shuffle(&mut pairs);
    let mut pieces = Vec::from_iter(0..rooms);
    let (tree, mut others): (Links, Links) = pairs.into_iter().partition(|&[a, b]| {
        let (kept, merged) = (pieces[a], pieces[b]);
        pieces.iter_mut().filter(|piece| **piece == merged).for_each(|piece| *piece = kept);
        kept != merged
    });
    rng.shuffle(&mut others);
    tree.into_iter().chain(others.into_iter().take(loops)).collect()
}

/// Loops that are each nested on an arc of an earlier one, and some side rooms.
pub fn nested_loops(rooms: usize, loops: usize, rng: &mut Stream) -> Links {
    let mut links = ring(4 + rng.index(4));
    let mut faces = vec![Vec::from_iter(0..links.len()); 2];
    let mut count = links.len();
    let degree =
        |links: &Links, room| links.as_flattened().iter().filter(|&&end| end == room).count();
    while faces.len() <= loops {
        let index = rng.index(faces.len());
        let face = &mut faces[index];
        let turn = rng.index(face.len());
        face.rotate_left(turn);
        let last = 1 + rng.index(3.min(face.len() - 1));
        if degree(&links, face[0]).max(degree(&links, face[last])) < 4 {
            let arc = [vec![face[0]], Vec::from_iter(count..count + 2 + rng.index(3))].concat();
            let arc = [arc, vec![face[last]]].concat();
            count += arc.len() - 2;
            links.extend(arc.windows(2).map(|pair| [pair[0], pair[1]]));
            let mut split = Vec::from_iter(face.splice(..=last, arc.clone()));
            split.extend(arc[1..arc.len() - 1].iter().rev());
            faces.push(split);
        }
    }
    while count < rooms {
        let parent = rng.index(count);
        if degree(&links, parent) < 4 {
            links.push([parent, count]);
            count += 1;
        }
    }
    links
}

/// Rooms on the squares of a chessboard, so that equal rooms can lay them out wall to wall: a tree
/// with `loops` loops of four.
pub fn chequered(rooms: usize, loops: usize, rng: &mut Stream) -> Links {
    loop {
        let (mut squares, mut links) = (vec![(0_i32, 0_i32)], Links::new());
        while squares.len() < rooms {
            let parent = rng.index(squares.len());
            let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][rng.index(4)];
            let square = (squares[parent].0 + dx, squares[parent].1 + dy);
            if !squares.contains(&square) {
                links.push([parent, squares.len()]);
                squares.push(square);
            }
        }
        for &(x, y) in &squares {
            let block = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let block = block.map(|square| squares.iter().position(|&other| other == square));
            let sides = (0..4).filter_map(|i| Some([block[i]?, block[(i + 1) % 4]?]));
            let sides = sides.map(|[a, b]| [a.min(b), a.max(b)]);
            let missing = Vec::from_iter(sides.filter(|side| !links.contains(side)));
            if !block.contains(&None) && missing.len() == 1 && links.len() + 1 < rooms + loops {
                links.extend(missing);
            }
        }
        if links.len() + 1 == rooms + loops {
            return links;
        }
    }
}

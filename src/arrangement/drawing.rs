//! An embedding with one face chosen as the outside, and the changes that keep it from crossing.

use super::embedding::{Embedding, Faces};
use crate::random::Stream;

#[derive(Clone)]
pub struct PlanarDrawing {
    pub embedding: Embedding,
    pub faces: Faces,
    /// A dart of the face that lies outside all loops.
    pub outer_dart: usize,
}

impl PlanarDrawing {
    pub fn new(embedding: Embedding, outer_dart: usize) -> Self {
        Self { faces: embedding.faces(), embedding, outer_dart }
    }

    /// A drawing that differs at the room that `dart` leaves, or else in its outer face.
    /// `room_of` gives that room for each dart.
    pub fn changed(&self, dart: usize, room_of: &[usize], rng: &mut Stream) -> Option<Self> {
        let face_of = &self.faces.of_dart;
        let mut ring = Vec::from_iter(self.embedding.around(dart));
        let count = rng.index(ring.len());
        if count == 0 {
            return Some(Self::new(self.embedding.clone(), dart));
        }
        let (before, after) = (face_of[dart], face_of[ring[count]]);
        if before == after {
            // The first darts lead to a part that hangs by this room alone, and fits in any corner.
            let (part, rest) = ring.split_at_mut(count);
            part.rotate_left(rng.index(part.len()));
            rest.rotate_left(rng.index(rest.len()));
            let mut embedding = self.embedding.clone();
            embedding.reorder(&ring);
            return Some(Self::new(embedding, self.outer_dart));
        }
        // If the two faces meet at another room too, the part between can be turned over.
        let hinges = self.embedding.face(ring[count]).filter_map(|start| {
            let count = self.embedding.around(start).position(|dart| face_of[dart] == before)?;
            (self.embedding.is_fork(start) && room_of[start] != room_of[dart])
                .then_some((start, count))
        });
        let &other = rng.pick(&Vec::from_iter(hinges))?;
        Some(self.turned_over([(dart, count), other]))
    }

    /// Mirrors the part that lies between two rooms. Each hinge is the first of a room's darts that
    /// lead into the part, and their number.
    fn turned_over(&self, hinges: [(usize, usize); 2]) -> Self {
        let mut embedding = self.embedding.clone();
        let mut is_mirrored = vec![false; self.faces.of_dart.len()];
        let mut mirror = |first, count, is_mirrored: &mut [bool], arrivals: &mut Vec<usize>| {
            let mut ring = Vec::from_iter(self.embedding.around(first));
            ring[..count].reverse();
            embedding.reorder(&ring);
            for &dart in &ring[..count] {
                is_mirrored[dart] = true;
                arrivals.push(dart ^ 1);
            }
        };
        let mut arrivals = Vec::new();
        for (first, count) in hinges {
            mirror(first, count, &mut is_mirrored, &mut arrivals);
        }
        while let Some(dart) = arrivals.pop() {
            if !is_mirrored[dart] {
                mirror(dart, self.embedding.around(dart).count(), &mut is_mirrored, &mut arrivals);
            }
        }
        Self::new(embedding, self.outer_dart ^ usize::from(is_mirrored[self.outer_dart]))
    }
}

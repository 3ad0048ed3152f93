//! The order of the links around each room, in a drawing without crossings.
//!
//! A *dart* is a link in one direction. Dart `2 * link + end` leaves the room `links[link][end]`,
//! so `dart ^ 1` is its reverse.

use std::iter::successors;

/// For each dart, the darts next to it around the room that it leaves.
#[derive(Clone)]
pub struct Embedding {
    next: Vec<usize>,
    previous: Vec<usize>,
}

impl Embedding {
    /// An embedding in which each dart is alone.
    pub fn unlinked(links: usize) -> Self {
        Self { next: (0..2 * links).collect(), previous: (0..2 * links).collect() }
    }

    /// The darts that leave the same room as `first`, in order from it.
    pub fn around(&self, first: usize) -> impl Iterator<Item = usize> {
        successors(Some(first), move |&dart| Some(self.next[dart]).filter(|&next| next != first))
    }

    /// Whether the room that a dart leaves has more than two links.
    pub fn is_fork(&self, dart: usize) -> bool {
        self.next[dart] != self.previous[dart]
    }

    /// Gives a new order to all the darts that leave one room.
    pub fn reorder(&mut self, darts: &[usize]) {
        for (&dart, &next) in darts.iter().zip(darts.iter().cycle().skip(1)) {
            (self.next[dart], self.previous[next]) = (next, dart);
        }
    }

    pub fn insert_after(&mut self, anchor: usize, dart: usize) {
        let following = self.next[anchor];
        (self.next[anchor], self.previous[dart]) = (dart, anchor);
        (self.next[dart], self.previous[following]) = (following, dart);
    }

    pub fn insert_before(&mut self, anchor: usize, dart: usize) {
        self.insert_after(self.previous[anchor], dart);
    }

    /// The darts around a face, in order from one of them. The face lies just before each.
    pub fn face(&self, first: usize) -> impl Iterator<Item = usize> {
        let following = move |&dart: &usize| Some(self.next[dart ^ 1]).filter(|&d| d != first);
        successors(Some(first), following)
    }

    pub fn faces(&self) -> Faces {
        let mut faces = Faces { count: 0, of_dart: vec![usize::MAX; self.next.len()] };
        for first in 0..self.next.len() {
            if faces.of_dart[first] == usize::MAX {
                self.face(first).for_each(|dart| faces.of_dart[dart] = faces.count);
                faces.count += 1;
            }
        }
        faces
    }
}

/// The areas into which the links divide the plane.
#[derive(Clone)]
pub struct Faces {
    pub count: usize,
    pub of_dart: Vec<usize>,
}

//! The order of the links around each room, in a drawing without crossings.
//!
//! A *dart* is a link in one direction. Dart `2 * link + end` leaves the room `links[link][end]`,
//! so `dart ^ 1` is its reverse.

/// For each dart, the darts next to it around the room that it leaves.
pub struct Embedding {
    next: Vec<usize>,
    previous: Vec<usize>,
}

impl Embedding {
    /// An embedding in which each dart is alone.
    pub fn unlinked(links: usize) -> Self {
        Self { next: (0..2 * links).collect(), previous: (0..2 * links).collect() }
    }

    pub fn next(&self, dart: usize) -> usize {
        self.next[dart]
    }

    pub fn insert_after(&mut self, anchor: usize, dart: usize) {
        let following = self.next[anchor];
        (self.next[anchor], self.previous[dart]) = (dart, anchor);
        (self.next[dart], self.previous[following]) = (following, dart);
    }

    pub fn insert_before(&mut self, anchor: usize, dart: usize) {
        self.insert_after(self.previous[anchor], dart);
    }

    /// Keeps only the first `links` links.
    pub fn truncate(&mut self, links: usize) {
        for dart in 2 * links..self.next.len() {
            let (previous, next) = (self.previous[dart], self.next[dart]);
            (self.next[previous], self.previous[next]) = (next, previous);
        }
        self.next.truncate(2 * links);
        self.previous.truncate(2 * links);
    }

    /// The darts around a face, in order from one of them.
    pub fn face(&self, first: usize) -> Vec<usize> {
        let following = |&dart: &usize| Some(self.next[dart ^ 1]).filter(|&next| next != first);
        std::iter::successors(Some(first), following).collect()
    }

    pub fn faces(&self) -> Vec<Vec<usize>> {
        let (mut faces, mut is_seen) = (Vec::new(), vec![false; self.next.len()]);
        for first in 0..self.next.len() {
            if !is_seen[first] {
                let face = self.face(first);
                face.iter().for_each(|&dart| is_seen[dart] = true);
                faces.push(face);
            }
        }
        faces
    }
}

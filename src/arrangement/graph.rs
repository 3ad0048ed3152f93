//! The rooms and links as adjacency lists, and the walks over them that need no geometry.

use std::collections::VecDeque;

use crate::progress::checkpoint;

/// A link as seen from one of its rooms.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub room: usize,
    pub link: usize,
}

pub struct Graph {
    /// For each room, where its neighbours begin. A last entry ends the list.
    starts: Vec<usize>,
    neighbours: Vec<Neighbour>,
}

/// A graph split into its loops and the trees that hang from them.
pub struct Branches {
    /// The rooms that lie on a loop or between two. A tree's core is its middle room.
    pub core: Vec<usize>,
    /// Each other room and its parent, with parents before their children.
    pub hanging: Vec<(usize, usize)>,
    /// For each room, the number of rooms that hang from it, itself included.
    pub sizes: Vec<usize>,
}

impl Graph {
    pub fn new(rooms: usize, links: &[[usize; 2]]) -> Self {
        let mut starts = vec![0; rooms + 1];
        for &room in links.as_flattened() {
            starts[room] += 1;
        }
        for room in 0..rooms {
            starts[room + 1] += starts[room];
        }
        let mut neighbours = vec![Neighbour { room: 0, link: 0 }; 2 * links.len()];
        for (link, &[a, b]) in links.iter().enumerate().rev() {
            for (from, room) in [(a, b), (b, a)] {
                starts[from] -= 1;
                neighbours[starts[from]] = Neighbour { room, link };
            }
        }
        Self { starts, neighbours }
    }

    pub fn rooms(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn neighbours(&self, room: usize) -> &[Neighbour] {
        &self.neighbours[self.starts[room]..self.starts[room + 1]]
    }

    /// Strips leaves until only the core is left.
    pub fn branches(&self) -> Branches {
        let rooms = 0..self.rooms();
        let mut degrees = Vec::from_iter(rooms.clone().map(|room| self.neighbours(room).len()));
        let mut leaves = VecDeque::from_iter(rooms.clone().filter(|&room| degrees[room] == 1));
        let mut is_stripped = vec![false; self.rooms()];
        let (mut hanging, mut sizes) = (Vec::new(), vec![1; self.rooms()]);
        while let Some(leaf) = leaves.pop_front() {
            let Some(parent) = self.neighbours(leaf).iter().find(|next| !is_stripped[next.room])
            else {
                break;
            };
            is_stripped[leaf] = true;
            hanging.push((leaf, parent.room));
            sizes[parent.room] += sizes[leaf];
            degrees[parent.room] -= 1;
            if degrees[parent.room] == 1 {
                leaves.push_back(parent.room);
            }
        }
        hanging.reverse();
        Branches { core: rooms.filter(|&room| !is_stripped[room]).collect(), hanging, sizes }
    }

    /// The rooms that `start` reaches through allowed rooms, nearest first.
    pub fn reached(&self, start: usize, is_allowed: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut is_seen = vec![false; self.rooms()];
        is_seen[start] = true;
        let (mut rooms, mut visited) = (vec![start], 0);
        while let Some(&room) = rooms.get(visited) {
            visited += 1;
            for next in self.neighbours(room) {
                if !is_seen[next.room] && is_allowed(next.room) {
                    is_seen[next.room] = true;
                    rooms.push(next.room);
                }
            }
        }
        rooms
    }

    /// The rooms of a shortest loop from `room` through allowed rooms, in order.
    pub fn loop_through(
        &self,
        room: usize,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let [out, back] = self.shortest_ear(&[room], is_allowed)?;
        Some([room].into_iter().chain(out).chain(back.into_iter().rev()).collect())
    }

    /// The rooms of the core from `first` on, short loops before long ones, and each from both its
    /// ends.
    pub fn loop_by_loop(&self, core: &[usize], first: usize) -> Vec<usize> {
        let mut is_waiting = vec![false; self.rooms()];
        for &room in core {
            is_waiting[room] = room != first;
        }
        let nearest_first = self.reached(first, |room| is_waiting[room]);
        let mut order = vec![first];
        while let Some(&nearest) = nearest_first.iter().find(|&&room| is_waiting[room]) {
            checkpoint();
            let ear = self.shortest_ear(&order, |room| is_waiting[room]);
            let halves = ear.unwrap_or([vec![nearest], Vec::new()]);
            for depth in 0..halves[0].len().max(halves[1].len()) {
                for &room in halves.iter().filter_map(|half| half.get(depth)) {
                    is_waiting[room] = false;
                    order.push(room);
                }
            }
        }
        order
    }

    /// A shortest path through allowed rooms that leaves `sources` and returns by another link, as
    /// the two halves that lead away from them.
    fn shortest_ear(
        &self,
        sources: &[usize],
        is_allowed: impl Fn(usize) -> bool,
    ) -> Option<[Vec<usize>; 2]> {
        #[derive(Clone, Copy)]
        enum Visit {
            Unseen,
            Source,
            Reached { parent: usize, first_link: usize },
        }
        let mut visits = vec![Visit::Unseen; self.rooms()];
        for &source in sources {
            visits[source] = Visit::Source;
        }
        let half = |visits: &[Visit], mut room: usize| {
            let mut rooms = Vec::new();
            while let Visit::Reached { parent, .. } = visits[room] {
                rooms.push(room);
                room = parent;
            }
            rooms.reverse();
            rooms
        };
        let mut queue = VecDeque::from_iter(sources.iter().copied());
        while let Some(room) = queue.pop_front() {
            for next in self.neighbours(room) {
                let first_link = match visits[room] {
                    Visit::Reached { first_link, .. } => first_link,
                    _ => next.link,
                };
                match visits[next.room] {
                    Visit::Unseen if is_allowed(next.room) => {
                        visits[next.room] = Visit::Reached { parent: room, first_link };
                        queue.push_back(next.room);
                    }
                    Visit::Reached { first_link: other, .. } if other != first_link => {
                        return Some([half(&visits, room), half(&visits, next.room)]);
                    }
                    _ => {}
                }
            }
        }
        None
    }
}

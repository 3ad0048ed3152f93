//! A partial arrangement, which is always valid.
//!
//! A link is joined as soon as both its rooms are placed. While only one is, the link has a *stub*:
//! a door and the start of a corridor, which keep other rooms and corridors from walling it in.

use super::{
    Arrangement, Join, RoomPlacement, SearchStep,
    canvas::CellUses,
    corridor::CorridorRouter,
    door::{DoorSpan, Pose, PosedDoor},
    effort::Work,
    graph::Neighbour,
    problem::PreparedTask,
    steps::Log,
};
use crate::grid::{Axial, Bounds, Cell};

/// How to build one link of a room that is being placed.
#[derive(Clone, Copy)]
pub struct Connection {
    pub link: usize,
    pub near: PosedDoor,
    /// The other room's door, if that room is placed.
    pub far: Option<PosedDoor>,
}

/// The doors and the corridor of a link, or of its stub.
#[derive(Clone, Default)]
struct LinkRoute {
    doors: [Option<PosedDoor>; 2],
    corridor: Vec<Axial>,
}

pub struct Board<'a> {
    problem: &'a PreparedTask<'a>,
    pub canvas: CellUses<'a>,
    pub poses: Vec<Option<Pose>>,
    pub placed: usize,
    passages: Vec<LinkRoute>,
    router: CorridorRouter<'a>,
    log: &'a mut Log,
}

impl<'a> Board<'a> {
    pub fn new(problem: &'a PreparedTask, window: Bounds, log: &'a mut Log) -> Self {
        let canvas = CellUses::new(problem, window);
        Self {
            problem,
            router: CorridorRouter::new(problem, &canvas),
            canvas,
            poses: vec![None; problem.graph.rooms()],
            placed: 0,
            passages: vec![LinkRoute::default(); problem.task.links.len()],
            log,
        }
    }

    /// Whether a door touches nothing dug, lies on the outlines of exactly `walls` rooms, and has
    /// space in front.
    pub fn is_open(&self, door: &PosedDoor, walls: u8) -> bool {
        self.canvas.suits_corridor(door.porch) && self.suits(door, walls)
    }

    fn suits(&self, door: &PosedDoor, walls: u8) -> bool {
        door.cells(self.problem).all(|cell| self.canvas.suits_door(cell, walls))
    }

    /// Digs or fills a link's cells on the canvas.
    fn set_dug(&mut self, link: usize, is_dug: bool) {
        let LinkRoute { doors, corridor } = &self.passages[link];
        let doors = doors.iter().flatten().flat_map(|door| door.cells(self.problem));
        self.canvas.set_dug(doors.chain(corridor.iter().copied()), is_dug);
    }

    /// Which of its link's two ends a room is.
    fn end(&self, link: usize, room: usize) -> usize {
        usize::from(self.problem.task.links[link][1] == room)
    }

    /// Runs `look` while the stubs that wait for `room` are out of the way.
    pub fn without_stubs<T>(&mut self, room: usize, look: impl FnOnce(&Self) -> T) -> T {
        let neighbours = self.problem.graph.neighbours(room);
        neighbours.iter().for_each(|next| self.set_dug(next.link, false));
        let result = look(self);
        neighbours.iter().for_each(|next| self.set_dug(next.link, true));
        result
    }

    fn replace(&mut self, link: usize, passage: LinkRoute) -> LinkRoute {
        self.set_dug(link, false);
        let old = std::mem::replace(&mut self.passages[link], passage);
        self.set_dug(link, true);
        old
    }

    /// Gives links their old routes. Their present ones are all filled first, since one may lie on
    /// another link's old route.
    fn restore(&mut self, passages: impl Iterator<Item = (usize, LinkRoute)>) {
        let passages = Vec::from_iter(passages);
        for &(link, _) in &passages {
            self.replace(link, LinkRoute::default());
        }
        for (link, passage) in passages {
            self.replace(link, passage);
        }
    }

    /// Places a room that there is space for, and builds its links. If one cannot be built, it
    /// changes nothing and returns `false`.
    pub fn try_put(&mut self, room: usize, pose: Pose, connections: &[Connection]) -> bool {
        let shape = &self.problem.task.shapes[pose.shape];
        self.problem.effort.spend(Work::Glance, shape.inside.len() + shape.outline.len());
        let stubs =
            Vec::from_iter(connections.iter().map(|c| self.replace(c.link, LinkRoute::default())));
        self.canvas.set_room(shape, pose.origin, true);
        self.log.push(|| SearchStep::Put { room, at: placement(self.problem, pose) });
        // Every link claims its doors before any corridor is dug, so that none is dug across them.
        let is_built = connections.iter().all(|connection| self.claim(room, connection))
            && connections.iter().all(|connection| self.complete(room, connection));
        if !is_built {
            self.restore(connections.iter().map(|connection| connection.link).zip(stubs));
            self.canvas.set_room(shape, pose.origin, false);
            self.log.push(|| SearchStep::TakeBack { room });
            return false;
        }
        self.poses[room] = Some(pose);
        self.placed += 1;
        for &Connection { link, .. } in connections.iter().filter(|c| c.far.is_some()) {
            self.log_dig(link);
        }
        self.log.note_progress(self.placed);
        true
    }

    /// Places a room with none of its links.
    pub fn put_alone(&mut self, room: usize, pose: Pose, is_shown: bool) {
        self.canvas.set_room(&self.problem.task.shapes[pose.shape], pose.origin, true);
        (self.poses[room], self.placed) = (Some(pose), self.placed + 1);
        if is_shown {
            self.log.push(|| SearchStep::Put { room, at: placement(self.problem, pose) });
            self.log.note_progress(self.placed);
        }
    }

    /// Gives a link its doors and digs nothing. Neither of its rooms may ever be taken back.
    pub fn take_as_built(&mut self, link: usize, doors: [Option<PosedDoor>; 2]) {
        self.passages[link].doors = doors;
    }

    pub fn is_joined(&self, link: usize) -> bool {
        self.passages[link].doors.iter().all(Option::is_some)
    }

    /// Claims the doors of a link that has none, if they are free.
    pub fn try_claim(&mut self, room: usize, connection: &Connection) -> bool {
        let is_claimed = self.claim(room, connection);
        if !is_claimed {
            self.replace(connection.link, LinkRoute::default());
        }
        is_claimed
    }

    /// Digs the corridor of a link that has claimed its doors, or else gives those up.
    pub fn try_complete(&mut self, room: usize, connection: &Connection) -> bool {
        let (is_dug, link) = (self.complete(room, connection), connection.link);
        if is_dug && connection.far.is_some() {
            self.log_dig(link);
            self.log.note_progress(self.placed);
        }
        is_dug
    }

    /// Keeps a door of a placed room free for a link, if it still is.
    pub fn try_stub(&mut self, room: usize, link: usize, near: PosedDoor) {
        let connection = Connection { link, near, far: None };
        _ = self.try_claim(room, &connection) && self.try_complete(room, &connection);
    }

    fn log_dig(&mut self, link: usize) {
        let corridor = || cells(self.problem, &self.passages[link]);
        self.log.push(|| SearchStep::Dig { link, corridor: corridor() });
    }

    fn claim(&mut self, room: usize, &Connection { link, near, far }: &Connection) -> bool {
        let is_shared = far.is_some_and(|far| far.cell == near.cell);
        let mut doors = [Some(near), far];
        if !doors.iter().flatten().all(|door| self.suits(door, 1 + u8::from(is_shared))) {
            return false;
        }
        doors.swap(0, self.end(link, room));
        let porches = doors.iter().flatten().map(|door| door.porch);
        let corridor = Vec::from_iter(porches.filter(|&porch| self.canvas.suits_corridor(porch)));
        let is_walled_in = far.is_none() && corridor.is_empty();
        self.replace(link, LinkRoute { doors, corridor });
        !is_walled_in
    }

    fn complete(&mut self, room: usize, &Connection { link, near, far }: &Connection) -> bool {
        let doors = self.replace(link, LinkRoute::default()).doors;
        let corridor = match far {
            None => Some(self.router.stub(&self.canvas, &near)),
            Some(far) if far.cell == near.cell || far.cell == near.porch => Some(Vec::new()),
            Some(far) if self.end(link, room) == 0 => self.router.route(&self.canvas, [near, far]),
            Some(far) => self.router.route(&self.canvas, [far, near]),
        };
        corridor.map(|corridor| self.replace(link, LinkRoute { doors, corridor })).is_some()
    }

    /// Removes a room if it is placed, and leaves a stub at each door that led to it.
    pub fn take_back(&mut self, room: usize) {
        let Some(pose) = self.poses[room].take() else { return };
        self.placed -= 1;
        self.canvas.set_room(&self.problem.task.shapes[pose.shape], pose.origin, false);
        for &Neighbour { room: other, link } in self.problem.graph.neighbours(room) {
            let mut doors = self.replace(link, LinkRoute::default()).doors;
            doors[self.end(link, room)] = None;
            if let Some(door) = doors[self.end(link, other)] {
                let corridor = self.router.stub(&self.canvas, &door);
                self.replace(link, LinkRoute { doors, corridor });
                self.log.push(|| SearchStep::Fill { link });
            }
        }
        self.log.push(|| SearchStep::TakeBack { room });
    }

    pub fn take_all_back(&mut self, rooms: &[usize], stays: impl Fn(usize) -> bool) {
        rooms.iter().filter(|&&room| !stays(room)).for_each(|&room| self.take_back(room));
    }

    /// The way between a link's doors, if both its rooms are placed.
    pub fn span(&self, link: usize) -> Option<DoorSpan> {
        let [from, to] = self.passages[link].doors;
        from?.span_to(&to?, self.problem)
    }

    /// Takes a room back and calls `place` to place it anew. If that returns `false`, the board is
    /// restored.
    pub fn try_move(&mut self, room: usize, place: impl FnOnce(&mut Self) -> bool) {
        let Some(pose) = self.poses[room] else { return };
        let neighbours = self.problem.graph.neighbours(room);
        let passages =
            Vec::from_iter(neighbours.iter().map(|next| self.passages[next.link].clone()));
        let logged = self.log.mark();
        self.take_back(room);
        if !place(self) {
            self.restore(neighbours.iter().map(|next| next.link).zip(passages));
            self.canvas.set_room(&self.problem.task.shapes[pose.shape], pose.origin, true);
            (self.poses[room], self.placed) = (Some(pose), self.placed + 1);
            self.log.rewind(logged);
        }
    }

    /// The arrangement, once every room is placed.
    pub fn arrangement(&self) -> Option<Arrangement> {
        let join = |passage: &LinkRoute| {
            let sites = [passage.doors[0]?.site, passage.doors[1]?.site];
            Some(Join { sites, corridor: cells(self.problem, passage) })
        };
        let rooms = self.poses.iter().map(|&pose| Some(placement(self.problem, pose?)));
        Some(Arrangement {
            rooms: rooms.collect::<Option<_>>()?,
            joins: self.passages.iter().map(join).collect::<Option<_>>()?,
        })
    }
}

fn placement(problem: &PreparedTask, Pose { shape, origin }: Pose) -> RoomPlacement {
    RoomPlacement { shape, origin: problem.task.grid.cell_of(origin) }
}

fn cells(problem: &PreparedTask, passage: &LinkRoute) -> Vec<Cell> {
    passage.corridor.iter().map(|&cell| problem.task.grid.cell_of(cell)).collect()
}

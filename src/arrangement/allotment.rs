//! Gives each room a shape, by weight and within the prefabs' limits.
//!
//! A room that is not yet placed keeps its prefab, so no other room can take the last that it may
//! use.

use std::{cmp::Reverse, collections::VecDeque};

use super::{ArrangementError, effort::Work, problem::PreparedTask, settled::Round};
use crate::random::Stream;

/// How strongly a prefab is held back for each room that it has beyond its share.
const EVENNESS: f32 = 8.0;

pub struct Allotment<'a> {
    problem: &'a PreparedTask<'a>,
    /// For each room, its shape.
    pub shapes: Vec<usize>,
    /// For each prefab, the number of rooms that have it.
    uses: Vec<u32>,
    /// For each room, how much it prefers small shapes. Below 0 it prefers large ones.
    thrifts: Vec<i32>,
}

impl<'a> Allotment<'a> {
    pub fn draw(
        problem: &'a PreparedTask,
        thrifts: Vec<i32>,
        settled: Option<Round>,
        rng: &mut Stream,
    ) -> Result<Self, ArrangementError> {
        let (shapes, prefabs) = (problem.task.shapes, problem.task.limits.len());
        let mut weights = vec![0.0; shapes.len()];
        let mut rooms = Vec::from_iter(0..problem.graph.rooms());
        rng.shuffle(&mut rooms);
        // Rooms that need small shapes choose first, before the limits have used those up.
        rooms.sort_by_cached_key(|&room| Reverse(thrifts[room]));
        let mut allotment =
            Self { problem, shapes: vec![0; rooms.len()], uses: vec![0; prefabs], thrifts };
        rooms.retain(|&room| {
            let place = settled.and_then(|settled| settled.place(room));
            place.inspect(|place| allotment.give(room, place.at.shape)).is_none()
        });
        // A prefab that has had more than its share so far is held back, which spreads them evenly.
        let mut shares = vec![0.0; prefabs];
        for (index, &room) in rooms.iter().enumerate() {
            let choices = &problem.choices[room];
            problem.effort.spend(Work::Glance, 2 * choices.len());
            choices.iter().for_each(|&shape| weights[shape] = allotment.weight(room, shape));
            let total: f32 = choices.iter().map(|&shape| weights[shape]).sum();
            for &shape in choices {
                shares[shapes[shape].prefab] += weights[shape] / total;
            }
            let weight = |&shape: &usize| {
                let prefab = shapes[shape].prefab;
                let excess = (allotment.uses[prefab] as f32 - shares[prefab]).max(0.0);
                f32::from(allotment.is_spare(prefab)) * weights[shape] / (1.0 + EVENNESS * excess)
            };
            match rng.weighted(choices, weight) {
                Some(&shape) => allotment.give(room, shape),
                None => allotment.displace_for(room, &rooms[..index])?,
            }
        }
        Ok(allotment)
    }

    /// How much a room prefers a shape.
    pub fn weight(&self, room: usize, shape: usize) -> f32 {
        let (thrift, radius) = (self.thrifts[room], self.problem.footprints[shape].radius);
        let factor = if thrift > 0 { 1.0 / radius } else { radius };
        (0..thrift.abs()).fold(self.problem.task.shapes[shape].weight, |weight, _| weight * factor)
    }

    pub fn prefab(&self, room: usize) -> usize {
        self.problem.task.shapes[self.shapes[room]].prefab
    }

    pub fn uses(&self, prefab: usize) -> u32 {
        self.uses[prefab]
    }

    pub fn is_spare(&self, prefab: usize) -> bool {
        self.uses[prefab] < self.problem.task.limits[prefab]
    }

    /// Gives a room a shape of its own prefab, or of a spare one.
    pub fn change(&mut self, room: usize, shape: usize) {
        let prefab = self.prefab(room);
        self.uses[prefab] -= 1;
        self.give(room, shape);
    }

    fn give(&mut self, room: usize, shape: usize) {
        self.shapes[room] = shape;
        self.uses[self.problem.task.shapes[shape].prefab] += 1;
    }

    /// Frees a prefab for `room` by a chain of changes among the rooms that are `served`.
    fn displace_for(&mut self, room: usize, served: &[usize]) -> Result<(), ArrangementError> {
        // For each prefab, the room that would take it, and in which shape.
        let mut takers = vec![None; self.uses.len()];
        let mut queue = VecDeque::from([room]);
        while let Some(taker) = queue.pop_front() {
            self.problem.effort.spend(Work::Glance, self.problem.choices[taker].len());
            for &shape in &self.problem.choices[taker] {
                let mut prefab = self.problem.task.shapes[shape].prefab;
                if takers[prefab].is_some() {
                    continue;
                }
                takers[prefab] = Some((taker, shape));
                if !self.is_spare(prefab) {
                    queue.extend(served.iter().filter(|&&other| self.prefab(other) == prefab));
                    continue;
                }
                while let Some((taker, shape)) = takers[prefab] {
                    if taker == room {
                        self.give(room, shape);
                        return Ok(());
                    }
                    prefab = self.prefab(taker);
                    self.change(taker, shape);
                }
            }
        }
        Err(ArrangementError::OverLimit { room })
    }
}

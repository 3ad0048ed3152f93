//! Gives each room a shape, by weight and within the prefabs' limits.
//!
//! A room that is not yet placed keeps its prefab, so no other room can take the last that it may
//! use.

use std::collections::VecDeque;

use super::{Failure, problem::Problem};
use crate::{progress::checkpoint, random::Stream};

pub struct Allotment<'a> {
    problem: &'a Problem<'a>,
    /// For each room, its shape.
    pub shapes: Vec<usize>,
    /// For each prefab, the number of rooms that have it.
    uses: Vec<u32>,
}

impl<'a> Allotment<'a> {
    /// The higher `thrift` is, from 0, the more small shapes are preferred.
    pub fn draw(problem: &'a Problem, thrift: f32, rng: &mut Stream) -> Result<Self, Failure> {
        let (shapes, prefabs) = (problem.task.shapes, problem.task.limits.len());
        let largest = problem.footprints.iter().map(|shape| shape.area).fold(1.0, f32::max);
        let weights =
            Vec::from_iter(shapes.iter().zip(&problem.footprints).map(|(shape, footprint)| {
                shape.weight * libm::powf(largest / footprint.area, thrift)
            }));
        let mut rooms = Vec::from_iter(0..problem.graph.rooms());
        rng.shuffle(&mut rooms);
        let mut allotment = Self { problem, shapes: vec![0; rooms.len()], uses: vec![0; prefabs] };
        // A prefab that has had more than its share so far is held back, which spreads them evenly.
        let mut shares = vec![0.0; prefabs];
        for (index, &room) in rooms.iter().enumerate() {
            checkpoint();
            let choices = &problem.choices[room];
            let total: f32 = choices.iter().map(|&shape| weights[shape]).sum();
            for &shape in choices {
                shares[shapes[shape].prefab] += weights[shape] / total;
            }
            let weight = |&shape: &usize| {
                let prefab = shapes[shape].prefab;
                let excess = (allotment.uses[prefab] as f32 - shares[prefab]).max(0.0);
                f32::from(allotment.is_spare(prefab)) * weights[shape] / (1.0 + 8.0 * excess)
            };
            match rng.weighted(choices, weight) {
                Some(&shape) => allotment.give(room, shape),
                None => allotment.displace_for(room, &rooms[..index])?,
            }
        }
        Ok(allotment)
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
    fn displace_for(&mut self, room: usize, served: &[usize]) -> Result<(), Failure> {
        // For each prefab, the room that would take it, and in which shape.
        let mut takers = vec![None; self.uses.len()];
        let mut queue = VecDeque::from([room]);
        while let Some(taker) = queue.pop_front() {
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
        Err(Failure::OverLimit { room })
    }
}

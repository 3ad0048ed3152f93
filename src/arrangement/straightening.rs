//! Moves the rooms of a finished arrangement, where that takes bends out of their corridors.
//!
//! A room was placed by where its later neighbours were planned to be. Now it is known where they
//! are.

use super::{
    allotment::Allotment, board::Board, cost, leeway::Leeway, problem::PreparedTask,
    proposal::Proposer, surroundings::PlacedNeighbours,
};
use crate::random::Stream;

const DRAWS: usize = 120;
/// A move must save at least this much, so that no room changes its prefab for a trifle.
const LEAST_SAVING: f32 = 4.0;

pub fn straighten(
    problem: &PreparedTask,
    board: &mut Board,
    allotment: &mut Allotment,
    rooms: &[usize],
    rng: &mut Stream,
) {
    for &room in rooms {
        let links = problem.graph.neighbours(room).iter();
        let spans = Vec::from_iter(links.filter_map(|next| board.span(next.link)));
        let Some(pose) = board.poses[room].filter(|_| spans.iter().any(|span| span.bends > 1))
        else {
            continue;
        };
        let most = spans.into_iter().map(cost::of_span).sum::<f32>() - LEAST_SAVING;
        board.try_move(room, |board| {
            let proposals = board.without_stubs(room, |board| {
                let planned = |_| problem.centre(pose);
                let surroundings =
                    &PlacedNeighbours::new(problem, board, allotment, room, planned, rng);
                let (noise, leeway, keeps_prefab) = (0.0, Leeway::NONE, problem.task.is_upright);
                Proposer {
                    problem,
                    allotment,
                    surroundings,
                    room,
                    draws: DRAWS,
                    noise,
                    leeway,
                    keeps_prefab,
                }
                .proposals(rng)
            });
            let mut better = proposals.iter().filter(|proposal| proposal.doors_cost <= most);
            let built = better.find(|it| board.try_put(room, it.pose, &it.connections));
            built.inspect(|proposal| allotment.change(room, proposal.pose.shape)).is_some()
        });
    }
}

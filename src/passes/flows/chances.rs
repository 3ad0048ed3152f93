//! The verdict on a whole flow, whichever of its rooms chance chooses.

use std::collections::{BTreeMap, BTreeSet};

use super::{PlanVerdict, flow::Flow, verdict::named};
use crate::{
    level::{Map, Role},
    passes::Library,
    random::Stream,
};

/// If chance can choose the rooms in no more than this many ways, every way is judged.
const MOST_COMBINATIONS: usize = 256;
/// A flow with more is also rolled this many times, which may find rooms that are bad only together.
const ROLLS: u64 = 32;

/// The ways in which one decision of chance can go: each is the room that is there, or none. The
/// first has a room.
type Decision = Vec<Option<usize>>;

/// For each decision, the index of the way that it went.
type Ways = Vec<usize>;

impl Flow {
    /// The verdict on the first choice of rooms that has a fault, or else on the fullest. Its place is
    /// in the flow's nodes and links. The flow must have no problems.
    pub fn verdict(&self, library: Library, level: &Map) -> PlanVerdict {
        let judge = |is_there: &[bool]| {
            let plan = self.plan_of(is_there, &mut Stream::new(0));
            let verdict = PlanVerdict::of(&plan, library, level);
            PlanVerdict { place: self.locate(&plan, &verdict.place), ..verdict }
        };
        let decisions = self.decisions();
        let fullest = self.joined(&self.chosen(&decisions, &vec![0; decisions.len()]));
        let of_fullest = judge(&fullest);
        if of_fullest.fault.is_some() {
            return of_fullest;
        }
        let mut judged = BTreeSet::from([fullest.clone()]);
        for is_there in self.trials(&decisions).iter().map(|is_chosen| self.joined(is_chosen)) {
            if !judged.insert(is_there.clone()) {
                continue;
            }
            let mut verdict = judge(&is_there);
            if let Some(fault) = &mut verdict.fault {
                let lacking = (0..self.nodes.len()).filter(|&it| fullest[it] && !is_there[it]);
                let lacking = Vec::from_iter(lacking);
                if !lacking.is_empty() {
                    *fault +=
                        &format!(", if chance leaves out {}", named(&self.outline(), &lacking));
                }
                return verdict;
            }
        }
        of_fullest
    }

    fn decisions(&self) -> Vec<Decision> {
        let (mut decisions, mut alternatives) = (Vec::new(), BTreeMap::<_, Decision>::new());
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, it)| it.chance > 0.0) {
            if !node.one_of.is_empty() {
                alternatives.entry(&node.one_of).or_default().push(Some(index));
            } else if node.chance < 1.0 {
                decisions.push(vec![Some(index), None]);
            }
        }
        decisions.extend(alternatives.into_values());
        decisions
    }

    /// For each room, whether it is chosen.
    fn chosen(&self, decisions: &[Decision], ways: &[usize]) -> Vec<bool> {
        let is_sure = self.nodes.iter().map(|node| node.chance >= 1.0 && node.one_of.is_empty());
        let mut is_chosen = Vec::from_iter(is_sure);
        for room in decisions.iter().zip(ways).filter_map(|(decision, &way)| decision[way]) {
            is_chosen[room] = true;
        }
        is_chosen
    }

    /// The choices of rooms to judge. Those that are nearest to the fullest come first, since they
    /// show best which room a fault depends on.
    fn trials(&self, decisions: &[Decision]) -> Vec<Vec<bool>> {
        let count = decisions.iter().fold(1_usize, |count, it| count.saturating_mul(it.len()));
        let (mut all, rolls) = match count <= MOST_COMBINATIONS {
            true => (Vec::from_iter((0..count).map(|it| combination(decisions, it))), 0),
            false => (self.one_at_a_time(decisions), ROLLS),
        };
        all.sort_by_cached_key(|ways| ways.iter().filter(|&&way| way > 0).count());
        let rolled = (0..rolls).map(|seed| self.choose_rooms(&mut Stream::new(seed)));
        all.iter().map(|ways| self.chosen(decisions, ways)).chain(rolled).collect()
    }

    /// Each way of each decision, once among as many other rooms as can be and once among as few.
    /// The rooms that lead to the one that is decided are there in both.
    fn one_at_a_time(&self, decisions: &[Decision]) -> Vec<Ways> {
        let mut choosers = BTreeMap::new();
        for (index, decision) in decisions.iter().enumerate() {
            for (way, room) in decision.iter().enumerate() {
                choosers.extend(room.map(|room| (room, (index, way))));
            }
        }
        let (nearer, mut all) = (self.rooms_toward_start(), Vec::new());
        for (index, decision) in decisions.iter().enumerate() {
            for (way, room) in decision.iter().enumerate() {
                let sparsest = decisions.iter().map(|it| it.len() - 1).collect();
                for mut ways in [vec![0; decisions.len()], sparsest] {
                    let path = std::iter::successors(room.or(decision[0]), |&it| nearer[it]);
                    for &(other, leading) in path.filter_map(|room| choosers.get(&room)) {
                        ways[other] = leading;
                    }
                    ways[index] = way;
                    all.push(ways);
                }
            }
        }
        all
    }

    /// For each room, the next on a shortest way back to the start.
    fn rooms_toward_start(&self) -> Vec<Option<usize>> {
        let (outline, mut nearer) = (self.outline(), vec![None; self.nodes.len()]);
        let can_be = |rooms: [usize; 2]| rooms.iter().all(|&it| self.nodes[it].chance > 0.0);
        let start = outline.room_with(Role::Start).unwrap_or(0);
        let steps = outline.steps_from(start, |link, _| can_be(link.rooms));
        for [a, b] in outline.pairs().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
            if steps[a].is_some() && steps[a] < steps[b] {
                nearer[b] = Some(a);
            }
        }
        nearer
    }
}

/// One of all the ways in which the decisions can go, by its number.
fn combination(decisions: &[Decision], mut number: usize) -> Ways {
    let mut ways = Vec::new();
    for decision in decisions {
        ways.push(number % decision.len());
        number /= decision.len();
    }
    ways
}

//! What is wrong with a pass's work, but shows only once the later passes have run.

use std::sync::Arc;

use super::{Stage, blame::placer_of};
use crate::{
    analysis::{Analysis, Lack, LooseEnd, Misfacing},
    grid::Cell,
    level::Map,
    params::words::spaced,
    passes::Library,
    progression::Reach,
};

/// More findings of one kind than this would tell a designer nothing more.
const MOST_FINDINGS: usize = 16;

pub struct Finding {
    /// The pass's index in the stack.
    pub pass: usize,
    pub reason: String,
    pub weight: Weight,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// It counts as a shortfall of the pass.
    Shortfall,
    /// A barrier can never be opened, which may be why the level is not solvable.
    Obstacle,
    /// It is only worth a warning.
    Remark,
}

pub fn findings(stages: &[Arc<Stage>], analysis: &Analysis, library: Library) -> Vec<Finding> {
    let finding = |end: LooseEnd| {
        let weight = match end.lack {
            Lack::Key => Weight::Shortfall,
            Lack::AnySmallKey | Lack::Switch | Lack::Item => Weight::Obstacle,
            Lack::Lever => Weight::Remark,
            Lack::AnotherSmallKey => return None,
        };
        Some(Finding {
            pass: placer_of(stages, end.cell)?,
            reason: end.describe(&analysis.map),
            weight,
        })
    };
    let mut ends = LooseEnd::all(&analysis.map);
    ends.sort_by_key(|end| end.lack != Lack::Key);
    let loose = ends.into_iter().filter_map(finding).take(MOST_FINDINGS);
    let mut findings = Vec::from_iter(loose.chain(misfacing_doors(stages, &analysis.map)));
    findings.extend(bypassed_barrier(stages, &analysis.reach));
    findings.extend(unbuilt_plan(stages));
    for (pass, stage) in
        stages.iter().enumerate().filter(|(_, it)| it.has_run || it.error.is_some())
    {
        let remarks = stage.node.pass.remarks(&stage.map, library).into_iter();
        findings.extend(remarks.map(|reason| Finding { pass, reason, weight: Weight::Remark }));
    }
    findings
}

fn misfacing_doors(stages: &[Arc<Stage>], map: &Map) -> impl Iterator<Item = Finding> {
    Misfacing::all(map).take(MOST_FINDINGS).filter_map(|(door, misfacing)| {
        let weight = match misfacing {
            Misfacing::EnteredFromNowhere => Weight::Obstacle,
            Misfacing::EnteredFromEverySide => Weight::Remark,
        };
        Some(Finding {
            pass: placer_of(stages, door.cell)?,
            reason: misfacing.describe(door),
            weight,
        })
    })
}

/// A plan that no pass has tried to lay out.
fn unbuilt_plan(stages: &[Arc<Stage>]) -> Option<Finding> {
    let plan = stages.last()?.map.plan().filter(|plan| !plan.has_failed)?;
    let pass =
        stages.iter().position(|it| it.map.plan().is_some_and(|it| std::ptr::eq(it, plan)))?;
    let reason = "its plan has no tiles yet: put a Layout pass below it".into();
    Some(Finding { pass, reason, weight: Weight::Shortfall })
}

/// The first barrier that guarded the exit, a key or an item until a pass opened a way round it.
fn bypassed_barrier(stages: &[Arc<Stage>], last: &Reach) -> Option<Finding> {
    let changes_tiles =
        |&pass: &usize| !std::ptr::eq(stages[pass - 1].map.cells(), stages[pass].map.cells());
    let diggers = Vec::from_iter((1..stages.len()).rev().filter(changes_tiles));
    let (rules, before_last_dig) = (&last.model.rules, &stages[diggers.first()? - 1].map);
    let is_idle = |&(fact, cell): &(_, Cell)| {
        before_last_dig.entity_at(cell).is_some() && last.prizes_behind(&[fact]).is_empty()
    };
    let idle = Vec::from_iter(rules.openers().filter(is_idle).take(MOST_FINDINGS));

    for pass in diggers {
        let is_there = |map: &Map| idle.iter().any(|&(_, cell)| map.entity_at(cell).is_some());
        let [before, after] = [pass - 1, pass].map(|index| &stages[index].map);
        let [before, after] = is_there(before).then(|| [before, after].map(Reach::of))?;
        let is_bypassed = |&&(_, opener): &&(_, Cell)| after.has_way_round(&before, opener);
        let Some(&(fact, _)) = idle.iter().find(is_bypassed) else { continue };
        let map = rules.map();
        let barrier =
            map.walkable_cells().find(|&cell| rules.facts_barring(cell).any(|it| it == fact))?;
        let name = map.entity_on(barrier).map_or(&map.tile(barrier).name, |entity| &entity.name);
        let placer = stages[placer_of(stages, barrier)?].node.in_message();
        let reason = format!(
            "it opened a way round the {} at {barrier}, which {placer} placed",
            spaced(name)
        );
        return Some(Finding { pass, reason, weight: Weight::Shortfall });
    }
    None
}

//! What is wrong with a pass's work, but shows only once the later passes have run.

use std::sync::Arc;

use super::{
    Stage,
    blame::{placer_of, tile_placer_of},
};
use crate::{
    analysis::{Analysis, Idleness, Lack, LooseEnd, Misfacing},
    grid::Cell,
    level::{Entity, Map},
    params::words::spaced,
    passes::{AnyPass, Library, Quota},
    progression::Reach,
};

/// The most warnings of one kind that are kept. More would tell a designer nothing new.
const MOST_WARNINGS: usize = 16;

pub struct PassWarning {
    /// The pass's index in the stack.
    pub pass: usize,
    pub reason: String,
    pub severity: Severity,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Severity {
    /// The warning counts as a shortfall of the pass, and so breaks `Complete`.
    Shortfall,
    /// A barrier can never be opened, which may be why the level is not solvable.
    Obstacle,
    /// The result is allowed, but is likely unintended.
    Warning,
}

pub fn pass_warnings(
    stages: &[Arc<Stage>],
    analysis: &Analysis,
    library: Library,
) -> Vec<PassWarning> {
    // The analysis has shut the locks that lack a key, so only the last pass's map tells them apart.
    let map = stages.last().map_or(&analysis.map, |stage| &stage.map);
    let warning = |end: LooseEnd| {
        let severity = match end.lack {
            Lack::Key => Severity::Shortfall,
            Lack::AnySmallKey | Lack::Switch | Lack::Item => Severity::Obstacle,
            Lack::Lever => Severity::Warning,
            Lack::AnotherSmallKey => return None,
        };
        Some(PassWarning {
            pass: placer_of(stages, end.cell)?,
            reason: end.describe(map),
            severity,
        })
    };
    let mut ends = LooseEnd::all(map);
    ends.sort_by_cached_key(|end| end.lack != Lack::Key);
    let loose = ends.into_iter().filter_map(warning).take(MOST_WARNINGS);
    let mut pass_warnings = Vec::from_iter(loose.chain(misfacing_doors(stages, &analysis.map)));
    match bypassed_barrier(stages, &analysis.reach) {
        Some(bypassed) => pass_warnings.push(bypassed),
        None => pass_warnings.extend(idle_locks(stages, analysis)),
    }
    pass_warnings
        .extend(library.play.and_then(|play| fatal_route(stages, analysis, play.health())));
    pass_warnings.extend(unbuilt_plan(stages));
    pass_warnings.extend(spoilt_quotas(stages, library));
    for (pass, stage) in
        stages.iter().enumerate().filter(|(_, it)| it.has_run || it.error.is_some())
    {
        let reasons = stage.node.pass.warnings(&stage.map, library).into_iter();
        pass_warnings.extend(reasons.map(|reason| PassWarning {
            pass,
            reason,
            severity: Severity::Warning,
        }));
    }
    pass_warnings
}

fn misfacing_doors(stages: &[Arc<Stage>], map: &Map) -> impl Iterator<Item = PassWarning> {
    Misfacing::all(map).take(MOST_WARNINGS).filter_map(|(door, misfacing)| {
        let severity = match misfacing {
            Misfacing::EnteredFromNowhere => Severity::Obstacle,
            Misfacing::EnteredFromEverySide => Severity::Warning,
        };
        Some(PassWarning {
            pass: placer_of(stages, door.cell)?,
            reason: misfacing.describe(door),
            severity,
        })
    })
}

/// A shortfall for each lock of a solvable level that guards nothing.
fn idle_locks(stages: &[Arc<Stage>], analysis: &Analysis) -> Vec<PassWarning> {
    let shortfall = |(lock, idleness): (&Entity, Idleness)| {
        let reason = format!("{} guards nothing: {}", lock.describe(), idleness.describe());
        Some(PassWarning {
            pass: placer_of(stages, lock.cell)?,
            reason,
            severity: Severity::Shortfall,
        })
    };
    analysis.idle_locks().filter_map(shortfall).take(MOST_WARNINGS).collect()
}

/// A shortfall if the tiles along the route would take all of a player's `health`.
fn fatal_route(stages: &[Arc<Stage>], analysis: &Analysis, health: u32) -> Option<PassWarning> {
    let map = &analysis.map;
    if !stages.last()?.hazards.may_hurt(map) {
        return None;
    }
    let wounds = Vec::from_iter(analysis.route()?.wounds(map));
    let &(cell, _) = wounds.iter().find(|(_, damage)| *damage >= health.into())?;
    let reason = format!(
        "the route does {} damage, and a player has {health} health: the {} at {cell} would kill",
        wounds.last()?.1,
        spaced(&map.tile(cell).name)
    );
    Some(PassWarning { pass: tile_placer_of(stages, cell)?, reason, severity: Severity::Shortfall })
}

/// A shortfall for each Quota of things of which the finished level has fewer than the Quota placed.
fn spoilt_quotas(stages: &[Arc<Stage>], library: Library) -> impl Iterator<Item = PassWarning> {
    stages.iter().enumerate().filter_map(move |(pass, stage)| {
        let AnyPass::Quota(Quota { what, .. }) = &stage.node.pass else { return None };
        let (share, names) = (stage.setting.share? as usize, library.possible_names(what));
        let count =
            stages.last()?.map.entities().iter().filter(|it| names.contains(&it.name)).count();
        (count < share && !names.is_empty() && stage.shortfall.is_none()).then(|| PassWarning {
            pass,
            reason: format!(
                "only {count} of its {share} are left, since the others were cleared away"
            ),
            severity: Severity::Shortfall,
        })
    })
}

/// A shortfall for a plan that no pass has tried to lay out.
fn unbuilt_plan(stages: &[Arc<Stage>]) -> Option<PassWarning> {
    let plan = stages.last()?.map.plan().filter(|plan| !plan.has_failed)?;
    let pass =
        stages.iter().position(|it| it.map.plan().is_some_and(|it| std::ptr::eq(it, plan)))?;
    let reason = "its plan has no tiles yet: put a Layout pass below it".into();
    Some(PassWarning { pass, reason, severity: Severity::Shortfall })
}

/// The first barrier that guarded the exit, a key or an item until a pass opened a way round it.
fn bypassed_barrier(stages: &[Arc<Stage>], last: &Reach) -> Option<PassWarning> {
    let changes_tiles =
        |&pass: &usize| !std::ptr::eq(stages[pass - 1].map.cells(), stages[pass].map.cells());
    let diggers = Vec::from_iter((1..stages.len()).rev().filter(changes_tiles));
    let (rules, before_last_dig) = (&last.model.rules, &stages[diggers.first()? - 1].map);
    let is_idle = |&(fact, cell): &(_, Cell)| {
        before_last_dig.entity_at(cell).is_some() && last.prizes_behind(&[fact]).is_empty()
    };
    let idle = Vec::from_iter(rules.openers().filter(is_idle).take(MOST_WARNINGS));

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
        return Some(PassWarning { pass, reason, severity: Severity::Shortfall });
    }
    None
}

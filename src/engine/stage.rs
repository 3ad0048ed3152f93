//! Runs one pass.

use std::{sync::Arc, time::Duration};

use crate::{
    grid::Layer,
    level::{Map, Recorder, Role, Track},
    passes::{
        AnyPass, Cx, Family, KeptLevel, Library, Mask, Pass, Shortfall, StrewnHazards,
        clear_the_way, join_kept, line_up_stairs, restore_kept,
    },
    progress::{OUR_BUG, catch_panic},
    project::Node,
    random::Stream,
    work,
};

/// The steps of work that any pass is taken to need, besides those that it counts.
const STEPS_PER_CELL: u64 = 4;

/// One pass of one attempt: the pass's settings, and the map and the frames that it made.
pub struct Stage {
    /// The node as it ran: with its id in the stack, the answers of its formulas, and no passes within it.
    pub node: Node,
    pub setting: Setting,
    /// Whether the pass ran, which it does unless it is off, is for other depths or has an error.
    pub has_run: bool,
    /// The map after the pass.
    pub map: Map,
    pub track: Track,
    /// The map's tiles that hurt, and that make way if a player cannot get round them.
    pub hazards: StrewnHazards,
    /// The cells that the pass was confined to.
    pub mask: Option<Arc<Layer<bool>>>,
    /// What the pass was asked to do but could not.
    pub shortfall: Option<String>,
    /// Why the pass did not run, or panicked. The map is then as it was before the pass.
    pub error: Option<String>,
    /// Whether the pass drew a random number. If not, another seed would give the same.
    pub has_drawn: bool,
    pub steps: u64,
    /// Zero, unless the generator is timed.
    pub time: Duration,
}

/// What decides a stage, besides its node and the stages before it.
#[derive(Clone, Default, PartialEq)]
pub struct Setting {
    pub stream_seed: u64,
    /// The masks of the groups that the pass is in.
    pub outer_masks: Vec<Mask>,
    /// If the pass is a Quota, how many the level gets.
    pub share: Option<u32>,
    /// The indices of the kept entities that come back before the pass.
    pub kept_before: Vec<usize>,
    /// If it is the last pass of a level with a kept part, those whose own pass is gone.
    pub kept_after: Option<Vec<usize>>,
}

/// What a pass is run with, besides the map.
pub struct PassInputs<'a> {
    pub library: Library<'a>,
    pub hazards: StrewnHazards,
    pub setting: Setting,
    pub history_bytes: Option<usize>,
}

impl Stage {
    pub fn skipped(node: &Node, map: &Map, hazards: StrewnHazards, error: Option<String>) -> Self {
        let (track, time, setting) = Default::default();
        Self {
            node: node.clone(),
            setting,
            has_run: false,
            map: map.clone(),
            track,
            hazards,
            mask: None,
            shortfall: None,
            error,
            has_drawn: false,
            steps: 0,
            time,
        }
    }

    /// The stage in which the engine itself finishes a level of a world, or the whole.
    pub(super) fn closing(title: &str, map: Recorder) -> Self {
        let node = Node {
            id: title.to_lowercase(),
            name: title.into(),
            pass: AnyPass::Flow(Default::default()),
            ..Node::default()
        };
        let (map, track) = map.finish();
        Self { track, has_run: true, ..Self::skipped(&node, &map, Default::default(), None) }
    }

    pub fn run(node: &Node, pass: &dyn Pass, before: &Map, inputs: PassInputs) -> Self {
        let mut cx = Cx {
            map: Recorder::new(before.clone(), inputs.history_bytes),
            rng: Stream::new(inputs.setting.stream_seed),
            library: inputs.library,
        };
        let (bookmark, spent) = (cx.rng.bookmark(), work::spent());
        work::spend(STEPS_PER_CELL * before.grid.area() as u64);
        let (mut mask, mut hazards) = (None, inputs.hazards.clone());
        let run = || {
            let kept = cx.library.keeping.level;
            let prepared = kept.map_or(Ok(()), |kept| {
                let family = node.pass.family();
                let is_built = matches!(
                    family,
                    Family::Terrain | Family::Outdoors | Family::Populate | Family::Elements
                );
                let joins = (is_built || pass.joins_floor()).then_some(is_built);
                bring_back(&mut cx, kept, joins, &inputs.setting.kept_before)
            });
            for only_in in inputs.setting.outer_masks.iter().chain(&node.only_in) {
                mask = Some(Arc::new(only_in.within(mask.as_deref(), before)?));
            }
            cx.map.confine(mask.clone());
            kept.into_iter().for_each(|kept| cx.map.spare(&kept.cells));
            let is_excused = cx.library.keeping.excuses(node.pass.family());
            let result = prepared
                .and(pass.run(&mut cx).or_else(|it| if is_excused { Ok(()) } else { Err(it) }));
            let lined_up = line_up_stairs(&mut cx, before, pass.decides_end(Role::Exit));
            hazards = hazards.after_pass(before, &cx.map, pass.lays_drawn_tiles());
            result.and(lined_up).and(clear_the_way(&mut cx.map, before, &mut hazards))
        };
        let is_of_game = node.pass.family() == Family::Custom;
        let blame = if is_of_game { "the game's pass panicked" } else { OUR_BUG };
        let shortfall = match catch_panic(blame, run).and_then(|result| {
            let last = cx.library.keeping.level.zip(inputs.setting.kept_after.as_ref());
            let finish =
                || last.map_or(Ok(()), |(kept, due)| bring_back(&mut cx, kept, Some(true), due));
            catch_panic(OUR_BUG, finish).map(|finished| result.and(finished))
        }) {
            Ok(result) => result.err().map(|Shortfall(reason)| reason),
            Err(bug) => return Self::skipped(node, before, inputs.hazards, Some(bug)),
        };
        if let Some(reason) = &shortfall {
            cx.map.milestone(|_| format!("Shortfall: {reason}"));
        }
        let (map, track) = cx.map.finish();
        Self {
            node: node.clone(),
            setting: inputs.setting,
            has_run: true,
            map,
            track,
            hazards,
            mask,
            shortfall,
            error: None,
            has_drawn: cx.rng.bookmark() != bookmark,
            steps: work::spent() - spent,
            time: Duration::ZERO,
        }
    }
}

/// Joins the kept part to the level if `joins` is given, which says whether that is built, and then puts
/// back some of its entities. Neither heeds the pass's mask.
fn bring_back(
    cx: &mut Cx,
    kept: &KeptLevel,
    joins: Option<bool>,
    entities: &[usize],
) -> Result<(), Shortfall> {
    if let Some(is_built) = joins {
        cx.map.confine(None);
        cx.map.spare(&kept.cells);
        join_kept(&mut cx.map, kept, is_built);
    }
    cx.map.confine(None);
    restore_kept(cx, kept, entities)
}

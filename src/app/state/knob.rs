//! A number of the project that the designer can try across its range.

use crate::{
    Project,
    params::{Answer, Hint, Property, Slot, Value, assign, value_at, words::title},
};

/// How many values are tried.
const STEPS: u32 = 7;

#[derive(Clone, Debug, PartialEq)]
pub enum Knob {
    /// The parameter at a path, in the pass at an index of the stack.
    Parameter(usize, String),
    Variable(String),
    /// A variable of the group at an index of the stack.
    OfGroup(usize, String),
}

/// A knob's number, or the two ends of its range.
struct Reading {
    ends: [f64; 2],
    is_whole: bool,
    hint: Hint,
}

/// The range of a variable's slider, which has its value well within.
pub fn usual_range(value: f64, is_whole: bool) -> (f64, f64) {
    let least_reach = if is_whole { 10.0 } else { 1.0 };
    let reach =
        [1.0, 2.0, 5.0, 10.0].map(|step| step * 10_f64.powf((2.0 * value.abs()).log10().floor()));
    let reach =
        reach.into_iter().find(|&it| it >= 2.0 * value.abs()).unwrap_or(0.0).max(least_reach);
    (if value < 0.0 { -reach } else { 0.0 }, reach)
}

impl Knob {
    pub fn title(&self, project: &Project) -> String {
        match self {
            Self::Parameter(index, path) => {
                let pass = project.node(*index).map(|node| node.title()).unwrap_or_default();
                format!("{pass}: {}", title(path).to_lowercase())
            }
            Self::Variable(name) | Self::OfGroup(_, name) => title(name),
        }
    }

    fn read(&self, project: &Project) -> Option<Reading> {
        let stack = project.stack();
        let (variables, name) = match self {
            Self::Variable(name) => (project.variables_at(project.depth).0, name),
            Self::OfGroup(index, name) => (stack.get(*index)?.variables.clone(), name),
            Self::Parameter(index, path) => {
                let mut pass = stack.get(*index)?.pass().into_owned();
                let (value, hint) = value_at(pass.fields(), path).ok()?;
                return read_slot(value.slot(), hint);
            }
        };
        let Answer::Number(value) = variables.get(name).ok()? else { return None };
        let is_whole =
            value.fract() == 0.0 && !matches!(project.variables.get(name), Some(Property::Real(_)));
        let hint = Hint { usual: Some(usual_range(value, is_whole)), ..Hint::default() };
        Some(Reading { ends: [value; 2], is_whole, hint })
    }

    /// Values across the knob's usual range, in order, and the index of the present one among them. A range
    /// keeps its width.
    pub fn values(&self, project: &Project) -> Option<(Vec<Answer>, usize)> {
        let Reading { ends: [low, high], is_whole, hint } = self.read(project)?;
        let (hard, usual) =
            (hint.hard.unwrap_or((f64::MIN, f64::MAX)), usual_range(high, is_whole));
        let (least, most) = hint.usual.unwrap_or((usual.0.max(hard.0), usual.1.min(hard.1)));
        let most = (most - (high - low)).max(least);
        let rounded = |it: f64| if is_whole { it.round() } else { (it * 1000.0).round() / 1000.0 };
        let spread =
            (0..STEPS).map(|step| least + (most - least) * f64::from(step) / f64::from(STEPS - 1));
        let mut lows = Vec::from_iter(spread.map(rounded));
        lows.dedup();
        let nearest = (0..lows.len())
            .min_by(|&a, &b| (lows[a] - low).abs().total_cmp(&(lows[b] - low).abs()))?;
        lows[nearest] = low;
        let answer = |it: f64| match high > low {
            true => Answer::Pair([it, (it + high - low).min(hard.1)]),
            false => Answer::Number(it),
        };
        Some((lows.into_iter().map(answer).collect(), nearest))
    }

    /// Gives the knob a value, in place of any formula.
    pub fn turn(&self, project: &mut Project, to: &Answer) -> Option<()> {
        let as_variable = |old: Option<&Property>| match (to, old) {
            (&Answer::Number(it), Some(Property::Real(_))) => Some(Property::real(it as f32)),
            (&Answer::Number(it), _) if it.fract() == 0.0 => Some(Property::Whole(it as i64)),
            (&Answer::Number(it), _) => Some(Property::real(it as f32)),
            _ => None,
        };
        let (variables, name) = match self {
            Self::Variable(name) => (&mut project.variables, name),
            Self::OfGroup(index, name) => match &mut project.node_mut(*index)?.pass {
                crate::passes::AnyPass::Group(group) => (&mut group.variables, name),
                _ => return None,
            },
            Self::Parameter(index, path) => {
                let node = project.node_mut(*index)?;
                node.bind.remove(path);
                let (value, hint) = value_at(node.pass.fields(), path).ok()?;
                return assign(value, hint, to).ok();
            }
        };
        variables.insert(name.clone(), as_variable(variables.get(name))?);
        Some(())
    }
}

fn read_slot(slot: Slot, hint: Hint) -> Option<Reading> {
    match slot {
        Slot::Number(it) => Some(Reading { ends: [it.get(); 2], is_whole: it.is_whole(), hint }),
        Slot::Range([low, high]) => {
            Some(Reading { ends: [low.get(), high.get()], is_whole: low.is_whole(), hint })
        }
        Slot::Optional(optional) => read_slot(optional.inner()?.slot(), hint),
        _ => None,
    }
}

//! Walks declared values, and finds those outside their limits.

use super::{Hint, Number, Slot, Value};

/// The most items in a list, and the most bytes in a text parameter.
const MOST_ITEMS: usize = 4096;
const LONGEST_TEXT: usize = 1024;
/// The most glyphs in a `Rows` value, counted as if every row were as long as the longest.
const MOST_GLYPHS: i64 = 1 << 21;

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Field(&'static str),
    Item(usize),
}

/// Something wrong with a value, and the path to that value.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub path: Vec<Step>,
    pub message: String,
    /// Whether the message itself says what it is about, so that the path need not be shown.
    pub names_its_subject: bool,
}

impl Problem {
    pub fn new(path: impl Into<Vec<Step>>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into(), names_its_subject: false }
    }

    /// Prefixes the message with its subject, such as "table `loot`".
    pub fn about(self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), names_its_subject: true, ..self }
    }

    /// Prefixes the path with `outer`, the path to the value that was checked.
    pub fn under(mut self, outer: &[Step]) -> Self {
        self.path.splice(0..0, outer.iter().copied());
        self
    }
}

/// Calls `each` with a value and then with every value inside it.
pub fn visit(value: &mut dyn Value, each: &mut dyn FnMut(&[Step], Hint, &mut Slot<'_>)) {
    walk(value, Hint::default(), &mut Vec::new(), each);
}

fn walk(
    value: &mut dyn Value,
    hint: Hint,
    path: &mut Vec<Step>,
    each: &mut dyn FnMut(&[Step], Hint, &mut Slot<'_>),
) {
    let mut slot = value.slot();
    each(path, hint, &mut slot);
    let mut descend = |step: Option<Step>, value: Option<&mut dyn Value>, hint| {
        let depth = path.len();
        path.extend(step);
        if let Some(value) = value {
            walk(value, hint, path, each);
        }
        path.truncate(depth);
    };
    match slot {
        Slot::Record(record) => {
            for field in record.declared_fields() {
                descend(Some(Step::Field(field.name)), Some(field.value), field.hint);
            }
        }
        Slot::List(list) => {
            for (index, item) in list.items().into_iter().enumerate() {
                descend(Some(Step::Item(index)), Some(item), hint);
            }
        }
        Slot::Choice(choice) => descend(None, choice.payload().map(|record| record as _), hint),
        Slot::Optional(optional) => descend(None, optional.inner(), hint),
        _ => {}
    }
}

/// Moves each number into its hard range, and puts the ends of each range in order.
pub fn clamp_numbers(value: &mut dyn Value) {
    visit(value, &mut |_, hint, slot| {
        let Some((least, most)) = hint.hard else { return };
        let clamp = |number: &mut dyn Number, least| number.set(number.get().max(least).min(most));
        match slot {
            Slot::Number(number) => clamp(*number, least),
            Slot::Pair(both) => both.iter_mut().for_each(|number| clamp(*number, least)),
            Slot::Range([low, high]) => {
                clamp(*low, least);
                clamp(*high, low.get());
            }
            _ => {}
        }
    });
}

/// Returns a problem for each value that is outside its hard range, reversed or too long.
pub fn check_values(value: &mut dyn Value) -> Vec<Problem> {
    let mut problems = Vec::new();
    visit(value, &mut |path, hint, slot| {
        let outside = |number: &dyn Number| out_of_range(number, hint);
        let message = match slot {
            Slot::Number(number) => outside(*number),
            Slot::Pair([a, b]) => outside(*a).or_else(|| outside(*b)),
            Slot::Range([a, b]) => outside(*a).or_else(|| outside(*b)).or_else(|| {
                let (first, second) = (format_number(*a), format_number(*b));
                (a.get() > b.get()).then(|| {
                    format!("the range ({first}, {second}) is reversed; write ({second}, {first})")
                })
            }),
            Slot::List(list) => (list.items().len() > MOST_ITEMS)
                .then(|| format!("a list holds at most {MOST_ITEMS} items")),
            Slot::Rows(rows) => {
                let (width, height) = rows.size();
                (i64::from(width) * i64::from(height) > MOST_GLYPHS || width.max(height) > 8192)
                    .then(|| {
                        format!("rows span at most 8192 cells a side and {MOST_GLYPHS} in all")
                    })
            }
            Slot::Text(text) => too_long(text),
            Slot::File(file) => too_long(file.path_mut()),
            _ => None,
        };
        problems.extend(message.map(|message| Problem::new(path, message)));
    });
    problems
}

fn too_long(text: &str) -> Option<String> {
    (text.len() > LONGEST_TEXT).then(|| format!("a text holds at most {LONGEST_TEXT} bytes"))
}

fn out_of_range(number: &dyn Number, hint: Hint) -> Option<String> {
    let (least, most) = hint.hard?;
    // A limit such as 0.1 has no exact f32, so fractions are compared as they are stored.
    let inside = if number.is_whole() {
        (least..=most).contains(&number.get())
    } else {
        (least as f32..=most as f32).contains(&(number.get() as f32))
    };
    (!inside).then(|| {
        format!("{} is out of range: it must be from {least} to {most}", format_number(number))
    })
}

fn format_number(number: &dyn Number) -> String {
    if number.is_whole() { number.get().to_string() } else { (number.get() as f32).to_string() }
}

//! Reads a [`Tree`] into any declared value, by walking the value's [`Slot`].

use ron::Error;
use serde::de::DeserializeOwned;

use super::{
    Brackets, Choice, Glyph, Number, NumberKind, Property, Record, RecordForm, Slot, Step, Tree,
    Value, ron_text,
    words::{counted, unknown},
};

/// Reading stops after this many problems, since each may cost a search for the nearest name.
const MOST_PROBLEMS: usize = 1000;

/// Something wrong at a place in a text.
#[derive(Debug)]
pub struct TextProblem {
    /// The byte offset.
    pub at: usize,
    /// The path to the value that is wrong. It is empty if the text has no structure to follow.
    pub path: Vec<Step>,
    pub message: String,
}

impl TextProblem {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, path: Vec::new(), message: message.into() }
    }
}

/// Where a tree came from, which decides how strictly it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Ron,
    /// JSON or another format of serde, which tells no tuple from a list and no name from a text.
    Serde,
}

/// Replaces all of `target`, and returns every problem. A value that cannot be read keeps its default.
pub fn read(target: &mut dyn Value, tree: &Tree, notation: Notation) -> Vec<TextProblem> {
    let mut reader = TreeReader { notation, path: Vec::new(), problems: Vec::new() };
    if let Err(cause) = reader.value(target.slot(), tree) {
        reader.report(tree.at, cause);
    }
    reader.problems
}

struct TreeReader {
    notation: Notation,
    path: Vec<Step>,
    problems: Vec<TextProblem>,
}

impl TreeReader {
    fn report(&mut self, at: usize, message: String) {
        self.problems.push(TextProblem { at, path: self.path.clone(), message });
    }

    /// Reads one part of a value. If it cannot be read, that is reported under the name of its field.
    fn part(&mut self, step: Step, at: usize, read: impl FnOnce(&mut Self) -> Result<(), String>) {
        self.path.push(step);
        if self.problems.len() < MOST_PROBLEMS
            && let Err(cause) = read(self)
        {
            let in_field = self.path.iter().rev().find_map(|step| match step {
                Step::Field(name) => Some(format!("{name}: {cause}")),
                Step::Item(_) => None,
            });
            self.report(at, in_field.unwrap_or(cause));
        }
        self.path.pop();
    }

    fn value(&mut self, slot: Slot, tree: &Tree) -> Result<(), String> {
        match slot {
            Slot::Flag(flag) => *flag = literal(tree, "true or false")?,
            Slot::Number(number) => number.set(match number.kind() {
                NumberKind::Unsigned => literal::<u32>(tree, "a whole number")?.into(),
                NumberKind::Signed => literal::<i32>(tree, "a whole number")?.into(),
                NumberKind::Real => literal::<f32>(tree, "a number")?.into(),
            }),
            Slot::Seed(seed) => *seed = literal(tree, "a whole number")?,
            Slot::Range(ends) if tree.brackets.is_none() => read_both_ends(ends, tree)?,
            Slot::Range(ends) => match &tree.inner[..] {
                both @ [Tree { key: None, .. }, Tree { key: None, .. }] => {
                    self.each(ends.map(Slot::Number), both);
                }
                _ => return Err("a range is two numbers, such as (4, 9)".into()),
            },
            Slot::Pair(both) => self.tuple(both.map(Slot::Number).into(), tree, "")?,
            Slot::Text(string) => *string = text(tree)?,
            Slot::File(file) => *file.path_mut() = text(tree)?,
            Slot::Glyph(glyph) => {
                let letter = tree.literal::<String>().and_then(|text| text.parse().ok());
                let letter = letter.or_else(|| tree.literal());
                *glyph = Glyph(letter.ok_or("a glyph is one character in quotes, such as '#'")?);
            }
            Slot::Colour(colour) => *colour = text(tree)?.parse()?,
            Slot::Rows(rows) => self.value(rows.0.slot(), tree)?,
            Slot::Properties(properties) => {
                if !self.has(Brackets::Curly, "", tree) {
                    return Err(r#"expected curly brackets, such as {"loot": "club"}"#.into());
                }
                properties.clear();
                for (index, entry) in tree.inner.iter().enumerate() {
                    self.part(Step::Item(index), entry.key_at, |reader| {
                        let key = match (&entry.key, reader.notation) {
                            (Some(key), Notation::Ron) => ron_text::deserialize(key).ok(),
                            (key, _) => key.clone(),
                        };
                        let key = key.ok_or("expected a name in double quotes, and a colon")?;
                        properties.insert(key, reader.property(entry)?);
                        Ok(())
                    });
                }
            }
            Slot::Choice(choice) => self.choice(choice, tree)?,
            Slot::Record(record) => self.record(record, tree, "")?,
            Slot::List(list) => {
                if !self.has(Brackets::Square, "", tree) || has_keys(tree) {
                    return Err("expected a list in square brackets".into());
                }
                list.clear();
                for (index, item) in tree.inner.iter().enumerate() {
                    let slot = list.push_default().slot();
                    self.part(Step::Item(index), item.at, |reader| reader.value(slot, item));
                }
            }
            Slot::Optional(optional) => {
                optional.set_present(tree.word != "None" || tree.brackets.is_some());
                optional.inner().map_or(Ok(()), |inner| self.value(inner.slot(), tree))?;
            }
        }
        Ok(())
    }

    fn property(&self, tree: &Tree) -> Result<Property, String> {
        let single = |tree| literal(tree, "a finite number, true, false, or text in quotes");
        match self.has(Brackets::Square, "", tree) && !has_keys(tree) {
            true => tree.inner.iter().map(single).collect::<Result<_, _>>().map(Property::List),
            false => single(tree),
        }
    }

    /// Whether a value is in these brackets, with either `name` or nothing before them.
    fn has(&self, brackets: Brackets, name: &str, tree: &Tree) -> bool {
        let fits = |found| found == brackets || self.notation == Notation::Serde;
        tree.brackets.is_some_and(fits) && (tree.word.is_empty() || tree.word == name)
    }

    fn each<'a>(&mut self, slots: impl IntoIterator<Item = Slot<'a>>, values: &[Tree]) {
        for (index, (slot, value)) in slots.into_iter().zip(values).enumerate() {
            self.part(Step::Item(index), value.at, |reader| reader.value(slot, value));
        }
    }

    fn tuple(&mut self, slots: Vec<Slot>, tree: &Tree, variant: &str) -> Result<(), String> {
        if !self.has(Brackets::Round, variant, tree) {
            return Err("expected values in round brackets, such as (80, 50)".into());
        }
        if tree.inner.len() != slots.len() || has_keys(tree) {
            return Err(format!("expected {} without names", counted(slots.len(), "value")));
        }
        self.each(slots, &tree.inner);
        Ok(())
    }

    fn choice(&mut self, choice: &mut dyn Choice, tree: &Tree) -> Result<(), String> {
        let name = if self.notation == Notation::Serde { tree.name() } else { &tree.word };
        let names = choice.variants().iter().map(|variant| variant.name);
        if !name.starts_with(char::is_alphabetic) {
            let example = choice.variants()[0].name;
            return Err(format!("expected a name without quotes, such as {example}"));
        }
        let Some(index) = names.clone().position(|known| known == name) else {
            let noun = match choice.type_name() {
                "AnyPass" => "pass",
                "Trait" => "trait",
                _ => "value",
            };
            self.report(tree.at, unknown(noun, name, names));
            return Ok(());
        };
        choice.choose(index);
        match choice.payload() {
            Some(record) => self.record(record, tree, name),
            None if tree.brackets.is_some() => Err(format!("`{name}` takes no parameters")),
            None => Ok(()),
        }
    }

    /// `variant` is the name of the variant that holds the record, or is empty.
    fn record(
        &mut self,
        record: &mut dyn Record,
        tree: &Tree,
        variant: &str,
    ) -> Result<(), String> {
        record.reset();
        let RecordForm::Struct(type_name) = record.form() else {
            let required = record.saved_fields().into_iter().filter(|&is_saved| is_saved).count();
            let fields = record.declared_fields().into_iter().take(required.max(tree.inner.len()));
            return self.tuple(fields.map(|field| field.value.slot()).collect(), tree, variant);
        };
        let mut fields = record.declared_fields();
        let name = if variant.is_empty() { type_name } else { variant };
        // A variant may go without its empty brackets, and serde gives RON's `()` as nothing.
        let may_be_bare =
            !variant.is_empty() || self.notation == Notation::Serde && tree.word == "None";
        if !(self.has(Brackets::Round, name, tree) || may_be_bare && tree.brackets.is_none()) {
            // `passes: [Rooms()]` is natural to write, so the message shows what is missing.
            for field in fields {
                if let Slot::Choice(choice) = field.value.slot()
                    && choice.variants().iter().any(|known| known.name == tree.word)
                {
                    return Err(format!(
                        "an entry is written `({}: {}(…))`",
                        field.name, tree.word
                    ));
                }
            }
            return Err("expected parameters in round brackets, such as (count: 5)".into());
        }
        if self.notation == Notation::Serde && !has_keys(tree) {
            self.each(fields.into_iter().map(|field| field.value.slot()), &tree.inner);
            return Ok(());
        }
        let mut is_read = vec![false; fields.len()];
        for (position, value) in tree.inner.iter().enumerate() {
            let index = fields.iter().position(|field| Some(field.name) == value.key.as_deref());
            if let Some(index) = index.filter(|&index| !is_read[index]) {
                is_read[index] = true;
                let (step, slot) = (Step::Field(fields[index].name), fields[index].value.slot());
                self.part(step, value.at, |reader| reader.value(slot, value));
                continue;
            }
            self.part(Step::Item(position), value.key_at, |reader| match &value.key {
                Some(key) if index.is_some() => Err(format!("`{key}` is given twice")),
                Some(key) => {
                    let known = fields.iter().map(|field| field.name);
                    reader.report(value.key_at, unknown("parameter", key, known));
                    Ok(())
                }
                None if value.literal::<f64>().is_some() => Err(format!(
                    "expected a parameter's name, and found `{value}`; a fraction is written 0.5"
                )),
                None => Err("expected a parameter's name and a colon".into()),
            });
        }
        Ok(())
    }
}

fn has_keys(tree: &Tree) -> bool {
    tree.inner.iter().any(|value| value.key.is_some())
}

/// Has `ron` read a number, a flag or a text. `expected` says which, for the message.
fn literal<T: DeserializeOwned>(tree: &Tree, expected: &str) -> Result<T, String> {
    let word = if tree.brackets.is_none() { &tree.word } else { "" };
    ron_text::deserialize(word).map_err(|error| match error.code {
        Error::IntegerOutOfBounds => "this number is negative or too large".into(),
        Error::InvalidEscape(cause) => {
            format!("{}; a backslash is written \\\\", cause.to_lowercase())
        }
        _ => format!("expected {expected}"),
    })
}

fn text(tree: &Tree) -> Result<String, String> {
    literal(tree, "text in double quotes")
}

/// Reads a range that is written as one number for both ends.
fn read_both_ends(ends: [&mut dyn Number; 2], tree: &Tree) -> Result<(), String> {
    let end = match (tree.literal(), ends[0].kind()) {
        (Some(Property::Whole(end)), NumberKind::Unsigned) if u32::try_from(end).is_ok() => {
            end as f64
        }
        (Some(Property::Whole(end)), NumberKind::Signed) if i32::try_from(end).is_ok() => {
            end as f64
        }
        (Some(Property::Whole(end)), NumberKind::Real) => end as f64,
        (Some(Property::Real(end)), NumberKind::Real) => end,
        (Some(Property::Whole(_) | Property::Real(_)), NumberKind::Unsigned) => {
            return Err("expected a whole number of 0 or more".into());
        }
        (Some(Property::Whole(_) | Property::Real(_)), _) => {
            return Err("expected a whole number".into());
        }
        _ => return Err("expected a number, or a range such as (4, 9)".into()),
    };
    ends.into_iter().for_each(|number| number.set(end));
    Ok(())
}

//! Formulas such as `wealth + 2 * depth`, and the variables that they name. See docs/formulas.md.
//!
//! MiniJinja parses and works them out. It is given only arithmetic that is exact or comes from `libm`, so
//! that a result is the same on every platform, and no text or list, so that no formula can run for long.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, LazyLock},
};

use minijinja::{Environment, Value, value::ValueKind};

use super::{Properties, Property, words::unknown};

const MOST_VARIABLES: usize = 256;
const LONGEST_FORMULA: usize = 1024;
const KEYWORDS: [&str; 7] = ["and", "or", "not", "if", "else", "true", "false"];

/// A function's name, how many numbers it takes, and what it does.
type Function = (&'static str, usize, fn(&[f64]) -> f64);

const FUNCTIONS: [Function; 9] = [
    ("min", 2, |it| if it[1] < it[0] { it[1] } else { it[0] }),
    ("max", 2, |it| if it[1] > it[0] { it[1] } else { it[0] }),
    ("clamp", 3, |it| it[0].max(it[1]).min(it[2])),
    ("abs", 1, |it| it[0].abs()),
    ("round", 1, |it| it[0].round()),
    ("floor", 1, |it| it[0].floor()),
    ("ceil", 1, |it| it[0].ceil()),
    ("sqrt", 1, |it| libm::sqrt(it[0])),
    ("pow", 2, |it| libm::pow(it[0], it[1])),
];

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::empty();
    for (name, count, function) in FUNCTIONS {
        environment.add_function(name, move |numbers: minijinja::value::Rest<f64>| {
            let misuse = || format!("`{name}` takes {}", super::words::counted(count, "number"));
            let misuse = || minijinja::Error::new(minijinja::ErrorKind::MissingArgument, misuse());
            (numbers.len() == count).then(|| function(&numbers)).ok_or_else(misuse)
        });
    }
    environment
});

/// What a formula gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Number(f64),
    Flag(bool),
    Text(String),
    /// The two ends of a range, or the two sides of a size.
    Pair([f64; 2]),
}

/// Texts and pairs go through a formula as objects, on which no operator works.
impl minijinja::value::Object for Answer {
    fn repr(self: &Arc<Self>) -> minijinja::value::ObjectRepr {
        minijinja::value::ObjectRepr::Plain
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => (number as f32).fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(ref text) => write!(f, "'{text}'"),
            Self::Pair([first, second]) => write!(f, "({}, {})", first as f32, second as f32),
        }
    }
}

/// The text that a formula stands for, if it is just a text in single quotes.
pub fn quoted_text(formula: &str) -> Option<&str> {
    formula.trim().strip_prefix('\'')?.strip_suffix('\'').filter(|text| !text.contains('\''))
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn is_function(word: &str) -> bool {
    FUNCTIONS.iter().any(|(name, ..)| *name == word)
}

/// The names of the variables in a formula.
pub fn names_in(formula: &str) -> impl Iterator<Item = &str> {
    let formula = if quoted_text(formula).is_some() { "" } else { formula };
    let words = formula.split(|letter| !is_in_name(letter));
    let names = words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()));
    names.filter(|name| !KEYWORDS.contains(name) && !is_function(name))
}

/// A formula in which a variable has another name.
pub fn renamed(formula: &str, from: &str, to: &str) -> String {
    let rename = |part: &str| match part.strip_prefix(from) {
        Some(rest) if !rest.starts_with(is_in_name) => format!("{to}{rest}"),
        _ => part.into(),
    };
    match quoted_text(formula) {
        Some(_) => formula.into(),
        None => formula.split_inclusive(|letter| !is_in_name(letter)).map(rename).collect(),
    }
}

/// Why a formula has more than plain arithmetic, if it has.
fn refusal(formula: &str) -> Option<String> {
    if formula.len() > LONGEST_FORMULA {
        return Some(format!("a formula holds at most {LONGEST_FORMULA} bytes"));
    } else if formula.contains("**") || formula.contains('^') {
        return Some("write a power as pow(base, exponent)".into());
    }
    // For each open bracket, whether it may hold a comma.
    let mut brackets = Vec::new();
    for (at, letter) in formula.char_indices() {
        match letter {
            '(' if formula[at + 1..].trim_start().starts_with(')') => {
                return Some("these brackets are empty".into());
            }
            '(' => {
                let before = formula[..at].trim_end();
                let word = before.rsplit(|letter| !is_in_name(letter)).next().unwrap_or_default();
                brackets.push(is_function(word) || at == 0 && formula.ends_with(')'));
            }
            ')' if brackets.pop() == Some(true)
                && brackets.is_empty()
                && formula.starts_with('(') =>
            {
                // The bracket that the formula begins with is a pair only if it ends the formula too.
                let inside = &formula[1..at];
                let mut depth = 0;
                let is_pair = inside.chars().any(|letter| {
                    depth += i32::from(letter == '(') - i32::from(letter == ')');
                    letter == ',' && depth == 0
                });
                if is_pair && at + 1 < formula.len() {
                    return Some("a pair such as (4, 9) must be the whole formula".into());
                }
            }
            ',' if brackets.last() != Some(&true) => {
                return Some("a comma belongs in a function, or in a pair such as (4, 9)".into());
            }
            '&' | '|' => return Some("write `and` and `or` as words".into()),
            '\'' | '"' => return Some("a text such as 'lava' must be the whole formula".into()),
            _ if is_in_name(letter)
                || letter.is_whitespace()
                || "+-*/%<>=!.,)".contains(letter) => {}
            _ => return Some(format!("{letter:?} has no meaning in a formula")),
        }
    }
    None
}

/// The variables that hold at one place of a stack.
#[derive(Clone, Default)]
pub struct Variables {
    /// The numbers that every formula knows, such as the depth.
    given: [(&'static str, u32); 4],
    /// A variable whose own formula is wrong has no answer.
    defined: Arc<BTreeMap<String, Option<Answer>>>,
}

/// What is wrong with a variable, and its index in its list.
pub type VariableProblem = (usize, String);

impl Variables {
    pub fn new(given: [(&'static str, u32); 4]) -> Self {
        Self { given, defined: Arc::default() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.defined.keys().map(String::as_str).chain(self.given.map(|(name, _)| name))
    }

    pub fn get(&self, name: &str) -> Result<Answer, String> {
        match (self.defined.get(name), self.given.iter().find(|(given, _)| *given == name)) {
            (Some(answer), _) => answer.clone().ok_or_else(|| format!("`{name}` has no value")),
            (None, Some(&(_, number))) => Ok(Answer::Number(number.into())),
            (None, None) => Err(unknown("variable", name, self.names())),
        }
    }

    /// These variables and some more, which may name each other. One that names itself means the one
    /// that it hides.
    pub fn with(&self, more: &Properties) -> (Self, Vec<VariableProblem>) {
        let (mut variables, mut problems) = (self.clone(), Vec::new());
        if more.len() > MOST_VARIABLES {
            return (variables, vec![(0, format!("the limit is {MOST_VARIABLES} variables"))]);
        }
        let mut waiting = Vec::from_iter(more.iter().enumerate());
        while !waiting.is_empty() {
            let awaited = |&(_, (own, value)): &(usize, (&String, &Property))| {
                let Property::Text(formula) = value else { return None };
                let others =
                    names_in(formula).filter(|name| name != own || self.get(name).is_err());
                others.filter_map(|name| waiting.iter().position(|it| it.1.0 == name)).next()
            };
            // Following what each waits for leads to one that is ready, or else round a circle.
            let mut chain = vec![0];
            let circle = loop {
                let Some(next) = awaited(&waiting[chain[chain.len() - 1]]) else { break None };
                if let Some(first) = chain.iter().position(|&earlier| earlier == next) {
                    let names = chain[first..].iter().chain([&next]).map(|&it| waiting[it].1.0);
                    break Some(super::words::joined(names.map(|it| format!("`{it}`")), " needs "));
                }
                chain.push(next);
            };
            let (index, (name, value)) = waiting.remove(chain[chain.len() - 1]);
            let answer = match circle {
                Some(circle) => Err(format!("these variables go round in a circle: {circle}")),
                None => self.name_problem(name).map_or_else(|| variables.value_of(value), Err),
            };
            let answer =
                answer.map_err(|cause| problems.push((index, format!("`{name}`: {cause}"))));
            Arc::make_mut(&mut variables.defined).insert(name.clone(), answer.ok());
        }
        (variables, problems)
    }

    fn name_problem(&self, name: &str) -> Option<String> {
        if self.given.iter().any(|(given, _)| *given == name)
            || KEYWORDS.contains(&name)
            || is_function(name)
        {
            return Some("formulas already use this name; choose another".into());
        }
        (names_in(name).next() != Some(name))
            .then(|| "a name is a letter, and then letters, digits or `_`".into())
    }

    /// The answer for a value as a project writes it, where a text is a formula.
    pub fn value_of(&self, value: &Property) -> Result<Answer, String> {
        match *value {
            Property::Flag(flag) => Ok(Answer::Flag(flag)),
            Property::Whole(number) => Ok(Answer::Number(number as f64)),
            Property::Real(number) => Ok(Answer::Number(number)),
            Property::Text(ref formula) => self.work_out(formula),
            Property::List(_) => Err("a list is no number, truth or formula".into()),
        }
    }

    pub fn work_out(&self, formula: &str) -> Result<Answer, String> {
        let formula = formula.trim();
        if let Some(text) = quoted_text(formula) {
            return Ok(Answer::Text(text.into()));
        } else if let Some(cause) = refusal(formula) {
            return Err(cause);
        }
        let known = names_in(formula).map(|name| {
            Ok(match self.get(name)? {
                Answer::Number(number) => (name, Value::from(number)),
                Answer::Flag(flag) => (name, Value::from(flag)),
                other => (name, Value::from_object(other)),
            })
        });
        let context = Value::from_pairs(known.collect::<Result<Vec<_>, String>>()?);
        let value = ENVIRONMENT.compile_expression(formula).and_then(|it| it.eval(context));
        let value = value.map_err(|error| {
            let cause = error.detail().map_or_else(|| error.kind().to_string(), String::from);
            format!("cannot work out `{formula}`: {cause}")
        })?;
        answer_of(&value).ok_or_else(|| format!("`{formula}` gives no finite number here"))
    }
}

fn answer_of(value: &Value) -> Option<Answer> {
    let number = |value: Value| f64::try_from(value).ok().filter(|number| number.is_finite());
    match value.kind() {
        ValueKind::Bool => Some(Answer::Flag(value.is_true())),
        ValueKind::Number => number(value.clone()).map(Answer::Number),
        ValueKind::Seq => {
            let numbers = value.try_iter().ok()?.map(number).collect::<Option<Vec<_>>>()?;
            numbers.try_into().ok().map(Answer::Pair)
        }
        _ => value.downcast_object_ref::<Answer>().cloned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(defined: &[(&str, Property)]) -> (Variables, Vec<VariableProblem>) {
        let given = [("depth", 6), ("floors", 10), ("width", 80), ("height", 50)];
        Variables::new(given).with(&defined.iter().map(|it| (it.0.into(), it.1.clone())).collect())
    }

    #[test]
    fn formulas_give_what_a_designer_expects() {
        let defined =
            [("wealth", 4.into()), ("liquid", "'lava'".into()), ("a", "wealth / 8".into())];
        let (variables, problems) = with(&defined);
        assert_eq!(problems, []);
        let cases = [
            ("wealth + 2 * depth", "16"),
            ("1 / 2 + a", "1"),
            ("depth % 3 == 0 and not wealth > 4", "true"),
            ("7 // 2", "3"),
            ("1 if depth < 3 else 2.5", "2.5"),
            ("(wealth, max(wealth, depth) + 1)", "(4, 7)"),
            ("(1 + 2) * min(3, 4)", "9"),
            ("clamp(pow(2, depth), 0, 1e1)", "10"),
            ("liquid if depth > 5 else a", "'lava'"),
        ];
        for (formula, answer) in cases {
            assert_eq!(variables.work_out(formula).unwrap().to_string(), answer, "{formula}");
        }
    }

    #[test]
    fn a_bad_formula_says_why() {
        let (variables, _) = with(&[("wealth", 4.into()), ("liquid", "'lava'".into())]);
        let cases = [
            ("1 if true else welth", "unknown variable `welth`; the nearest is `wealth`"),
            ("wealth +", "cannot work out `wealth +`"),
            ("depth ** 2", "pow(base, exponent)"),
            ("depth > 1 && true", "`and`"),
            ("min(1)", "`min` takes 2 numbers"),
            ("sqrt(-1)", "no finite number"),
            ("1 if false", "no finite number"),
            ("liquid * 99999999", "cannot work out"),
            ("(0, 0) * (99999999999)", "must be the whole formula"),
            ("1 + (0, 0)", "a comma belongs"),
            ("'a' * 99999999", "must be the whole formula"),
            ("( ) * 99999999999", "brackets are empty"),
            ("[1]", "'[' has no meaning"),
            (&format!("{}1{}", "(".repeat(500), ")".repeat(500)), "cannot work out"),
        ];
        for (formula, cause) in cases {
            let message = variables.work_out(formula).unwrap_err();
            assert!(message.contains(cause), "{formula}: {message}");
        }
        assert!(variables.work_out("1 / (depth - 6)").is_err());
    }

    #[test]
    fn a_circle_is_named_and_an_inner_variable_may_build_on_the_one_that_it_hides() {
        let (_, problems) = with(&[("a", "b".into()), ("b", "c + 1".into()), ("c", "b".into())]);
        let circle = "`c`: these variables go round in a circle: `b` needs `c` needs `b`";
        assert_eq!(problems[0], (2, circle.into()));
        assert!(with(&[("a", "a + 1".into())]).1[0].1.contains("`a` needs `a`"));
        assert!(with(&[("depth", 1.into())]).1[0].1.contains("already use this name"));
        let inner = Properties::from([("a".into(), "a * 2".into())]);
        assert_eq!(with(&[("a", 3.into())]).0.with(&inner).0.get("a"), Ok(Answer::Number(6.0)));
    }
}

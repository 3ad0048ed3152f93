//! Lays a project out for people and for diffs: a line for each pass and each drawn row.

use super::outline::Part;
use crate::params::ron_text;

const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";

pub fn text(name: &str, value: &impl serde::Serialize) -> String {
    let line = format!("{name}{}", ron_text::write(value));
    let mut text = String::new();
    match Part::read(&line) {
        Ok(outline) => lay_out(&line, &outline, 0, &mut text),
        Err(_) => text.push_str(&line),
    }
    text + "\n"
}

fn lay_out(line: &str, part: &Part, depth: usize, text: &mut String) {
    let start = text.len();
    text.push_str(&INDENT.repeat(depth));
    text.extend(part.key.into_iter().flat_map(|key| [key, ": "]));
    let is_long = text.len() - start + part.span.len() >= LINE_WIDTH;
    match part.bracket {
        Some(bracket) if depth == 0 || is_long || has_vertical_list(line, part) => {
            text.extend([&line[part.span.start..=bracket], "\n"]);
            for inner in &part.inner {
                lay_out(line, inner, depth + 1, text);
                text.push_str(",\n");
            }
            text.extend([&INDENT.repeat(depth), &line[part.span.end - 1..part.span.end]]);
        }
        _ => text.push_str(&line[part.span.clone()]),
    }
}

/// Whether a part is or contains a list that reads best with one item on each line.
fn has_vertical_list(line: &str, part: &Part) -> bool {
    let is_list = part.bracket.is_some_and(|bracket| line[bracket..].starts_with('['));
    let has_records = part.inner.iter().any(|inner| inner.inner.iter().any(|x| x.key.is_some()));
    let is_column = match part.key {
        Some("rows" | "stamp" | "sample" | "passes") => !part.inner.is_empty(),
        _ => has_records && part.inner.len() > 1,
    };
    (is_list && is_column) || part.inner.iter().any(|inner| has_vertical_list(line, inner))
}

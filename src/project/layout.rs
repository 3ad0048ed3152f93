//! Lays a project out for people and for diffs: a line for each pass and each drawn row.

use crate::params::{Brackets, Comments, Tree};

const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";

pub fn lay_out(tree: &Tree) -> String {
    let mut text = String::new();
    write_value(tree, 0, &mut text);
    text
}

fn write_value(tree: &Tree, depth: usize, text: &mut String) {
    let indent = INDENT.repeat(depth);
    write_comments(&tree.comments.above, &indent, text);
    let key = tree.key.as_ref().map_or(String::new(), |key| format!("{key}: "));
    let line = format!("{indent}{key}{tree}");
    match tree.brackets.map(Brackets::pair) {
        Some([open, close]) if depth == 0 || line.len() >= LINE_WIDTH || needs_lines(tree) => {
            *text += &format!("{indent}{key}{}{open}\n", tree.word);
            tree.inner.iter().for_each(|value| write_value(value, depth + 1, text));
            *text += &format!("{indent}{close}");
        }
        _ => *text += &line,
    }
    *text += if depth == 0 { "" } else { "," };
    match tree.comments.beside.split_once('\n') {
        Some((first, others)) => {
            text.extend([" ", first, "\n"]);
            write_comments(others, &indent, text);
        }
        None => text.push('\n'),
    }
    write_comments(&tree.comments.below, &indent, text);
}

/// Indents the first line of each comment. The later lines of a block comment stay as they are.
fn write_comments(comments: &str, indent: &str, text: &mut String) {
    for line in comments.lines() {
        text.extend([if line.starts_with('/') { indent } else { "" }, line, "\n"]);
    }
}

/// Whether a value holds a comment, or a list that reads best with one item on each line.
fn needs_lines(tree: &Tree) -> bool {
    let has_records = tree.inner.iter().any(|item| item.inner.iter().any(|it| it.key.is_some()));
    let is_column = match tree.key.as_deref() {
        Some("rows" | "sample" | "passes") => !tree.inner.is_empty(),
        _ => has_records && tree.inner.len() > 1,
    };
    let has_comments = |Comments { above, beside, below }: &Comments| {
        [above, beside, below].iter().any(|comments| !comments.is_empty())
    };
    (tree.brackets == Some(Brackets::Square) && is_column)
        || tree.inner.iter().any(|value| has_comments(&value.comments) || needs_lines(value))
}

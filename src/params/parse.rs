//! Parses RON text into a [`Tree`], in one pass.
//!
//! `ron`'s own tree drops the names of variants, positions and comments. So this finds the structure,
//! and leaves each literal as it is written, for `ron` to read once its type is known.

use std::mem::take;

use super::{Brackets, TextProblem, Tree};

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];
const DEEPEST_NESTING: usize = 32;
/// This limit and the next keep the tree of a hostile file small. No valid project comes near them.
const MOST_INNER: usize = 16_384;
const MOST_VALUES: usize = 1_000_000;

impl Tree {
    pub fn parse(text: &str) -> Result<Self, TextProblem> {
        let mut parser = Parser { text, at: 0, values: 0, comments: String::new() };
        parser.skip_attributes()?;
        if parser.rest().is_empty() {
            return Err(TextProblem::new(0, "the file is empty; a project begins with `Project(`"));
        }
        let mut tree = parser.value(0)?;
        parser.skip_blank()?;
        if tree.key.is_some() || !parser.rest().is_empty() {
            let at = if tree.key.is_some() { tree.key_at } else { parser.at };
            return Err(TextProblem::new(at, "this stands outside all brackets"));
        }
        tree.comments.below = parser.comments;
        Ok(tree)
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    values: usize,
    /// The comments that have been skipped and that no value has taken yet.
    comments: String,
}

/// RON counts the marks of writing direction as white space.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Skips the likes of `#![enable(implicit_some)]`. A project reads the same with any of them.
    fn skip_attributes(&mut self) -> Result<(), TextProblem> {
        self.skip_blank()?;
        while self.rest().starts_with('#') {
            while !self.rest().is_empty() && !self.eat(']')? {
                self.skip_blank()?;
                if self.word()?.is_empty() {
                    self.at += self.rest().chars().next().map_or(0, char::len_utf8);
                }
            }
            self.skip_blank()?;
        }
        Ok(())
    }

    fn skip_blank(&mut self) -> Result<(), TextProblem> {
        self.skip_comments_and(is_blank)
    }

    fn skip_comments_and(&mut self, is_skipped: impl Fn(char) -> bool) -> Result<(), TextProblem> {
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(&is_skipped).len();
            let length = match self.rest().as_bytes() {
                [b'/', b'/', ..] => self.rest().find(LINE_ENDS).unwrap_or(self.rest().len()),
                [b'/', b'*', ..] => self.block_comment_length()?,
                _ => return Ok(()),
            };
            self.comments.extend([self.rest()[..length].trim_end(), "\n"]);
            self.at += length;
        }
    }

    fn block_comment_length(&self) -> Result<usize, TextProblem> {
        let (mut length, mut depth) = (0, 0);
        while length == 0 || depth > 0 {
            (length, depth) = match self.rest().as_bytes()[length..] {
                [b'/', b'*', ..] => (length + 2, depth + 1),
                [b'*', b'/', ..] => (length + 2, depth - 1),
                [] => return Err(TextProblem::new(self.at, "this comment is never closed")),
                _ => (length + 1, depth),
            };
        }
        Ok(length)
    }

    /// The next character that is no blank and in no comment.
    fn peek(&mut self) -> Result<Option<char>, TextProblem> {
        let (at, comments) = (self.at, self.comments.len());
        self.skip_blank()?;
        let next = self.rest().chars().next();
        self.at = at;
        self.comments.truncate(comments);
        Ok(next)
    }

    /// Moves past a punctuation mark if it is next, and returns whether it was.
    fn eat(&mut self, mark: char) -> Result<bool, TextProblem> {
        let is_next = self.peek()? == Some(mark);
        if is_next {
            self.skip_blank()?;
            self.at += 1;
        }
        Ok(is_next)
    }

    /// Takes a name, a number or a quoted text. The result is empty if none is next.
    fn word(&mut self) -> Result<&'a str, TextProblem> {
        let rest = self.rest();
        let end = rest.find(|letter| {
            matches!(letter, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '/' | '"' | '\'')
                || is_blank(letter)
        });
        let (prefix, after) = rest.split_at(end.unwrap_or(rest.len()));
        let raw_hashes = prefix.strip_prefix('r').filter(|it| it.bytes().all(|byte| byte == b'#'));
        let quoted = match (after.chars().next(), raw_hashes) {
            (Some('"'), Some(hashes)) => {
                after[1..].find(&format!("\"{hashes}")).map(|end| end + hashes.len() + 2)
            }
            (Some(quote @ ('"' | '\'')), _) if matches!(prefix, "" | "b") => {
                let mut is_escaped = false;
                let closes = |letter: char| {
                    let closes = letter == quote && !is_escaped;
                    is_escaped = letter == '\\' && !is_escaped;
                    closes
                };
                after[1..].find(closes).map(|end| end + 2)
            }
            _ => Some(0),
        };
        let quoted =
            quoted.ok_or_else(|| TextProblem::new(self.at, "this quote is never closed"))?;
        let word = &rest[..prefix.len() + quoted];
        self.at += word.len();
        // `r#count` is another way to write the name `count`.
        Ok(if quoted == 0 { word.trim_start_matches("r#") } else { word })
    }

    fn value(&mut self, depth: usize) -> Result<Tree, TextProblem> {
        let mut tree = Tree { key_at: self.at, at: self.at, ..Tree::default() };
        tree.word = self.word()?.into();
        if self.eat(':')? {
            self.skip_blank()?;
            (tree.key, tree.at) = (Some(take(&mut tree.word)), self.at);
            tree.word = self.word()?.into();
        }
        let next = self.peek()?;
        let kinds = [Brackets::Round, Brackets::Square, Brackets::Curly];
        tree.brackets = kinds.into_iter().find(|kind| next == Some(kind.pair()[0]));
        tree.comments.above = take(&mut self.comments);
        match (tree.brackets, next) {
            (Some(brackets), _) => tree.inner = self.inner(brackets, depth + 1)?,
            (None, Some(next)) if tree.word.is_empty() => {
                return Err(TextProblem::new(
                    self.at,
                    format!("found `{next}` where a value should be"),
                ));
            }
            (None, _) => {}
        }
        Ok(without_some(tree))
    }

    /// Parses a pair of brackets, and returns the values between them.
    fn inner(&mut self, brackets: Brackets, depth: usize) -> Result<Vec<Tree>, TextProblem> {
        self.skip_blank()?;
        let (open, [_, close]) = (self.at, brackets.pair());
        let (mut inner, mut has_comma) = (Vec::<Tree>::new(), true);
        self.at += 1;
        loop {
            self.skip_blank()?;
            let (at, message) = match self.rest().chars().next() {
                _ if depth > DEEPEST_NESTING => {
                    (open, format!("brackets nest deeper than the limit of {DEEPEST_NESTING}"))
                }
                None => {
                    (open, "the file ends before this bracket is closed; is it cut off?".into())
                }
                Some(next) if next == close => break,
                Some(stray @ (')' | ']' | '}' | '/')) => {
                    (self.at, format!("found `{stray}` where `{close}` should be"))
                }
                Some('=') => (self.at, "a name and its value have `:` between them".into()),
                Some(_) if !has_comma => (self.at, "expected a comma before this".into()),
                Some(_) if inner.len() == MOST_INNER => (
                    open,
                    format!("these brackets hold more than the limit of {MOST_INNER} values"),
                ),
                Some(_) if self.values == MOST_VALUES => {
                    (self.at, format!("the file is past the limit of {MOST_VALUES} values in all"))
                }
                Some(_) => {
                    self.values += 1;
                    let value = inner.push_mut(self.value(depth)?);
                    has_comma = self.eat(',')?;
                    self.skip_comments_and(|letter| {
                        !LINE_ENDS.contains(&letter) && is_blank(letter)
                    })?;
                    value.comments.beside = take(&mut self.comments);
                    continue;
                }
            };
            return Err(TextProblem::new(at, message));
        }
        self.at += 1;
        if let Some(last) = inner.last_mut() {
            last.comments.below = take(&mut self.comments);
        }
        Ok(inner)
    }
}

/// Turns `Some(5)` into `5`, and `Some(4, 9)` into `(4, 9)`, which mean the same.
fn without_some(mut tree: Tree) -> Tree {
    if tree.word != "Some" || tree.brackets != Some(Brackets::Round) {
        return tree;
    }
    tree.word.clear();
    if !matches!(tree.inner[..], [Tree { key: None, .. }]) {
        return tree;
    }
    let Tree { word, brackets, inner, comments, at, .. } = tree.inner.remove(0);
    tree.comments.above.extend([comments.above, comments.beside, comments.below]);
    Tree { word, brackets, inner, at, ..tree }
}

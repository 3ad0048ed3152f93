//! The bracket structure of RON text, with positions.
//!
//! `ron` reads the values. This finds where they stand, so that a problem found later can be
//! given a line and a column, and so that saved text can be laid out.

use std::ops::Range;

use crate::params::Step;

const DEEPEST_NESTING: usize = 32;
/// This limit and the next keep the outline of a hostile file small. No valid project comes near
/// them.
const MOST_INNER: usize = 16_384;
const MOST_PARTS: usize = 1_000_000;

/// One value, such as `4`, `count: (4, 9)` or `Rooms(…)`.
#[derive(Default)]
pub struct Part<'a> {
    pub key: Option<&'a str>,
    /// The byte range of the whole value, without its key.
    pub span: Range<usize>,
    /// The byte offset of the opening bracket, if the value has one.
    pub bracket: Option<usize>,
    pub inner: Vec<Part<'a>>,
}

/// The byte offset of an error in the text, and its message.
pub type SyntaxError = (usize, String);

impl<'a> Part<'a> {
    /// Parses the outline of the first value in `text`.
    pub fn read(text: &'a str) -> Result<Self, SyntaxError> {
        let mut scanner = Scanner { text, at: 0, parts: 0 };
        scanner.skip_blank()?;
        while scanner.rest().starts_with("#!") {
            scanner.at += scanner.rest().find(']').map_or(2, |end| end + 1);
            scanner.skip_blank()?;
        }
        if scanner.rest().is_empty() {
            return Err((0, "the file is empty; a project begins with `Project(`".into()));
        }
        scanner.part(0)
    }

    pub fn field(&self, key: &str) -> Option<&Self> {
        self.inner.iter().find(|part| part.key == Some(key))
    }

    /// The value at the end of a path. If the text lacks it, the deepest value along the path that
    /// it has.
    pub fn follow(&self, path: &[Step]) -> &Self {
        let Some((step, rest)) = path.split_first() else { return self };
        let next = match *step {
            Step::Field(key) => self.field(key),
            Step::Item(index) => self.inner.get(index),
        };
        next.map_or(self, |next| next.follow(rest))
    }

    /// The innermost value that has a key and contains this byte offset.
    pub fn keyed_at(&self, byte: usize) -> Option<&Self> {
        let inner = self.inner.iter().find(|part| part.span.contains(&byte));
        inner.and_then(|part| part.keyed_at(byte)).or(self.key.map(|_| self))
    }
}

/// Whether a text has a comment outside its quotes.
pub fn has_comments(text: &str) -> bool {
    let mut scanner = Scanner { text, at: 0, parts: 0 };
    while let Some(next) = scanner.rest().chars().next() {
        let before = scanner.at;
        if scanner.rest().starts_with("//") || scanner.rest().starts_with("/*") {
            return true;
        }
        if scanner.skip_atom().is_err() || scanner.at == before {
            scanner.at = before + next.len_utf8();
        }
    }
    false
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    parts: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_blank(&mut self) -> Result<(), SyntaxError> {
        loop {
            self.at = self.text.len() - self.rest().trim_start().len();
            if self.rest().starts_with("//") {
                self.at += self.rest().find('\n').unwrap_or(self.rest().len());
            } else if self.rest().starts_with("/*") {
                self.skip_block_comment()?;
            } else {
                return Ok(());
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result<(), SyntaxError> {
        let (start, mut depth) = (self.at, 0);
        loop {
            let (change, length) = match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                [] => return Err((start, "this comment is never closed".into())),
                _ => (0, 1),
            };
            (depth, self.at) = (depth + change, self.at + length);
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Skips a name, a number or a quoted text, if one is next.
    fn skip_atom(&mut self) -> Result<(), SyntaxError> {
        let rest = self.rest();
        let word = rest.find(|c: char| c.is_whitespace() || "()[]{},:/\"'".contains(c));
        let (word, after) = rest.split_at(word.unwrap_or(rest.len()));
        let length = match after.chars().next() {
            Some('"') if word.starts_with('r') && word[1..].bytes().all(|byte| byte == b'#') => {
                after[1..].find(&format!("\"{}", &word[1..])).map(|end| end + word.len() + 1)
            }
            Some(quote @ ('"' | '\'')) if word.is_empty() => {
                let mut is_escaped = false;
                let closes = |c: char| {
                    let closes = c == quote && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    closes
                };
                after[1..].find(closes).map(|end| end + 2)
            }
            _ => Some(0),
        };
        self.at += word.len() + length.ok_or((self.at, "this quote is never closed".into()))?;
        Ok(())
    }

    fn part(&mut self, depth: usize) -> Result<Part<'a>, SyntaxError> {
        let mut part = Part { span: self.at..self.at, ..Part::default() };
        loop {
            self.skip_atom()?;
            part.span.end = self.at;
            self.skip_blank()?;
            if part.key.is_some() || !self.rest().starts_with(':') {
                break;
            }
            self.at += 1;
            self.skip_blank()?;
            (part.key, part.span) = (Some(&self.text[part.span]), self.at..self.at);
        }
        let close = match self.rest().chars().next() {
            Some('(') => ')',
            Some('[') => ']',
            Some('{') => '}',
            _ => return Ok(part),
        };
        let open = self.at;
        if depth >= DEEPEST_NESTING {
            return Err((
                open,
                format!("brackets nest deeper than the limit of {DEEPEST_NESTING}"),
            ));
        }
        self.at += 1;
        loop {
            self.skip_blank()?;
            match self.rest().chars().next() {
                None => {
                    let cut_off = "the file ends before this bracket is closed; is it cut off?";
                    return Err((open, cut_off.into()));
                }
                Some(next) if next == close => break,
                Some(',') => self.at += 1,
                Some(stray @ (')' | ']' | '}' | '/')) => {
                    return Err((self.at, format!("found `{stray}` where `{close}` should be")));
                }
                Some(_) if part.inner.len() == MOST_INNER => {
                    return Err((
                        open,
                        format!("these brackets hold more than the limit of {MOST_INNER} values"),
                    ));
                }
                Some(_) if self.parts == MOST_PARTS => {
                    return Err((
                        self.at,
                        format!("the file is past the limit of {MOST_PARTS} values in all"),
                    ));
                }
                Some(_) => {
                    self.parts += 1;
                    part.inner.push(self.part(depth + 1)?);
                }
            }
        }
        self.at += 1;
        (part.bracket, part.span.end) = (Some(open), self.at);
        Ok(part)
    }
}

#[test]
fn slashes_in_quotes_are_no_comment() {
    assert!(!has_comments(r#"(name: "a // b", glyph: '/', rule: "B3/S23")"#));
    assert!(has_comments("(name: \"a\") // b") && has_comments("(/* a */)"));
}

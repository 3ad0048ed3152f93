//! Finds the mistakes of a project's text after its first, by reading it again without each in turn.

use std::ops::Range;

use super::{Source, outline::Part};

/// A larger text is not read again, so that its refusal stays quick.
const LARGEST_REREAD: usize = 1 << 20;
const MOST_REREADS: usize = 12;

/// Something wrong, and the byte of the text at which it is.
pub struct Mistake {
    pub byte: usize,
    pub message: String,
}

impl From<(usize, String)> for Mistake {
    fn from((byte, message): (usize, String)) -> Self {
        Self { byte, message }
    }
}

/// The part of a text that is left out to get past a mistake.
struct Omission {
    bytes: Range<usize>,
    /// Where the project may seem to have a problem only for want of that part.
    doubtful: Vec<Range<usize>>,
}

impl Source {
    /// These mistakes, and as many more as can be found, in the order of the text.
    pub(super) fn with_later_mistakes(&self, mut latest: Vec<Mistake>) -> Vec<Mistake> {
        let (mut text, mut all, mut doubtful) = (self.text().to_owned(), Vec::new(), Vec::new());
        for _ in 0..if text.len() <= LARGEST_REREAD { MOST_REREADS } else { 0 } {
            let Ok(outline) = Part::read(&text) else { break };
            let omissions = latest.iter().map(|it| Omission::of(&text, &outline, it.byte));
            let Some(omissions) = omissions.collect::<Option<Vec<_>>>() else { break };
            for omission in omissions {
                text.replace_range(omission.bytes.clone(), &" ".repeat(omission.bytes.len()));
                doubtful.extend(omission.doubtful);
            }
            all.append(&mut latest);
            let rest = self.with_text(&text);
            match rest.parse() {
                Ok(project) => {
                    let is_sure = |it: &Mistake| !doubtful.iter().any(|at| at.contains(&it.byte));
                    let problems = rest.locate(&project, project.problems().all());
                    all.extend(problems.into_iter().filter(is_sure));
                    break;
                }
                Err(mistakes) => latest = mistakes,
            }
        }
        all.append(&mut latest);
        all.sort_by_key(|it| it.byte);
        all.dedup_by_key(|it| (it.byte, it.message.clone()));
        all
    }
}

impl Omission {
    /// The innermost `key: value` or item of a list that has this byte, with its comma.
    fn of(text: &str, outline: &Part, byte: usize) -> Option<Self> {
        let start = |part: &Part| part.key.map_or(part.span.start, |it| offset_in(text, it));
        let has_byte = |part: &&Part| (start(part)..=part.span.end).contains(&byte);
        let path = std::iter::successors(Some(outline), |part| part.inner.iter().find(has_byte));
        let path = Vec::from_iter(path);
        let is_list = |part: &Part| part.bracket.is_some_and(|at| text[at..].starts_with('['));
        let [outer, part] =
            *path.array_windows().rfind(|[outer, part]| part.key.is_some() || is_list(outer))?;
        let next = outer.inner.iter().map(start).find(|&at| at > part.span.start);
        let bytes = start(part)..next.unwrap_or(outer.span.end - 1);
        let is_numeric = text[part.span.clone()].chars().all(|it| "0123456789.-(), ".contains(it));
        let doubtful = match path[1..] {
            [top, ..] if top.key == Some("format") => return None,
            [top, ..] if matches!(top.key, Some("require" | "exports")) => Vec::new(),
            // A pass's numbers matter to no other pass's check. Anything else may, for those after it.
            [top, entry, ref within @ ..] if top.key == Some("passes") => {
                if is_numeric && within.len() > 1 && within[0].key == Some("pass") {
                    vec![entry.span.clone()]
                } else {
                    vec![0..top.span.start, entry.span.start..text.len()]
                }
            }
            _ => Vec::from_iter(Some(0..text.len())),
        };
        Some(Self { bytes, doubtful })
    }
}

/// Where a part that was borrowed from a text begins in it.
fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::samples;

    fn keys<'a>(part: &Part<'a>) -> Vec<&'a str> {
        part.key.into_iter().chain(part.inner.iter().flat_map(keys)).collect()
    }

    fn lines_of_mistakes(text: &str) -> Vec<String> {
        let error = Source::new("p", text).open().unwrap_err().to_string();
        error.lines().map(|line| line.split(':').nth(1).unwrap().into()).collect()
    }

    #[test]
    fn one_misspelt_key_in_a_sample_is_one_mistake() {
        for sample in samples::ALL {
            let source = samples::source(sample.name).unwrap();
            let text = source.text();
            for key in keys(&Part::read(text).unwrap()).into_iter().step_by(3) {
                let (before, after) = text.split_at(offset_in(text, key));
                if let Err(error) = Source::new(sample.name, &format!("{before}x{after}")).open() {
                    assert_eq!(error.to_string().lines().count(), 1, "{error}");
                }
            }
        }
    }

    #[test]
    fn mistakes_are_found_past_comments_and_along_lists() {
        let text = "(require: [Solvible,
            Complet], passes: [(pass: Blur),
            (pass: Noise(inot: \"height\" /* a, b */, octaves: 2)),
            (pass: Blur(field: \"height\")),
            Rooms(),
        ])";
        assert_eq!(lines_of_mistakes(text), ["1", "2", "2", "3", "5"]);
    }
}

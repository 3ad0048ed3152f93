//! Finds the mistakes of a project's text after its first, by reading it again without each in turn.

use std::ops::Range;

use super::{Project, Source, outline::Part};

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
    /// Whether it is only a setting of a pass, whose default misleads no later check.
    is_setting: bool,
}

impl Source {
    /// These mistakes, and as many more as can be found, in the order of the text.
    pub(super) fn with_later_mistakes(&self, mut latest: Vec<Mistake>) -> Vec<Mistake> {
        let (mut text, mut all, mut is_whole) = (self.text().to_owned(), Vec::new(), true);
        for _ in 0..if text.len() <= LARGEST_REREAD { MOST_REREADS } else { 0 } {
            let Ok(outline) = Part::read(&text) else { break };
            let omissions = latest.iter().map(|it| omission(&text, &outline, it.byte));
            let Some(omissions) = omissions.collect::<Option<Vec<_>>>() else { break };
            for Omission { bytes, is_setting } in omissions {
                text.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
                is_whole &= is_setting;
            }
            all.append(&mut latest);
            let rest = self.with_text(&text);
            match rest.parse() {
                Ok(project) if is_whole => all.extend(rest.mistakes_of(&project)),
                Ok(_) => {}
                Err(mistakes) => latest = mistakes,
            }
            if latest.is_empty() {
                break;
            }
        }
        all.append(&mut latest);
        all.sort_by_key(|it| it.byte);
        all.dedup_by_key(|it| (it.byte, it.message.clone()));
        all
    }

    fn mistakes_of(&self, project: &Project) -> Vec<Mistake> {
        self.locate(project, project.problems().all())
    }
}

/// The innermost `key: value` that has this byte, with its comma.
fn omission(text: &str, outline: &Part, byte: usize) -> Option<Omission> {
    let start = |part: &Part| part.key.map_or(part.span.start, |it| offset_in(text, it));
    let has_byte = |part: &&Part| (start(part)..=part.span.end).contains(&byte);
    let path = std::iter::successors(Some(outline), |part| part.inner.iter().find(has_byte));
    let keyed = Vec::from_iter(path.filter(|part| part.key.is_some()));
    let (part, outer) = keyed.split_last().filter(|(it, _)| it.key != Some("format"))?;
    let after = text[part.span.end..].trim_start();
    let end = after.strip_prefix(',').map_or(part.span.end, |rest| text.len() - rest.len());
    let is_setting = outer.iter().any(|it| it.key == Some("pass"));
    Some(Omission { bytes: start(part)..end, is_setting })
}

/// Where a part that was borrowed from a text begins in it.
fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

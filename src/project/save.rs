//! Writes a project, or a part of one, as the text of a file.

use std::path::Path;

use super::{Project, comments, layout::lay_out, migration::FORMAT, text::LARGEST_FILE_MB};
use crate::{
    Error,
    params::{Tree, ron_text},
};

/// The text of a file that holds `value`, in the newest format and after `edit` has changed its tree.
pub fn file_text(
    name: &str,
    value: &impl serde::Serialize,
    edit: impl FnOnce(&mut Tree),
) -> String {
    let line = format!("{name}{}", ron_text::write(value));
    // A value past the limits of a file has no tree. It is written all the same, so that no work is lost.
    let Ok(mut tree) = Tree::parse(&line) else { return line + "\n" };
    if tree.field("format").is_none() {
        tree.set("format", Tree::snippet(&FORMAT.to_string()));
        tree.inner.rotate_right(1);
    }
    edit(&mut tree);
    lay_out(&tree)
}

impl Project {
    pub(crate) fn text(&self) -> String {
        self.text_with_comments_of("")
    }

    /// The project's text, with the comments of an earlier text of it.
    pub(crate) fn text_with_comments_of(&self, earlier: &str) -> String {
        let whole = (!self.level.is_empty()).then(|| self.at_level(""));
        file_text("Project", whole.as_ref().unwrap_or(self), |tree| {
            if let Ok(earlier) = Tree::parse(earlier) {
                comments::carry(earlier, tree);
            }
        })
    }

    /// The text to save at `path`, with the comments of `earlier`. It is an error if that text would be
    /// too long to open again.
    pub(crate) fn text_for(&self, path: &Path, earlier: &str) -> Result<String, Error> {
        let text = self.text_with_comments_of(earlier);
        if text.len() as u64 > LARGEST_FILE_MB << 20 {
            let cause = format!("it would be past the limit of {LARGEST_FILE_MB} MB");
            return Err(Error::file("write", path, cause));
        }
        Ok(text)
    }
}

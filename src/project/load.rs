//! Reads a project from its text, and says where in the text its problems are.

use std::{collections::BTreeSet, path::Path};

use super::{FORMAT, Node, Project, ProjectText, migration};
use crate::{
    Error, Files, Folder,
    error::PlacedMessage,
    params::{
        FileContents, LINE_ENDS, Notation, Problem, Slot,
        Step::{self, Field, Item},
        TextProblem, Tree, check_values, clamp_numbers, read, visit, with_slashes,
    },
    passes::SharedFile,
};

/// Past this many, further problems are counted and not listed.
const MOST_PROBLEMS_LISTED: usize = 12;

impl ProjectText {
    /// Reads the project, and fails unless it is ready to generate.
    pub fn load(&self) -> Result<Project, Error> {
        let project = self.open()?;
        self.refuse(&project, project.problems().all())?;
        Ok(project)
    }

    /// Reads the project, and fails unless it can be edited. Its stack may still have problems.
    pub fn open(&self) -> Result<Project, Error> {
        let (tree, format) = self.tree()?;
        let mut project = Project::default();
        let mut problems = read(&mut project, &tree, Notation::Ron);
        // The limits come first, since giving ids to a very long stack would itself take long.
        problems.extend(locate(project.limit_problems(), &project, &tree));
        if problems.is_empty() {
            project.finish_reading(&self.folder, format);
            return Ok(project);
        }
        // The rest of the project is checked too, so that a designer can mend it all in one go.
        clamp_numbers(&mut project);
        if problems.len() < MOST_PROBLEMS_LISTED && project.limit_problems().is_empty() {
            project.finish_reading(&self.folder, format);
            let mut others = project.problems().all();
            others
                .retain(|other| !problems.iter().any(|it| may_cause(&it.path, &other.path, &tree)));
            problems.extend(locate(others, &project, &tree));
        }
        problems.sort_by_key(|problem| problem.at);
        Err(self.error(problems))
    }

    /// The project's tree in the newest format, and the format that the text has.
    fn tree(&self) -> Result<(Tree, u32), Error> {
        let mut tree = Tree::parse(self.text()).map_err(|it| self.error(vec![it]))?;
        let format = migration::update_project(&mut tree, Notation::Ron)
            .map_err(|it| self.error(vec![it]))?;
        Ok((tree, format))
    }

    /// Whether a save would write the text in a newer format than it has.
    pub fn has_older_format(&self) -> bool {
        self.tree().is_ok_and(|(_, format)| format < FORMAT)
    }

    /// Returns an error that lists the problems with their lines and columns, or `Ok` if there are none.
    pub fn refuse(&self, project: &Project, problems: Vec<Problem>) -> Result<(), Error> {
        let problems = self.find_in_text(problems, project)?;
        if problems.is_empty() { Ok(()) } else { Err(self.error(problems)) }
    }

    /// Loads the project, and returns its warnings, each with its place.
    pub fn check(&self) -> Result<Vec<PlacedMessage>, Error> {
        let project = self.load()?;
        let warnings = self.find_in_text(project.warnings(), &project)?;
        Ok(warnings.into_iter().map(|warning| self.placed(warning)).collect())
    }

    /// Places problems that were found after reading. The tree is large, so it is not kept for this.
    fn find_in_text(
        &self,
        problems: Vec<Problem>,
        project: &Project,
    ) -> Result<Vec<TextProblem>, Error> {
        let tree = if problems.is_empty() { Tree::default() } else { self.tree()?.0 };
        Ok(locate(problems, project, &tree))
    }

    /// Reads the text as a file of definitions that projects share.
    pub fn shared(&self) -> Result<SharedFile, Error> {
        let mut tree = Tree::parse(self.text()).map_err(|it| self.error(vec![it]))?;
        let format = migration::update_shared_file(&mut tree).map_err(|it| self.error(vec![it]))?;
        let mut file = SharedFile::default();
        let mut problems = read(&mut file, &tree, Notation::Ron);
        for Problem { path, message, .. } in check_values(&mut file) {
            problems.push(TextProblem { at: tree.position(&path), path, message });
        }
        if !problems.is_empty() {
            return Err(self.error(problems));
        }
        visit(&mut file, &mut |_, _, slot| {
            if let Slot::File(link) = slot {
                link.refresh(&self.folder);
            }
        });
        file.groups.iter_mut().for_each(|group| Node::give_ids(&mut group.passes, BTreeSet::new()));
        migration::update_linked_shared_file(&mut file, format);
        Ok(file)
    }

    fn error(&self, problems: Vec<TextProblem>) -> Error {
        let unlisted = problems.len().saturating_sub(MOST_PROBLEMS_LISTED);
        let listed = problems.into_iter().take(MOST_PROBLEMS_LISTED);
        Error::in_file(&self.name, listed.map(|it| self.placed(it)).collect(), unlisted)
    }

    fn placed(&self, TextProblem { at, message, .. }: TextProblem) -> PlacedMessage {
        let before = &self.text()[..at];
        let [feeds, returns] = LINE_ENDS.map(|end| before.matches(end).count());
        let line = feeds.max(returns) + 1;
        let column = before.rsplit(LINE_ENDS).next().map_or(0, |line| line.chars().count()) + 1;
        PlacedMessage { line, column, message }
    }
}

impl Project {
    /// Reads the linked files of a project that is within its limits, and gives each pass an id.
    /// `format` is the one that the project was written in.
    pub(super) fn finish_reading(&mut self, folder: &Folder, format: u32) {
        self.read_links_in(folder);
        migration::update_linked_project(self, format);
        for target in &mut self.exports {
            target.path = with_slashes(&target.path);
        }
        Node::give_ids(&mut self.passes, BTreeSet::new());
        self.groups.iter_mut().for_each(|group| Node::give_ids(&mut group.passes, BTreeSet::new()));
        self.stacks.iter_mut().for_each(|stack| Node::give_ids(&mut stack.passes, BTreeSet::new()));
        // A file may choose a level whose passes are still in its stack.
        if self.passes.is_empty() {
            let level = std::mem::take(&mut self.level);
            if self.set_level(&level).is_err() {
                self.level = level;
            }
        }
    }
}

fn locate(problems: Vec<Problem>, project: &Project, tree: &Tree) -> Vec<TextProblem> {
    let located = |problem: Problem| TextProblem {
        at: tree.position(&problem.path),
        message: project.describe(&problem),
        path: problem.path,
    };
    problems.into_iter().map(located).collect()
}

/// Whether the problem at `other` may be there only because the value at `unread` was not read.
fn may_cause(unread: &[Step], other: &[Step], tree: &Tree) -> bool {
    let is_number = |value: &Tree| value.literal::<f64>().is_some();
    let has_only_numbers = tree.along(unread).last().is_some_and(|value| {
        is_number(value) || !value.inner.is_empty() && value.inner.iter().all(is_number)
    });
    match (unread, other) {
        ([Field("require" | "exports"), ..], _) => unread.get(..2) == other.get(..2),
        // A pass's numbers matter to no other pass's check. Anything else may, for those after it.
        ([Field("passes"), _, Field("pass"), _, ..], _) if has_only_numbers => {
            other.starts_with(&unread[..2])
        }
        ([Field("passes"), Item(unread), ..], [Field("passes"), Item(other), ..]) => {
            other >= unread
        }
        _ => true,
    }
}

impl FileContents for SharedFile {
    const EXTENSIONS: &[&str] = &["ron"];

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        ProjectText::unbundled(files, path)
            .and_then(|source| source.shared())
            .map_err(|error| error.to_string())
    }
}

//! The open project, its file, and its history of edits.

use std::path::{Path, PathBuf};

use crate::{
    Error,
    project::{Project, samples},
};

const MOST_UNDO_STEPS: usize = 500;

pub struct Document {
    /// Edited in place. [`Document::commit`] finds out what changed.
    pub project: Project,
    pub path: Option<PathBuf>,
    committed: Project,
    saved: Project,
    /// Each holds what the edit was, and the project on its other side.
    undo: Vec<(String, Project)>,
    redo: Vec<(String, Project)>,
    /// The widget whose drag or typing made the last edit, while that goes on.
    gesture: Option<egui::Id>,
    has_travelled: bool,
}

impl Document {
    pub fn untitled(project: Project) -> Self {
        let (committed, saved) = (project.clone(), project.clone());
        let (path, undo, redo, gesture, has_travelled) = Default::default();
        Self { project, path, committed, saved, undo, redo, gesture, has_travelled }
    }

    /// Opens a file, or a sample by its name.
    pub fn open(name: &Path) -> Result<Self, Error> {
        let document = Self::untitled(samples::file_or_sample(name)?.open()?);
        Ok(Self { path: name.is_file().then(|| name.into()), ..document })
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Error> {
        let (from, to) = (self.folder(), path.parent().unwrap_or(path));
        let mut project = self.project.clone();
        project.rebase_links(&from, to);
        project.save(path)?;
        let history = self.undo.iter_mut().chain(&mut self.redo);
        history.for_each(|(_, old)| old.rebase_links(&from, to));
        (self.saved, self.committed) = (project.clone(), project.clone());
        (self.project, self.path) = (project, Some(path.into()));
        Ok(())
    }

    /// What the project's paths are relative to.
    pub fn folder(&self) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).map(PathBuf::from).unwrap_or_default()
    }

    pub fn is_unsaved(&self) -> bool {
        self.project != self.saved
    }

    pub fn title(&self) -> String {
        let file =
            self.path.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let mark = if self.is_unsaved() { "• " } else { "" };
        format!("{mark}{} – Levelloom", file.unwrap_or(self.project.name.as_str().into()))
    }

    /// Whether the project has changed since the last call. An edit that would make a file that
    /// cannot be opened again is taken back, with the reason.
    pub fn commit(&mut self, gesture: Option<egui::Id>) -> Result<bool, String> {
        let goes_on = gesture.is_some() && gesture == self.gesture;
        self.gesture.take_if(|_| !goes_on);
        if self.project == self.committed {
            return Ok(std::mem::take(&mut self.has_travelled));
        }
        if let Some(problem) = self.project.limit_problems().pop() {
            self.project = self.committed.clone();
            return Err(format!("Not changed: {}", problem.message));
        }
        self.project.read_links(&self.folder());
        let before = std::mem::replace(&mut self.committed, self.project.clone());
        if !goes_on {
            self.undo.drain(..(self.undo.len() + 1).saturating_sub(MOST_UNDO_STEPS));
            self.undo.push((describe_edit(&before, &self.project), before));
        }
        self.redo.clear();
        self.gesture = gesture;
        Ok(true)
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.last().map(|(label, _)| label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|(label, _)| label.as_str())
    }

    pub fn undo(&mut self) {
        let left = self.undo.pop().map(|step| self.travel(step));
        self.redo.extend(left);
    }

    pub fn redo(&mut self) {
        let left = self.redo.pop().map(|step| self.travel(step));
        self.undo.extend(left);
    }

    fn travel(&mut self, (label, project): (String, Project)) -> (String, Project) {
        (self.committed, self.gesture, self.has_travelled) = (project.clone(), None, true);
        (label, std::mem::replace(&mut self.project, project))
    }
}

fn describe_edit(before: &Project, after: &Project) -> String {
    let (old, new) = (&before.passes, &after.passes);
    let first = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    match (old.get(first), new.get(first)) {
        (_, Some(added)) if new.len() > old.len() => format!("adding {}", added.title()),
        (Some(removed), _) if new.len() < old.len() => format!("removing {}", removed.title()),
        (Some(moved), _) if new.contains(moved) => "moving a pass".into(),
        (Some(changed), _) => format!("the change to {}", changed.title()),
        _ if before.seed != after.seed => "the new seed".into(),
        _ => "the change to the project".into(),
    }
}

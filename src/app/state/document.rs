//! The open project, its file, and its history of edits.

use std::path::{Path, PathBuf};

use crate::{
    Error,
    engine::Outcome,
    files::{self, folder_of},
    project::Node,
    project::{Project, ProjectText, samples},
    random::scramble,
};

const MOST_UNDO_STEPS: usize = 500;

/// One edit in the history.
struct UndoStep {
    label: String,
    /// The project that undoing or redoing this step brings back.
    project: Project,
    /// Whether a linked file has changed since that project read it.
    has_stale_links: bool,
}

impl UndoStep {
    fn new(label: String, project: Project) -> Self {
        Self { label, project, has_stale_links: false }
    }
}

pub struct Document {
    /// Panels edit this in place, and [`Document::commit`] finds out what changed.
    pub project: Project,
    pub path: Option<PathBuf>,
    committed: Project,
    saved: Project,
    /// The file's text when it was last read or written.
    on_disk: String,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    /// The widget whose drag or typing made the last edit, while that goes on.
    gesture: Option<egui::Id>,
    /// Whether the project has changed by other means than an edit, such as Undo.
    was_replaced: bool,
    /// Whether its file has been deleted or moved.
    is_gone: bool,
}

impl Document {
    pub fn untitled(project: Project) -> Self {
        let (committed, saved) = (project.clone(), project.clone());
        let (path, on_disk, undo, redo, gesture, was_replaced, is_gone) = Default::default();
        Self {
            project,
            path,
            committed,
            saved,
            on_disk,
            undo,
            redo,
            gesture,
            was_replaced,
            is_gone,
        }
    }

    /// Looks whether its file is still there, and returns whether it is gone.
    pub fn notice_deletion(&mut self) -> bool {
        self.is_gone = self.path.as_deref().is_some_and(|path| !path.exists());
        self.is_gone
    }

    /// Opens a file, or a sample by its name.
    pub fn open(name: &Path) -> Result<Self, Error> {
        let source = samples::file_or_sample(name)?;
        // Saving would put the bare project in the bundle's place, and lose the files in it.
        if source.is_in_memory() {
            let name = name.display();
            return Err(Error::invalid(format!(
                "{name} is a bundle, which is for a game to load; open the project that it was made from"
            )));
        }
        let (path, on_disk) = (name.is_file().then(|| name.into()), source.text().into());
        Ok(Self { path, on_disk, ..Self::untitled(source.open()?) })
    }

    /// The project and the text in the file, if another program has changed it.
    pub fn changed_on_disk(&self) -> Result<Option<(Project, String)>, Error> {
        let Some(source) = self.path.as_deref().map(ProjectText::file).transpose()? else {
            return Ok(None);
        };
        if source.text() == self.on_disk {
            return Ok(None);
        }
        Ok(Some((source.open()?, source.text().into())))
    }

    pub fn reload(&mut self) -> Result<(), Error> {
        if let Some((project, text)) = self.changed_on_disk()? {
            (self.saved, self.on_disk) = (project.clone(), text);
            self.jump_to("reloading", project);
        }
        Ok(())
    }

    /// Reads the linked files again. That does not count as an edit, so it adds no undo step.
    pub fn reread_links(&mut self) {
        let (folder, was_unsaved) = (self.folder(), self.project != self.saved);
        self.project.reread_links(&folder);
        if was_unsaved {
            self.saved.reread_links(&folder);
        } else {
            self.saved = self.project.clone();
        }
        if self.project != self.committed {
            self.was_replaced = true;
            for step in self.undo.iter_mut().chain(&mut self.redo) {
                step.has_stale_links = true;
            }
        }
        self.committed = self.project.clone();
    }

    /// The paths of the project's file and of the files that it links to.
    pub fn files(&self) -> Vec<PathBuf> {
        self.project.inputs().into_iter().chain(self.path.clone()).collect()
    }

    /// Saves with the comments of the text that was opened. If that replaces any other text, or a file of
    /// an older format, a copy of the file is kept first, and its path is returned.
    pub fn save(&mut self, path: &Path) -> Result<Option<PathBuf>, Error> {
        let (from, to) = (self.folder(), folder_of(path));
        let mut project = self.project.clone();
        project.rebase_links(&from, to);
        let text = project.text_for(path, &self.on_disk)?;
        let is_carried_over =
            |old: ProjectText| old.text() == self.on_disk && !old.has_older_format();
        let needs_copy = path.is_file() && !ProjectText::file(path).is_ok_and(is_carried_over);
        let copy = if needs_copy { Some(back_up(path)?) } else { None };
        files::write_atomically(path, |output| output.write_all(text.as_bytes()))?;
        for step in self.undo.iter_mut().chain(&mut self.redo) {
            step.project.rebase_links(&from, to);
        }
        (self.saved, self.committed, self.is_gone) = (project.clone(), project.clone(), false);
        (self.on_disk, self.project, self.path) = (text, project, Some(path.into()));
        Ok(copy)
    }

    /// The folder that the project's paths are relative to.
    pub fn folder(&self) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).map(PathBuf::from).unwrap_or_default()
    }

    /// The project as it was last opened or saved.
    pub fn saved(&self) -> &Project {
        &self.saved
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_gone || self.project != self.saved
    }

    /// The name of the project's file, or the project's name if it has no file.
    pub fn name(&self) -> String {
        let file = self.path.as_deref().and_then(Path::file_name);
        file.map_or_else(|| self.project.name.clone(), |name| name.display().to_string())
    }

    pub fn title(&self) -> String {
        format!("{}{} – Levelloom", if self.is_unsaved() { "• " } else { "" }, self.name())
    }

    /// Records any edit as an undo step, and returns whether the project changed since the last
    /// call. An edit that would make the file impossible to open is reverted, and gives an error.
    /// `level` is that of the project before the edit, if it has been generated.
    pub fn commit(
        &mut self,
        gesture: Option<egui::Id>,
        level: Option<&Outcome>,
    ) -> Result<bool, String> {
        let is_same_gesture = gesture.is_some() && gesture == self.gesture;
        self.gesture.take_if(|_| !is_same_gesture);
        if self.project == self.committed {
            return Ok(std::mem::take(&mut self.was_replaced));
        }
        if let Some(problem) = self.project.limit_problems().pop() {
            self.project = self.committed.clone();
            return Err(problem.message);
        }
        // Going to another floor, or folding a group, is nothing to undo or to save.
        self.saved.take_view_of(&self.project);
        let mut looked_at = self.committed.clone();
        looked_at.take_view_of(&self.project);
        if looked_at == self.project {
            self.committed = looked_at;
            return Ok(true);
        }
        self.project.follow_renames(&self.committed);
        self.project.follow_edit(&self.committed, level);
        self.project.read_links(&self.folder());
        self.project.detect_new_maps(&self.committed);
        let before = std::mem::replace(&mut self.committed, self.project.clone());
        if !is_same_gesture {
            self.undo.drain(..(self.undo.len() + 1).saturating_sub(MOST_UNDO_STEPS));
            self.undo.push(UndoStep::new(describe_edit(&before, &self.project), before));
        }
        self.redo.clear();
        self.gesture = gesture;
        Ok(true)
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.undo.last().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.undo.pop() {
            let reverse = self.swap_in(step);
            self.redo.push(reverse);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.redo.pop() {
            let reverse = self.swap_in(step);
            self.undo.push(reverse);
        }
    }

    /// Replaces the project with another version, as one undo step.
    pub(super) fn jump_to(&mut self, label: &str, project: Project) {
        let reverse = self.swap_in(UndoStep::new(label.into(), project));
        self.undo.push(reverse);
        self.redo.clear();
    }

    /// Makes the step's project the current one, and returns the step that reverses this.
    fn swap_in(&mut self, UndoStep { label, mut project, has_stale_links }: UndoStep) -> UndoStep {
        if has_stale_links {
            project.reread_links(&self.folder());
        }
        self.saved.take_view_of(&project);
        (self.committed, self.gesture, self.was_replaced) = (project.clone(), None, true);
        UndoStep::new(label, std::mem::replace(&mut self.project, project))
    }
}

/// Copies a file to an unused name beside it, and returns the copy's path.
fn back_up(path: &Path) -> Result<PathBuf, Error> {
    let numbered = (2..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let mut names = [path.with_added_extension("bak")].into_iter().chain(numbered);
    let copy = names.find(|name| !name.exists()).unwrap_or_default();
    files::write_atomically(&copy, |output| {
        std::io::copy(&mut std::fs::File::open(path)?, output).map(drop)
    })?;
    Ok(copy)
}

fn describe_edit(before: &Project, after: &Project) -> String {
    let (old, new) = (Node::all_of(&before.passes), Node::all_of(&after.passes));
    // A group differs whenever one of its passes does, and that one says more.
    let is_same =
        |(a, b): &(&&Node, &&Node)| a == b || a.id == b.id && a.children() != b.children();
    let first = old.iter().zip(&new).take_while(is_same).count();
    match (old.get(first), new.get(first)) {
        (_, Some(added)) if new.len() > old.len() => format!("adding {}", added.title()),
        (Some(removed), _) if new.len() < old.len() => format!("removing {}", removed.title()),
        (Some(moved), _) if new.contains(moved) => "moving a pass".into(),
        (Some(changed), _) => format!("the change to {}", changed.title()),
        _ if before.kept != after.kept => "the change to what is kept".into(),
        _ if before.arranged != after.arranged => "the change to the rooms".into(),
        _ if before.seed != after.seed => "the new seed".into(),
        _ => "the change to the project".into(),
    }
}

/// A fresh seed that is short enough to read out.
pub fn fresh_seed(old: u64) -> u64 {
    let clock = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
    scramble(old ^ clock) % 1_000_000
}

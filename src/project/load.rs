//! Reads a project from text, and says where in the text its problems are.

use std::{collections::BTreeSet, path::Path, sync::LazyLock};

use serde::de::DeserializeOwned;

use super::{FORMAT, Project, bundle, mistakes::Mistake, outline::Part};
use crate::{
    Error, Files, Folder,
    error::Diagnostic,
    files::{extension_of, folder_of, refuse_large},
    import,
    params::{
        FileContents, Link, Problem, check_values, ron_text, variants_with_parameters, with_slashes,
    },
    passes::{AnyPass, SharedFile},
};

pub const LARGEST_FILE_MB: u64 = 16;
/// Past this many, further problems are counted and not listed.
const MOST_PROBLEMS_LISTED: usize = 12;

/// A project's text, and the name by which messages refer to it.
pub struct Source {
    name: String,
    text: String,
    /// The folder that the paths in the text are relative to.
    folder: Folder,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self {
            name: name.into(),
            text: text.trim_start_matches('\u{feff}').into(),
            folder: Folder::default(),
        }
    }

    /// A project file on disk, or a bundle.
    pub fn file(path: &Path) -> Result<Self, Error> {
        Self::among(&Files::Disk, path)
    }

    /// A project file among `files`, or a bundle.
    pub fn among(files: &Files, path: &Path) -> Result<Self, Error> {
        match files.text(path, bundle::LARGEST_MB) {
            Ok(text) if bundle::is_bundle(&text) => bundle::open(path, &text),
            Ok(text) => {
                let text = refuse_large(path, text.as_bytes(), LARGEST_FILE_MB).map(|()| text);
                Self::plain(files, path, text)
            }
            unread => Self::plain(files, path, unread),
        }
    }

    /// A file that is no bundle.
    pub(super) fn unbundled(files: &Files, path: &Path) -> Result<Self, Error> {
        Self::plain(files, path, files.text(path, LARGEST_FILE_MB))
    }

    fn plain(files: &Files, path: &Path, text: Result<String, Error>) -> Result<Self, Error> {
        // A project begins with its name, a bracket or a comment, whatever its file is called.
        let may_be_project = |text: &String| {
            text.trim_start().starts_with(['P', '(', '/']) || text.starts_with("#!")
        };
        let extension = extension_of(path);
        if import::EXTENSIONS.contains(&&*extension)
            && files.has(path)
            && !text.as_ref().is_ok_and(may_be_project)
        {
            let map = path.display();
            return Err(Error::invalid(format!(
                "{map} is a map and not a project; make one of it with `levelloom import {map} -o my.ron`"
            )));
        }
        Ok(Self::new(path.display().to_string(), &text?).beside(files, path))
    }

    fn beside(self, files: &Files, file: &Path) -> Self {
        let (path, project_file) = (folder_of(file).into(), Some(file.into()));
        Self { folder: Folder { files: files.clone(), path, project_file }, ..self }
    }

    pub fn within(self, folder: &Path) -> Self {
        Self { folder: Folder::on_disk(folder), ..self }
    }

    /// Whether its linked files are in memory, as those of a bundle are.
    pub fn is_in_memory(&self) -> bool {
        matches!(self.folder.files, Files::Given(_))
    }

    /// Reads the project, and fails unless it is ready to generate.
    pub fn load(&self) -> Result<Project, Error> {
        let project = self.open()?;
        self.refuse(&project, project.problems().all())?;
        Ok(project)
    }

    /// Reads the project, and fails unless it can be edited. Its stack may still have problems.
    pub fn open(&self) -> Result<Project, Error> {
        self.parse().map_err(|first| self.error(self.with_later_mistakes(first)))
    }

    pub(super) fn with_text(&self, text: &str) -> Self {
        Self { name: self.name.clone(), text: text.into(), folder: self.folder.clone() }
    }

    /// Stops at the first stage of reading that finds any mistake.
    pub(super) fn parse(&self) -> Result<Project, Vec<Mistake>> {
        let outline = Part::read(&self.text).map_err(|it| vec![it.into()])?;
        if let Some(format) = outline.field("format")
            && let Ok(version) = self.text[format.span.clone()].parse::<u128>()
            && version > FORMAT.into()
        {
            let message = format!(
                "format {version} is newer than this release of Levelloom, which reads format \
                 {FORMAT}; update Levelloom to open it"
            );
            return Err(vec![Mistake { byte: format.span.start, message }]);
        }
        let read = self.refuse_bare_pass(&outline).and_then(|()| self.read(&outline));
        let mut project: Project = read.map_err(|it| vec![it])?;
        // Check the limits first, since giving ids to a very long stack would itself take long.
        let past_limits = self.locate(&project, project.limit_problems());
        if !past_limits.is_empty() {
            return Err(past_limits);
        }
        project.read_links_in(&self.folder);
        for target in &mut project.exports {
            target.path = with_slashes(&target.path);
        }
        for index in 0..project.passes.len() {
            if project.passes[index].id.is_empty() {
                project.passes[index].id = project.unused_id(&project.passes[index].pass);
            }
        }
        Ok(project)
    }

    /// Gives a clear error for `passes: [Rooms()]`. That is a natural mistake, which `ron` would
    /// explain in terms of Rust types.
    fn refuse_bare_pass(&self, outline: &Part) -> Result<(), Mistake> {
        for node in outline.field("passes").into_iter().flat_map(|passes| &passes.inner) {
            let name = self.text[node.span.start..node.bracket.unwrap_or(node.span.end)].trim();
            if AnyPass::all().any(|pass| pass.name() == name) {
                let message = format!("an entry of the stack is written `(pass: {name}(…))`");
                return Err(Mistake { byte: node.span.start, message });
            }
        }
        Ok(())
    }

    /// Reads the text as a file of definitions that projects share.
    pub fn shared(&self) -> Result<SharedFile, Error> {
        let outline = Part::read(&self.text).map_err(|it| self.error(vec![it.into()]))?;
        let mut file: SharedFile = self.read(&outline).map_err(|it| self.error(vec![it]))?;
        match check_values(&mut file).first() {
            Some(Problem { path, message, .. }) => {
                let byte = outline.follow(path).span.start;
                Err(self.error(vec![Mistake { byte, message: message.clone() }]))
            }
            None => {
                file.prefabs.iter_mut().for_each(|prefab| prefab.file.refresh(&self.folder));
                Ok(file)
            }
        }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn read<T: DeserializeOwned>(&self, outline: &Part) -> Result<T, Mistake> {
        let gaps = self.missing_brackets(outline);
        let (mut text, mut copied) = (String::new(), 0);
        for &gap in &gaps {
            text.extend([&self.text[copied..gap], "()"]);
            copied = gap;
        }
        text.push_str(&self.text[copied..]);
        ron_text::read(&text).map_err(|failure| {
            let ron::error::Position { line, col } = failure.span.start;
            let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
            let column: usize = text[line_start..].chars().take(col - 1).map(char::len_utf8).sum();
            let byte = (gaps.iter())
                .fold(line_start + column, |at, &gap| if at > gap { gap.max(at - 2) } else { at });
            let byte = self.text.len() - self.text[byte..].trim_start().len();
            let cause = ron_text::explain(&failure.code);
            match outline.keyed_at(byte) {
                Some(Part { key: Some(key), span, bracket, .. })
                    if !ron_text::is_unknown_name(&failure.code) =>
                {
                    let byte = if bracket.is_some() { byte } else { span.start };
                    Mistake { byte, message: format!("{key}: {cause}") }
                }
                _ => Mistake { byte, message: cause },
            }
        })
    }

    /// The byte offsets at which a name such as `Rooms` lacks the `()` that `ron` requires.
    fn missing_brackets(&self, part: &Part) -> Vec<usize> {
        static NAMES: LazyLock<BTreeSet<&str>> =
            LazyLock::new(|| variants_with_parameters(&mut Project::default()));
        if NAMES.contains(&self.text[part.span.clone()]) {
            return vec![part.span.end];
        }
        // In a pair such as `("Mob", Enemy)` the name is plain, though a spawn point's `Enemy` is not.
        let is_label =
            |first: &Part| first.key.is_none() && self.text[first.span.clone()].ends_with('"');
        if part.inner.first().is_some_and(is_label) {
            return Vec::new();
        }
        part.inner.iter().flat_map(|inner| self.missing_brackets(inner)).collect()
    }

    /// Returns an error that lists the problems with their lines and columns, or `Ok` if there are
    /// none.
    pub fn refuse(&self, project: &Project, problems: Vec<Problem>) -> Result<(), Error> {
        let mistakes = self.locate(project, problems);
        if mistakes.is_empty() { Ok(()) } else { Err(self.error(mistakes)) }
    }

    pub(super) fn locate(&self, project: &Project, problems: Vec<Problem>) -> Vec<Mistake> {
        let outline =
            problems.first().and_then(|_| Part::read(&self.text).ok()).unwrap_or_default();
        let mistake = |problem: &Problem| Mistake {
            byte: outline.follow(&problem.path).span.start,
            message: project.describe(problem),
        };
        problems.iter().map(mistake).collect()
    }

    /// What is allowed in the project but likely a mistake, each with its place.
    pub fn warnings(&self, project: &Project) -> Vec<Diagnostic> {
        let mistakes = self.locate(project, project.warnings());
        mistakes.iter().map(|it| self.diagnostic(it)).collect()
    }

    fn error(&self, mistakes: Vec<Mistake>) -> Error {
        let listed = mistakes.iter().take(MOST_PROBLEMS_LISTED);
        let listed = Vec::from_iter(listed.map(|it| self.diagnostic(it)));
        let unlisted = mistakes.len() - listed.len();
        Error::in_file(&self.name, listed, unlisted)
    }

    fn diagnostic(&self, Mistake { byte, message }: &Mistake) -> Diagnostic {
        let before = &self.text[..*byte];
        let line = before.split('\n').count();
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
        Diagnostic { line, column, message: message.clone() }
    }
}

impl FileContents for SharedFile {
    const EXTENSIONS: &[&str] = &["ron"];

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        Source::unbundled(files, path)
            .and_then(|source| source.shared())
            .map_err(|error| error.to_string())
    }
}

//! Asks for a path: through the desktop's dialog, or with a picker of our own where there is none.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Key, ScrollArea, Ui};

use super::{
    desktop_dialog::{Answer, Ask, DesktopDialog, Question},
    reply::{Reply, buttons},
};
use crate::{
    app::{
        command::Command,
        look::{theme, widgets},
        state::{Document, FileRequest},
    },
    art::Picture,
    export::Format,
    files::folder_of,
    import,
    params::{FileContents, words},
};

#[derive(Clone, Copy)]
pub enum PathPurpose {
    Open,
    Import,
    Tileset,
    Field(FileRequest),
    Save,
    /// A shared file, new or old, that a group is added to.
    SharedFile,
    Export(&'static Format),
}

impl PathPurpose {
    fn heading_and_verb(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a project", "Open"),
            Self::Import => ("Import a map", "Import"),
            Self::Tileset => ("Use a tileset", "Use"),
            Self::Field(_) => ("Choose a file", "Choose"),
            Self::Save => ("Save the project", "Save"),
            Self::SharedFile => ("Move the group to a shared file", "Move"),
            Self::Export(_) => ("Export to a file", "Export"),
        }
    }

    /// The kind of file, and its extensions.
    fn filter(self) -> (&'static str, Vec<&'static str>) {
        match self {
            Self::Open | Self::Save => ("Levelloom project", vec!["ron"]),
            Self::SharedFile => ("Shared file", vec!["ron"]),
            Self::Import => ("Map", import::EXTENSIONS.into()),
            Self::Tileset => {
                ("Tileset", [&import::TILESET_EXTENSIONS[..], Picture::EXTENSIONS].concat())
            }
            Self::Field(request) => ("Files for this field", request.extensions.into()),
            Self::Export(format) => (format.name, vec![format.extension]),
        }
    }

    /// The extension of the file to write; none if one is to be read.
    fn written_extension(self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Import | Self::Tileset | Self::Field(_) => None,
            Self::Save | Self::SharedFile => Some("ron"),
            Self::Export(format) => Some(format.extension),
        }
    }
}

pub struct PathPicker {
    purpose: PathPurpose,
    desktop: Option<DesktopDialog>,
    text: String,
    /// The folder that was last listed, and its entries. A folder's name ends in a separator.
    listing: Option<(PathBuf, Vec<String>)>,
    /// The file that the designer has been warned is there already.
    overwrite_warning: Option<PathBuf>,
    /// The file that an export adds to, and so does not replace.
    added_to: Option<PathBuf>,
    is_new: bool,
}

impl PathPicker {
    pub fn new(
        ctx: &egui::Context,
        purpose: PathPurpose,
        document: &Document,
        ask: Option<Ask>,
    ) -> Self {
        let ((heading, _), filter) = (purpose.heading_and_verb(), purpose.filter());
        let file = document.path.as_deref().and_then(|path| std::path::absolute(path).ok());
        let folder = file.as_deref().and_then(Path::parent).map(PathBuf::from);
        let folder = folder.or(std::env::current_dir().ok()).unwrap_or_default();
        let stem =
            file.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into());
        let stem = stem.unwrap_or(
            words::snake(&document.project.name).replace(|c: char| !c.is_alphanumeric(), "_"),
        );
        let name = match purpose {
            PathPurpose::Save => format!("{stem}.ron"),
            PathPurpose::SharedFile => "groups.ron".into(),
            PathPurpose::Export(format) => format!("{stem}-level.{}", format.extension),
            _ => String::new(),
        };
        // Levels are added to the LDtk project that the art comes from, so that is the file to offer.
        let theirs = document.project.art_in_use().map(|art| art.tileset.full_path());
        let theirs = theirs.filter(|it| {
            it.extension().is_some_and(|it| it == "ldtk")
                && purpose.written_extension() == Some("ldtk")
        });
        let theirs = theirs.and_then(|it| std::path::absolute(it).ok());
        let parts = theirs
            .as_ref()
            .and_then(|it| Some((it.parent()?.into(), it.file_name()?.to_string_lossy().into())));
        let (folder, name): (PathBuf, String) = parts.unwrap_or((folder, name));
        let text = folder.join(&name).display().to_string();
        let new_name = purpose.written_extension().map(|_| name);
        let question = Question { heading, folder, filter, new_name };
        let desktop = ask.map(|ask| DesktopDialog::open(ctx, ask, question));
        Self {
            purpose,
            desktop,
            text,
            listing: None,
            overwrite_warning: None,
            added_to: theirs,
            is_new: true,
        }
    }

    pub(super) fn is_for_saving(&self) -> bool {
        matches!(self.purpose, PathPurpose::Save)
    }

    pub(super) fn ui(&mut self, ui: &mut Ui) -> Reply {
        let (heading, verb) = self.purpose.heading_and_verb();
        ui.heading(heading);
        let answer = self.desktop.as_mut().and_then(|dialog| dialog.answer(ui.ctx()));
        self.desktop.take_if(|_| answer.is_some());
        match answer {
            Some(Answer::Chosen(path)) => {
                // The desktop has asked about replacing this file, but not one with an added
                // extension.
                self.text = path.display().to_string();
                self.overwrite_warning = Some(path.clone());
                return self.choose(path);
            }
            Some(Answer::Cancelled) => return Reply::Cancelled,
            Some(Answer::Failed) | None => {}
        }
        if self.desktop.is_some() {
            ui.label("Choose a file in your desktop's dialog.");
            if buttons(ui, &["Type a path instead"]).is_some() {
                self.desktop = None;
            }
            return Reply::Waiting;
        }

        let is_picked = self.entries(ui);
        let field = widgets::text_field(&mut self.text, f32::INFINITY).char_limit(4096);
        let field = ui.add(field).accessible_name("File path");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.is_new) || is_entered {
            field.request_focus();
        }
        self.overwrite_warning.take_if(|_| field.changed());
        if let Some(path) = &self.overwrite_warning {
            widgets::callout(
                ui,
                theme::warning(),
                &format!("{} is there already.", path.display()),
            );
        }
        match buttons(
            ui,
            &[if self.overwrite_warning.is_some() { "Replace" } else { verb }, "Cancel"],
        ) {
            Some(1) => Reply::Cancelled,
            clicked if clicked.is_some() || is_entered || is_picked => {
                self.choose(self.typed_path())
            }
            _ => Reply::Waiting,
        }
    }

    fn typed_path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches('"');
        let in_home = text.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or(text.into(), |(rest, home)| home.join(rest))
    }

    fn choose(&mut self, mut path: PathBuf) -> Reply {
        if path.is_dir() || path.file_name().is_none() {
            self.text = path.join("").display().to_string();
            return Reply::Waiting;
        }
        if let Some(extension) = self.purpose.written_extension() {
            if path.extension().is_none() {
                path.set_extension(extension);
            }
            if path.exists()
                && !matches!(self.purpose, PathPurpose::SharedFile)
                && self.added_to.as_ref() != Some(&path)
                && self.overwrite_warning.replace(path.clone()).as_ref() != Some(&path)
            {
                return Reply::Waiting;
            }
        }
        Reply::Done(match self.purpose {
            PathPurpose::Open => Command::OpenProject(path),
            PathPurpose::Import => Command::ImportFrom(path),
            PathPurpose::Tileset => Command::UseTileset(path),
            PathPurpose::Field(request) => Command::FillPath(request, path),
            PathPurpose::Save => Command::SaveTo(path),
            PathPurpose::SharedFile => Command::MoveGroupTo(path),
            PathPurpose::Export(_) => Command::ExportTo(path),
        })
    }

    /// Lists the typed path's folder, and returns whether a file in it was double-clicked.
    fn entries(&mut self, ui: &mut Ui) -> bool {
        let path = self.typed_path();
        let (folder, name) = match path.parent().zip(path.file_name()) {
            Some((folder, name)) if !self.text.ends_with(MAIN_SEPARATOR) => (folder, name),
            _ => (path.as_path(), "".as_ref()),
        };
        self.listing.take_if(|(listed, _)| listed != folder);
        let (_, extensions) = self.purpose.filter();
        let (_, entries) =
            self.listing.get_or_insert_with(|| (folder.into(), list(folder, &extensions)));
        let mut is_picked = false;
        egui::Frame::new()
            .fill(theme::backdrop())
            .corner_radius(theme::ROUNDING)
            .inner_margin(6)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.set_height(240.0);
                ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    theme::CONTROL_HEIGHT,
                    entries.len(),
                    |ui, rows| {
                        for entry in &entries[rows] {
                            let response = ui.selectable_label(name == entry.as_str(), entry);
                            let target = match entry.strip_suffix(MAIN_SEPARATOR) {
                                Some("..") => folder_of(folder).join(name),
                                Some(inner) => folder.join(inner).join(name),
                                None => folder.join(entry),
                            };
                            is_picked |=
                                response.double_clicked() && !entry.ends_with(MAIN_SEPARATOR);
                            if response.clicked() {
                                (self.text, self.overwrite_warning) =
                                    (target.display().to_string(), None);
                            }
                        }
                    },
                );
            });
        is_picked
    }
}

/// The names in a folder: `..`, its subfolders, and its files with these extensions.
fn list(folder: &Path, extensions: &[&str]) -> Vec<String> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let entry = |path: PathBuf| {
        let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
        match path.is_dir() {
            true => Some(format!("{name}{MAIN_SEPARATOR}")),
            false => extensions
                .contains(&path.extension()?.to_ascii_lowercase().to_str()?)
                .then(|| name.into()),
        }
    };
    let mut entries: Vec<String> =
        paths.filter_map(entry).chain([format!("..{MAIN_SEPARATOR}")]).collect();
    entries.sort_by_key(|entry| (!entry.ends_with(MAIN_SEPARATOR), entry.to_lowercase()));
    entries
}

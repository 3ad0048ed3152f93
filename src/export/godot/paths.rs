//! Where a scene lies, and so how it names other files and which it can load.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use crate::{
    Files,
    art::Sheet,
    export::{Destination, OutputTarget},
    files::{folder_of, link_target, real_folder},
    import::godot_text::{project_folder, uid_in_heading},
};

pub struct ScenePlace<'a> {
    target: OutputTarget<'a>,
    files: Files,
    /// The folder of the scene's Godot project, if both the scene and the art are on disk.
    project: Option<PathBuf>,
}

/// Godot refuses a tile that the image's edge cuts short, and loads nothing from outside its project.
pub fn needs_copy(target: OutputTarget, _: usize, sheet: &Sheet) -> bool {
    let is_out_of_reach = |path| sheet.is_readable && ScenePlace::of(target).is_out_of_reach(path);
    sheet.path.as_deref().is_none_or(is_out_of_reach) || !sheet.has_whole_sprites()
}

impl<'a> ScenePlace<'a> {
    pub fn of(target: OutputTarget<'a>) -> Self {
        let files = target.art.folder().files.clone();
        let is_on_disk = target.destination == Destination::Disk && matches!(files, Files::Disk);
        let project = is_on_disk.then(|| project_folder(&files, target.path)).flatten();
        Self { target, files, project }
    }

    /// The path of a file within the scene's project. A folder there may be a link to one elsewhere.
    fn in_project(&self, file: &Path) -> Option<String> {
        let (project, whole) = (self.project.as_ref()?, std::path::absolute(file).ok()?);
        folder_of(&whole).ancestors().find_map(|folder| {
            let rest =
                whole.strip_prefix(folder).ok().filter(|it| it.iter().all(|part| part != ".."))?;
            let inside = real_folder(folder)?.strip_prefix(project).ok()?.join(rest);
            Some(crate::files::simplified(&inside))
        })
    }

    /// Whether the scene lies in a Godot project, and the file does not.
    pub fn is_out_of_reach(&self, file: &Path) -> bool {
        self.project.is_some() && self.in_project(file).is_none()
    }

    /// A file's `res://` path if it is in a Godot project, or else its path from the scene.
    pub fn path_to(&self, file: &Path) -> String {
        let in_its_own = || Some(self.files.relative(file, &project_folder(&self.files, file)?));
        let inside = self.in_project(file).or_else(in_its_own);
        inside.map_or_else(|| self.target.path_to(file), |path| format!("res://{path}"))
    }

    /// The uid of the scene that this one replaces. A game may know the scene by that alone.
    pub fn old_uid(&self) -> Option<String> {
        const HEADING_BYTES: u64 = 4096;
        let path = link_target(self.target.path).ok();
        let path =
            path.filter(|path| self.target.destination == Destination::Disk && path.is_file())?;
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(HEADING_BYTES).read_to_end(&mut bytes).ok()?;
        uid_in_heading(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))
            .map(String::from)
    }
}

//! Collects what a bundle holds: a project and the files that it reads, each with only what is needed.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::places::{BundlePlaces, Place};
use crate::project::{Node, importing::map_files_of};
use crate::{
    Error, Files,
    files::{folder_of, simplified},
    import::{
        godot_text::PROJECT_FILE,
        strip::{Named, Needs, stripped},
    },
    params::{FileLink, Slot, Value, visit, with_slashes},
    passes::{MapFile, Prefab, SharedFile},
    project::{Project, ProjectText, save::file_text},
};

/// The files of a bundle by their paths, and the path of the project among them.
pub struct Packed {
    pub files: BTreeMap<String, Arc<[u8]>>,
    pub project: String,
}

struct Packer {
    places: BundlePlaces,
    /// The files that have been named so far, by their names in the bundle.
    named: BTreeMap<PathBuf, (Place, Needs)>,
    /// The contents that are ready, each with whether the project has read it.
    ready: BTreeMap<PathBuf, (Arc<[u8]>, bool)>,
}

/// Packs a project whose file has this absolute path.
///
/// The stripped project is read as a game will read it, and the files that this asks for are kept. So no
/// reader has to list what it needs, and a bundle that is made also loads.
pub fn pack(project: Project, file: PathBuf) -> Result<Packed, Error> {
    let (named, ready) = Default::default();
    let mut packer = Packer { places: BundlePlaces::around(file), named, ready };
    let own_name = packer.add_project(project);

    let packer = Arc::new(Mutex::new(packer));
    let shared = packer.clone();
    let files = Files::given(move |name| {
        shared.lock().unwrap_or_else(PoisonError::into_inner).read(name.as_ref())
    });
    for input in ProjectText::unbundled(&files, &own_name)?.load()?.inputs() {
        // A scene names the game's files from the folder of its Godot project, so that is looked for.
        files.folder_with(PROJECT_FILE, folder_of(&input));
    }

    let mut ready =
        std::mem::take(&mut packer.lock().unwrap_or_else(PoisonError::into_inner).ready);
    ready.retain(|_, (_, is_read)| *is_read);
    let is_root = |folder: &&Path| ready.keys().all(|name| name.starts_with(folder));
    let root = folder_of(&own_name).ancestors().find(is_root).unwrap_or(Path::new(""));
    let from_root = |name: &Path| simplified(name.strip_prefix(root).unwrap_or(name));
    let files = ready.iter().map(|(name, (bytes, _))| (from_root(name), bytes.clone()));
    Ok(Packed { files: files.collect(), project: from_root(&own_name) })
}

impl Packer {
    /// Adds the project and its shared files as Levelloom saves them, which is without comments, and
    /// returns the project's name.
    fn add_project(&mut self, mut project: Project) -> PathBuf {
        let own = self.places.project.clone();
        (project.exports, project.starred, project.weights) = Default::default();
        let stacks = project.stacks.iter_mut().map(|stack| &mut stack.passes);
        for passes in stacks.chain([&mut project.passes]) {
            Node::for_each(passes, &mut |node| node.name.clear());
        }
        for include in project.include.iter().filter(|it| it.names_a_file()) {
            let Ok(shared) = include.file() else { continue };
            let place = self.places.of(&own, &include.path);
            self.add_shared_file(SharedFile::clone(shared), &place);
        }
        project.map_files().for_each(|map| self.need_level(&own, &map));
        self.need_levels_of(&own, &mut project.prefabs);
        for art in project.all_art().flatten() {
            if art.image.names_a_file() {
                self.name(&own, &art.image.path).1.is_image = true;
            }
            for scene in art.scenes.iter().map(|it| &it.scene).filter(|it| it.names_a_file()) {
                self.name(&own, &scene.path).1.scene = scene.file().ok().cloned();
            }
        }
        self.rename_links(&own, &mut project);
        self.put(&own.name, project.text().as_bytes());
        own.name
    }

    fn add_shared_file(&mut self, mut shared: SharedFile, place: &Place) {
        self.need_levels_of(place, &mut shared.prefabs);
        for group in &mut shared.groups {
            map_files_of(&mut group.passes).for_each(|map| self.need_level(place, &map));
        }
        self.rename_links(place, &mut shared);
        self.put(&place.name, file_text("", &shared, |_| {}).as_bytes());
    }

    fn need_levels_of(&mut self, from: &Place, prefabs: &mut [Prefab]) {
        prefabs.iter_mut().for_each(|prefab| self.need_level(from, &prefab.map_file()));
    }

    fn need_level(&mut self, from: &Place, map: &MapFile) {
        if let Ok(imported) = map.file.file() {
            self.name(from, &map.file.path)
                .1
                .levels
                .extend(imported.indices_of(&map.reading.level));
        }
    }

    fn rename_links(&mut self, from: &Place, value: &mut dyn Value) {
        visit(value, &mut |_, _, slot| {
            if let Slot::File(link) = slot
                && link.names_a_file()
            {
                *link.path_mut() = from.path_to(&self.name(from, link.path_mut()).0);
            }
        });
    }

    /// Records that `from` names a file by this path, and returns its place and what is needed of it.
    fn name(&mut self, from: &Place, path: &str) -> &mut (Place, Needs) {
        let place = self.places.of(from, path);
        // Only the place of a Godot project matters, and the game's settings are not ours to copy.
        if let Some(marker) = place.godot_project() {
            self.put(&marker, &[]);
        }
        self.named.entry(place.name.clone()).or_insert((place, Needs::default()))
    }

    fn put(&mut self, name: &Path, bytes: &[u8]) {
        self.ready.entry(name.into()).or_insert((bytes.into(), false));
    }

    fn read(&mut self, name: &Path) -> Option<Arc<[u8]>> {
        if !self.ready.contains_key(name) {
            let (place, needs) = self.named.get(name).filter(|it| it.0.file.is_file())?.clone();
            let bytes = stripped(&place.file, &needs, &mut |path, named| {
                let (other, needs) = self.name(&place, &with_slashes(path));
                needs.is_image |= named == Named::Image;
                needs.levels.extend((named == Named::Map).then_some(0));
                place.path_to(other)
            });
            self.put(name, &bytes.ok()?);
        }
        let (bytes, is_read) = self.ready.get_mut(name)?;
        *is_read = true;
        Some(bytes.clone())
    }
}

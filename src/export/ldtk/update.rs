//! All the changes that adding some levels makes to a project. They are worked out and checked before
//! any is written.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use serde_json::Value;

use super::{
    Snapshot,
    definitions::{Additions, set_level_fields},
    document::{Changes, Edits, Insertion, LdtkText, LevelHead, parse},
    host::Host,
    identity::contents_fingerprint,
    level::{LevelSlot, LevelWriter},
    references::References,
    slots::{Arranger, LevelSlots, level_file},
    their_file,
    toc::Census,
};
use crate::{
    Error, Files,
    art::Sheet,
    export::{Destination, formats::refused},
    files::{Overwrite, Receipt},
    import::LARGEST_FILE_MB,
    render::{cell_size, has_diagram},
    tiling::Tiler,
};

pub struct Update<'a> {
    levels: &'a [Snapshot],
    path: &'a Path,
    text: String,
    changes: Changes,
    slots: Vec<LevelSlot>,
    writer: LevelWriter,
    /// The files of other levels, each with its text once its `__neighbours` have changed.
    neighbour_files: Vec<(PathBuf, String)>,
    entries: Vec<(String, u64)>,
    /// The images to write beside the project.
    pub images: Vec<(PathBuf, Sheet)>,
    pub warnings: Vec<String>,
    /// This and `is_all_ours` are copied from the [`Host`].
    pub is_new: bool,
    pub is_all_ours: bool,
}

pub struct LevelText {
    pub in_project: String,
    /// The whole level, if the project has only a stub for it.
    in_own_file: Option<String>,
}

impl<'a> Update<'a> {
    pub fn plan(
        levels: &'a [Snapshot],
        path: &'a Path,
        destination: Destination,
        receipt: &Receipt,
        overwrite: Overwrite,
    ) -> Result<Self, Error> {
        let keys = Vec::from_iter(levels.iter().map(|level| level.key.clone()));
        let (map, art) = (levels[0].map(), &levels[0].art);
        let host = Host::open(&keys, &map, art, path, destination, receipt, overwrite)?;
        let (update, loss) = Self::to(host, levels, path).map_err(|cause| refused(path, cause))?;
        loss.map_or(Ok(()), |loss| overwrite.refuse(loss))?;
        Ok(update)
    }

    /// The update, and any of the designer's work outside the levels themselves that it would lose.
    fn to(
        host: Host,
        levels: &'a [Snapshot],
        path: &'a Path,
    ) -> Result<(Self, Option<String>), String> {
        let (document, first, art) = (LdtkText::read(&host.text)?, levels[0].map(), &levels[0].art);
        let (theirs, cell_size) = shared_source_and_cell_size(levels)?;
        let (is_own, mut warnings) = (theirs.is_none(), BTreeSet::new());
        let mut additions = Additions::to(&document, cell_size, is_own)?;
        let own_tiles = match is_own {
            true => Some(LevelWriter::define_own(levels, path, &mut additions)?),
            false => {
                LevelWriter::define_missing(levels, &mut additions, &mut warnings).map(|()| None)?
            }
        };
        // Games load the one level of a project with no art by this name.
        let is_only_level = is_own
            && host.is_new
            && levels.len() == 1
            && levels[0].key.level.is_empty()
            && has_diagram(&first, art);
        let only_name = is_only_level.then_some("Level_0");
        let arranger = Arranger { document: &document, path, cell_size, only_name };
        let LevelSlots { slots, new_neighbours, warnings: moves } =
            arranger.arrange(levels, &host.ids, &mut additions.uids)?;

        let destination = |(level, (slot, _)): (&Snapshot, &(LevelSlot, _))| {
            (level.key.level.clone(), (slot.id, slot.world_iid.clone()))
        };
        let destinations = levels.iter().zip(&slots).map(destination).collect();
        let writer = LevelWriter {
            definitions: additions.definitions()?,
            cell_size,
            own_tiles,
            destinations,
        };
        let (mut edits, mut census) = (Edits::of(&host.text), Census::default());
        let (mut added, mut new_files) = (Vec::new(), Vec::new());
        let replaced = slots.iter().filter_map(|&(_, old)| old).collect();
        let mut references = References::to(&replaced, &document, path)?;
        for (index, (level, (slot, old))) in levels.iter().zip(&slots).enumerate() {
            let map = writer.map(level, slot)?;
            let instances = writer.entities(&map, &level.art, slot).instances(&mut warnings)?;
            census.add(slot, &instances);
            references.keep(&instances);
            let old = old.map(|it| &document.levels[it]);
            match old {
                Some(old) => edits.put(old.text, Insertion::Level(index)),
                None => added.push(Insertion::Level(index)),
            }
            if old.is_none_or(|old| old.head.external_rel_path != slot.file) {
                new_files.extend(slot.file.as_ref().map(|name| path.with_file_name(name)));
            }
        }
        edits.append(document.worlds[0].levels, added);
        additions.edit(document.part("defs")?, &mut edits)?;
        edits.replace(document.part("nextUid")?, additions.uids.end());
        warnings.extend(census.excesses(&document, &writer.definitions)?.into_iter().chain(moves));
        census.edit_toc(&document, &mut edits)?;
        let mut neighbour_files = Vec::new();
        for (index, neighbours) in new_neighbours {
            let head = &document.levels[index].head;
            head.neighbours.into_iter().for_each(|old| edits.replace(old.get(), &neighbours));
            let file = head.external_rel_path.as_ref().and_then(|name| level_file(path, name));
            neighbour_files.extend(file.and_then(|file| with_neighbours(file, &neighbours)));
        }

        let tileset_count = writer.definitions.tilesets.len();
        let images = writer.own_tiles.as_ref().map(|it| it.images(path, tileset_count));
        let changes = edits.finish();
        drop(document);
        let update = Self {
            levels,
            path,
            text: host.text,
            changes,
            slots: slots.into_iter().map(|(slot, _)| slot).collect(),
            writer,
            neighbour_files,
            entries: host.entries,
            images: images.unwrap_or_default(),
            warnings: Vec::from_iter(warnings),
            is_new: host.is_new,
            is_all_ours: host.is_all_ours,
        };
        let in_the_way = new_files.iter().find(|file| file.exists());
        let loss = in_the_way.map(|it| {
            format!("{} is a file that Levelloom has no record of writing", it.display())
        });
        Ok((update, loss.or(references.loss(path))))
    }

    pub fn level_text(&self, index: usize) -> Result<LevelText, String> {
        let slot = &self.slots[index];
        let mut level = self.writer.level(&self.levels[index], slot)?;
        let json = |level: &_| serde_json::to_string(level).expect("its keys are all text");
        let whole = json(&level);
        if slot.file.is_none() {
            return Ok(LevelText { in_project: whole, in_own_file: None });
        }
        (level.layer_instances, level.external_rel_path) = (None, slot.file.clone());
        Ok(LevelText { in_project: json(&level), in_own_file: Some(whole) })
    }

    /// Hands `append` the project's text piece by piece, and `write_file` each level that has a file of
    /// its own. Returns the entries for the project's receipt.
    pub fn write(
        &self,
        mut append: impl FnMut(&[u8]) -> Result<(), Error>,
        write_file: impl Fn(&Path, &str) -> Result<(), Error>,
    ) -> Result<Vec<(String, u64)>, Error> {
        let mut left = (LARGEST_FILE_MB << 20) as usize;
        let mut append = |text: &str| {
            left = left.checked_sub(text.len()).ok_or_else(|| {
                let cause = format!(
                    "it would be past {LARGEST_FILE_MB} MB, and no larger project can be read"
                );
                refused(self.path, cause)
            })?;
            append(text.as_bytes())
        };
        let (mut entries, mut done) = (self.entries.clone(), 0);
        let (owner, set_fields) =
            (self.levels[0].key.owner(self.path), set_level_fields(&self.writer.definitions));
        for (span, insertion) in &self.changes {
            append(&self.text[done..span.start])?;
            done = span.end;
            let index = match insertion {
                Insertion::Text(text) => {
                    append(text)?;
                    continue;
                }
                Insertion::Level(index) => *index,
            };
            let (slot, text) = (&self.slots[index], self.level_text(index));
            let LevelText { in_project, in_own_file } =
                text.map_err(|it| refused(self.path, it))?;
            append(&in_project)?;
            if let Some((name, text)) = slot.file.as_ref().zip(in_own_file.as_ref()) {
                write_file(&self.path.with_file_name(name), text)?;
            }
            let contents = contents_fingerprint(&in_own_file.unwrap_or(in_project), &set_fields);
            entries
                .push((slot.id.contents_entry(), contents.map_err(|it| refused(self.path, it))?));
            entries.push((slot.id.owner_entry(), owner));
        }
        append(&self.text[done..])?;
        self.neighbour_files.iter().try_for_each(|(file, text)| write_file(file, text))?;
        Ok(entries)
    }
}

/// A level's own file with these `__neighbours`, unless it cannot be read. The editor would save the old
/// ones from there.
fn with_neighbours(file: PathBuf, neighbours: &Value) -> Option<(PathBuf, String)> {
    let text = Files::Disk.text(Some(&file).filter(|it| it.is_file())?, LARGEST_FILE_MB).ok()?;
    let mut edits = Edits::of(&text);
    edits.replace(LevelHead::of(&parse(&text).ok()?).ok()?.neighbours?.get(), neighbours);
    Some((file, edits.applied()))
}

/// The designer's LDtk project that gives the levels their art, if one does, and the side of a cell in pixels.
/// A project has one of each, though the stacks of a world may differ.
fn shared_source_and_cell_size(levels: &[Snapshot]) -> Result<(Option<PathBuf>, u32), String> {
    let of = |level: &Snapshot| {
        let (map, art) = (level.map(), &level.art);
        let theirs = their_file(&map, art);
        match Tiler::even_if_blank(&map, art) {
            Some(tiler) if theirs.is_some() => (theirs, tiler.cell_size.0),
            _ => (theirs, cell_size(&map, art).0),
        }
    };
    let first = of(&levels[0]);
    let mut of_world = levels[1..].iter().filter(|level| !level.key.level.is_empty());
    let Some(other) = of_world.find(|level| of(level) != first) else { return Ok(first) };
    let cause = match of(other) {
        (theirs, _) if theirs != first.0 => "do not take their art from one LDtk project".into(),
        (_, side) => format!("have cells of {} and of {side} pixels", first.1),
    };
    let (first, other) = (&levels[0].key.level, &other.key.level);
    Err(format!(
        "the levels `{first}` and `{other}` {cause}; give them matching art, or put {{level}} in the file's name"
    ))
}

//! The project that levels are added to, once it is sure that no work is lost by that.

use std::{collections::BTreeMap, path::Path};

use serde_json::{Value, json, value::RawValue};

use super::{
    LevelKey,
    definitions::{CELLS, LISTS, role_in, set_level_fields},
    document::{Document, Edits, Keys, parse, span_in},
    identity::{LevelId, Part, canonical, contents_fingerprint},
    schema, their_file,
};
use crate::{
    Error, Files,
    art::{LevelArt, ldtk::Definitions},
    export::{Destination, formats::refused},
    files::{OutputKind, Overwrite, Receipt, fingerprint, folder_of},
    import::{LARGEST_FILE_MB, OUR_IID_END},
    level::Map,
    render::cell_size,
};

/// A copy takes its uids from this far above the project's, so that none of them is one that the
/// project will later give to a definition.
const COPY_UID_GAP: i32 = 1_000_000;
/// The names, in a copy's receipt, of the fingerprints of the project's definitions and of its own, as
/// they were when it last got them.
const SOURCE_ENTRY: &str = "definitions of the source";
const COPY_ENTRY: &str = "definitions";

pub struct Host {
    pub text: String,
    /// For each level that is to be added, its id.
    pub ids: Vec<LevelId>,
    /// Whether it has nothing of the file that is at the path now.
    pub is_new: bool,
    /// Whether Levelloom wrote all of it.
    pub is_all_ours: bool,
    /// How much of the text is levels that are to be replaced.
    pub replaced_bytes: usize,
    /// What its receipt gets, apart from the levels.
    pub entries: Vec<(String, u64)>,
}

/// One export to one path.
#[derive(Clone, Copy)]
struct Request<'a> {
    keys: &'a [LevelKey],
    map: &'a Map,
    art: &'a LevelArt,
    path: &'a Path,
    receipt: &'a Receipt,
    overwrite: Overwrite,
}

impl Host {
    pub fn open(
        keys: &[LevelKey],
        map: &Map,
        art: &LevelArt,
        path: &Path,
        destination: Destination,
        receipt: &Receipt,
        overwrite: Overwrite,
    ) -> Result<Self, Error> {
        let (request, no_receipt) =
            (Request { keys, map, art, path, receipt, overwrite }, Receipt::default());
        let source = their_file(map, art);
        if destination == Destination::Disk && path.metadata().is_ok_and(|it| it.len() > 0) {
            let text = Files::Disk.text(path, LARGEST_FILE_MB).unwrap_or_default();
            let (opened, other) = match &source {
                Some(source) => (
                    request.open_theirs(text, source)?,
                    format!("another project than {}, whose rules are used", source.display()),
                ),
                None => (
                    request.open_ours(text)?,
                    "no project that Levelloom can add to, unless `art.tileset` names it".into(),
                ),
            };
            match opened {
                Some(host) => return Ok(host),
                None => overwrite.refuse(format!(
                    "{} is {other}, and replacing it would lose all its levels",
                    path.display()
                ))?,
            }
        }
        let request = Request { receipt: &no_receipt, overwrite: Overwrite::Anything, ..request };
        let host = match &source {
            Some(source) => request.new_copy(source),
            None => request.with_levels(request.blank_project(None)),
        };
        Ok(Self { is_new: true, is_all_ours: true, ..host? })
    }
}

impl Request<'_> {
    fn failure(&self) -> impl Fn(String) -> Error {
        |cause| refused(self.path, cause)
    }

    fn with_levels(&self, text: String) -> Result<Host, Error> {
        let host = self.without_text(&Document::read(&text).map_err(self.failure())?)?;
        Ok(Host { text, ..host })
    }

    /// Finds the levels that this export replaces, and refuses any that has been edited. The document
    /// borrows the text, so the caller puts that in.
    fn without_text(&self, document: &Document) -> Result<Host, Error> {
        let set_fields = set_level_fields(&document.value("defs").map_err(self.failure())?);
        let stored = BTreeMap::from_iter(document.levels.iter().map(|it| (&it.head.iid, it)));
        let find = |id: LevelId| stored.get(&id.iid(Part::Level));
        let (owner, mut ids, mut replaced_bytes) = (self.keys[0].owner(self.path), Vec::new(), 0);
        for key in self.keys {
            let id = *ids.push_mut(key.id(owner, self.receipt, |id| find(id).is_some()));
            let Some(level) = find(id) else { continue };
            replaced_bytes += level.text.len();
            let entry = id.contents_entry();
            let found = || contents_fingerprint(&level.contents(self.path)?, &set_fields).ok();
            if self.overwrite == Overwrite::Unchanged
                && !found().is_some_and(|it| self.receipt.has(&entry, it))
            {
                let cause = match self.receipt.knows(&entry) {
                    true => "has changed since Levelloom wrote it",
                    false => "is one that Levelloom has no record of writing",
                };
                let (name, path) = (&level.head.identifier, self.path.display());
                self.overwrite.refuse(format!("the level {name} of {path} {cause}"))?;
            }
        }
        Ok(Host {
            text: String::new(),
            ids,
            replaced_bytes,
            is_new: false,
            is_all_ours: false,
            entries: Vec::new(),
        })
    }

    /// A project with no definitions and no levels. It may keep the `iid`s of a project and its world.
    fn blank_project(&self, iids: Option<[String; 2]>) -> String {
        let id = self.keys[0].id(0, &Receipt::default(), |_| false);
        let [iid, world_iid] = iids.unwrap_or([Part::Project, Part::World].map(|it| id.iid(it)));
        let background = self.map.tiles.palette.rock.to_string();
        let project =
            schema::Project::blank(iid, world_iid, cell_size(self.map, self.art).0, background);
        serde_json::to_string(&project).expect("its keys are all text") + "\n"
    }

    /// The project in `text`, if it is one of our own. If the export replaces all that is in it, its
    /// definitions begin afresh, so that nothing stays of tiles or art that have gone.
    fn open_ours(&self, text: String) -> Result<Option<Host>, Error> {
        let facts = |document: &Document| -> Option<_> {
            let (iid, definitions): (String, Definitions) =
                document.value("iid").ok().zip(document.value("defs").ok())?;
            let has_cells = definitions.layers.iter().any(|it| role_in(&it.doc) == Some(CELLS));
            let world = &document.worlds[0];
            let level_bytes: usize = document.levels.iter().map(|it| it.text.len()).sum();
            (iid.ends_with(OUR_IID_END) && has_cells)
                .then(|| ([iid, world.iid.clone()], span_in(&text, world.levels), level_bytes))
        };
        let Ok(document) = Document::read(&text) else { return Ok(None) };
        let Some((iids, levels, level_bytes)) = facts(&document) else { return Ok(None) };
        let host = self.without_text(&document)?;
        let mut host = Host { is_all_ours: self.is_unchanged(&text), text, ..host };
        if host.is_all_ours && host.replaced_bytes == level_bytes {
            let blank = self.blank_project(Some(iids));
            let gap =
                span_in(&blank, Document::read(&blank).map_err(self.failure())?.worlds[0].levels);
            host.text.replace_range(levels.end.., &blank[gap.end..]);
            host.text.replace_range(..levels.start, &blank[..gap.start]);
        }
        Ok(Some(host))
    }

    fn is_unchanged(&self, text: &str) -> bool {
        self.receipt.has(OutputKind::World.entry(), fingerprint(text.as_bytes()))
    }

    fn read_source(&self, source: &Path) -> Result<String, Error> {
        self.art.folder().files.text(source, LARGEST_FILE_MB)
    }

    /// The project in `text`, if it is the designer's or a copy of that.
    fn open_theirs(&self, text: String, source: &Path) -> Result<Option<Host>, Error> {
        let is_on_disk = matches!(self.art.folder().files, Files::Disk);
        if is_on_disk && source.canonicalize().ok() == self.path.canonicalize().ok() {
            return self.with_levels(text).map(Some);
        }
        let source_text = self.read_source(source)?;
        let original = Document::read(&source_text).map_err(self.failure())?;
        let iid = |document: &Document| document.value::<String>("iid").ok();
        let copy = Document::read(&text).ok().filter(|it| iid(it) == iid(&original));
        let Some(copy) = copy else { return Ok(None) };
        let host = self.without_text(&copy)?;
        let mut host = Host { is_all_ours: self.is_unchanged(&text), text, ..host };
        self.refresh_definitions(&mut host, &original, source)?;
        Ok(Some(host))
    }

    fn new_copy(&self, source: &Path) -> Result<Host, Error> {
        let text = self.read_source(source)?;
        let copy = || -> Result<_, String> {
            let (original, mut edits) = (Document::read(&text)?, Edits::of(&text));
            if original.value("externalLevels")? {
                return Err(format!(
                    "{} keeps its levels in files of their own, so export to it and not to a copy",
                    source.display()
                ));
            }
            self.rebase(&mut edits, &text, source, 4)?;
            let next_uid = original.value::<i32>("nextUid")?.saturating_add(COPY_UID_GAP);
            edits.replace(original.part("nextUid")?, next_uid);
            Ok((edits.applied(), entries_of_copy(original.part("defs")?)?))
        };
        let (copy, entries) = copy().map_err(self.failure())?;
        Ok(Host { entries, ..self.with_levels(copy)? })
    }

    /// Gives a copy the definitions that its project has now, and keeps those that Levelloom has added.
    fn refresh_definitions(
        &self,
        host: &mut Host,
        original: &Document,
        source: &Path,
    ) -> Result<(), Error> {
        let copy = Document::read(&host.text).map_err(self.failure())?;
        let (new, old) = (original.part("defs"), copy.part("defs"));
        let (new, old) = (new.map_err(self.failure())?, old.map_err(self.failure())?);
        let entries = entries_of_copy(new).map_err(self.failure())?;
        let [(_, of_source), (_, wanted)] = entries[..] else { unreachable!("it has two entries") };
        let found = definitions_fingerprint(old).map_err(self.failure())?;
        let is_our_copy = self.receipt.knows(SOURCE_ENTRY);
        if self.receipt.has(SOURCE_ENTRY, of_source) || !is_our_copy && found == wanted {
            return Ok(());
        }
        if found != wanted && !self.receipt.has(COPY_ENTRY, found) {
            let (path, source) = (self.path.display(), source.display());
            self.overwrite.refuse(format!(
                "{path} has definitions of its own, and the export needs those of {source} in their place"
            ))?;
        }
        if let Some(name) =
            first_dropped(old, new).map_err(self.failure())?.filter(|_| !host.is_all_ours)
        {
            let (path, source) = (self.path.display(), source.display());
            self.overwrite.refuse(format!(
                "{path} has been edited, and would lose its `{name}`, which {source} no longer has"
            ))?;
        }
        let refreshed = || -> Result<_, String> {
            let mut edits = Edits::of(new);
            self.rebase(&mut edits, new, source, 1)?;
            let (mut new, old): (Value, Value) = (parse(&edits.applied())?, parse(old)?);
            for key in LISTS {
                let added = old[key].as_array().into_iter().flatten().filter(|it| is_added(it));
                let present = new[key].as_array().cloned().unwrap_or_default();
                let lacking =
                    added.filter(|it| present.iter().all(|other| other["doc"] != it["doc"]));
                new[key] = present.iter().chain(lacking).cloned().collect();
            }
            let next_uid = copy.value::<i32>("nextUid")?.max(original.value("nextUid")?);
            let mut changes = [(copy.part("defs")?, new), (copy.part("nextUid")?, json!(next_uid))]
                .map(|(part, new)| (span_in(copy.text, part), new.to_string()));
            changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
            Ok(changes)
        };
        for (span, new) in refreshed().map_err(self.failure())? {
            host.text.replace_range(span, &new);
        }
        host.entries = entries;
        Ok(())
    }

    /// Makes the paths in an object of the source, and in those that it holds down to `depth`, start
    /// from the copy.
    fn rebase<'a>(
        &self,
        edits: &mut Edits<'a>,
        object: &'a str,
        source: &Path,
        depth: u8,
    ) -> Result<(), String> {
        let folder = self.art.folder();
        if !folder.path_from_export(self.path, source).contains('/') {
            return Ok(());
        }
        for (key, value) in parse::<Keys>(object)? {
            match key {
                "relPath" | "bgRelPath" | "externalRelPath" | "__tilesetRelPath" => {
                    if let Some(name) = parse::<Option<String>>(value.get())? {
                        let file = folder_of(source).join(name);
                        edits
                            .replace(value.get(), json!(folder.path_from_export(self.path, &file)));
                    }
                }
                "defs" if depth > 0 => self.rebase(edits, value.get(), source, depth - 1)?,
                "worlds" | "levels" | "layerInstances" | "tilesets" | "externalEnums"
                    if depth > 0 =>
                {
                    for item in parse::<Option<Vec<&RawValue>>>(value.get())?.unwrap_or_default() {
                        self.rebase(edits, item.get(), source, depth - 1)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn is_added(definition: &Value) -> bool {
    role_in(&definition["doc"].as_str().map(String::from)).is_some()
}

/// What a copy's receipt holds once it has these definitions of its source.
fn entries_of_copy(definitions: &str) -> Result<Vec<(String, u64)>, String> {
    Ok(vec![
        (SOURCE_ENTRY.into(), fingerprint(definitions.as_bytes())),
        (COPY_ENTRY.into(), definitions_fingerprint(definitions)?),
    ])
}

/// A fingerprint of definitions that is the same in a project and in a copy of it, even after the editor
/// has saved either.
fn definitions_fingerprint(definitions: &str) -> Result<u64, String> {
    const IGNORED: [&str; 6] =
        ["doc", "relPath", "externalRelPath", "cachedPixelData", "savedSelections", "invalidated"];
    fn strip(value: &mut Value) {
        match value {
            Value::Array(items) => {
                items.retain(|item| !is_added(item));
                items.iter_mut().for_each(strip);
            }
            Value::Object(keys) => {
                keys.values_mut().for_each(strip);
                keys.retain(|key, value| !IGNORED.contains(&key.as_str()) && *value != json!([]));
            }
            _ => {}
        }
    }
    let mut value = parse(definitions)?;
    strip(&mut value);
    Ok(fingerprint(canonical(value).to_string().as_bytes()))
}

/// The name of a layer or an entity of the designer's that the old definitions have and the new ones lack.
fn first_dropped(old: &str, new: &str) -> Result<Option<String>, String> {
    let theirs = |text| -> Result<BTreeMap<i32, String>, String> {
        let Definitions { layers, entities, .. } = parse(text)?;
        let layers = layers.into_iter().map(|it| (it.doc, it.uid, it.identifier));
        let all = layers.chain(entities.into_iter().map(|it| (it.doc, it.uid, it.identifier)));
        Ok(all.filter(|it| role_in(&it.0).is_none()).map(|(_, uid, name)| (uid, name)).collect())
    };
    let kept = theirs(new)?;
    Ok(theirs(old)?.into_iter().find(|(uid, _)| !kept.contains_key(uid)).map(|it| it.1))
}

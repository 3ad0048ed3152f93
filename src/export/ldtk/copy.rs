//! Opens the designer's project for an export, or a copy of it whose definitions are kept up to date.

use std::{collections::BTreeMap, path::Path};

use serde_json::{Value, json, value::RawValue};

use super::{
    definitions::{LISTS, role_in},
    document::{Edits, LdtkText, RawObject, parse, span_in},
    host::{Host, HostRequest},
    identity::canonical,
};
use crate::{
    Error, Files,
    art::ldtk::LdtkDefinitions,
    files::{fingerprint, folder_of},
    import::LARGEST_FILE_MB,
};

/// A copy takes its uids from this far above the project's, so that none of them is one that the
/// project will later give to a definition.
const COPY_UID_GAP: i32 = 1_000_000;
/// The names, in a copy's receipt, of the fingerprints of the project's definitions and of its own, as
/// they were when it last got them.
const SOURCE_ENTRY: &str = "definitions of the source";
const COPY_ENTRY: &str = "definitions";

impl HostRequest<'_> {
    fn read_source(&self, source: &Path) -> Result<String, Error> {
        self.art.folder().files.text(source, LARGEST_FILE_MB)
    }

    /// The project in `text`, if it is the designer's or a copy of that.
    pub(super) fn open_theirs(&self, text: String, source: &Path) -> Result<Option<Host>, Error> {
        let is_on_disk = matches!(self.art.folder().files, Files::Disk);
        if is_on_disk && source.canonicalize().ok() == self.path.canonicalize().ok() {
            return self.with_levels(text).map(Some);
        }
        let source_text = self.read_source(source)?;
        let original = LdtkText::read(&source_text).map_err(self.export_error())?;
        let iid = |document: &LdtkText| document.value::<String>("iid").ok();
        let copy = LdtkText::read(&text).ok().filter(|it| iid(it) == iid(&original));
        let Some(copy) = copy else { return Ok(None) };
        let host = self.without_text(&copy)?;
        let mut host = Host { is_all_ours: self.is_unchanged(&text), text, ..host };
        self.refresh_definitions(&mut host, &original, source)?;
        Ok(Some(host))
    }

    pub(super) fn new_copy(&self, source: &Path) -> Result<Host, Error> {
        let text = self.read_source(source)?;
        let copy = || -> Result<_, String> {
            let (original, mut edits) = (LdtkText::read(&text)?, Edits::of(&text));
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
        let (copy, entries) = copy().map_err(self.export_error())?;
        Ok(Host { entries, ..self.with_levels(copy)? })
    }

    /// Gives a copy the definitions that its project has now, and keeps those that Levelloom has added.
    fn refresh_definitions(
        &self,
        host: &mut Host,
        original: &LdtkText,
        source: &Path,
    ) -> Result<(), Error> {
        let copy = LdtkText::read(&host.text).map_err(self.export_error())?;
        let (new, old) = (original.part("defs"), copy.part("defs"));
        let (new, old) = (new.map_err(self.export_error())?, old.map_err(self.export_error())?);
        let entries = entries_of_copy(new).map_err(self.export_error())?;
        let [(_, of_source), (_, wanted)] = entries[..] else { unreachable!("it has two entries") };
        let found = definitions_fingerprint(old).map_err(self.export_error())?;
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
        if let Some(name) = first_dropped(old, new).map_err(self.export_error())?
            && !host.is_all_ours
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
            changes.sort_by_cached_key(|(span, _)| std::cmp::Reverse(span.start));
            Ok(changes)
        };
        for (span, new) in refreshed().map_err(self.export_error())? {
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
        for (key, value) in parse::<RawObject>(object)? {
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
        let LdtkDefinitions { layers, entities, .. } = parse(text)?;
        let layers = layers.into_iter().map(|it| (it.doc, it.uid, it.identifier));
        let all = layers.chain(entities.into_iter().map(|it| (it.doc, it.uid, it.identifier)));
        Ok(all.filter(|it| role_in(&it.0).is_none()).map(|(_, uid, name)| (uid, name)).collect())
    };
    let kept = theirs(new)?;
    Ok(theirs(old)?.into_iter().find(|(uid, _)| !kept.contains_key(uid)).map(|it| it.1))
}

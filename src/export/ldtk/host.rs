//! The project that levels are added to, once it is sure that no work is lost by that.

use std::{collections::BTreeMap, path::Path};

use serde_json::json;

use super::{
    LevelKey,
    definitions::{CELLS, role_in, set_level_fields},
    document::{LdtkText, span_in},
    identity::{IidPart, LevelId, contents_fingerprint},
    templates, their_file,
};
use crate::{
    Error, Files,
    art::{LevelArt, ldtk::LdtkDefinitions},
    export::{Destination, formats::refused},
    files::{OutputKind, Overwrite, Receipt, fingerprint},
    import::{LARGEST_FILE_MB, OUR_IID_END},
    level::Map,
    render::cell_size,
};

pub struct Host {
    pub text: String,
    /// For each level that is to be added, its id.
    pub ids: Vec<LevelId>,
    /// Whether the project starts afresh, and keeps nothing of any file that is at its path now.
    pub is_new: bool,
    /// Whether Levelloom wrote all of it.
    pub is_all_ours: bool,
    /// How much of the text is levels that are to be replaced.
    pub replaced_bytes: usize,
    /// The entries for the project's receipt, other than those for its levels.
    pub entries: Vec<(String, u64)>,
}

/// The levels that are to be added, the path of the project, and what may be replaced there.
#[derive(Clone, Copy)]
pub struct HostRequest<'a> {
    keys: &'a [LevelKey],
    map: &'a Map,
    pub art: &'a LevelArt,
    pub path: &'a Path,
    pub receipt: &'a Receipt,
    pub overwrite: Overwrite,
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
            (HostRequest { keys, map, art, path, receipt, overwrite }, Receipt::default());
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
        let request =
            HostRequest { receipt: &no_receipt, overwrite: Overwrite::Anything, ..request };
        let host = match &source {
            Some(source) => request.new_copy(source),
            None => request.with_levels(request.blank_project(None)),
        };
        Ok(Self { is_new: true, is_all_ours: true, ..host? })
    }
}

impl HostRequest<'_> {
    pub fn export_error(&self) -> impl Fn(String) -> Error {
        |cause| refused(self.path, cause)
    }

    pub fn with_levels(&self, text: String) -> Result<Host, Error> {
        let host = self.without_text(&LdtkText::read(&text).map_err(self.export_error())?)?;
        Ok(Host { text, ..host })
    }

    /// Finds the levels that this export replaces, and refuses any that has been edited. The document
    /// borrows the text, so the caller puts that in.
    pub fn without_text(&self, document: &LdtkText) -> Result<Host, Error> {
        let set_fields = set_level_fields(&document.value("defs").map_err(self.export_error())?);
        let stored = BTreeMap::from_iter(document.levels.iter().map(|it| (&it.head.iid, it)));
        let find = |id: LevelId| stored.get(&id.iid(IidPart::Level));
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
        let [iid, world_iid] =
            iids.unwrap_or([IidPart::Project, IidPart::World].map(|it| id.iid(it)));
        let background = json!(self.map.tiles.palette.rock.to_string());
        templates::blank_project(
            [json!(iid), json!(world_iid)],
            cell_size(self.map, self.art).0,
            background,
        )
    }

    /// The project in `text`, if it is one of our own. If the export replaces all that is in it, its
    /// definitions begin afresh, so that nothing stays of tiles or art that have gone.
    fn open_ours(&self, text: String) -> Result<Option<Host>, Error> {
        let facts = |document: &LdtkText| -> Option<_> {
            let (iid, definitions): (String, LdtkDefinitions) =
                document.value("iid").ok().zip(document.value("defs").ok())?;
            let has_cells = definitions.layers.iter().any(|it| role_in(&it.doc) == Some(CELLS));
            let world = &document.worlds[0];
            let level_bytes: usize = document.levels.iter().map(|it| it.text.len()).sum();
            (iid.ends_with(OUR_IID_END) && has_cells)
                .then(|| ([iid, world.iid.clone()], span_in(&text, world.levels), level_bytes))
        };
        let Ok(document) = LdtkText::read(&text) else { return Ok(None) };
        let Some((iids, levels, level_bytes)) = facts(&document) else { return Ok(None) };
        // No level has been edited if the whole text is as it was written.
        let is_all_ours = self.is_unchanged(&text);
        let overwrite = if is_all_ours { Overwrite::Anything } else { self.overwrite };
        let host = Self { overwrite, ..*self }.without_text(&document)?;
        let mut host = Host { is_all_ours, text, ..host };
        if host.is_all_ours && host.replaced_bytes == level_bytes {
            let blank = self.blank_project(Some(iids));
            let gap = span_in(
                &blank,
                LdtkText::read(&blank).map_err(self.export_error())?.worlds[0].levels,
            );
            host.text.replace_range(levels.end.., &blank[gap.end..]);
            host.text.replace_range(..levels.start, &blank[..gap.start]);
        }
        Ok(Some(host))
    }

    pub fn is_unchanged(&self, text: &str) -> bool {
        self.receipt.has(OutputKind::World.entry(), fingerprint(text.as_bytes()))
    }
}

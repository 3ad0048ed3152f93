//! LDtk 1.5.3. Levels are added to a project: the designer's, a copy of that, or one of our own. Its text
//! is edited in place, so all else in it stays as it was.

mod copy;
mod definitions;
mod document;
mod entities;
mod fields;
mod host;
mod identity;
mod level;
mod placement;
mod references;
mod rules;
mod schema;
mod slots;
mod snapshot;
mod templates;
mod tiles;
mod toc;
mod update;

use std::path::{Path, PathBuf};

use self::{host::Host, update::Update};
pub use self::{identity::LevelKey, snapshot::Snapshot};
use super::{Destination, ExportedFile, formats::refused};
use crate::{
    Error,
    art::{LevelArt, TilesetOrigin},
    files::{Draft, Output, OutputKind, Overwrite, Receipt, folder_of, write_atomically},
    import::LARGEST_FILE_MB,
    level::Map,
    tiling::Tiler,
};

/// The LDtk project that a map takes its art from, if it does.
pub fn their_file(map: &Map, art: &LevelArt) -> Option<PathBuf> {
    let tileset = Tiler::even_if_blank(map, art)?.tileset;
    if let TilesetOrigin::Ldtk(_) = tileset.origin { tileset.path.clone() } else { None }
}

/// An error if adding these levels to the project at `path` would lose somebody's work. `map` is any
/// map of their Levelloom project.
pub fn check(keys: &[LevelKey], map: &Map, art: &LevelArt, path: &Path) -> Result<(), Error> {
    let receipt = Receipt::read(path)?;
    Host::open(keys, map, art, path, Destination::Disk, &receipt, Overwrite::Unchanged)?;
    Ok(())
}

/// An error if the project at `path` would grow past what can be read again, were each of these levels
/// as large as `example`.
pub fn check_size(keys: &[LevelKey], example: &Snapshot, path: &Path) -> Result<(), Error> {
    let (receipt, overwrite) = (Receipt::read(path)?, Overwrite::Anything);
    let levels = std::slice::from_ref(example);
    let update = Update::plan(levels, path, Destination::Disk, &receipt, overwrite)?;
    let each = update.level_text(0).map_err(|cause| refused(path, cause))?.in_project.len();
    drop(update);
    let (added, limit) = (each * keys.len(), (LARGEST_FILE_MB << 20) as usize);
    // Finding the levels that will be replaced takes another reading of the whole project.
    if path.metadata().is_ok_and(|file| file.len() as usize + added <= limit) {
        return Ok(());
    }
    let host = Host::open(
        keys,
        &example.map(),
        &example.art,
        path,
        Destination::Disk,
        &receipt,
        overwrite,
    )?;
    let kept = host.text.len() - host.replaced_bytes;
    let total = kept + added;
    if total > limit {
        let cause = format!(
            "with these {} levels it would take about {} MB, and no project over \
             {LARGEST_FILE_MB} MB can be read; about {} fit, or put {{seed}} in its name",
            keys.len(),
            total >> 20,
            limit.saturating_sub(kept) / each
        );
        return Err(refused(path, cause));
    }
    Ok(())
}

/// Adds levels of one Levelloom project to the LDtk project at `path`, and returns the warnings. `guard`
/// may refuse a file. Other processes that export to the same project wait their turn.
pub fn write(
    levels: &[Snapshot],
    path: &Path,
    overwrite: Overwrite,
    guard: &dyn Fn(&Path) -> Result<(), Error>,
) -> Result<Vec<String>, Error> {
    guard(path)?;
    let mut draft = Draft::new(path)?;
    let plan =
        |receipt: &Receipt| Update::plan(levels, path, Destination::Disk, receipt, overwrite);
    // Taking the lock creates the receipt, which an export that is refused should not leave behind. Such
    // an early plan still holds if no other export has written a receipt meanwhile.
    let unlocked = Receipt::read(path)?;
    let early = unlocked.is_empty().then(|| plan(&unlocked)).transpose()?;
    let receipt = Receipt::lock(path)?;
    let update = match early {
        Some(update) if receipt.is_empty() => update,
        _ => plan(&receipt)?,
    };
    let mut images = Vec::new();
    for (file, sheet) in &update.images {
        guard(file)?;
        let image = images.push_mut(Output::begin(file, OutputKind::TileImage, overwrite)?);
        image.write(|output| sheet.picture.encode(output))?;
    }
    let write_level_file = |file: &Path, text: &str| {
        guard(file)?;
        std::fs::create_dir_all(folder_of(file)).map_err(|it| Error::file("write", file, it))?;
        write_atomically(file, |output| output.write_all(text.as_bytes()))
    };
    let mut entries =
        update.write(|bytes| draft.write(|output| output.write_all(bytes)), write_level_file)?;
    if update.is_all_ours {
        entries.push((OutputKind::World.entry().into(), draft.fingerprint()?));
    }
    images.into_iter().try_for_each(Output::finish)?;
    receipt.commit(entries, !update.is_new, || draft.finish())?;
    Ok(update.warnings)
}

/// The files of a new project with some levels, and the warnings.
pub fn in_memory(
    levels: &[Snapshot],
    path: &Path,
) -> Result<(Vec<ExportedFile>, Vec<String>), Error> {
    let (receipt, mut project) = (Receipt::default(), Vec::new());
    let update = Update::plan(levels, path, Destination::Memory, &receipt, Overwrite::Anything)?;
    let append = |bytes: &[u8]| {
        project.extend_from_slice(bytes);
        Ok(())
    };
    update.write(append, |_, _| unreachable!("a new project keeps its levels in its own file"))?;
    let mut files = vec![ExportedFile { name: path.to_string_lossy().into(), bytes: project }];
    for (file, sheet) in &update.images {
        files.push(ExportedFile::written(file, &|output| sheet.picture.encode(output))?);
    }
    Ok((files, update.warnings))
}

//! Brings a file of an older format up to date as it is read. No other code knows of older formats.
//!
//! Each topic is one file. Most steps edit the [`Tree`] of a project or of a shared file before that is
//! read, and must let pass whatever is malformed, which the reader reports afterwards. A step that needs
//! a linked file runs later, on the declared types.

mod art;
mod defaults;
mod map_files;
mod names;
mod per_depth;
mod rooms;
mod side_view;
#[cfg(test)]
mod tests;

use super::Project;
use crate::{
    params::{Notation, TextProblem, Tree},
    passes::{AnyPass, Editor, SharedFile},
};

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT: u32 = 2;

/// Brings a project's tree up to date, and returns the format that it had.
pub fn update_project(project: &mut Tree, notation: Notation) -> Result<u32, TextProblem> {
    let format = take_format(project)?;
    if format == 1 {
        art::update_tree(project);
        defaults::update_project(project);
        defaults::update_props(project);
        names::update_tree(project);
        rooms::update(project);
        side_view::update_project(project);
    }
    per_depth::update_project(project, notation);
    Ok(format)
}

/// Brings the tree of a shared file up to date, and returns the format that it had.
pub fn update_shared_file(file: &mut Tree) -> Result<u32, TextProblem> {
    let format = take_format(file)?;
    if format == 1 {
        defaults::update_patterns(file);
        defaults::update_props(file);
        names::update_tree(file);
        rooms::update(file);
    }
    Ok(format)
}

/// Finishes the update of a project of this format, once its linked files have been read.
pub fn update_linked_project(project: &mut Project, format: u32) {
    if format == 1 {
        project.map_files().for_each(map_files::update);
        names::update_project(project);
        art::update_project(project);
    }
}

/// Finishes the update of a shared file of this format, once its linked files have been read.
pub fn update_linked_shared_file(file: &mut SharedFile, format: u32) {
    if format == 1 {
        file.prefabs.iter_mut().for_each(|prefab| map_files::update(prefab.map_file()));
        names::update_shared_file(file);
    }
}

/// Updates a pass after [`Project::set`], whose value says no format and so may be written as in any.
pub fn update_set_pass(pass: &mut AnyPass) {
    if let Some(Editor::MapFile(map_file)) = pass.editor() {
        map_files::update_names(map_file);
    }
}

/// Removes a file's `format` and returns it. A file without one dates from the first.
fn take_format(file: &mut Tree) -> Result<u32, TextProblem> {
    // A step that added a field would give a lone word brackets, and so make it valid.
    if file.brackets.is_none() {
        return Err(TextProblem::new(
            file.at,
            "expected brackets; a project begins with `Project(`",
        ));
    }
    let Some(field) = file.remove("format") else { return Ok(1) };
    let message = match field.literal::<u64>() {
        _ if file.field("format").is_some() => "`format` is given twice".into(),
        Some(format) if format > FORMAT.into() => format!(
            "format {format} is newer than this release of Levelloom, which reads format \
             {FORMAT}; update Levelloom to open it"
        ),
        Some(format @ 1..) => return Ok(format as u32),
        _ => format!("format: expected a whole number from 1 to {FORMAT}"),
    };
    Err(TextProblem::new(field.at, message))
}

/// Each pass of one kind in a project's stack, such as each `Rooms(…)`.
fn passes<'a>(project: &'a mut Tree, kind: &'a str) -> impl Iterator<Item = &'a mut Tree> {
    let passes = project.items_mut("passes").filter_map(|node| node.field_mut("pass"));
    passes.filter(move |pass| pass.name() == kind)
}

//! The `import` command.

use std::{io::Write, path::Path};

use crate::{
    Error,
    engine::Generator,
    files::{Files, Output, OutputKind, Overwrite, folder_of},
    import::Imported,
    params::FileContents,
    project::Project,
};

use super::{CommandError, tell};

pub fn run(
    map: &Path,
    level: &str,
    target: Option<&Path>,
    force: bool,
    output: &mut dyn Write,
) -> Result<(), CommandError> {
    let (mut project, summary) = Project::importing_level(map, level)?;
    tell("note", &format!("{}: {summary}", map.display()));
    for warning in Generator::plain().run(&project).warnings() {
        tell("warning", &warning.to_string());
    }
    let Some(target) = target else { return Ok(write!(output, "{}", project.text())?) };
    project.refuse_to_overwrite(None, target)?;
    project.rebase_links(Path::new(""), folder_of(target));
    let text = project.text_for(target, "")?;
    Ok(Output::save(target, OutputKind::Project, Overwrite::forced(force), &text)?)
}

pub fn list_cells(map: &Path, level: &str, output: &mut dyn Write) -> Result<(), CommandError> {
    let imported = Imported::read(&Files::Disk, map).map_err(Error::invalid)?;
    let refusal = |cause| Error::invalid(format!("cannot import {}: {cause}", map.display()));
    let reading = imported.detect(level).map_err(refusal)?.reading.without_meanings();
    let tiles = Project::default().tile_set();
    let topmost = imported.interpret(&reading, &[], &tiles).map_err(refusal)?;
    for row in topmost.ground().map_err(refusal)?.sources.rows() {
        let names = Vec::from_iter(row.iter().map(|&source| topmost.source(source).name.as_str()));
        writeln!(output, "{}", names.join("\t"))?;
    }
    Ok(())
}

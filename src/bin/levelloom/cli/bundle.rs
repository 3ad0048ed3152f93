//! `levelloom bundle`.

use std::io::Write;

use levelloom::internal::{export::ForeignFile, files::write_atomically, project::samples};

use super::{Failure, args::Bundle, refuse_to_replace};

pub fn run(request: &Bundle, output: &mut dyn Write) -> Result<(), Failure> {
    let source = samples::file_or_sample(&request.project)?;
    let text = source.bundle()?;
    let Some(target) = &request.output else { return Ok(output.write_all(text.as_bytes())?) };
    source.open()?.refuse_to_overwrite(Some(&request.project), target)?;
    refuse_to_replace(request.force, || ForeignFile::unless_bundle(target))?;
    Ok(write_atomically(target, |output| output.write_all(text.as_bytes()))?)
}

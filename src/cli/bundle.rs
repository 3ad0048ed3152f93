//! `levelloom bundle`.

use std::io::Write;

use crate::{
    files::{Output, OutputKind, Overwrite},
    project::samples,
};

use super::{CommandError, args::Bundle};

pub fn run(request: &Bundle, output: &mut dyn Write) -> Result<(), CommandError> {
    let source = samples::file_or_sample(&request.project)?;
    let text = source.bundle()?;
    let Some(target) = &request.output else { return Ok(output.write_all(text.as_bytes())?) };
    source.open()?.refuse_to_overwrite(Some(&request.project), target)?;
    Ok(Output::save(target, OutputKind::Bundle, Overwrite::forced(request.force), &text)?)
}

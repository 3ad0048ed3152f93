//! `levelloom passes`.

use std::io::Write;

use crate::{
    Error,
    params::{Value, words},
    passes::{AnyPass, Custom},
    reference::{ParameterDoc, parameters},
};

use super::CommandError;

pub fn print(name: Option<&str>, output: &mut dyn Write) -> Result<(), CommandError> {
    let is_meant = |pass: &AnyPass| name.is_none_or(|name| pass.name().eq_ignore_ascii_case(name));
    if let Some(name) = name.filter(|_| !AnyPass::all().any(|pass| is_meant(&pass))) {
        let unknown = words::unknown("pass", name, AnyPass::all().map(|pass| pass.name()));
        return Err(Error::invalid(unknown).into());
    }
    for pass in AnyPass::all().filter(is_meant) {
        let is_custom = matches!(pass, AnyPass::Custom(_));
        writeln!(output, "{} ({}): {}", pass.name(), pass.family().title(), pass.about())?;
        for ParameterDoc { depth, name, default, range, help } in parameters(pass) {
            let (indent, range) =
                (" ".repeat(2 + 4 * depth), range.map(|range| format!("  [{range}]")));
            match default {
                Some(default) => writeln!(
                    output,
                    "{indent}{name}: {default}{}\n{indent}    {help}",
                    range.unwrap_or_default()
                )?,
                None => writeln!(output, "{indent}{name}: {help}")?,
            }
        }
        for mut registered in Custom::registered().filter(|_| is_custom) {
            let written = (&mut registered as &mut dyn Value).write_ron();
            writeln!(output, "  {written}\n      {}", registered.about())?;
        }
        writeln!(output)?;
    }
    Ok(())
}

//! `levelloom passes`: the passes and their parameters, from their declarations.

use std::io::{self, Write};

use super::Failure;
use crate::{
    Error,
    params::{Field, Slot, Value, words},
    passes::AnyPass,
};

pub fn print(name: Option<&str>, output: &mut dyn Write) -> Result<(), Failure> {
    let is_meant = |pass: &AnyPass| name.is_none_or(|name| pass.name().eq_ignore_ascii_case(name));
    if let Some(name) = name.filter(|_| !AnyPass::all().any(|pass| is_meant(&pass))) {
        let unknown = words::unknown("pass", name, AnyPass::all().map(|pass| pass.name()));
        return Err(Error::invalid(unknown).into());
    }
    for mut pass in AnyPass::all().filter(is_meant) {
        writeln!(output, "{} ({}): {}", pass.name(), pass.family().title(), pass.about())?;
        print_fields(pass.fields(), 1, output)?;
        writeln!(output)?;
    }
    Ok(())
}

fn print_fields(fields: Vec<Field>, depth: usize, output: &mut dyn Write) -> io::Result<()> {
    let indent = "  ".repeat(depth);
    for Field { name, help, hint, value } in fields {
        let range = hint.hard.map(|(least, most)| format!("  [{least} to {most}]"));
        let default = value.to_ron().lines().collect::<String>();
        let default = if default.len() > 60 { "built in" } else { &default };
        writeln!(output, "{indent}{name}: {default}{}", range.unwrap_or_default())?;
        writeln!(output, "{indent}    {help}")?;
        print_inside(value, depth + 2, output)?;
    }
    Ok(())
}

fn print_inside(value: &mut dyn Value, depth: usize, output: &mut dyn Write) -> io::Result<()> {
    match value.slot() {
        Slot::Record(fields) => print_fields(fields, depth, output),
        Slot::List(list) => {
            list.push_default();
            list.items().pop().map_or(Ok(()), |item| print_inside(item, depth, output))
        }
        Slot::Choice(choice) => (0..).zip(choice.variants()).try_for_each(|(index, variant)| {
            writeln!(output, "{}{}: {}", "  ".repeat(depth), variant.name, variant.help)?;
            choice.choose(index);
            choice.payload().map_or(Ok(()), |payload| print_inside(payload, depth + 1, output))
        }),
        _ => Ok(()),
    }
}

//! `levelloom passes`: the passes and their parameters, from their declarations.

#[cfg(test)]
mod page;

use std::io::Write;

use super::Failure;
use crate::{
    Error,
    params::{Field, Slot, Value, words},
    passes::AnyPass,
};

/// A parameter, or one of the values that it may take.
struct Entry {
    depth: usize,
    name: &'static str,
    /// None for a value.
    default: Option<String>,
    range: Option<String>,
    help: &'static str,
}

fn entries(value: &mut dyn Value, depth: usize) -> Vec<Entry> {
    let mut list = Vec::new();
    match value.slot() {
        Slot::Record(fields) => {
            for Field { name, help, hint, value } in fields {
                let range = hint.hard.map(|(least, most)| format!("{least} to {most}"));
                let default = Some(value.to_ron())
                    .filter(|text| text.len() <= 60)
                    .or(Some("built in".into()));
                list.push(Entry { depth, name, default, range, help });
                list.extend(entries(value, depth + 1));
            }
        }
        Slot::List(items) => {
            items.push_default();
            list.extend(items.items().pop().into_iter().flat_map(|item| entries(item, depth)));
        }
        Slot::Optional(optional) => {
            optional.set_present(true);
            list.extend(optional.inner().into_iter().flat_map(|inner| entries(inner, depth)));
        }
        Slot::Choice(choice) => {
            for (index, variant) in choice.variants().iter().enumerate() {
                list.push(Entry {
                    depth,
                    name: variant.name,
                    default: None,
                    range: None,
                    help: variant.help,
                });
                choice.choose(index);
                list.extend(
                    choice.payload().into_iter().flat_map(|payload| entries(payload, depth + 1)),
                );
            }
        }
        _ => {}
    }
    list
}

fn parameters(mut pass: AnyPass) -> Vec<Entry> {
    crate::params::Choice::payload(&mut pass).map(|own| entries(own, 0)).unwrap_or_default()
}

pub fn print(name: Option<&str>, output: &mut dyn Write) -> Result<(), Failure> {
    let is_meant = |pass: &AnyPass| name.is_none_or(|name| pass.name().eq_ignore_ascii_case(name));
    if let Some(name) = name.filter(|_| !AnyPass::all().any(|pass| is_meant(&pass))) {
        let unknown = words::unknown("pass", name, AnyPass::all().map(|pass| pass.name()));
        return Err(Error::invalid(unknown).into());
    }
    for pass in AnyPass::all().filter(is_meant) {
        writeln!(output, "{} ({}): {}", pass.name(), pass.family().title(), pass.about())?;
        for Entry { depth, name, default, range, help } in parameters(pass) {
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
        writeln!(output)?;
    }
    Ok(())
}

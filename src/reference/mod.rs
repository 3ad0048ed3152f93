//! Describes each pass's parameters from their declarations, for `levelloom passes` and docs/passes.md.

#[cfg(test)]
mod page;

use crate::{
    params::{Choice, Field, Slot, Value},
    passes::AnyPass,
};

/// A parameter, or one of the values that it may take.
pub struct ParameterDoc {
    /// How many parameters or values it is nested in.
    pub depth: usize,
    pub name: &'static str,
    /// A parameter's default, as RON. It is `None` for an entry that is one value of a choice.
    pub default: Option<String>,
    pub range: Option<String>,
    pub help: &'static str,
}

fn entries(value: &mut dyn Value, depth: usize) -> Vec<ParameterDoc> {
    let mut list = Vec::new();
    match value.slot() {
        Slot::Record(record) => {
            for Field { name, help, hint, value } in record.declared_fields() {
                let range = hint.hard.map(|(least, most)| format!("{least} to {most}"));
                let default = Some(value.write_ron())
                    .filter(|text| text.len() <= 60)
                    .or(Some("built in".into()));
                list.push(ParameterDoc { depth, name, default, range, help });
                // A group holds passes, groups among them, and each has its own entry.
                if name != "pass" {
                    list.extend(entries(value, depth + 1));
                }
            }
        }
        Slot::List(items) => list.extend(entries(items.push_default(), depth)),
        Slot::Optional(optional) => {
            optional.set_present(true);
            list.extend(optional.inner().into_iter().flat_map(|inner| entries(inner, depth)));
        }
        Slot::Choice(choice) => {
            for (index, variant) in choice.variants().iter().enumerate() {
                list.push(ParameterDoc {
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

/// The entries of one pass, each followed by those nested in it.
pub fn parameters(mut pass: AnyPass) -> Vec<ParameterDoc> {
    pass.payload().map(|payload| entries(payload, 0)).unwrap_or_default()
}

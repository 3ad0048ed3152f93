//! Changes one parameter, given its name and its value as text.

use super::{Project, migration};
use crate::{
    Error,
    params::{Field, Slot, Value, check_values, ron_text, words::unknown},
};

impl Project {
    /// Sets a parameter of a pass, as in `set("rooms.count", "(4, 9)")`.
    ///
    /// The name is the pass's id and the parameter, or `enabled`, `seed` or `only_in`. The value is RON.
    ///
    /// # Errors
    /// If there is no such parameter, or the value does not suit it. The project is then unchanged.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.try_set(name, value).map_err(|cause| Error::invalid(format!("{name}: {cause}")))
    }

    fn try_set(&mut self, name: &str, value: &str) -> Result<(), String> {
        // An id may itself hold dots, so the longest one that fits is meant.
        let fitting = self.passes.iter().enumerate().filter_map(|(index, node)| {
            Some((index, name.strip_prefix(&node.id)?.strip_prefix('.')?))
        });
        let Some((index, path)) = fitting.min_by_key(|(_, path)| path.len()) else {
            let (id, _) = name.split_once('.').ok_or("expected a name such as rooms.count")?;
            return Err(unknown("pass id", id, self.passes.iter().map(|node| node.id.as_str())));
        };
        let mut node = self.passes[index].clone();
        let (node_fields, pass): (Vec<_>, Vec<_>) = (node.fields().into_iter())
            .filter(|field| matches!(field.name, "pass" | "enabled" | "seed" | "only_in"))
            .partition(|field| field.name != "pass");
        let parameters = pass.into_iter().flat_map(|field| field.value.fields());
        assign(parameters.chain(node_fields).collect(), path, value)?;
        if let Some(problem) = check_values(&mut node).pop() {
            return Err(problem.message);
        }
        let folder = self.links_folder().clone();
        self.passes[index] = node;
        self.read_links_in(&folder);
        migration::update_set_pass(&mut self.passes[index].pass);
        Ok(())
    }
}

fn assign(mut fields: Vec<Field>, path: &str, text: &str) -> Result<(), String> {
    let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
    let Some(index) = fields.iter().position(|field| field.name == name) else {
        return Err(unknown("parameter", name, fields.iter().map(|field| field.name)));
    };
    let value = fields.swap_remove(index).value;
    if let Some(rest) = rest {
        return assign(value.fields(), rest, text);
    }
    // A shell eats the quotes of `tile="wall"`, so text may come without them.
    let takes_text = matches!(value.slot(), Slot::Text(_) | Slot::File(_) | Slot::Optional(_));
    let before = value.write_ron();
    value.read_ron(text).or_else(|cause| {
        let quoted = takes_text && value.read_ron(&ron_text::write(text)).is_ok();
        if quoted {
            return Ok(());
        }
        Err(format!("cannot read `{text}`: {cause} (it is now `{before}`)"))
    })
}

//! Changes one parameter, given its name and its value as text.

use super::{Home, Project, migration};
use crate::{
    Error,
    params::{Slot, Value, check_values, ron_text, value_at, words::unknown},
};

impl Project {
    /// Sets a parameter of a pass, as in `set("rooms.count", "(4, 9)")`.
    ///
    /// The name is the pass's id and the parameter, or `enabled`, `seed`, `only_in` or `when`. The value is
    /// RON, and replaces any formula for that parameter.
    ///
    /// # Errors
    /// If there is no such parameter, or the value does not suit it. The project is then unchanged.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.try_set(name, value).map_err(|cause| Error::invalid(format!("{name}: {cause}")))
    }

    fn try_set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if self.is_whole_world() {
            return Err(
                "a world has several stacks; choose a level first, or set a variable".into()
            );
        }
        // An id may itself hold dots, so the longest one that fits is meant.
        let stack = self.stack();
        let fitting = stack.iter().enumerate().filter_map(|(index, entry)| {
            Some((index, name.strip_prefix(&*entry.id)?.strip_prefix('.')?))
        });
        let Some((index, path)) = fitting.min_by_key(|(_, path)| path.len()) else {
            let (id, _) = name.split_once('.').ok_or("expected a name such as rooms.count")?;
            return Err(unknown("pass id", id, stack.iter().map(|entry| &*entry.id)));
        };
        if stack[index].home != Home::Stack {
            return Err("this pass is in a shared group; set the `variables` of its use".into());
        }
        let mut node = stack[index].node.clone();
        // A formula would overrule the value.
        node.bind.remove(path);
        let (node_fields, pass): (Vec<_>, Vec<_>) = (node.fields().into_iter())
            .filter(|field| matches!(field.name, "pass" | "enabled" | "seed" | "only_in" | "when"))
            .partition(|field| field.name != "pass");
        let parameters = pass.into_iter().flat_map(|field| field.value.fields());
        read_into(value_at(parameters.chain(node_fields).collect(), path)?.0, value)?;
        if let Some(problem) = check_values(&mut node).pop() {
            return Err(problem.message);
        }
        let folder = self.links_folder().clone();
        self.node_mut(index).into_iter().for_each(|old| old.clone_from(&node));
        self.read_links_in(&folder);
        self.node_mut(index).into_iter().for_each(|it| migration::update_set_pass(&mut it.pass));
        Ok(())
    }
}

fn read_into(value: &mut dyn Value, text: &str) -> Result<(), String> {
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

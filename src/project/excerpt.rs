//! Passes as text, to carry from one project to another.

use std::collections::BTreeSet;

use super::{Node, Project, ProjectText, save::file_text};
use crate::{
    Error,
    params::{Slot, Tree, Value, visit},
};

/// Adds to `found` every string in a value, and every glyph of its drawn rows.
fn mentions(value: &mut dyn Value, found: &mut BTreeSet<String>) {
    visit(value, &mut |_, _, slot| match slot {
        Slot::Text(text) => _ = found.insert(text.clone()),
        Slot::Rows(rows) => found.extend(rows.glyphs().map(|(.., glyph)| glyph.into())),
        _ => {}
    });
}

/// Adds the definitions whose names are not there yet.
fn merge<T>(existing: &mut Vec<T>, mut new: Vec<T>, name: impl Fn(&T) -> &String) {
    new.retain(|new| existing.iter().all(|old| name(old) != name(new)));
    existing.append(&mut new);
}

impl Project {
    /// The text of a project that has only one pass, and the definitions that the pass uses.
    pub(crate) fn excerpt(&self, index: usize) -> String {
        let (mut node, mut used) = (self.passes[index].clone(), BTreeSet::new());
        mentions(&mut node.pass, &mut used);
        let (mut trimmed, defaults) = (self.clone(), Self::default());
        trimmed.elements.retain(|element| used.contains(&element.name));
        mentions(&mut trimmed.elements, &mut used);
        trimmed.tables.retain(|table| used.contains(&table.name));
        mentions(&mut trimmed.tables, &mut used);
        trimmed
            .tiles
            .retain(|tile| used.contains(&tile.name) || used.contains(&tile.glyph.0.to_string()));
        trimmed
            .enemies
            .retain(|enemy| used.contains(&enemy.name) && !defaults.enemies.contains(enemy));
        trimmed.items.retain(|item| used.contains(&item.name) && !defaults.items.contains(item));
        trimmed.props.retain(|prop| used.contains(&prop.name));

        let Self { tiles, enemies, items, props, tables, elements, .. } = trimmed;
        let excerpt =
            Self { tiles, enemies, items, props, tables, elements, passes: vec![node], ..defaults };
        file_text("Project", &excerpt, |tree| {
            let is_kept = |it: &Tree| it.key.as_deref() == Some("format") || !it.inner.is_empty();
            tree.inner.retain(is_kept);
            tree.remove("size");
        })
    }

    /// Inserts passes at `first_index` from RON text, which may be one pass, a list of stack
    /// entries or a whole project. Also adds the definitions that this project lacks. Returns the
    /// number of passes inserted.
    pub(crate) fn paste(&mut self, first_index: usize, text: &str) -> Result<usize, Error> {
        let text = text.trim().trim_end_matches(',');
        let is_project =
            Tree::parse(text).is_ok_and(|it| it.word == "Project" || it.field("passes").is_some());
        let whole = match text.chars().next() {
            _ if is_project => text.into(),
            Some('[') => format!("(passes: {text}\n)"),
            Some('(') => format!("(passes: [{text}\n])"),
            _ => format!("(passes: [(pass: {text}\n)])"),
        };
        let mut source = ProjectText::new("clipboard", &whole);
        source.folder = self.links_folder().clone();
        let new = source.open()?;
        if is_project {
            let defaults = Self::default();
            merge(&mut self.tiles, new.tiles, |tile| &tile.name);
            merge(&mut self.props, new.props, |prop| &prop.name);
            merge(&mut self.tables, new.tables, |table| &table.name);
            merge(&mut self.elements, new.elements, |element| &element.name);
            if new.enemies != defaults.enemies {
                merge(&mut self.enemies, new.enemies, |enemy| &enemy.name);
            }
            if new.items != defaults.items {
                merge(&mut self.items, new.items, |item| &item.name);
            }
        }
        let count = new.passes.len();
        for (index, node) in (first_index..).zip(new.passes) {
            // The id selects the random numbers, so it is kept where it can be.
            let is_taken = self.passes.iter().any(|other| other.id == node.id);
            let id = if is_taken { self.unused_id(&node.pass) } else { node.id.clone() };
            self.passes.insert(index, Node { id, ..node });
        }
        Ok(count)
    }
}

#[test]
fn a_pass_takes_the_definitions_that_it_uses_to_another_project() {
    let (corn, mut crypt) =
        (Project::sample("cornfield").unwrap(), Project::sample("crypt").unwrap());
    assert!(corn.excerpt(0).starts_with("Project(\n    format: 2,\n    passes: [\n"));
    assert_eq!(crypt.paste(3, &corn.excerpt(9)).unwrap(), 1);
    assert_eq!(crypt.passes[3], corn.passes[9]);
    assert_eq!(
        Vec::from_iter(crypt.tiles.iter().map(|tile| tile.name())),
        ["blue_corn", "red_corn"]
    );
    crypt.validate().unwrap();

    for text in ["Border", "Border(width: 2),", "(pass: Border)", "[(id: \"rooms\", pass: Border)]"]
    {
        assert_eq!(crypt.paste(0, text).unwrap(), 1);
    }
    assert_eq!(crypt.paste(0, r#"(name: "from Project(1)", pass: Border)"#).unwrap(), 1);
    assert_eq!(crypt.paste(0, "// Mine\nProject(passes: [(pass: Border)])").unwrap(), 1);
    crypt.validate().unwrap();
    assert!(crypt.paste(0, "Bordr").unwrap_err().to_string().contains("the nearest is `Border`"));
}

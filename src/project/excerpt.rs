//! Passes as text, to carry from one project to another.

use std::collections::BTreeSet;

use super::{Node, Project, ProjectText, save::file_text};
use crate::{
    Error,
    params::{Slot, Tree, Value, visit},
    passes::{AnyPass, Prefab, PrefabKind, SpawnPoint},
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
        let draws_templates = matches!(node.pass, AnyPass::TemplateGrid(_));
        let is_used = |prefab: &Prefab, used: &BTreeSet<String>| match prefab.kind {
            PrefabKind::Template => {
                draws_templates && used.iter().any(|it| it.is_empty() || prefab.answers_to(it))
            }
            _ => used.iter().any(|it| prefab.answers_to(it)),
        };
        // Prefabs lead to spawn points, those to chunks, and those to spawn points again.
        for _ in 0..3 {
            trimmed.prefabs =
                self.prefabs.iter().filter(|it| is_used(it, &used)).cloned().collect();
            mentions(
                &mut trimmed.prefabs.iter().map(|it| it.rows.clone()).collect::<Vec<_>>(),
                &mut used,
            );
            trimmed
                .prefabs
                .iter_mut()
                .for_each(|prefab| mentions(&mut prefab.spawn_points, &mut used));
            let is_drawn =
                |point: &&SpawnPoint| draws_templates || used.contains(&point.glyph.0.to_string());
            trimmed.spawn_points = self.spawn_points.iter().filter(is_drawn).cloned().collect();
            mentions(&mut trimmed.spawn_points, &mut used);
        }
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

        let Self { tiles, enemies, items, props, tables, elements, prefabs, spawn_points, .. } =
            trimmed;
        let passes = vec![node];
        let excerpt = Self {
            tiles,
            enemies,
            items,
            props,
            tables,
            elements,
            prefabs,
            spawn_points,
            passes,
            ..defaults
        };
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
        self.add_prefabs(new.prefabs, new.spawn_points);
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

    /// Adds the prefabs that the project lacks. Their spawn points become the project's if nothing is
    /// drawn in it yet, and otherwise their own, so that they change none of its drawings.
    fn add_prefabs(&mut self, mut prefabs: Vec<Prefab>, points: Vec<SpawnPoint>) {
        if self.prefabs.is_empty() && self.spawn_points.is_empty() {
            self.spawn_points.clone_from(&points);
        }
        for prefab in &mut prefabs {
            let is_needed = |point: &&SpawnPoint| {
                prefab.rows.glyphs().any(|(.., glyph)| glyph == point.glyph.0)
                    && prefab.spawn_points.iter().all(|own| own.glyph != point.glyph)
                    && !self.spawn_points.contains(point)
            };
            let needed = Vec::from_iter(points.iter().filter(is_needed).cloned());
            prefab.spawn_points.extend(needed);
        }
        merge(&mut self.prefabs, prefabs, |prefab| &prefab.name);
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

#[test]
fn a_pasted_pass_brings_its_templates_and_its_stamps() {
    for (sample, id) in [("mines", "rooms"), ("temple", "pool")] {
        let source = Project::sample(sample).unwrap();
        let index = source.passes.iter().position(|node| node.id.contains(id)).unwrap();
        let mut target =
            Project { prefabs: Vec::new(), spawn_points: Vec::new(), ..source.clone() };
        target.passes.remove(index);
        target.paste(index, &source.excerpt(index)).unwrap();
        assert_eq!(target, source);
    }
}

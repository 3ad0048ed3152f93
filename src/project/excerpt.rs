//! Passes as text, to carry from one project to another.

use std::collections::BTreeSet;

use super::{Address, Home, Node, Project, ProjectText, Stack, save::file_text};
use crate::{
    Error,
    params::{Properties, Property, Slot, Tree, Value, formula, visit},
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
    /// The text of a project that has only one pass or group, and the definitions that this uses.
    pub(crate) fn excerpt(&self, index: usize) -> String {
        let (stack, mut used) = (self.stack(), BTreeSet::new());
        let (node, entries) = (stack[index].node.clone(), &stack[stack.with_contents(index)]);
        entries.iter().for_each(|entry| mentions(&mut entry.pass().into_owned(), &mut used));
        let groups = self.library().all_groups().filter(|group| used.contains(&group.name));
        let (groups, variables) = (groups.cloned().collect(), self.variables_for(&stack, index));
        let (mut trimmed, defaults) = (self.clone(), Self::default());
        trimmed.elements.retain(|element| used.contains(&element.name));
        mentions(&mut trimmed.elements, &mut used);
        let draws_templates =
            entries.iter().any(|it| matches!(it.node.pass, AnyPass::TemplateGrid(_)));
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
            groups,
            variables,
            ..defaults
        };
        file_text("Project", &excerpt, |tree| {
            let is_kept = |it: &Tree| it.key.as_deref() == Some("format") || !it.inner.is_empty();
            tree.inner.retain(is_kept);
            tree.remove("size");
        })
    }

    /// Inserts passes at an address from RON text, which may be one pass, a list of stack entries or a
    /// whole project. Also adds the definitions that this project lacks. Returns the id of the first pass.
    pub(crate) fn paste(&mut self, address: &Address, text: &str) -> Result<Option<String>, Error> {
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
            merge(&mut self.groups, new.groups, |group| &group.name);
            for (name, value) in new.variables {
                self.variables.entry(name).or_insert(value);
            }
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
        Ok(self.insert(address, new.passes))
    }

    /// Inserts nodes at an address, and returns the id of the first. An id selects random numbers, so each
    /// is kept where it can be.
    pub(crate) fn insert(&mut self, address: &Address, mut nodes: Vec<Node>) -> Option<String> {
        let home = match address.home {
            Home::Group(index) => &self.groups.get(index)?.passes,
            _ => &self.passes,
        };
        Node::give_ids(&mut nodes, Node::all_of(home).iter().map(|it| it.id.clone()).collect());
        let (first, position) = (nodes.first()?.id.clone(), *address.positions.last()?);
        self.siblings_mut(address)?.splice(position..position, nodes);
        Some(first)
    }

    /// The variables that the formulas of an entry and its contents name, with the values that they have.
    fn variables_for(&self, stack: &Stack, index: usize) -> Properties {
        let (mut names, mut found) = (Vec::new(), Properties::new());
        let names_in = |value: &Property| match value {
            Property::Text(formula) => Vec::from_iter(formula::names_in(formula).map(String::from)),
            _ => Vec::new(),
        };
        for entry in &stack[stack.with_contents(index)] {
            let own = if let AnyPass::Group(it) = &entry.node.pass { Some(it) } else { None };
            let values =
                entry.node.bind.values().chain(own.iter().flat_map(|it| it.variables.values()));
            names.extend(
                values.flat_map(names_in).chain(names_in(&entry.node.when.as_str().into())),
            );
        }
        let groups = stack.groups_of(index).filter_map(|group| match &stack[group].node.pass {
            AnyPass::Group(group) => Some(&group.variables),
            _ => None,
        });
        let defined = Vec::from_iter(groups.chain([&self.variables]));
        while let Some(name) = names.pop() {
            if let Some(value) = defined.iter().find_map(|variables| variables.get(&name))
                && found.insert(name, value.clone()).is_none()
            {
                names.extend(names_in(value));
            }
        }
        found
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
    assert!(crypt.paste(&Address::in_stack(3), &corn.excerpt(9)).unwrap().is_some());
    assert_eq!(crypt.passes[3], corn.passes[9]);
    assert_eq!(
        Vec::from_iter(crypt.tiles.iter().map(|tile| tile.name())),
        ["blue_corn", "red_corn"]
    );
    crypt.validate().unwrap();

    for text in ["Border", "Border(width: 2),", "(pass: Border)", "[(id: \"rooms\", pass: Border)]"]
    {
        assert!(crypt.paste(&Address::in_stack(0), text).unwrap().is_some());
    }
    assert!(
        crypt
            .paste(&Address::in_stack(0), r#"(name: "from Project(1)", pass: Border)"#)
            .unwrap()
            .is_some()
    );
    assert!(
        crypt
            .paste(&Address::in_stack(0), "// Mine\nProject(passes: [(pass: Border)])")
            .unwrap()
            .is_some()
    );
    crypt.validate().unwrap();
    assert!(
        crypt
            .paste(&Address::in_stack(0), "Bordr")
            .unwrap_err()
            .to_string()
            .contains("the nearest is `Border`")
    );
}

#[test]
fn a_pasted_pass_brings_its_templates_and_its_stamps() {
    for (sample, id) in [("mines", "rooms"), ("temple", "pool")] {
        let source = Project::sample(sample).unwrap();
        let index = source.passes.iter().position(|node| node.id.contains(id)).unwrap();
        let mut target =
            Project { prefabs: Vec::new(), spawn_points: Vec::new(), ..source.clone() };
        target.passes.remove(index);
        target.paste(&Address::in_stack(index), &source.excerpt(index)).unwrap();
        assert_eq!(target, source);
    }
}

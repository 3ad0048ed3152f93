//! Keeps what refers to a definition pointing at it when its name or glyph changes.

use super::Project;
use crate::{
    params::{Names, Slot, Step, visit},
    params::{Properties, Property, formula},
    passes::{AnyPass, Node},
    rules::Mode,
};

/// If exactly one item's value differs between the lists, returns its old and new value. Returns
/// `None` if the new value was already in use.
fn changed<T, V: Clone + PartialEq>(old: &[T], new: &[T], of: impl Fn(&T) -> &V) -> Option<(V, V)> {
    let mut changes = old.iter().zip(new).map(|(a, b)| (of(a), of(b))).filter(|(a, b)| a != b);
    let (from, to) = changes.next().filter(|_| old.len() == new.len())?;
    (changes.next().is_none() && old.iter().all(|other| of(other) != to))
        .then(|| (from.clone(), to.clone()))
}

fn rename_in(formulas: &mut Properties, from: &str, to: &str) {
    for value in formulas.values_mut() {
        if let Property::Text(text) = value {
            *text = formula::renamed(text, from, to);
        }
    }
}

/// Renames a variable in the formulas of some nodes, but not within a group that has one of the same name.
fn rename_variable(nodes: &mut [Node], from: &str, to: &str) {
    for node in nodes {
        node.when = formula::renamed(&node.when, from, to);
        rename_in(&mut node.bind, from, to);
        if let AnyPass::Group(group) = &mut node.pass {
            let is_hidden = group.variables.contains_key(from);
            for (_, value) in
                group.variables.iter_mut().filter(|(name, _)| !is_hidden || *name == from)
            {
                if let Property::Text(text) = value {
                    *text = formula::renamed(text, from, to);
                }
            }
            rename_variable(if is_hidden { &mut [] } else { &mut group.passes }, from, to);
        }
    }
}

impl Project {
    /// Renames a variable in each formula that names it, if the project has just renamed it.
    fn follow_renamed_variable(&mut self, before: &Self) {
        let only_in = |a: &Self, b: &Self| {
            Vec::from_iter(
                a.variables.keys().filter(|name| !b.variables.contains_key(*name)).cloned(),
            )
        };
        if let ([from], [to]) = (&only_in(before, self)[..], &only_in(self, before)[..]) {
            rename_in(&mut self.variables, from, to);
            rename_variable(&mut self.passes, from, to);
            for group in self.groups.iter_mut().filter(|it| !it.variables.contains_key(from)) {
                rename_in(&mut group.variables, from, to);
                rename_variable(&mut group.passes, from, to);
            }
        }
    }

    pub(crate) fn follow_renames(&mut self, before: &Self) {
        self.follow_renamed_variable(before);
        use Names::{Element, Enemy, Entity, Item, Placed, Tile};
        let placed = Vec::from_iter(Names::all().filter(|names| matches!(names, Placed(_))));
        let placed = [&placed[..], &[Names::Rationed]].concat();
        let things = [&[Enemy, Item, Entity, Names::Container], &placed[..]].concat();
        let renames: [(&[Names], _); 11] = [
            (
                &[Names::Attack],
                changed(&before.play.attacks, &self.play.attacks, |attack| &attack.name),
            ),
            (&[Tile, Names::StockTile], changed(&before.tiles, &self.tiles, |tile| &tile.name)),
            (&things, changed(&before.enemies, &self.enemies, |enemy| &enemy.name)),
            (&things, changed(&before.items, &self.items, |item| &item.name)),
            (&things, changed(&before.props, &self.props, |prop| &prop.name)),
            (&placed, changed(&before.tables, &self.tables, |table| &table.name)),
            (
                &[Element, Names::Rationed],
                changed(&before.elements, &self.elements, |element| &element.name),
            ),
            (
                &[Names::Prefab, Names::Template, Names::Chunk, Names::Rationed],
                changed(&before.prefabs, &self.prefabs, |prefab| &prefab.name),
            ),
            (&[Names::Biome], changed(&before.biomes, &self.biomes, |it| &it.name)),
            (&[Names::Group], changed(&before.groups, &self.groups, |it| &it.name)),
            (&[Names::Pattern], changed(&before.patterns, &self.patterns, |it| &it.name)),
        ];
        let mut glyph = changed(&before.tiles, &self.tiles, |tile| &tile.glyph);
        if glyph.is_none() && renames.iter().all(|(_, rename)| rename.is_none()) {
            return;
        }
        // Sprites and remedies may name things that the project lacks, so they are not declared as
        // names, and the visit below would miss them.
        let of_stacks = self.stacks.iter_mut().flat_map(|stack| &mut stack.art);
        let sprites = self.art.iter_mut().chain(of_stacks).flat_map(|art| art.entity_names_mut());
        let remedies = match &mut self.play.mode {
            Mode::Deck(_) => &mut [][..],
            Mode::Health(rules) => &mut rules.remedies,
        };
        for name in sprites.chain(remedies.iter_mut().map(|remedy| &mut remedy.item)) {
            let mut of_things = renames.iter().filter(|(kinds, _)| *kinds == things);
            if let Some((_, to)) =
                of_things.find_map(|(_, rename)| rename.as_ref().filter(|rename| rename.0 == *name))
            {
                name.clone_from(to);
            }
        }
        // Leave the rows alone if any already use the new glyph, since the two uses could not be
        // told apart afterwards.
        let has_own_glyphs = |path: &[Step]| path.first() == Some(&Step::Field("kept"));
        visit(self, &mut |path, hint, slot| {
            if let (Slot::Rows(rows), false) = (slot, has_own_glyphs(path)) {
                let special = hint.glyphs.iter().map(|&(special, _)| special);
                let mut used =
                    rows.glyphs().map(|(.., used)| used).chain(special).chain(['#', '.']);
                glyph.take_if(|(_, to)| used.any(|used| used == to.0));
            }
        });
        visit(self, &mut |path: &[Step], hint, slot| match (slot, glyph) {
            (Slot::Rows(rows), Some((from, to))) if !has_own_glyphs(path) => {
                rows.0.iter_mut().for_each(|row| *row = row.replace(from.0, &to.0.to_string()));
            }
            (Slot::Text(text), _) => {
                for (kinds, rename) in &renames {
                    if let Some((from, to)) = rename
                        && *text == from
                        && hint.names.is_some_and(|names| kinds.contains(&names))
                    {
                        text.clone_from(to);
                    }
                }
            }
            _ => {}
        });
    }
}

#[test]
fn passes_follow_a_new_name_and_rows_a_new_glyph() {
    let before = Project::sample("mines").unwrap();
    let mut after = before.clone();
    (after.tiles[1].name, after.tiles[1].glyph.0) = ("beam".into(), '_');
    assert!(after.validate().is_err());
    after.follow_renames(&before);
    let [old, new] = [before, after].map(|project| project.generate().unwrap().to_string());
    assert_eq!(old.replace('=', "_"), new);
}

#[test]
fn a_renamed_item_still_heals() {
    let (before, mut after) = (Project::default(), Project::default());
    let item = after.items.iter_mut().find(|item| item.name == "health_box");
    item.unwrap().name = "bandage".into();
    after.follow_renames(&before);
    assert!(matches!(after.play.mode, Mode::Health(rules) if rules.remedies[0].item == "bandage"));
}

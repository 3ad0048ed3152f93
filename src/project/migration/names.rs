//! In format 1, a project's own enemy, item, prop or table could take the place of a built-in word such
//! as `door`, in some passes and not in others. Now such a word always has its own meaning, and the
//! definition is called `prop:door`.

use crate::{
    level::{Role, RoleName},
    params::{Names, PlacedBy, Slot, Step, Tree, Value, visit},
    passes::{AnyPass, Definition, Draw, Library, Placeable, Placed, Prefab, SharedFile},
    project::Project,
};

/// Drops `link_locks`, since an import now always links its locks, and the old names of three types.
pub fn update_tree(file: &mut Tree) {
    file.visit(&mut |value| {
        if value.key.as_deref() == Some("reading") {
            value.remove("link_locks");
        }
        for (list, old_name) in [("roles", "Role"), ("entries", "Entry"), ("exports", "Target")] {
            value.items_mut(list).filter(|it| it.word == old_name).for_each(|it| it.word.clear());
        }
    });
}

pub fn update_project(project: &mut Project) {
    let before = project.clone();
    keep_links(&mut project.elements, before.library());
    qualify_names(project, before.library());
    drop_idle_pairs(&mut project.prefabs);
    for node in &mut project.passes {
        if let AnyPass::Drawing(drawing) = &mut node.pass {
            drawing.entities.iter_mut().for_each(drop_idle_pair);
        }
    }
}

pub fn update_shared_file(file: &mut SharedFile) {
    let SharedFile { items, props, tables, .. } = &file.clone();
    let library = Library { items, props, tables, ..Library::default() };
    keep_links(&mut file.elements, library);
    qualify_names(file, library);
    drop_idle_pairs(&mut file.prefabs);
}

fn qualify_names(file: &mut dyn Value, library: Library) {
    visit(file, &mut |path, hint, slot| {
        let (Some(Names::Placed(placer)), Slot::Text(name)) = (hint.names, slot) else { return };
        let takes_only_things =
            path.iter().any(|step| matches!(step, Step::Field("things" | "enemies" | "entries")));
        if let Some(new) = new_name(name, (!takes_only_things).then_some(placer), library) {
            **name = new;
        }
    });
}

/// The name that now stands for what `name` did, if that is another. `placer` is `None` where only an
/// enemy, an item or a prop could be named.
fn new_name(name: &str, placer: Option<PlacedBy>, library: Library) -> Option<String> {
    let table = library.all_tables().find(|table| table.name == name).map(Placeable::Table);
    // Format 1 had no built-in furniture.
    let thing = library.thing(name).filter(|it| !it.is_furniture());
    let role = RoleName::parse(name).map(|it| it.role);
    let old = match (placer, Placeable::reserved(name)) {
        (None, _) => thing,
        // The word was accepted only for the definition's sake, though it placed something else.
        (Some(placer), _) if library.refusal(name, placer).is_some() => table.or(thing),
        (Some(PlacedBy::Drawing), _) if ["start", "exit", "key", "lock"].contains(&name) => None,
        (Some(PlacedBy::Drawing), _) => thing,
        (Some(PlacedBy::Flow), _) if role.is_some_and(|role| !Role::is_door(role)) => None,
        (_, Some(Placeable::Draw(draw))) if draw != Draw::AnyProp => table,
        _ if ["key", "lock"].contains(&name) => table,
        _ => table.or(thing),
    };
    // A flow reads a role's word before it asks the catalogue.
    let is_taken = |old| {
        library.resolve(name) != Some(old) || placer == Some(PlacedBy::Flow) && role.is_some()
    };
    let (kind, name) = old.filter(|&old| is_taken(old))?.qualified()?;
    Some(format!("{kind}:{name}"))
}

/// Links name a content by its `what`, so one whose `what` changes gets the old one as its label.
fn keep_links(elements: &mut [Definition], library: Library) {
    let roles = elements.iter_mut().flat_map(|element| &mut element.roles);
    for content in roles.flat_map(|role| &mut role.contents).filter(|it| it.label.is_empty()) {
        if new_name(&content.what, Some(PlacedBy::Element), library).is_some() {
            content.label.clone_from(&content.what);
        }
    }
}

fn drop_idle_pairs(prefabs: &mut [Prefab]) {
    prefabs.iter_mut().flat_map(|prefab| &mut prefab.entities).for_each(drop_idle_pair);
}

/// The workbench saved the brush's pair with enemies and items too, where it now earns a warning.
fn drop_idle_pair(placed: &mut Placed) {
    if placed.role().is_none_or(Role::is_end) {
        placed.pair = Placed::default().pair;
    }
}

#[test]
fn each_name_of_format_1_keeps_its_meaning_through_a_save() {
    let text = r#"(size: (60, 40), exports: [Target()], items: [(name: "key"), (name: "boss_key")], props: [(name: "switch")],
        tables: [(name: "door", entries: [Entry(name: "key")])],
        elements: [(name: "own", roles: [Role(contents: [
            (what: "switch", links: ["door"]), (what: "door"), (what: "boss_key")])])],
        passes: [(pass: Rooms), (pass: Corridors), (pass: StartAndExit), (pass: Element(name: "own")),
            (pass: Sprinkle(count: 1, things: [("key", 1.0)])),
            (enabled: false, pass: ChallengeReward(reward: "key")),
            (pass: Drawing(entities: [(what: "key", at: (0, 0)), (what: "switch", at: (1, 0), pair: 2)]))])"#;
    let old = Project::from_ron(text).unwrap();
    for project in [Project::from_ron(&old.text()).unwrap(), old] {
        assert!(project.warnings().is_empty() && project.text().contains(r#"reward: "item:key""#));
        let level = project.generate().unwrap();
        let described =
            level.entities().iter().map(|it| format!("{} {}", it.kind().name(), it.name));
        assert_eq!(
            Vec::from_iter(described.skip(2)),
            ["prop switch", "item key", "item boss_key", "item key", "key red_key", "prop switch"]
        );
        assert_eq!(level.entities()[2].links(), [3]);
    }
}

//! Puts a level's nodes into the game's tree, and takes them out again.

use godot::prelude::*;

use crate::scene::{Properties, Scene};

/// The group of the nodes that are added. A duplicate of the level's node knows its copies by it.
const ADDED: &str = "levelloom_added";

/// A property of one of the game's own nodes, as it was and as a level has set it.
pub struct Change {
    node: Gd<Node>,
    name: StringName,
    old: Variant,
    new: Variant,
}

impl Change {
    /// Sets the old value, unless the game or the designer has changed or freed the node meanwhile.
    pub fn undo(mut self) {
        if self.node.is_instance_valid() && self.node.get(&self.name) == self.new {
            self.node.set(&self.name, &self.old);
            // Until its next update, a layer would save the cells that have been erased.
            if is_layer(&self.node) {
                self.node.call("update_internals", &[]);
            }
        }
    }
}

fn fill(mut node: Gd<Node>, properties: Properties) -> impl Iterator<Item = Change> {
    properties.into_iter().map(move |(name, value)| {
        let old = node.get(&name);
        node.set(&name, &value);
        Change { node: node.clone(), new: node.get(&name), name, old }
    })
}

fn is_layer(node: &Gd<Node>) -> bool {
    node.is_class("TileMapLayer")
}

impl Scene {
    /// The game's nodes that will not serve as they are likely meant to.
    pub fn warnings(&self, root: &Gd<Node>) -> Vec<String> {
        let ours = || self.children.iter().map(|(node, _)| node);
        let layers =
            Vec::from_iter(ours().filter(|it| is_layer(it)).map(|it| it.get_name().to_string()));
        let warning = |theirs: Gd<Node>| {
            let name = theirs.get_name();
            match ours().find(|it| it.get_name() == name) {
                Some(node) if is_layer(node) && is_layer(&theirs) => None,
                Some(_) => Some(format!("rename your node {name}: the level has one of that name")),
                None if is_layer(&theirs) && !theirs.get("tile_map_data").booleanize() => Some(
                    format!("the level has no layer {name}; its layers are {}", layers.join(", ")),
                ),
                None => None,
            }
        };
        root.get_children().iter_shared().filter_map(warning).collect()
    }

    /// The game's own children keep their order, and each new one goes after the one before it.
    pub fn add_to(self, root: &mut Gd<Node>) -> Vec<Change> {
        let layer_for = |root: &Gd<Node>, node: &Gd<Node>| {
            root.get_node_or_null(&node.get_name().to_string())
                .filter(|it| is_layer(it) && is_layer(node))
        };
        let mut changes = Vec::from_iter(fill(root.clone(), self.root_properties));
        let first_layer = self.children.iter().find_map(|(node, _)| layer_for(root, node));
        let mut index = first_layer.map_or(0, |layer| layer.get_index());
        for (mut node, properties) in self.children {
            if let Some(layer) = layer_for(root, &node) {
                index = index.max(layer.get_index() + 1);
                changes.extend(fill(layer, properties));
                node.free();
            } else {
                node.add_to_group(ADDED);
                root.add_child(&node);
                root.move_child(&node, index);
                index += 1;
            }
        }
        changes
    }
}

pub fn remove_added(root: &mut Gd<Node>) {
    for mut node in root.get_children().iter_shared().filter(|node| node.is_in_group(ADDED)) {
        // It leaves the tree at once, so that its name is free for the next level's node.
        root.remove_child(&node);
        node.queue_free();
    }
}

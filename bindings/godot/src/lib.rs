//! Levelloom's add-on for Godot: one node, which builds a level's Godot export in place.

mod node;
mod scene;

use godot::{classes::Engine, prelude::*};

struct Levelloom;

// SAFETY: the node is used from Godot's own threads only, by the rules of any other node.
#[gdextension]
unsafe impl ExtensionLibrary for Levelloom {}

fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

//! Levelloom's add-on for Godot: one node, which builds a level's Godot export in place.

mod node;
mod placing;
mod scene;

use godot::{classes::Engine, prelude::*};

struct Levelloom;

// SAFETY: the node holds nothing that is tied to a thread, and Godot's rules allow only one thread at a
// time to use a node.
#[gdextension]
unsafe impl ExtensionLibrary for Levelloom {}

fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

//! Writes out the defaults of format 1 that format 2 has changed.

use crate::params::Tree;

pub fn update_project(project: &mut Tree) {
    project.set_if_absent("require", "[]");
}

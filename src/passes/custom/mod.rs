//! Passes that a game brings.

mod context;
pub mod pass;
mod registry;
#[cfg(test)]
mod tests;

pub use context::PassContext;
pub use pass::Custom;
pub use registry::{CustomPass, PassInfo, register_pass};

//! Reads files within a limit, from disk or from memory, and writes them whole or not at all.

mod paths;
mod read;
mod write;

pub use paths::{extension_of, folder_of, real_folder, relative, simplified};
pub use read::{Files, Folder, refuse_large};
pub use write::{Draft, exit_without_drafts, link_target, writable_folder_for, write_atomically};

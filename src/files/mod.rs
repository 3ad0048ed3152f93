//! Reads files within a limit, from disk or from memory, and writes them whole or not at all.

mod output;
mod paths;
mod read;
mod receipt;
mod write;

pub use output::{Output, OutputKind, Overwrite};
pub use paths::{extension_of, folder_of, real_folder, relative, relative_by_name, simplified};
pub use read::{Files, Folder, refuse_large};
pub use receipt::{Receipt, fingerprint};
pub use write::{Draft, exit_without_drafts, link_target, writable_folder_for, write_atomically};

//! Tests from outside the crate. They share one binary, since each binary costs a link.

mod catalogue;
mod cli;
mod game;
mod hash;
mod modules;
mod promises;

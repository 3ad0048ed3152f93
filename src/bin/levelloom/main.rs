//! The `levelloom` program: the workbench and the command line.

// Only the closing of the console on Windows needs any.
#![deny(unsafe_code)]

#[cfg(feature = "app")]
mod app;
mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}

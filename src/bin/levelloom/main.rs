//! The `levelloom` program: the workbench and the command line.

#![forbid(unsafe_code)]

#[cfg(feature = "app")]
mod app;
mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}

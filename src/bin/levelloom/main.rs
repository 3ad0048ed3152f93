//! The `levelloom` program: the workbench and the command line.

// Only the closing of the console on Windows needs any.
#![deny(unsafe_code)]

#[cfg(feature = "app")]
mod app;
mod cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os().collect(), close_own_console)
}

/// Closes the console that Windows opens for a program that was not started from one. Returns whether
/// there was such a console, since no error can be printed after that.
#[cfg(all(windows, feature = "app"))]
#[allow(unsafe_code)]
fn close_own_console() -> bool {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut users = [0; 2];
    // SAFETY: the list has room for the two ids that are asked for, and no handle of the console is kept.
    unsafe { GetConsoleProcessList(users.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 }
}

#[cfg(not(all(windows, feature = "app")))]
fn close_own_console() -> bool {
    false
}

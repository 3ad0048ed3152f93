//! Ends the program on a signal without leaving a half-written file.

use crate::files::exit_without_drafts;

/// Shells know a signal by an exit status of this plus its number.
const SIGNALLED: i32 = 128;

/// Where no handler can be set, a signal still ends the program.
#[cfg(unix)]
pub fn handle() {
    // This `exit` runs no exit handlers. Those of a graphics driver crash while the window draws.
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        low_level::exit,
    };
    let wanted = [SIGINT, SIGTERM].into_iter().chain(is_heeded(SIGHUP).then_some(SIGHUP));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
        std::thread::spawn(move || {
            signals.forever().next().map(|signal| exit_without_drafts(exit, SIGNALLED + signal))
        });
    }
}

/// Whether a signal is not ignored, as `nohup` has a hangup ignored. Only Linux tells. Elsewhere the
/// sign is that `nohup` also takes the terminal away.
#[cfg(unix)]
fn is_heeded(signal: i32) -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|bits| u64::from_str_radix(bits.trim(), 16).ok());
    ignored.map_or(std::io::stderr().is_terminal(), |bits| bits >> (signal - 1) & 1 == 0)
}

#[cfg(windows)]
pub fn handle() {
    const INTERRUPT: i32 = 2;
    _ = ctrlc::set_handler(|| exit_without_drafts(std::process::exit, SIGNALLED + INTERRUPT));
}

//! What the window needs on one kind of desktop.

/// On macOS, the system's own Quit item ends the program without asking the window. Without that menu,
/// Cmd+Q is our shortcut, and asks about unsaved work.
pub fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    cfg_select! {
        target_os = "macos" => Some(Box::new(|builder| {
            use winit::platform::macos::EventLoopBuilderExtMacOS;
            builder.with_default_menu(false);
        })),
        _ => None,
    }
}

/// Closes the console that Windows opens for a program that was not started from one. Returns whether
/// there was such a console, since no error can be printed after that.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn close_own_console() -> bool {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut users = [0; 2];
    // SAFETY: the list has room for the two ids that are asked for, and no handle of the console is kept.
    unsafe { GetConsoleProcessList(users.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 }
}

#[cfg(not(windows))]
pub fn close_own_console() -> bool {
    false
}

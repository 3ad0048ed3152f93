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

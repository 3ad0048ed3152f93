//! Short messages that appear over the map and go away by themselves.

/// The shortest time for which a notice stays, in seconds.
const DURATION: f64 = 4.0;
/// The reading speed that decides how long a longer notice stays.
const LETTERS_PER_SECOND: f64 = 20.0;

struct Notice {
    text: String,
    expires_at: f64,
}

/// Holds the notice that is on screen. A new one replaces it.
#[derive(Default)]
pub struct Notices {
    current: Option<Notice>,
}

impl Notices {
    pub fn post(&mut self, ctx: &egui::Context, text: String) {
        let duration = DURATION.max(text.chars().count() as f64 / LETTERS_PER_SECOND);
        self.current = Some(Notice { text, expires_at: ctx.time() + duration });
        ctx.request_repaint();
    }

    pub fn current(&self) -> Option<&str> {
        self.current.as_ref().map(|notice| notice.text.as_str())
    }

    pub fn remove_expired(&mut self, ctx: &egui::Context) {
        self.current.take_if(|notice| notice.expires_at <= ctx.time());
    }

    /// Wakes an idle window in time to remove the notice.
    pub fn repaint_at_expiry(&self, ctx: &egui::Context) {
        if let Some(notice) = &self.current {
            ctx.request_repaint_after_secs((notice.expires_at - ctx.time()) as f32);
        }
    }
}

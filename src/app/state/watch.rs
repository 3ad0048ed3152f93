//! Notices when another program changes a file.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, SystemTime},
};

const INTERVAL: Duration = Duration::from_millis(400);

type FileStamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> FileStamp {
    let facts = path.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

/// Polls on a thread of its own, so that the window can sleep until a file changes. Polling also
/// works with editors that save by renaming, and on network drives.
pub struct FileWatcher {
    files: Arc<Mutex<Vec<(PathBuf, FileStamp)>>>,
    changes: mpsc::Receiver<()>,
}

impl FileWatcher {
    pub fn new(ctx: &egui::Context) -> Self {
        let (files, (sender, changes)) =
            (Arc::<Mutex<Vec<(PathBuf, FileStamp)>>>::default(), mpsc::channel());
        let (shared, ctx) = (Arc::downgrade(&files), ctx.clone());
        thread::spawn(move || {
            while let Some(files) = shared.upgrade() {
                for (path, known) in files.lock().iter_mut().flat_map(|files| files.iter_mut()) {
                    let now = stamp(path);
                    if std::mem::replace(known, now) != now && sender.send(()).is_ok() {
                        ctx.request_repaint();
                    }
                }
                drop(files);
                thread::sleep(INTERVAL);
            }
        });
        Self { files, changes }
    }

    pub fn follow(&self, paths: Vec<PathBuf>) {
        if let Ok(mut files) = self.files.lock() {
            let known = |path: &PathBuf| files.iter().find(|(watched, _)| watched == path).cloned();
            *files = paths
                .iter()
                .map(|path| known(path).unwrap_or_else(|| (path.clone(), stamp(path))))
                .collect();
        }
    }

    pub fn has_changes(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}

//! The parts of the workbench's state. Each panel borrows the ones that it uses.

mod autosave;
mod brush;
mod checks;
mod document;
mod entry_id;
mod file_request;
mod knob;
mod notices;
mod paint_edit;
mod preview;
mod replay;
mod selection;
mod settings;
mod verdict;
mod view_options;
mod watch;

pub use autosave::{Autosave, UnsavedWork};
pub use brush::{Brush, Material, RectangleStyle, Tool};
pub use checks::{KnownNames, ProjectChecks};
pub use document::{Document, fresh_seed};
pub use entry_id::{EntryId, Owner, Shelf};
pub use file_request::FileRequest;
pub use knob::{Knob, usual_range};
pub use notices::Notices;
pub use paint_edit::{MOST_PLACED, PaintEdit};
pub use preview::Preview;
pub use replay::WitnessReplay;
pub use selection::{DrawingTarget, Pick, Selection};
pub use settings::Settings;
pub use verdict::{Grade, VerdictText};
pub use view_options::{GraphOptions, SightOptions, Tab, ViewOptions};
pub use watch::FileWatcher;

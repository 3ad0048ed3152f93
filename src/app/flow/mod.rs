//! The Flow tab, and the pictures of plans: rooms and links that have no cells yet.

mod editor;
mod part_form;
mod picture;
mod plan_view;
mod tab;

pub use editor::{FlowEditor, FlowEditorParts};
pub use part_form::{door, fields, holdings, part_form};
pub use picture::Portrait;
pub use plan_view::PlanView;
pub use tab::{FlowParts, FlowTab, verdict_bar};

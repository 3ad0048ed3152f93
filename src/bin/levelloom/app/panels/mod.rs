//! The panels around the map.

mod add_menu;
mod banners;
mod stack;
mod tab_bar;
mod tables;
mod timeline;
mod top_bar;

pub use banners::banners;
pub use stack::Stack;
pub use tab_bar::tab_bar;
pub use tables::Tables;
pub use timeline::timeline;
pub use top_bar::top_bar;

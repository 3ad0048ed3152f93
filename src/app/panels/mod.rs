//! The panels around the map.

mod add_menu;
mod banners;
mod menu_items;
mod stack;
mod tab_bar;
mod timeline;
mod top_bar;

pub use banners::{BannerParts, banners};
pub use stack::{PassStack, StackParts};
pub use tab_bar::{TabBarParts, tab_bar};
pub use timeline::{TimelineParts, timeline};
pub use top_bar::{TopBarParts, top_bar};

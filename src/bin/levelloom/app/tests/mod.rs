//! Drives the real workbench through its accessibility tree, as a designer would by hand.

mod designer;
mod editing;
mod exchange;
mod hand;
mod inspecting;
mod persistence;
mod play;
mod survey;

use self::designer::Designer;

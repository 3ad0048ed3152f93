//! Drives the real workbench through its accessibility tree, as a designer would by hand.

mod art;
mod designer;
mod editing;
mod exchange;
mod finding;
mod floors;
mod flows;
mod inspecting;
mod keeping;
mod library;
mod long_stacks;
mod painting;
mod persistence;
mod play;
mod progression;
mod runs;
mod side_view;
mod small_window;
mod survey;
mod worlds;

use self::designer::Designer;

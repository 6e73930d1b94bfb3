//! The blocks of Blockly Games and Code.org, in toolboxes and workspaces.

mod kinds;
mod numbers;
mod palette;
pub mod piece;
mod read;
mod toolbox;
mod write;

pub use kinds::WHEN_RUN;
pub use palette::{Meaning, Palette, Platform};
pub use toolbox::Supply;
pub use write::Menu;

//! Code.org's `.level` files: XML around a JSON configuration.

mod goals;
mod read;
mod skins;
mod variants;
mod write;

pub use read::import;
pub use write::{export, lost_conditions};

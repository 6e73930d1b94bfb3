//! Code.org's `.level` files: XML around a JSON configuration.

mod artist;
mod concept;
mod goals;
mod judge;
mod levels;
mod read;
mod skins;
mod toolbox;
mod variants;
mod write;

pub use levels::{export, pose};
pub use read::import;
pub use toolbox::whole_toolbox;

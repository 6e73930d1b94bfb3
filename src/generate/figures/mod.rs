//! Makes turtle tasks. A design is a shape in an arrangement; its numbers are drawn, and what comes of them is proved.

mod brief;
mod design;
mod menus;
mod recipes;
mod search;

pub use brief::Brief;
pub use design::Design;
pub use search::search;

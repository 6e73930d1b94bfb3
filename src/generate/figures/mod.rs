//! Makes turtle tasks. A design is a shape in an arrangement; its numbers are drawn, and what comes of them is proved.

mod brief;
mod design;
mod menus;
mod projects;
mod recipes;
mod search;
mod words;

pub use brief::{Brief, Fixed};
pub use design::Design;
pub use projects::{PICTURES, Picture};
pub use search::search;
pub use words::{function_name, plain_statement};

//! Requests, replies, validation and errors, with one plain function for each endpoint. It never knows HTTP.

mod batch;
mod body;
pub mod catalog;
pub mod check;
mod context;
mod endpoint;
mod error;
pub mod files;
mod handling;
pub mod lesson;
pub mod link;
pub mod lists;
pub mod openapi;
pub mod practice;
pub mod project;
mod resource;
mod routes;
pub mod run;
pub mod solve;
mod stopped;
pub mod synthesize;
pub mod tutor;
pub mod wire;

pub use batch::{Batch, Maker};
pub use body::{MAX_BODY_BYTES, any_case, parse};
pub use context::{Context, DeadlineMs, Figures, LanguageTag, seed_or_random};
pub use endpoint::{Call, Caller, Endpoint, Handler, JsonSeries, Needs, body_too_large};
pub use error::{Error, ErrorCode, Problem, Result};
pub use handling::{Handling, Progress, Series};
pub use resource::Resource;
pub use routes::{ENDPOINTS, RESOURCES, endpoint};
pub use stopped::Stopped;

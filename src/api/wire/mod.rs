//! The JSON forms that more than one endpoint shares.

mod ast;
mod code;
mod figure;
mod message;
pub mod names;
mod task;
mod verdict;

pub use ast::Ast;
pub use code::{Code, CodeForms, Solution, Written};
pub use figure::{Decimal, FigureJson, TurtleJson};
pub use message::MessageJson;
pub use names::{
    BlockName, ChoreName, ConditionName, DomainJson, FlawName, ProjectName, SceneName, read_blocks, read_conditions,
};
pub use task::{GridJson, Side, TaskJson, with_hidden};
pub use verdict::{Objective, ProofJson, ScoreParts};

use super::{Error, ErrorCode};
use crate::blocks::InputError;

impl Error {
    /// An error of the core, about the request's `field` or a part of it.
    pub fn input(code: ErrorCode, field: &str, error: InputError) -> Self {
        let error = error.within(field);
        Self { position: error.position, ..Self::new(code, error.detail).in_field(error.field) }
    }
}

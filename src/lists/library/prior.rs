//! What each operation, constant and abstraction costs a search, in bits: one more means half as likely.

use itertools::Itertools;

use super::Library;
use crate::lists::op::{CONSTANTS, Op, Type};
use crate::lists::template::Template;

pub type Cost = u32;

/// The mean of what its libraries have counted, and of an even chance for everything. So no corpus rules a step out.
#[derive(Clone, Default)]
pub struct Prior<'a> {
    pub libraries: Vec<&'a Library>,
}

impl<'a> Prior<'a> {
    pub fn operation(&self, op: Op) -> Cost {
        self.cost(op.result(), |library| library.tasks_using(op))
    }

    pub fn constants(&self) -> impl Iterator<Item = (i64, Cost)> {
        self.known_constants().map(|value| (value, self.cost(Type::Int, |library| library.tasks_using_constant(value))))
    }

    pub fn abstractions(&self) -> impl Iterator<Item = (&'a Template, Cost)> {
        self.known_abstractions().map(|template| {
            let tasks =
                |library: &Library| library.learned().find(|(own, _)| own.body == template.body).map_or(0, |own| own.1);
            (template, self.cost(template.result, tasks))
        })
    }

    fn known_constants(&self) -> impl Iterator<Item = i64> {
        CONSTANTS.into_iter().chain(self.libraries.iter().flat_map(|library| library.constants())).unique()
    }

    fn known_abstractions(&self) -> impl Iterator<Item = &'a Template> {
        let all = self.libraries.iter().flat_map(|library| library.learned()).map(|(template, _)| template);
        all.unique_by(|template| &template.body)
    }

    /// For one of the steps that give `kind`.
    fn cost(&self, kind: Type, tasks: impl Fn(&Library) -> usize) -> Cost {
        let operations = Op::ALL.into_iter().filter(|op| op.result() == kind && !op.has_stand_in()).count();
        let steps = operations + CONSTANTS.len() * usize::from(kind == Type::Int);
        let counted = self.libraries.iter().filter(|library| library.total(kind) > 0);
        let shares = counted.map(|library| tasks(library) as f64 / library.total(kind) as f64).collect_vec();
        let chance = (1.0 / steps as f64 + shares.iter().sum::<f64>()) / (1 + shares.len()) as f64;
        (-chance.log2()).round().max(1.0) as Cost
    }
}

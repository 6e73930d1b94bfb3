//! Functions that come with a task. A student can read and call them, and cannot change them.
//!
//! A call holds its function, so a program runs without its task. It counts one block, and its function for nothing.

use std::sync::Arc;

use itertools::Itertools;

use super::error::{InputError, quoted};
use super::name::Name;
use super::program::{Construct, Head, MAX_BLOCKS, MAX_NESTING, Program, Statement};
use super::vocabulary::Block;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Given(Arc<Function>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Function {
    name: Name,
    body: Vec<Statement>,
    /// The body with each call of another function written out.
    written_out: Program,
}

impl Given {
    /// The body may call given functions, and no others.
    pub fn new(name: Name, body: Vec<Statement>) -> Result<Self, InputError> {
        let written_out = Program(body.clone()).written_out();
        let fault = if written_out.has_holes() {
            "has a hole; give every condition and count, and actions in place of `A`".to_owned()
        } else if written_out.blocks() > MAX_BLOCKS || written_out.depth() > MAX_NESTING {
            format!("is too large: with its calls written out, it may have {MAX_BLOCKS} blocks, {MAX_NESTING} deep")
        } else if written_out.0.iter().all(is_never_entered) {
            "does nothing; put it in `starter` if the student is to fill it".to_owned()
        } else {
            return Ok(Self(Arc::new(Function { name, body, written_out })));
        };
        Err(InputError::new(format!("{} {fault}", quoted(name.as_str()))))
    }

    /// The functions of a program that holds nothing but definitions, in their order.
    pub fn all_in(program: &Program) -> Result<Vec<Self>, InputError> {
        let is_named_definition = |(name, _): &(Name, _)| *name != Name::default();
        if program.definitions().filter(is_named_definition).count() < program.0.len() {
            return Err(InputError::new("it may hold only definitions, such as `Define jump { move move }`"));
        }
        if program.recurses() {
            return Err(InputError::new("a given function cannot call itself"));
        }
        let mut all = Vec::new();
        for (name, body) in program.functions_in_order_of_need() {
            all.push(Self::new(name, calling(body, &all))?);
        }
        all.sort_by_key(|own| program.definitions().position(|(name, _)| name == own.name()));
        Ok(all)
    }

    /// With another name for it, and for each function that it calls.
    pub fn renamed(&self, rename: &dyn Fn(Name) -> Name) -> Self {
        let (body, written_out) = (Program(self.body().to_vec()).renamed(rename).0, self.written_out().clone());
        Self(Arc::new(Function { name: rename(self.name()), body, written_out }))
    }

    pub fn name(&self) -> Name {
        self.0.name
    }

    pub fn body(&self) -> &[Statement] {
        &self.0.body
    }

    pub fn written_out(&self) -> &Program {
        &self.0.written_out
    }

    pub fn definition(&self) -> Statement {
        Statement::construct(Head::Define(self.name()), self.body().to_vec(), Vec::new())
    }

    /// Whether a student's file defines it as the task does, as one does that began as the task's export.
    pub fn is_restated_by(&self, statement: &Statement) -> bool {
        let text = |statement: Statement| Program(vec![statement]).to_string();
        statement.as_construct().is_some_and(|own| own.head == Head::Define(self.name()))
            && text(statement.clone()) == text(self.definition())
    }
}

/// As one program.
pub fn definitions(given: &[Given]) -> Program {
    Program(given.iter().map(Given::definition).collect())
}

impl Program {
    /// With its calls joined to these functions, and without the definitions that only restate one.
    pub fn with_given(mut self, given: &[Given]) -> Self {
        if given.is_empty() {
            return self;
        }
        self.0.retain(|statement| !given.iter().any(|own| own.is_restated_by(statement)));
        let is_hidden = |own: &Given| self.definitions().any(|(name, _)| name == own.name());
        Self(calling(&self.0, &Vec::from_iter(given.iter().filter(|own| !is_hidden(own)).cloned())))
    }

    /// With its own functions given, beside those that are already. `None` if it has none, or one that cannot be.
    pub fn with_its_functions_given(&self, given: &[Given]) -> Option<Self> {
        let is_definition = |statement: &Statement| statement.block() == Some(Block::Define);
        let (definitions, main): (Vec<_>, Vec<_>) = self.0.iter().cloned().partition(is_definition);
        let own = Given::all_in(&Self(definitions)).ok().filter(|own| !own.is_empty())?;
        Some(Self(main).with_given(&[given, &own].concat()))
    }

    /// With the body of each given function in place of its calls.
    pub fn written_out(&self) -> Self {
        self.with_leaves(&|leaf| match leaf {
            Statement::Given(given) => given.written_out().0.clone(),
            other => vec![other.clone()],
        })
    }

    /// Each call of a given function, in pre-order.
    pub fn given_calls(&self) -> impl Iterator<Item = &Given> {
        self.statements().filter_map(|statement| if let Statement::Given(own) = statement { Some(own) } else { None })
    }

    /// The given functions that it calls, and those that they call, each after all that it needs.
    pub fn given_needed(&self) -> Vec<Given> {
        let with_callees = |given: &Given| [Self(given.body().to_vec()).given_needed(), vec![given.clone()]].concat();
        self.given_calls().unique().flat_map(with_callees).unique().collect()
    }

    /// With other statements in place of each that is no construct.
    pub fn with_leaves(&self, replace: &dyn Fn(&Statement) -> Vec<Statement>) -> Self {
        Self(replaced(&self.0, replace))
    }
}

fn replaced(body: &[Statement], replace: &dyn Fn(&Statement) -> Vec<Statement>) -> Vec<Statement> {
    let copy = |statement: &Statement| match statement {
        Statement::Construct(Construct { head, body, otherwise }) => {
            vec![Statement::construct(*head, replaced(body, replace), replaced(otherwise, replace))]
        }
        leaf => replace(leaf),
    };
    body.iter().flat_map(copy).collect()
}

fn calling(body: &[Statement], given: &[Given]) -> Vec<Statement> {
    replaced(body, &|leaf| {
        let callee = given.iter().find(|own| leaf.callee() == Some(own.name()));
        vec![callee.map_or_else(|| leaf.clone(), |own| Statement::Given(own.clone()))]
    })
}

/// Such a block takes no step, so that nothing would bound the calls of a function that has no other.
pub(super) fn is_never_entered(statement: &Statement) -> bool {
    statement.as_construct().is_some_and(|construct| construct.head == Head::Repeat(Some(0)))
}

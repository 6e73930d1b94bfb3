//! What a program's functions do to it.

use super::error::{InputError, quoted};
use super::given::is_never_entered;
use super::name::Name;
use super::program::{Construct, Head, MAX_NESTING, Program, Statement, statements_in};
use super::vocabulary::Block;
use crate::budget::meter::charge;

impl Program {
    /// The name and the body of each function.
    pub fn definitions(&self) -> impl Iterator<Item = (Name, &[Statement])> {
        self.0.iter().filter_map(|statement| match statement {
            Statement::Construct(Construct { head: Head::Define(name), body, .. }) => Some((*name, &body[..])),
            _ => None,
        })
    }

    /// Refuses a definition inside a construct, a second one of a name, and a call without one.
    pub fn check_functions(&self) -> Result<(), InputError> {
        let names: Vec<Name> = self.definitions().map(|(name, _)| name).collect();
        if self.each_construct().filter(|construct| matches!(construct.head, Head::Define(_))).count() > names.len() {
            return Err(InputError::new("a function must be defined at the top level, outside every other block"));
        }
        let is_repeated = |&(index, name): &(usize, &Name)| *name != Name::default() && names[..index].contains(name);
        if let Some((_, name)) = names.iter().enumerate().find(is_repeated) {
            return Err(InputError::new(format!("{} is defined twice; keep one", quoted(name.as_str()))));
        }
        if self.given_calls().next().is_some() && self.written_out().depth() > MAX_NESTING + 1 {
            let detail = format!("constructs may be nested at most {MAX_NESTING} deep, with those of given functions");
            return Err(InputError::new(detail));
        }
        match calls_in(&self.0).find(|name| !names.contains(name)) {
            Some(name) => Err(InputError::new(format!("{} is called but not defined", quoted(name.as_str())))),
            None => Ok(()),
        }
    }

    /// Whether some function calls itself, at once or through others.
    pub fn recurses(&self) -> bool {
        let finite = self.finite_functions();
        self.definitions().any(|(name, _)| !finite.contains(&name))
    }

    /// With the body of a given function, or of one of its own that calls no other, in place of each call.
    pub fn without_functions(&self) -> Self {
        let main = self.0.iter().filter(|statement| statement.block() != Some(Block::Define)).cloned().collect();
        let body_of = |leaf: &Statement| self.definitions().find(|(name, _)| *leaf == Statement::Call(*name));
        Self(main)
            .with_leaves(&|leaf| body_of(leaf).map_or(std::slice::from_ref(leaf), |own| own.1).to_vec())
            .written_out()
    }

    /// With another name for each function, given ones too.
    pub fn renamed(&self, rename: &dyn Fn(Name) -> Name) -> Self {
        let mut renamed = self.with_leaves(&|leaf| match leaf {
            Statement::Call(name) => vec![Statement::Call(rename(*name))],
            Statement::Given(given) => vec![Statement::Given(given.renamed(rename))],
            other => vec![other.clone()],
        });
        for statement in &mut renamed.0 {
            if let Statement::Construct(Construct { head: Head::Define(name), .. }) = statement {
                *name = rename(*name);
            }
        }
        renamed
    }

    /// Each function that does not recurse, after all that it calls.
    pub(super) fn functions_in_order_of_need(&self) -> impl Iterator<Item = (Name, &[Statement])> {
        self.finite_functions().into_iter().filter_map(|name| self.definitions().find(|(own, _)| *own == name))
    }

    fn finite_functions(&self) -> Vec<Name> {
        self.functions_where(|body, finite| calls_in(body).all(|name| finite.contains(&name)))
    }

    /// The functions that return without taking a step.
    pub(super) fn idle_functions(&self) -> Vec<Name> {
        self.functions_where(|body, idle| {
            body.iter().all(|statement| match statement {
                Statement::Call(name) => idle.contains(name),
                other => is_never_entered(other),
            })
        })
    }

    /// The least set that takes in every function whose body passes, given the set so far.
    fn functions_where(&self, passes: impl Fn(&[Statement], &[Name]) -> bool) -> Vec<Name> {
        let (mut found, mut left) = (Vec::new(), Vec::from_iter(self.definitions()));
        while let Some(index) = left.iter().position(|(_, body)| passes(body, &found)) {
            charge(((index + 1) * (found.len() + 1)) as u64);
            found.push(left.remove(index).0);
        }
        found
    }
}

fn calls_in(body: &[Statement]) -> impl Iterator<Item = Name> {
    statements_in(body).filter_map(|statement| if let Statement::Call(name) = statement { Some(*name) } else { None })
}

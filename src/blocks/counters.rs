//! What a program's counters do to it.

use super::error::{InputError, quoted};
use super::number::{Amount, Variable};
use super::program::{Construct, Head, Program, Statement};

impl Statement {
    /// The counter that it takes for its length or its count.
    pub fn variable(&self) -> Option<Variable> {
        match self {
            Self::Draw(_, Amount::Variable(variable))
            | Self::Construct(Construct { head: Head::RepeatBy(variable), .. }) => Some(*variable),
            _ => None,
        }
    }
}

impl Program {
    /// The counter of each `For`.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.each_construct().filter_map(|construct| construct.head.variable())
    }

    /// With this name for its first counter, unless another has it.
    pub fn counting_with(&self, name: Variable) -> Self {
        let mut renamed = self.clone();
        let Some(old) = self.variables().next().filter(|_| self.variables().all(|own| own != name)) else {
            return renamed;
        };
        for site in self.sites() {
            match &mut renamed.body_mut(site.place.body)[site.place.index] {
                Statement::Draw(_, Amount::Variable(own))
                | Statement::Construct(Construct { head: Head::For(own, _) | Head::RepeatBy(own), .. })
                    if *own == old =>
                {
                    *own = name
                }
                _ => {}
            }
        }
        renamed
    }

    /// The first statement that takes a counter outside its `For`. It has no value there, and so is a hole.
    pub fn stray_counter(&self) -> Option<usize> {
        let sites = self.sites();
        sites.iter().position(|site| {
            let around = std::iter::successors(site.parent, |&parent| sites[parent].parent);
            let mut counted = around.filter_map(|parent| sites[parent].statement.as_construct()?.head.variable());
            site.statement.variable().is_some_and(|variable| counted.all(|own| own != variable))
        })
    }

    /// Refuses a variable that no `For` counts with. The usual counter is fine, since its `For` may be still to come.
    pub fn check_variables(&self) -> Result<(), InputError> {
        let is_known = |name: &Variable| *name == Variable::default() || self.variables().any(|own| own == *name);
        match self.statements().filter_map(Statement::variable).find(|name| !is_known(name)) {
            Some(name) => Err(no_variables(&name.to_string())),
            None => Ok(()),
        }
    }
}

pub fn no_variables(name: &str) -> InputError {
    let mend = "write the number itself, or count with a For";
    InputError::new(format!("{} is a variable, and programs have none; {mend}", quoted(name)))
}

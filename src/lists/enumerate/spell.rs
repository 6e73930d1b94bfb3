//! Turns entries back into programs: one for each choice among twins.

use super::Halt;
use super::bank::Bank;
use super::table::{Id, TableKind, Term};
use crate::lists::op::Op;
use crate::lists::program::Expr;

const MAX_SPELLINGS: usize = 4096;

impl Bank {
    pub fn spellings(&self, place: TableKind, id: Id) -> Result<Vec<Expr>, Halt> {
        let mut programs = Vec::new();
        for term in self.table(place).term_and_twins(id) {
            programs.extend(self.spellings_of(place, term, None)?);
            if self.is_enough(&mut programs)? {
                break;
            }
        }
        Ok(programs)
    }

    /// `filled` gives the spellings of an argument that is in no table.
    pub fn spellings_of(
        &self,
        place: TableKind,
        term: Term,
        filled: Option<(usize, &[Expr])>,
    ) -> Result<Vec<Expr>, Halt> {
        let (ids, arity, takes_lambda) = match term {
            Term::Int(value) => return Ok(vec![Expr::Int(value)]),
            Term::Input(index) => return Ok(vec![Expr::Input(index)]),
            Term::Var(index) => return Ok(vec![Expr::Var(index)]),
            Term::Closed(id) => return self.spellings(TableKind::Root, id),
            Term::Call(op, ids) => (ids, op.params().len(), op.binds() > 0),
            Term::Learned(index, ids) => {
                let template = &self.grammar.abstractions[usize::from(index)];
                (ids, template.params.len(), template.takes_lambda())
            }
        };
        let mut calls = vec![Vec::new()];
        for (position, &id) in ids.iter().enumerate().take(arity) {
            let choices = match filled {
                Some((hole, programs)) if hole == position => programs.to_vec(),
                _ => self.spellings(if takes_lambda && position == 0 { TableKind::Bodies } else { place }, id)?,
            };
            let longer = calls
                .iter()
                .flat_map(|args| choices.iter().map(move |choice| [args, std::slice::from_ref(choice)].concat()));
            calls = longer.take(MAX_SPELLINGS + 1).collect();
            self.is_enough(&mut calls)?;
        }
        let write = |term, args: &Vec<Expr>| match term {
            Term::Learned(index, _) => self.grammar.abstractions[usize::from(index)].apply(&Vec::from_iter(args)),
            _ => Expr::Call(term.op().expect("leaves have returned"), args.clone()),
        };
        // The stricter form may fit as well, and fail on other inputs. Only a proof cares.
        let stricter = term.op().and_then(Op::stricter).filter(|_| self.spelling_limit.is_none());
        let forms = [term].into_iter().chain(stricter.map(|op| Term::Call(op, ids)));
        Ok(itertools::iproduct!(forms, &calls).map(|(form, args)| write(form, args)).collect())
    }

    /// A search for one program makes do with some spellings. A proof needs them all, or must give up.
    fn is_enough<T>(&self, spellings: &mut Vec<T>) -> Result<bool, Halt> {
        match self.spelling_limit {
            Some(limit) => {
                spellings.truncate(limit);
                Ok(spellings.len() == limit)
            }
            None if spellings.len() > MAX_SPELLINGS => Err(Halt::Full),
            None => Ok(false),
        }
    }
}

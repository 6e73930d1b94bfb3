//! Reads comprehensions.

use super::read::{Read, Reader, field, only_child};
use crate::lists::op::Op;
use crate::lists::program::Expr;
use crate::source::{Node, children};

impl<'a> Reader<'a> {
    /// `gather` is `Map` for the list of the results, or `All` or `Any`.
    pub fn comprehension(&mut self, node: Node<'a>, gather: Op) -> Read {
        self.clauses(field(node, "body"), &children(node)[1..], gather)
    }

    /// Reads a `for` with its `if`s, and within it the clauses that follow.
    fn clauses(&mut self, element: Node<'a>, clauses: &[Node<'a>], gather: Op) -> Read {
        let (target, source) = (field(clauses[0], "left"), field(clauses[0], "right"));
        if children(clauses[0]).len() != 2 {
            return Err(self.unsupported(clauses[0]));
        }
        let (tests, inner) =
            clauses[1..].split_at(clauses[1..].iter().take_while(|next| next.kind() == "if_clause").count());
        let (targets, call) = (children(target), self.as_call(source).filter(|_| target.kind() != "identifier"));
        let length = |list: &Expr| Expr::call(Op::Length, [list.clone()]);
        let item_of = |list: &Expr| Expr::call(Op::Access, [Expr::Var(0), list.shifted(1)]);
        let positions = |count| Expr::call(Op::Range, [Expr::Int(0), count]);
        // Pairs are walked by position, unless `ZipWith` does the whole job.
        let (mut list, names) = match (call.as_ref().map(|call| (call.name.as_str(), &call.args[..])), &targets[..]) {
            _ if source.child_by_field_name("arguments").is_some_and(has_keyword) && call.is_some() => {
                return Err(self.unsupported(source));
            }
            (Some(("enumerate", &[items])), &[position, item]) => {
                let items = self.iterable(items)?;
                (positions(length(&items)), vec![(position, Expr::Var(0)), (item, item_of(&items))])
            }
            (Some(("zip", &[lefts, rights])), &[left, right]) => {
                let (lefts, rights) = (self.iterable(lefts)?, self.iterable(rights)?);
                if clauses.len() == 1 && gather == Op::Map {
                    let names = vec![(left, Expr::Var(1)), (right, Expr::Var(0))];
                    return Ok(Expr::call(
                        Op::ZipWith,
                        [self.within(2, names, |reader| reader.number(element))?, lefts, rights],
                    ));
                }
                let count = Expr::call(Op::Min, [length(&lefts), length(&rights)]);
                (positions(count), vec![(left, item_of(&lefts)), (right, item_of(&rights))])
            }
            _ => (self.iterable(source)?, vec![(target, Expr::Var(0))]),
        };
        self.within(1, names, |reader| {
            for &test in tests {
                let test_holds = reader.truth(only_child(test))?;
                list = reader.checked(test, Expr::call(Op::Filter, [test_holds, list]))?;
            }
            let body = match (inner, gather) {
                ([], Op::Map) => reader.number(element)?,
                ([], _) => reader.truth(element)?,
                _ => reader.clauses(element, inner, gather)?,
            };
            Ok(match gather {
                Op::Map if !inner.is_empty() => Expr::call(Op::FlatMap, [body, list]),
                Op::Map if body == Expr::Var(0) => list,
                _ => Expr::call(gather, [body, list]),
            })
        })
    }
}

fn has_keyword(arguments: Node) -> bool {
    children(arguments).iter().any(|argument| argument.kind() == "keyword_argument")
}

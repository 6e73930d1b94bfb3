//! Turns a higher-order call with a known result into a problem about its lambda alone.

use super::bank::Bank;
use super::table::{Id, Lane, TableKind};
use crate::lists::machine::{Cell, ERROR};
use crate::lists::op::Op;

impl Bank {
    /// Lists the calls that the lambda of `op` gets, each with what it must return for the results to be
    /// `targets`. False if no lambda can do it.
    pub fn calls(&self, op: Op, args: [Id; 3], targets: &[Cell], calls: &mut Vec<(Lane, Cell)>) -> bool {
        calls.clear();
        targets.iter().enumerate().all(|(example, &target)| {
            let [_, list, other] = self.arguments(TableKind::Root, example, op, args, 0);
            if list == ERROR || other == ERROR {
                return false;
            }
            let [items, others, results] = [list, other, target].map(|cell| self.machine.items(cell));
            let call = |vars, result| (Lane { example, vars }, result);
            match op {
                Op::Map if items.len() == results.len() => {
                    calls.extend(items.iter().zip(results).map(|(&item, &result)| call([0, item], result)));
                }
                Op::ZipWith if items.len().min(others.len()) == results.len() => {
                    calls.extend((0..results.len()).map(|at| call([items[at], others[at]], results[at])));
                }
                Op::Accumulate if items.len() == results.len() && items.first() == results.first() => {
                    calls.extend((1..results.len()).map(|at| call([results[at - 1], items[at]], results[at])));
                }
                // Equal items share a verdict, so an item is kept exactly if it is the next one wanted.
                Op::Filter => {
                    let mut wanted = results.iter().peekable();
                    calls.extend(items.iter().map(|item| call([0, *item], wanted.next_if_eq(&item).is_some().into())));
                    return wanted.next().is_none();
                }
                _ => return false,
            }
            true
        })
    }

    /// Gives the scope a lane for each call that a body using `vars` can tell apart, and returns the results
    /// wanted there. `None` if two calls that look alike want different results.
    pub fn open_scope(&mut self, vars: u32, calls: &mut Vec<(Lane, Cell)>) -> Option<Vec<Cell>> {
        for (lane, _) in calls.iter_mut() {
            lane.vars = [0, 1].map(|slot| if vars & 2 >> slot == 0 { 0 } else { lane.vars[slot] });
        }
        calls.sort_unstable();
        calls.dedup();
        if calls.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return None;
        }
        let scope = &mut self.tables[TableKind::Scope as usize];
        scope.clear();
        scope.lanes.extend(calls.iter().map(|&(lane, _)| lane));
        Some(calls.iter().map(|&(_, result)| result).collect())
    }
}

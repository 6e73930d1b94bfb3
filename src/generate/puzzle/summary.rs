//! What the puzzle model sees of a solution.

use crate::blocks::{Action, Head, Program, Statement};
use crate::generate::encoding::Encoder;
use crate::generate::sketch::Token;

pub(super) const SUMMARY_CONSTRUCTS: usize = 4;
const SUMMARY_GAPS: usize = 9;
pub(super) const SUMMARY_FEATURES: usize = SUMMARY_CONSTRUCTS * 11 + SUMMARY_GAPS * 5;

/// Describes a program: its first constructs, and what the actions between them do.
pub(super) fn summary(program: &Program) -> [f32; SUMMARY_FEATURES] {
    fn gaps<'a>(body: &'a [Statement], all: &mut Vec<&'a [Statement]>) {
        let mut constructs = body.iter().filter_map(Statement::as_construct);
        for gap in body.split(|statement| statement.as_construct().is_some()) {
            all.push(gap);
            constructs.next().into_iter().flat_map(|construct| construct.bodies()).for_each(|inner| gaps(inner, all));
        }
    }
    let mut features = Vec::new();
    let mut out = Encoder::new(&mut features, SUMMARY_FEATURES);
    let mut constructs = program.each_construct();
    for _ in 0..SUMMARY_CONSTRUCTS {
        let construct = constructs.next();
        let head = construct.map(|construct| construct.head);
        let condition = head.and_then(Head::condition);
        out.construct(head.map(Head::block));
        out.one_hot(condition.map(|condition| Token::sensor_role(condition.sensor)), Token::SENSOR_ROLES);
        out.flag(condition.is_some_and(|condition| condition.negated));
        out.value(if let Some(Head::Repeat(Some(count))) = head { count as f32 / 8.0 } else { 0.0 });
        out.flag(construct.is_some_and(|construct| construct.body.iter().any(|inner| inner.as_construct().is_some())));
    }
    let mut all = Vec::new();
    gaps(&program.0, &mut all);
    for gap in all.iter().take(SUMMARY_GAPS) {
        let actions = || gap.iter().filter_map(Statement::as_action);
        for wanted in Action::STEERING.map(Token::action_role) {
            out.value(actions().filter(|&action| Token::action_role(action) == wanted).count() as f32 / 2.0);
        }
        out.flag(actions().next().is_some_and(Action::is_turn));
        out.flag(actions().any(Action::is_work));
    }
    std::array::from_fn(|index| features[index])
}

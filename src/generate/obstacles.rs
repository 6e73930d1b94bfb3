//! What stood in the way of a search that found nothing, in words that say what to change.

use rustc_hash::FxHashMap;

use super::certifier::Rejection;
use super::spec::Spec;
use crate::blocks::Program;

/// Bounds the tally of a long search.
const MAX_KINDS: usize = 256;

#[derive(Debug, Default)]
pub struct Obstacles {
    pub(super) codes: u64,
    rejections: FxHashMap<Rejection, u64>,
}

impl Obstacles {
    pub(super) fn note(&mut self, rejection: Rejection) {
        if self.rejections.len() < MAX_KINDS || self.rejections.contains_key(&rejection) {
            *self.rejections.entry(rejection).or_default() += 1;
        }
    }

    /// Whether any task has been valid and free of flaws, whatever else was wrong with it.
    pub(super) fn saw_sound_task(&self) -> bool {
        self.rejections.keys().any(|rejection| !matches!(rejection, Rejection::Invalid(_) | Rejection::Flawed(_)))
    }

    pub fn explain(&self, spec: &Spec, ran_out_of_time: bool) -> String {
        let board = &spec.layout.board;
        let grid = format!("{}×{} grid", board.rows(), board.cols());
        let loosen = if spec.sketch.is_fixed() { "change the code" } else { "raise max_blocks, loosen the sketch" };
        // A candidate that got further says more about the request than one that failed early.
        let stage = |rejection: &Rejection| match rejection {
            Rejection::Invalid(_) | Rejection::Flawed(_) => 0,
            Rejection::Refuted(_) | Rejection::Unproved => 1,
            Rejection::Excluded => 2,
        };
        let worst = self.rejections.iter().max_by_key(|(rejection, count)| (stage(rejection), **count));
        let cause = match worst.map(|(rejection, _)| rejection) {
            Some(Rejection::Refuted(rival)) => format!(
                "a simpler program kept solving the task, most often `{}`; enlarge the {grid}, {loosen}, take blocks \
                 out of the toolbox, or set allow_shortcuts",
                Program::one_line(rival)
            ),
            Some(Rejection::Unproved) => {
                "the proofs did not finish; lower max_blocks, take blocks out of the toolbox, or set allow_shortcuts"
                    .into()
            }
            Some(Rejection::Excluded) => {
                format!("the tasks found were all excluded; shorten exclude, {loosen} or enlarge the {grid}")
            }
            Some(Rejection::Invalid(invalid)) => {
                format!("the tasks found were invalid, because {invalid}; enlarge the {grid} or {loosen}")
            }
            Some(Rejection::Flawed(flaw)) => {
                format!("the tasks found had the flaw {}; free more of the layout", flaw.name())
            }
            None if self.codes == 0 && !ran_out_of_time => {
                format!("no program fits the sketch without wasteful blocks; {loosen} or allow more blocks")
            }
            None => {
                let layout = if spec.layout.fixes_nothing() { "" } else { ", free more of the layout" };
                let moves = if spec.bounds_moves() { ", widen min_moves and max_moves" } else { "" };
                format!(
                    "no run on the {grid} used every block as often as it must; enlarge the grid{layout}{moves} or {loosen}"
                )
            }
        };
        let more = match (ran_out_of_time, spec.code_rollouts.or(spec.puzzle_rollouts)) {
            (true, _) => " A later deadline_ms may also help.",
            (false, Some(_)) => " More rollouts may also help.",
            (false, None) => "",
        };
        format!("No task was found: {cause}.{more}")
    }
}

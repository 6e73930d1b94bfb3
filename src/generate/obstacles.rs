//! What has stood in the way of a search: for its schedule, and for words that say what to change.

use rustc_hash::{FxHashMap, FxHashSet};

use super::exercise::Rejection;
use super::spec::Spec;

/// After this many proofs that were put off, each gets all the work that it can, so waiting for another is no use.
const MOST_PROOFS_PUT_OFF: u32 = 14;
/// Nor is waiting for another draft, after this many different ones.
const MOST_DRAFTS: usize = 1500;

#[derive(Debug, Default)]
pub struct Obstacles {
    /// The proofs that ran out of work.
    pub(super) unproved: u32,
    /// The work spent when there was last a reason to go on: a draft not seen before, or a proof that was put off and may
    /// finish next time, with more work.
    pub(super) hopeful_at: u64,
    fingerprints: FxHashSet<u64>,
    rejections: FxHashMap<Rejection, u64>,
}

impl Obstacles {
    /// Called once the draft's proof is over, so that a long proof does not use up the search's patience.
    pub(super) fn note_draft(&mut self, fingerprint: u64, spent: u64) {
        if self.fingerprints.len() < MOST_DRAFTS && self.fingerprints.insert(fingerprint) {
            self.hopeful_at = spent;
        }
    }

    pub(super) fn excluded(&self) -> usize {
        self.rejections.get(&Rejection::Excluded).map_or(0, |&count| count as usize)
    }

    pub(super) fn note(&mut self, rejection: Rejection, spent: u64) {
        self.unproved += u32::from(rejection == Rejection::Unproved);
        if rejection == Rejection::Unproved && self.unproved <= MOST_PROOFS_PUT_OFF {
            self.hopeful_at = spent;
        }
        *self.rejections.entry(rejection).or_default() += 1;
    }

    /// `plans` is the number of solutions that got as far as a rollout.
    pub fn explain(&self, spec: &Spec, plans: usize, ran_out_of_time: bool) -> String {
        let enlarge = spec.size().map_or(String::new(), |(rows, cols)| format!("enlarge the {rows}×{cols} grid, "));
        let loosen = match spec.names_a_job() {
            true => "loosen the bounds, or choose another scene or chore",
            false if spec.sketch.is_fixed() => "change the code",
            false => "raise max_blocks or loosen the sketch",
        };
        // A candidate that got further says more about the request than one that failed early.
        let stage = |rejection: &Rejection| match rejection {
            Rejection::Invalid(_) | Rejection::Flawed(_) | Rejection::SameGrids => 0,
            Rejection::Refuted(_) | Rejection::Unproved => 1,
            Rejection::Excluded | Rejection::Unsuited(_) => 2,
        };
        let worst = self.rejections.iter().max_by_key(|(rejection, count)| (stage(rejection), **count));
        let cause = match worst.map(|(rejection, _)| rejection) {
            Some(Rejection::Refuted(rival)) => format!(
                "a simpler program kept solving the task, most often `{}`; {enlarge}{loosen}, take blocks out of the \
                 toolbox, or set allow_shortcuts",
                rival.one_line()
            ),
            Some(Rejection::Unproved) => {
                "the proofs did not finish; lower max_blocks, take blocks out of the toolbox, or set allow_shortcuts"
                    .into()
            }
            Some(Rejection::Excluded) => {
                format!("the tasks found were all excluded; shorten exclude, {enlarge}{loosen}")
            }
            Some(Rejection::Unsuited(reason)) => reason.clone(),
            Some(Rejection::Invalid(invalid)) => {
                format!("the tasks found were invalid, because {invalid}; {enlarge}{loosen}")
            }
            Some(Rejection::SameGrids) => {
                let fewer = if spec.wishes.grid_count.is_some() { "lower grid_count, " } else { "" };
                format!("the grids found did not differ; {fewer}{enlarge}{loosen}")
            }
            Some(Rejection::Flawed(flaw)) => {
                format!("the tasks found had the flaw {}; free more of the layout", flaw.name())
            }
            None if plans == 0 && !spec.wishes.exclusions.is_empty() => "all were excluded; shorten exclude".into(),
            None if spec.names_a_job() => {
                format!(
                    "no world of the job fits; {enlarge}{loosen}. An added scene may need `crosses` or another `terrain`"
                )
            }
            None if plans == 0 && !ran_out_of_time => {
                let calls = if spec.sketch.has_function() { " that calls its function from two places" } else { "" };
                format!("the sketch has no program without wasteful blocks{calls}; {loosen}")
            }
            None => {
                let layout = if spec.has_layout() { "free more of the layout, " } else { "" };
                let moves = if spec.bounds_moves() { "widen min_moves and max_moves, " } else { "" };
                format!("no flawless run used every block as often as it must; {enlarge}{layout}{moves}{loosen}")
            }
        };
        let more = match (ran_out_of_time, spec.wishes.code_rollouts.or(spec.wishes.puzzle_rollouts)) {
            (true, _) => " A later deadline_ms may also help.",
            (false, Some(_)) => " More rollouts may also help.",
            (false, None) => "",
        };
        format!("No task was found: {cause}.{more}")
    }
}

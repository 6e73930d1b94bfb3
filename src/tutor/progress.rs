//! How far a step takes the run, so that the first thing to go wrong is mended first.

use super::figures;
use super::headway::GRIDS_WATCHED;
use super::trace::Trace;
use crate::blocks::{Action, Cell, Crash, Grid, Outcome, Pose, Program, Task};

/// How long a run agrees with the target's. The first field matters most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    pub deeds: usize,
    /// With the turns.
    actions: usize,
}

impl Progress {
    /// Each measure, or the other's where that is more.
    pub fn at_least(self, other: Self) -> Self {
        Self { deeds: self.deeds.max(other.deeds), actions: self.actions.max(other.actions) }
    }
}

pub struct Yardstick<'a> {
    task: &'a Task,
    target: &'a Program,
    /// Each with the target's run, and where the attempt's parts from it. One that only ends too soon does not, and
    /// goes on with the next action, even if that is a turn.
    grids: Vec<(&'a Grid, Trace, Option<Parting>)>,
}

impl<'a> Yardstick<'a> {
    pub fn new(task: &'a Task, attempt: &Program, target: &'a Program) -> Self {
        let grids = task.grids.iter().take(GRIDS_WATCHED).filter_map(|grid| {
            let wanted = Trace::on_grid(target, grid)?;
            let is_unfinished =
                |run: &Trace| run.outcome == Outcome::WrongResult && run.agreement(&wanted) == run.steps.len();
            let run = Trace::on_grid(attempt, grid).filter(|run| !is_unfinished(run));
            let parting = run.map(|run| Parting::of(&run, &wanted));
            Some((grid, wanted, parting))
        });
        Self { task, target, grids: grids.collect() }
    }

    pub fn measure(&self, program: &Program) -> Progress {
        let mut progress = Progress::default();
        progress.deeds += self.task.figure.as_ref().map_or(0, |own| figures::agreement(own, program, self.target));
        for (grid, wanted, old) in &self.grids {
            let Some(run) = Trace::on_grid(program, grid) else { continue };
            let (new, actions) = (Parting::of(&run, wanted), run.agreement(wanted));
            progress.deeds += old.map_or(2 * actions, |old| new.against(old));
            progress.actions += actions;
        }
        progress
    }
}

/// What leaves a mark that a student can point at: a cell is entered, or worked on.
type Deed = (Cell, Option<Action>);

/// Where a run first goes wrong, and how.
#[derive(Clone, Copy, PartialEq)]
struct Parting {
    /// The right deeds.
    after: usize,
    fault: Fault,
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Does(Deed),
    Crashes(Crash, Pose),
    Stops(Pose),
    Spins,
    None,
}

impl Parting {
    fn of(run: &Trace, wanted: &Trace) -> Self {
        let (after, pose) = (deeds(run).zip(deeds(wanted)).take_while(|(a, b)| a == b).count(), run.last_world.avatar);
        let fault = match (deeds(run).nth(after), run.outcome) {
            (_, Outcome::Solved) => return Self { after: deeds(wanted).count() + 1, fault: Fault::None },
            (Some(deed), _) => Fault::Does(deed),
            (_, Outcome::Crashed { crash, .. }) => Fault::Crashes(crash, pose),
            (_, Outcome::WrongResult) => Fault::Stops(pose),
            (_, Outcome::Endless { .. }) => Fault::Spins,
        };
        Self { after, fault }
    }

    /// Two for each right deed. A run that no longer has the old fault is one ahead of the old run, even if it now ends
    /// before that point.
    fn against(self, old: Self) -> usize {
        let only_ends = |parting: Self| matches!(parting.fault, Fault::Stops(_));
        let is_rid_of_it = self != old && (self.after == old.after || only_ends(self) && !only_ends(old));
        (2 * self.after).max(if is_rid_of_it { 2 * old.after + 1 } else { 0 })
    }
}

fn deeds(run: &Trace) -> impl Iterator<Item = Deed> {
    let steps = run.steps.iter().filter(|step| !step.action.is_turn());
    steps.map(|step| (step.pose.cell, step.action.is_work().then_some(step.action)))
}

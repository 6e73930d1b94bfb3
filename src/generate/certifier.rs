//! Turns a rollout into an exercise: checks it with the plain core, repairs it against known rivals, and proves it.

use rand::RngExt;

use super::Random;
use super::decoys::Carver;
use super::puzzle::episode::{Episode, Find};
use super::puzzle::solution::Solution;
use super::puzzle::stage::{Leeway, Stage};
use super::spec::Spec;
use crate::blocks::fingerprint::fingerprint;
use crate::blocks::flaws::flaws;
use crate::blocks::route::Route;
use crate::blocks::score::{Assessment, assess};
use crate::blocks::validity::{Invalid, working_reduction};
use crate::blocks::{Block, Domain, Flaw, GoalRule, Program, Setup, Task, Toolbox};
use crate::budget::{Budget, Stop};
use crate::prove::{Proof, Rival, prove, prove_or_refute};

const MAX_KNOWN_RIVALS: usize = 48;
/// Proofs that one rollout may fail before it is given up.
const MAX_REFUTATIONS: usize = 8;
/// Rivals that one rollout may be repaired against.
const MAX_REPAIRS: usize = 12;

/// A finished task, with all that is known about it.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub task: Task,
    pub solution: Program,
    pub assessment: Assessment,
    pub flaws: Vec<Flaw>,
    pub proof: Proof,
    pub fingerprint: u64,
}

/// Why a rollout gave no exercise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rejection {
    Invalid(Invalid),
    /// It has a flaw that the rollout did not see coming.
    Flawed(Flaw),
    Excluded,
    /// This rival survived every repair.
    Refuted(Program),
    /// The proof ran out of work.
    Unproved,
}

pub type Verdict = Result<Exercise, Rejection>;

#[derive(Default)]
pub struct Certifier {
    /// The rivals met in this request, the most recent winner first.
    rivals: Vec<Rival>,
    player: Option<Episode>,
}

impl Certifier {
    /// The exercise with a `partial` proof of no blocks, and without decoys for rivals. It is valid, and has no unforeseen flaw.
    pub fn draft(
        &mut self,
        find: &Find,
        solution: &Solution,
        spec: &Spec,
        stage: &Stage,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        let player =
            self.player.get_or_insert_with(|| Episode::new(stage, stage.draw_starts(Leeway::default(), false, random)));
        let grids = player.grids(&find.script, solution, stage, |spare| (spare + random.random_range(0..=1)) / 2);
        budget.spend(500 + player.take_work())?;
        let toolbox = Toolbox { max_blocks: Some(solution.code.blocks()), ..spec.toolbox.clone() };
        let mut task = Setup::new(spec.domain, grids, toolbox);
        // Where the code is free, another costs less than a repair.
        if spec.sketch.fixes_details() {
            make_blocks_needed(&mut task, solution, spec, random, budget)?;
        }
        let verdict = examine(task, solution, spec, budget)?;
        Ok(verdict.and_then(|exercise| {
            match exercise.flaws.iter().find(|&&flaw| (flaw as u8) < 6 && !find.tolerated().contains(flaw)) {
                Some(&flaw) => Err(Rejection::Flawed(flaw)),
                None if spec.exclude.contains(&exercise.fingerprint) => Err(Rejection::Excluded),
                None => Ok(exercise),
            }
        }))
    }

    /// Repairs a draft until it is proved, or until one proof has taken `proof_work` units and is `partial`.
    pub fn certify(
        &mut self,
        draft: &Exercise,
        solution: &Solution,
        spec: &Spec,
        proof_work: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        let own = Rival::new(solution.program.clone());
        let mut task = draft.task.clone().into_setup();
        let mut has_side_paths = false;
        let mut refutations = 0;
        loop {
            let (routes, layout) = (&draft.assessment.routes[..], &spec.layout.board);
            let mut carver = Carver { task: &mut task, solution: &solution.code, routes, layout, random, budget };
            if let Some(winner) = self.beat_known_rivals(&mut carver, &own)? {
                if !std::mem::take(&mut has_side_paths) {
                    return Ok(Err(Rejection::Refuted(winner)));
                }
                // The side paths may have taken the room that this repair needs.
                task = draft.task.clone().into_setup();
                continue;
            }
            if !has_side_paths && wants_side_paths(spec.domain, solution) {
                carver.add_side_paths(&|task| {
                    own.offends(task, &own).is_none() && self.first_offender(task, &own).is_none()
                })?;
                has_side_paths = true;
            }
            let exercise = match reexamine(&task, draft, solution, spec, budget)? {
                Ok(exercise) => exercise,
                Err(rejection) => return Ok(Err(rejection)),
            };
            let proof = budget.capped(proof_work, |budget| prove_or_refute(&exercise.task, &solution.program, budget));
            let Proof::Refuted { rival, .. } = proof else { return Ok(Ok(Exercise { proof, ..exercise })) };
            self.rivals.truncate(MAX_KNOWN_RIVALS - 1);
            self.rivals.insert(0, Rival::new(rival.clone()));
            refutations += 1;
            if refutations == MAX_REFUTATIONS {
                return Ok(Err(Rejection::Refuted(rival)));
            }
        }
    }

    /// Gives a draft its side paths and its proof, whatever that says.
    pub fn finish_unrepaired(
        draft: Exercise,
        spec: &Spec,
        proof_work: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Exercise {
        let mut with_side_paths = || {
            let solution = Solution::new(draft.solution.clone(), false)
                .filter(|solution| wants_side_paths(spec.domain, solution))?;
            let mut task = draft.task.clone().into_setup();
            let (routes, layout) = (&draft.assessment.routes[..], &spec.layout.board);
            Carver { task: &mut task, solution: &solution.code, routes, layout, random, budget }
                .add_side_paths(&|_| true)
                .ok()?;
            reexamine(&task, &draft, &solution, spec, budget).ok()?.ok()
        };
        let exercise = with_side_paths().unwrap_or(draft);
        let proof = budget.capped(proof_work, |budget| prove(&exercise.task, &exercise.solution, budget));
        Exercise { proof, ..exercise }
    }

    /// Gives the rival that no repair could beat, if there is one.
    fn beat_known_rivals(&mut self, carver: &mut Carver, own: &Rival) -> Result<Option<Program>, Stop> {
        for repairs in 0.. {
            carver.budget.spend(30 * self.rivals.len() as u64)?;
            let Some(index) = self.first_offender(carver.task, own) else { break };
            let (beaten, rival) = (&self.rivals[..index], &self.rivals[index]);
            let accept =
                |task: &Setup| [rival, own].into_iter().chain(beaten).all(|rival| rival.offends(task, own).is_none());
            if repairs == MAX_REPAIRS || !rival.code().map_or(Ok(false), |code| carver.beat(code, &accept))? {
                self.rivals[..=index].rotate_right(1);
                return Ok(Some(self.rivals[0].program().clone()));
            }
        }
        Ok(None)
    }

    fn first_offender(&self, task: &Setup, own: &Rival) -> Option<usize> {
        self.rivals.iter().position(|rival| rival.offends(task, own).is_some())
    }
}

/// Adds the decoys without which a block could go, as one of the moves in `move move If(pathLeft) { turnLeft }` can.
fn make_blocks_needed(
    task: &mut Setup,
    solution: &Solution,
    spec: &Spec,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (routes, layout) = (&Route::on_each_grid(&solution.code, task)[..], &spec.layout.board);
    for _ in 0..MAX_REPAIRS {
        let Some(reduced) = working_reduction(task, &solution.program, budget)? else { break };
        let mut carver = Carver { task, solution: &solution.code, routes, layout, random, budget };
        if !carver.mislead(&reduced, &|task| !reduced.solves(task, GoalRule::End))? {
            break;
        }
    }
    Ok(())
}

fn wants_side_paths(domain: Domain, solution: &Solution) -> bool {
    domain == Domain::Maze
        && solution.program.each_construct().any(|construct| Block::is_conditional(construct.head.block()))
}

fn examine(task: Setup, solution: &Solution, spec: &Spec, budget: &mut Budget) -> Result<Verdict, Stop> {
    budget.spend(500)?;
    let assessment = match assess(&task, &solution.program, &solution.code, budget) {
        Ok(assessment) => assessment,
        Err(_) => return budget.poll().map(|()| Err(Rejection::Unproved)),
    };
    if let Some(invalid) = assessment.invalid {
        return Ok(Err(Rejection::Invalid(invalid)));
    }
    Ok(Ok(Exercise {
        flaws: flaws(&task, &solution.program, &assessment.routes, Some(&spec.layout.board)),
        fingerprint: fingerprint(&task, &assessment.routes),
        proof: Proof::UNCHECKED,
        solution: solution.program.clone(),
        assessment,
        task: task.check().expect("a spec is checked"),
    }))
}

/// Examines a draft again after carving.
fn reexamine(
    task: &Setup,
    draft: &Exercise,
    solution: &Solution,
    spec: &Spec,
    budget: &mut Budget,
) -> Result<Verdict, Stop> {
    if *task == *draft.task {
        return Ok(Ok(draft.clone()));
    }
    Ok(examine(task.clone(), solution, spec, budget)?.and_then(|exercise| {
        match exercise.flaws.iter().find(|flaw| !draft.flaws.contains(flaw)) {
            Some(&flaw) => Err(Rejection::Flawed(flaw)),
            None => Ok(exercise),
        }
    }))
}

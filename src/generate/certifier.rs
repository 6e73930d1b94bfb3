//! Repairs a draft against the rivals that beat it, until it is proved.

use itertools::Itertools;

use super::Random;
use super::decoys::Carver;
use super::exercise::{Exercise, Rejection, Verdict};
use crate::blocks::{Block, Board, Bytecode, Construct, Head, Program, Setup};
use crate::budget::{Budget, Stop};
use crate::prove::{Proof, Rival, prove, prove_or_refute};

const MAX_KNOWN_RIVALS: usize = 48;
/// Proofs that one draft may fail before it is given up.
const MAX_REFUTATIONS: usize = 8;
/// Rivals that one draft may be repaired against.
pub(super) const MAX_REPAIRS: usize = 12;
/// A proof of a large solution is only quick with its loops limited to the solution's number, and of a larger one with
/// its conditionals too, and with no work that it does not use. The size counts each construct twice.
const SIZE_FOR_LIMITED_LOOPS: usize = 9;
const SIZE_FOR_LIMITED_CONDITIONALS: usize = 12;

/// How far a certifier may go.
#[derive(Clone, Copy, Debug)]
pub struct Licence {
    /// The work of one proof.
    pub proof_work: u64,
    /// Whether a block of the toolbox that the solution does not use may be limited to none.
    pub may_withdraw_blocks: bool,
    /// Whether a proof may stay `partial`.
    pub accepts_partial: bool,
}

/// Where decoys may go, and how many dead ends a maze with a conditional gets in any case.
#[derive(Clone, Copy)]
pub struct Carving<'a> {
    /// Only its unknown cells may change.
    pub layout: &'a Board,
    pub side_paths: usize,
}

#[derive(Default)]
pub struct Certifier {
    /// The rivals met in this request, the most recent winner first.
    rivals: Vec<Rival>,
}

/// One draft under repair.
struct Repair<'a> {
    draft: &'a Exercise,
    own: Rival,
    code: Bytecode,
    task: Setup,
    carving: Option<Carving<'a>>,
    licence: Licence,
    random: &'a mut Random,
    budget: &'a mut Budget,
}

impl Certifier {
    /// Without `carving` the grids stay as they are, and only limits on blocks can beat a rival.
    pub fn certify(
        &mut self,
        draft: Exercise,
        carving: Option<Carving>,
        licence: Licence,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        let mut repair = Repair::new(&draft, carving, licence, random, budget);
        repair.limit_if_large();
        stand_ins(&repair.task, &draft.solution).for_each(|program| self.remember(program));
        let bare = repair.task.clone();
        let mut has_side_paths = false;
        for _ in 0..MAX_REFUTATIONS {
            while let Some(winner) = self.beat_known_rivals(&mut repair)? {
                if !std::mem::take(&mut has_side_paths) {
                    return Ok(Err(Rejection::Refuted(winner)));
                }
                // The side paths may have taken the room that this repair needs.
                repair.task.grids.clone_from(&bare.grids);
            }
            if !std::mem::replace(&mut has_side_paths, true) {
                let own = repair.own.clone();
                let holds =
                    |task: &Setup| own.offends(task, &own).is_none() && self.first_offender(task, &own).is_none();
                repair.add_side_paths(&holds)?;
            }
            let exercise = match repair.reexamine()? {
                Ok(exercise) => exercise,
                rejected => return Ok(rejected),
            };
            let work = licence.proof_work;
            match repair.budget.capped(work, |budget| prove_or_refute(&exercise.task, &exercise.solution, budget)) {
                Proof::Refuted { rival, .. } => self.remember(rival),
                Proof::Partial { .. } if !licence.accepts_partial => {
                    return repair.budget.poll().map(|()| Err(Rejection::Unproved));
                }
                proof => return Ok(Ok(Exercise { proof, ..exercise })),
            }
        }
        Ok(Err(Rejection::Refuted(self.rivals[0].program().clone())))
    }

    /// Gives a draft its side paths and its proof, whatever that says.
    pub fn finish_unrepaired(
        draft: Exercise,
        carving: Carving,
        licence: Licence,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Exercise {
        let mut repair = Repair::new(&draft, Some(carving), licence, random, budget);
        let with_side_paths = repair.add_side_paths(&|_| true).and_then(|()| repair.reexamine());
        let exercise = with_side_paths.ok().and_then(Result::ok).unwrap_or(draft);
        let proof = budget.capped(licence.proof_work, |budget| prove(&exercise.task, &exercise.solution, budget));
        Exercise { proof, ..exercise }
    }

    fn remember(&mut self, program: Program) {
        self.rivals.retain(|known| *known.program() != program);
        self.rivals.truncate(MAX_KNOWN_RIVALS - 1);
        self.rivals.insert(0, Rival::new(program));
    }

    /// Gives the rival that no repair could beat, if there is one.
    fn beat_known_rivals(&mut self, repair: &mut Repair) -> Result<Option<Program>, Stop> {
        let own = repair.own.clone();
        for repairs in 0.. {
            repair.budget.spend(30 * self.rivals.len() as u64)?;
            let Some(index) = self.first_offender(&repair.task, &own) else { break };
            let (beaten, rival) = (&self.rivals[..index], &self.rivals[index]);
            let accept =
                |task: &Setup| [rival, &own].into_iter().chain(beaten).all(|rival| rival.offends(task, &own).is_none());
            if repairs == MAX_REPAIRS || !repair.beat(rival, &accept)? {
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

impl<'a> Repair<'a> {
    fn new(
        draft: &'a Exercise,
        carving: Option<Carving<'a>>,
        licence: Licence,
        random: &'a mut Random,
        budget: &'a mut Budget,
    ) -> Self {
        let code = Bytecode::compile(&draft.solution).expect("a solution has no holes");
        let (own, task) = (Rival::new(draft.solution.clone()), draft.task.clone().into_setup());
        Self { draft, own, code, task, carving, licence, random, budget }
    }

    fn carver(&mut self) -> Option<Carver<'_>> {
        let (layout, routes) = (self.carving?.layout, &self.draft.assessment.routes[..]);
        Some(Carver {
            task: &mut self.task,
            solution: &self.code,
            routes,
            layout,
            random: self.random,
            budget: self.budget,
        })
    }

    /// A dead end is the gentlest repair, and a ring of corridor the one that changes the picture most.
    fn beat(&mut self, rival: &Rival, accept: &dyn Fn(&Setup) -> bool) -> Result<bool, Stop> {
        if let Some((mut carver, code)) = self.carver().zip(rival.code())
            && carver.mislead(code, accept)?
        {
            return Ok(true);
        }
        let (solution, program) = (&self.draft.solution, rival.program());
        let is_overused = |&block: &Block| {
            program.uses(block) > solution.uses(block) && (self.licence.may_withdraw_blocks || solution.uses(block) > 0)
        };
        // A route that bends both ways has little room for a ring, and is hard to read with one.
        let turns =
            program.actions().filter(|action| solution.conditionals() > 1 && action.is_turn()).map(Block::Action);
        let constructs = program.each_construct().map(|construct| construct.head.block());
        if let Some(block) = constructs.chain(turns).find(is_overused) {
            self.limit(block);
            return Ok(true);
        }
        self.carver().map_or(Ok(false), |mut carver| carver.enclose(accept))
    }

    fn limit(&mut self, block: Block) {
        self.task.toolbox.block_limits.insert(block, self.draft.solution.uses(block));
    }

    /// With one kind of construct there is nothing that could stand in for it.
    fn limit_if_large(&mut self) {
        let solution = &self.draft.solution;
        let size = solution.blocks() + solution.constructs();
        let kinds = solution.each_construct().map(|construct| construct.head.block()).unique().collect_vec();
        let is_limited = |block: &Block| match block {
            Block::Repeat | Block::While => size >= SIZE_FOR_LIMITED_LOOPS,
            Block::RepeatUntil => false,
            _ => size >= SIZE_FOR_LIMITED_CONDITIONALS,
        };
        let works = self.task.toolbox.actions().filter(|action| action.is_work()).map(Block::Action);
        let unused = works.filter(|&work| solution.uses(work) == 0).collect_vec();
        if kinds.len() > 1 {
            kinds.into_iter().chain(unused).filter(is_limited).for_each(|block| self.limit(block));
        }
    }

    fn add_side_paths(&mut self, accept: &dyn Fn(&Setup) -> bool) -> Result<(), Stop> {
        let is_steered = self.draft.solution.conditionals() > 0;
        let wanted = self.carving.filter(|_| is_steered).map_or(0, |carving| carving.side_paths);
        self.carver().filter(|_| wanted > 0).map_or(Ok(()), |mut carver| carver.add_side_paths(wanted, accept))
    }

    /// The draft as it is now. New walls change what the plain core finds, and new limits do not.
    fn reexamine(&mut self) -> Result<Verdict, Stop> {
        let draft = self.draft;
        if self.task.grids == draft.task.grids {
            let task = self.task.clone().check().expect("limits keep a task sound");
            return Ok(Ok(Exercise { task, ..draft.clone() }));
        }
        let layout = self.carving.map(|carving| carving.layout);
        Ok(Exercise::examine(self.task.clone(), &draft.solution, layout, self.budget)?.and_then(|exercise| {
            match exercise.flaws.iter().find(|flaw| !draft.flaws.contains(flaw)) {
                Some(&flaw) => Err(Rejection::Flawed(flaw)),
                None => Ok(exercise),
            }
        }))
    }
}

/// The solution with one kind of construct standing in for another. These are the commonest rivals, and running
/// them costs far less than the search that would find them.
fn stand_ins(task: &Setup, solution: &Program) -> impl Iterator<Item = Program> {
    let longest = Head::Repeat(task.toolbox.max_repeat);
    let swaps = solution.sites().into_iter().filter_map(|site| {
        let Construct { head, .. } = site.statement.as_construct()?;
        let other = match *head {
            Head::If(condition) => Head::While(condition),
            Head::RepeatUntil => longest,
            _ => return None,
        };
        task.toolbox.has(other.block()).then_some((site.place, other))
    });
    let edit = |(at, head)| crate::blocks::edits::Edit::ChangeHead { at, head, adopts: 0 }.applied_to(solution);
    swaps.map(edit).collect_vec().into_iter()
}

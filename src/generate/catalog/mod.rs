//! Every job: each scene with each chore that makes sense in it, in each form that its walk can take.
//!
//! A job holds no grid and no count. Those are drawn for each request.

pub(super) mod chores;
pub(super) mod scenes;
mod words;

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use chores::Stock;
pub use chores::{CHORES, Chore};
use scenes::{Course, Takes, Terrain};
pub use scenes::{SCENES, Scene};

use super::sketch::{Sketch, roles_of};
use crate::blocks::program::statements_in;
use crate::blocks::things::Amount;
use crate::blocks::worlds::Aim;
use crate::blocks::worlds::karel::PUT_MARKER;
use crate::blocks::{Block, Construct, Domain, Head, Name, Pile, Program, Statement, Work};

/// Larger solutions take too long to prove, and to read.
/// By their number of constructs.
const MOST_BLOCKS: [usize; 4] = [12, 12, 12, 7];
const MOST_BLOCKS_IF_DEEP: usize = 6;
/// A shorter function saves nothing.
const SHORTEST_ROUTINE: usize = 3;

/// How a job's walk is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As the scene has it. The loops whose bits are set are equally long in every world, and so are `Repeat`s.
    Loops { counted: u8 },
    /// Step by step, for one fixed walk.
    Spelt,
    /// The same, with a function for the stretch that comes again.
    Function,
}

/// One unit of a thing, and the work that clears it away.
pub type Thing = (Pile, &'static Work);

pub struct Job {
    pub domain: Domain,
    pub scene: &'static Scene,
    pub chore: &'static Chore,
    pub form: Form,
    /// Whether this is how the job comes when a request gives no sketch.
    pub is_usual: bool,
    pub(super) things: [Thing; 2],
    pub(super) includes_start: bool,
    /// The scene's walk, with `A` at each place.
    pub(super) walk: Program,
    /// The chore in this world's words.
    pub(super) work: Program,
    /// The solution with its counts left open. Where the walk is written step by step, as little of it as can be.
    pub outline: Program,
    /// The outline's short form, and its size.
    pub structure: String,
    pub blocks: usize,
    /// The outline as the code model sees it.
    pub(super) roles: Vec<usize>,
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} in {}, {:?}", self.chore.name, self.scene.name, self.form)
    }
}

/// The jobs of a world. A maze has none.
pub fn jobs(domain: Domain) -> &'static [Job] {
    static JOBS: [OnceLock<Vec<Job>>; Domain::ALL.len()] = [const { OnceLock::new() }; Domain::ALL.len()];
    JOBS[domain as usize].get_or_init(|| {
        let things: Vec<Thing> = domain.rules().things().collect();
        let mut jobs = Vec::new();
        for (scene, chore) in iproduct!(SCENES, CHORES).filter(|(scene, chore)| suits(domain, scene, chore)) {
            let pairs = iproduct!(&things, &things).filter(|(a, b)| (a != b) == chore.stock.has_two_things());
            pairs.for_each(|(&first, &second)| jobs.extend(variants(domain, scene, chore, [first, second])));
        }
        jobs
    })
}

/// The job whose solution this is, counts aside.
pub fn recognise(domain: Domain, solution: &Program) -> Option<&'static Job> {
    let structure = solution.short_form();
    let candidates =
        jobs(domain).iter().filter(|job| matches!(job.form, Form::Loops { .. }) && job.structure == structure);
    candidates.into_iter().find(|job| Sketch::new(job.outline.clone()).is_ok_and(|sketch| sketch.admits(solution)))
}

fn suits(domain: Domain, scene: &Scene, chore: &Chore) -> bool {
    let (grades_end, clears) = (domain.rules().aim == Aim::End, chore.leaves.is_none());
    (grades_end || clears)
        && match scene.takes {
            Takes::Any => true,
            Takes::OneAction => !chore.code.contains('{'),
            Takes::Karel => grades_end,
            Takes::Laying => chore.name == "lay",
            Takes::Stocked => clears && matches!(chore.stock, Stock::One | Stock::Piles | Stock::EqualPiles),
        }
}

fn variants(domain: Domain, scene: &'static Scene, chore: &'static Chore, things: [Thing; 2]) -> Vec<Job> {
    let read = |text: &str| Program::parse(&in_words_of(domain, things, text), domain).ok();
    let (Some(upright), Some(work)) = (read(scene.walk), read(chore.code)) else { return Vec::new() };
    let walks = [Some(upright.clone()), scene.flips.then(|| upright.mirrored())];
    let loops = (0..1 << scene.rounds.len()).map(|counted| Form::Loops { counted });
    let starts = [Some(false), scene.may_include_start.then_some(true)];
    let mut jobs = Vec::new();
    for (walk, form, &includes_start) in
        iproduct!(walks.iter().flatten(), loops.chain([Form::Spelt, Form::Function]), starts.iter().flatten())
    {
        let (walk, work, outline, structure) = (walk.clone(), work.clone(), Program::default(), String::new());
        let mut job = Job {
            domain,
            scene,
            chore,
            form,
            is_usual: false,
            things,
            includes_start,
            walk,
            work,
            outline,
            structure,
            blocks: 0,
            roles: Vec::new(),
        };
        job.outline = match form {
            Form::Loops { .. } => job.solution(&job.counted_walk(&[None; 2]), None),
            Form::Spelt | Form::Function => job.solution(&[Statement::AnyActions], None),
        };
        (job.structure, job.blocks, job.roles) =
            (job.outline.short_form(), job.outline.blocks(), roles_of(&job.outline));
        jobs.extend(Some(job).filter(Job::makes_sense));
    }
    // That is as the scene has it. Only a delivery may be nothing but a walk written step by step.
    let usual = jobs.iter().map(|job| job.form).find(|&form| form == Form::Loops { counted: 0 } || chore.delivers);
    jobs.iter_mut().for_each(|job| job.is_usual = Some(job.form) == usual);
    jobs
}

/// Puts a world's words for the things into the code of a scene or chore.
fn in_words_of(domain: Domain, things: [Thing; 2], text: &str) -> String {
    let mut text = text.to_owned();
    for ((unit, work), suffix) in things.into_iter().zip(["", "2"]).rev() {
        let mut looks = domain.rules().looks.iter().filter(|look| look.sees(unit));
        let present = looks.clone().find(|look| look.amount != Amount::Any);
        for (word, name) in [("PRESENT", present.map(|look| look.name)), ("AT", looks.next().map(|look| look.name))] {
            text = text.replace(&format!("{word}{suffix}"), name.unwrap_or(word));
        }
        text = text.replace(&format!("TAKE{suffix}"), work.name);
    }
    text
}

impl Job {
    /// Whether the scene has just one place.
    pub(super) fn has_one_place(&self) -> bool {
        self.walk.0.contains(&Statement::AnyActions)
    }

    /// Whether its walk meets bends, holes or hurdles that a test must find.
    pub(super) fn has_features(&self) -> bool {
        self.walk.conditionals() > 0
    }

    fn makes_sense(&self) -> bool {
        let (scene, chore) = (self.scene, self.chore);
        let is_fetch_trip = scene.course == Course::Closed && self.has_one_place();
        let is_nested = (self.walk.each_construct())
            .any(|outer| outer.body.iter().filter_map(Statement::block).contains(&Block::While));
        let suits_form = match self.form {
            Form::Loops { counted } => {
                let is_all_or_none = counted == 0 || counted.count_ones() as usize == scene.rounds.len();
                // What only a test can find cannot be counted, and a way back is as long as the way there.
                (counted == 0 || scene.terrain != Terrain::LongCorridor)
                    && (is_all_or_none || scene.course != Course::Closed)
                    && (!chore.delivers || is_fetch_trip)
                    // Equal stretches close in four rounds, which leaves an open loop around them too few worlds.
                    && !(is_nested && counted == 0b10)
            }
            Form::Spelt => {
                // A walk with a loop in a loop is no different, step by step, from one that tests.
                let is_path = scene.terrain != Terrain::LongCorridor && scene.course != Course::Closed && !is_nested;
                is_path
                    && !self.includes_start
                    && (self.work.constructs() == 0) | self.has_one_place()
                    && !(chore.delivers && (self.has_one_place() || scene.terrain != Terrain::Corridor))
            }
            Form::Function => {
                let is_worth_it = |(_, body): (_, &[Statement])| statements_in(body).count() >= SHORTEST_ROUTINE;
                let is_overloaded = self.has_features() && self.work.constructs() > 0;
                !self.includes_start && !chore.delivers && !is_overloaded && self.outline.definitions().any(is_worth_it)
            }
        };
        // "Every cell" takes in the first, unless that would mean writing a construct twice.
        let needs_start = scene.may_include_start
            && chore.stock == Stock::Nothing
            && self.work.constructs() == 0
            && matches!(self.form, Form::Loops { .. });
        // A pile is one thing to deal with, and "each" or "some" of a single place is none.
        let suits_places =
            !self.has_one_place() || !matches!(chore.name, "take_one" | "top_up" | "leave_one" | "mixed");
        // Where nobody must stop at its end, a trail of piles is just a row of them.
        let is_idle_trail = scene.takes == Takes::Stocked
            && !self.has_one_place()
            && chore.stock == Stock::Piles
            && self.domain.rules().aim != Aim::End;
        suits_form
            && suits_places
            && !is_idle_trail
            && (self.includes_start || !needs_start)
            // A thing under the avatar is hard to see, so it is there only to be tested for.
            && (!self.includes_start || chore.stock == Stock::Nothing || self.work.constructs() > 0)
            && (self.outline.depth() < MOST_BLOCKS.len() || self.blocks <= MOST_BLOCKS_IF_DEEP)
            && MOST_BLOCKS.get(self.outline.constructs()).is_some_and(|&most| self.blocks <= most)
    }

    /// Whether the walk's loop with this number, in pre-order, is equally long in every world.
    pub(super) fn is_counted(&self, number: usize) -> bool {
        if let Form::Loops { counted } = self.form { counted >> number & 1 == 1 } else { true }
    }

    /// The walk with a `Repeat` for each loop that is counted.
    pub(super) fn counted_walk(&self, counts: &[Option<u32>]) -> Vec<Statement> {
        let mut number = 0;
        rewritten(&self.walk.0, &[Statement::AnyActions], &mut |head| {
            let Head::While(_) = head else { return head };
            number += 1;
            if self.is_counted(number - 1) { Head::Repeat(counts[number - 1]) } else { head }
        })
    }

    /// The stretch of the walk that holds the place, which a function can do.
    pub(super) fn routine(&self) -> Option<(Name, &[Statement])> {
        let name = Name::new(self.scene.routine.filter(|_| self.form == Form::Function)?).ok()?;
        Some((name, self.walk.bodies().find(|body| body.contains(&Statement::AnyActions))?))
    }

    /// The whole program, from a form of the walk and the chore's count.
    pub(super) fn solution(&self, walk: &[Statement], count: Option<u32>) -> Program {
        let work = rewritten(&self.work.0, &[], &mut |head| if head.is_hole() { Head::Repeat(count) } else { head });
        let with_work = |body: &[Statement]| rewritten(body, &work, &mut |head| head);
        let mut body = match self.routine() {
            Some((name, routine)) => {
                let calls = walk.iter().filter(|statement| **statement != Statement::AnyActions).cloned();
                [Statement::construct(Head::Define(name), with_work(routine), Vec::new())]
                    .into_iter()
                    .chain(calls)
                    .collect()
            }
            None => [if self.includes_start { work.clone() } else { Vec::new() }, with_work(walk)].concat(),
        };
        body.extend(self.chore.delivers.then_some(Statement::Action(PUT_MARKER)));
        Program(body)
    }

    pub(super) fn nests_in_function(&self) -> bool {
        self.form == Form::Function && self.work.constructs() > 0
    }

    /// A conditional outside a loop is tested once a grid.
    pub(super) fn needs_several_grids(&self) -> bool {
        self.outline.0.iter().filter_map(Statement::block).any(Block::is_conditional)
    }

    /// Whether its worlds can differ in length.
    pub fn has_open_loop(&self) -> bool {
        self.outline.each_construct().map(|construct| construct.head.block()).contains(&Block::While)
    }
}

/// A copy of a body with `work` for each `A`, and each head changed.
fn rewritten(body: &[Statement], work: &[Statement], change: &mut impl FnMut(Head) -> Head) -> Vec<Statement> {
    let mut copy = Vec::with_capacity(body.len() + work.len());
    for statement in body {
        match statement {
            Statement::AnyActions => copy.extend_from_slice(work),
            Statement::Construct(Construct { head, body, otherwise }) => {
                let head = change(*head);
                copy.push(Statement::construct(
                    head,
                    rewritten(body, work, change),
                    rewritten(otherwise, work, change),
                ));
            }
            leaf => copy.push(leaf.clone()),
        }
    }
    copy
}

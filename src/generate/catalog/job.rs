//! A job: one scene with one chore, in one world and one form. It holds no grid and no count.

use itertools::{Itertools, iproduct};

use super::file::{Chore, Form, OnStart, Scene};
use super::passage::{Passage, Rounds, Thing};
use crate::blocks::program::statements_in;
use crate::blocks::{Construct, Domain, Head, Name, Program, Statement};

/// Larger solutions take too long to prove, and to read. By their number of constructs.
pub const MOST_BLOCKS: [usize; 4] = [12, 12, 12, 7];
const MOST_BLOCKS_IF_DEEP: usize = 6;
/// A shorter function saves nothing.
const SHORTEST_FUNCTION: usize = 3;

#[derive(Clone, Debug)]
pub struct Job {
    pub domain: Domain,
    pub scene: &'static Scene,
    pub chore: &'static Chore,
    pub form: Form,
    /// The solution with its counts left open. Where the walk is written step by step, as little of it as can be.
    pub outline: Program,
    /// The outline's short form.
    pub structure: String,
    pub things: [Thing; 2],
    pub on_start: bool,
    /// As bits, the `While`s of the walk that are equally long in every world.
    pub counted: u32,
    /// In this world's words: the scene's `walk` with the chore's `finally` behind it, and the chore's `code` and `stock`.
    pub walk: Passage,
    pub work: Program,
    pub stock: Passage,
}

impl Chore {
    pub fn has_two_things(&self) -> bool {
        self.code.contains("TAKE2")
    }

    /// The things of a world that it can be about.
    pub(super) fn things_in(&self, domain: Domain) -> impl Iterator<Item = [Thing; 2]> {
        let things = domain.rules().things();
        iproduct!(things.clone(), things).filter(|(a, b)| (a != b) == self.has_two_things()).map(Into::into)
    }
}

impl Job {
    /// Every way in which a scene and a chore go together. None where the world lacks a word of theirs.
    pub(super) fn variants(
        domain: Domain,
        scene: &'static Scene,
        chore: &'static Chore,
        things: [Thing; 2],
    ) -> Vec<Self> {
        let texts =
            [&format!("{} {}", scene.walk, chore.finally), &chore.code, chore.stock.as_ref().unwrap_or(&chore.code)];
        let [Ok(walk), Ok(work), Ok(stock)] = texts.map(|text| Passage::read(text, domain, things)) else {
            return Vec::new();
        };
        let mirrored = scene.mirrors.then(|| Passage { program: walk.program.mirrored(), ..walk.clone() });
        let (forms, mut jobs) = (scene.forms.as_deref().unwrap_or(&Form::ALL), Vec::new());
        for (&form, walk) in iproduct!(forms, std::iter::once(&walk).chain(&mirrored)) {
            let starts: &[bool] = match chore.on_start {
                OnStart::Sometimes if scene.start_is_a_place && form.has_loops() => &[false, true],
                OnStart::Always if scene.start_is_a_place && form.has_loops() => &[true],
                _ => &[false],
            };
            for (&on_start, counted) in iproduct!(starts, countings(form, &walk.rounds)) {
                let (walk, work, stock) = (walk.clone(), work.program.clone(), stock.clone());
                let (outline, structure) = Default::default();
                let job = Self {
                    domain,
                    scene,
                    chore,
                    form,
                    outline,
                    structure,
                    things,
                    on_start,
                    counted,
                    walk,
                    work,
                    stock,
                };
                jobs.extend(job.outlined());
            }
        }
        jobs
    }

    /// With its outline, unless the job makes no sense or is too large.
    fn outlined(mut self) -> Option<Self> {
        let steps: &[Statement] = match self.form {
            Form::Open | Form::Counted => &self.walk.program.0,
            // A construct at each of many places would make the structure depend on the length of the walk.
            Form::Spelt if self.work.constructs() > 0 && !self.has_one_place() => return None,
            Form::Spelt => &[Statement::AnyActions],
            Form::Function => &[],
        };
        self.outline = self.solution(&self.frame(steps)?, &[], None);
        self.structure = self.outline.short_form();
        let (outline, blocks) = (&self.outline, self.outline.blocks());
        let is_sensible = outline.definitions().all(|(_, body)| statements_in(body).count() >= SHORTEST_FUNCTION)
            && self.meets(&self.scene.only_with)
            && self.meets(&self.chore.only_with)
            && MOST_BLOCKS.get(outline.constructs()).is_some_and(|&most| blocks <= most)
            && (outline.depth() < MOST_BLOCKS.len() || blocks <= MOST_BLOCKS_IF_DEEP);
        is_sensible.then_some(self)
    }

    /// Whether all the words of one of the alternatives describe the job. `no-` turns a word round.
    fn meets(&self, alternatives: &[String]) -> bool {
        let places = if self.has_one_place() { "one_place" } else { "" };
        let own = [self.domain.name(), &self.scene.name, &self.chore.name, self.form.name(), &self.structure, places];
        let holds = |word: &str| word.strip_prefix("no-").map_or(own.contains(&word), |word| !own.contains(&word));
        alternatives.is_empty() || alternatives.iter().any(|words| words.split_whitespace().all(holds))
    }

    pub fn has_one_place(&self) -> bool {
        let is_place = |statement: &&Statement| **statement == Statement::AnyActions;
        self.walk.program.statements().filter(is_place).count() == 1
            && self.walk.program.0.iter().any(|own| is_place(&own))
    }

    /// The function's name, and the stretch of the walk that it does: the one that holds the place.
    pub fn function(&self) -> Option<(Name, &[Statement])> {
        let name = Name::new(self.scene.function.as_ref().filter(|_| self.form == Form::Function)?).ok()?;
        let stretch = self.walk.program.bodies().find(|body| body.contains(&Statement::AnyActions))?;
        stretch.iter().all(|statement| statement.as_construct().is_none()).then_some((name, stretch))
    }

    /// The whole program around some form of the walk, with `A` at each place. `None` if a function is wanted and the
    /// scene has none.
    pub fn frame(&self, steps: &[Statement]) -> Option<Program> {
        let first = match self.form {
            Form::Function => {
                let (name, stretch) = self.function()?;
                Some(Statement::construct(Head::Define(name), stretch.to_vec(), Vec::new()))
            }
            _ => self.on_start.then_some(Statement::AnyActions),
        };
        Some(Program(first.into_iter().chain(steps.to_vec()).collect()))
    }

    /// A frame with the chore at each place, and a `Repeat` for each loop that is counted. Missing counts stay holes.
    pub fn solution(&self, frame: &Program, loop_counts: &[u32], chore_count: Option<u32>) -> Program {
        let mut numbers = 0..;
        let mut count = |head: Head| match matches!(head, Head::While(_)).then(|| numbers.next()).flatten() {
            Some(number) if self.counted >> number & 1 == 1 => Head::Repeat(loop_counts.get(number).copied()),
            _ => head,
        };
        Program(filled(&frame.0, &Statement::AnyActions, &with_count(&self.work, chore_count), &mut count))
    }
}

/// The sets of loops that a form may count. A way back is as long as the way there.
fn countings(form: Form, rounds: &[Option<Rounds>]) -> impl Iterator<Item = u32> + Clone {
    let all = (1 << rounds.len().min(MOST_BLOCKS.len())) - 1;
    let sets = match form {
        Form::Open => 0..=0,
        Form::Counted => 1..=all,
        Form::Spelt | Form::Function => all..=all,
    };
    let ways_back = rounds.iter().positions(|own| *own == Some(Rounds::Back));
    sets.filter(move |set| ways_back.clone().all(|back| set >> back & 1 == set << 1 >> back & 1))
}

/// A chore's code with a count for its `Repeat(X)`.
pub fn with_count(code: &Program, count: Option<u32>) -> Vec<Statement> {
    filled(&code.0, &Statement::AnyActions, &[], &mut |head| if head.is_hole() { Head::Repeat(count) } else { head })
}

/// A copy of a body with `work` in place of each `hole`, and each of its own heads changed.
pub fn filled(
    body: &[Statement],
    hole: &Statement,
    work: &[Statement],
    change: &mut impl FnMut(Head) -> Head,
) -> Vec<Statement> {
    let copy = |statement: &Statement| match statement {
        Statement::Construct(Construct { head, body, otherwise }) => {
            vec![Statement::construct(
                change(*head),
                filled(body, hole, work, change),
                filled(otherwise, hole, work, change),
            )]
        }
        leaf => if leaf == hole { work } else { std::slice::from_ref(leaf) }.to_vec(),
    };
    body.iter().flat_map(copy).collect()
}

//! A job: one scene with one chore, in one world and one form. It holds no grid and no count.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::file::{Chore, Form, OnStart, Scene};
use super::functions::{Function, choices, cut};
use super::passage::{Passage, Reader, Rounds, Thing, has_rounds};
use crate::blocks::{Action, Block, Construct, Domain, Flaw, Given, Head, Program, Statement};
use crate::generate::rollout::MOST_CUES;
use crate::generate::sketch::Sketch;

/// Larger solutions take too long to prove, and to read. By their number of constructs.
pub const MOST_BLOCKS: [usize; 4] = [12, 12, 12, 7];
const MOST_BLOCKS_IF_DEEP: usize = 6;
/// A given function does much in one block, which leaves the prover little to rule out.
const MOST_BLOCKS_IF_GIVEN: [usize; 3] = [7, 6, 5];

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
    pub is_mirrored: bool,
    /// As bits, the loops of the walk that are equally long in every world.
    pub counted: u32,
    /// In this world's words: the scene's `walk` with the chore's `finally` behind it, and the chore's `code` and `stock`.
    pub walk: Arc<Passage>,
    pub work: Arc<Program>,
    pub stock: Arc<Passage>,
    /// The scene's `stock`, where its walk does not say all that its worlds hold.
    pub world: Option<Arc<Passage>>,
    pub functions: Vec<Function>,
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
    /// Every way in which a scene and a chore go together, with no function and no outline yet. None where the world
    /// lacks a word of theirs.
    pub(super) fn drafts(
        reader: &mut Reader,
        scene: &'static Scene,
        chore: &'static Chore,
        things: [Thing; 2],
    ) -> Vec<Self> {
        let (domain, mut read) = (reader.domain, |text: &str| reader.read(text, things).ok_or(()));
        let texts =
            [&format!("{} {}", scene.walk, chore.finally), &chore.code, chore.stock.as_ref().unwrap_or(&chore.code)];
        let ([Ok(walk), Ok(work), Ok(stock)], Ok(world)) =
            (texts.map(|text| read(text)), scene.stock.as_deref().map(read).transpose())
        else {
            return Vec::new();
        };
        let mirrored =
            scene.mirrors.then(|| Arc::new(Passage { program: walk.program.mirrored(), rounds: walk.rounds.clone() }));
        let work = Arc::new(work.program.clone());
        let mut jobs = Vec::new();
        for (&form, (index, walk)) in iproduct!(scene.forms(), std::iter::once(&walk).chain(&mirrored).enumerate()) {
            let starts: &[bool] = match chore.on_start {
                OnStart::Sometimes if scene.start_is_a_place && form.has_loops() => &[false, true],
                OnStart::Always if scene.start_is_a_place && form.has_loops() => &[true],
                _ => &[false],
            };
            jobs.extend(iproduct!(starts, countings(form, walk)).map(|(&on_start, counted)| Self {
                domain,
                scene,
                chore,
                form,
                outline: Program::default(),
                structure: String::new(),
                things,
                on_start,
                is_mirrored: index > 0,
                counted,
                walk: walk.clone(),
                work: work.clone(),
                stock: stock.clone(),
                world: world.clone(),
                functions: Vec::new(),
            }));
        }
        jobs
    }

    /// The code of one of its parts or steps, with the chore at each place.
    pub(super) fn code_of(&self, part: &Scene, reader: &mut Reader) -> Vec<Statement> {
        let code = reader.read(&part.walk, self.things).unwrap_or_default().program.clone();
        let code = if self.is_mirrored { code.mirrored() } else { code };
        filled(&code.0, &Statement::AnyActions, &self.work.0, &mut |head| head)
    }

    /// The sets of functions that it can have, none included. A mirror image has others.
    pub(super) fn choices_of_functions(&self, reader: &mut Reader) -> Vec<Vec<Function>> {
        let named = |part: &Scene| Function::worth_naming(part.function.as_ref()?, self.code_of(part, reader));
        let chore = Function::worth_naming(&self.chore.name, self.work.0.clone());
        choices(chore, &self.scene.parts.iter().filter_map(named).collect_vec())
    }

    /// With these functions and its outline, if that makes sense and is not too large.
    pub(super) fn with_functions(&self, functions: &[Function]) -> Option<Self> {
        let is_chore = |function: &Function| function.name.as_str() == self.chore.name;
        let is_natural = match functions {
            [] => true,
            // A chore at every step is a loop spelt out.
            _ if self.form == Form::Spelt => !functions.iter().any(is_chore),
            // The chore on the start is one more call, or else there is none.
            _ => !self.on_start || functions.iter().all(is_chore),
        };
        let may_fit = |only_with: &[String]| self.meets(only_with, functions, None);
        let is_worth_a_look = is_natural && may_fit(&self.scene.only_with) && may_fit(&self.chore.only_with);
        let outline = is_worth_a_look.then(|| self.outline_with(functions))??;
        self.is_sensible(&outline, functions).then(|| self.outlined(functions.to_vec(), outline))
    }

    pub(super) fn outlined(&self, functions: Vec<Function>, outline: Program) -> Self {
        Self { structure: outline.short_form(), outline, functions, ..self.clone() }
    }

    pub(super) fn outline_with(&self, functions: &[Function]) -> Option<Program> {
        let steps = match self.form {
            Form::Spelt if functions.is_empty() => vec![Statement::AnyActions],
            Form::Spelt => once_through(&self.walk.program.0),
            Form::Open | Form::Counted => self.walk.program.0.clone(),
        };
        Some(cut(self.written_out(&self.frame(&steps), &[], None), functions)?.0)
    }

    fn is_sensible(&self, outline: &Program, functions: &[Function]) -> bool {
        let (blocks, given) = (outline.blocks(), functions.iter().filter(|own| own.is_given).cloned().collect_vec());
        let fits = |limits: &[usize]| limits.get(outline.constructs()).is_some_and(|&most| blocks <= most);
        let calls = |name| outline.statements().filter(|statement| statement.callee() == Some(name)).count();
        let is_needed = |function: &Function| match function.is_given || self.form == Form::Spelt {
            true => calls(function.name) > 0,
            false => {
                calls(function.name) > 1
                    && self.outline_with(&given).is_some_and(|unwritten| blocks < unwritten.blocks())
            }
        };
        // A construct at each of many places would make the structure depend on the length of the walk.
        let is_plain = |own: &Statement| own.as_construct().is_none_or(|own| own.head.block() == Block::Define);
        let has_one_structure = self.form.has_loops() || self.has_one_place() || outline.0.iter().all(is_plain);
        let tests = self.walk.program.constructs() + self.places() * self.stock.program.constructs();
        fits(&MOST_BLOCKS)
            && (outline.depth() < MOST_BLOCKS.len() || blocks <= MOST_BLOCKS_IF_DEEP)
            && (given.is_empty() || fits(&MOST_BLOCKS_IF_GIVEN))
            && tests <= MOST_CUES
            && has_one_structure
            && functions.iter().all(is_needed)
            && [&self.scene.only_with, &self.chore.only_with]
                .iter()
                .all(|own| self.meets(own, functions, Some(outline)))
    }

    /// In the text of the walk.
    fn places(&self) -> usize {
        usize::from(self.on_start) + self.walk.program.statements().filter(|own| **own == Statement::AnyActions).count()
    }

    /// Whether all the words of one of the alternatives describe the job. `no-` turns a word round. A word for a
    /// structure holds as long as there is no outline.
    fn meets(&self, alternatives: &[String], functions: &[Function], outline: Option<&Program>) -> bool {
        let is_so = |word: &str| match word {
            "one_place" => Some(self.has_one_place()),
            "given" | "function" => Some(functions.iter().any(|function| function.is_given == (word == "given"))),
            _ if word.starts_with(char::is_uppercase) => outline.map(|outline| outline.short_form() == word),
            _ => Some([self.domain.name(), &self.scene.name, &self.chore.name, self.form.name()].contains(&word)),
        };
        let holds = |word: &str| word.strip_prefix("no-").map_or(is_so(word), |word| is_so(word).map(|is| !is));
        let all_hold = |words: &String| words.split_whitespace().all(|word| holds(word) != Some(false));
        alternatives.is_empty() || alternatives.iter().any(all_hold)
    }

    /// Whether this is its solution, counts and names aside.
    pub fn is_solved_as(&self, solution: &Program) -> bool {
        let code = self.written_out(&self.frame(&self.walk.program.0), &[], None);
        let calls = |program: &Program| program.uses(Block::Call);
        calls(solution) == calls(&self.outline) && Sketch::fits(&code.0, &solution.without_functions().0)
    }

    pub fn has_given(&self) -> bool {
        self.functions.iter().any(|function| function.is_given)
    }

    pub fn has_written_function(&self) -> bool {
        self.functions.iter().any(|function| !function.is_given)
    }

    pub fn has_one_place(&self) -> bool {
        let is_place = |statement: &&Statement| **statement == Statement::AnyActions;
        self.walk.program.statements().filter(is_place).count() == 1
            && self.walk.program.0.iter().any(|own| is_place(&own))
    }

    /// Whether what would be a flaw in another task is part of this job.
    pub fn calls_for(&self, flaw: Flaw) -> bool {
        let works = |own: &Statement| *own == Statement::AnyActions || own.as_action().is_some_and(Action::is_work);
        match flaw {
            Flaw::Crossing | Flaw::Detour => self.scene.crosses,
            Flaw::WastedTurn => self.scene.turns_back,
            Flaw::NoMarkers => !self.walk.program.statements().any(works),
            _ => false,
        }
    }

    /// The whole program around some form of the walk, with `A` at each place.
    pub fn frame(&self, steps: &[Statement]) -> Program {
        Program(self.on_start.then_some(Statement::AnyActions).into_iter().chain(steps.to_vec()).collect())
    }

    /// A frame with the chore at each place, and a `Repeat` for each loop that is counted. Missing counts stay holes.
    fn written_out(&self, frame: &Program, loop_counts: &[u32], chore_count: Option<u32>) -> Program {
        let mut numbers = 0..;
        let mut count = |head: Head| match has_rounds(head).then(|| numbers.next()).flatten() {
            Some(number) if self.counted >> number & 1 == 1 => Head::Repeat(loop_counts.get(number).copied()),
            _ => head,
        };
        Program(filled(&frame.0, &Statement::AnyActions, &with_count(&self.work, chore_count), &mut count))
    }

    /// The same with its functions cut out, and those of them that are given.
    pub fn solution(&self, frame: &Program, loop_counts: &[u32], chore_count: u32) -> Option<(Program, Vec<Given>)> {
        cut(self.written_out(frame, loop_counts, Some(chore_count)), &self.functions)
    }
}

/// The sets of loops that a form may count. A way back is as long as the way there.
fn countings(form: Form, walk: &Passage) -> impl Iterator<Item = u32> + Clone {
    let all = (1 << walk.rounds.len()) - 1;
    let loops = walk.program.each_construct().map(|own| own.head).filter(|&head| has_rounds(head));
    let untested: u32 = loops.positions(Head::is_hole).map(|number| 1 << number).sum();
    let sets = (0..=all).filter(move |&set| match form {
        Form::Open => set == untested,
        Form::Counted => set != untested && set & untested == untested,
        Form::Spelt => set == all,
    });
    let ways_back = walk.rounds.iter().positions(|own| *own == Some(Rounds::Back));
    sets.filter(move |set| ways_back.clone().all(|back| set >> back & 1 == set << 1 >> back & 1))
}

/// The steps of a walk in which each body runs once.
fn once_through(body: &[Statement]) -> Vec<Statement> {
    let steps = |statement: &Statement| match statement.as_construct() {
        Some(construct) => construct.bodies().flat_map(|inner| once_through(inner)).collect(),
        None => vec![statement.clone()],
    };
    body.iter().flat_map(steps).collect()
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

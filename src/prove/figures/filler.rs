//! Runs a skeleton, and tries everything for each of its bones when the run first gets there.

use super::Halt;
use super::glides::{Frame, Glides, Uses};
use super::marks::{MarkSet, Marks};
use super::skeletons::{Bone, Joint, MOST_CONSTRUCTS, Skeleton};
use crate::blocks::bytecode::MAX_STEPS;
use crate::blocks::turtle::{Figure, Line, Point, Turtle};
use crate::blocks::{Amount, Block, Bytecode, Counter, Given, Head, Number, Pen, Program, Statement, Toolbox};
use crate::budget::{Budget, Stop};

const UNITS_PER_BONE: u64 = 2;

pub type Accept<'a> = &'a dyn Fn(Program, &mut Budget) -> Result<Option<Program>, Stop>;

/// What has been decided for a bone.
#[derive(Clone, Copy)]
enum Choice {
    Undecided,
    Glide(usize),
    Stroke(Pen, Source),
    /// For the `Open` of a `For`.
    Counter(Counter),
    /// For the `Open` of a `Repeat`: the counter that is its count, if one is.
    CountedBy(Option<u8>),
    /// For the `Close` of any other `Repeat`.
    Count(u16),
}

#[derive(Clone, Copy)]
enum Source {
    Number(Number),
    /// The counter of this construct.
    Counter(u8),
}

/// What a given function does, as seen from where it is called.
struct Stamp {
    strokes: Vec<Line>,
    motion: Frame,
    steps: u32,
}

impl Stamp {
    fn of(given: &Given) -> Self {
        let start = Turtle { at: Point::default(), heading: 90.0 };
        let drawing = Bytecode::compile(given.written_out()).expect("it has no holes").draw(start);
        let end = drawing.movements.last().map_or(start, |last| last.after);
        let steps = if drawing.endless_at.is_some() { usize::from(MAX_STEPS) + 1 } else { drawing.movements.len() };
        Self { strokes: drawing.strokes().collect(), motion: frame(end), steps: steps as u32 }
    }
}

fn frame(turtle: Turtle) -> Frame {
    Frame { at: turtle.at, facing: Point::towards(turtle.heading) }
}

#[derive(Clone, Copy)]
struct Run {
    place: usize,
    turtle: Frame,
    marks: MarkSet,
    strokes: u32,
    /// At least.
    steps: u32,
    /// For a loop the rounds that it has finished, and for a function the place of its call.
    slots: [u16; MOST_CONSTRUCTS],
    /// The blocks that are left for gaps.
    spare: usize,
    /// Of each kind, the blocks that are left.
    supply: Uses,
}

/// The way to the next stroke.
#[derive(Clone, Copy)]
struct Landing {
    /// Two points that must be on the figure, as seen from the start of the way.
    stroke: Line,
    /// The most blocks on the way, however its gaps are filled.
    blocks: usize,
}

/// What stays the same from one skeleton to the next.
pub struct Filler<'a> {
    /// It lists its numbers.
    pub toolbox: &'a Toolbox,
    start: Frame,
    glides: Glides,
    marks: Marks,
    stamps: Vec<Stamp>,
    most_rounds: u16,
    /// The most rounds of a `For`, and the largest value of its counter.
    longest_count: u64,
    largest_value: f64,
    /// Whether a stroke can have a length of 0, and so be anywhere.
    has_empty_strokes: bool,
    /// The furthest that one block takes the turtle before it draws.
    longest_jump: f64,
}

impl<'a> Filler<'a> {
    pub fn new(figure: &Figure, toolbox: &'a Toolbox) -> Self {
        let stamps = Vec::from_iter(toolbox.given.iter().map(Stamp::of));
        let counters = toolbox.menus.counters.iter().flatten().filter(|_| toolbox.has(Block::For));
        let values = counters.clone().flat_map(|counter| counter.numbers().into_iter().take(2));
        let largest_value = values.map(|value| value.value().abs()).fold(0.0, f64::max);
        let lengths = toolbox.menus.lengths.iter().flatten().map(|length| length.value().abs());
        let stamped = stamps.iter().flat_map(|stamp| &stamp.strokes).map(|stroke| stroke.length());
        let passes_zero = |counter: &Counter| counter.numbers()[0].value() * counter.numbers()[1].value() <= 0.0;
        let jumps = lengths.clone().filter(|_| toolbox.has(Block::Draw(Pen::Jump)));
        let lead_ins = stamps.iter().filter_map(|stamp| stamp.strokes.first()).map(|first| first.from.length());
        Self {
            toolbox,
            longest_jump: jumps.chain(lead_ins).fold(0.0, f64::max),
            has_empty_strokes: lengths.clone().any(|length| length == 0.0) || counters.clone().any(passes_zero),
            start: frame(figure.start),
            glides: Glides::new(toolbox),
            marks: Marks::new(figure, lengths.chain(stamped).fold(largest_value, f64::max)),
            stamps,
            most_rounds: toolbox.max_repeat.map_or(MAX_STEPS, |most| most.min(MAX_STEPS.into()) as u16),
            longest_count: counters.map(|counter| counter.rounds().into()).max().unwrap_or(0),
            largest_value,
        }
    }

    pub fn fill(&mut self, skeleton: &Skeleton, spare: usize, budget: &mut Budget, accept: Accept) -> Result<(), Halt> {
        let mut supply = self.glides.limits;
        let jumps = skeleton.bones.iter().filter(|bone| matches!(bone, Bone::Jump(_))).count();
        supply[Pen::Jump as usize] -= jumps as u8;
        let (place, turtle) = (skeleton.entry(), self.start);
        let run = Run { place, turtle, marks: 0, strokes: 0, steps: 0, slots: Default::default(), spare, supply };
        let choices = vec![Choice::Undecided; skeleton.bones.len()];
        Filling { filler: self, skeleton, choices, loop_starts: [turtle; _], budget, accept }.go_on(run)
    }
}

struct Filling<'a, 'b> {
    filler: &'a mut Filler<'b>,
    skeleton: &'a Skeleton,
    choices: Vec<Choice>,
    /// Where the turtle first entered each `Repeat`.
    loop_starts: [Frame; MOST_CONSTRUCTS],
    budget: &'a mut Budget,
    accept: Accept<'a>,
}

impl Filling<'_, '_> {
    /// Runs to the end, in every way that is left open.
    fn go_on(&mut self, mut run: Run) -> Result<(), Halt> {
        // Of the loop whose count is being tried, the rounds after which the turtle was back at its start.
        let mut lap = None;
        while let Some(&bone) = self.skeleton.bones.get(run.place) {
            self.budget.spend(UNITS_PER_BONE)?;
            if run.steps > MAX_STEPS.into() {
                return Ok(());
            }
            match (bone, self.choices[run.place]) {
                (Bone::Gap { .. }, Choice::Glide(0)) => {}
                (Bone::Gap { .. }, Choice::Undecided) if run.spare == 0 => {}
                (Bone::Gap { .. }, Choice::Glide(index)) => {
                    let glide = &self.filler.glides.all[index];
                    (run.turtle, run.steps) = (run.turtle.then(glide.motion), run.steps + u32::from(glide.blocks));
                }
                (Bone::Gap { is_whole_body }, _) => return self.try_glides(run, is_whole_body),
                (Bone::Stroke, Choice::Stroke(pen, source)) => {
                    let (from, length) = (run.turtle.at, pen.motion(self.value(source, &run).value()).0);
                    run.turtle.at = from + run.turtle.facing * length;
                    run.steps += 1;
                    if length != 0.0 && !self.draw(Line { from, to: run.turtle.at }, &mut run)? {
                        return Ok(());
                    }
                }
                (Bone::Stroke, _) => return self.try_strokes(run),
                (Bone::Jump(counter), _) => {
                    let length = self.value(Source::Counter(counter), &run).value();
                    (run.turtle.at, run.steps) = (run.turtle.at + run.turtle.facing * length, run.steps + 1);
                }
                (Bone::Given(index), _) if !self.stamp(index.into(), &mut run)? => return Ok(()),
                (Bone::Given(_), _) => {}
                (Bone::Call(number), _) => {
                    run.slots[usize::from(number)] = run.place as u16;
                    run.place = self.joint(number).open;
                }
                (Bone::Open(number), Choice::Undecided) => return self.try_heads(number, run),
                (Bone::Open(number), _) => {
                    run.slots[usize::from(number)] = 0;
                    if self.count(number, &run) == Some(0) {
                        run.place = self.joint(number).close;
                    }
                }
                (Bone::Close(number), _) if self.joint(number).block == Block::Define => {
                    run.place = run.slots[usize::from(number)].into();
                }
                (Bone::Close(number), _) => {
                    run.slots[usize::from(number)] += 1;
                    run.steps += 1;
                    let repeats = match self.count(number, &run) {
                        Some(count) => u32::from(run.slots[usize::from(number)]) < count,
                        None if self.try_count(number, &run, &mut lap)? => true,
                        None => return Ok(()),
                    };
                    run.place = if repeats { self.joint(number).open } else { run.place };
                }
            }
            run.place += 1;
        }
        if run.marks != self.filler.marks.all {
            return Ok(());
        }
        (self.accept)(self.program(), self.budget)?.map_or(Ok(()), |program| Err(Halt::Found(program)))
    }

    fn with_choice(&mut self, place: usize, choice: Choice, run: Run) -> Result<(), Halt> {
        self.choices[place] = choice;
        self.go_on(run)?;
        self.choices[place] = Choice::Undecided;
        Ok(())
    }

    fn try_glides(&mut self, run: Run, is_whole_body: bool) -> Result<(), Halt> {
        if !self.can_finish(&run)? {
            return Ok(());
        }
        let is_owed = |&(bone, choice): &(&Bone, &Choice)| {
            matches!((bone, choice), (Bone::Gap { is_whole_body: true }, Choice::Undecided))
        };
        let owed = self.skeleton.bones.iter().zip(&self.choices).filter(is_owed).count() - usize::from(is_whole_body);
        let count = self.filler.glides.count_up_to(run.spare - owed, self.budget)?;
        self.budget.spend(count as u64)?;
        let landings = [false, true].map(|is_last_glide| self.landing(run, is_last_glide));
        for index in usize::from(is_whole_body)..count {
            let glide = &self.filler.glides.all[index];
            let landing = landings[usize::from(usize::from(glide.blocks) == run.spare)];
            let misses = |end: Point| !self.filler.marks.ink.holds(run.turtle.place(glide.motion.place(end)));
            if landing.is_some_and(|Landing { stroke, .. }| misses(stroke.from) || misses(stroke.to)) {
                continue;
            }
            if glide.uses.iter().zip(run.supply).all(|(&uses, left)| uses <= left) {
                let supply = std::array::from_fn(|kind| run.supply[kind] - glide.uses[kind]);
                let spare = run.spare - usize::from(glide.blocks);
                self.with_choice(run.place, Choice::Glide(index), Run { spare, supply, ..run })?;
            }
        }
        Ok(())
    }

    fn can_finish(&mut self, run: &Run) -> Result<bool, Stop> {
        self.budget.spend(self.choices.len() as u64 / 2)?;
        let loners_left = (self.filler.marks.loners & !run.marks).count_ones();
        Ok(self.most_strokes(self.skeleton.entry(), self.choices.len()) >= u64::from(run.strokes + loners_left))
    }

    /// From the end of the bone that the run is at, where no choice lies on the way. After the last glide, every gap is
    /// empty.
    fn landing(&self, mut run: Run, is_last_glide: bool) -> Option<Landing> {
        let (start, mut turtle, mut blocks) = (run.place, Frame::STILL, 0);
        // Each bone comes once on the way, unless a loop that draws nothing goes round. That is not followed far.
        for _ in 0..self.choices.len() {
            run.place += 1;
            match (*self.skeleton.bones.get(run.place)?, self.choices[run.place]) {
                _ if run.place == start => return None,
                (Bone::Gap { .. }, Choice::Glide(index)) => {
                    let glide = &self.filler.glides.all[index];
                    (turtle, blocks) = (turtle.then(glide.motion), blocks + usize::from(glide.blocks));
                }
                (Bone::Gap { .. }, _) if is_last_glide => blocks += run.spare,
                (Bone::Stroke, _) if self.filler.has_empty_strokes => return None,
                (Bone::Stroke, Choice::Stroke(pen, Source::Number(length))) => {
                    let to = turtle.place(Frame::of(pen, length.value()).at);
                    return Some(Landing { stroke: Line { from: turtle.at, to }, blocks });
                }
                (Bone::Stroke, _) => return Some(Landing { stroke: Line { from: turtle.at, to: turtle.at }, blocks }),
                (Bone::Given(index), _) => {
                    let first = self.filler.stamps[usize::from(index)].strokes.first()?;
                    let stroke = Line { from: turtle.place(first.from), to: turtle.place(first.to) };
                    return Some(Landing { stroke, blocks: blocks + 1 });
                }
                (Bone::Call(number), _) => {
                    run.slots[usize::from(number)] = run.place as u16;
                    run.place = self.joint(number).open;
                }
                // Only a count that is a counter can be 0.
                (Bone::Open(number), _) if self.joint(number).counters == 0 => run.slots[usize::from(number)] = 0,
                (Bone::Close(number), _) if self.joint(number).block == Block::Define => {
                    run.place = run.slots[usize::from(number)].into();
                }
                (Bone::Close(number), _) if self.joint(number).counters == 0 => {
                    run.slots[usize::from(number)] += 1;
                    let is_first_of_several =
                        self.joint(number).block == Block::Repeat && run.slots[usize::from(number)] == 1;
                    if is_first_of_several || u32::from(run.slots[usize::from(number)]) < self.count(number, &run)? {
                        run.place = self.joint(number).open;
                    }
                }
                _ => return None,
            }
        }
        None
    }

    fn try_strokes(&mut self, run: Run) -> Result<(), Halt> {
        if !self.can_finish(&run)? {
            return Ok(());
        }
        let toolbox = self.filler.toolbox;
        for pen in [Pen::Forward, Pen::Backward] {
            let mut supply = run.supply;
            if supply[pen as usize] == 0 || !toolbox.has(Block::Draw(pen)) {
                continue;
            }
            supply[pen as usize] -= 1;
            let numbers = toolbox.menus.lengths.iter().flatten().copied().map(Source::Number);
            for source in numbers.chain(counters_at(self.skeleton, run.place).map(Source::Counter)) {
                self.with_choice(run.place, Choice::Stroke(pen, source), Run { supply, ..run })?;
            }
        }
        Ok(())
    }

    fn try_heads(&mut self, number: u8, run: Run) -> Result<(), Halt> {
        if self.joint(number).block == Block::For {
            let mut counters = self.filler.toolbox.menus.counters.iter().flatten();
            return counters.try_for_each(|&counter| self.with_choice(run.place, Choice::Counter(counter), run));
        }
        self.loop_starts[usize::from(number)] = run.turtle;
        let mut sources = [None].into_iter().chain(counters_at(self.skeleton, run.place).map(Some));
        sources.try_for_each(|source| self.with_choice(run.place, Choice::CountedBy(source), run))
    }

    /// Tries ending a `Repeat` after the round that it has just finished. Says whether another is worth trying.
    fn try_count(&mut self, number: u8, run: &Run, lap: &mut Option<u16>) -> Result<bool, Halt> {
        let (joint, rounds) = (self.joint(number), run.slots[usize::from(number)]);
        // Inside a `For`, the same loop may move in another way the next time.
        if joint.counters == 0 && run.turtle.key() == self.loop_starts[usize::from(number)].key() {
            if lap.is_some() || !joint.draws || rounds == 1 {
                return Ok(false);
            }
            *lap = Some(rounds);
        }
        if !joint.draws && joint.counters == 0 && self.is_lost(run) {
            let start = self.loop_starts[usize::from(number)];
            let is_straight = run.turtle.key()[2..] == start.key()[2..];
            let is_leaving = (run.turtle.at - start.at).dot(run.turtle.at - self.filler.marks.middle) >= 0.0;
            return Ok(rounds < self.filler.most_rounds && !(is_straight && is_leaving));
        }
        if (2..=self.filler.most_rounds).contains(&rounds) {
            self.with_choice(run.place, Choice::Count(rounds), Run { place: run.place + 1, ..*run })?;
        }
        Ok(rounds < self.filler.most_rounds)
    }

    /// Whether the turtle is too far from the figure to get back for its next stroke.
    fn is_lost(&self, run: &Run) -> bool {
        let Filler { marks, longest_jump, .. } = &*self.filler;
        let distance = (run.turtle.at - marks.middle).length() - marks.radius;
        distance > 0.0 && self.landing(*run, true).is_some_and(|way| distance > way.blocks as f64 * longest_jump)
    }

    /// Says whether the stroke is on the figure.
    #[inline]
    fn draw(&mut self, stroke: Line, run: &mut Run) -> Result<bool, Stop> {
        self.budget.spend(UNITS_PER_BONE)?;
        let marks = self.filler.marks.passed_by(stroke, self.budget)?;
        (run.marks, run.strokes) = (run.marks | marks.unwrap_or(0), run.strokes + 1);
        Ok(marks.is_some())
    }

    fn stamp(&mut self, given: usize, run: &mut Run) -> Result<bool, Stop> {
        for index in 0..self.filler.stamps[given].strokes.len() {
            let Line { from, to } = self.filler.stamps[given].strokes[index];
            if !self.draw(Line { from: run.turtle.place(from), to: run.turtle.place(to) }, run)? {
                return Ok(false);
            }
        }
        let stamp = &self.filler.stamps[given];
        (run.turtle, run.steps) = (run.turtle.then(stamp.motion), run.steps + stamp.steps);
        Ok(true)
    }

    fn joint(&self, number: u8) -> Joint {
        self.skeleton.joints[usize::from(number)]
    }

    fn value(&self, source: Source, run: &Run) -> Number {
        match source {
            Source::Number(number) => number,
            Source::Counter(number) => match self.choices[self.joint(number).open] {
                Choice::Counter(counter) => counter.value(run.slots[usize::from(number)].into()),
                _ => unreachable!("the run is inside that For"),
            },
        }
    }

    /// The rounds of a loop that the run is at, if they are decided.
    fn count(&self, number: u8, run: &Run) -> Option<u32> {
        let joint = self.joint(number);
        match (self.choices[joint.open], self.choices[joint.close]) {
            (Choice::Counter(counter), _) => Some(counter.rounds()),
            (Choice::CountedBy(Some(counter)), _) => Some(self.value(Source::Counter(counter), run).rounds()),
            (_, Choice::Count(count)) => Some(count.into()),
            _ => None,
        }
    }

    /// The most that the bones from `place` up to `end` can draw, given what is decided.
    fn most_strokes(&self, mut place: usize, end: usize) -> u64 {
        let (filler, mut strokes) = (&*self.filler, 0u64);
        while place < end {
            let inside = |joint: Joint| self.most_strokes(joint.open + 1, joint.close);
            strokes = strokes.saturating_add(match self.skeleton.bones[place] {
                Bone::Stroke => 1,
                Bone::Given(index) => filler.stamps[usize::from(index)].strokes.len() as u64,
                Bone::Call(number) => inside(self.joint(number)),
                Bone::Open(number) => {
                    let joint = self.joint(number);
                    place = joint.close;
                    let counted = if joint.counters == 0 { 0 } else { filler.largest_value.ceil() as u64 };
                    inside(joint).saturating_mul(match (self.choices[joint.open], self.choices[joint.close]) {
                        (Choice::Counter(counter), _) => counter.rounds().into(),
                        (_, Choice::Count(count)) => count.into(),
                        _ if joint.block == Block::For => filler.longest_count,
                        _ => counted.max(filler.most_rounds.into()),
                    })
                }
                Bone::Gap { .. } | Bone::Jump(_) | Bone::Close(_) => 0,
            });
            place += 1;
        }
        strokes
    }

    /// What the run never got to stays a hole, and makes no program.
    fn program(&self) -> Program {
        let skeleton = self.skeleton;
        let head = |number: u8| match (self.choices[self.joint(number).open], self.choices[self.joint(number).close]) {
            (Choice::Counter(counter), _) => Some(Head::For(skeleton.variable(number), Some(counter))),
            (Choice::CountedBy(Some(counter)), _) => Some(Head::RepeatBy(skeleton.variable(counter))),
            (_, Choice::Count(count)) => Some(Head::Repeat(Some(count.into()))),
            _ => None,
        };
        let counted = |pen, counter| vec![Statement::Draw(pen, Amount::Variable(skeleton.variable(counter)))];
        skeleton.program(head, |place| match (skeleton.bones[place], self.choices[place]) {
            (Bone::Given(index), _) => vec![Statement::Given(self.filler.toolbox.given[usize::from(index)].clone())],
            (Bone::Jump(counter), _) => counted(Pen::Jump, counter),
            (_, Choice::Stroke(pen, Source::Counter(counter))) => counted(pen, counter),
            (_, Choice::Stroke(pen, Source::Number(number))) => vec![Statement::Draw(pen, Amount::Number(number))],
            (_, Choice::Glide(index)) => self.filler.glides.statements(index),
            (Bone::Gap { .. }, _) => Vec::new(),
            _ => vec![Statement::AnyActions],
        })
    }
}

/// Each `For` around this place.
fn counters_at(skeleton: &Skeleton, place: usize) -> impl Iterator<Item = u8> {
    let is_around = move |joint: &Joint| joint.block == Block::For && joint.open < place && place < joint.close;
    (0..).zip(&skeleton.joints).filter(move |(_, joint)| is_around(joint)).map(|(number, _)| number)
}

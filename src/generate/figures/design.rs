//! One kind of figure, and the numbers that make a task of it.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::recipes::{ARRANGEMENTS, Arrangement, SHAPES, Shape};
use crate::blocks::idea::Concept;
use crate::blocks::turtle::{CANVAS, Figure, Line, Point, Turtle};
use crate::blocks::{Block, Bytecode, Domain, Given, Menus, Number, Pen, Program};
use crate::generate::{Level, Random};
use crate::messages::Message;

const SIDES: [u32; 13] = [30, 40, 50, 60, 70, 80, 100, 120, 150, 160, 200, 240, 300];
const STEPS: [u32; 7] = [5, 10, 15, 20, 25, 30, 40];
/// A figure stays this far from the edge of the canvas.
const MARGIN: f64 = 15.0;
/// Along its longer side. A smaller figure is lost on the canvas.
const LEAST_SIZE: f64 = 220.0;
/// More lines than this are hard to count at the easy level, and more crossings a tangle at any.
const MOST_EASY_STROKES: usize = 36;
const MOST_CROSSINGS: usize = 90;

static DESIGNS: LazyLock<Vec<Design>> = LazyLock::new(|| {
    let designs = ARRANGEMENTS.iter().flat_map(|arrangement| {
        let shapes = SHAPES.iter().filter(|shape| arrangement.shapes.contains(&shape.name)).map(Some);
        let shapes = shapes.chain(arrangement.shapes.is_empty().then_some(None));
        shapes.cartesian_product(forms(arrangement)).map(move |(shape, &form)| Design::new(arrangement, shape, form))
    });
    designs.filter(|design| is_quick_to_prove(&design.outline)).collect()
});

/// Whether a solution is small enough to prove while a client waits. A block that draws leaves rivals the most room.
fn is_quick_to_prove(outline: &Program) -> bool {
    let size = outline.blocks() + outline.uses(Block::Draw(Pen::Forward)) + outline.uses(Block::Draw(Pen::Backward));
    outline.depth() < 3 || size <= if outline.uses(Block::For) > 0 { 8 } else { 10 }
}

/// How a solution draws its shape.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    InPlace,
    OwnFunction,
    GivenFunction,
}

fn forms(Arrangement { code, .. }: &Arrangement) -> &'static [Form] {
    match code.matches("SHAPE").count() {
        // With two calls, the function saves no block.
        2 => &[Form::GivenFunction],
        // Nor where the calls could be a loop.
        3.. if !code.contains("(G)") => &[Form::GivenFunction],
        3.. => &[Form::GivenFunction, Form::OwnFunction],
        1 if code.starts_with("Repeat") => &[Form::InPlace, Form::GivenFunction],
        _ => &[Form::InPlace],
    }
}

pub struct Design {
    arrangement: &'static Arrangement,
    shape: Option<&'static Shape>,
    form: Form,
    /// A solution. Every other differs from it only in its numbers, or as a mirror image.
    pub outline: Program,
}

/// A design with its numbers.
#[derive(Clone)]
pub struct Sketched {
    pub solution: Program,
    pub figure: Figure,
    pub given: Vec<Given>,
    pub wording: Option<Message>,
}

/// What the capitals in the recipes stand for.
#[derive(Clone, Copy)]
struct Numbers {
    side: u32,
    long: u32,
    gap: u32,
    far: u32,
    count: u32,
    from: u32,
    step: u32,
}

impl Numbers {
    fn to(self) -> u32 {
        self.from + self.step * (self.count - 1)
    }

    fn bend(self) -> u32 {
        180u32.saturating_sub(360 / self.count)
    }

    fn put_into(self, code: &str) -> Program {
        let Self { side, long, gap, far, count, from, step } = self;
        let values = [side, side / 2, step, long, gap, far, count, 360 / count, self.bend()];
        let code = code.replace("i, C", &format!("i, {from}, {}, {step}", self.to()));
        let code = code.replace("i, D", &format!("i, {}, {from}, {step}", self.to()));
        let filled = "SWTLGHNAB".chars().zip(values);
        let code = filled.fold(code, |code, (name, value)| code.replace(&format!("({name})"), &format!("({value})")));
        Program::parse(&code, Domain::Turtle).expect("a recipe is a program")
    }
}

impl Design {
    pub fn all() -> &'static [Self] {
        &DESIGNS
    }

    fn new(arrangement: &'static Arrangement, shape: Option<&'static Shape>, form: Form) -> Self {
        let design = Self { arrangement, shape, form, outline: Program::default() };
        let numbers =
            Numbers { side: 40, long: 80, gap: 90, far: 120, count: arrangement.counts[0], from: 20, step: 20 };
        Self { outline: design.solution(numbers, false), ..design }
    }

    /// Its arrangement and its shape, as in `rosette of triangle`.
    pub fn name(&self) -> String {
        [self.arrangement.name].into_iter().chain(self.shape.map(|shape| shape.name)).join(" of ")
    }

    pub fn is_arranged_as(&self, other: &Self) -> bool {
        self.arrangement.name == other.arrangement.name
    }

    /// Whether it is about as hard as this level asks, for its concept.
    pub fn suits(&self, level: Level) -> bool {
        let blocks = self.outline.blocks();
        level.pick(match Concept::of(&self.outline) {
            Concept::Sequence => [blocks <= 5, (5..=7).contains(&blocks), blocks >= 7],
            Concept::Loop => [blocks <= 4, blocks <= 6, blocks >= 5],
            Concept::NestedLoop => [blocks <= 5, blocks <= 7, blocks >= 6],
            Concept::Counter => [blocks <= 4, blocks <= 5, blocks >= 5],
            _ if self.form == Form::OwnFunction => [false, false, true],
            _ => [!self.outline.has_loop(), self.outline.has_loop(), self.outline.has_loop() && blocks >= 5],
        })
    }

    fn solution(&self, numbers: Numbers, is_mirrored: bool) -> Program {
        let Arrangement { code, .. } = self.arrangement;
        let Shape { name, code: shape } = self.shape.unwrap_or(&Shape { name: "", code: "" });
        let program = numbers.put_into(&match self.form {
            Form::InPlace if code.starts_with("For") => {
                code.replace("SHAPE", &shape.replace("(S)", "(i)").replace("(T)", "(i)"))
            }
            Form::InPlace => code.replace("SHAPE", shape),
            _ => format!("Define {name} {{ {shape} }} {}", code.replace("SHAPE", name)),
        });
        let program = if is_mirrored { program.mirrored() } else { program };
        if self.form != Form::GivenFunction {
            return program;
        }
        let given = Given::all_in(&Program(program.0[..1].to_vec())).expect("a shape is a function");
        program.with_given(&given)
    }

    /// Draws its numbers once. Gives `None` where they make no good figure.
    pub fn sketch(&self, level: Level, random: &mut Random) -> Option<Sketched> {
        let Arrangement { heading, counts, overlaps, mirrors, name, .. } = *self.arrangement;
        let (side, step) = (*SIDES.choose(random)?, *STEPS.choose(random)?);
        let (long, count) = (side * [3, 4, 6].choose(random)? / 2, *counts.choose(random)?);
        let has_sides = self.shape.is_some_and(|shape| shape.code.contains("(S)"));
        let from = (step * random.random_range(1..=2)).max(if has_sides { 20 } else { 10 });
        let numbers = Numbers { side, long, gap: 0, far: 0, count, from, step };
        let shape = self.shape.map_or(Vec::new(), |shape| strokes(&numbers.put_into(shape.code), 90.0));
        let width = Line::bounds(shape.iter().copied()).map_or(0.0, |bounds| bounds.span().x.max(bounds.span().y));
        let gap = (width.round() as u32).next_multiple_of(10) + 10 * random.random_range(1..=2);
        let numbers = Numbers { gap, far: gap + 10 * random.random_range(4..=7), ..numbers };

        let is_mirrored = mirrors && random.random_bool(0.4);
        let solution = self.solution(numbers, is_mirrored);
        // Beside a longer line that stays the same, a counter's growth is lost.
        let outdoes_growth = |length: &Number| length.value() > f64::from(numbers.to() - from) / 2.0;
        if solution.uses(Block::For) > 0 && Menus::of(&solution).lengths.iter().flatten().any(outdoes_growth) {
            return None;
        }
        let heading = f64::from(if is_mirrored { (360 - heading) % 360 } else { heading });
        let lines = strokes(&solution, heading);
        let size = Line::bounds(lines.iter().copied())?.span();
        if size.x.max(size.y) < LEAST_SIZE
            || (level == Level::Easy && lines.len() > MOST_EASY_STROKES.max(3 * shape.len()))
        {
            return None;
        }
        let figure = centred(&solution, heading)?;
        let own_crossings = crossings(&shape) * lines.len() / shape.len().max(1);
        if crossings(&lines) > if overlaps || shape.is_empty() { MOST_CROSSINGS } else { own_crossings } {
            return None;
        }
        let given = solution.given_calls().unique().cloned().collect();
        Some(Sketched { solution, figure, given, wording: Some(self.statement(name, numbers)) })
    }

    fn statement(&self, name: &str, numbers: Numbers) -> Message {
        let Numbers { side, long, gap, far, count, from, step } = numbers;
        let values = [side, side / 2, long, gap, far, count, from, numbers.to(), step, numbers.bend()];
        let named =
            ["side", "half", "long", "gap", "far", "count", "from", "to", "step", "bend"].into_iter().zip(values);
        let words = Message::new(format!("figure-{name}")).with("shape", self.shape.map_or("", |shape| shape.name));
        named.fold(words, |words, (name, value)| words.with(name, i64::from(value)))
    }
}

fn strokes(program: &Program, heading: f64) -> Vec<Line> {
    let start = Turtle { at: Point::default(), heading };
    Bytecode::compile(program).map_or(Vec::new(), |code| code.draw(start).strokes().collect())
}

/// What the program draws, in the middle of the canvas, if it fits there.
pub fn centred(program: &Program, heading: f64) -> Option<Figure> {
    let lines = strokes(program, heading);
    let start = Line { from: Point::default(), to: Point::default() };
    let bounds = Line::bounds(lines.iter().copied().chain([start]))?;
    let shift = |middle: f64| ((CANVAS / 2.0 - middle) / 5.0).round() * 5.0;
    let at = Point { x: shift(bounds.at(0.5).x), y: shift(bounds.at(0.5).y) };
    let moved = lines.iter().map(|line| Line { from: line.from + at, to: line.to + at });
    let fits = bounds.span().x.max(bounds.span().y) <= CANVAS - 2.0 * MARGIN;
    fits.then(|| Figure::drawn(Turtle { at, heading }, moved).ok())?
}

/// The pairs of lines that pass through each other.
fn crossings(lines: &[Line]) -> usize {
    let parts = |line: &Line, other: &Line| {
        let [from, to] = [other.from, other.to].map(|end| line.span().cross(end - line.from) / line.length());
        from.min(to) < -0.01 && from.max(to) > 0.01
    };
    lines.iter().array_combinations().filter(|[a, b]| parts(a, b) && parts(b, a)).count()
}

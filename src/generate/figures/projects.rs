//! Pictures that are drawn in steps, each of which becomes a function for those after it.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::brief::Fixed;
use super::design::centred;
use crate::blocks::{Amount, Domain, Given, Name, Number, Program, Statement};
use crate::generate::{Level, Random};
use crate::messages::Message;

/// Lengths are whole numbers of a unit, which is one of the largest with which the picture fits the canvas.
const UNITS: [u8; 10] = [50, 45, 40, 35, 30, 25, 20, 15, 10, 5];
const UNITS_TO_CHOOSE_FROM: usize = 2;

pub struct Picture {
    pub name: &'static str,
    heading: f64,
    /// `N` at each level. `A` is a full turn divided by it.
    counts: [u32; 3],
    /// Each one's name and solution.
    steps: &'static [(&'static str, &'static str)],
}

pub const PICTURES: [Picture; 5] = [
    Picture {
        name: "street",
        heading: 90.0,
        counts: [3, 4, 5],
        steps: &[
            ("square", "Repeat(4) { forward(2) right(90) }"),
            ("triangle", "Repeat(3) { forward(2) left(120) }"),
            ("house", "square triangle"),
            ("street", "Repeat(N) { house jump(3) }"),
        ],
    },
    Picture {
        name: "windows",
        heading: 90.0,
        counts: [3, 4, 5],
        steps: &[
            ("square", "Repeat(4) { forward(1) left(90) }"),
            ("window", "Repeat(4) { square left(90) }"),
            ("row", "Repeat(N) { window jump(3) }"),
        ],
    },
    Picture {
        name: "plant",
        heading: 0.0,
        counts: [5, 6, 8],
        steps: &[
            ("petal", "Repeat(2) { forward(1) left(30) forward(1) left(150) }"),
            ("flower", "Repeat(N) { petal right(A) }"),
            ("plant", "right(60) petal left(60) forward(5) flower"),
        ],
    },
    Picture {
        name: "snowflake",
        heading: 0.0,
        counts: [6, 6, 6],
        steps: &[
            ("crystal", "Repeat(6) { forward(1) backward(1) left(60) }"),
            ("branch", "Repeat(2) { forward(3) crystal }"),
            ("snowflake", "Repeat(N) { branch backward(6) right(A) }"),
        ],
    },
    Picture {
        name: "train",
        heading: 90.0,
        counts: [2, 2, 3],
        steps: &[
            ("box", "Repeat(2) { forward(6) left(90) forward(3) left(90) }"),
            ("wheel", "Repeat(6) { forward(1) right(60) }"),
            ("wagon", "box jump(1) wheel jump(3) wheel"),
            ("train", "Repeat(N) { wagon forward(3) }"),
        ],
    },
];

impl Picture {
    /// Each with the name of its function.
    pub fn steps(&self, level: Level, random: &mut Random) -> Vec<(Name, Fixed)> {
        let sized = UNITS.into_iter().map(|unit| self.steps_of(level.pick(self.counts), unit.into()));
        let fits =
            |steps: &Vec<(Name, Fixed)>| steps.iter().all(|(_, own)| centred(&own.solution, own.heading).is_some());
        sized.filter(fits).take(UNITS_TO_CHOOSE_FROM).collect_vec().choose(random).expect("a small one fits").clone()
    }

    fn steps_of(&self, count: u32, unit: f64) -> Vec<(Name, Fixed)> {
        let mut given = Vec::new();
        let step = |&(name, code): &(&str, &str)| {
            let code = code.replace("(N)", &format!("({count})")).replace("(A)", &format!("({})", 360 / count));
            let solution = scaled(&Program::parse_with(&code, Domain::Turtle, &given).expect("it is a program"), unit);
            let told = ["first", "second"].into_iter().zip(lengths(&solution).unique());
            let wording = Message::new(format!("figure-{}-{name}", self.name)).with("count", i64::from(count));
            let wording = told.fold(wording, |words, (name, length)| words.with(name, length.to_string()));
            let fixed = Fixed { solution, heading: self.heading, given: given.clone(), wording: Some(wording) };
            let name = Name::new(name).expect("it is a name");
            given.push(Given::new(name, fixed.solution.0.clone()).expect("it draws"));
            (name, fixed)
        };
        self.steps.iter().map(step).collect()
    }
}

fn length_of(statement: &Statement) -> Option<Number> {
    match *statement {
        Statement::Draw(pen, Amount::Number(length)) if !pen.is_turn() => Some(length),
        _ => None,
    }
}

fn lengths(program: &Program) -> impl Iterator<Item = Number> {
    program.statements().filter_map(length_of)
}

fn scaled(program: &Program, unit: f64) -> Program {
    program.with_leaves(&|leaf| match (leaf, length_of(leaf)) {
        (&Statement::Draw(pen, _), Some(length)) => {
            vec![Statement::Draw(pen, Amount::Number(Number::new(length.value() * unit).expect("it is small")))]
        }
        _ => vec![leaf.clone()],
    })
}

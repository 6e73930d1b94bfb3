//! What each platform calls our actions and conditions.

use arrayvec::ArrayString;

use crate::blocks::name::LONGEST_NAME;
use crate::blocks::{Action, Condition, Direction, Domain, Head, Sensor, Statement};
use crate::source::Syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub syntax: Syntax,
    /// CodeHS's Karel has balls, and Stanford's has beepers.
    pub has_balls: bool,
    /// The object that a turtle's commands are called on, as `t` is in `t.forward(10)`.
    pub turtle: Option<ArrayString<LONGEST_NAME>>,
}

/// Our name, Stanford's and CodeHS's. Any other name is ours, with `no_` in front for a negation.
const KAREL_WORDS: [(&str, &str, &str); 6] = [
    ("pickMarker", "pick_beeper", "take_ball"),
    ("putMarker", "put_beeper", "put_ball"),
    ("markerPresent", "beepers_present", "balls_present"),
    ("no-markerPresent", "no_beepers_present", "no_balls_present"),
    ("markerInBag", "beepers_in_bag", "balls_in_bag"),
    ("no-markerInBag", "no_beepers_in_bag", "no_balls_in_bag"),
];

/// `RepeatUntil` is a `while not` of this test.
const AT_GOAL: &str = "at_goal";

impl Dialect {
    pub const STANFORD: Self = Self { syntax: Syntax::Python, has_balls: false, turtle: None };

    pub fn action(self, action: Action) -> String {
        self.word(action.name())
    }

    pub fn condition(self, condition: Condition) -> String {
        let state = if condition.negated { "blocked" } else { "clear" };
        match condition.sensor {
            Sensor::Ahead => self.cased(&format!("front_is_{state}")),
            Sensor::Left => self.cased(&format!("left_is_{state}")),
            Sensor::Right => self.cased(&format!("right_is_{state}")),
            Sensor::Facing(way) if condition.negated => self.cased(&format!("not_facing_{}", way.name())),
            _ => self.word(&condition.to_string()),
        }
    }

    pub(super) fn at_goal(self) -> String {
        self.cased(AT_GOAL)
    }

    /// Both platforms' words are understood in either language.
    pub(super) fn either_platform(self) -> [Self; 2] {
        [self, Self { has_balls: !self.has_balls, ..self }]
    }

    fn word(self, name: &str) -> String {
        match KAREL_WORDS.iter().find(|(ours, ..)| *ours == name) {
            Some((_, stanford, codehs)) => self.cased(if self.has_balls { codehs } else { stanford }),
            None => self.cased(&snake_case(name)),
        }
    }

    fn cased(self, snake: &str) -> String {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        match (self.syntax, snake.split_once('_')) {
            (Syntax::JavaScript, Some((first, rest))) => {
                first.to_owned() + &String::from_iter(rest.split('_').map(capitalised))
            }
            _ => snake.to_owned(),
        }
    }
}

fn snake_case(name: &str) -> String {
    let letter = |letter: char| match letter {
        '-' => "_".to_owned(),
        'A'..='Z' => format!("_{}", letter.to_ascii_lowercase()),
        _ => letter.to_string(),
    };
    name.chars().map(letter).collect()
}

pub(super) fn known_actions(domain: Domain) -> impl Iterator<Item = Action> {
    domain.known_blocks().filter_map(|block| block.as_action())
}

/// How a program defines an action that Stanford's Karel lacks.
pub(super) fn stand_in(action: Action) -> Option<Vec<Statement>> {
    let [left, forward] = [Action::TurnLeft, Action::Move].map(Statement::Action);
    let face = |way: Direction| {
        let head = Head::While(Some(Condition::of(Sensor::Facing(way)).negation()));
        Statement::construct(head, vec![left.clone()], Vec::new())
    };
    match action {
        Action::TurnRight => Some(vec![left; 3]),
        Action::TurnAround => Some(vec![left; 2]),
        Action::MoveBackward => Some(vec![left.clone(), left.clone(), forward, left.clone(), left]),
        Action::MoveTowards(way) => Some(vec![face(way), forward]),
        Action::Move | Action::TurnLeft | Action::Work(_) => None,
    }
}

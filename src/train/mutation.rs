//! Small changes to a code, which find good codes beside good codes.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::blocks::program::COUNTS;
use crate::blocks::{Action, Program, Statement};
use crate::generate::sketch::{spell, token_of};
use crate::generate::{Random, Spec, Token};

/// Makes one or two changes. The result has the same structure, and may not be well-formed.
pub fn mutate(program: &Program, spec: &Spec, random: &mut Random) -> Program {
    let mut tokens = tokens_of(program);
    let actions = spec.toolbox.actions().chain([Action::Move]).map(Token::Action);
    let actions: Vec<Token> = actions.chain(spec.sketch.function().map(Token::Call)).collect();
    for _ in 0..random.random_range(1..=2) {
        let place = random.random_range(0..tokens.len());
        let action = *actions.choose(random).expect("move is among them");
        match (tokens[place], random.random_range(0..4)) {
            (Token::Count(_), _) => tokens[place] = Token::Count(random.random_range(COUNTS)),
            (Token::Condition(old), _) => {
                tokens[place] = Token::Condition(*spec.toolbox.conditions.choose(random).unwrap_or(&old))
            }
            (Token::Action(_) | Token::Call(_), 0 | 1) => drop(tokens.remove(place)),
            (Token::Action(_), 2) => tokens[place] = action,
            _ => tokens.insert(place, action),
        }
    }
    spell(program, &tokens)
}

/// The one of a code and its mirror image that stands for both.
pub fn canonical(program: Program) -> Program {
    let order = |program: &Program| tokens_of(program).into_iter().map(Token::role).collect::<Vec<_>>();
    let mirrored = program.mirrored();
    if order(&mirrored) < order(&program) { mirrored } else { program }
}

/// The tokens that spell a well-formed program.
pub fn tokens_of(program: &Program) -> Vec<Token> {
    fn write(body: &[Statement], tokens: &mut Vec<Token>) {
        for statement in body {
            tokens.extend(Token::of_leaf(statement));
            if let Some(construct) = statement.as_construct() {
                tokens.push(Token::Close);
                tokens.extend(token_of(construct.head));
                construct.bodies().for_each(|inner| write(inner, tokens));
            }
        }
        tokens.push(Token::Close);
    }
    let mut tokens = Vec::new();
    write(&program.0, &mut tokens);
    tokens
}

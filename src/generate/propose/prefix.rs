//! A program in the writing: the tokens that the grammar, the sketch and the block budget allow next.

use arrayvec::ArrayVec;

use crate::blocks::program::COUNTS;
use crate::blocks::validity::wastes;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block};
use crate::generate::encoding::Encoder;
use crate::generate::sketch::{Slot, SlotContext, Token};
use crate::generate::spec::{MAX_SOLUTION_BLOCKS, Spec, USUAL_SIDE};
use crate::generate::{Level, Ranking};

/// The width of the code model's input.
pub const CODE_FEATURES: usize = 160;

/// Each block brings at most three `Close`s and one token of its own.
const MAX_TOKENS: usize = 4 * MAX_SOLUTION_BLOCKS + 1;
/// The grid sides at which the code model's input changes.
const SIDE_STEPS: [usize; 10] = [4, 5, 6, 8, 9, 10, 12, 16, 22, 32];

/// A token that may come next. In `A turnLeft`, the same token may stay in the hole or leave it.
#[derive(Clone, Copy, Debug)]
pub struct NextToken {
    pub token: Token,
    next_slot: usize,
    takes_spare: bool,
}

/// No world has more conditions than this.
pub type NextTokens = ArrayVec<NextToken, 32>;

#[derive(Clone, Debug, Default)]
pub struct Prefix {
    tokens: ArrayVec<Token, MAX_TOKENS>,
    /// The actions since the last token of another kind.
    gap: ArrayVec<Action, MAX_SOLUTION_BLOCKS>,
    slot: usize,
    /// Blocks written beyond those that the sketch needs.
    extra: usize,
}

impl Prefix {
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn is_complete(&self, spec: &Spec) -> bool {
        self.slot == spec.sketch.slots.len()
    }

    /// Where the next token goes.
    pub fn place(&self, spec: &Spec) -> SlotContext {
        spec.sketch.slots[self.slot].1
    }

    /// Empty at a dead end.
    pub fn choices(&self, spec: &Spec) -> NextTokens {
        let slots = &spec.sketch.slots;
        let onward = |token| NextToken { token, next_slot: self.slot + 1, takes_spare: false };
        let (slot, place) = slots[self.slot];
        let required = match slot {
            Slot::Fixed(token) => return NextTokens::from_iter([onward(token)]),
            Slot::Condition => return spec.toolbox.conditions.iter().map(|&c| onward(Token::Condition(c))).collect(),
            Slot::Count => return COUNTS.map(|count| onward(Token::Count(count))).collect(),
            Slot::Actions { required } => {
                required && self.gap.is_empty() && !matches!(self.tokens.last(), Some(Token::Call(_)))
            }
        };
        let mut choices = NextTokens::new();
        let one_turn = spec.toolbox.has_one_turn();
        if required || self.blocks(spec) < *spec.blocks.end() {
            let serves_aim = |action: &Action| spec.aim != Aim::Goal || !action.is_work();
            let actions =
                spec.toolbox.actions().filter(serves_aim).filter(|&action| !wastes(&self.gap, action, one_turn));
            let call = spec.sketch.function().filter(|_| !place.in_function);
            let stay = |token| NextToken { token, next_slot: self.slot, takes_spare: !required };
            choices.extend(actions.map(Token::Action).chain(call.map(Token::Call)).map(stay));
        }
        let can_grow_later = || slots[self.slot + 1..].iter().any(|(slot, _)| matches!(slot, Slot::Actions { .. }));
        if !required
            && (self.blocks(spec) >= *spec.blocks.start() || can_grow_later())
            && let Slot::Fixed(token) = slots[self.slot + 1].0
        {
            choices.push(NextToken { token, next_slot: self.slot + 2, takes_spare: false });
        }
        choices
    }

    pub fn take(&mut self, choice: NextToken) {
        self.tokens.push(choice.token);
        self.slot = choice.next_slot;
        self.extra += usize::from(choice.takes_spare);
        match choice.token {
            Token::Action(action) => self.gap.push(action),
            _ => self.gap.clear(),
        }
    }

    /// Writes the rest if only fixed slots are left, which saves the model those steps.
    pub fn finish_if_forced(&mut self, spec: &Spec) -> bool {
        let forced = spec.sketch.slots[self.slot..].iter().all(|(slot, _)| matches!(slot, Slot::Fixed(_)));
        while forced && !self.is_complete(spec) {
            self.take(self.choices(spec)[0]);
        }
        forced
    }

    /// The size of the program if no more optional action is added.
    fn blocks(&self, spec: &Spec) -> usize {
        spec.sketch.fewest_blocks + self.extra
    }

    /// Describes the request and the place in it to the code model, as zeros and ones.
    pub fn encode(&self, spec: &Spec, features: &mut Vec<f32>) {
        let mut out = Encoder::new(features, CODE_FEATURES);
        let (slot, place) = spec.sketch.slots[self.slot];
        out.one_hot(self.tokens.last().map(|token| token.role()), Token::ROLES);
        out.flag(matches!(slot, Slot::Condition | Slot::Fixed(Token::Condition(_))));
        out.flag(matches!(slot, Slot::Count | Slot::Fixed(Token::Count(_))));
        out.one_hot(Some(place.gap), 12);
        encode_place(&mut out, place.inside, place);
        out.construct(place.after);
        out.construct(place.before);
        out.at_least(self.gap.len(), 1..=5);
        for index in 0..4 {
            let (block, place) = spec.sketch.outline.get(index).copied().unzip();
            encode_place(&mut out, block, place.unwrap_or_default());
        }
        let blocks = self.blocks(spec);
        out.at_least(spec.blocks.end() - blocks, 1..=8);
        out.at_least(spec.blocks.start().saturating_sub(blocks), [1, 2, 3, 4, 6, 8, 12]);
        out.at_least(self.extra, 1..=8);
        let (rows, cols) = spec.size().unwrap_or((USUAL_SIDE, USUAL_SIDE));
        out.at_least(rows.min(cols), SIDE_STEPS);
        out.at_least(rows.max(cols), SIDE_STEPS);
        for role in 0..Token::ACTION_ROLES {
            out.flag(self.tokens.iter().any(|token| token.role() == role));
        }
        let quarters =
            |action: &Action| usize::from(*action == Action::TurnRight) + 3 * usize::from(*action == Action::TurnLeft);
        out.one_hot(Some(self.gap.iter().map(quarters).sum::<usize>() % 4), 4);
        let next_fixed_head = spec.sketch.slots[self.slot..].iter().find_map(|(slot, _)| match slot {
            Slot::Fixed(token @ (Token::Condition(_) | Token::Count(_))) => Some(*token),
            _ => None,
        });
        let condition = if let Some(Token::Condition(condition)) = next_fixed_head { Some(condition) } else { None };
        out.one_hot(condition.map(Token::condition_role), 2 * Token::SENSOR_ROLES);
        out.at_least(if let Some(Token::Count(count)) = next_fixed_head { count as usize } else { 0 }, [2, 3, 5, 8]);
        let teaches = spec.ranking == Ranking::Teaching;
        out.one_hot(teaches.then_some(spec.taste.level as usize), Level::ALL.len());
        out.flag(teaches);
    }
}

fn encode_place(out: &mut Encoder, block: Option<Block>, place: SlotContext) {
    out.construct(block);
    out.at_least(place.nesting, 1..=3);
    out.flag(place.in_else);
}

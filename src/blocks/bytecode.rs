//! Programs as flat code, and the control flow that the interpreter and symbolic execution share.

use super::name::Name;
use super::number::{Amount, Counter, Number, Variable};
use super::program::{Head, MAX_NESTING, Program, Statement};
use super::vocabulary::{Action, Condition, Pen};
use crate::budget::meter::charge;

/// A run that needs more steps than this on one grid never finishes.
pub const MAX_STEPS: u16 = 10_000;

/// What decides whether a construct enters its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Condition(Condition),
    AwayFromGoal,
    /// A `Repeat` has rounds left. It counts them in this slot of the cursor.
    RoundsLeft(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Op {
    Act {
        action: Action,
        block: u8,
    },
    Branch {
        test: Test,
        block: u8,
        otherwise: u32,
    },
    StartRepeat {
        slot: u8,
        count: u16,
    },
    /// `counter` is a place in [`Bytecode::counters`], here and in `Operand`.
    StartRepeatBy {
        slot: u8,
        counter: u16,
    },
    Draw {
        pen: Pen,
        operand: Operand,
        block: u8,
    },
    Jump(u32),
    /// `function` is a place in [`Bytecode::functions`].
    Call {
        function: u8,
        block: u8,
    },
    Return,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operand {
    Number(Number),
    Counter(u16),
}

/// What a run must do next. `block` is a pre-order index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Act {
        action: Action,
        block: usize,
    },
    Branch {
        test: Test,
        block: usize,
    },
    /// [`Cursor::acted`] passes it too.
    Draw {
        pen: Pen,
        number: Number,
        block: usize,
    },
    /// The caller keeps a copy of the cursor, to [`Cursor::resume`] from.
    Call {
        block: usize,
        definition: usize,
    },
    Return,
    End,
}

/// A program without holes, ready to run.
#[derive(Clone, Debug)]
pub struct Bytecode {
    ops: Vec<Op>,
    blocks: usize,
    functions: Vec<Function>,
    counters: Vec<Counting>,
}

/// A `For` runs as a `Repeat` does. Its counter is worked out from the rounds that are left, so a run has no more state.
#[derive(Clone, Copy, Debug)]
struct Counting {
    /// Only while its body is being compiled.
    variable: Option<Variable>,
    counter: Counter,
    slot: u8,
}

/// Any count past the step limit behaves alike.
fn capped(count: u32) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

#[derive(Clone, Debug)]
struct Function {
    name: Name,
    /// Calls that take no step are left out, since a few nested ones could otherwise run for years.
    is_idle: bool,
    block: u8,
    entry: u32,
}

impl Bytecode {
    /// Gives `None` for a program with holes or with a call of no function, or one past the limits on blocks and nesting.
    pub fn compile(program: &Program) -> Option<Self> {
        let idle = program.idle_functions();
        let function = |(name, _)| Function { name, is_idle: idle.contains(&name), block: 0, entry: 0 };
        let functions = program.definitions().map(function).collect();
        let mut code = Self { ops: Vec::with_capacity(24), blocks: 0, functions, counters: Vec::new() };
        code.emit(&program.0, 0, None)?;
        code.ops.push(Op::End);
        charge(code.blocks.max(code.ops.len() / 3) as u64);
        Some(code)
    }

    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// A given function is written out where it is called, and all that it does is put down to that `call`.
    fn emit(&mut self, body: &[Statement], nesting: usize, call: Option<u8>) -> Option<()> {
        for statement in body {
            let block = call.or(u8::try_from(self.blocks).ok())?;
            self.blocks += usize::from(call.is_none());
            let construct = match statement {
                Statement::Action(action) => {
                    self.ops.push(Op::Act { action: *action, block });
                    continue;
                }
                Statement::Draw(pen, amount) => {
                    let operand = match amount {
                        Amount::Hole => return None,
                        Amount::Number(number) => Operand::Number(*number),
                        Amount::Variable(variable) => Operand::Counter(self.counter_named(*variable)?),
                    };
                    self.ops.push(Op::Draw { pen: *pen, operand, block });
                    continue;
                }
                Statement::Call(name) => {
                    let function = self.functions.iter().position(|function| function.name == *name)?;
                    if !self.functions[function].is_idle {
                        self.ops.push(Op::Call { function: function as u8, block });
                    }
                    continue;
                }
                Statement::Given(given) => {
                    self.emit(&given.written_out().0, nesting, Some(block))?;
                    continue;
                }
                Statement::Construct(construct) if nesting < MAX_NESTING => construct,
                _ => return None,
            };
            let test = match construct.head {
                Head::Repeat(count) => {
                    self.ops.push(Op::StartRepeat { slot: nesting as u8, count: capped(count?) });
                    Test::RoundsLeft(nesting as u8)
                }
                Head::RepeatBy(variable) => {
                    self.ops.push(Op::StartRepeatBy { slot: nesting as u8, counter: self.counter_named(variable)? });
                    Test::RoundsLeft(nesting as u8)
                }
                Head::For(variable, counter) => {
                    self.counters.push(Counting { variable: Some(variable), counter: counter?, slot: nesting as u8 });
                    self.ops.push(Op::StartRepeat { slot: nesting as u8, count: capped(counter?.rounds()) });
                    Test::RoundsLeft(nesting as u8)
                }
                Head::RepeatUntil => Test::AwayFromGoal,
                Head::Define(name) if nesting == 0 && !construct.head.is_hole() => {
                    let skip = self.reserve();
                    let function = self.functions.iter_mut().find(|function| function.name == name)?;
                    (function.block, function.entry) = (block, skip as u32 + 1);
                    self.emit(&construct.body, 1, None)?;
                    self.ops.push(Op::Return);
                    self.ops[skip] = Op::Jump(self.ops.len() as u32);
                    continue;
                }
                head => Test::Condition(head.condition()?),
            };
            let branch = self.reserve();
            self.emit(&construct.body, nesting + 1, call)?;
            if let Some(variable) = construct.head.variable() {
                let own = self.counter_named(variable)?;
                self.counters[usize::from(own)].variable = None;
            }
            if construct.head.block().is_loop() {
                self.ops.push(Op::Jump(branch as u32));
            }
            let skip = (!construct.otherwise.is_empty()).then(|| self.reserve());
            self.ops[branch] = Op::Branch { test, block, otherwise: self.ops.len() as u32 };
            if let Some(skip) = skip {
                self.emit(&construct.otherwise, nesting + 1, call)?;
                self.ops[skip] = Op::Jump(self.ops.len() as u32);
            }
        }
        Some(())
    }

    /// The innermost of that name around the block that is being compiled.
    fn counter_named(&self, variable: Variable) -> Option<u16> {
        self.counters.iter().rposition(|counting| counting.variable == Some(variable))?.try_into().ok()
    }

    fn reserve(&mut self) -> usize {
        self.ops.push(Op::End);
        self.ops.len() - 1
    }
}

/// A place in a run of some [`Bytecode`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    position: u32,
    steps: u16,
    rounds: [u16; MAX_NESTING],
}

impl Cursor {
    /// The next instruction. It stays next until [`Cursor::acted`] or [`Cursor::branch`] passes it.
    #[inline]
    pub fn next(&mut self, code: &Bytecode) -> Instruction {
        loop {
            match code.ops[self.position as usize] {
                Op::Act { action, block } => return Instruction::Act { action, block: block.into() },
                Op::Branch { test, block, .. } => return Instruction::Branch { test, block: block.into() },
                Op::Call { function, block } => {
                    let definition = code.functions[usize::from(function)].block.into();
                    return Instruction::Call { block: block.into(), definition };
                }
                Op::Return => return Instruction::Return,
                Op::End => return Instruction::End,
                Op::Jump(target) => self.position = target,
                Op::StartRepeat { slot, count } => {
                    self.rounds[usize::from(slot)] = count;
                    self.position += 1;
                }
                Op::StartRepeatBy { slot, counter } => {
                    self.rounds[usize::from(slot)] = capped(self.value_of(code, counter).rounds());
                    self.position += 1;
                }
                Op::Draw { pen, operand, block } => {
                    let number = match operand {
                        Operand::Number(number) => number,
                        Operand::Counter(counter) => self.value_of(code, counter),
                    };
                    return Instruction::Draw { pen, number, block: block.into() };
                }
            }
        }
    }

    #[cold]
    fn value_of(&self, code: &Bytecode, counter: u16) -> Number {
        let Counting { counter, slot, .. } = code.counters[usize::from(counter)];
        counter.value(u32::from(capped(counter.rounds()) - self.rounds_left(slot) - 1))
    }

    #[inline]
    pub fn acted(&mut self) {
        self.position += 1;
        self.steps += 1;
    }

    /// Enters the function that is called at the cursor.
    pub fn call(&mut self, code: &Bytecode) {
        if let Op::Call { function, .. } = code.ops[self.position as usize] {
            *self =
                Self { position: code.functions[usize::from(function)].entry, steps: self.steps, ..Self::default() };
        }
    }

    /// Goes on behind the call at which `caller` stood.
    pub fn resume(&mut self, caller: Self) {
        *self = Self { position: caller.position + 1, steps: self.steps, ..caller };
    }

    /// Enters the body of the construct at the cursor, or goes the other way.
    #[inline]
    pub fn branch(&mut self, code: &Bytecode, taken: bool) {
        let Op::Branch { test, otherwise, .. } = code.ops[self.position as usize] else { return };
        self.position = if taken { self.position + 1 } else { otherwise };
        if let Test::RoundsLeft(slot) = test {
            self.rounds[usize::from(slot)] -= u16::from(taken);
            self.steps += u16::from(taken);
        } else {
            self.steps += 1;
        }
    }

    /// Whether the construct at the cursor is a loop: its body ends with a jump back to it.
    pub fn is_at_loop(&self, code: &Bytecode) -> bool {
        let Op::Branch { otherwise, .. } = code.ops[self.position as usize] else { return false };
        code.ops[otherwise as usize - 1] == Op::Jump(self.position)
    }

    #[inline]
    pub fn rounds_left(&self, slot: u8) -> u16 {
        self.rounds[usize::from(slot)]
    }

    #[inline]
    pub fn steps(&self) -> u16 {
        self.steps
    }

    /// Whether the same instructions follow, given the same answers to tests.
    #[inline]
    pub fn same_place(&self, other: &Self) -> bool {
        self.position == other.position && self.rounds == other.rounds
    }
}

//! Programs from workspaces.

use super::kinds::{BRUSHES, CALL, COMMENT, DEFINITION, JUMP_BACKWARD, PEN, UNCHOSEN, WHEN_RUN};
use super::numbers::{COUNTER_INPUTS, VALUE};
use super::palette::Palette;
use super::piece::{Piece, Stack};
use crate::blocks::error::quoted;
use crate::blocks::{Amount, Block, Head, Name, Pen, Program, Statement};
use crate::formats::error::{Result, invalid, unheld};
use crate::formats::reading::{Tally, function_name};

/// The inputs of a construct, in the order of its bodies.
pub const INPUTS: [&str; 2] = ["DO", "ELSE"];
pub const FUNCTION_BODY: &str = "STACK";
pub const COUNT: &str = "TIMES";

pub struct Workspace<'a> {
    pub program: Program,
    /// The first block of each stack that is not joined to the program.
    pub loose: Vec<&'a Piece>,
    /// The blocks that Code.org counts and a program lacks: numbers, variables, the pen and its width.
    pub numbers: usize,
}

impl Palette {
    pub fn function_defined_by(&self, stack: &[Piece]) -> Option<Name> {
        let definition = stack.first().filter(|first| self.has_functions() && first.kind == DEFINITION)?;
        Some(function_name(definition.field("NAME").map_or("", |field| &field.value), self.domain, |_| false))
    }

    /// The program is the functions, and the stack under the start block or else the first stack.
    pub fn workspace<'a>(&self, stacks: &'a [Stack]) -> Result<Workspace<'a>> {
        let stacks = stacks.iter().filter(|stack| stack.iter().any(|piece| piece.kind != COMMENT));
        let (definitions, mut others): (Vec<&Stack>, Vec<&Stack>) =
            stacks.partition(|stack| self.has_functions() && stack[0].kind == DEFINITION);
        others.sort_by_key(|stack| stack[0].kind != WHEN_RUN);
        let mut reader =
            Reader { palette: self, names: Vec::new(), tally: Tally::default(), numbers: 0, is_pen_up: false };
        for definition in definitions.iter().map(|stack| &stack[0]) {
            reader.declare(definition).map_err(|error| definition.blame(error))?;
        }
        let mut statements = Vec::new();
        for (index, stack) in definitions.iter().enumerate() {
            let body = stack[0].inputs.iter().find(|(name, _)| name == FUNCTION_BODY).map_or(&[][..], |(_, body)| body);
            statements.push(Statement::construct(
                Head::Define(reader.names[index].1),
                reader.body(body, 1)?,
                Vec::new(),
            ));
        }
        if let Some(main) = others.first() {
            statements.extend(reader.body(&main[usize::from(main[0].kind == WHEN_RUN)..], 0)?);
        }
        let loose = others.iter().skip(1).map(|stack| &stack[0]).collect();
        let program = Program(statements);
        program.check_variables().map_err(|error| unheld(error.detail))?;
        Ok(Workspace { program, loose, numbers: reader.numbers })
    }
}

struct Reader<'a> {
    palette: &'a Palette,
    /// Each function's name in the workspace, and in the program.
    names: Vec<(&'a str, Name)>,
    tally: Tally,
    numbers: usize,
    is_pen_up: bool,
}

impl<'a> Reader<'a> {
    fn declare(&mut self, definition: &'a Piece) -> Result<()> {
        self.tally.count(0, true)?;
        let text = definition.field("NAME").map_or("", |field| &field.value);
        if definition.has_parameters {
            return Err(unheld(format!("a task cannot hold the parameters of the function {}", quoted(text))));
        }
        let name = function_name(text, self.palette.domain, |name| self.names.iter().any(|(_, own)| *own == name));
        self.names.push((text, name));
        Ok(())
    }

    fn body(&mut self, stack: &[Piece], nesting: usize) -> Result<Vec<Statement>> {
        let (mut statements, was_pen_up) = (Vec::new(), self.is_pen_up);
        let draws = self.palette.blocks().any(|block| block == Block::Draw(Pen::Forward));
        for piece in stack.iter().filter(|piece| piece.kind != COMMENT) {
            if draws && (piece.kind == PEN || BRUSHES.contains(&piece.kind.as_str())) {
                self.is_pen_up = piece.field("PEN").map_or(self.is_pen_up, |field| field.value == "penUp");
                self.numbers += if piece.kind.starts_with(BRUSHES[0]) { 0 } else { piece.with_descendants().len() };
            } else {
                statements.push(self.statement(piece, nesting).map_err(|error| piece.blame(error))?);
            }
        }
        if nesting > 0 && self.is_pen_up != was_pen_up {
            return Err(unheld("a task cannot hold a pen that stays up or down past the end of a loop or a function"));
        }
        Ok(statements)
    }

    /// A move with the pen up is a jump, and a jump backward is one by less than 0.
    fn drawing(&self, pen: Pen, piece: &Piece) -> Result<Statement> {
        let jumps = pen == Pen::Jump || (self.is_pen_up && pen.draws());
        let is_backward = pen == Pen::Backward || piece.field("DIR").is_some_and(|way| way.value == JUMP_BACKWARD);
        match piece.amount(VALUE)? {
            Amount::Number(length) if jumps && is_backward => Ok(Statement::Draw(Pen::Jump, Amount::Number(-length))),
            Amount::Variable(_) if jumps && is_backward => {
                Err(unheld("a task cannot hold a jump backward by a counter"))
            }
            amount => Ok(Statement::Draw(if jumps { Pen::Jump } else { pen }, amount)),
        }
    }

    fn statement(&mut self, piece: &Piece, nesting: usize) -> Result<Statement> {
        if self.palette.has_functions() && piece.kind == CALL {
            self.tally.count(nesting, false)?;
            if self.is_pen_up {
                return Err(unheld("a task cannot hold a call with the pen up"));
            }
            let callee = piece.callee.as_deref().unwrap_or_default().trim();
            let found = self.names.iter().find(|(text, _)| text.eq_ignore_ascii_case(callee));
            let undefined = || invalid(format!("the function {} is called but not defined", quoted(callee)));
            return found.map(|(_, name)| Statement::Call(*name)).ok_or_else(undefined);
        }
        let meaning = self.palette.meaning(piece)?;
        let (block, head) = (meaning.block, Head::open(meaning.block));
        self.tally.count(nesting, head.is_some())?;
        let stray = |what, name: &str| invalid(format!("{} has no {what} {}", quoted(&piece.kind), quoted(name)));
        let numbers: &[&str] = match block {
            Block::Repeat => &[COUNT],
            Block::For => &["VAR", COUNTER_INPUTS[0], COUNTER_INPUTS[1], COUNTER_INPUTS[2]],
            Block::Draw(_) => &[VALUE],
            _ => &[],
        };
        let is_count = |name: &str| numbers.iter().any(|known| known.eq_ignore_ascii_case(name));

        let fields = &self.palette.kind(piece)?.settings[0].fields;
        let is_known = |name: &str| is_count(name) || fields.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        if let Some(field) = piece.fields.iter().find(|field| !is_known(&field.name)) {
            return Err(stray("field", &field.name));
        }
        self.numbers += piece.inputs.iter().filter(|(name, stack)| is_count(name) && !stack.is_empty()).count();
        let mut bodies = [Vec::new(), Vec::new()];
        let inputs = &INPUTS[..usize::from(head.is_some()) + usize::from(block == Block::IfElse)];
        for (name, stack) in piece.inputs.iter().filter(|(name, _)| !is_count(name)) {
            let index = inputs.iter().position(|known| known.eq_ignore_ascii_case(name));
            bodies[index.ok_or_else(|| stray("input", name))?].extend(self.body(stack, nesting + 1)?);
        }
        let head = match (block, head) {
            (Block::Action(action), _) => return Ok(Statement::Action(action)),
            (Block::Draw(pen), _) => return self.drawing(pen, piece),
            (Block::For, _) => Head::For(piece.variable()?, piece.counter()?),
            (_, Some(Head::Repeat(_)) | None) => match piece.plugged(COUNT).filter(|own| own.field("VAR").is_some()) {
                Some(counter) => Head::RepeatBy(counter.variable()?),
                None => Head::Repeat(count(piece)?),
            },
            (_, Some(head)) => meaning.condition.map_or(head, |condition| head.with_condition(condition)),
        };
        let [body, otherwise] = bodies;
        Ok(Statement::construct(head, body, otherwise))
    }
}

/// The count is a field, or a number block that is plugged in.
fn count(piece: &Piece) -> Result<Option<u32>> {
    let plugged = piece.plugged(COUNT);
    let number = |block: &'_ Piece| {
        let unheld = || unheld(format!("a count must be a number, not the block {}", quoted(&block.kind)));
        block.field("NUM").cloned().ok_or_else(unheld)
    };
    let field = plugged.map(number).transpose()?.or(piece.field(COUNT).cloned());
    let parse = |text: String| text.parse().map_err(|_| invalid(format!("{} is not a count", quoted(&text))));
    field.map(|field| field.value).filter(|text| !["", UNCHOSEN].contains(&text.as_str())).map(parse).transpose()
}

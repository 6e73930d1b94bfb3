//! A task in sentences, for screen readers: no symbols, no tables, one fact a line.
//! Rows and columns count from 1, as in the messages of a run.

use std::ops::Range;

use itertools::Itertools;

use super::files::{Contents, Export, File};
use super::things::Thing;
use super::words;
use crate::blocks::given::definitions;
use crate::blocks::turtle::{Figure, Point};
use crate::blocks::{Block, Board, Cell, Direction, Grid, Head, Program, Statement, Task};
use crate::messages::{Arg, Language, Message};

/// Nobody could follow more.
const MOST_LINES_TOLD: usize = 100;

pub fn export(&Contents { task, code, language, .. }: &Contents) -> Export {
    let mut files = vec![File::new("task.txt", describe(task, 0..task.grids.len(), language))];
    files.extend(code.map(|code| {
        let mut page = Page { task, language, text: String::new() };
        page.program("picture-program", code);
        File::new("program.txt", page.text).with_solution(true)
    }));
    Export { files, notes: Vec::new() }
}

/// The task, with these of its grids.
pub fn describe(task: &Task, grids: Range<usize>, language: Language) -> String {
    let mut page = Page { task, language, text: words::statement(task, language) + "\n" };
    let toolbox = &task.toolbox;
    page.list(Message::new("picture-blocks"), toolbox.blocks.iter().copied().map(words::block));
    if toolbox.blocks.iter().any(|&block| block.takes_condition()) {
        page.list(Message::new("picture-conditions"), toolbox.conditions.iter().copied().map(words::condition));
    }
    for (&block, conditions) in toolbox.block_conditions.iter().filter(|(block, _)| toolbox.has(**block)) {
        let opening = Message::new("picture-conditions-of").with("block", words::block(block));
        page.list(opening, conditions.iter().copied().map(words::condition));
    }
    words::rules(task).into_iter().for_each(|rule| page.line(rule));
    match &task.figure {
        Some(figure) => page.figure(figure),
        None => page.line(Message::new("picture-directions")),
    }
    for index in grids {
        page.text.push('\n');
        page.grid(index, &task.grids[index]);
    }
    if !toolbox.given.is_empty() {
        page.text.push('\n');
        page.program("picture-given", &definitions(&toolbox.given));
    }
    if let Some(starter) = &task.starter {
        page.text.push('\n');
        page.program("picture-starter", starter);
    }
    page.text
}

struct Page<'a> {
    task: &'a Task,
    language: Language,
    text: String,
}

fn at(id: &'static str, cell: Cell) -> Message {
    Message::new(id).with("row", Arg::Index(cell.row())).with("col", Arg::Index(cell.col()))
}

fn direction(direction: Direction) -> Message {
    Message::new("picture-direction").with("name", direction.name())
}

impl Page<'_> {
    fn line(&mut self, message: Message) {
        self.text += &self.language.say(&message);
        self.text.push('\n');
    }

    fn list(&mut self, message: Message, items: impl ExactSizeIterator<Item = Message>) {
        let message = message.with("count", items.len());
        self.line(message.with("list", items.map(|item| self.language.say(&item)).join(", ")));
    }

    fn figure(&mut self, figure: &Figure) {
        let point = |Point { x, y }: Point| format!("({:.0}, {:.0})", x, y);
        let start = Message::new("picture-turtle-starts").with("point", point(figure.start.at));
        self.line(start.with("heading", figure.start.heading.to_string()).with("count", figure.lines().len()));
        for line in figure.lines().iter().take(MOST_LINES_TOLD) {
            self.line(Message::new("picture-line").with("from", point(line.from)).with("to", point(line.to)));
        }
        if figure.lines().len() > MOST_LINES_TOLD {
            self.line(Message::new("picture-more-lines").with("count", figure.lines().len() - MOST_LINES_TOLD));
        }
    }

    fn grid(&mut self, index: usize, grid: &Grid) {
        let (board, avatar) = (&grid.start.board, grid.start.avatar);
        let size = Message::new("picture-size").with("grids", self.task.grids.len()).with("grid", Arg::Index(index));
        self.line(size.with("rows", board.rows()).with("cols", board.cols()));
        let start = at("picture-starts", avatar.cell).with("world", self.task.domain.name());
        self.line(start.with("facing", direction(avatar.facing)));
        let ending = match (grid.wanted_cell(), grid.wanted_facing().map(direction)) {
            (Some(goal), _) if grid.end().is_none() => Some(at("picture-goal-at", goal)),
            (Some(cell), Some(facing)) => Some(at("picture-ends", cell).with("facing", facing)),
            (Some(cell), None) => Some(at("picture-ends-at", cell)),
            (None, facing) => facing.map(|facing| Message::new("picture-ends-facing").with("facing", facing)),
        };
        let bag = grid.start.bag.map(|count| Message::new("picture-bag-holds").with("count", i64::from(count)));
        ending.into_iter().chain(bag).for_each(|fact| self.line(fact));
        board.free_cells().for_each(|cell| self.cell(grid, cell));
        self.walls(board);
        for (cell, side) in board.thin_walls() {
            self.line(at("picture-thin-wall-at", cell).with("side", direction(side)));
        }
    }

    fn cell(&mut self, grid: &Grid, cell: Cell) {
        let pile = grid.start.board.pile(cell);
        let count = i64::from(pile.amount.abs());
        let fact = match (grid.end().and(grid.wanted_amount(cell)), Thing::of(self.task.domain, pile)) {
            (Some(0) | None, None) => return,
            (Some(wanted), _) if wanted == pile.amount => at("picture-cell-keeps", cell),
            (Some(wanted), _) => at("picture-cell-changes", cell).with("wanted", i64::from(wanted)),
            (None, Some(_)) => at("picture-cell-has", cell),
        };
        let kind = Thing::of(self.task.domain, pile).map_or("marker", |thing| thing.name);
        self.line(fact.with("things", Message::new("picture-things").with("kind", kind).with("count", count)));
    }

    /// Lists whichever is rarer, free cells or walls, row by row.
    fn walls(&mut self, board: &Board) {
        let (free, all) = (board.free_cells().count(), board.rows() * board.cols());
        let lists_free = 2 * free <= all;
        self.line(Message::new(match lists_free {
            true => "picture-free-cells",
            false if free == all => "picture-no-walls",
            false => "picture-wall-cells",
        }));
        for row in 0..board.rows() {
            let cols =
                Vec::from_iter((0..board.cols()).filter(|&col| board.is_free(Cell::new(row, col)) == lists_free));
            let runs = cols.chunk_by(|left, right| left + 1 == *right).map(|run| match *run {
                [first, .., last] => {
                    self.language.say(&Message::new("picture-span").with("first", first + 1).with("last", last + 1))
                }
                _ => (run[0] + 1).to_string(),
            });
            if !cols.is_empty() {
                let message = Message::new("picture-row").with("row", Arg::Index(row)).with("count", cols.len());
                self.line(message.with("list", itertools::join(runs, ", ")));
            }
        }
    }

    fn program(&mut self, heading: &'static str, program: &Program) {
        self.line(Message::new(heading).with("count", program.blocks()));
        self.narrate(&program.0);
    }

    /// Speech has no indentation, so each construct says where it ends.
    fn narrate(&mut self, body: &[Statement]) {
        let step = |words: Message| Message::new("picture-step").with("step", words);
        let gap = || Message::new("picture-gap");
        for statement in body {
            let construct = match statement {
                Statement::Construct(construct) => construct,
                Statement::Action(action) => {
                    self.line(step(words::block(Block::Action(*action))));
                    continue;
                }
                Statement::Draw(pen, amount) => {
                    let words = Message::new("picture-drawing-step").with("pen", pen.name());
                    self.line(step(words.with("amount", amount.to_string())));
                    continue;
                }
                Statement::Call(_) | Statement::Given(_) => {
                    let name = statement.callee().unwrap_or_default();
                    self.line(step(Message::new("picture-call").with("name", name.as_str())));
                    continue;
                }
                Statement::AnyActions => {
                    self.line(step(gap()));
                    continue;
                }
            };
            let head = construct.head;
            let name = words::block(if head.block().is_conditional() { Block::If } else { head.block() });
            let detail: Option<Arg> = match head {
                _ if head.is_hole() => Some(gap().into()),
                Head::Repeat(count) => {
                    count.map(|count| Message::new("picture-times").with("count", i64::from(count)).into())
                }
                Head::RepeatBy(variable) => Some(variable.to_string().into()),
                Head::For(variable, Some(counter)) => {
                    let [from, to, step] = counter.numbers().map(|number| number.to_string());
                    let words = Message::new("picture-counting").with("name", variable.to_string());
                    Some(words.with("from", from).with("to", to).with("step", step).into())
                }
                Head::Define(function) => Some(function.as_str().into()),
                _ => head.condition().map(|condition| words::condition(condition).into()),
            };
            let opening = match detail {
                Some(detail) => Message::new("picture-opening-with").with("detail", detail),
                None => Message::new("picture-opening"),
            };
            for (heading, body) in
                [opening.with("block", name.clone()), Message::new("picture-else")].into_iter().zip(construct.bodies())
            {
                self.line(heading);
                self.narrate(body);
            }
            self.line(Message::new("picture-closing").with("block", name));
        }
    }
}

//! Tasks and grids as JSON.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::code::Code;
use super::figure::{Decimal, FigureJson, read_counter, read_menu};
use super::names::{BlockName, ConditionName, DomainJson, read_blocks, read_conditions};
use crate::api::{Error, ErrorCode, Result, any_case};
use crate::blocks::given::definitions;
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{
    Block, Cell, Direction, Domain, Given, Grid, InputError, Menus, MustMatch, Number, Program, Setup, Target, Task,
    Toolbox,
};

/// More than a run can put down.
const MAX_BAG: u32 = 1_000_000;

/// Rows, top row first. Cells are `#` wall, `.` free, `*` goal, `^ > v <` the avatar, and piles such as `3` or `f2`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Grid)]
pub struct GridJson {
    pub start: Vec<String>,
    /// Karel only: the world that the program must leave.
    pub end: Option<Vec<String>>,
    /// Thin walls, each of which blocks from both sides.
    pub walls: Option<Vec<WallJson>>,
    /// Karel only: the markers that it starts with. Endless if left out.
    #[schema(maximum = 1000000)]
    pub bag: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Wall)]
pub struct WallJson {
    pub row: usize,
    pub col: usize,
    #[serde(deserialize_with = "any_case")]
    pub side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl From<Direction> for Side {
    fn from(direction: Direction) -> Self {
        [Self::North, Self::East, Self::South, Self::West][direction as usize]
    }
}

/// A part of Karel's end that is graded.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Graded {
    Markers,
    Position,
    Facing,
}

/// Reads each name in any letter case.
fn graded_parts<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Option<Vec<Graded>>, D::Error> {
    #[derive(Deserialize)]
    struct Part(#[serde(deserialize_with = "any_case")] Graded);
    Ok(Option::<Vec<Part>>::deserialize(deserializer)?.map(|parts| parts.into_iter().map(|part| part.0).collect()))
}

/// A task in a world of blocks. It never contains its solution.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Task, examples(json!({"domain": "maze", "grids": [{"start": ["> . . *"]}], "max_blocks": 2})))]
pub struct TaskJson {
    pub domain: DomainJson,
    /// What the student is to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 2000)]
    pub statement: Option<String>,
    /// One program must solve them all. A turtle task has none, and any other has at least one.
    #[serde(default)]
    #[schema(max_items = 256)]
    pub grids: Vec<GridJson>,
    /// Turtle only: what to draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figure: Option<FigureJson>,
    /// Turtle only: the lengths that the blocks offer. Any if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lengths: Option<Vec<Decimal>>,
    /// Turtle only: the angles that the blocks offer, in degrees. Any if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angles: Option<Vec<Decimal>>,
    /// Each `[from, to, step]` that a `For` may have. Any if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<Vec<[Decimal; 3]>>,
    /// Karel only: what must be as in `end`. All three if left out.
    #[serde(default, deserialize_with = "graded_parts", skip_serializing_if = "Option::is_none")]
    #[schema(min_items = 1)]
    pub must_match: Option<Vec<Graded>>,
    /// The domain's default blocks if left out.
    pub allowed_blocks: Option<Vec<BlockName>>,
    /// The domain's default conditions if left out.
    pub allowed_conditions: Option<Vec<ConditionName>>,
    /// No limit if left out.
    #[schema(minimum = 1, maximum = 250)]
    pub max_blocks: Option<usize>,
    /// The largest `Repeat` count that is within limits. Any if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_repeat: Option<u32>,
    /// The most uses of a block, by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_limits: Option<BTreeMap<String, usize>>,
    /// For a `While`, `If` or `IfElse` that takes only some of `allowed_conditions`, those that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_conditions: Option<BTreeMap<String, Vec<ConditionName>>>,
    /// If `false`, a program with an empty loop, branch or function is not within limits. `true` if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub empty_bodies: Option<bool>,
    /// Functions that the student may call and cannot change. A call counts one block, and a definition nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(examples("Define jump { turnLeft move turnRight move move turnRight move turnLeft }"))]
    pub given: Option<String>,
    /// The code that the student starts from. It may have holes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starter: Option<Code>,
}

impl GridJson {
    pub fn new(grid: &Grid, domain: Domain) -> Self {
        let wall = |(cell, side): (Cell, Direction)| WallJson { row: cell.row(), col: cell.col(), side: side.into() };
        let walls: Vec<WallJson> = grid.start.board.thin_walls().map(wall).collect();
        let walls = (!walls.is_empty()).then_some(walls);
        Self { start: grid.start_rows(domain), end: grid.end_rows(domain), walls, bag: grid.start.bag }
    }

    /// Checks the request's `field`.
    pub fn read(&self, domain: Domain, must_match: MustMatch, field: &str) -> Result<Grid> {
        let located = |error| Error::input(ErrorCode::InvalidGrid, field, error);
        let mut grid = Grid::parse(&self.start, self.end.as_deref(), domain).map_err(located)?;
        let (rows, cols) = (grid.start.board.rows(), grid.start.board.cols());
        for (index, &WallJson { row, col, side }) in self.walls.iter().flatten().enumerate() {
            if row >= rows || col >= cols {
                let detail = format!("row {row}, column {col} is outside the {rows}×{cols} grid; count from 0");
                return Err(located(InputError::at(format!("walls[{index}]"), detail)));
            }
            grid.boards_mut().for_each(|board| board.add_thin_wall(Cell::new(row, col), Direction::ALL[side as usize]));
        }
        if self.bag.is_some_and(|bag| bag > MAX_BAG) {
            return Err(located(InputError::at("bag", format!("must be at most {MAX_BAG}, or left out for no end"))));
        }
        grid.start.bag = self.bag;
        if let Target::End(_, graded) = &mut grid.target {
            *graded = must_match;
        }
        Ok(grid)
    }
}

/// The task with the request's `hidden_grids` after its own.
pub fn with_hidden(task: &Task, hidden: &[GridJson]) -> Result<Task> {
    if task.grids.len() + hidden.len() > MAX_GRIDS {
        let detail = format!("a task has at most {MAX_GRIDS} grids, the hidden ones included; send fewer");
        return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field("hidden_grids"));
    }
    let must_match = task.must_match().unwrap_or(MustMatch::ALL);
    let read =
        |(index, grid): (usize, &GridJson)| grid.read(task.domain, must_match, &format!("hidden_grids[{index}]"));
    let hidden: Vec<Grid> = hidden.iter().enumerate().map(read).try_collect()?;
    task.changed(|setup| setup.grids.extend(hidden)).map_err(|error| Error::invalid("hidden_grids", error.detail))
}

impl TaskJson {
    /// Checks the request's `task` field.
    pub fn read(&self) -> Result<Task> {
        self.read_at("task")
    }

    pub fn read_at(&self, field: &str) -> Result<Task> {
        let domain = self.domain.0;
        let part = |name: &str| format!("{field}.{name}");
        let draws = domain == Domain::Turtle;
        if self.grids.is_empty() && self.figure.is_none() {
            let name = if draws { "figure" } else { "grids" };
            return Err(
                Error::new(ErrorCode::MissingField, format!("`{name}` is required; add it")).in_field(part(name))
            );
        }
        if draws && !self.grids.is_empty() {
            return Err(Error::invalid(part("grids"), "a turtle task has a `figure` in their place; leave them out"));
        }
        if self.grids.len() > MAX_GRIDS {
            let detail = format!("a task has 1 to {MAX_GRIDS} grids, not {}", self.grids.len());
            return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field(part("grids")));
        }
        let must_match = self.read_must_match().map_err(|detail| Error::invalid(part("must_match"), detail))?;
        let read_grid =
            |(index, grid): (usize, &GridJson)| grid.read(domain, must_match, &part(&format!("grids[{index}]")));
        let grids = self.grids.iter().enumerate().map(read_grid).try_collect()?;
        let blocks = match &self.allowed_blocks {
            Some(names) => read_blocks(names, domain, &part("allowed_blocks"))?,
            None => domain.default_blocks().collect(),
        };
        let conditions = match &self.allowed_conditions {
            Some(names) => read_conditions(names, domain, &part("allowed_conditions"))?,
            None => domain.default_conditions().collect(),
        };
        let conditions_of = |names: &Vec<ConditionName>| {
            let conditions = read_conditions(names, domain, &part("block_conditions"))?;
            Ok(conditions.into_iter().sorted().dedup().collect())
        };
        let given =
            Program::parse(self.given.as_deref().unwrap_or_default(), domain).and_then(|own| Given::all_in(&own));
        let toolbox = Toolbox {
            max_repeat: self.max_repeat,
            block_limits: by_block(&self.block_limits, domain, &part("block_limits"), |&limit| Ok(limit))?,
            block_conditions: by_block(&self.block_conditions, domain, &part("block_conditions"), conditions_of)?,
            empty_bodies: self.empty_bodies.unwrap_or(true),
            menus: Menus {
                lengths: read_menu(&self.lengths, &part("lengths"), Decimal::read)?,
                angles: read_menu(&self.angles, &part("angles"), Decimal::read)?,
                counters: read_menu(&self.counters, &part("counters"), read_counter)?,
            },
            given: given.map_err(|error| Error::input(ErrorCode::InvalidCode, &part("given"), error))?,
            ..Toolbox::new(blocks, conditions, self.max_blocks)
        };
        let with_given = Toolbox { given: toolbox.given.clone(), ..Toolbox::full(domain) };
        let starter =
            self.starter.as_ref().map(|code| code.read_with(domain, &with_given, &part("starter"))).transpose()?;
        let starter = starter.map(|written| written.program);
        let figure = self.figure.as_ref().map(|figure| figure.read(&part("figure"))).transpose()?.map(Arc::new);
        let setup = Setup { domain, grids, figure, toolbox, statement: self.statement.clone(), starter };
        setup.check().map_err(|error| Error::input(ErrorCode::InvalidField, field, error))
    }

    fn read_must_match(&self) -> std::result::Result<MustMatch, &'static str> {
        match self.must_match.as_deref() {
            None => Ok(MustMatch::ALL),
            Some(_) if self.figure.is_some() || self.grids.iter().any(|grid| grid.end.is_none()) => {
                Err("only grids with an `end` have parts to match; leave it out")
            }
            Some([]) => Err("name at least one of markers, position and facing"),
            Some(parts) => Ok(MustMatch {
                markers: parts.contains(&Graded::Markers),
                position: parts.contains(&Graded::Position),
                facing: parts.contains(&Graded::Facing),
            }),
        }
    }
}

/// Reads a map whose keys are the names of blocks, in any letter case.
fn by_block<J, T>(
    map: &Option<BTreeMap<String, J>>,
    domain: Domain,
    field: &str,
    read: impl Fn(&J) -> Result<T>,
) -> Result<BTreeMap<Block, T>> {
    let mut blocks = BTreeMap::new();
    for (name, value) in map.iter().flatten() {
        let block = domain.block(name).map_err(|error| Error::invalid(field, error.detail))?;
        if blocks.insert(block, read(value)?).is_some() {
            return Err(Error::invalid(field, format!("{block} is given twice; keep one")));
        }
    }
    Ok(blocks)
}

impl From<&Task> for TaskJson {
    fn from(task: &Task) -> Self {
        let toolbox = &task.toolbox;
        let parts = |MustMatch { markers, position, facing }| {
            let parts = [(markers, Graded::Markers), (position, Graded::Position), (facing, Graded::Facing)];
            parts.into_iter().filter_map(|(is_graded, part)| is_graded.then_some(part)).collect()
        };
        let limits = toolbox.block_limits.iter().map(|(block, &limit)| (block.to_string(), limit));
        let pairs = (toolbox.block_conditions.iter()).map(|(block, conditions)| {
            (block.to_string(), conditions.iter().copied().map(ConditionName::from).collect())
        });
        let numbers = |menu: &Vec<Number>| menu.iter().copied().map_into().collect();
        let counters = toolbox.menus.counters.as_ref();
        Self {
            domain: task.domain.into(),
            statement: task.statement.clone(),
            grids: task.grids.iter().map(|grid| GridJson::new(grid, task.domain)).collect(),
            figure: task.figure.as_deref().map(FigureJson::from),
            lengths: toolbox.menus.lengths.as_ref().map(numbers),
            angles: toolbox.menus.angles.as_ref().map(numbers),
            counters: counters.map(|menu| menu.iter().map(|counter| counter.numbers().map(Decimal::from)).collect()),
            must_match: task.must_match().filter(|&must_match| must_match != MustMatch::ALL).map(parts),
            allowed_blocks: Some(toolbox.blocks.iter().copied().map(BlockName::from).collect()),
            allowed_conditions: Some(toolbox.conditions.iter().copied().map(ConditionName::from).collect()),
            max_blocks: toolbox.max_blocks,
            max_repeat: toolbox.max_repeat,
            block_limits: (!toolbox.block_limits.is_empty()).then(|| limits.collect()),
            block_conditions: (!toolbox.block_conditions.is_empty()).then(|| pairs.collect()),
            empty_bodies: (!toolbox.empty_bodies).then_some(false),
            given: (!toolbox.given.is_empty()).then(|| definitions(&toolbox.given).to_string()),
            starter: task.starter.as_ref().map(|starter| Code::Text(starter.to_string())),
        }
    }
}

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::{Error, ErrorCode, Result, any_case};
use crate::blocks::task::MAX_GRIDS;
use crate::blocks::{Block, Condition, Domain, Grid, InputError, Task, Toolbox};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = Domain)]
pub enum DomainJson {
    Maze,
    Karel,
}

impl From<DomainJson> for Domain {
    fn from(domain: DomainJson) -> Self {
        match domain {
            DomainJson::Maze => Self::Maze,
            DomainJson::Karel => Self::Karel,
        }
    }
}

impl From<Domain> for DomainJson {
    fn from(domain: Domain) -> Self {
        match domain {
            Domain::Maze => Self::Maze,
            Domain::Karel => Self::Karel,
        }
    }
}

/// Rows, top row first. Cells are `#` wall, `.` free, `*` goal, `^ > v <` the avatar, and numbers of markers.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Grid)]
pub struct GridJson {
    pub start: Vec<String>,
    /// Karel only: the world that the program must leave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<Vec<String>>,
}

/// A maze or Karel task. It never contains its solution.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Task, examples(json!({"domain": "maze", "grids": [{"start": ["> . . *"]}], "max_blocks": 2})))]
pub struct TaskJson {
    #[serde(deserialize_with = "any_case")]
    pub domain: DomainJson,
    /// One program must solve them all.
    #[schema(min_items = 1, max_items = 4)]
    pub grids: Vec<GridJson>,
    /// All of the domain's blocks if left out.
    pub allowed_blocks: Option<Vec<String>>,
    /// The domain's default conditions if left out.
    pub allowed_conditions: Option<Vec<String>>,
    /// No limit if left out.
    #[schema(minimum = 1, maximum = 250)]
    pub max_blocks: Option<usize>,
}

impl TaskJson {
    /// Checks the request's `task` field.
    pub fn read(&self) -> Result<Task> {
        let domain = self.domain.into();
        if self.grids.len() > MAX_GRIDS {
            let detail = format!("a task has 1 to {MAX_GRIDS} grids, not {}", self.grids.len());
            return Err(Error::new(ErrorCode::LimitExceeded, detail).in_field("task.grids"));
        }
        let grids = self.grids.iter().enumerate().map(|(index, grid)| {
            Grid::parse(&grid.start, grid.end.as_deref(), domain)
                .map_err(|error| Error::input(ErrorCode::InvalidGrid, &format!("task.grids[{index}]"), error))
        });
        let grids = grids.collect::<Result<_>>()?;
        let blocks = match &self.allowed_blocks {
            Some(names) => read_blocks(names, domain, "task.allowed_blocks")?,
            None => domain.blocks().collect(),
        };
        let conditions = match &self.allowed_conditions {
            Some(names) => read_conditions(names, domain, "task.allowed_conditions")?,
            None => domain.default_conditions().collect(),
        };
        Task::new(domain, grids, Toolbox::new(blocks, conditions, self.max_blocks))
            .map_err(|error| Error::input(ErrorCode::InvalidField, "task", error))
    }
}

impl From<&Task> for TaskJson {
    fn from(task: &Task) -> Self {
        Self {
            domain: task.domain.into(),
            grids: task.grids.iter().map(|grid| GridJson { start: grid.start_rows(), end: grid.end_rows() }).collect(),
            allowed_blocks: Some(task.toolbox.blocks.iter().map(Block::to_string).collect()),
            allowed_conditions: Some(task.toolbox.conditions.iter().map(Condition::to_string).collect()),
            max_blocks: task.toolbox.max_blocks,
        }
    }
}

pub fn read_blocks(names: &[String], domain: Domain, field: &str) -> Result<Vec<Block>> {
    read_names(names, field, |name| domain.block(name))
}

pub fn read_conditions(names: &[String], domain: Domain, field: &str) -> Result<Vec<Condition>> {
    read_names(names, field, |name| domain.condition(name))
}

fn read_names<T>(
    names: &[String],
    field: &str,
    find: impl Fn(&str) -> std::result::Result<T, InputError>,
) -> Result<Vec<T>> {
    let read = |(index, name): (usize, &String)| {
        find(name).map_err(|error| Error::invalid(format!("{field}[{index}]"), error.detail))
    };
    names.iter().enumerate().map(read).collect()
}

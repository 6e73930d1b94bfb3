//! What a platform makes of a task, for a generator that is to make tasks for it.

use super::error::{Result, unheld};
use super::files::Contents;
use super::{Format, blockly_games, code_org, research};
use crate::blocks::{Domain, GoalRule, Program, Task, Toolbox};

/// A task as a platform sets it: with the toolbox that a student has there, and on all the grids that it is run on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Posed {
    pub task: Task,
    /// When the platform ends a run. A proof under this rule holds there.
    pub rule: GoalRule,
}

/// What the grids of one exercise may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grids {
    One,
    /// They have the same walls, start and goal, and differ only in what lies on the cells. The platform runs every
    /// combination of what the cells hold in any of them, so the solution must solve all of those.
    Variants,
    Any,
}

/// What one exercise of a format can have in one world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    /// Every block and condition, and which construct takes which.
    pub toolbox: Toolbox,
    /// Whether a toolbox must have both turns or none, and all of the conditions.
    pub whole_dropdowns: bool,
    pub grids: Grids,
    pub thin_walls: bool,
    pub bag: bool,
    pub things_under_start: bool,
}

impl Scope {
    /// All that a task can have.
    pub fn unlimited(domain: Domain) -> Self {
        Self {
            toolbox: Toolbox::new(domain.known_blocks(), domain.known_conditions(), None),
            whole_dropdowns: false,
            grids: Grids::Any,
            thin_walls: true,
            bag: true,
            things_under_start: true,
        }
    }
}

impl Format {
    /// `None` if the format lacks the world.
    pub fn scope(self, domain: Domain) -> Option<Scope> {
        let all = Scope::unlimited(domain);
        let plain = |toolbox, grids| Scope { toolbox, grids, thin_walls: false, bag: false, ..all.clone() };
        Some(match (self, domain) {
            (Self::Svg | Self::Text, _)
            | (Self::StanfordKarel, Domain::Karel)
            | (Self::PythonTurtle, Domain::Turtle) => all,
            (Self::Research, Domain::Maze | Domain::Karel) => plain(research::whole_toolbox(domain), Grids::Any),
            (Self::BlocklyGames, Domain::Maze) => {
                Scope { whole_dropdowns: true, ..plain(blockly_games::whole_toolbox(), Grids::One) }
            }
            (Self::CodeOrg, Domain::Maze) => plain(code_org::whole_toolbox(domain), Grids::One),
            (Self::CodeOrg, Domain::Collector | Domain::Farmer | Domain::Bee | Domain::Harvester) => Scope {
                things_under_start: domain != Domain::Harvester,
                ..plain(code_org::whole_toolbox(domain), Grids::Variants)
            },
            (Self::CodeOrg, Domain::Turtle) => plain(code_org::whole_toolbox(domain), Grids::Any),
            _ => return None,
        })
    }

    /// The task as the platform sets it, or why it is not one whole exercise there. Nothing is searched or proved.
    ///
    /// The posed task has each of the task's grids, and the solution solves it within its limits. Stanford Karel
    /// enforces no limits, so there they are those that the export states.
    pub fn pose(self, task: &Task, solution: &Program) -> Result<Posed> {
        let contents = Contents::new(task, Some(solution));
        super::check(self, &contents)?;
        let with = |toolbox| Ok(Posed { task: task.changed(|own| own.toolbox = toolbox)?, rule: GoalRule::Touch });
        let posed: Result<Posed> = match self {
            Self::Svg | Self::Text | Self::PythonTurtle => with(task.toolbox.clone()),
            Self::StanfordKarel => super::stanford_karel::export(&contents).and_then(|_| with(task.toolbox.clone())),
            Self::Research => research::export(&contents).and_then(|_| with(research::enforced(task))),
            Self::BlocklyGames => blockly_games::enforced(&contents).and_then(with),
            Self::CodeOrg => code_org::pose(task, solution),
        };
        let posed = posed?;
        if super::passes(solution, &posed.task, GoalRule::End) {
            Ok(posed)
        } else {
            Err(unheld(format!("the solution does not pass the exercise that {} makes of the task", self.name())))
        }
    }
}

//! Decides which maps make good levels.

use itertools::Itertools;

use super::concept::{Finding, Original, is_no_easier};
use super::skins::Skin;
use super::variants::Map;
use crate::blocks::{Domain, GoalRule, Pile, Setup, Task, Toolbox};
use crate::budget::Budget;
use crate::formats::error::{FormatError, Result, unheld};
use crate::formats::reading::is_done_at_start;
use crate::formats::{Posed, passes};

/// The task that a level with this map and toolbox sets.
pub fn posed(task: &Task, map: &Map, toolbox: &Toolbox) -> Result<Posed> {
    let (statement, starter) = (task.statement.clone(), task.starter.clone());
    let setup = Setup { statement, starter, ..Setup::new(task.domain, map.grids.clone(), toolbox.clone()) };
    if is_done_at_start(&setup.grids) {
        return Err(unheld("there is nothing to do on the map").in_field("task.grids"));
    }
    // The collector, and any map with variable cells, is looked at only when the program has ended.
    let ends_early = matches!(&map.grids[..], [grid] if grid.goal().is_none()) && task.domain != Domain::Collector;
    Ok(Posed { task: setup.check()?, rule: if ends_early { GoalRule::EachMove } else { GoalRule::Touch } })
}

pub struct Judge<'a> {
    pub skin: &'a Skin,
    pub task: &'a Task,
    /// That of every level.
    pub toolbox: Toolbox,
    /// Unless no solution is known.
    pub original: Option<Original<'a>>,
    pub notes: &'a mut Vec<String>,
    pub budget: &'a mut Budget,
}

impl Judge<'_> {
    /// A map that lacks part of the task must be shown to need the concept. For a whole one, no rival must be found.
    pub fn accept(&mut self, map: Map, is_of_all_grids: bool) -> Result<Map> {
        let refuse = |cause: &str| {
            let loss = map.loss.iter().map(|loss| format!("{loss}, and ")).join("");
            Err(unheld(format!("{loss}{cause}")).in_field("task.grids"))
        };
        let level = posed(self.task, &map, &self.toolbox)?;
        let is_whole = is_of_all_grids && map.loss.is_none();
        let is_exact = is_whole && map.grids.len() == self.task.grids.iter().unique().count();
        let finding = match &mut self.original {
            None if !is_exact => return refuse("no solution was found to check the level with; send `code`"),
            Some(Original { solution, .. }) if !passes(solution, &level.task, level.rule) => {
                return refuse(&format!("the solution {} fails there; send another as `code`", solution.one_line()));
            }
            _ if is_whole && is_no_easier(&level, self.task) => Finding::Kept,
            None => Finding::Unsettled(0),
            Some(original) => original.compare(&level, self.budget),
        };
        match finding {
            Finding::Kept => {}
            Finding::Lost(rival) => {
                let cause = format!("the simpler program {} passes on Code.org", rival.one_line());
                if level.rule != GoalRule::EachMove || passes(&rival, &level.task, GoalRule::End) {
                    return refuse(&cause);
                }
                let cause = format!("{cause}, which ends a fixed map at the first move after the work is done");
                let varied = self.with_variable_cell(&map).map(|varied| self.accept(varied, is_of_all_grids));
                let Some(Ok(varied)) = varied else { return refuse(&cause) };
                self.notes.push("A cell is made variable, so that Code.org runs each program to its end.".to_owned());
                return Ok(varied);
            }
            Finding::Unsettled(_) if !is_whole => {
                return refuse("there was no time to show that the level needs its concept; raise `deadline_ms`");
            }
            Finding::Unsettled(0) => self.notes.push("No search has shown that the level needs its concept.".into()),
            Finding::Unsettled(blocks) => self.notes.push(format!(
                "The search for a simpler program that passes on Code.org got only as far as {blocks} blocks."
            )),
        }
        Ok(map)
    }

    /// The fixed map with a cell that may also be bare, or hold one more, if the solution allows for that.
    fn with_variable_cell(&self, map: &Map) -> Option<Map> {
        let (solution, grid) = (self.original.as_ref()?.solution, &map.grids[0]);
        let board = &grid.start.board;
        let mut changes = board.free_cells().filter(|&cell| board.amount(cell) != 0).flat_map(|cell| {
            let pile = board.pile(cell);
            [Pile::default(), Pile { amount: pile.amount + pile.amount.signum(), ..pile }].map(|pile| (cell, pile))
        });
        changes.find_map(|(cell, pile)| {
            let mut both = Setup::new(self.task.domain, vec![grid.clone(); 2], self.toolbox.clone());
            both.grids[1].start.board.set_pile(cell, pile);
            let varied = passes(solution, &both, GoalRule::End).then(|| Map::nearest(self.skin, &both.grids))?.ok()?;
            varied.loss.is_none().then(|| Map { loss: map.loss.clone(), ..varied })
        })
    }

    /// `together` says why the grids make no one level.
    pub fn accept_each_grid(&mut self, together: &FormatError) -> Result<Vec<Map>> {
        let (mut maps, mut kept, mut first_refusal) = (Vec::new(), Vec::new(), None);
        for (index, grid) in self.task.grids.iter().enumerate().unique_by(|(_, grid)| *grid) {
            if self.budget.poll().is_err() {
                return Err(unheld("there was no time to check each grid; raise `deadline_ms`").in_field("task.grids"));
            }
            match Map::nearest(self.skin, std::slice::from_ref(grid)).and_then(|map| self.accept(map, false)) {
                Ok(map) => {
                    maps.push(map);
                    kept.push(index + 1);
                }
                Err(refusal) => drop(first_refusal.get_or_insert(refusal)),
            }
        }
        let together = format!("the grids make no one level ({})", together.cause());
        if let Some(refusal) = first_refusal.filter(|_| maps.is_empty()) {
            return Err(refusal.at(format!("{together}, and none can stand alone, as the first shows")));
        }
        let (kept, all) = (kept.iter().join(", "), self.task.grids.len());
        self.notes.push(format!(
            "Since {together}, each grid that needs the concept alone is a level of its own: {kept} of {all}."
        ));
        Ok(maps)
    }
}

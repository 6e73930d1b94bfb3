//! Names a mistake from how the attempt differs from the nearest program that passes. No rule knows any level.

use itertools::{Itertools, izip};

use super::figures;
use super::passing::solves;
use super::repair::Repair;
use super::steps::{Link, Step};
use super::trace::Trace;
use super::words::{emptied, never_called};
use crate::blocks::edits::{Edit, Place, Site};
use crate::blocks::program::{actions_in, statements_in};
use crate::blocks::route::Turning;
use crate::blocks::{Action, Block, Condition, Construct, Grid, Head, Outcome, Program, Sensor, Statement, Task};

/// A guess needs at least this many edits, and has this many more straight stretches than the route.
const GUESS_EDITS: usize = 4;
const GUESS_SPARE_STRETCHES: usize = 3;

macro_rules! misconceptions {
    ($($variant:ident $name:literal)*) => {
        /// docs/tutoring.md says what each means.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Misconception { $($variant),* }

        impl Misconception {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

misconceptions! {
    LeftRight "left_right" StopsShort "stops_short" ExtraTurns "extra_turns" MoveCount "move_count"
    MissingTurn "missing_turn" Guessing "guessing" WrongRoute "wrong_route" SameBranches "same_branches"
    NoConditional "no_conditional" NoLoop "no_loop" PlainActions "plain_actions" LoopCount "loop_count"
    WrongCondition "wrong_condition" SwappedBranches "swapped_branches" IfForWhile "if_for_while" Fencepost "fencepost"
    MisplacedBlock "misplaced_block" UnguardedAction "unguarded_action" MissingAction "missing_action"
    WrittenOut "written_out" NeverCalled "never_called" InnerAngle "inner_angle" WrongAngle "wrong_angle"
    WrongLength "wrong_length" WrongMove "wrong_move" Other "other"
}

use Misconception::*;

impl Misconception {
    /// The nearest mistake that a single edit can make.
    pub fn smallest_form(self) -> Self {
        match self {
            PlainActions | WrittenOut => NoLoop,
            NeverCalled => MissingAction,
            WrongRoute => WrongCondition,
            Guessing => MissingTurn,
            other => other,
        }
    }
}

pub fn name_mistake(task: &Task, attempt: &Program, repair: &Repair) -> Misconception {
    let evidence = Evidence::new(task, attempt, &repair.target);
    let first = || evidence.behind(&repair.first_edits(attempt).next().expect("a repair has an edit"));
    if attempt.0.is_empty() || attempt.has_holes() {
        Other
    } else if evidence.uncalled_function().is_some() {
        NeverCalled
    } else if attempt.each_construct().any(has_same_branches) {
        SameBranches
    } else {
        (repair.edits > 1).then(|| evidence.overall(repair)).flatten().unwrap_or_else(first)
    }
}

pub struct Evidence<'a> {
    task: &'a Task,
    attempt: &'a Program,
    sites: Vec<Site<'a>>,
    target: &'a Program,
}

/// The runs of the attempt and of the target on a grid that the attempt fails.
pub struct Comparison<'a> {
    pub index: usize,
    pub grid: &'a Grid,
    pub done: Trace,
    pub wanted: Trace,
}

pub fn compare<'a>(task: &'a Task, attempt: &'a Program, target: &'a Program) -> impl Iterator<Item = Comparison<'a>> {
    task.grids.iter().enumerate().filter_map(|(index, grid)| {
        let done = Trace::on_grid(attempt, grid).filter(|done| done.outcome != Outcome::Solved)?;
        Some(Comparison { index, grid, done, wanted: Trace::on_grid(target, grid)? })
    })
}

impl<'a> Evidence<'a> {
    pub fn new(task: &'a Task, attempt: &'a Program, target: &'a Program) -> Self {
        Self { task, attempt, sites: attempt.sites(), target }
    }

    /// The mistake that a step mends.
    pub fn behind_step(&self, step: &Step) -> Misconception {
        let has_means = self.attempt.statements().any(|own| is_loop(own) || own.block() == Some(Block::Call));
        let written_out = if has_means { WrittenOut } else { PlainActions };
        match step {
            Step::Edit(Edit::Wrap { at, .. }) | Step::Filled { edit: Edit::Wrap { at, .. }, .. }
                if at.body == 0 && self.site(*at).is_none() && self.stops_short() =>
            {
                StopsShort
            }
            Step::Edit(Edit::Add { leaf: call, .. } | Edit::Replace { leaf: call, .. })
            | Step::Extract { call, .. }
                if self.uncalled_function().as_ref() == Some(call) =>
            {
                NeverCalled
            }
            Step::Splice { leaves, .. }
                if !leaves.is_empty() && leaves.first() == self.uncalled_function().as_ref() =>
            {
                NeverCalled
            }
            Step::Filled { edit: Edit::Wrap { at, body: 0, otherwise: 0, .. }, leaves: [Some(leaf), _] }
                if leaf.as_action().is_some_and(Action::is_work) =>
            {
                self.behind(&Edit::Add { at: *at, leaf: leaf.clone() })
            }
            Step::Edit(edit) | Step::Filled { edit, .. } => self.behind(edit),
            Step::Splice { span, leaves } => match (span.of(self.attempt), &leaves[..]) {
                ([], [leaf, ..]) => self.behind(&Edit::Add { at: span.at, leaf: leaf.clone() }),
                (old, []) if old.iter().all(is_move) => MoveCount,
                (old, []) if old.iter().all(is_turn) => ExtraTurns,
                (_, []) => Other,
                _ => written_out,
            },
            Step::Carry { span, to } if span.at.body != to.body => MisplacedBlock,
            Step::Carry { span, to } => {
                let index = to.index - usize::from(to.index > span.at.index);
                self.behind(&Edit::Move { at: span.at, to: Place { index, ..*to } })
            }
            Step::Fold { .. } | Step::Extract { .. } | Step::Absorb { .. } => written_out,
            Step::Both(Edit::Unwrap { .. }, _, Link::Whole) => MisplacedBlock,
            _ if step.regroups() => NoLoop,
            // A change of order only prepares for the construct that follows.
            Step::Both(first, _, Link::Whole) if !matches!(first, Edit::Move { at, to } if at.body == to.body) => {
                self.behind(first)
            }
            Step::Both(first, second, _) => {
                Evidence::new(self.task, &first.applied_to(self.attempt), self.target).behind_step(second)
            }
        }
    }

    /// The call that the target has, and that the attempt lacks for a function of its own.
    fn uncalled_function(&self) -> Option<Statement> {
        let Head::Define(name) = self.sites[never_called(self.attempt)?].statement.as_construct()?.head else {
            return None;
        };
        Some(Statement::Call(name)).filter(|call| self.target.statements().contains(call))
    }

    /// The mistake that one edit mends.
    fn behind(&self, edit: &Edit) -> Misconception {
        if let Some(mistake) = self.task.figure.as_ref().and_then(|own| figures::behind(own, self.attempt, edit)) {
            return mistake;
        }
        let old = self.site(edit.at()).map(|site| site.statement);
        let old_action = old.and_then(Statement::as_action);
        match *edit {
            Edit::SwapBranches { .. } => SwappedBranches,
            Edit::ChangeHead { head, .. } => {
                old.and_then(Statement::as_construct).map_or(Other, |old| changed_head(old.head, head))
            }
            Edit::Wrap { head: Head::Define(_), .. } | Edit::Unwrap { .. } => Other,
            Edit::Wrap { head, .. } if head.block().is_loop() => NoLoop,
            Edit::Wrap { at, head, body, .. } => {
                let guarded = &self.body(at)[at.index..][..body];
                if head.block() == Block::If && is_chore(guarded) { UnguardedAction } else { NoConditional }
            }
            Edit::Move { at, to } if at.body != to.body => MisplacedBlock,
            Edit::Move { at, to } => {
                let reordered = &self.body(at)[at.index.min(to.index)..=at.index.max(to.index)];
                match self.site(at).and_then(|site| site.parent) {
                    Some(parent) if is_loop(self.sites[parent].statement) && does_work(reordered) => Fencepost,
                    None if self.is_right_but_for_moves() => MoveCount,
                    _ => Other,
                }
            }
            Edit::Add { at, ref leaf } => match leaf.as_action() {
                Some(action) if action.is_work() && self.borders_loop_with(at, action) => Fencepost,
                Some(action) if action.is_work() && !self.attempt.actions().contains(&action) => MissingAction,
                _ if at.body == 0 && old.is_none() && self.stops_short() => StopsShort,
                Some(action) if action.is_turn() => MissingTurn,
                Some(action) if action.is_move() => MoveCount,
                _ => MissingAction,
            },
            Edit::Remove { at } => match old_action {
                Some(action) if action.is_move() => MoveCount,
                Some(action) if action.is_turn() => ExtraTurns,
                Some(action) if self.borders_loop_with(at, action) => Fencepost,
                _ => Other,
            },
            Edit::Replace { ref leaf, .. } => match (old_action, leaf.as_action()) {
                (Some(old), Some(new)) if old.mirrored() == new => LeftRight,
                (Some(old), Some(new)) if new.is_work() && !old.is_work() => MissingAction,
                (Some(old), Some(new)) if new.is_turn() && !old.is_turn() => MissingTurn,
                (Some(old), Some(new)) if new.is_move() && old.is_turn() => ExtraTurns,
                _ => Other,
            },
        }
    }

    /// The mistake behind several edits. The first rule that fits holds.
    fn overall(&self, repair: &Repair) -> Option<Misconception> {
        let (attempt, target) = (self.attempt, self.target);
        let lacks = |kind: fn(Block) -> bool| {
            let count = |program: &Program| program.each_construct().filter(|own| kind(own.head.block())).count();
            count(attempt) < count(target)
        };
        let is_plain = attempt.constructs() == 0;
        let steers_in_loop = attempt.statements().any(is_loop) && attempt.conditionals() > 0;
        let mends = |misconception| repair.first_edits(attempt).any(|edit| self.behind(&edit) == misconception);
        if self.task.figure.is_some() {
            let rules = [
                (LeftRight, !solves(self.task, attempt) && solves(self.task, &attempt.mirrored())),
                (MisplacedBlock, attempt.statements().map(emptied).eq(target.statements().map(emptied))),
                (PlainActions, is_plain && target.constructs() > 0),
                (NoLoop, lacks(Block::is_loop)),
            ];
            return rules.into_iter().find(|(_, fits)| *fits).map(|(misconception, _)| misconception);
        }
        let rules: [(Misconception, &dyn Fn() -> bool); 17] = [
            (LeftRight, &|| {
                differ_only_in_hand(attempt, target) || turns_against_test(attempt) && !turns_against_test(target)
            }),
            (MisplacedBlock, &|| attempt.statements().map(emptied).eq(target.statements().map(emptied))),
            (Guessing, &|| is_plain && repair.edits >= GUESS_EDITS && self.has_spare_stretches()),
            (PlainActions, &|| is_plain && lacks(|block| !block.is_conditional())),
            (StopsShort, &|| is_plain && self.stops_short()),
            (MissingAction, &|| {
                target.actions().any(|wanted| wanted.is_work() && !attempt.actions().contains(&wanted))
            }),
            (Fencepost, &|| attempt.statements().any(is_loop) && self.misses_only_ends()),
            (IfForWhile, &|| lacks(Block::is_loop) && attempt.constructs() >= target.constructs() && mends(IfForWhile)),
            (NoLoop, &|| lacks(Block::is_loop)),
            (WrongRoute, &|| steers_in_loop && !mends(SwappedBranches) && self.strays()),
            (UnguardedAction, &|| lacks(Block::is_conditional) && mends(UnguardedAction)),
            (NoConditional, &|| lacks(Block::is_conditional)),
            (ExtraTurns, &|| self.wasted_turns(attempt) > self.wasted_turns(target)),
            (StopsShort, &|| self.stops_short()),
            (MoveCount, &|| self.is_right_but_for_moves()),
            (MissingTurn, &|| self.lacks_turns()),
            (WrongRoute, &|| self.strays() || self.steers_otherwise()),
        ];
        rules.into_iter().find(|(_, fits)| fits()).map(|(misconception, _)| misconception)
    }

    pub fn goes_with(&self, misconception: Misconception, step: &Step) -> bool {
        match (misconception, step.edit()) {
            (Other, _) => false,
            (SameBranches, Some(edit)) => self.sites.iter().any(|owner| {
                owner.statement.as_construct().is_some_and(has_same_branches)
                    && (owner.first_body..owner.first_body + 2).contains(&edit.at().body)
            }),
            (PlainActions, Some(Edit::Wrap { head, .. })) => !head.block().is_conditional(),
            (WrongRoute, Some(Edit::ChangeHead { .. })) => true,
            _ => self.behind_step(step) == misconception,
        }
    }

    fn site(&self, place: Place) -> Option<&Site<'_>> {
        self.sites.iter().find(|site| site.place == place)
    }

    fn body(&self, place: Place) -> &[Statement] {
        self.attempt.bodies().nth(place.body).expect("the place is in the attempt")
    }

    fn failures(&self) -> impl Iterator<Item = Comparison<'_>> {
        compare(self.task, self.attempt, self.target)
    }

    fn always_fails_so(&self, fails_so: impl Fn(Comparison) -> bool) -> bool {
        let mut failures = self.failures().peekable();
        failures.peek().is_some() && failures.all(fails_so)
    }

    /// Whether the body of this place has a loop that does the action.
    fn borders_loop_with(&self, place: Place, action: Action) -> bool {
        let mut neighbours = self.body(place).iter().filter(|&own| is_loop(own));
        neighbours.any(|own| statements_in(std::slice::from_ref(own)).contains(&Statement::Action(action)))
    }

    fn stops_short(&self) -> bool {
        self.always_fails_so(|Comparison { done, wanted, .. }| {
            let is_right_so_far = !done.steps.is_empty() && done.agreement(&wanted) == done.steps.len();
            done.outcome == Outcome::WrongResult && is_right_so_far
        })
    }

    fn misses_only_ends(&self) -> bool {
        self.always_fails_so(|Comparison { grid, done, wanted, .. }| {
            let (undone, ends) = (done.undone(grid), [wanted.start.cell, wanted.last_world.avatar.cell]);
            done.outcome == Outcome::WrongResult && !undone.is_empty() && undone.iter().all(|cell| ends.contains(cell))
        })
    }

    fn has_spare_stretches(&self) -> bool {
        fn stretches(actions: impl Iterator<Item = Action>) -> usize {
            actions.dedup().filter(|action| action.is_move()).count()
        }
        let route = Trace::on_grid(self.target, &self.task.grids[0]).map_or(0, |trace| stretches(trace.actions()));
        stretches(self.attempt.actions()) >= route + GUESS_SPARE_STRETCHES
    }

    fn is_right_but_for_moves(&self) -> bool {
        let stretches = |program: &Program| outline(program).dedup_by(|a, b| a == b && is_move(a)).collect::<Vec<_>>();
        stretches(self.attempt) == stretches(self.target)
    }

    /// Whether the attempt is the target with turns left out, give or take some moves.
    fn lacks_turns(&self) -> bool {
        let mut written = outline(self.attempt).filter(|own| !is_move(own)).peekable();
        let wanted = outline(self.target).filter(|own| !is_move(own));
        let left_out: Vec<Statement> = wanted.filter(|wanted| written.next_if_eq(wanted).is_none()).collect();
        written.peek().is_none() && !left_out.is_empty() && left_out.iter().all(is_turn)
    }

    /// The runs of turns, as written, that go back and forth or round and round.
    fn wasted_turns(&self, program: &Program) -> usize {
        let runs = program.bodies().flat_map(|body| body.split(|own| !is_turn(own)));
        let is_wasteful = |run: &&[Statement]| {
            let mut turning = Turning::default();
            run.iter().filter_map(Statement::as_action).for_each(|turn| turning.add(turn));
            turning.is_wasteful(self.task.toolbox.has_one_turn())
        };
        runs.filter(is_wasteful).count()
    }

    /// Whether the avatar leaves the shortest ways to the goal, and the target's.
    fn strays(&self) -> bool {
        self.failures().next().is_some_and(|Comparison { grid, done, wanted, .. }| {
            let Some(goal) = grid.goal() else { return false };
            let [from_start, to_goal] = [done.start.cell, goal].map(|origin| grid.start.board.distances(origin));
            let mut before_goal = done.cells().take_while(|&cell| cell != goal).unique();
            before_goal.any(|cell| {
                from_start[cell.index()].saturating_add(to_goal[cell.index()]) > from_start[goal.index()]
                    && (wanted.cells().duplicates().next().is_some() || !wanted.cells().contains(&cell))
            })
        })
    }

    /// Whether it looks for paths on other sides than the maze calls for.
    fn steers_otherwise(&self) -> bool {
        let sides = |program: &Program| -> Vec<Sensor> {
            let conditions = program.conditions();
            conditions.map(|condition| condition.sensor).filter(|sensor| sensor.is_path()).collect()
        };
        self.task.grids[0].goal().is_some() && sides(self.attempt) != sides(self.target)
    }
}

fn changed_head(old: Head, new: Head) -> Misconception {
    let (was, is) = (old.condition(), new.condition());
    match (old.block(), new.block()) {
        (Block::Repeat, new) if new.is_loop() => LoopCount,
        (old, new) if old.is_conditional() && new.is_loop() => IfForWhile,
        (Block::If, Block::IfElse) | (Block::IfElse, Block::If) => MisplacedBlock,
        (old, new) if old.is_loop() && new == Block::Repeat => LoopCount,
        (old, new) if old != new => Other,
        _ if was.map(Condition::mirrored) == is => LeftRight,
        (Block::IfElse, _) if was.map(Condition::negation) == is => SwappedBranches,
        _ => WrongCondition,
    }
}

fn has_same_branches(construct: &Construct) -> bool {
    !construct.body.is_empty() && construct.body == construct.otherwise
}

fn is_loop(statement: &Statement) -> bool {
    statement.block().is_some_and(Block::is_loop)
}

fn is_move(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_move)
}

fn is_turn(statement: &Statement) -> bool {
    statement.as_action().is_some_and(Action::is_turn)
}

fn does_work(body: &[Statement]) -> bool {
    actions_in(body).any(Action::is_work)
}

/// Whether it is work on one cell.
fn is_chore(body: &[Statement]) -> bool {
    does_work(body) && !statements_in(body).any(is_move)
}

/// The statements in pre-order, each without what it holds.
fn outline(program: &Program) -> impl Iterator<Item = Statement> {
    program.statements().map(emptied)
}

/// Whether two programs look the same to someone who cannot tell left from right.
fn differ_only_in_hand(attempt: &Program, target: &Program) -> bool {
    let places = |program: &Program| program.sites().iter().map(|site| site.place).collect::<Vec<_>>();
    places(attempt) == places(target)
        && izip!(outline(attempt), outline(target), outline(&target.mirrored()))
            .all(|(own, one, other)| own == one || own == other)
}

/// Whether it finds a path on one side, and then turns to the other.
fn turns_against_test(program: &Program) -> bool {
    program.each_construct().any(|construct| {
        let away = match construct.head.condition() {
            Some(Condition { sensor: Sensor::Left, negated: false }) => Action::TurnRight,
            Some(Condition { sensor: Sensor::Right, negated: false }) => Action::TurnLeft,
            _ => return false,
        };
        construct.body.first() == Some(&Statement::Action(away))
    })
}

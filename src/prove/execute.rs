//! Runs a draft on one grid, until it crashes, ends, or needs a decision.

use super::cycles::Visit;
use super::draft::Op;
use super::field::{Avatar, Tally, turned};
use super::heads::{self, Heads};
use super::walk::{Flow, Walk};
use crate::blocks::bytecode::MAX_STEPS;

/// What a run costs in units of the budget: a fixed part for each stretch between decisions, and its steps.
const UNITS_PER_STRETCH: u32 = 2;
const STEPS_PER_UNIT: u32 = 2;
const ROUND_BITS: u32 = 4;
const MOST_ROUNDS: u64 = (1 << ROUND_BITS) - 1;

/// All that a run changes, but for the markers. Each way out of a decision gets a copy.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub avatar: Avatar,
    pub tally: Tally,
    /// The rounds started by each open loop, innermost lowest. Past the largest count the number does not matter.
    pub rounds: u64,
    /// Never more than the steps that this top-level statement has taken on this grid.
    pub steps: u32,
    pub visits: u32,
    /// The watched bodies that have started, and those that have started again.
    pub once: u32,
    pub twice: u32,
}

/// Why a run paused.
enum Pause {
    Failed,
    Touched,
    Done,
    Open(usize),
    /// The heads of a construct disagree: some enter its first body, and some do not.
    Split {
        at: usize,
        enter: Heads,
        pass: Heads,
    },
}

impl Walk<'_> {
    /// Explores every way in which the draft can go on from a node.
    pub fn run(&mut self, mut at: usize, mut run: Run) -> Flow {
        let (changes, narrowings) = (self.field.changes(), self.narrowings.len());
        let flow = loop {
            let steps = run.steps;
            let pause = self.advance(at, &mut run);
            if let Err(stop) = self.budget.spend((UNITS_PER_STRETCH + (run.steps - steps) / STEPS_PER_UNIT).into()) {
                break Err(stop.into());
            }
            match pause {
                Pause::Failed => break Ok(()),
                Pause::Touched => break self.leave_grid(run, true),
                Pause::Done => break self.leave_grid(run, false),
                Pause::Open(at) => break self.grow(at, &run),
                Pause::Split { at: construct, enter, pass } => {
                    self.narrow(construct, pass);
                    let mut passing = run;
                    if let Some(next) = self.follow(construct, false, &mut passing)
                        && let Err(halt) = self.run(next, passing)
                    {
                        break Err(halt);
                    }
                    self.nodes[construct].heads = enter;
                    let Some(next) = self.follow(construct, true, &mut run) else { break Ok(()) };
                    at = next;
                }
            }
        };
        self.field.take_back(changes);
        while self.narrowings.len() > narrowings
            && let Some((construct, heads)) = self.narrowings.pop()
        {
            self.nodes[construct as usize].heads = heads;
        }
        flow
    }

    #[inline(always)]
    fn narrow(&mut self, construct: usize, kept: Heads) {
        self.narrowings.push((construct as u32, std::mem::replace(&mut self.nodes[construct].heads, kept)));
    }

    #[inline(always)]
    fn advance(&mut self, mut at: usize, run: &mut Run) -> Pause {
        loop {
            let node = &self.nodes[at];
            let (op, next) = (node.op, usize::from(node.next));
            let (enter, pass) = match op {
                Op::Move => {
                    run.steps += 1;
                    let Some(spot) = self.field.ahead(run.avatar.spot) else { return Pause::Failed };
                    if spot / 4 == self.finish {
                        return Pause::Touched;
                    }
                    (run.avatar.spot, at) = (spot, next);
                    continue;
                }
                Op::TurnLeft | Op::TurnRight => {
                    run.steps += 1;
                    (run.avatar.spot, at) = (turned(run.avatar.spot, if op == Op::TurnLeft { 3 } else { 1 }), next);
                    continue;
                }
                Op::Pick | Op::Put => {
                    run.steps += 1;
                    let (avatar, tally) = (&mut run.avatar, &mut run.tally);
                    if !(if op == Op::Pick { self.field.pick(avatar, tally) } else { self.field.put(avatar, tally) }) {
                        return Pause::Failed;
                    }
                    if !self.stock.suffices(run.avatar) {
                        return Pause::Failed;
                    }
                    at = next;
                    continue;
                }
                Op::Done => return Pause::Done,
                Op::Again | Op::Rejoin if node.open && self.stock.left > 0 => return Pause::Open(at),
                Op::Rejoin => {
                    at = next;
                    continue;
                }
                Op::Branch => {
                    let holding = self.field.holding(run.avatar.spot);
                    (node.heads & holding, node.heads & !holding)
                }
                Op::Loop => {
                    run.rounds <<= ROUND_BITS;
                    self.test_loop(at, Heads::MAX, run)
                }
                Op::Again => {
                    if run.steps > MAX_STEPS.into() {
                        return Pause::Failed;
                    }
                    at = next;
                    self.test_loop(at, node.heads, run)
                }
            };
            let heads = self.nodes[at].heads;
            if enter != heads && pass != heads {
                match (enter, pass) {
                    (0, 0) => return Pause::Failed,
                    (0, kept) | (kept, 0) => self.narrow(at, kept),
                    _ => return Pause::Split { at, enter, pass },
                }
            }
            let Some(next) = self.follow(at, enter != 0, run) else { return Pause::Failed };
            at = next;
        }
    }

    /// The heads of a loop that start another round, and those that leave. The rest are of no use.
    #[inline(always)]
    fn test_loop(&mut self, at: usize, suitable: Heads, run: &mut Run) -> (Heads, Heads) {
        let (node, spot) = (&self.nodes[at], run.avatar.spot);
        let (heads, rounds) = (node.heads & suitable, (run.rounds & MOST_ROUNDS) as u32);
        let away = if spot / 4 == self.field.targets[self.grid] { 0 } else { heads::UNTIL };
        let going = self.field.holding(spot) | away | heads::counts_above(rounds);
        let (mut enter, mut pass) = (heads & going, heads & !going);
        if pass != 0 && node.place.nesting == 0 {
            // A loop that is reached only once, and leaves before a second round, can give way to its body or nothing.
            let too_soon = rounds < 2 && self.stock.alone;
            if too_soon || !self.is_in_reach(self.grid, run.avatar, self.nodes[usize::from(node.next)].place.pending) {
                pass = 0;
            }
        }
        if enter & !heads::ALL_COUNTS != 0 {
            let visit = Visit { spot, node: at as u16, outer_rounds: run.rounds >> ROUND_BITS, tally: run.tally };
            if self.cycles.repeats(&mut run.visits, visit) {
                enter &= heads::ALL_COUNTS;
            }
        }
        (enter, pass)
    }

    /// Takes one way out of a test. Gives `None` once every watched body has started twice.
    #[inline(always)]
    fn follow(&self, at: usize, enters: bool, run: &mut Run) -> Option<usize> {
        let node = &self.nodes[at];
        let after = usize::from(node.next);
        if node.op == Op::Loop {
            if !enters {
                run.rounds >>= ROUND_BITS;
                return Some(after);
            }
            run.rounds += u64::from(run.rounds & MOST_ROUNDS < MOST_ROUNDS);
        }
        run.steps += 1;
        let body = after + if enters { 1 } else { 2 };
        let watch = self.nodes[body].watch;
        run.twice |= run.once & watch;
        run.once |= watch;
        (run.twice != self.watched).then_some(body)
    }
}

//! The pruning rules by name, with a switch and a counter for each.
//!
//! A rule lets the search skip programs without losing the last rival of any kind. Its argument stands where the code
//! asks [`Pruning::applies`] about it. Most arguments name a replacement that is searched instead. No replacement adds
//! a block, a step, a level of nesting, a start of a body or a use of a limited block.

use std::cell::Cell;

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule {
            $($(#[$doc])* $name,)*
        }

        impl Rule {
            pub const ALL: [Self; [$(Self::$name),*].len()] = [$(Self::$name),*];
        }
    };
}

rules! {
    /// Each direction is reached by one run of turns.
    ShortestTurns,
    /// On one cell, work comes before turns.
    WorkBeforeTurns,
    /// Work is not undone at once.
    UndoneWork,
    /// A `Repeat` that neither moves nor tests has its turns behind it.
    TurnsOutOfRepeat,
    /// The first branch of an `IfElse` is the first to run.
    SwappedBranches,
    /// A top-level conditional must tell two grids apart.
    SameOnEveryGrid,
    /// No `RepeatUntil` stands in a loop that is sure to reach it.
    LoopAroundUntil,
    /// A function is called twice or more.
    SingleCall,

    /// Work inside loops and functions is chosen only when it matters.
    Slots,
    /// So is the top-level work of a structure with a function.
    TopLevelSlots,
    /// A slot stands for any `Repeat` that only works and turns.
    Folding,
    /// Beginnings that reach the same state are continued once.
    SameState,
    /// Before the last, flat part of a large program, open slots are decided.
    DecideBeforeMerging,
    /// Counts that are whole laps apart are searched together.
    WholeLaps,
    /// A `Repeat` that circles for long has its slots decided.
    DecideInCircles,

    /// A loop whose tests will go the same way for ever is given up.
    EndlessLoop,
    /// That includes one whose work only takes amounts further from 0.
    UnseenDrift,
    /// A loop that circles without looking at amounts can only end by looking at one.
    BlindLoop,
    /// A top-level `Repeat` that circles out of reach of the target is given up.
    StrandedRepeat,
    /// So is a `Repeat` that runs once, and whose counts all failed for a whole lap.
    BarrenRepeat,
    /// That includes one that runs again, if it makes the same lap anywhere.
    RigidLap,

    /// A slot holds no work that would crash.
    SlotCrash,
    /// Nor work that would have to be undone, with no block left for that.
    SlotOvershoot,
    /// Each kind of action that a grid needs takes a block.
    NeededKinds,
    /// Once no block can run twice, each move and each unit of work takes one.
    PlainBlocks,
    /// That is checked after each grid, before the next is run.
    EachGrid,
    /// A top-level loop ends only within reach of the target.
    ExitOutOfReach,
    /// The last one ends only within reach of the furthest work that it has left.
    Errand,
    /// Where only calls can follow, no block goes further than the longest function.
    CallReach,
    /// Among `Repeat`s a block runs only so often, so much work takes several.
    Quota,
    /// A program with no test needs enough blocks to end on the target.
    Homing,
    /// A flat program needs enough blocks to bring work to each wrong cell.
    Cover,

    /// The search for `trace` drops a run once no body can be idle.
    NoIdleBody,
    /// It skips the sizes at which the search for `tight` found no program at all.
    TraceAfterTight,
}

/// The rules in use, and how often each has applied.
pub struct Pruning {
    off: Option<Rule>,
    counts: [Cell<u64>; Rule::ALL.len()],
}

impl Pruning {
    pub fn all() -> Self {
        Self { off: None, counts: std::array::from_fn(|_| Cell::new(0)) }
    }

    /// The verdict must be the same, if the search finishes.
    pub fn without(rule: Rule) -> Self {
        Self { off: Some(rule), ..Self::all() }
    }

    /// A rule with a count of 0 made no difference. One that is settled for a whole search counts once for it.
    pub fn count(&self, rule: Rule) -> u64 {
        self.counts[rule as usize].get()
    }

    /// To be asked last, once the rule's conditions are known to hold.
    #[inline(always)]
    pub(super) fn applies(&self, rule: Rule) -> bool {
        let is_on = self.off != Some(rule);
        self.counts[rule as usize].update(|count| count + u64::from(is_on));
        is_on
    }
}

//! The flaws that a request may have. Only its sketch, its layout or its toolbox can excuse one.

use super::{Spec, Wishes};
use crate::blocks::flaws::{FlawSet, has_stride};
use crate::blocks::program::statements_in;
use crate::blocks::worlds::Aim;
use crate::blocks::{Action, Block, Flaw, Layout, Statement};

/// A grid or a block limit this large forces no flaw.
const AMPLE_SIDE: usize = 12;
const AMPLE_SPARE_BLOCKS: usize = 5;

impl Spec {
    /// Those that can be read from the request, and those that its ranking does not look for.
    pub fn unavoidable_flaws(&self) -> FlawSet {
        let program = &self.sketch.program;
        let can_work = program.actions().any(Action::is_work)
            || (self.sketch.has_action_holes() && self.toolbox.actions().any(Action::is_work));
        // A loop that does not move is of no use in a maze, so one beside a conditional is a stride.
        let holds = |body: &[Statement], wanted: fn(Block) -> bool| {
            statements_in(body).filter_map(Statement::block).any(wanted)
        };
        let mut loops = program.each_construct().filter(|construct| construct.head.block().is_loop());
        let nests_a_stride =
            loops.any(|outer| holds(&outer.body, Block::is_loop) && holds(&outer.body, Block::is_conditional));
        let no_markers = (self.aim == Aim::End && !can_work).then_some(Flaw::NoMarkers);
        let stride = (self.aim == Aim::Goal && (nests_a_stride || has_stride(program))).then_some(Flaw::Stride);
        let of_example = self.example.iter().flat_map(|(_, flaws)| flaws.iter());
        self.ranking.ignored_flaws().iter().chain(no_markers).chain(stride).chain(of_example).collect()
    }

    /// Those that may be let in once a search without them has failed. Where the request's bounds could be the cause,
    /// `has_task` is asked whether the same sketch, layout and toolbox have a flawless task without those bounds.
    pub fn excusable_flaws(&self, has_task: impl FnOnce(&Self) -> bool) -> FlawSet {
        let is_pinned_down = self.sketch.fixes_details || self.has_layout() || self.has_odd_toolbox();
        // With three constructs, every flawless rule may be one that two can say.
        let is_crowded = self.sketch.program.constructs() > 2;
        let is_excusable =
            |flaw: &Flaw| is_pinned_down || (is_crowded && matches!(flaw, Flaw::Stride | Flaw::WastedTurn));
        let excusable: FlawSet = Flaw::ALL.into_iter().filter(is_excusable).collect();
        let is_down_to_bounds = excusable.count() > 0 && self.has_tight_bounds() && has_task(&self.without_bounds());
        if is_down_to_bounds { FlawSet::default() } else { excusable }
    }

    fn has_tight_bounds(&self) -> bool {
        let is_cramped = !self.has_layout() && self.size().is_some_and(|(rows, cols)| rows.min(cols) < AMPLE_SIDE);
        let has_few_blocks =
            self.wishes.max_blocks.is_some_and(|most| most < self.sketch.fewest_blocks + AMPLE_SPARE_BLOCKS);
        is_cramped
            || (self.sketch.has_action_holes() && (has_few_blocks || self.wishes.min_blocks.is_some()))
            || self.bounds_moves()
            || !self.wishes.exclusions.is_empty()
    }

    fn without_bounds(&self) -> Self {
        let layout =
            self.layout.clone().filter(|_| self.has_layout()).or_else(|| Some(Layout::open(AMPLE_SIDE, AMPLE_SIDE)));
        let Wishes { allowed_blocks, allowed_conditions, ranking, engine, .. } = self.wishes.clone();
        let excused_flaws = Some(FlawSet::default());
        let wishes =
            Wishes { layout, allowed_blocks, allowed_conditions, ranking, engine, excused_flaws, ..Wishes::default() };
        Self::new(self.domain, self.sketch.program.clone(), wishes).expect("fewer bounds contradict less")
    }
}

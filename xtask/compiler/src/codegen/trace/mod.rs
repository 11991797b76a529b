//! With `-g`, finds where a function's statements begin, and where its variables are at each of its
//! instructions. It only watches the other stages, and so cannot change the code.
//!
//! | Part          | Finds                                                                     |
//! |---------------|---------------------------------------------------------------------------|
//! | `moments`     | At each step, the statement that may begin, and the variables' bindings   |
//! | `sites`       | The instructions that give each variable of the plan its bytes            |
//! | `contents`    | In the finished code, the registers and stack bytes that hold those bytes |
//! | `places`      | From all that, a place for each variable of the source                    |
//!
//! What cannot be shown to hold on every path is left out, and is then *optimised out*.

mod contents;
mod moments;
mod places;
mod sites;

use super::allocate::Allocation;
use super::emit::Emitted;
use super::frame::Framed;
use super::machine::{Exit, Immediate};
use super::operand::Variable;
use super::steps::{Plan, StepBlock};
use super::tail_merge::Merge;
use crate::ir::{BlockId, Function, Module, Outline, ScopeId, Table};
use crate::source::{Mark, Span};
use contents::{Contents, Follower};
use moments::Moment;
use places::Locator;
use sites::Sites;
use vectrex_spec::source::Place;

pub struct Trace {
    pub outline: Outline,
    /// For each block, one for each instruction and then one for the exit.
    pub points: Table<BlockId, Vec<Point>>,
    /// An address in a place is an index into these.
    pub labels: Vec<Immediate>,
}

/// What holds just before an instruction.
#[derive(Clone, PartialEq)]
pub struct Point {
    pub scope: ScopeId,
    pub begins_statement: bool,
    /// Each variable goes by the scope that it opens.
    pub places: Vec<(ScopeId, Place)>,
    /// The other code that it has been merged with.
    pub twins: Vec<Origin>,
}

/// Where in the source an instruction comes from.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    pub scope: ScopeId,
    pub span: Span,
}

pub struct Tracer {
    outline: Outline,
    /// As they were before coalescing.
    blocks: Table<BlockId, StepBlock>,
    parameters: Vec<Variable>,
    moments: Vec<Moment>,
    sites: Sites,
}

impl Tracer {
    /// From here on, the mark of each step and exit is the number of its moment.
    pub fn new(outline: Outline, plan: &mut Plan) -> Self {
        let blocks = plan.blocks.clone();

        let mut marks = (0..).map(Mark::new);
        for block in plan.blocks.values_mut() {
            let steps = block.steps.iter_mut().map(|step| &mut step.span);
            for (span, mark) in steps.chain([&mut block.exit_span]).zip(&mut marks) {
                span.mark = mark;
            }
        }

        Tracer {
            outline,
            blocks,
            parameters: plan
                .parameters_read()
                .map(|(variable, _)| variable)
                .collect(),
            moments: Vec::new(),
            sites: Sites::default(),
        }
    }

    /// From here on, the mark of each instruction and exit is the number of its site.
    pub fn follow_emission(
        &mut self,
        plan: &Plan,
        leaders: &Table<Variable, Variable>,
        allocation: &Allocation,
        emitted: &mut Emitted,
    ) {
        self.moments = moments::find(&self.outline, plan, &self.blocks, &self.parameters, leaders);
        self.sites = Sites::mark(plan, allocation, emitted);
    }

    pub fn follow_merges(&mut self, merges: &[Merge]) {
        for merge in merges {
            if let Some(site) = merge.kept.index() {
                self.sites.all[site].twins.push(merge.dropped);
            }
        }
    }

    fn origin_of(&self, mark: Mark) -> Option<Origin> {
        let site = &self.sites.all[mark.index()?];
        Some(Origin {
            scope: self.moments[site.moment].scope,
            span: site.span,
        })
    }

    pub fn finish(mut self, module: &Module, function: &Function, framed: &Framed) -> Trace {
        self.sites
            .drop_lost_assignments(&framed.blocks, &self.moments);
        let follower = Follower::new(&self.sites, framed);
        let mut locator = Locator::new(module, function, framed);

        let mut points = framed.blocks.alike(Vec::new());
        for (id, at_start) in follower.contents_at_starts().iter() {
            let Some(mut contents) = at_start.clone() else {
                continue;
            };
            let block = &framed.blocks[id];
            let mut last_statement = None;

            for instruction in &block.instructions {
                let mark = instruction.span.mark;
                follower.arrive(&mut contents, mark, instruction.is_call());
                locator.is_in_assembly = instruction.is_assembly();
                let mut point = self.point(mark, &contents, &mut last_statement, &mut locator);
                point.twins.extend(self.origin_of(instruction.absorbed));
                points[id].push(point);
                follower.step_over(&mut contents, instruction);
            }

            let mut mark = block.exit_span.mark;
            if matches!(block.exit, Exit::Jump(_) | Exit::Fork { .. }) {
                mark.make_vague();
            }
            follower.arrive_at_exit(&mut contents, block);
            locator.is_in_assembly = false;
            points[id].push(self.point(mark, &contents, &mut last_statement, &mut locator));
        }

        Trace {
            outline: self.outline,
            points,
            labels: locator.labels,
        }
    }

    /// `last_statement` is the last that has begun in this block.
    fn point(
        &self,
        mark: Mark,
        contents: &Contents,
        last_statement: &mut Option<Mark>,
        locator: &mut Locator,
    ) -> Point {
        let site = mark.index().map(|index| &self.sites.all[index]);
        let moment = site.map(|site| &self.moments[site.moment]);
        let scope = moment.map_or(Outline::FUNCTION, |moment| moment.scope);

        let mut bindings = Vec::new();
        let mut begins_statement = false;
        if let (Some(site), Some(moment), Some(_)) = (site, moment, mark.exact_index()) {
            begins_statement = moment.statement.is_some() && moment.statement != *last_statement;
            *last_statement = moment.statement.or(*last_statement);

            bindings.clone_from(&moment.bindings);
            bindings.retain(|binding| !self.sites.hides(site, binding.holder));
        }

        let mut places = Vec::new();
        for (id, variable) in self.outline.variables_at(scope) {
            let place = locator.place(variable, &bindings, contents);
            places.extend(place.map(|place| (id, place)));
        }

        let twins = site.iter().flat_map(|site| &site.twins);
        Point {
            scope,
            begins_statement,
            places,
            twins: twins.filter_map(|&twin| self.origin_of(twin)).collect(),
        }
    }
}

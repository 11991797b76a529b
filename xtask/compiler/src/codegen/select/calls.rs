//! Selects the steps for a call: a push for each argument that goes on the stack, then one step
//! that loads the other arguments, calls, and takes the result.

use super::operands::LoadLimit;
use super::{Selector, variable_of};
use crate::codegen::linkage::{Linkage, Passing, pushed_size};
use crate::codegen::operand::{Place, Source, Variable};
use crate::codegen::steps::{Action, CallResult, CallStep, RegisterLoad, Step};
use crate::ir::{Call, Operand, Value, Width};
use crate::register::Register;

impl Selector<'_> {
    pub(super) fn call(&mut self, call: &Call, result: Option<Value>) {
        let linkage = self.linkage_for(call, result);

        // Arguments are pushed last to first.
        let mut arguments = Vec::new();
        let mut stack_bytes = 0i16;
        for (&(piece, operand), &passing) in call.arguments.iter().zip(&linkage.parameters).rev() {
            match passing {
                Passing::Register(register) => {
                    arguments.push(self.register_argument(register, operand, piece.width()));
                }
                Passing::Stack(pushed) => {
                    let source = self.source(operand, piece.width(), LoadLimit::Indexed);
                    self.insert_push(Action::Push(pushed, source));
                    stack_bytes = stack_bytes.wrapping_add(pushed_size(pushed) as i16);
                }
                Passing::Dropped => {}
            }
        }

        let target = match self.source(call.target, Width::Word, LoadLimit::Indexed) {
            Source::Plain(fixed @ Place::Constant(_)) => fixed,
            pointer => Place::whole(self.in_variable(pointer, Width::Word)),
        };
        let result = match (linkage.result, result) {
            (Some(register), Some(value)) => Some(CallResult {
                register,
                to: Place::whole(variable_of(value)),
            }),
            _ => None,
        };
        // A function with a frame pointer can only trust its callees to keep that.
        let unreliable = self.callees.unreliable.after(call) - self.plan.reserved;

        self.add_step(Action::Call(Box::new(CallStep {
            target,
            arguments,
            stack_bytes,
            result,
            changes: linkage.changes,
            unreliable,
        })));
    }

    fn linkage_for(&self, call: &Call, result: Option<Value>) -> Linkage {
        if let Some(callee) = call.named_target()
            && let Some(custom) = &self.callees.custom_linkages[callee]
        {
            return custom.clone();
        }
        let pieces: Vec<_> = call.arguments.iter().map(|&(piece, _)| piece).collect();
        let result_width = result.map(|value| self.function.widths[value]);
        Linkage::standard(&call.convention, &pieces, result_width)
    }

    /// The other arguments may fill every index register, so this one must be loaded without any.
    fn register_argument(
        &mut self,
        register: Register,
        operand: Operand,
        width: Width,
    ) -> RegisterLoad {
        let mut source = self.source(operand, width, LoadLimit::Fixed);
        // The address of a slot gets into D only by way of an index register.
        if register == Register::D && matches!(source, Source::SlotAddress(..)) {
            source = Source::variable(self.in_variable(source, Width::Word));
        }
        RegisterLoad::new(register, source)
    }

    /// Pushes an argument as soon as it is known, so that it need not wait in a variable.
    fn insert_push(&mut self, push: Action) {
        let needed = push.variables_read();
        let steps = &mut self.plan.blocks[self.block].steps;

        let mut position = steps.len();
        while position > 0 && can_push_before(&steps[position - 1].action, &needed) {
            position -= 1;
        }

        // A push that reads no variable gains nothing by moving, except that it makes way for the
        // next, by staying with the one before it.
        let is_worth_moving = position > 0
            && (!needed.is_empty() || matches!(steps[position - 1].action, Action::Push(..)));
        if !is_worth_moving {
            position = steps.len();
        }
        steps.insert(
            position,
            Step {
                action: push,
                span: self.span,
            },
        );
    }
}

/// Whether a push that reads `needed` can move up past a step: one that only assigns some other
/// variable.
fn can_push_before(action: &Action, needed: &[Variable]) -> bool {
    match action.assigned() {
        Some(assigned) => !needed.contains(&assigned) && !matches!(action, Action::Call(_)),
        None => false,
    }
}

//! A running program in the terms of its source: its calls, its variables, and C expressions.
//!
//! This serves scripts, `rotor run` and the debugger, and is no part of the stable interface.

#![allow(missing_docs)]

mod backtrace;
mod call_stack;
mod code_map;
mod departure;
mod earlier_calls;
mod evaluate;
mod expression;
mod registers;
mod show;
mod types;
mod value;
mod view;
mod writes;

pub use backtrace::{Caller, InlinedCall, Line, ScopeId, StackFrame};
pub(crate) use call_stack::MOST_CALLS;
pub use call_stack::{CallId, CallStack};
pub use code_map::{CodeMap, Ground};
pub use departure::{Departure, DepartureWatch};
pub use expression::Expression;
pub use registers::{read_register, write_register};
pub use value::{Change, Value};
pub use view::{Names, View};
pub use writes::{Write, WriteWatch};

/// The error is a message for whoever wrote the expression.
pub type Outcome<T> = Result<T, String>;

//! Register allocation: gives each variable a register, or leaves it spilled on the stack.
//!
//! ```text
//! sum += *p, all spilled:   ldb ,s / addb [1,s] / stb ,s
//! sum in B and p in X:      addb ,x
//! ```
//!
//! The 6809's registers are too unlike for graph colouring to choose well. So this is a local
//! search. It starts with everything spilled and moves variables while the code gets cheaper,
//! judging each move by the instructions that it would give (see `pricing`).
//!
//! A variable stays in one place for its whole live range. The search relies on `expand` to find
//! instructions for any step whose variables are all spilled, so that it starts from working code.

mod price_list;
mod pricing;

pub use price_list::PriceList;

use super::expand::Assignment;
use super::liveness::{self, Copies, Interference};
use super::operand::Variable;
use super::steps::Plan;
use crate::ir::{BlockId, Table, Width};
use crate::register::Register::{self, A, B, D, U, X, Y};
use crate::register::Registers;
use crate::sorted::sort_by_key;
use pricing::PricedAssignment;
use std::cmp::Reverse;

/// In order of preference: a tie goes to the earlier.
const BYTE_REGISTERS: &[Register] = &[B, A];
const WORD_REGISTERS: &[Register] = &[D, X, U, Y];

/// A variable may take a register from at most this many others at once, which bounds the time.
const MOST_EVICTED: usize = 10;

/// Which variables get the first pick of the registers. The search often ends somewhere else from
/// each start.
#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    /// Those that are used most for the length of their live ranges.
    Densest,
    /// Those that come last in the function, which tend to be those of its inner loops.
    Latest,
}

pub struct Allocation {
    pub registers: Assignment,
    pub interference: Interference,
    /// For each step, the registers whose contents must survive it.
    pub live_across: Table<BlockId, Vec<Registers>>,
}

/// `refining_rounds` is how many times, at most, to reconsider every variable.
pub fn allocate(
    plan: &Plan,
    priority: Priority,
    refining_rounds: usize,
    prices: &mut PriceList,
) -> Allocation {
    let mut search = Search {
        plan,
        interference: liveness::interference(plan, Copies::Interfere),
        current: PricedAssignment::all_spilled(plan, prices),
    };

    // A parameter that the convention puts in a register stays there. The rest can move.
    let mut movable = Vec::new();
    for variable in plan.widths.ids() {
        if !search.current.is_used(variable) {
            continue;
        }
        match search.current.pinned_register(variable) {
            Some(register) => search.current.assign(variable, Some(register)),
            None => movable.push(variable),
        }
    }

    match priority {
        Priority::Densest => {
            let mut weights = plan.widths.alike(0);
            for &variable in &movable {
                weights[variable] = search.current.spill_weight(variable);
            }
            sort_by_key(&mut movable, |&variable| Reverse(weights[variable]));
        }
        Priority::Latest => movable.reverse(),
    }
    for &variable in &movable {
        search.move_to_best_vacancy(variable);
    }

    for _ in 0..refining_rounds {
        let cost_before = search.current.cost();
        for &variable in &movable {
            search.reconsider(variable);
        }
        if search.current.cost() == cost_before {
            break;
        }
    }

    Allocation {
        live_across: search.current.live_across_steps(),
        registers: search.current.registers,
        interference: search.interference,
    }
}

struct Search<'a> {
    plan: &'a Plan,
    interference: Interference,
    current: PricedAssignment<'a>,
}

/// A variable that is in the way of another.
struct Occupant {
    variable: Variable,
    register: Register,
}

impl Search<'_> {
    fn registers_that_fit(&self, variable: Variable) -> &'static [Register] {
        match self.plan.widths[variable] {
            Width::Byte => BYTE_REGISTERS,
            _ => WORD_REGISTERS,
        }
    }

    /// Tries the variable in each register that is free throughout its live range, and spilled.
    fn move_to_best_vacancy(&mut self, variable: Variable) {
        let mut unavailable = self.plan.reserved;
        for &neighbour in &self.interference[variable] {
            if let Some(register) = self.current.registers[neighbour] {
                unavailable |= register;
            }
        }

        let mut best_register = self.current.registers[variable];
        let mut best_cost = self.current.cost();
        for &register in self.registers_that_fit(variable) {
            if unavailable.overlaps(register) {
                continue;
            }
            self.current.assign(variable, Some(register));
            if self.current.cost() < best_cost {
                best_register = Some(register);
                best_cost = self.current.cost();
            }
        }

        self.current.assign(variable, None);
        if self.current.cost() >= best_cost {
            self.current.assign(variable, best_register);
        }
    }

    /// Tries every register for the variable, even those that others have taken.
    fn reconsider(&mut self, variable: Variable) {
        self.move_to_best_vacancy(variable);

        for &register in self.registers_that_fit(variable) {
            if self.plan.reserved.overlaps(register) {
                continue;
            }
            let occupants = self.occupants(register, variable);
            if self.may_evict(&occupants) {
                self.try_evicting(&occupants, variable, register);
            }
        }
    }

    /// The variables that hold any part of `register` during the live range of `variable`.
    fn occupants(&self, register: Register, variable: Variable) -> Vec<Occupant> {
        let mut occupants = Vec::new();
        for &neighbour in &self.interference[variable] {
            if let Some(held) = self.current.registers[neighbour]
                && held.set().overlaps(register)
            {
                occupants.push(Occupant {
                    variable: neighbour,
                    register: held,
                });
            }
        }
        occupants
    }

    fn may_evict(&self, occupants: &[Occupant]) -> bool {
        let is_pinned =
            |occupant: &Occupant| self.current.pinned_register(occupant.variable).is_some();
        (1..=MOST_EVICTED).contains(&occupants.len()) && !occupants.iter().any(is_pinned)
    }

    /// Gives `register` to `variable` and finds other places for its occupants. Undoes all that
    /// unless the code has become cheaper.
    fn try_evicting(&mut self, occupants: &[Occupant], variable: Variable, register: Register) {
        let cost_before = self.current.cost();
        let register_before = self.current.registers[variable];

        self.spill_all(occupants);
        self.current.assign(variable, Some(register));
        for occupant in occupants {
            self.move_to_best_vacancy(occupant.variable);
        }
        if self.current.cost() < cost_before {
            return;
        }

        // Spilling them first makes sure that no two variables hold one register on the way back.
        self.spill_all(occupants);
        self.current.assign(variable, register_before);
        for occupant in occupants {
            self.current
                .assign(occupant.variable, Some(occupant.register));
        }
    }

    fn spill_all(&mut self, occupants: &[Occupant]) {
        for occupant in occupants {
            self.current.assign(occupant.variable, None);
        }
    }
}

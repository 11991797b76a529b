//! Gives each variable a home: a register, or the stack.
//!
//! The 6809's registers are too unlike for graph colouring to choose well. So this starts with
//! everything on the stack and moves variables while the code gets cheaper, judging each move by
//! the instructions that it would give.

use super::expand::{Homes, Surroundings, expand};
use super::liveness::{self, Conflicts};
use super::machine::Cost;
use super::steps::{Action, Arrival, Plan, Variable};
use crate::ir::{BlockId, Table, Width};
use crate::register::{Register, Registers};

/// The cost of a step that no instructions can do with the homes proposed.
const IMPOSSIBLE: i64 = 1 << 40;
/// A variable may take a register from at most this many others at once.
const MOST_EVICTED: usize = 10;

pub struct Allocation {
    pub homes: Homes,
    pub conflicts: Conflicts,
    /// For each step, the registers that hold something across it.
    pub live: Table<BlockId, Vec<Registers>>,
}

#[derive(Clone, Copy, Default)]
struct Price {
    cost: i64,
    changes: Registers,
}

struct Site<'a> {
    action: &'a Action,
    block: BlockId,
    position: usize,
    variables: Vec<Variable>,
    live: Registers,
    price: Price,
    /// By the homes of `variables` and the live registers.
    known_prices: Vec<(u64, Price)>,
}

struct Search<'a> {
    plan: &'a Plan,
    homes: Homes,
    conflicts: Conflicts,
    sites: Vec<Site<'a>>,
    /// For each variable, the sites that name it or that it is live across, and whether it is live
    /// across each.
    touched: Table<Variable, Vec<(usize, bool)>>,
    arrivals: Table<Variable, Option<Arrival>>,
    cost_of_steps: i64,
    /// How many steps and variables change U, and how many change Y.
    users: [i32; 2],
}

/// `rounds` is how many times to reconsider every variable.
pub fn allocate(plan: &Plan, rounds: usize) -> Allocation {
    let mut search = Search::new(plan);
    let mut order: Vec<_> = plan
        .widths
        .ids()
        .filter(|&variable| !search.touched[variable].is_empty())
        .collect();
    for &variable in &order {
        if let Some(Arrival::Register(register)) = search.arrivals[variable] {
            search.rehouse(variable, Some(register));
        }
    }
    order.retain(|&variable| search.homes[variable].is_none());
    order.sort_by_cached_key(|&variable| std::cmp::Reverse(search.urgency(variable)));
    order.iter().for_each(|&variable| search.settle(variable));
    for _ in 0..rounds {
        let before = search.cost();
        order
            .iter()
            .for_each(|&variable| search.reconsider(variable));
        if search.cost() == before {
            break;
        }
    }
    let mut live: Table<BlockId, Vec<Registers>> = plan
        .blocks
        .values()
        .map(|block| vec![Registers::NONE; block.steps.len()])
        .collect();
    search
        .sites
        .iter()
        .for_each(|site| live[site.block][site.position] = site.live);
    Allocation {
        homes: search.homes,
        conflicts: search.conflicts,
        live,
    }
}

impl<'a> Search<'a> {
    fn new(plan: &'a Plan) -> Self {
        let (mut sites, mut touched) = (Vec::new(), plan.widths.alike(Vec::new()));
        liveness::walk(plan, |block, position, action, live| {
            let mut variables = action.variables_read();
            variables.extend(action.assigned());
            variables.sort_unstable();
            variables.dedup();
            let is_across = |variable: Variable| {
                live.contains(&variable) && action.assigned() != Some(variable)
            };
            for &variable in live
                .iter()
                .filter(|variable| !variables.contains(variable))
                .chain(&variables)
            {
                touched[variable].push((sites.len(), is_across(variable)));
            }
            let action = &plan.blocks[block].steps[position].action;
            sites.push(Site {
                action,
                block,
                position,
                variables,
                live: Registers::NONE,
                price: Price::default(),
                known_prices: Vec::new(),
            });
        });
        let mut arrivals = plan.widths.alike(None);
        for (variable, arrival) in plan.parameters_read() {
            arrivals[variable] = Some(arrival);
        }
        let (homes, conflicts) = (plan.widths.alike(None), liveness::conflicts(plan, false));
        let mut search = Search {
            plan,
            homes,
            conflicts,
            sites,
            touched,
            arrivals,
            cost_of_steps: 0,
            users: [0; 2],
        };
        (0..search.sites.len()).for_each(|site| search.reprice(site));
        search
    }

    /// Short-lived variables of busy blocks choose first.
    fn urgency(&self, variable: Variable) -> u64 {
        let sites = self.touched[variable]
            .iter()
            .map(|&(site, _)| &self.sites[site]);
        let mentions: u64 = sites
            .filter(|site| site.variables.contains(&variable))
            .map(|site| u64::from(self.plan.blocks[site.block].frequency))
            .sum();
        mentions * 256 / self.touched[variable].len() as u64
    }

    /// Changing U or Y costs a save here, or else limits the callers.
    fn cost(&self) -> i64 {
        let price = if self.plan.kept.is_empty() {
            Cost::new(1, 0)
        } else {
            Cost::new(2, 9)
        }
        .weighed(2);
        self.cost_of_steps
            + self
                .users
                .iter()
                .map(|&count| if count > 0 { price } else { 0 })
                .sum::<i64>()
    }

    fn count_users(&mut self, registers: Registers, change: i32) {
        for (count, register) in self.users.iter_mut().zip([Register::U, Register::Y]) {
            *count += change * i32::from(registers.overlaps(register));
        }
    }

    fn reprice(&mut self, index: usize) {
        let site = &mut self.sites[index];
        let home_code =
            |variable: &Variable| self.homes[*variable].map_or(0, |register| register as u64 + 1);
        let key = site
            .variables
            .iter()
            .fold(u64::from(site.live.bits()), |key, variable| {
                key << 3 | home_code(variable)
            });
        let price = site
            .known_prices
            .iter()
            .find(|(known, _)| *known == key)
            .map(|(_, price)| *price)
            .unwrap_or_else(|| {
                let frequency = self.plan.blocks[site.block].frequency;
                let surroundings = Surroundings {
                    plan: self.plan,
                    homes: &self.homes,
                    live: site.live,
                    frequency,
                };
                let impossible = Price {
                    cost: IMPOSSIBLE,
                    changes: Registers::NONE,
                };
                let price = expand(site.action, &surroundings).map_or(impossible, |code| Price {
                    cost: code.cost,
                    changes: code.changes,
                });
                site.known_prices.push((key, price));
                price
            });
        let old = std::mem::replace(&mut site.price, price);
        self.cost_of_steps += price.cost - old.cost;
        self.count_users(old.changes, -1);
        self.count_users(price.changes, 1);
    }

    /// What it costs to bring a parameter from where it arrives to its home, beyond having it on
    /// the stack.
    fn arrival_cost(&self, variable: Variable, home: Option<Register>) -> i64 {
        match (self.arrivals[variable], home) {
            (Some(Arrival::Stack(_)), Some(register)) => {
                Cost::new(2 + u32::from(register == Register::Y), 6).weighed(2)
            }
            (Some(Arrival::Free), Some(_)) => -Cost::new(2, 8).weighed(2),
            _ => 0,
        }
    }

    fn rehouse(&mut self, variable: Variable, home: Option<Register>) {
        let old = std::mem::replace(&mut self.homes[variable], home);
        if old == home {
            return;
        }
        let (freed, taken): (Registers, Registers) =
            (old.into_iter().collect(), home.into_iter().collect());
        self.cost_of_steps += self.arrival_cost(variable, home) - self.arrival_cost(variable, old);
        self.count_users(freed, -1);
        self.count_users(taken, 1);
        for position in 0..self.touched[variable].len() {
            let (site, is_across) = self.touched[variable][position];
            if is_across {
                self.sites[site].live = (self.sites[site].live - freed) | taken;
            }
            self.reprice(site);
        }
    }

    fn candidates(&self, variable: Variable) -> impl Iterator<Item = Register> + use<> {
        use Register::*;
        let reserved = self.plan.reserved;
        let all: &[Register] = if self.plan.widths[variable] == Width::Byte {
            &[B, A]
        } else {
            &[D, X, U, Y]
        };
        all.iter()
            .copied()
            .filter(move |&register| !reserved.overlaps(register))
    }

    /// Moves a variable to the best home that is vacant.
    fn settle(&mut self, variable: Variable) {
        let occupied: Registers = self.conflicts[variable]
            .iter()
            .filter_map(|&other| self.homes[other])
            .collect();
        let mut best = (self.cost(), self.homes[variable]);
        for home in self
            .candidates(variable)
            .filter(|&register| !occupied.overlaps(register))
            .map(Some)
            .chain([None])
        {
            self.rehouse(variable, home);
            if self.cost() < best.0 {
                best = (self.cost(), home);
            }
        }
        self.rehouse(variable, best.1);
    }

    /// Tries each register for a variable, finding other homes for those that hold it.
    fn reconsider(&mut self, variable: Variable) {
        self.settle(variable);
        for register in self.candidates(variable) {
            let holds_it = |other: Variable| {
                self.homes[other]
                    .filter(|home| home.set().overlaps(register))
                    .map(|home| (other, home))
            };
            let evicted: Vec<_> = self.conflicts[variable]
                .iter()
                .filter_map(|&other| holds_it(other))
                .collect();
            let is_pinned = |&(other, _): &(Variable, Register)| {
                matches!(self.arrivals[other], Some(Arrival::Register(_)))
            };
            if evicted.is_empty() || evicted.len() > MOST_EVICTED || evicted.iter().any(is_pinned) {
                continue;
            }
            let (before, old_home) = (self.cost(), self.homes[variable]);
            evicted
                .iter()
                .for_each(|&(other, _)| self.rehouse(other, None));
            self.rehouse(variable, Some(register));
            evicted.iter().for_each(|&(other, _)| self.settle(other));
            if self.cost() >= before {
                evicted
                    .iter()
                    .for_each(|&(other, _)| self.rehouse(other, None));
                self.rehouse(variable, old_home);
                evicted
                    .iter()
                    .for_each(|&(other, home)| self.rehouse(other, Some(home)));
            }
        }
    }
}

//! Redundant load elimination: replaces a load by what is known to be in memory there, from an
//! earlier store or load.
//!
//! ```text
//! lives = 3;                      becomes     lives = 3;
//! show(lives);                                show(3);
//! ```
//!
//! It relies on simplifying to have given equal addresses the same operand, and on alias analysis
//! to say which stores leave a place alone.

use super::aliases::{Access, Aliases};
use crate::ir::{BlockId, Definitions, Flow, Function, Module, Op, Operand, Table};

/// How many places are followed at once. The oldest is forgotten first, which bounds the time.
const MOST_FACTS: usize = 32;

/// What a place in memory is known to hold.
#[derive(Clone, Copy, PartialEq)]
struct Fact {
    place: Access,
    content: Operand,
}

/// Which loads to replace. Keeping a value until its next use may cost more than reading it again.
#[derive(Clone, Copy, PartialEq)]
enum Policy {
    /// Only where that surely pays: the content is a constant, or its address takes work.
    WhereCheaper,
    Everywhere,
}

pub fn reuse_cheaply(function: &mut Function, _: &Module) -> bool {
    reuse(function, Policy::WhereCheaper)
}

pub fn reuse_all(function: &mut Function, _: &Module) -> bool {
    reuse(function, Policy::Everywhere)
}

fn reuse(function: &mut Function, policy: Policy) -> bool {
    let flow = Flow::of(function);
    let mut reuser = Reuser {
        policy,
        aliases: Aliases::of(function),
        definitions: function.definitions(),
        changed: false,
    };

    let mut facts_at_end = function.blocks.alike(Vec::new());
    for &block in &flow.order {
        let mut facts = common_facts(&flow.predecessors[block], &facts_at_end);
        reuser.go_through(function, block, &mut facts);

        // Assembly may jump into a block from anywhere, so nothing is known at its start.
        if !function.has_assembly() {
            facts_at_end[block] = facts;
        }
    }
    reuser.changed
}

/// The facts that hold at the end of all the predecessors. One that closes a loop has not been gone
/// through yet, so nothing is known at the head of a loop.
fn common_facts(predecessors: &[BlockId], facts_at_end: &Table<BlockId, Vec<Fact>>) -> Vec<Fact> {
    let Some((&first, others)) = predecessors.split_first() else {
        return Vec::new();
    };

    let mut facts = facts_at_end[first].clone();
    for &other in others {
        facts.retain(|fact| facts_at_end[other].contains(fact));
    }
    facts
}

struct Reuser {
    policy: Policy,
    aliases: Aliases,
    definitions: Definitions,
    changed: bool,
}

impl Reuser {
    /// Replaces the loads of a block, and brings `facts` from its start to its end.
    fn go_through(&mut self, function: &mut Function, block: BlockId, facts: &mut Vec<Fact>) {
        for instruction in &mut function.blocks[block].instructions {
            if let Some(address) = instruction.op.plain_load_address()
                && let Some(loaded) = instruction.result
            {
                let place = Access::new(address, function.widths[loaded]);
                match facts.iter().find(|fact| fact.place == place) {
                    Some(fact) if self.is_worth_reusing(fact) => {
                        instruction.op = Op::Copy(fact.content);
                        self.changed = true;
                    }
                    Some(_) => {}
                    None => {
                        let content = Operand::Value(loaded);
                        facts.push(Fact { place, content });
                    }
                }
            } else {
                self.note_writes(&instruction.op, facts);
            }

            if facts.len() > MOST_FACTS {
                facts.remove(0);
            }
        }
    }

    fn is_worth_reusing(&self, fact: &Fact) -> bool {
        let is_constant = fact.content.value().is_none();
        let address = fact.place.address;
        self.policy == Policy::Everywhere
            || is_constant
            || !self.aliases.is_direct(address, &self.definitions)
    }

    fn note_writes(&self, op: &Op, facts: &mut Vec<Fact>) {
        match *op {
            Op::Store {
                width,
                address,
                value: content,
                is_volatile,
            } => {
                let place = Access::new(address, width);
                facts.retain(|fact| !self.aliases.overlap(place, fact.place));

                // Hardware need not give back what was written to it.
                if !is_volatile {
                    facts.push(Fact { place, content });
                }
            }
            Op::Call(_) | Op::Assembly(_) => facts.clear(),
            _ => {}
        }
    }
}

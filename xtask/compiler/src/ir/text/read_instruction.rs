//! Reads operations, exits and operands from the IR's text.

use super::cursor::Cursor;
use crate::ir::Sign::{Signed, Unsigned};
use crate::ir::{
    AssemblyLine, BlockId, Call, Condition, Convention, Exit, Fragment, Module, Object, Op,
    Operand, Operator, PhiInputs, Piece, RegisterConvention, Sign, SlotId, SymbolId, Test, Value,
    Width,
};
use crate::register::Register;
use crate::source::{Result, Span};
use std::collections::HashSet;
use std::rc::Rc;

const OPERATORS: &[Operator] = &[
    Operator::Add,
    Operator::Subtract,
    Operator::Multiply,
    Operator::Divide(Unsigned),
    Operator::Divide(Signed),
    Operator::Remainder(Unsigned),
    Operator::Remainder(Signed),
    Operator::And,
    Operator::Or,
    Operator::Xor,
    Operator::ShiftLeft,
    Operator::ShiftRight(Unsigned),
    Operator::ShiftRight(Signed),
    Operator::RotateLeft,
    Operator::Carry,
    Operator::Borrow,
];

const CONDITIONS: &[Condition] = &[
    Condition::Equal,
    Condition::NotEqual,
    Condition::Less(Unsigned),
    Condition::Less(Signed),
    Condition::LessOrEqual(Unsigned),
    Condition::LessOrEqual(Signed),
    Condition::Greater(Unsigned),
    Condition::Greater(Signed),
    Condition::GreaterOrEqual(Unsigned),
    Condition::GreaterOrEqual(Signed),
];

const PIECES: &[Piece] = &[
    Piece::Byte(Unsigned),
    Piece::Byte(Signed),
    Piece::PackedByte,
    Piece::Word,
    Piece::InnerWord,
];

const REGISTERS: &[Register] = &[
    Register::A,
    Register::B,
    Register::D,
    Register::X,
    Register::Y,
    Register::U,
];

/// The names that a line may use, and those that lines have used.
pub struct Scope<'m> {
    module: &'m Module,
    pub slots: HashSet<SlotId>,
    /// Each with the line that uses it.
    pub used_values: Vec<(Value, Span)>,
    pub used_blocks: Vec<(BlockId, Span)>,
}

impl<'m> Scope<'m> {
    /// It has the program's symbols, and no slots.
    pub fn outside_functions(module: &'m Module) -> Scope<'m> {
        Scope {
            module,
            slots: HashSet::new(),
            used_values: Vec::new(),
            used_blocks: Vec::new(),
        }
    }

    /// A name, and what that kind of operation takes. A width after a colon is the operand's.
    pub fn op(&mut self, line: &mut Cursor) -> Result<Op> {
        if let Some(operator) = line.eat_one_of(OPERATORS) {
            let [left, right] = self.two_operands(line)?;
            return Ok(Op::Binary(operator, left, right));
        }
        if let Some(access) = self.load_or_store(line)? {
            return Ok(access);
        }

        if line.eat("Parameter") {
            Ok(Op::Parameter(line.number()?))
        } else if line.eat("Copy") {
            Ok(Op::Copy(self.operand(line)?))
        } else if line.eat("Extend(") {
            let sign = line.one_of("a sign", &Sign::BOTH)?;
            line.expect(")")?;
            Ok(Op::Extend(
                sign,
                width_after_colon(line)?,
                self.operand(line)?,
            ))
        } else if line.eat("Truncate") {
            Ok(Op::Truncate(width_after_colon(line)?, self.operand(line)?))
        } else if line.eat("High") {
            Ok(Op::High(self.operand(line)?))
        } else if line.eat("Join") {
            let [high, low] = self.two_operands(line)?;
            Ok(Op::Join(high, low))
        } else if line.eat("Call") {
            Ok(Op::Call(Box::new(self.call(line)?)))
        } else if line.eat("Phi") {
            Ok(Op::Phi(self.phi_inputs(line)?))
        } else if line.eat("Assembly") {
            Ok(Op::Assembly(self.assembly(line)?))
        } else {
            line.expected("an operation such as `Add`")
        }
    }

    /// `Load ADDRESS | StoreWIDTH ADDRESS, OPERAND`, whose names may start with `Volatile`.
    fn load_or_store(&mut self, line: &mut Cursor) -> Result<Option<Op>> {
        for (prefix, is_volatile) in [("", false), ("Volatile", true)] {
            if line.eat(&format!("{prefix}Load")) {
                return Ok(Some(Op::Load {
                    address: self.operand(line)?,
                    is_volatile,
                }));
            }

            for width in Width::ALL {
                if line.eat(&format!("{prefix}Store{width:?}")) {
                    let [address, value] = self.two_operands(line)?;
                    return Ok(Some(Op::Store {
                        width,
                        address,
                        value,
                        is_volatile,
                    }));
                }
            }
        }
        Ok(None)
    }

    /// `TARGET (, PIECE OPERAND)* CONVENTION?`
    fn call(&mut self, line: &mut Cursor) -> Result<Call> {
        let target = self.operand(line)?;

        let mut arguments = Vec::new();
        while line.eat(",") {
            arguments.push((piece(line)?, self.operand(line)?));
        }

        Ok(Call {
            target,
            arguments,
            convention: convention(line)?,
        })
    }

    /// `[NUMBER, ...] OPERAND, ...`, with an operand for each block that is numbered.
    fn phi_inputs(&mut self, line: &mut Cursor) -> Result<PhiInputs> {
        let mut inputs = PhiInputs::new();
        for source in line.list(Cursor::bare_id)? {
            if !inputs.is_empty() {
                line.expect(",")?;
            }

            let source = BlockId(source);
            self.used_blocks.push((source, line.span));
            inputs.push((source, self.operand(line)?));
        }
        Ok(inputs)
    }

    /// `[FRAGMENT, ...]*`, with one list for each line of assembly.
    pub fn assembly(&self, line: &mut Cursor) -> Result<Rc<[AssemblyLine]>> {
        let mut lines = Vec::new();
        while line.is_at("[") {
            lines.push(AssemblyLine {
                span: line.span,
                fragments: line.list(|line| self.fragment(line))?,
            });
        }
        Ok(lines.into())
    }

    /// `&OBJECT OFFSET | STRING`
    fn fragment(&self, line: &mut Cursor) -> Result<Fragment> {
        if line.eat("&") {
            Ok(Fragment::Object(self.object(line)?, offset(line)?))
        } else {
            Ok(Fragment::Text(line.string()?))
        }
    }

    /// A name, then operands and blocks with no commas between them.
    pub fn exit(&mut self, line: &mut Cursor) -> Result<Exit> {
        if line.eat("Jump") {
            Ok(Exit::Jump(self.target(line)?))
        } else if line.eat("Branch") {
            self.branch(line)
        } else if line.eat("Switch") {
            self.switch(line)
        } else if line.eat("Table") {
            Ok(Exit::Table {
                index: self.operand(line)?,
                targets: self.targets(line)?,
            })
        } else if line.eat("Fork") {
            Ok(Exit::Fork {
                next: self.target(line)?,
                side_entries: self.targets(line)?,
            })
        } else if line.eat("Return") {
            match line.is_at_end() {
                true => Ok(Exit::Return(None)),
                false => Ok(Exit::Return(Some(self.operand(line)?))),
            }
        } else if line.eat("Unreachable") {
            Ok(Exit::Unreachable)
        } else {
            line.expected("an exit such as `Jump`, to end the block")
        }
    }

    /// `CONDITION:WIDTH OPERAND OPERAND YES NO`
    fn branch(&mut self, line: &mut Cursor) -> Result<Exit> {
        let test = Test {
            condition: line.one_of("a condition such as `Less(Signed)`", CONDITIONS)?,
            width: width_after_colon(line)?,
            left: self.operand(line)?,
            right: self.operand(line)?,
        };
        Ok(Exit::Branch {
            test,
            yes: self.target(line)?,
            no: self.target(line)?,
        })
    }

    /// `[CONSTANT, ...]:WIDTH OPERAND BLOCK* DEFAULT`, with a block for each constant.
    fn switch(&mut self, line: &mut Cursor) -> Result<Exit> {
        let constants = line.list(Cursor::number)?;
        let width = width_after_colon(line)?;
        let value = self.operand(line)?;

        let mut cases = Vec::new();
        for constant in constants {
            cases.push((constant, self.target(line)?));
        }

        Ok(Exit::Switch {
            width,
            value,
            cases,
            default: self.target(line)?,
        })
    }

    fn target(&mut self, line: &mut Cursor) -> Result<BlockId> {
        let block = BlockId(line.id('b')?);
        self.used_blocks.push((block, line.span));
        Ok(block)
    }

    /// One block or more.
    fn targets(&mut self, line: &mut Cursor) -> Result<Vec<BlockId>> {
        let mut targets = vec![self.target(line)?];
        while !line.is_at_end() {
            targets.push(self.target(line)?);
        }
        Ok(targets)
    }

    /// `vN | NUMBER | &OBJECT OFFSET`
    pub fn operand(&mut self, line: &mut Cursor) -> Result<Operand> {
        if line.is_at_id('v') {
            let value = Value(line.id('v')?);
            self.used_values.push((value, line.span));
            Ok(Operand::Value(value))
        } else if line.is_at_number() {
            Ok(Operand::Constant(line.number()?))
        } else if line.eat("&") {
            Ok(Operand::Address(self.object(line)?, offset(line)?))
        } else {
            line.expected("a value, a number or an address")
        }
    }

    fn two_operands(&mut self, line: &mut Cursor) -> Result<[Operand; 2]> {
        let first = self.operand(line)?;
        line.expect(",")?;
        Ok([first, self.operand(line)?])
    }

    /// `sN | LABEL`
    fn object(&self, line: &mut Cursor) -> Result<Object> {
        if !line.is_at_id('s') {
            return Ok(Object::Symbol(self.symbol(line)?));
        }

        let slot = SlotId(line.id('s')?);
        if !self.slots.contains(&slot) {
            return line.error(format!("s{} has no `slot` line", slot.0));
        }
        Ok(Object::Slot(slot))
    }

    pub fn symbol(&self, line: &mut Cursor) -> Result<SymbolId> {
        let label = line.label()?;
        match self.module.find(label) {
            Some(symbol) => Ok(symbol),
            None => line.error(format!("`{label}` has no `symbol` line")),
        }
    }
}

/// `+NUMBER | -NUMBER`
fn offset<T: TryFrom<i64>>(line: &mut Cursor) -> Result<T> {
    let offset = if line.eat("+") {
        i64::from(line.number::<u32>()?)
    } else if line.eat("-") {
        -i64::from(line.number::<u32>()?)
    } else {
        return line.expected("an offset such as `+0`");
    };

    match T::try_from(offset) {
        Ok(offset) => Ok(offset),
        Err(_) => line.error(format!("the offset {offset} is too large")),
    }
}

fn width_after_colon(line: &mut Cursor) -> Result<Width> {
    line.expect(":")?;
    line.one_of("a width", &Width::ALL)
}

pub fn piece(line: &mut Cursor) -> Result<Piece> {
    line.one_of("a kind of argument, such as `Word`", PIECES)
}

/// `convention Gcc | convention Registers[REGISTER, ...] -> RESULT changes [REGISTER, ...]`, or
/// nothing for CMOC's.
pub fn convention(line: &mut Cursor) -> Result<Convention> {
    if !line.eat("convention") {
        return Ok(Convention::Cmoc);
    }
    if line.eat("Gcc") {
        return Ok(Convention::Gcc);
    }
    if !line.eat("Registers") {
        return line.expected("`Gcc` or `Registers`");
    }

    let register = |line: &mut Cursor| line.one_of("a register", REGISTERS);
    let parameters = line.list(register)?;
    line.expect("->")?;
    let result = line.optional("a register", REGISTERS)?;
    line.expect("changes")?;
    let changes = line.list(register)?.into_iter().collect();

    Ok(Convention::Registers(Rc::new(RegisterConvention {
        parameters,
        result,
        changes,
    })))
}

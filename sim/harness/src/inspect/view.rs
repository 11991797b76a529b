//! What each name means at one moment, in one function.

use vectrex_emulator::Probe;
use vectrex_emulator::cpu::Registers;
use vectrex_spec::debug::{Build, Part, READS_SOURCE};
use vectrex_spec::memory::{RAM, VIA};
use vectrex_spec::source::{Global, Local, Piece, Place, Register, Shape, Source};
use vectrex_spec::symbols::{Symbol, SymbolKind};

use super::earlier_calls::UNKNOWN_FRAME_POINTER;
use super::types::{Number, Type};
use super::value::{Home, extend, read_memory};
use super::{Outcome, StackFrame, Value, read_register};
use crate::Session;
use crate::symbols::{Site, Symbols, is_in_cartridge, plain_name};

/// In the order of their addresses, as `<vectrex.h>` spells them.
const VIA_NAMES: [&str; 16] = [
    "VIA_port_b",
    "VIA_port_a",
    "VIA_DDR_b",
    "VIA_DDR_a",
    "VIA_t1_cnt_lo",
    "VIA_t1_cnt_hi",
    "VIA_t1_lch_lo",
    "VIA_t1_lch_hi",
    "VIA_t2_lo",
    "VIA_t2_hi",
    "VIA_shift_reg",
    "VIA_aux_cntl",
    "VIA_cntl",
    "VIA_int_flags",
    "VIA_int_enable",
    "VIA_port_a_nohs",
];

/// A session's symbols. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub(super) symbols: Symbols,
}

impl Names {
    pub fn of(session: &Session) -> Self {
        Names::new(session.symbols.clone())
    }

    pub(crate) fn new(symbols: Symbols) -> Self {
        Names { symbols }
    }

    pub fn parts(&self) -> &[Part] {
        self.symbols.parts()
    }

    pub fn build(&self) -> Option<&Build> {
        self.symbols.build.as_deref()
    }

    /// `main+12`, if the address has a name.
    pub fn name_of(&self, bank: Option<u8>, address: u16) -> Option<String> {
        self.symbols
            .seen_from(Site { bank, address })
            .name_of(address)
    }

    /// `frames` are the function whose variables are wanted, and then its callers. With none, only
    /// what is declared outside functions has a name.
    pub fn view<'a>(&'a self, probe: Probe<'a>, frames: &'a [StackFrame]) -> View<'a> {
        // On a cartridge of several programs, the one that is running gives the names.
        let mut callers = frames.iter();
        let viewpoint = match callers.find(|frame| is_in_cartridge(frame.registers.pc)) {
            Some(frame) => Site {
                bank: frame.bank,
                address: frame.registers.pc,
            },
            None => self.symbols.viewpoint(),
        };
        View {
            probe,
            parts: self.symbols.parts(),
            symbols: self.symbols.seen_from(viewpoint),
            frame: frames.first(),
        }
    }
}

pub struct View<'a> {
    pub(super) probe: Probe<'a>,
    parts: &'a [Part],
    pub(super) symbols: Symbols,
    frame: Option<&'a StackFrame>,
}

impl<'a> View<'a> {
    /// The function's parameters and variables, but for those that another of their name hides.
    pub fn locals(&self) -> Vec<(&'a str, Value<'a>)> {
        let Some(frame) = self.frame else {
            return Vec::new();
        };

        let mut locals = Vec::new();
        for &scope in frame.scopes.iter().rev() {
            let source = &self.parts[frame.part].source;
            for local in &source.scopes[scope].variables {
                locals.retain(|(name, _)| *name != local.name);
                locals.push((local.name.as_str(), self.local(local, source, frame)));
            }
        }
        locals
    }

    /// The names of the cartridge's variables in RAM, in order.
    pub fn global_names(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for part in self.parts_of_program() {
            let is_in_ram = |global: &&Global| matches!(global.place, Some(Place::Memory(RAM..)));
            let declared = part.source.globals.iter().filter(is_in_ram);
            names.extend(declared.map(|global| global.name.as_str()));

            let symbols = part.symbols.symbols().iter();
            let labels = symbols.filter(|symbol| symbol.kind == SymbolKind::Variable);
            names.extend(labels.map(plain_name));
        }

        // The compiler has labels of its own, and for a function's static variables.
        names.retain(|name| !name.starts_with('_') && !name.contains(['.', '$', '@']));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// What C would find first, then any label, then a register. `%X` is always the register.
    pub(super) fn look_up(&self, name: &str) -> Outcome<Value<'a>> {
        let found = self
            .declared(name)
            .or_else(|| self.label(name))
            .or_else(|| self.register(name.strip_prefix('%').unwrap_or(name)));

        found.ok_or_else(|| {
            let has_locals = self.parts.iter().any(|part| !part.source.scopes.is_empty());
            let hint = match self.frame {
                Some(_) if !has_locals => ": build with `vxcc -g` for local variables",
                _ => "",
            };
            format!("no variable or label is named `{name}` here{hint}")
        })
    }

    fn declared(&self, name: &str) -> Option<Value<'a>> {
        if !READS_SOURCE {
            return None;
        }
        let local = self.locals().into_iter().find(|local| local.0 == name);
        local
            .map(|(_, value)| value)
            .or_else(|| self.global(name))
            .or_else(|| self.enumerator(name))
            .or_else(|| self.via_register(name))
    }

    /// A file that only points to a struct has no members for it, so another's is preferred.
    pub(super) fn type_named(&self, name: &str) -> Outcome<Type<'a>> {
        let mut found = None;
        for part in self.parts_of_program().filter(|_| READS_SOURCE) {
            for (id, type_) in part.source.types.iter().enumerate() {
                if type_.name == name && (found.is_none() || type_.shape != Shape::Opaque) {
                    found = Some(Type::Declared(&part.source, id));
                }
            }
        }
        found.ok_or_else(|| format!("`vxcc -g` has described no variable of type `{name}`"))
    }

    fn via_register(&self, name: &str) -> Option<Value<'a>> {
        let index = VIA_NAMES.iter().position(|known| *known == name)?;
        let site = Site {
            bank: None,
            address: VIA + index as u16,
        };
        Some(self.value(Type::Number(Number::BYTE), Home::Memory(site)))
    }

    pub(super) fn value(&self, type_: Type<'a>, home: Home) -> Value<'a> {
        let probe = self.probe;
        Value { probe, type_, home }
    }

    fn parts_of_program(&self) -> impl Iterator<Item = &'a Part> {
        let running = self.symbols.program().cloned();
        let parts = self.parts.iter();
        parts.filter(move |part| part.program.is_none() || part.program == running)
    }

    fn registers(&self) -> &'a Registers {
        self.frame
            .map_or(self.probe.registers(), |frame| &frame.registers)
    }

    fn local(&self, local: &Local, source: &'a Source, frame: &StackFrame) -> Value<'a> {
        let mut places = local.places.iter();
        let place = places.find(|(code, _)| code.contains(&frame.registers.pc));
        let type_ = Type::Declared(source, local.type_id);
        match place {
            Some((_, place)) if needs_lost_register(place, frame) => {
                self.value(type_, Home::OptimisedOut)
            }
            Some((_, place)) => self.at(place, type_, frame.bank),
            None => self.left_out(&local.initial, type_),
        }
    }

    /// Of two static variables with one name, that of the function's own file comes first.
    fn global(&self, name: &str) -> Option<Value<'a>> {
        let line = self.frame.and_then(|frame| frame.line.as_ref());
        let mut found = None;
        for part in self.parts_of_program() {
            let globals = part.source.globals.iter();
            for global in globals.filter(|global| global.name == name) {
                if found.is_none() || line.is_some_and(|line| line.file == global.file) {
                    found = Some((part, global));
                }
            }
        }

        let (part, global) = found?;
        let type_ = Type::Declared(&part.source, global.type_id);
        Some(match &global.place {
            Some(place) => self.at(place, type_, part.bank),
            None => self.left_out(&global.initial, type_),
        })
    }

    fn enumerator(&self, name: &str) -> Option<Value<'a>> {
        let types = self.parts_of_program().flat_map(|part| &part.source.types);
        for type_ in types {
            if let Shape::Enumeration { names, .. } = &type_.shape
                && let Some((_, number)) = names.iter().find(|(known, _)| known == name)
            {
                return Some(self.value(Type::Number(Number::RESULT), Home::Nowhere(*number)));
            }
        }
        None
    }

    fn label(&self, name: &str) -> Option<Value<'a>> {
        let (symbol, bank) = self.symbols.get(name).ok()?;
        let address = symbol.address;
        let is_a_place = match symbol.kind {
            SymbolKind::Code => false,
            // The BIOS's variables are named by `equ`.
            SymbolKind::Constant => address >= RAM,
            SymbolKind::Data | SymbolKind::Variable => true,
        };
        if is_a_place {
            return Some(self.value(type_of(symbol), Home::Memory(Site { bank, address })));
        }
        let type_ = Type::Number(Number::unsigned(2));
        Some(self.value(type_, Home::Nowhere(address.into())))
    }

    fn register(&self, name: &str) -> Option<Value<'a>> {
        let (_, register) = Register::NAMES
            .into_iter()
            .find(|(known, _)| *known == name)?;
        let type_ = Type::Number(Number::unsigned(register.bytes().into()));
        Some(self.value(type_, self.in_register(register)))
    }

    /// A function that is waiting has only a record of its registers.
    fn in_register(&self, register: Register) -> Home {
        let value = read_register(self.registers(), register);
        if self.frame.is_none_or(|frame| frame.is_running) {
            Home::Register(register, value)
        } else {
            Home::Nowhere(value.into())
        }
    }

    fn on_stack(&self, offset: i16) -> Site {
        Site {
            bank: None,
            address: self.registers().s.wrapping_add_signed(offset),
        }
    }

    fn left_out(&self, initial: &[Option<u8>], type_: Type<'a>) -> Value<'a> {
        let home = Home::unused(initial, &type_);
        self.value(type_, home)
    }

    fn at(&self, place: &Place, type_: Type<'a>, bank: Option<u8>) -> Value<'a> {
        let home = match place {
            &Place::Memory(address) => Home::Memory(Site { bank, address }),
            &Place::Stack(offset) => Home::Memory(self.on_stack(offset)),
            &Place::Frame(offset) => Home::Memory(Site {
                bank: None,
                address: self.registers().u.wrapping_add_signed(offset),
            }),
            Place::Pieces {
                pieces,
                extends_sign,
            } => match pieces[..] {
                [Piece::Register(register)] if u16::from(register.bytes()) == type_.size() => {
                    self.in_register(register)
                }
                _ => Home::Nowhere(self.gather(pieces, *extends_sign)),
            },
        };
        self.value(type_, home)
    }

    fn gather(&self, pieces: &[Piece], extends_sign: bool) -> i64 {
        let mut number: i64 = 0;
        let mut bits = 0;
        for &piece in pieces {
            let (value, bytes) = match piece {
                Piece::Register(register) => (
                    read_register(self.registers(), register).into(),
                    register.bytes(),
                ),
                Piece::Stack { offset, bytes } => (
                    read_memory(self.probe, self.on_stack(offset), bytes.into()),
                    bytes,
                ),
                Piece::Constant { value, bytes } => (value.into(), bytes),
                Piece::StackAddress(offset) => (self.on_stack(offset).address.into(), 2),
                Piece::Address(address) => (address.into(), 2),
            };
            let width = u32::from(bytes) * u8::BITS;
            number = number.unbounded_shl(width) | extend(value, width, false);
            bits += width;
        }
        extend(number, bits, extends_sign)
    }
}

/// A state does not keep the registers of the functions that were waiting.
fn needs_lost_register(place: &Place, frame: &StackFrame) -> bool {
    match place {
        _ if frame.has_all_registers => false,
        Place::Memory(_) | Place::Stack(_) => false,
        Place::Frame(_) => frame.registers.u == UNKNOWN_FRAME_POINTER,
        Place::Pieces { pieces, .. } => pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Register(_))),
    }
}

/// As much as a symbol file tells: a number, or an array of them.
fn type_of(symbol: &Symbol) -> Type<'static> {
    let element = match (symbol.number_type, symbol.size) {
        (Some(number), _) => number.into(),
        (None, 2) => Number::unsigned(2),
        (None, _) => Number::BYTE,
    };
    match symbol.size / element.bytes {
        0 | 1 => Type::Number(element),
        length => Type::Array(Type::Number(element).into(), length),
    }
}

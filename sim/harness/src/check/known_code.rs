//! What is known of each instruction that has run. A game runs the same few thousand over and
//! over, and most of what the checks ask of one needs asking only once.

use vectrex_spec::memory::ADDRESSES;

/// Whose code it is. The BIOS and the C library get no blame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Bios = 1,
    Library = 2,
    Programmer = 3,
}

/// An instruction that is sound, and cannot change. One byte holds it all, since every instruction
/// is looked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Known(u8);

const UNKNOWN: Known = Known(0);
const ORDINARY: u8 = 0x80;

impl Known {
    /// No instruction is known as this.
    pub const IMPOSSIBLE: Known = Known(0xFF);

    /// It is ordinary if no check is interested in its address or its opcode.
    #[inline]
    pub fn new(owner: Owner, is_ordinary: bool) -> Self {
        Known(owner as u8 | if is_ordinary { ORDINARY } else { 0 })
    }

    #[inline]
    pub fn owner(self) -> Owner {
        match self.0 & !ORDINARY {
            1 => Owner::Bios,
            2 => Owner::Library,
            _ => Owner::Programmer,
        }
    }
}

const MOST_BANKS: usize = 4;

type Bank = Box<[Known; ADDRESSES]>;

#[derive(Clone)]
pub(super) struct KnownCode {
    /// That of the bank that shows.
    visible: Bank,
    bank: u8,
    hidden: [Option<Bank>; MOST_BANKS],
}

fn unknown_bank() -> Bank {
    Box::new([UNKNOWN; ADDRESSES])
}

impl KnownCode {
    pub fn new() -> Self {
        KnownCode {
            visible: unknown_bank(),
            bank: 0,
            hidden: Default::default(),
        }
    }

    #[inline]
    pub fn follow_bank(&mut self, bank: Option<u8>) {
        if let Some(bank) = bank.filter(|&bank| bank != self.bank) {
            let next = self.hidden[usize::from(bank)].take();
            let last = std::mem::replace(&mut self.visible, next.unwrap_or_else(unknown_bank));
            self.hidden[usize::from(self.bank)] = Some(last);
            self.bank = bank;
        }
    }

    #[inline]
    pub fn has(&self, address: u16, known: Known) -> bool {
        self.visible[usize::from(address)] == known
    }

    #[inline]
    pub fn get(&self, address: u16) -> Option<Known> {
        Some(self.visible[usize::from(address)]).filter(|&known| known != UNKNOWN)
    }

    pub fn set(&mut self, address: u16, known: Known) {
        self.visible[usize::from(address)] = known;
    }
}

//! The free BIOS against the documented behaviour of the original and, given its path, against the
//! original itself.

mod boot;
mod built_in_game;
mod cartridges;
mod cases;
mod contract;
mod drawing;
mod entries;
mod inputs;
mod menu;
mod numbers;
mod original;
mod sound;
mod stray_jumps;

use std::sync::LazyLock;

use rotor_bios_tests::Rig;
use vectrex_emulator::cpu::Registers;

/// Free RAM for lists, text and tunes.
const DATA: u16 = 0xC900;

/// Our BIOS, booted, with the beam released at the centre and a scale of $7F.
fn rig() -> Rig {
    static READY: LazyLock<Rig> = LazyLock::new(|| {
        let mut rig = Rig::booted(rotor_cart::BIOS);
        rig.ready_to_draw(0x7F);
        rig
    });
    READY.clone()
}

trait Call {
    fn with(&mut self, set: impl FnOnce(&mut Registers)) -> &mut Self;
}

impl Call for Rig {
    fn with(&mut self, set: impl FnOnce(&mut Registers)) -> &mut Self {
        set(self.registers());
        self
    }
}

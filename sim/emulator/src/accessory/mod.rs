//! What can be plugged in where a controller goes. Each has one signal, on the line of button 4.

mod imager;
mod pen;

pub(crate) use imager::Imager;
pub(crate) use pen::LightPen;
use serde::{Deserialize, Serialize};

use crate::state::v1;

/// What takes the place of a controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accessory {
    /// A light pen in the second socket, where nearly every program expects it.
    Pen,
    /// A light pen in the first socket, where it also drives FIRQ.
    PenInFirstSocket,
    /// The 3D imager, in the second socket, with the disc that most games use.
    Imager,
    /// The same with 3D Mine Storm's disc.
    MineStormImager,
}

/// The part of the 3D imager's disc through which a stroke is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "an eye and a colour")]
pub enum Filter {
    RightBlue,
    RightGreen,
    RightRed,
    LeftBlue,
    LeftGreen,
    LeftRed,
}

impl Filter {
    /// In the order in which the usual disc shows them.
    #[doc(hidden)]
    pub const ALL: [Filter; 6] = [
        Filter::RightBlue,
        Filter::RightGreen,
        Filter::RightRed,
        Filter::LeftBlue,
        Filter::LeftGreen,
        Filter::LeftRed,
    ];
}

/// An accessory that is plugged in.
#[derive(Clone, Debug)]
pub(crate) enum Device {
    Pen(LightPen),
    Imager(Imager),
}

impl Device {
    pub fn new(accessory: Accessory) -> Self {
        match accessory {
            Accessory::Pen => Device::Pen(LightPen::in_socket(1)),
            Accessory::PenInFirstSocket => Device::Pen(LightPen::in_socket(0)),
            Accessory::Imager => Device::Imager(Imager::new(false)),
            Accessory::MineStormImager => Device::Imager(Imager::new(true)),
        }
    }

    pub fn accessory(&self) -> Accessory {
        match self {
            Device::Pen(pen) if pen.socket == 0 => Accessory::PenInFirstSocket,
            Device::Pen(_) => Accessory::Pen,
            Device::Imager(imager) if imager.has_mine_storm_disc => Accessory::MineStormImager,
            Device::Imager(_) => Accessory::Imager,
        }
    }

    /// Counted from 0.
    pub fn socket(&self) -> usize {
        match self {
            Device::Pen(pen) => pen.socket,
            Device::Imager(_) => 1,
        }
    }

    pub fn pulls_low(&self) -> bool {
        match self {
            Device::Pen(pen) => pen.sees_light,
            Device::Imager(imager) => imager.is_at_hole(),
        }
    }

    /// The cycle at which it must next be attended to.
    pub fn due(&self) -> u64 {
        match self {
            Device::Pen(pen) => pen.next_look,
            Device::Imager(imager) => imager.due(),
        }
    }
}

// To and from a stored state.

impl From<Device> for v1::Device {
    fn from(device: Device) -> Self {
        match device {
            Device::Pen(pen) => Self::Pen(pen.into()),
            Device::Imager(imager) => Self::Imager(imager.into()),
        }
    }
}

impl From<v1::Device> for Device {
    fn from(stored: v1::Device) -> Self {
        match stored {
            v1::Device::Pen(pen) => Self::Pen(pen.into()),
            v1::Device::Imager(imager) => Self::Imager(imager.into()),
        }
    }
}

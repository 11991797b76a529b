//! For systems that our sound library does not build for. WAV files are still recorded.

pub struct Audio;

impl Audio {
    pub fn open() -> Self {
        crate::tell("note: rotor has no sound on this kind of system, so the game is silent");
        Audio
    }

    pub fn play(&self, _samples: &[i16]) {}

    pub fn set_volume(&self, _volume: f32) {}
}

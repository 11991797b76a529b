//! The sound card, through miniaudio.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::queue::Queue;

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn start_device(queue: Arc<Mutex<Queue>>) -> MaResult<Device<f32>> {
    let mut context = ContextBuilder::new();
    if cfg!(target_os = "linux") && !Path::new("/dev/snd").exists() {
        // With no card, ALSA and JACK would fill the terminal with complaints. A sound server may
        // still be there.
        context.preferred_backends([Backend::PulseAudio]);
    }
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context.build()?)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(20)
        .with_callback(move |_, out| {
            let mut queue = lock(&queue);
            out.fill_with(|| queue.next_sample());
        })?;
    device.device_start()?;
    Ok(device)
}

pub struct Audio {
    queue: Arc<Mutex<Queue>>,
    /// Plays until dropped. None if there is no sound device, which is no error.
    _device: Option<Device<f32>>,
}

impl Audio {
    pub fn open() -> Self {
        let queue = Arc::<Mutex<Queue>>::default();
        let device = start_device(queue.clone());
        if device.is_err() {
            crate::tell("note: there is no sound device, so the game is silent");
        }
        Audio {
            _device: device.ok(),
            queue,
        }
    }

    pub fn play(&self, samples: &[i16]) {
        lock(&self.queue).push(samples);
    }

    /// From 0 to 1. Squared, so that equal steps sound equal.
    pub fn set_volume(&self, volume: f32) {
        lock(&self.queue).volume = volume * volume;
    }
}

//! Screenshots, and recording the picture to GIF and the sound to WAV.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, ensure};
use vectrex_display::Tube;
use vectrex_emulator::{CLOCK_HZ, Picture, SAMPLE_RATE, Stroke};

use crate::animation;
use crate::files::{self, Output};

/// A GIF counts time in hundredths of a second.
const GIF_TICK: u64 = CLOCK_HZ / 100;
/// 25 pictures a second.
const GIF_DELAY: u64 = 4;
/// A WAV file cannot pass 4 GiB.
const MOST_SAMPLES: usize = 12 * 3600 * SAMPLE_RATE as usize;

pub struct Wav {
    writer: hound::WavWriter<BufWriter<File>>,
    output: Output,
}

impl Wav {
    pub fn create(path: &Path) -> Result<Self> {
        let output = Output::create(path)?;
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format,
        };
        let writer = hound::WavWriter::new(BufWriter::new(output.file()?), spec)
            .with_context(|| output.failure())?;
        Ok(Wav { writer, output })
    }

    pub fn add(&mut self, samples: &[i16]) -> Result<()> {
        ensure!(
            self.writer.len() as usize + samples.len() <= MOST_SAMPLES,
            "a WAV file holds at most 12 hours"
        );
        samples
            .iter()
            .try_for_each(|&sample| self.writer.write_sample(sample))
            .with_context(|| self.output.failure())
    }

    pub fn finish(self) -> Result<PathBuf> {
        self.writer
            .finalize()
            .with_context(|| self.output.failure())?;
        Ok(self.output.commit()?)
    }
}

/// Draws and encodes on a thread of its own, so that the game does not stutter.
pub struct Screenshot(JoinHandle<Result<PathBuf>>);

impl Screenshot {
    pub fn take(
        path: PathBuf,
        strokes: Vec<Stroke>,
        tube: impl FnOnce() -> Tube + Send + 'static,
    ) -> Self {
        Screenshot(thread::spawn(move || {
            files::write(&path, tube().draw(&strokes).to_png())?;
            Ok(path)
        }))
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_finished()
    }

    pub fn finish(self) -> Result<PathBuf> {
        join(self.0)
    }
}

fn join<T>(thread: JoinHandle<Result<T>>) -> Result<T> {
    thread
        .join()
        .unwrap_or_else(|_| Err(anyhow!("the encoder stopped")))
}

/// This too has a thread of its own.
pub struct Gif {
    pictures: SyncSender<(Vec<Stroke>, u16)>,
    encoder: JoinHandle<Result<()>>,
    output: Output,
    /// Time that no frame of the file has covered yet.
    cycles: u64,
}

impl Gif {
    pub fn create(path: &Path, tube: impl FnOnce() -> Tube + Send + 'static) -> Result<Self> {
        let output = Output::create(path)?;
        let (file, (pictures, queue)) = (output.file()?, mpsc::sync_channel(500));
        let encoder = thread::spawn(move || animation::encode(tube(), queue, file));
        Ok(Gif {
            pictures,
            encoder,
            output,
            cycles: 0,
        })
    }

    pub fn add(&mut self, picture: &Picture) {
        self.cycles += picture.end.saturating_sub(picture.start);
        let delay = self.cycles / GIF_TICK;
        if delay >= GIF_DELAY {
            self.cycles %= GIF_TICK;
            // This fails only if the encoder has, and `finish` reports that.
            self.pictures
                .send((picture.strokes.clone(), delay as u16))
                .ok();
        }
    }

    pub fn finish(self) -> Result<PathBuf> {
        drop(self.pictures);
        join(self.encoder).with_context(|| self.output.failure())?;
        Ok(self.output.commit()?)
    }
}

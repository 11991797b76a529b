//! Screenshots, and recording the picture to GIF and the sound to WAV.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, ensure};
use vectrex_display::{Animation, Tube};
use vectrex_emulator::{CLOCK_HZ, Picture, SAMPLE_RATE, Stroke};

use crate::files::{self, Output};

/// A GIF counts time in hundredths of a second.
const GIF_TICK: u64 = CLOCK_HZ / 100;
/// 25 pictures a second.
const GIF_DELAY: u64 = 4;
/// How far the encoder may fall behind before the game waits for it.
const MOST_WAITING_STILLS: usize = 500;
/// A WAV file cannot pass 4 GiB.
const MOST_SAMPLES: usize = 12 * 3600 * SAMPLE_RATE as usize;

pub struct Wav {
    writer: hound::WavWriter<BufWriter<File>>,
    output: Output,
}

impl Wav {
    pub fn create(path: &Path) -> Result<Self> {
        let output = Output::create(path)?;
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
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

        let mut block = self.writer.get_i16_writer(samples.len() as u32);
        for &sample in samples {
            block.write_sample(sample);
        }
        block.flush().with_context(|| self.output.failure())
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

/// One picture of a GIF.
struct Still {
    strokes: Vec<Stroke>,
    /// In hundredths of a second.
    delay: u16,
}

/// This too has a thread of its own.
pub struct Gif {
    stills: SyncSender<Still>,
    encoder: JoinHandle<Result<()>>,
    output: Output,
    /// Time that no frame of the file has covered yet.
    cycles: u64,
}

impl Gif {
    pub fn create(path: &Path, tube: impl FnOnce() -> Tube + Send + 'static) -> Result<Self> {
        let output = Output::create(path)?;
        let file = output.file()?;
        let (stills, queue) = mpsc::sync_channel(MOST_WAITING_STILLS);
        let encoder = thread::spawn(move || encode_gif(tube(), queue, file));
        Ok(Gif {
            stills,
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
            let still = Still {
                strokes: picture.strokes.clone(),
                delay: delay as u16,
            };
            // This fails only if the encoder has, and `finish` reports that.
            self.stills.send(still).ok();
        }
    }

    pub fn finish(self) -> Result<PathBuf> {
        drop(self.stills);
        join(self.encoder).with_context(|| self.output.failure())?;
        Ok(self.output.commit()?)
    }
}

fn encode_gif(mut tube: Tube, stills: Receiver<Still>, file: File) -> Result<()> {
    let blank = tube.draw(&[]).clone();
    let file = BufWriter::new(file);
    let mut encoder = gif::Encoder::new(file, blank.width as u16, blank.height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut animation = Animation::new(blank);
    let mut is_empty = true;
    for Still { strokes, delay } in stills {
        let patch = animation.patch_to(tube.draw(&strokes));
        encoder.write_frame(&gif::Frame {
            delay,
            left: patch.left as u16,
            top: patch.top as u16,
            width: patch.width as u16,
            height: patch.height as u16,
            transparent: Some(patch.unchanged),
            palette: Some(patch.palette),
            buffer: patch.indices.into(),
            ..gif::Frame::default()
        })?;
        is_empty = false;
    }

    ensure!(!is_empty, "the recording is shorter than one picture");
    Ok(encoder.into_inner()?.flush()?)
}

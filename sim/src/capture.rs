//! Screenshots, and recording the picture to GIF and the sound to WAV.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, ensure};
use vectrex_display::{Image, Tube};
use vectrex_emulator::{CLOCK_HZ, Picture, SAMPLE_RATE, Stroke};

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
        let spec = hound::WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
        let writer = hound::WavWriter::new(BufWriter::new(output.file()?), spec).with_context(|| output.failure())?;
        Ok(Wav { writer, output })
    }

    pub fn add(&mut self, samples: &[i16]) -> Result<()> {
        ensure!(self.writer.len() as usize + samples.len() <= MOST_SAMPLES, "a WAV file holds at most 12 hours");
        samples.iter().try_for_each(|&sample| self.writer.write_sample(sample)).with_context(|| self.output.failure())
    }

    pub fn finish(self) -> Result<PathBuf> {
        self.writer.finalize().with_context(|| self.output.failure())?;
        self.output.commit()
    }
}

/// Draws and encodes on a thread of its own, so that the game does not stutter.
pub struct Screenshot(JoinHandle<Result<PathBuf>>);

impl Screenshot {
    pub fn take(path: PathBuf, strokes: Vec<Stroke>, tube: impl FnOnce() -> Tube + Send + 'static) -> Self {
        Screenshot(thread::spawn(move || files::write(&path, tube().draw(&strokes).to_png()).map(|()| path)))
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_finished()
    }

    pub fn finish(self) -> Result<PathBuf> {
        join(self.0)
    }
}

fn join<T>(thread: JoinHandle<Result<T>>) -> Result<T> {
    thread.join().unwrap_or_else(|_| Err(anyhow!("the encoder stopped")))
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
        let encoder = thread::spawn(move || encode(tube(), &queue, file));
        Ok(Gif { pictures, encoder, output, cycles: 0 })
    }

    pub fn add(&mut self, picture: &Picture) {
        self.cycles += picture.end.saturating_sub(picture.start);
        let delay = self.cycles / GIF_TICK;
        if delay >= GIF_DELAY {
            self.cycles %= GIF_TICK;
            // This fails only if the encoder has, and `finish` reports that.
            self.pictures.send((picture.strokes.clone(), delay as u16)).ok();
        }
    }

    pub fn finish(self) -> Result<PathBuf> {
        drop(self.pictures);
        join(self.encoder).with_context(|| self.output.failure())?;
        self.output.commit()
    }
}

fn encode(mut tube: Tube, pictures: &Receiver<(Vec<Stroke>, u16)>, file: File) -> Result<()> {
    let Image { width, height, .. } = *tube.image();
    let mut encoder = gif::Encoder::new(BufWriter::new(file), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![None; width * height];
    for (strokes, delay) in pictures {
        encoder.write_frame(&gif::Frame { delay, ..changes(tube.draw(&strokes), &mut shown) })?;
    }
    ensure!(shown[0].is_some(), "the recording is shorter than one picture");
    Ok(encoder.into_inner()?.flush()?)
}

/// A frame that holds only the pixels that have visibly changed, in a palette of their own. That keeps files small.
fn changes(image: &Image, shown: &mut [Option<[u8; 3]>]) -> gif::Frame<'static> {
    let (mut changed, mut colours) = (Vec::new(), Vec::new());
    for (index, (pixel, shown)) in image.pixels.iter().zip(shown).enumerate() {
        let [_, colour @ ..] = pixel.to_be_bytes();
        if shown.is_none_or(|old| old.iter().zip(colour).any(|(old, new)| old.abs_diff(new) > 3)) {
            *shown = Some(colour);
            changed.push((index % image.width, index / image.width));
            colours.push([colour[0], colour[1], colour[2], 255]);
        }
    }
    let span = |values: &mut dyn Iterator<Item = usize>| {
        let (least, most) = values.fold((usize::MAX, 0), |(least, most), value| (least.min(value), most.max(value)));
        (least.min(most), most + 1 - least.min(most))
    };
    let ((left, width), (top, height)) =
        (span(&mut changed.iter().map(|at| at.0)), span(&mut changed.iter().map(|at| at.1)));
    let (palette, indices) = quantise(&colours);
    let transparent = (palette.len() / 3) as u8;
    let mut buffer = vec![transparent; width * height];
    changed.iter().zip(indices).for_each(|((x, y), index)| buffer[(y - top) * width + x - left] = index);
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        transparent: Some(transparent),
        palette: Some([palette, vec![0; 3]].concat()),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// At most 255 colours, which leaves an index for transparency, and each pixel's index among them.
fn quantise(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    let mut distinct = pixels.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.len() <= 255 {
        let index = |pixel| distinct.partition_point(|colour| colour < pixel) as u8;
        return (
            distinct.iter().flat_map(|colour| &colour[..3]).copied().collect(),
            pixels.iter().map(index).collect(),
        );
    }
    // Learning from each colour once keeps the dark background from taking the whole palette.
    let network =
        color_quant::NeuQuant::new(1, 255, distinct.repeat(4000usize.div_ceil(distinct.len())).as_flattened());
    (network.color_map_rgb(), pixels.iter().map(|pixel| network.index_of(pixel) as u8).collect())
}

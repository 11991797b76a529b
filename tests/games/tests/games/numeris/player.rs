//! Reading Numeris OCT's screen, and dropping its blocks.

use anyhow::{Context, Result, ensure};
use rotor_game_tests::Cabinet;
use rotor_game_tests::glyphs::{self, Area};
use vectrex_harness::{Controller, Stroke};

const FLOOR: i32 = -88;
const ROW: i32 = 16;
const MARK_INTENSITY: u8 = 0x44;
const TARGET_INTENSITY: u8 = 0x60;
/// Frames until a new screen has unfolded.
pub const TRANSITION: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub value: u32,
    pub column: usize,
    pub row: i32,
}

#[derive(Clone)]
pub struct Player(pub Cabinet);

fn left_of(column: usize) -> i32 {
    24 * column as i32 - 84
}

impl Player {
    /// From the title to the first block.
    pub fn start(mut cabinet: Cabinet) -> Self {
        cabinet.pick(0);
        cabinet.wait(TRANSITION);
        Self(cabinet)
    }

    fn strokes(&self) -> &[Stroke] {
        self.0.session.strokes()
    }

    fn value_in_box(&self, left: i32, bottom: i32) -> Option<u32> {
        Area::on_page(left + 4, left + 17, bottom + 1, bottom + 15)
            .read(self.strokes())
            .parse()
            .ok()
    }

    /// A box with a digit in it, over the well.
    pub fn block(&self) -> Option<Block> {
        let mut places = (0..6).flat_map(|column| (0..10).map(move |row| (column, row)));
        places.find_map(|(column, row)| {
            Some(Block {
                value: self.value_in_box(left_of(column), FLOOR + row * ROW)?,
                column,
                row,
            })
        })
    }

    pub fn next_value(&self) -> Option<u32> {
        Area::on_page(65, 90, 93, 109)
            .read(self.strokes())
            .parse()
            .ok()
    }

    pub fn digits(&self) -> String {
        Area::on_page(-86, 70, -112, -92).read(self.strokes())
    }

    /// The height of each column, by its unbroken ladder of rungs from the floor. The falling block
    /// is brighter.
    pub fn heights(&self) -> String {
        let has_rung = |column: usize, row: i32| {
            let (left, y) = (left_of(column), FLOOR + row * ROW);
            let rungs = Area::on_page(left - 1, left + 23, y - 1, y + 1).strokes(self.strokes());
            rungs
                .iter()
                .any(|rung| rung.intensity < 0x70 && (rung.to.x - rung.from.x).abs() > 3000)
        };
        (0..6)
            .map(|column| {
                (1..)
                    .take_while(|&row| has_rung(column, row))
                    .count()
                    .to_string()
            })
            .collect()
    }

    pub fn score(&self) -> Option<u32> {
        Area::on_page(-95, 0, 93, 109)
            .read(self.strokes())
            .parse()
            .ok()
    }

    pub fn sum(&self) -> String {
        let text = Area::on_page(15, 100, 93, 109).read(self.strokes());
        if text.contains('=') {
            text
        } else {
            String::new()
        }
    }

    /// The heights with a line across the well, and the points beside each.
    pub fn marks(&self) -> Vec<(i32, String)> {
        let lines = self.strokes().iter().filter(|stroke| {
            stroke.intensity == MARK_INTENSITY && stroke.to.x - stroke.from.x > 20_000
        });
        let heights = lines.map(|line| (line.from.y / 163 - FLOOR + ROW / 2) / ROW);
        let points = |y| Area::on_page(66, 95, y - 6, y + 6).read(self.strokes());
        Vec::from_iter(heights.map(|height| (height, points(FLOOR + height * ROW))))
    }

    pub fn edge(&self) -> Vec<Stroke> {
        Area::on_page(-100, -88, FLOOR - 2, 45).strokes(self.strokes())
    }

    pub fn is_over(&self) -> bool {
        self.0.shows("RANK")
    }

    /// The score on the last screen of a game.
    pub fn result(&mut self) -> Result<u32> {
        self.0.wait_for_line(10, "RANK")?;
        self.0.wait(TRANSITION);
        let mut digits = Area::on_page(-85, 85, 20, 54).strokes(self.strokes());
        digits.retain(|stroke| stroke.intensity == 0x7F);
        Ok(glyphs::read(&digits).parse()?)
    }

    /// Puts the well and the falling block in a state that play would take long to reach.
    pub fn arrange(&mut self, digits: &str, score: u32, value: u8) -> Result<()> {
        let heights = digits.bytes().map(|digit| digit - b'0');
        self.0.session.set_variable(
            "well",
            &Vec::from_iter(heights.chain(((score / 100) as u16).to_be_bytes())),
        )?;
        self.0.session.set_variable("block", &[value])?;
        self.0.wait(1);
        Ok(())
    }

    pub fn release_over(&mut self, column: usize) -> Result<()> {
        let from = self.block().context("no block is falling")?.column;
        for _ in 0..from.abs_diff(column) {
            self.0.tap(if column < from {
                Controller::LEFT
            } else {
                Controller::RIGHT
            });
        }
        ensure!(
            self.block().map(|block| block.column) == Some(column),
            "the block is at {:?}",
            self.block()
        );
        self.0.press(4);
        Ok(())
    }

    /// Drops the block, and waits for the next or for the end. Returns each sum that was shown
    /// meanwhile.
    pub fn drop_in(&mut self, column: usize) -> Result<Vec<String>> {
        self.release_over(column)?;
        let mut sums = Vec::new();
        for _ in 0..600 {
            self.0.wait(1);
            sums.extend(Some(self.sum()).filter(|sum| !sum.is_empty() && sums.last() != Some(sum)));
            let has_target = |column| {
                let marks = Area::on_page(left_of(column) + 6, left_of(column) + 16, FLOOR, 40)
                    .strokes(self.strokes());
                marks.iter().any(|mark| mark.intensity == TARGET_INTENSITY)
            };
            if self.is_over() || (!sums.is_empty() && has_target(4)) {
                return Ok(sums);
            }
        }
        anyhow::bail!("no next block after {sums:?}")
    }
}

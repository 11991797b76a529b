//! The print file: a game's words, pictures and cover art. docs/printing.md has the keys.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use vectrex_display::{Artwork, Figures, Overlay, SHEET_MM, Shape};

use crate::pictures::usual_recipes;

const MOST_LETTERS_IN_LINE: usize = 80;
const MOST_LETTERS_IN_PARAGRAPH: usize = 600;
const MOST_FEATURES: usize = 6;
const MOST_ON_BACK: usize = 4;
const MOST_PLATES: usize = 100;
const MOST_COLUMNS: usize = 6;
/// Each has a letter.
const MOST_NOTES: usize = 26;
const SMALLEST_CROP_MM: f32 = 5.0;

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

/// What a game's author says of it. Every key may be left out.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    #[serde(rename = "format")]
    _format: u32,
    pub(crate) title: Option<String>,
    pub(crate) credit: String,
    pub(crate) tagline: String,
    pub(crate) blurb: String,
    pub(crate) features: Vec<String>,
    /// The small print.
    pub(crate) notice: String,
    games: Vec<String>,
    #[serde(skip)]
    pub(crate) is_pack: bool,
    /// Any logo is another game's.
    #[serde(skip)]
    pub(crate) lacks_logo: bool,
    /// Those of the overlay that it was written for, if another takes that one's place.
    #[serde(skip)]
    pub(crate) borrowed: Figures,
    pub(crate) controls: Option<Controls>,
    #[serde(alias = "colors")]
    pub(crate) colours: BTreeMap<String, String>,
    pub(crate) figures: BTreeMap<String, Vec<Shape>>,
    #[serde(rename = "picture")]
    pub(crate) pictures: Vec<Recipe>,
    /// The pictures on the back of the box.
    pub(crate) back: Vec<Illustration>,
    #[serde(rename = "plate")]
    pub(crate) plates: Vec<Plate>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Controls {
    pub stick: String,
    pub buttons: Vec<String>,
}

/// How to get a picture, or a series of them, from the cartridge.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    pub name: String,
    /// An earlier picture to go on from, in place of power-on.
    pub from: Option<String>,
    pub script: String,
    pub count: Option<usize>,
    /// What to do between the pictures of a series. `script` runs on a copy of the console.
    #[serde(default)]
    pub next: String,
}

/// A picture, or every picture of a series, with its words.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Illustration {
    pub picture: String,
    #[serde(default)]
    pub caption: String,
    #[serde(default)]
    pub notes: Vec<Note>,
}

/// A numbered remark on a place in a picture.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Note {
    pub at: [f32; 2],
    pub text: String,
}

/// A group of pictures in the manual.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Plate {
    /// The heading that it goes in front of. Without one, it follows the text.
    pub before: Option<String>,
    pub title: String,
    pub text: String,
    pub columns: Option<usize>,
    /// The part of the screen to show: x, y, width and height, as on the overlay.
    pub crop: Option<[f32; 4]>,
    pub show: Vec<Illustration>,
}

impl Design {
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    pub fn tagline(&self) -> &str {
        &self.tagline
    }

    pub fn from_toml(text: &str) -> Result<Self> {
        let plainly = |error| anyhow!(rotor_wording::plain(error));
        let version: Version = toml::from_str(text).map_err(plainly)?;
        let format = version.format.unwrap_or(1);
        ensure!(
            format == 1,
            "the print file has format {format}, and this release reads only format 1"
        );

        let design: Design = toml::from_str(text).map_err(plainly)?;
        design.check_words()?;
        ensure!(
            design.plates.len() <= MOST_PLATES,
            "the limit is {MOST_PLATES} plates"
        );
        for (number, plate) in (1..).zip(&design.plates) {
            plate
                .check()
                .map_err(|cause| anyhow!("plate {number}: {cause}"))?;
        }
        Ok(design)
    }

    /// The names of the games that a collection holds.
    pub fn games(&self) -> &[String] {
        &self.games
    }

    /// Keeps the colours and figures that its art takes from this overlay, whichever is printed.
    pub fn borrow_from(&mut self, overlay: &Overlay) {
        if let Artwork::Sheet(sheet) = overlay.artwork() {
            self.borrowed = sheet.figures().clone();
        }
    }

    /// For a manual that has other headings than the design expects.
    pub fn put_plates_last(&mut self) {
        for plate in &mut self.plates {
            plate.before = None;
        }
    }

    /// Drops the plates that show this picture.
    pub fn leave_out(&mut self, picture: &str) {
        self.plates.retain(|plate| !plate.shows(picture));
    }

    /// For a pack's own print file, beside its game's overlay. A title then replaces that logo.
    pub fn disown_logo(&mut self) {
        self.lacks_logo = self.title.is_some() && !self.figures.contains_key("logo");
    }

    /// For other levels on this game's engine. It keeps the look, the controls, the small print
    /// and any chart of the levels, and drops whatever tells of the game's own.
    pub fn for_pack(mut self, title: &str, credit: &str, levels: usize) -> Self {
        let steps = self.steps_to_chart(levels);
        let chart = steps.last();
        self.plates
            .retain(|plate| chart.is_some_and(|chart| plate.shows(&chart.name)));

        // The box shows the first pictures, and the steps to the chart are not posed for that.
        let mut pictures = usual_recipes("the pack's ");
        pictures.extend(steps);

        Design {
            tagline: title.into(),
            credit: credit.into(),
            title: Some(title.into()),
            blurb: format!("New levels for {}.", self.title.unwrap_or_default()),
            notice: format!("{} The levels here are this pack's own.", self.notice),
            is_pack: true,
            controls: self.controls,
            colours: self.colours,
            figures: self.figures,
            pictures,
            plates: self.plates,
            ..Design::default()
        }
    }

    /// The series of every level's picture, after the pictures that it goes on from.
    fn steps_to_chart(&self, levels: usize) -> Vec<Recipe> {
        let chart = self.pictures.iter().find(|recipe| recipe.count.is_some());
        let Some(chart) = chart.filter(|_| levels > 0) else {
            return Vec::new();
        };

        let mut steps = vec![Recipe {
            count: Some(levels),
            ..chart.clone()
        }];
        for earlier in self.pictures.iter().rev() {
            if steps[0].from.as_ref() == Some(&earlier.name) {
                steps.insert(0, earlier.clone());
            }
        }
        steps
    }

    /// The words that are drawn in our own letters.
    pub(crate) fn lettered(&self) -> impl Iterator<Item = &str> {
        self.lines()
            .into_iter()
            .map(|(_, text)| text)
            .chain([self.blurb.as_str(), self.notice.as_str()])
    }

    /// The short texts, each with its key.
    fn lines(&self) -> Vec<(&'static str, &str)> {
        let mut lines = vec![("credit", &self.credit), ("tagline", &self.tagline)];
        lines.extend(self.title.iter().map(|title| ("title", title)));
        lines.extend(self.features.iter().map(|text| ("features", text)));
        lines.extend(self.back.iter().map(|shown| ("caption", &shown.caption)));
        if let Some(controls) = &self.controls {
            lines.push(("stick", &controls.stick));
            lines.extend(controls.buttons.iter().map(|text| ("buttons", text)));
        }
        let as_str = lines.into_iter().map(|(key, text)| (key, text.as_str()));
        as_str.collect()
    }

    /// Longer texts would have to be too small to read.
    fn check_words(&self) -> Result<()> {
        let check_length = |key: &str, text: &str, most: usize| {
            let count = text.chars().count();
            ensure!(
                count <= most,
                "`{key}` has {count} letters, and the limit is {most}"
            );
            Ok(())
        };
        for (key, text) in self.lines() {
            check_length(key, text, MOST_LETTERS_IN_LINE)?;
        }
        check_length("blurb", &self.blurb, MOST_LETTERS_IN_PARAGRAPH)?;
        check_length("notice", &self.notice, MOST_LETTERS_IN_PARAGRAPH)?;

        ensure!(
            self.features.len() <= MOST_FEATURES,
            "the box has room for {MOST_FEATURES} `features`"
        );
        ensure!(
            self.back.len() <= MOST_ON_BACK,
            "the `back` of the box has room for {MOST_ON_BACK} pictures"
        );
        ensure!(
            self.games.len() <= MOST_ON_BACK,
            "the box has room for {MOST_ON_BACK} `games`"
        );
        let buttons = self.controls.as_ref().map(|controls| &controls.buttons);
        ensure!(
            buttons.map_or(0, Vec::len) <= 4,
            "the controller has only four `buttons`"
        );
        Ok(())
    }
}

impl Plate {
    fn shows(&self, picture: &str) -> bool {
        self.show.iter().any(|shown| shown.picture == picture)
    }

    fn check(&self) -> Result<()> {
        ensure!(
            (1..=MOST_COLUMNS).contains(&self.columns.unwrap_or(1)),
            "`columns` is from 1 to {MOST_COLUMNS}"
        );

        let is_on_screen =
            |[x, y]: [f32; 2]| (0.0..=SHEET_MM[0]).contains(&x) && (0.0..=SHEET_MM[1]).contains(&y);
        if let Some([x, y, width, height]) = self.crop {
            ensure!(
                is_on_screen([x, y])
                    && is_on_screen([x + width, y + height])
                    && width.min(height) >= SMALLEST_CROP_MM,
                "`crop` must lie on the screen of 163 by 209 mm, and be at least 5 mm each way"
            );
        }
        ensure!(
            self.show
                .iter()
                .all(|shown| shown.notes.len() <= MOST_NOTES),
            "a picture has room for {MOST_NOTES} `notes`"
        );
        for note in self.show.iter().flat_map(|shown| &shown.notes) {
            ensure!(
                is_on_screen(note.at),
                "the note \"{}\" is not on the screen of 163 by 209 mm",
                note.text
            );
        }
        Ok(())
    }
}

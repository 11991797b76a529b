//! Plays the cartridge by the design's scripts, and keeps what the beam drew.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use vectrex_harness::{Player, Script, Session, Step, Stroke};

use crate::design::{Design, Illustration, Recipe};

/// Twenty minutes of play.
const MOST_FRAMES: u32 = 60_000;
const MOST_PICTURES: usize = 200;

/// Most games have a title, and start at a press of button 4 or two.
const USUAL_SCRIPTS: [&str; 3] = [
    "wait until boot\nwait 2s",
    "press 4\nwait 2s",
    "press 4\nwait 4s\nhold right for 10\npress 4\nwait 10",
];

pub(crate) type Picture = Vec<Stroke>;

pub(crate) struct Pictures {
    series: BTreeMap<String, Vec<Picture>>,
    /// What the back of the box shows. There is always at least one.
    pub back: Vec<Illustration>,
}

impl Pictures {
    pub fn take(design: &Design, power_on: Session) -> Result<Self> {
        let recipes = match design.pictures.as_slice() {
            [] => usual_recipes(""),
            recipes => recipes.to_vec(),
        };

        let mut camera = Camera::default();
        let mut sessions: BTreeMap<&str, Session> = BTreeMap::new();
        let mut series = BTreeMap::new();
        for recipe in &recipes {
            let name = &recipe.name;
            ensure!(
                !series.contains_key(name),
                "two pictures have the name `{name}`"
            );
            let start = match &recipe.from {
                Some(from) => sessions.get(from.as_str()).with_context(|| {
                    format!("picture `{name}`: no picture before it has the name `{from}`")
                })?,
                None => &power_on,
            };
            let (pictures, last) = camera
                .take_series(recipe, start.clone())
                .with_context(|| format!("picture `{name}`"))?;
            sessions.insert(name, last);
            series.insert(name.clone(), pictures);
        }

        let in_manual = design.plates.iter().flat_map(|plate| &plate.show);
        let mut shown_count = 0;
        for Illustration { picture, .. } in design.back.iter().chain(in_manual) {
            let shown = series.get(picture);
            let shown = shown.with_context(|| format!("no picture has the name `{picture}`"))?;
            shown_count += shown.len();
        }
        ensure!(
            shown_count <= MOST_PICTURES,
            "the limit is {MOST_PICTURES} pictures"
        );

        let mut back = design.back.clone();
        if back.is_empty() {
            // The last is the likeliest to show play, and the first on the back is the cover's.
            for Recipe { name, .. } in recipes.iter().take(3).rev() {
                let is_like =
                    |shown: &Illustration| look_alike(&series[&shown.picture][0], &series[name][0]);
                if !back.iter().any(is_like) {
                    back.push(Illustration {
                        picture: name.clone(),
                        ..Illustration::default()
                    });
                }
            }
        }
        Ok(Pictures { series, back })
    }

    /// [`Pictures::take`] has checked every name that the design shows.
    pub fn of(&self, shown: &Illustration) -> &[Picture] {
        &self.series[&shown.picture]
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (name, pictures) in &self.series {
            if pictures.iter().any(Vec::is_empty) {
                warnings.push(format!(
                    "the screen is dark in picture `{name}`: a print file's `[[picture]]` says \
                     when to take it"
                ));
            }
        }
        warnings
    }
}

impl Design {
    /// The picture on the front of the box. This plays only the scripts that lead to it.
    pub fn cover(&self, mut session: Session) -> Result<Vec<Stroke>> {
        let shown = self.back.first().context("the design has no `back`")?;

        // A picture goes on from one that is before it.
        let mut wanted = Some(&shown.picture);
        let mut chain = Vec::new();
        for recipe in self.pictures.iter().rev() {
            if wanted == Some(&recipe.name) {
                chain.push(recipe);
                wanted = recipe.from.as_ref();
            }
        }

        let mut camera = Camera::default();
        for recipe in chain.into_iter().rev() {
            (_, session) = camera.take_series(recipe, session)?;
        }
        Ok(session.strokes().to_vec())
    }
}

/// Whether nine tenths of each one's lines are in the other.
fn look_alike(first: &Picture, second: &Picture) -> bool {
    let ends = |stroke: &Stroke| [stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y];
    let known: HashSet<_> = first.iter().map(ends).collect();
    let shared = second.iter().filter(|stroke| known.contains(&ends(stroke)));
    10 * shared.count() >= 9 * first.len().max(second.len())
}

/// Their names start with `prefix`.
pub(crate) fn usual_recipes(prefix: &str) -> Vec<Recipe> {
    let mut recipes: Vec<Recipe> = Vec::new();
    for (name, script) in ["title", "start", "play"].into_iter().zip(USUAL_SCRIPTS) {
        recipes.push(Recipe {
            name: format!("{prefix}{name}"),
            from: recipes.last().map(|recipe| recipe.name.clone()),
            script: script.into(),
            count: None,
            next: String::new(),
        });
    }
    recipes
}

/// Runs scripts, and counts what they cost.
#[derive(Default)]
struct Camera {
    frames: u32,
    pictures: usize,
}

impl Camera {
    /// Gives the console as it was at the last picture, too.
    fn take_series(&mut self, recipe: &Recipe, start: Session) -> Result<(Vec<Picture>, Session)> {
        let count = recipe.count.unwrap_or(1);
        ensure!(count > 0, "`count` is at least 1");
        self.pictures = self.pictures.saturating_add(count);
        ensure!(
            self.pictures <= MOST_PICTURES,
            "the limit is {MOST_PICTURES} pictures"
        );

        let mut pictures = Vec::new();
        let mut trunk = start;
        loop {
            let mut branch = trunk.clone();
            self.run(&recipe.script, &mut branch).context("`script`")?;
            pictures.push(branch.strokes().to_vec());
            if pictures.len() == count {
                return Ok((pictures, branch));
            }
            self.run(&recipe.next, &mut trunk).context("`next`")?;
        }
    }

    fn run(&mut self, script: &str, session: &mut Session) -> Result<()> {
        let mut player = Player::new(script.parse::<Script>()?);
        loop {
            match player.advance(session)? {
                Step::Done => return Ok(()),
                Step::Frame => {
                    self.frames += 1;
                    ensure!(
                        self.frames <= MOST_FRAMES,
                        "the limit is 20 minutes of play for all the pictures"
                    );
                    session.next_frame();
                }
                Step::Print(_) => {}
                _ => bail!("the picture is taken where the script ends, so it has no `screenshot`"),
            }
        }
    }
}

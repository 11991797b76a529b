//! What would keep a sound level's pack from being shared, as far as that can be told at once.

use rotor_levels::{Credits, Game};
use rotor_puzzle::{Board, Level, Subject, find_twins};
use serde::Deserialize;

use super::draft::Draft;
use super::remark::Remark;

#[derive(Deserialize)]
pub struct DraftPack {
    title: String,
    author: String,
    drafts: Vec<Draft>,
    /// The one that is being edited.
    index: usize,
}

impl DraftPack {
    pub fn clashes(&self) -> Vec<Remark> {
        [self.twin(), self.credits(), self.count()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn twin(&self) -> Option<Remark> {
        let own = board_of(self.drafts.get(self.index)?)?;
        let is_twin = |other: Board| !find_twins(&[Some(&own), Some(&other)]).is_empty();
        let mut others = self
            .drafts
            .iter()
            .enumerate()
            .filter(|&(index, _)| index != self.index);
        let (index, twin) = others.find(|(_, draft)| board_of(draft).is_some_and(is_twin))?;

        let message = format!(
            "this is the same puzzle as level {} of this pack, “{}”, and a pack cannot have both; \
             change how the rotors join, or remove one of the two",
            index + 1,
            twin.name()
        );
        Some(Remark::problem(message, Subject::Board))
    }

    fn count(&self) -> Option<Remark> {
        let game = match self.drafts.first()? {
            Draft::Rotor(_) => Game::Rotor,
            Draft::Labyrinth(_) => Game::Labyrinth,
        };
        let error = game.check_level_count(self.drafts.len()).err()?;
        let message = format!("the pack has {error}; remove some");
        Some(Remark::problem(message, Subject::Key("levels")))
    }

    fn credits(&self) -> Option<Remark> {
        let (key, error) = match Credits::new(&self.title, "") {
            Err(error) => ("title", error),
            Ok(_) => ("author", Credits::new(&self.title, &self.author).err()?),
        };
        Some(Remark::problem(error.to_string(), Subject::Key(key)))
    }
}

fn board_of(draft: &Draft) -> Option<Board> {
    Some(Level::parse(draft.to_file().as_bytes()).ok()?.board)
}

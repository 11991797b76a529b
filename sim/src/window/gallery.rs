//! The screens that the menu shows: the bundled games, the states, and the game being played.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;
use rotor_cart::{BIOS, GAMES, Game, PAPERS};
use rotor_print::Design;
use vectrex_display::{Image, Look, Overlay, Sheet, Tube};
use vectrex_emulator::Stroke;
use vectrex_harness::Session;

use super::menu::{Blurb, Picture};

/// A picture less high than this is drawn at twice the size and reduced, to keep its lines fine.
const SMALL: usize = 500;

/// All that a screen is drawn from.
#[derive(Clone, Default)]
pub struct Scene {
    pub strokes: Vec<Stroke>,
    pub look: Look,
    pub overlay: Option<Arc<Overlay>>,
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.strokes == other.strokes && self.look == other.look && self.has_overlay(&other.overlay)
    }
}

impl Scene {
    /// Whether it has this very one, which is quick to tell.
    pub fn has_overlay(&self, overlay: &Option<Arc<Overlay>>) -> bool {
        self.overlay.as_ref().map(Arc::as_ptr) == overlay.as_ref().map(Arc::as_ptr)
    }
}

#[derive(Default)]
pub struct Gallery {
    games: Vec<Blurb>,
    /// The games are played to their pictures on a thread, so that the menu opens at once.
    covers: Option<Receiver<(Picture, Scene)>>,
    scenes: HashMap<Picture, Scene>,
    /// Each at the size that it was last asked for.
    images: HashMap<Picture, Image>,
    /// Fitting an overlay is slow, and the nine states share one.
    tube: Option<(Tube, Option<Arc<Overlay>>)>,
    has_changed: bool,
}

fn design_of(game: &Game) -> Design {
    let papers = PAPERS.iter().find(|papers| papers.name == game.name);
    let design = papers.and_then(|papers| Design::from_toml(papers.design).ok());
    design.unwrap_or_default()
}

/// The picture that is on the game's box.
fn cover(game: &Game, design: &Design) -> Result<Scene> {
    let sheet = game.overlay.map(Sheet::from_toml).transpose()?;
    Ok(Scene {
        strokes: design.cover(Session::new(game.rom, BIOS)?)?,
        look: Look::default(),
        overlay: sheet.map(|sheet| Arc::new(sheet.into())),
    })
}

impl Gallery {
    /// For when the menu opens.
    pub fn prepare(&mut self) {
        if self.covers.is_some() {
            return;
        }
        let designs: Vec<Design> = GAMES.iter().map(design_of).collect();
        for (game, design) in GAMES.iter().zip(&designs) {
            self.games.push(Blurb {
                title: design.title().unwrap_or(game.name).into(),
                tagline: design.tagline().into(),
            });
        }

        let (sender, receiver) = mpsc::channel();
        self.covers = Some(receiver);
        thread::spawn(move || {
            for (index, (game, design)) in GAMES.iter().zip(&designs).enumerate() {
                let scene = cover(game, design).unwrap_or_default();
                sender.send((Picture::Game(index), scene)).ok();
            }
        });
    }

    pub fn games(&self) -> &[Blurb] {
        &self.games
    }

    pub fn set(&mut self, picture: Picture, scene: Scene) {
        if self.scenes.get(&picture) != Some(&scene) {
            self.scenes.insert(picture, scene);
            self.images.remove(&picture);
            self.has_changed = true;
        }
    }

    /// Whether any picture has changed since the last call.
    pub fn take_changes(&mut self) -> bool {
        while let Some(Ok((picture, scene))) = self.covers.as_ref().map(Receiver::try_recv) {
            self.set(picture, scene);
        }
        std::mem::take(&mut self.has_changed)
    }

    /// None if it is not ready.
    pub fn image(&mut self, picture: Picture, height: usize) -> Option<Image> {
        if let Some(image) = self.images.get(&picture)
            && image.height == height
        {
            return Some(image.clone());
        }

        let scene = self.scenes.get(&picture)?;
        let drawn_height = if height < SMALL { 2 * height } else { height };
        self.tube.take_if(|(tube, overlay)| {
            tube.image().height != drawn_height || !scene.has_overlay(overlay)
        });
        let (tube, _) = self.tube.get_or_insert_with(|| {
            let tube = Tube::with(drawn_height, scene.look, scene.overlay.as_deref());
            (tube, scene.overlay.clone())
        });
        tube.set_look(scene.look);

        let drawn = tube.draw(&scene.strokes);
        let image = if height < SMALL {
            drawn.halved()
        } else {
            drawn.clone()
        };
        self.images.insert(picture, image.clone());
        Some(image)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bundled_game_has_a_cover_and_a_tagline() {
        for game in GAMES {
            let design = design_of(game);
            let scene = cover(game, &design).unwrap();
            assert!(
                scene.strokes.len() > 50 && scene.overlay.is_some(),
                "{}",
                game.name
            );
            assert!(!design.tagline().is_empty(), "{}", game.name);
        }
    }
}

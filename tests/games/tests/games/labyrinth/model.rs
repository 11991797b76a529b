//! The rules on a grid of letters, written apart from both the cartridge and the solver.

use rotor_levels::labyrinth::screen::{Picture, Place, Rating, beside};
use rotor_puzzle::Direction;
use rotor_puzzle::labyrinth::{Action, Labyrinth, letter_for};

#[derive(Clone)]
pub struct Model {
    pub picture: Picture,
    diamonds: usize,
    par: usize,
    before_slides: Vec<Picture>,
}

fn diamonds_in(picture: &Picture) -> usize {
    picture.tiles.concat().concat().matches('*').count()
}

impl Model {
    pub fn of(level: &Labyrinth) -> Self {
        let picture = Picture::at_start(level);
        Self {
            diamonds: diamonds_in(&picture),
            par: level.par.unwrap(),
            picture,
            before_slides: Vec::new(),
        }
    }

    /// Empty beyond the wall.
    pub fn tile(&self, (row, column): Place) -> &str {
        let row = self.picture.tiles.get(row as usize);
        row.and_then(|row| row.get(column as usize))
            .map_or("", |tile| tile)
    }

    fn set_tile(&mut self, (row, column): Place, tile: String) {
        self.picture.tiles[row as usize][column as usize] = tile;
    }

    fn is_joined(&self, from: Place, way: Direction) -> bool {
        self.tile(from).contains(letter_for(way))
            && self
                .tile(beside(from, way))
                .contains(letter_for(way.opposite()))
    }

    pub fn slides(&self) -> usize {
        self.before_slides.len()
    }

    pub fn hole(&self) -> Place {
        let mut places = (0..4).flat_map(|row| (0..4).map(move |column| (row, column)));
        places.find(|&place| self.tile(place) == ".").unwrap()
    }

    pub fn ways_to_slide(&self) -> Vec<Direction> {
        let has_tile = |way: &Direction| !self.tile(beside(self.hole(), way.opposite())).is_empty();
        Direction::ALL.into_iter().filter(has_tile).collect()
    }

    pub fn rooms_within_reach(&self) -> Vec<Place> {
        let mut rooms = Vec::new();
        let mut waiting = vec![self.picture.player];
        while let Some(room) = waiting.pop() {
            if !rooms.contains(&room) {
                rooms.push(room);
                let ways = Direction::ALL
                    .into_iter()
                    .filter(|&way| self.is_joined(room, way));
                waiting.extend(ways.map(|way| beside(room, way)));
            }
        }
        rooms.sort();
        rooms
    }

    /// Returns whether the player has walked out.
    pub fn act(&mut self, action: Action) -> bool {
        match action {
            Action::Walk(way) => return self.walk(way),
            Action::Slide(way) => self.slide(way),
        }
        false
    }

    fn walk(&mut self, way: Direction) -> bool {
        let from = self.picture.player;
        if self.is_joined(from, way) {
            let to = beside(from, way);
            self.set_tile(to, self.tile(to).replace('*', ""));
            self.picture.player = to;
        }
        self.picture.exit == (from, way) && self.tile(from).contains(letter_for(way))
    }

    fn slide(&mut self, way: Direction) {
        let hole = self.hole();
        let from = beside(hole, way.opposite());
        if self.tile(from).is_empty() {
            return;
        }

        self.before_slides.push(self.picture.clone());
        self.set_tile(hole, self.tile(from).into());
        self.set_tile(from, ".".into());
        if self.picture.player == from {
            self.picture.player = hole;
        }
    }

    pub fn undo(&mut self) {
        if let Some(picture) = self.before_slides.pop() {
            self.picture = picture;
        }
    }

    pub fn rating(&self) -> Rating {
        let taken = self.diamonds - diamonds_in(&self.picture);
        let percent = 100 * taken / self.diamonds;
        Rating {
            stars: 1 + usize::from(percent >= 50) + usize::from(percent == 100),
            taken,
            diamonds: self.diamonds,
            slides: self.slides(),
            par: self.par,
            score: 20 * 2usize.pow(taken as u32) / self.slides().max(1),
        }
    }
}

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use rotor_puzzle::Direction::{self, *};
use rotor_puzzle::labyrinth::Action::{self, *};
use rotor_puzzle::labyrinth::{Labyrinth, NoEscape};
use rotor_puzzle::{Budget, GaveUp, ProblemKind, Report};

use crate::{HOUSE, seeded};

/// This sample of format 1 must always open.
const FORMAT_1: &str =
    "name = 'Step'\ntiles = ['E EW .', '# # we']\nstart = [1, 1]\nexit = 'E 1'\nversion = 1\n";
const PORCH: &str =
    "name = 'Porch'\ntiles = ['E ESW EW', 'NW N #', 'ES # .']\nstart = [2, 2]\nexit = 'E 1'\n";

fn prove(file: &[u8]) -> Result<Report, GaveUp> {
    assert!(Labyrinth::claims(file));
    Labyrinth::prove(file, &Budget::untimed())
}

fn parse(file: &str) -> Labyrinth {
    Labyrinth::parse(file.as_bytes()).unwrap()
}

#[test]
fn the_escape_takes_every_diamond_in_the_fewest_slides() {
    let escape = parse(FORMAT_1).escape(1000, &Budget::untimed()).unwrap();
    assert_eq!((escape.tile_moves(), escape.optimal), (1, true));
    assert!(
        escape.actions.contains(&Slide(Up))
            && escape.actions.ends_with(&[Walk(Right), Walk(Right)])
    );
}

#[test]
fn a_way_out_that_is_already_open_takes_no_slide() {
    let report = prove(
        FORMAT_1
            .replace("EW .", "EW EW")
            .replace("we", ".")
            .as_bytes(),
    )
    .unwrap();
    assert_eq!(
        (report.name.as_deref(), report.par, report.optimal),
        (Some("Step"), Some(0), Some(true))
    );
    let winding = "name = 'A'\ntiles = ['E EW EW WS', 'ES EW EW NW', 'NE EW EW EW', '# # # .']\n\
                   start = [1, 1]\nexit = 'E 3'";
    assert_eq!(
        parse(winding)
            .escape(1000, &Budget::untimed())
            .unwrap()
            .actions
            .len(),
        12
    );
}

#[test]
fn past_its_budget_the_search_says_that_fewer_may_do() {
    let outcomes = Vec::from_iter((1..200).map(|most| {
        parse(PORCH)
            .escape(most, &Budget::untimed())
            .map(|e| (e.tile_moves(), e.optimal))
    }));
    assert_eq!(outcomes[0], Err(NoEscape::TooManyStates));
    assert!(
        outcomes
            .iter()
            .any(|outcome| matches!(outcome, Ok((4.., false))))
    );
    assert_eq!(outcomes.last(), Some(&Ok((4, true))));
}

#[test]
fn a_diamond_that_no_path_meets_is_a_problem() {
    let report = prove(FORMAT_1.replace("we", "N").as_bytes()).unwrap();
    assert_eq!(
        (report.name.as_deref(), report.problems[0].kind, report.par),
        (Some("Step"), ProblemKind::NoWayOut, None)
    );
    assert!(
        !Labyrinth::claims(HOUSE.as_bytes()),
        "ROTOR's levels are not labyrinths"
    );
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    for (from, to, expected) in [
        (
            "Step",
            "A long, long name",
            "line 1: `name` must have 1 to 10",
        ),
        ("we", "X", "line 2: \"X\" is no tile"),
        ("# # we", "# we", "line 2: row 2 has 2 tiles"),
        ("EW .", "EW #", "line 2: 0 holes"),
        (
            "'E EW .', '# # we'",
            "'E E E E', 'E E E E', 'E E E E', 'E . # #'",
            "line 2: 12 diamonds",
        ),
        (
            "[1, 1]",
            "[1, 2]",
            "line 3: the start must be a tile with a path",
        ),
        ("[1, 1]", "[4, 1]", "line 3: the start's column is 4"),
        ("E 1", "é 1", "line 4: `exit` must be"),
        ("E 1", "N 0", "line 4: `exit` must be"),
        ("E 1", "S 4", "line 4: `exit` must be"),
        ("E 1", "E 3", "line 4: `exit` must be"),
    ] {
        let problems = prove(FORMAT_1.replacen(from, to, 1).as_bytes())
            .unwrap()
            .problems;
        assert!(problems[0].message.starts_with(expected), "{problems:?}");
    }
}

/// The rules one step at a time, on the words of a file of two rows, sharing nothing with the
/// solver.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Walker {
    tiles: Vec<String>,
    has_diamond: Vec<bool>,
    cell: usize,
}

fn letter(way: Direction) -> char {
    ['N', 'S', 'W', 'E'][way as usize]
}

impl Walker {
    fn beside(&self, cell: usize, way: Direction) -> Option<usize> {
        let columns = self.tiles.len() / 2;
        let (right, down) = [(0, -1), (0, 1), (-1, 0), (1, 0)][way as usize];
        let (column, row) = (
            (cell % columns).checked_add_signed(right)?,
            (cell / columns).checked_add_signed(down)?,
        );
        Some(row * columns + column).filter(|&to| column < columns && to < self.tiles.len())
    }

    fn after(&self, action: Action) -> Option<Self> {
        let mut next = self.clone();
        match action {
            Walk(way) => {
                next.cell = self.beside(self.cell, way)?;
                next.has_diamond[next.cell] = false;
                let (here, there) = (&self.tiles[self.cell], &self.tiles[next.cell]);
                (here.contains(letter(way)) && there.contains(letter(way.opposite())))
                    .then_some(next)
            }
            Slide(way) => {
                let hole = self.tiles.iter().position(|tile| tile == ".")?;
                let moved = self.beside(hole, way.opposite())?;
                next.tiles.swap(hole, moved);
                next.has_diamond.swap(hole, moved);
                next.cell = if self.cell == moved { hole } else { self.cell };
                Some(next)
            }
        }
    }

    fn can_leave(&self, (cell, way): (usize, Direction)) -> bool {
        self.cell == cell
            && self.tiles[cell].contains(letter(way))
            && !self.has_diamond.contains(&true)
    }

    fn fewest_slides(self, exit: (usize, Direction)) -> Option<usize> {
        let (mut queue, mut seen) = (VecDeque::from([(self, 0)]), HashSet::new());
        while let Some((walker, slides)) = queue.pop_front() {
            if walker.can_leave(exit) {
                return Some(slides);
            }
            for way in Direction::ALL
                .into_iter()
                .filter(|&way| seen.insert((walker.clone(), way as u8)))
            {
                walker
                    .after(Walk(way))
                    .into_iter()
                    .for_each(|next| queue.push_front((next, slides)));
                queue.extend(walker.after(Slide(way)).map(|next| (next, slides + 1)));
            }
        }
        None
    }
}

/// With the cartridge's spare columns to slide into, 9 would do.
#[test]
fn the_hole_stays_within_a_small_level() {
    let level = parse("name = 'A'\ntiles = ['N W', 'SEW .']\nstart = [1, 1]\nexit = 'W 1'");
    let tiles = ["N", "W", "SEW", "."].map(String::from).into();
    let fewest = Walker {
        tiles,
        has_diamond: vec![false, true, true, false],
        cell: 0,
    }
    .fewest_slides((0, Left));
    assert_eq!(
        (
            level.escape(1000, &Budget::untimed()).unwrap().tile_moves(),
            fewest
        ),
        (11, Some(11))
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn an_escape_is_legal_and_as_short_as_a_plain_search_finds(
        others in prop::collection::vec("#|[NESW]{2,4}|[NESW]{2,4}", 4),
        first in "[NESW]{2,4}",
        columns in 2..=3usize,
        hole in 1..4usize,
        exit in 0..4usize,
    ) {
        let mut tiles = [vec![first], others].concat();
        tiles.insert(hole, ".".into());
        tiles.truncate(2 * columns);

        let exits = [
            ("N 2", 1, Up),
            ("S 2", columns + 1, Down),
            ("W 2", columns, Left),
            ("E 2", 2 * columns - 1, Right),
        ];
        let (side, cell, way) = exits[exit];
        let rows = [tiles[..columns].join(" "), tiles[columns..].join(" ")];
        let text = format!("name = 'A'\ntiles = {rows:?}\nstart = [1, 1]\nexit = '{side}'");
        let level = parse(&text);

        let mut has_diamond = Vec::from_iter(tiles.iter().map(|tile| !"#.".contains(tile)));
        has_diamond[0] = false;
        let start = Walker { tiles, has_diamond, cell: 0 };

        let escape = level.escape(100_000, &Budget::untimed()).ok();
        let slides = escape.as_ref().map(|escape| escape.tile_moves());
        prop_assert_eq!(slides, start.clone().fewest_slides((cell, way)));

        if let Some(escape) = escape && let Some((&last, others)) = escape.actions.split_last() {
            let end = others.iter().try_fold(start, |walker, &action| walker.after(action));
            prop_assert!(last == Walk(way));
            prop_assert!(end.is_some_and(|walker| walker.can_leave((cell, way))));
        }
    }
}

#[test]
fn a_level_that_cannot_be_drawn_in_a_frame_is_a_problem() {
    let rows = [
        "NESW NESW NESW NESW",
        "NESW NESW NESW NESW",
        "NESW NESW NESW NESW",
        "# # # .",
    ];
    let file = format!("name = 'Crossings'\ntiles = {rows:?}\nstart = [1, 1]\nexit = 'E 1'");
    let report = prove(file.as_bytes()).unwrap();
    assert_eq!(
        (report.par, report.problems[0].kind),
        (Some(0), ProblemKind::Limit)
    );
}

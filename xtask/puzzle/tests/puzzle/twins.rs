use proptest::prelude::*;
use rotor_puzzle::find_twins;

use crate::{board, seeded};

#[test]
fn boards_that_only_look_alike_are_not_twins() {
    let ring = |cells: &[usize]| {
        Vec::from_iter((0..cells.len()).map(|i| vec![cells[i], cells[(i + 1) % cells.len()]]))
    };
    let necklace = board(6, &ring(&[1, 2, 3, 4, 5, 6]));
    let two_bracelets = board(6, &[ring(&[1, 2, 3]), ring(&[4, 5, 6])].concat());
    let swap_beside = board(6, &[vec![1, 2, 3, 4, 5, 6], vec![1, 2]]);
    let swap_across = board(6, &[vec![1, 2, 3, 4, 5, 6], vec![1, 3]]);
    let boards = [
        Some(&necklace),
        None,
        Some(&two_bracelets),
        Some(&swap_beside),
        Some(&swap_across),
        Some(&swap_beside),
    ];
    assert_eq!(find_twins(&boards), [(5, 3)]);
}

/// The least way to write a board of four cells, over every numbering and every way round each
/// rotor.
fn least_spelling(rotors: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let numberings = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let spelling = |names: [usize; 4]| {
        let ring = |ring: &Vec<usize>| {
            let forwards = Vec::from_iter(ring.iter().map(|cell| names[cell - 1]));
            let backwards = Vec::from_iter(forwards.iter().rev().copied());
            let from = |start: usize| {
                [&forwards, &backwards].map(|way| [&way[start..], &way[..start]].concat())
            };
            (0..ring.len()).flat_map(from).min().unwrap()
        };
        let mut rings = Vec::from_iter(rotors.iter().map(ring));
        rings.sort();
        rings
    };
    numberings
        .filter(|names| (0..4).all(|name| names.contains(&name)))
        .map(spelling)
        .min()
        .unwrap()
}

#[test]
fn twins_are_what_trying_every_numbering_finds() {
    let rings = "12 13 14 23 24 34 123 421 134 432 1234 1243 1324".split(' ');
    let rings = Vec::from_iter(
        rings.map(|ring| Vec::from_iter(ring.bytes().map(|digit| usize::from(digit - b'0')))),
    );
    let pairs = (0..13).flat_map(|first| (first..13).map(move |second| (first, second)));
    let picks = pairs.flat_map(|(a, b)| (b..13).map(move |c| vec![a, b, c]).chain([vec![a, b]]));
    let all = Vec::from_iter(
        picks.map(|picks| Vec::from_iter(picks.into_iter().map(|pick| rings[pick].clone()))),
    );

    let spellings = Vec::from_iter(all.iter().map(|rotors| least_spelling(rotors)));
    let original = |later: usize| {
        Some((
            later,
            spellings[..later]
                .iter()
                .position(|other| *other == spellings[later])?,
        ))
    };
    let boards = Vec::from_iter(all.iter().map(|rotors| board(4, rotors)));
    assert_eq!(
        find_twins(&Vec::from_iter(boards.iter().map(Some))),
        Vec::from_iter((0..all.len()).filter_map(original))
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_board_renumbered_mirrored_and_reordered_is_its_twin(
        rotors in prop::collection::vec(
            prop::sample::subsequence(Vec::from_iter(1..=9usize), 2..=6).prop_shuffle(),
            1..6,
        ),
        names in Just(Vec::from_iter(1..=9usize)).prop_shuffle(),
    ) {
        let disguise = |ring: &Vec<usize>| {
            let turned = ring[1..].iter().chain(&ring[..1]);
            turned.rev().map(|cell| names[cell - 1]).collect()
        };
        let disguised = board(9, &Vec::from_iter(rotors.iter().rev().map(disguise)));
        prop_assert_eq!(find_twins(&[Some(&board(9, &rotors)), Some(&disguised)]), [(1, 0)]);
    }
}

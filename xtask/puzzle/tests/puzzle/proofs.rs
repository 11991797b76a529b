use proptest::prelude::*;
use rotor_puzzle::{Budget, Direction, Kind, Level, Position, Report, Search, Solver, find_twins, prove};

use crate::{HOUSE, board, seeded};

const ROW: &str = "name = 'Row'\nseconds = 30\ncells = [[0,0],[1,0],[2,0],[3,0]]\nrotors = [[1,2],[2,3],[3,4]]\n";
const STORED: &str = include_str!("level-format-1.toml");

fn proved(file: &str, search: Search) -> Report {
    let level = Level::parse(file.as_bytes()).unwrap();
    prove(&level, &mut Solver::new(&level.board, Budget::default()), search)
}

#[track_caller]
fn expect(file: &str, kind: Kind, text: &str) {
    let problems = proved(file, Search::IfMissing).problems;
    assert!(problems.iter().any(|problem| problem.kind == kind && problem.message.contains(text)), "{problems:?}");
}

fn shape(cells: &str, rotors: &str) -> String {
    format!("name = 'Shape'\nseconds = 90\ncells = {cells}\nrotors = {rotors}\n")
}

fn row_of(count: usize) -> String {
    let rotors = Vec::from_iter((1..count).map(|cell| [cell, cell + 1]));
    shape(&format!("{:?}", Vec::from_iter((0..count).map(|x| [x, 0]))), &format!("{rotors:?}"))
}

#[test]
fn a_bare_file_is_given_a_par_fair_deals_and_a_coach() {
    let report = proved(HOUSE, Search::IfMissing);
    assert_eq!((&report.problems[..], report.order.as_deref(), report.diameter), (&[][..], Some("120"), Some(7)));
    let level = report.playable.unwrap();
    let mut deals = level.deals.positions(&level.board);
    for &deal in &deals {
        assert_eq!(Solver::new(&level.board, Budget::default()).solve(deal).unwrap().turns.len(), level.par);
        assert_eq!(level.board.play(deal, &level.coach.solution(&level.board, deal)), Position::SORTED);
    }
    deals.sort();
    deals.dedup();
    assert_eq!(deals.len(), 32);
}

#[test]
fn where_few_deals_exist_all_are_dealt() {
    // Of the orders of four numbers, five have four pairs out of order.
    assert_eq!(proved(&format!("{ROW}par = 4"), Search::IfMissing).deals, Some(5));
}

#[test]
fn the_margin_counts_turns_and_pushes_at_one_and_a_half_a_second() {
    // The one deal is the reversed row. Placing 4, 3 and 2 turns rotors 1 2 3 1 2 1: six turns and six pushes.
    let report = proved(&format!("{ROW}par = 6"), Search::IfMissing);
    assert_eq!((report.deals, report.margin), (Some(1), Some(30.0 - (6.0 + 6.0) / 1.5)));
}

#[test]
fn the_board_is_fitted_whatever_its_unit_and_origin() {
    let layout = |cells: &str| proved(&shape(cells, "[[1,2],[2,3],[3,4]]"), Search::IfMissing).playable.unwrap().layout;
    let fitted = layout("[[0,0],[1,0],[2,0],[3,0]]");
    assert_eq!(
        Vec::from_iter(fitted.cells.iter().map(|cell| (cell.x, cell.y))),
        [-105.0, -35.0, 35.0, 105.0].map(|x| (x, 0.0))
    );
    assert_eq!(layout("[[5000,7],[6000,7],[7000,7],[8000,7]]"), fitted);
}

#[test]
fn the_stick_goes_to_the_nearest_rotor_that_way_or_stays() {
    let cross = shape("[[1,0],[0,1],[1,1],[2,1],[1,2]]", "[[1,3],[2,3],[3,4],[3,5]]");
    let navigation = proved(&cross, Search::IfMissing).playable.unwrap().navigation;
    assert_eq!(Direction::ALL.map(|way| navigation.step(0, way)), [0, 3, 1, 2]);
    assert_eq!(navigation.route(1, 2), Some(vec![Direction::Right]));
}

#[test]
fn each_fault_of_form_is_named_with_what_to_change() {
    expect(&HOUSE.replace("40", "19"), Kind::TimeRange, "from 20 to 90");
    expect(&HOUSE.replace("40", "91"), Kind::TimeRange, "from 20 to 90");
    expect(&HOUSE.replace("seconds", "#"), Kind::TimeRange, "missing");
    expect(&HOUSE.replace("name", "#"), Kind::Format, "no name");
    expect(&HOUSE.replace("House", &"x".repeat(21)), Kind::Limit, "21 characters in `name`");
    expect(&format!("{HOUSE}lesson = '{}'", "x".repeat(27)), Kind::Limit, "at most 26");
    expect(
        &HOUSE.replace("[1, 3, 2]", "[1, 2, 3]"),
        Kind::Clockwise,
        "counter-clockwise (y points down); write it as [1, 3, 2]",
    );
    expect(&HOUSE.replace("[2, 3, 5, 4]", "[2, 3, 4, 5]"), Kind::Clockwise, "clockwise, as [2, 3, 5, 4]");
    expect(
        &ROW.replace("[1,2],[2,3]", "[1,2,3]"),
        Kind::Clockwise,
        "rotor 1 does not go once round its centre; its cells",
    );
    expect(&HOUSE.replace("[1, 3, 2], ", ""), Kind::LooseNumber, "cell 1 is on no rotor");
    expect(&HOUSE.replace("-0.866", "2"), Kind::ReadingOrder, "cell 2 reads before cell 1");
    expect(&ROW.replace("[0,0],[1,0]", "[1,0],[0,0]"), Kind::ReadingOrder, "cell 2 reads before cell 1");
    let mended = "`cells = [[0, 0], [1, 0], [2, 0], [3, 0]]` and `rotors = [[4, 1], [1, 2], [2, 3]]`";
    expect(&ROW.replace("[0,0],[1,0],[2,0],[3,0]", "[3,0],[0,0],[1,0],[2,0]"), Kind::ReadingOrder, mended);
    expect(&ROW.replace("[1,0]", "[0.01,0]"), Kind::Overlap, "numbers 1 and 2 overlap");
    expect(&shape("[[0,0],[0,0]]", "[[1,2]]"), Kind::Overlap, "numbers 1 and 2 overlap");
    expect(&ROW.replace("[3,4]", "[2,4]"), Kind::Overlap, "rotor 3 is drawn over number 3");
    expect(&row_of(9), Kind::Overlap, "rotor 1 has no room");
    expect(&shape("[[0,0],[1,0],[0,1],[1,1]]", "[[1,4],[2,3],[1,2]]"), Kind::Overlap, "rotors 1 and 2 are drawn over");
    expect(&format!("{}numerals = 'dice'", row_of(7)), Kind::Limit, "at most 6");
    expect(&row_of(17), Kind::Limit, "at most 16");
    expect(&shape("[[1,0],[2,0],[0,1],[3,1],[0,2],[3,2],[1.5,3]]", "[[1,2,4,6,7,5,3]]"), Kind::RotorSize, "7 cells");
    let spider = "[[0,0],[2.4,0],[0.7,0.7],[1.7,0.7],[0.7,1.7],[1.7,1.7],[0,2.4],[2.4,2.4]]";
    expect(&shape(spider, "[[1,3],[2,4],[3,4,6,5],[5,7],[6,8]]"), Kind::Navigation, "from rotor 1 to rotor 3");
}

#[test]
fn a_level_must_be_deep_enough_and_playable_in_time() {
    expect(&format!("{HOUSE}par = 2"), Kind::Deals, "too shallow");
    expect(&format!("{HOUSE}par = 8"), Kind::Deals, "set `par` to one of 3, 4, 5, 6, 7");
    expect(&shape("[[0,0],[1,0],[0,1],[1,1]]", "[[1,2,4,3]]"), Kind::Deals, "too shallow");
    let window =
        shape("[[0,0],[1,0],[2,0],[0,1],[1,1],[2,1],[0,2],[1,2],[2,2]]", "[[1,2,5,4],[2,3,6,5],[4,5,8,7],[5,6,9,8]]");
    let needed = 90.0 - proved(&window, Search::IfMissing).margin.unwrap();
    let enough = (needed / 0.9).ceil() as usize;
    expect(
        &window.replace("90", &(enough - 1).to_string()),
        Kind::TooSlow,
        &format!("set `seconds` to {enough} or more"),
    );
    assert_eq!(proved(&window.replace("90", &enough.to_string()), Search::IfMissing).problems, []);
}

#[test]
fn stored_findings_are_verified_and_can_be_renewed() {
    let seeds = STORED.lines().find(|line| line.starts_with("deals")).unwrap();
    let first_seed = &seeds[9..seeds.find(',').unwrap()];
    for (from, to, kind, text) in [
        ("par = 5", "par = 4", Kind::Deals, "is 5 turns from sorted, but par is 4"),
        (seeds, &format!("deals = [{first_seed}]")[..], Kind::Deals, "1 deals, of 32 needed"),
        (seeds, &format!("deals = [{first_seed}, {first_seed}]")[..], Kind::Deals, "repeats an earlier one"),
        ("scramble = ", "scramble = 6 # ", Kind::Deals, "a scramble of 6 turns"),
        ("\"2+\"", "\"1+ 1-\"", Kind::Coach, "do not bring it home"),
        ("\"2+\"", "\"9+\"", Kind::Coach, "do not bring it home"),
    ] {
        let file = STORED.replacen(from, to, 1);
        expect(&file, kind, text);
        expect(&file, kind, "cargo xtask levels --write");
        assert_eq!(proved(&file, Search::IfOutdated).problems, []);
    }
    let mut level = Level::parse(STORED.as_bytes()).unwrap();
    level.found.as_mut().unwrap().coach.stages.pop();
    let problems = prove(&level, &mut Solver::new(&level.board, Budget::default()), Search::IfMissing).problems;
    assert!(problems[0].message.starts_with("the coach knows 60 of the 120 positions"), "{problems:?}");
}

#[test]
fn boards_that_only_look_alike_are_not_twins() {
    let ring = |cells: &[usize]| Vec::from_iter((0..cells.len()).map(|i| vec![cells[i], cells[(i + 1) % cells.len()]]));
    let necklace = board(6, &ring(&[1, 2, 3, 4, 5, 6]));
    let two_bracelets = board(6, &[ring(&[1, 2, 3]), ring(&[4, 5, 6])].concat());
    let swap_beside = board(6, &[vec![1, 2, 3, 4, 5, 6], vec![1, 2]]);
    let swap_across = board(6, &[vec![1, 2, 3, 4, 5, 6], vec![1, 3]]);
    let boards =
        [Some(&necklace), None, Some(&two_bracelets), Some(&swap_beside), Some(&swap_across), Some(&swap_beside)];
    assert_eq!(find_twins(&boards), [(5, 3)]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_board_renumbered_mirrored_and_reordered_is_its_twin(
        rotors in prop::collection::vec(prop::sample::subsequence(Vec::from_iter(1..=9usize), 2..=6).prop_shuffle(), 1..6),
        names in Just(Vec::from_iter(1..=9usize)).prop_shuffle(),
    ) {
        let disguise = |ring: &Vec<usize>| ring[1..].iter().chain(&ring[..1]).rev().map(|cell| names[cell - 1]).collect();
        let disguised = board(9, &Vec::from_iter(rotors.iter().rev().map(disguise)));
        prop_assert_eq!(find_twins(&[Some(&board(9, &rotors)), Some(&disguised)]), [(1, 0)]);
    }
}

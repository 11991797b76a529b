//! What a level's file alone shows: its form, its layout and the stick's ways.

use rotor_puzzle::{Direction, Navigation, Point, ProblemKind, Search};

use crate::{HOUSE, ROW, WINDOW, expect, proved, row_of, shape};

#[test]
fn the_board_is_fitted_whatever_its_unit_and_origin() {
    let layout = |cells: &str| {
        proved(&shape(cells, "[[1,2],[2,3],[3,4]]"), Search::IfMissing)
            .playable
            .unwrap()
            .layout
    };
    let fitted = layout("[[0,0],[1,0],[2,0],[3,0]]");
    assert_eq!(
        Vec::from_iter(fitted.cells.iter().map(|cell| (cell.x, cell.y))),
        [-105.0, -35.0, 35.0, 105.0].map(|x| (x, 0.0))
    );
    assert_eq!(layout("[[5000,7],[6000,7],[7000,7],[8000,7]]"), fitted);
}

#[test]
fn the_stick_goes_to_the_nearest_rotor_that_way_or_stays() {
    let cross = shape(
        "[[1,0],[0,1],[1,1],[2,1],[1,2]]",
        "[[1,3],[2,3],[3,4],[3,5]]",
    );
    let navigation = proved(&cross, Search::IfMissing)
        .playable
        .unwrap()
        .navigation;
    assert_eq!(
        Direction::ALL.map(|way| navigation.step(0, way)),
        [0, 3, 1, 2]
    );
    assert_eq!(navigation.route(1, 2), Some(vec![Direction::Right]));
}

#[test]
fn each_fault_of_form_is_named_with_what_to_change() {
    expect(
        &HOUSE.replace("40", "19"),
        ProblemKind::TimeRange,
        "from 20 to 90",
    );
    expect(
        &HOUSE.replace("40", "91"),
        ProblemKind::TimeRange,
        "from 20 to 90",
    );
    expect(
        &HOUSE.replace("seconds", "#"),
        ProblemKind::TimeRange,
        "missing",
    );
    expect(&HOUSE.replace("name", "#"), ProblemKind::Format, "no name");
    expect(
        &HOUSE.replace("House", &"x".repeat(21)),
        ProblemKind::Limit,
        "21 characters in `name`",
    );
    expect(
        &format!("{HOUSE}lesson = '{}'", "x".repeat(27)),
        ProblemKind::Limit,
        "at most 26",
    );
    expect(
        &HOUSE.replace("[1, 3, 2]", "[1, 2, 3]"),
        ProblemKind::Clockwise,
        "counter-clockwise (y points down); write it as [1, 3, 2]",
    );
    expect(
        &HOUSE.replace("[2, 3, 5, 4]", "[2, 3, 4, 5]"),
        ProblemKind::Clockwise,
        "clockwise, as [2, 3, 5, 4]",
    );
    expect(
        &ROW.replace("[1,2],[2,3]", "[1,2,3]"),
        ProblemKind::Clockwise,
        "rotor 1 does not go once round its centre; its cells",
    );
    expect(
        &HOUSE.replace("[1, 3, 2], ", ""),
        ProblemKind::LooseNumber,
        "cell 1 is on no rotor",
    );
    expect(
        &HOUSE.replace("-0.866", "2"),
        ProblemKind::ReadingOrder,
        "cell 2 reads before cell 1",
    );
    expect(
        &ROW.replace("[0,0],[1,0]", "[1,0],[0,0]"),
        ProblemKind::ReadingOrder,
        "cell 2 reads before cell 1",
    );
    let mended =
        "`cells = [[0, 0], [1, 0], [2, 0], [3, 0]]` and `rotors = [[4, 1], [1, 2], [2, 3]]`";
    expect(
        &ROW.replace("[0,0],[1,0],[2,0],[3,0]", "[3,0],[0,0],[1,0],[2,0]"),
        ProblemKind::ReadingOrder,
        mended,
    );
    expect(
        &ROW.replace("[1,0]", "[0.01,0]"),
        ProblemKind::Overlap,
        "numbers 1 and 2 overlap",
    );
    expect(
        &shape("[[0,0],[0,0]]", "[[1,2]]"),
        ProblemKind::Overlap,
        "numbers 1 and 2 overlap",
    );
    expect(
        &ROW.replace("[3,4]", "[2,4]"),
        ProblemKind::Overlap,
        "rotor 3 is drawn over number 3",
    );
    expect(&row_of(9), ProblemKind::Overlap, "rotor 1 has no room");
    expect(
        &shape("[[0,0],[1,0],[0,1],[1,1]]", "[[1,4],[2,3],[1,2]]"),
        ProblemKind::Overlap,
        "rotors 1 and 2 are drawn over",
    );
    expect(
        &format!("{}numerals = 'dice'", row_of(7)),
        ProblemKind::Limit,
        "at most 6",
    );
    expect(&row_of(17), ProblemKind::Limit, "at most 16");
    expect(
        &shape(
            "[[1,0],[2,0],[0,1],[3,1],[0,2],[3,2],[1.5,3]]",
            "[[1,2,4,6,7,5,3]]",
        ),
        ProblemKind::RotorSize,
        "7 cells",
    );
    let under_an_edge = shape("[[0,0],[8,0],[4,0.9],[4,8]]", "[[1,2,4],[1,3]]");
    expect(
        &under_an_edge,
        ProblemKind::Overlap,
        "rotor 1 is drawn over number 3",
    );
    let star = shape("[[2,0],[0,1.5],[4,1.5],[1,4],[3,4]]", "[[1,5,2,3,4]]");
    expect(
        &star,
        ProblemKind::Clockwise,
        "write it clockwise, as [1, 3, 5, 4, 2]",
    );
    let spider = "[[0,0],[2.4,0],[0.7,0.7],[1.7,0.7],[0.7,1.7],[1.7,1.7],[0,2.4],[2.4,2.4]]";
    expect(
        &shape(spider, "[[1,3],[2,4],[3,4,6,5],[5,7],[6,8]]"),
        ProblemKind::Navigation,
        "from rotor 1 to rotor 3",
    );
}

#[test]
fn a_level_may_reach_each_limit() {
    let file = format!(
        "{}lesson = '{}'",
        HOUSE.replace("House", "{|~`}~1234567890abcd"),
        "x".repeat(26)
    );
    assert_eq!(
        proved(&file, Search::IfMissing).playable.unwrap().name,
        "(/-')-1234567890ABCD"
    );
    let hexagon = shape("[[1,0],[3,0],[0,2],[4,2],[1,4],[3,4]]", "[[1,2,4,6,5,3]]");
    assert!(
        proved(&hexagon, Search::IfMissing)
            .problems
            .iter()
            .all(|problem| problem.kind != ProblemKind::RotorSize)
    );
}

#[test]
fn a_rotor_of_two_has_four_corners() {
    let rotors = format!("{:?}", [[1, 2]; 13]);
    expect(
        &shape("[[0,0],[1,0]]", &rotors),
        ProblemKind::Limit,
        "52 rotor corners",
    );
}

#[test]
fn a_push_reaches_63_degrees_to_the_side_and_ties_go_the_same_way_round() {
    let layout = |centres: &[[f64; 2]]| {
        let mut layout = proved(WINDOW, Search::IfMissing).playable.unwrap().layout;
        layout.centres = Vec::from_iter(centres.iter().map(|&[x, y]| Point { x, y }));
        Navigation::of(&layout)
    };
    let rightwards = |y| layout(&[[0.0, 0.0], [10.0, y]]).step(0, Direction::Right);
    assert_eq!([rightwards(20.0), rightwards(21.0)], [1, 0]);
    let diagonals = layout(&[
        [0.0, 0.0],
        [-9.0, 9.0],
        [9.0, 9.0],
        [9.0, -9.0],
        [-9.0, -9.0],
    ]);
    assert_eq!(
        Direction::ALL.map(|way| diagonals.step(0, way)),
        [1, 3, 4, 2]
    );
}

#[test]
fn the_stick_does_not_jump_over_a_nearer_rotor_that_lies_a_little_aside() {
    let (hexagon, top, right, left) = (0, 1, 2, 3);
    let flower = shape(
        "[[0,-1.73],[-0.5,-0.87],[0.5,-0.87],[-1,0],[1,0],\
          [-1.5,0.87],[-0.5,0.87],[0.5,0.87],[1.5,0.87]]",
        "[[3,5,8,7,4,2],[2,1,3],[5,9,8],[7,6,4]]",
    );
    let stick = proved(&flower, Search::IfMissing)
        .playable
        .unwrap()
        .navigation;
    assert_eq!(stick.step(left, Direction::Right), hexagon);
    assert_eq!(stick.step(right, Direction::Left), hexagon);
    assert_eq!(stick.step(hexagon, Direction::Up), top);
}

#[test]
fn a_missing_time_is_suggested_and_leaves_room_to_think() {
    let report = proved(&HOUSE.replace("seconds", "#"), Search::IfMissing);
    let seconds = report.suggested_seconds.unwrap();
    let [problem] = &report.problems[..] else {
        panic!("{:?}", report.problems)
    };
    assert!(problem.message.contains(&format!("`seconds = {seconds}`")));

    let timed = proved(
        &HOUSE.replace("40", &seconds.to_string()),
        Search::IfMissing,
    );
    let spare = timed.thinking_margin.unwrap() / seconds as f64;
    assert!((0.4..0.6).contains(&spare), "{spare}");
}

#[test]
fn the_lists_that_the_messages_offer_make_a_right_file() {
    let cells = "[[1, 0], [2, 1], [0, 1], [1, 2], [1, 3], [2, 3]]";
    for body in ["[1, 3, 4, 2]", "[1, 4, 2, 3]"] {
        let kite = shape(cells, &format!("[{body}, [4, 5], [5, 6]]"));
        let problems = crate::proved(&kite, rotor_puzzle::Search::IfMissing).problems;
        let [direction, order] = &problems[..] else {
            panic!("{problems:?}");
        };
        assert!(!direction.message.contains('['), "{direction}");

        let lists = Vec::from_iter(order.message.split('`').skip(1).step_by(2));
        let mended = format!("name = 'Kite'\nseconds = 90\n{}", lists.join("\n"));
        assert_eq!(
            crate::proved(&mended, rotor_puzzle::Search::IfMissing).problems,
            []
        );
    }
}

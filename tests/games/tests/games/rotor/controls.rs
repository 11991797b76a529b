use anyhow::Result;
use rotor_puzzle::Direction;
use vectrex_harness::Controller;

use super::*;

#[test]
fn buttons_1_and_3_turn_counter_clockwise_and_2_and_4_clockwise() -> Result<()> {
    for button in 1..=4 {
        let mut player = playing(GameMode::Arcade, COTTAGE)?;
        // The roof: cell 1 on top, 2 to the left, 3 to the right.
        let [top, left, right, d, e] = player.screen().order()?[..] else {
            panic!("five numbers")
        };
        player.cabinet.press(button);
        player.cabinet.wait(10);
        player.expect_order(&if button % 2 == 0 {
            [left, right, top, d, e]
        } else {
            [right, top, left, d, e]
        })?;
    }
    Ok(())
}

#[test]
fn the_stick_moves_the_highlight_and_the_dot_and_stops_at_the_edge() -> Result<()> {
    use Direction::*;
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    for (way, rotor) in [
        (Left, 0),
        (Up, 0),
        (Right, 1),
        (Right, 1),
        (Down, 3),
        (Left, 2),
        (Down, 2),
        (Up, 0),
    ] {
        player.push(way);
        let screen = player.screen();
        assert_eq!(screen.active_rotor(), Some(rotor), "after {way:?}");
        let highlight = screen.rotor_intensity(rotor).unwrap();
        assert!(
            (0..4).filter(|&other| other != rotor).all(|other| screen
                .rotor_intensity(other)
                .unwrap()
                + 32
                < highlight)
        );
    }
    player
        .cabinet
        .hold(Controller::DOWN.with(Controller::RIGHT), 2);
    assert_eq!(
        player.screen().active_rotor(),
        Some(3),
        "a diagonal is both pushes"
    );
    Ok(())
}

#[test]
fn on_every_level_a_push_selects_a_rotor_that_lies_that_way() -> Result<()> {
    for level in 1..=title().levels.len() {
        let mut player = playing(GameMode::Training, level)?;
        let centres = player.level().layout.centres.clone();
        for (from, way) in (0..centres.len()).flat_map(|from| Direction::ALL.map(|way| (from, way)))
        {
            player.select(from)?;
            player.push(way);
            let to = player.screen().active_rotor().unwrap();
            let slant = |to: usize| {
                let (offset, ahead) = (centres[to] - centres[from], way.vector());
                ((offset.x * ahead.x + offset.y * ahead.y) / offset.length())
                    .acos()
                    .to_degrees()
            };
            let as_expected = if to == from {
                !(0..centres.len()).any(|to| slant(to) <= 60.0)
            } else {
                slant(to) < 64.0
            };
            assert!(
                as_expected,
                "level {level}: {way:?} from rotor {from} gives {to}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_held_stick_repeats_after_a_while() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 11)?;
    player.cabinet.hold(Controller::RIGHT, 15);
    assert_eq!(player.screen().active_rotor(), Some(1));
    player.cabinet.hold(Controller::RIGHT, 30);
    assert_eq!(player.screen().active_rotor(), Some(4));
    Ok(())
}

#[test]
fn numbers_swing_round_during_a_turn() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    let (left, right) = (player.screen().cell_area(0), player.screen().cell_area(1));
    let between = |y: i32| Area::around((left.left + right.right) / 2, y, 1200, 1700);
    let swing = (right.left - left.left) / 2;
    player.cabinet.hold(Controller::button(2), 5);
    let strokes = player.cabinet.session.strokes();
    assert!(left.strokes(strokes).is_empty() && right.strokes(strokes).is_empty());
    assert!(
        !between(swing).strokes(strokes).is_empty() && !between(-swing).strokes(strokes).is_empty()
    );
    Ok(())
}

#[test]
fn presses_during_a_turn_are_queued_and_none_is_lost() -> Result<()> {
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    let mut expected = player.screen().order()?;
    // One press in every frame, on a rotor that changes as they queue.
    for press in 0..30 {
        let stick = if press == 3 {
            Controller::RIGHT
        } else {
            Controller::REST
        };
        player
            .cabinet
            .hold(Controller::button(2 + press % 2 * 2).with(stick), 1);
        expected = player.turned(&expected, clockwise(usize::from(press >= 3)));
    }
    player.cabinet.hold(Controller::REST, SECOND);
    assert_eq!(player.screen().score(), Some(70));
    player.expect_order(&expected)
}

#[test]
fn a_pause_hides_the_arcade_board_stops_the_clock_and_costs_nothing() -> Result<()> {
    for (first, second) in [(1, 4), (4, 1)] {
        let mut player = playing(GameMode::Arcade, COTTAGE)?;
        let order = player.screen().order()?;
        player.chord(first, second);
        assert!(player.cabinet.reads("PAUSED"));
        assert_eq!(
            player.cabinet.lines(),
            ["RESUME", "QUIT", "HELP", "MUSIC ON"]
        );
        let figures = player
            .cabinet
            .session
            .calls()
            .iter()
            .filter(|call| call.name == Some("Draw_VLp"));
        assert_eq!(
            figures.count(),
            "PAUSED".len() + 1,
            "only the heading and the pointer"
        );
        player.cabinet.wait(100 * SECOND);
        // The same chord resumes, and neither of its buttons turns.
        player.chord(first, second);
        let screen = player.screen();
        assert_eq!(
            (screen.score(), screen.clock(), screen.turns()),
            (Some(100), Some(player.level().seconds), Some(0))
        );
        player.expect_order(&order)?;
    }
    Ok(())
}

#[test]
fn a_chord_in_one_frame_takes_back_no_earlier_turn() -> Result<()> {
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    player.turn(clockwise(0))?;
    let order = player.screen().order()?;
    player
        .cabinet
        .tap(Controller::button(1).with(Controller::button(4)));
    player.cabinet.press(1);
    player.cabinet.wait(TRANSITION);
    assert_eq!(player.screen().score(), Some(99));
    player.expect_order(&order)
}

#[test]
fn a_chord_whose_first_button_sorts_the_board_still_pauses() -> Result<()> {
    let mut player = playing(GameMode::Arcade, 1)?;
    let solution = player.solution()?;
    solution[..2]
        .iter()
        .try_for_each(|&turn| player.turn(turn))?;
    player.select(solution[2].rotor)?;
    player.pause_and_pick(RESUME)?;
    assert_eq!(
        (player.solution()?.len(), player.screen().score()),
        (1, Some(98))
    );
    Ok(())
}

#[test]
fn buttons_2_and_3_undo_nothing_in_arcade_mode() -> Result<()> {
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    player.turn(clockwise(0))?;
    let order = player.screen().order()?;
    player.chord(2, 3);
    assert_eq!(player.screen().score(), Some(97));
    player.expect_order(&order)
}

#[test]
fn the_chord_between_two_levels_holds_the_next_before_its_clock_starts() -> Result<()> {
    let mut start = playing(GameMode::Arcade, 1)?;
    start.solve()?;
    start.index += 1;

    // On the result, the opening card, the sorted board and the scramble.
    for frames in [150, 340, 400, 470] {
        let mut player = start.clone();
        player.cabinet.wait(frames);
        player.chord(1, 4);
        player.cabinet.wait_for_line(SECOND, "RESUME")?;
        player.cabinet.wait(60 * SECOND);
        player.cabinet.pick(RESUME);
        player.cabinet.wait(TRANSITION);
        assert_eq!(player.screen().clock(), Some(player.level().seconds));
    }
    Ok(())
}

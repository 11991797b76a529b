//! The bundled levels, with the search as their judge.

use rotor_levels::Proof;
use rotor_puzzle::labyrinth::letter_for;

use super::*;

pub fn proofs() -> Result<Vec<Proof>> {
    rotor_game_tests::prove(level_files("labyrinth")?)
}

#[test]
fn each_takes_a_slide_to_leave_and_every_diamond_to_score_best_and_par_rises() -> Result<()> {
    let proofs = proofs()?;
    assert_eq!(proofs.len(), LEVELS);

    for Proof { name, report, .. } in &proofs {
        let findings = report.labyrinth.as_ref().unwrap();
        let figures = findings.figures;
        assert_eq!(
            (&report.problems, &report.advice),
            (&vec![], &vec![]),
            "{name}"
        );
        assert_eq!(report.optimal, Some(true), "{name}");
        assert!(figures.exit_slides >= Some(1), "{name}");
        assert!(figures.best_score_missing_a_diamond.is_some(), "{name}");
        assert!(
            figures.best_score > figures.best_score_missing_a_diamond,
            "{name}"
        );
        assert!(!findings.level.lesson.is_empty(), "{name}");
        assert!(findings.level.detail() >= Detail::Par, "{name}");
    }
    assert!(proofs.is_sorted_by(|a, b| a.report.par < b.report.par));
    Ok(())
}

/// What the shortest solution does.
#[derive(Default)]
struct Route {
    ways: Vec<Direction>,
    /// Those that take the player where no step could follow.
    rides: usize,
    crates_moved: usize,
}

fn route(level: &Labyrinth) -> Result<Route> {
    let mut model = Model::of(level);
    let mut route = Route::default();
    for action in solution(level)? {
        let hole = model.hole();
        let old_reach = model.rooms_within_reach();
        model.act(action);
        if let Slide(way) = action {
            route.ways.push(way);
            let reach = model.rooms_within_reach();
            route.rides += usize::from(reach.iter().all(|room| !old_reach.contains(room)));
            route.crates_moved += usize::from(model.tile(hole) == "#");
        }
    }
    Ok(route)
}

#[test]
fn each_is_built_round_the_idea_that_its_lesson_names() -> Result<()> {
    for index in 0..LEVELS {
        let level = level(index)?;
        let Route {
            ways,
            rides,
            crates_moved,
        } = route(&level)?;
        let turns_back = ways
            .windows(2)
            .filter(|pair| pair[0] == pair[1].opposite())
            .count();

        let model = Model::of(&level);
        let rooms = model
            .picture
            .tiles
            .concat()
            .into_iter()
            .map(|tile| tile.replace('*', ""));
        let rooms: Vec<String> = rooms.filter(|tile| !"#.".contains(tile)).collect();
        let (exit_place, exit_way) = model.picture.exit;
        let slides_to_leave = || {
            let solution = level.solve(Labyrinth::USUAL_STATES, &Budget::untimed());
            solution.unwrap().figures.exit_slides
        };

        let holds = match level.lesson.as_str() {
            "Bridge the gap" => ways.len() == 1 && rides == 0,
            "Ride your room" => rides > 0,
            "Loot before you slide" => {
                let mut hasty = model.clone();
                hasty.act(Slide(ways[0]));
                hasty.rooms_within_reach().len() < model.rooms_within_reach().len()
            }
            "Use one room twice" => turns_back == 2,
            "The hole is the door" => model.hole() == exit_place,
            "Go round and round" => ways.windows(3).all(|run| run[0] == run[2].opposite()),
            "Shift the crates" => 2 * crates_moved > ways.len(),
            "Stay aboard" => rides >= 4,
            "Let them come to you" => rooms.iter().filter(|room| room.len() == 1).count() >= 6,
            "Do not leave yet" => slides_to_leave() == Some(1),
            "Only one room fits" => {
                let fits = |room: &&String| room.contains(letter_for(exit_way));
                rooms.iter().filter(fits).count() == 1
            }
            "All that you know" => rides > 1 && turns_back > 0 && crates_moved > 0,
            other => panic!("no check for {other:?}"),
        };
        assert!(holds, "{}", level.name);
    }
    Ok(())
}

//! Playing a level file while it is being edited.

use super::Window;
use crate::Folder;
use crate::packs::PENNANT;
use crate::process::wait_for;

/// What the pack of `mine.toml` keeps its states under.
const GAME: &str = "rotor-remake-mine";
/// In the band at the bottom of the window where a problem is written.
const PROBLEM_ROW: usize = 393;

/// The first field of ROTOR's `level` is its index, and the second its count of cells.
fn wait_for_board(window: &Window, cells: usize) {
    window.wait_for_state_of(GAME, &format!("expect level[1] == {cells}"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn window_plays_each_saved_level_and_keeps_the_last_good_one_under_a_problem() {
    let folder = Folder::new();
    folder.write("mine.toml", PENNANT.replace("40", "4"));
    let window = Window::open_any(&folder, "mine.toml --watch --overlay none");
    window.wait_for_message("mine.toml:2:11: `seconds` is 4,");
    wait_for("the problem in the window", || {
        window.row(PROBLEM_ROW).iter().any(|&green| green > 100)
    });

    // No button is pressed, so the board shows that the level was opened in play.
    folder.write("mine.toml", PENNANT);
    window.wait_for_message("Proved.");
    wait_for_board(&window, 5);

    folder.write("mine.toml", PENNANT.replace("[1, 2, 3]", "[1, 3, 2]"));
    window.wait_for_message("mine.toml:4:11: rotor 1 runs counter-clockwise");
    std::fs::remove_dir_all(folder.path("states")).unwrap();
    wait_for_board(&window, 5);

    let spoon =
        "name = 'Spoon'\nseconds = 60\nshapes = [{ size = 5 }, { size = 2, corner = 'top' }]";
    folder.write("mine.toml", spoon);
    wait_for_board(&window, 6);
    window.close();
}

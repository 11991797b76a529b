use anyhow::Result;
use vectrex_display::Tube;
use vectrex_harness::Point;

use super::*;

#[test]
fn a_number_in_its_place_is_far_brighter_in_the_picture_than_one_out_of_it() -> Result<()> {
    // Light given off by each number, in place and out of place, as a solution goes by.
    let mut player = playing(GameMode::Arcade, WINDOW)?;
    let mut light = [[None; 2]; 9];
    let turns = player
        .level()
        .coach
        .solution(&player.level().board, player.position()?);
    for &turn in &turns[..turns.len() - 1] {
        let screen = player.screen();
        let mut tube = Tube::new(600);
        let image = tube.draw(screen.strokes);
        for (cell, value) in screen.order()?.into_iter().enumerate() {
            let area = screen.cell_area(cell);
            let points = (area.left..area.right).step_by(35).flat_map(|x| {
                (area.bottom..area.top)
                    .step_by(35)
                    .map(move |y| Point { x, y })
            });
            let total: f64 = points
                .map(|point| f64::from(image.brightness_at(point)))
                .sum();
            light[value - 1][usize::from(value == cell + 1)] = Some(total);
        }
        player.turn(turn)?;
    }
    let ratios = Vec::from_iter(
        light
            .iter()
            .filter_map(|[dark, bright]| Some((*bright)? / (*dark)?)),
    );
    assert!(
        ratios.len() >= 5 && ratios.iter().all(|ratio| (1.6..5.0).contains(ratio)),
        "{ratios:?}"
    );
    println!("bright against dark: {ratios:.2?}");
    Ok(())
}

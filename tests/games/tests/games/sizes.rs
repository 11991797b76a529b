//! What must fit where.

/// So that they can share a 32 KiB bank with a menu. Each counts whole, with its copy of the library.
#[test]
fn the_three_small_games_fit_30_kib_together() {
    let small_games = rotor_cart::GAMES
        .iter()
        .filter(|game| ["labyrinth", "numeris", "timewaste"].contains(&game.name));
    let bytes: usize = small_games.map(|game| game.rom.len()).sum();
    assert!(bytes <= 30 * 1024, "{bytes} bytes");
}

//! The rules, through the library's public interface.

mod definitions;
mod endings;
mod handicaps;
mod library;
mod naive;
mod placer;
mod random_games;
mod sfen;
mod spec;

use komagumi::{Game, Position, Variant};

/// The game `test` with these keys.
fn defined(keys: &str) -> Variant {
    Variant::from_definition(&format!("[games.test]\n{keys}"))
        .unwrap_or_else(|error| panic!("{keys}: {error}"))
}

fn position(variant: &str, sfen: &str) -> Position {
    Position::from_sfen(variant.parse().unwrap(), sfen).unwrap_or_else(|error| panic!("{sfen}: {error}"))
}

/// Makes the moves, none of which may come after the end of the game.
fn play(game: &mut Game, moves: &str) {
    for mv in moves.split_whitespace() {
        assert_eq!(game.outcome(), None, "over before {mv}");
        game.play(mv.parse().unwrap()).unwrap();
    }
}

//! The position from which a host begins a set-up.

use crate::game::Game;
use crate::movegen::IllegalMove;
use crate::position::Position;
use crate::types::{Color, Kind, Move, Square};

#[derive(Debug, thiserror::Error)]
pub(crate) enum KingError {
    #[error("{0}'s king cannot stand there: {rule}", rule = .1.objection)]
    Illegal(Color, IllegalMove),
    #[error("{0}'s king starts on {1} in this game")]
    Fixed(Color, Square),
}

/// The `start` of a game that can be hosted, with each side's king on its square.
pub(crate) fn with_kings(start: &Position, kings: [Square; 2]) -> Result<Position, KingError> {
    let mut game = Game::new(start.clone());
    for color in [start.side_to_move(), !start.side_to_move()] {
        match start.royal(color) {
            Some(throne) if throne != kings[color] => return Err(KingError::Fixed(color, throne)),
            Some(_) => {}
            None => game
                .play(Move::drop(Kind::King, kings[color]))
                .map_err(|why| KingError::Illegal(color, why))?,
        }
    }
    Ok(game.position().clone())
}

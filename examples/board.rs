//! Draws a position by reading its squares, hands and royal pieces.
//!
//! ```sh
//! cargo run --example board -- masked-king G*6i R*8b 7g7f 3c3d 8h2b+
//! ```

use std::error::Error;

use komagumi::{Color, Game, Position, Square, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1);
    let variant = words.next().map_or(Ok(Variant::Standard), |name| name.parse())?;
    let mut game = Game::new(Position::start(variant, Color::Black));
    for word in words {
        game.play(word.parse()?)?;
    }
    draw(game.position());
    Ok(())
}

fn draw(position: &Position) {
    let size = position.variant().board_size();
    draw_hand(position, Color::White);
    println!("{}", String::from_iter((1..=size).rev().map(|file| format!("{file:>3} "))).trim_end());
    for (rank, letter) in (0..size).zip('a'..) {
        let cells = (0..size).rev().map(|file| cell(position, Square::new(file, rank)));
        println!("{} {letter}", String::from_iter(cells));
    }
    draw_hand(position, Color::Black);
    println!("{} to move", position.side_to_move());
}

/// A royal piece is followed by `!`.
fn cell(position: &Position, square: Square) -> String {
    let Some(piece) = position.piece_at(square) else { return "  . ".to_owned() };
    let mark = if position.royal(piece.color()) == Some(square) { '!' } else { ' ' };
    format!("{:>3}{mark}", piece.to_string())
}

fn draw_hand(position: &Position, color: Color) {
    let held = Vec::from_iter(position.in_hand(color).map(|(kind, count)| format!("{count} {kind}")));
    println!("{color} holds {}", if held.is_empty() { "nothing".to_owned() } else { held.join(", ") });
}

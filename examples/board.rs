//! Draws a position by reading its squares, hands and royal pieces: the one after some moves of a
//! game, or the last of each record in a file.
//!
//! ```sh
//! cargo run --example board -- masked-king G*6i R*8b 7g7f 3c3d 8h2b+
//! cargo run --example board -- --file game.kif
//! ```

use std::error::Error;

use komagumi::{Color, Game, Position, Record, Square};

fn main() -> Result<(), Box<dyn Error>> {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [flag, path] if flag == "--file" => {
            Record::open(path)?.iter().for_each(|record| draw(record.game().position()));
        }
        [variant, moves @ ..] => {
            let mut game = Game::new(Position::start(variant.parse()?, Color::Black));
            for mv in moves {
                game.play(mv.parse()?)?;
            }
            draw(game.position());
        }
        [] => return Err("give a game and its moves, or --file and a record".into()),
    }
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

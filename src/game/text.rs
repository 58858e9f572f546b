//! A game as the text of a USI `position` command.

use std::fmt::Write;

use super::{Game, MAX_GAME_MOVES};
use crate::movegen::IllegalMove;
use crate::position::{Diagram, Position, SfenError};
use crate::rules::Variant;
use crate::types::{Color, ParseMoveError, excerpt};

/// Stands for an opponent's placement in a secret set-up.
pub(crate) const UNSEEN_MOVE: &str = "?";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PositionLineError {
    #[error("expected 'startpos' or 'sfen', but found '{0}'")]
    Start(String),
    #[error("expected 'moves', but found '{0}'")]
    MovesKeyword(String),
    #[error(transparent)]
    Sfen(#[from] SfenError),
    #[error("move {0}: {1}")]
    Syntax(u32, ParseMoveError),
    #[error("move {0}: {1}")]
    Illegal(u32, IllegalMove),
    #[error("move {0}: '?' stands only for a placement in a secret set-up, such as that of hidden")]
    MisplacedUnseen(u32),
    #[error("the set-up is complete, so all its placements must be given in the open, not as '?'")]
    StillUnseen,
    #[error("the game has more than the limit of {MAX_GAME_MOVES} moves")]
    TooLong,
}

impl Game {
    /// Reads `[position] (startpos | fuseki | [sfen] SFEN) [moves ...]`.
    ///
    /// `startpos` is the start of `variant` with `first_mover` to move. `fuseki` is the start of
    /// that game, or of `tenbin` if that is `variant`. Once a side's placements
    /// have all come as `?`, the game restarts from the position as the other side knows it.
    pub(crate) fn from_position_line(
        line: &str,
        variant: Variant,
        first_mover: Color,
    ) -> Result<Game, PositionLineError> {
        let (start, words) = split(line, variant, first_mover)?;
        replay(start, words)
    }

    /// The whole game as one `position` command, with `startpos` for standard shogi's start.
    pub(crate) fn position_line(&self) -> String {
        let mut line = if self.start == Position::start(Variant::Standard, Color::Black) {
            "position startpos".to_owned()
        } else {
            format!("position sfen {}", self.start)
        };
        for (index, mv) in self.moves.iter().enumerate() {
            let keyword = if index == 0 { " moves" } else { "" };
            write!(line, "{keyword} {mv}").expect("writing to a string cannot fail");
        }
        line
    }
}

/// A move as it is written, with its number.
pub(super) type Word<'a> = Result<(u32, &'a str), PositionLineError>;

/// The start of a `position` command, and its moves.
pub(super) fn split(
    line: &str,
    variant: Variant,
    first_mover: Color,
) -> Result<(Position, impl Iterator<Item = Word<'_>>), PositionLineError> {
    let mut words = line.split_whitespace().peekable();
    words.next_if_eq(&"position");
    let start = match words.peek().copied().unwrap_or_default() {
        "startpos" => words.next().map(|_| Position::start(variant, first_mover)),
        // The fuseki GUI's own form, in which Black always opens.
        "fuseki" => words.next().map(|_| Position::start(variant.or_fuseki(), Color::Black)),
        word if word == "sfen" || word.contains('/') => {
            words.next_if_eq(&"sfen");
            let fields: Vec<&str> = std::iter::from_fn(|| words.next_if(|&word| word != "moves")).collect();
            Some(Position::from_sfen(variant, &fields.join(" "))?)
        }
        _ => None,
    };
    let start =
        start.ok_or_else(|| PositionLineError::Start(excerpt(words.peek().copied().unwrap_or_default())))?;
    if let Some(word) = words.next().filter(|&word| word != "moves") {
        return Err(PositionLineError::MovesKeyword(excerpt(word)));
    }
    // The fuseki GUI lists the players' choice of sides among the moves.
    let first_number = start.move_number();
    let numbered = move |(index, word)| match index {
        MAX_GAME_MOVES.. => Err(PositionLineError::TooLong),
        _ => Ok((first_number + index as u32, word)),
    };
    Ok((start, words.filter(|word| !word.starts_with("choose:")).enumerate().map(numbered)))
}

pub(super) fn replay<'a>(
    start: Position,
    words: impl Iterator<Item = Word<'a>>,
) -> Result<Game, PositionLineError> {
    let mut game = Game::new(start);
    let mut unseen = [0; 2];
    for word in words {
        let (number, word) = word?;
        let mover = game.position.side_to_move();
        if word != UNSEEN_MOVE {
            let mv = word.parse().map_err(|error| PositionLineError::Syntax(number, error))?;
            game.play(mv).map_err(|error| PositionLineError::Illegal(number, error))?;
        } else if game.position.has_secrets() {
            unseen[mover] += 1;
        } else {
            return Err(PositionLineError::MisplacedUnseen(number));
        }
        let finished = |color: Color| game.position.placements_left(color) <= unseen[color];
        if unseen != [0; 2] && finished(mover) {
            if finished(!mover) {
                return Err(PositionLineError::StillUnseen);
            }
            if unseen[mover] > 0 {
                let known = game.position.as_known_to(!mover);
                unseen[mover] = known.placements_left(mover);
                let known = Diagram { move_number: number + 1, side_to_move: !mover, ..known.diagram() };
                game = Game::new(Position::from_valid_diagram(&known));
            }
        }
    }
    Ok(game)
}

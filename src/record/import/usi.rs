//! USI text: one SFEN or `position` line for each game. The text does not name its game.

use super::draft::Draft;
use super::error::{Fault, ReadError};
use super::lines::{Allowance, Lines};
use super::start::Hints;
use crate::game::{Game, PositionLineError, UNSEEN_MOVE};
use crate::position::Position;
use crate::record::ending::{Ending, reason};
use crate::record::model::Record;
use crate::record::words::read_choice;
use crate::rules::Variant;
use crate::types::{Color, Move};

/// Whether a line begins as an SFEN or a `position` command does.
pub(crate) fn is_position_line(line: &str) -> bool {
    let word = first_word(line);
    // Unlike a path, a board has no dots, and no slash at its start.
    let is_rank =
        |rank: &str| !rank.is_empty() && rank.chars().all(|c| c.is_ascii_alphanumeric() || "+!".contains(c));
    let is_board = word.matches('/').count() >= 4 && word.split('/').all(is_rank);
    is_board || matches!(word, "position" | "startpos" | "sfen" | "fuseki")
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// Whether a line goes on with the one before, as when an editor or a mail has wrapped it.
fn continues_game(line: &str) -> bool {
    let word = first_word(line);
    matches!(word, "moves" | "resign" | "win") || read_choice(word).is_some() || word.parse::<Move>().is_ok()
}

/// Without a hinted game, the `likely` starts are tried before any other.
pub(super) fn next_game(
    lines: &mut Lines<'_>,
    hints: Hints,
    likely: &[Position],
) -> Result<Option<Record>, ReadError> {
    let Some(first) = lines.find(|line| !line.text.starts_with('#')) else { return Ok(None) };
    let (mut text, mut allowance) = (String::new(), Allowance::default());
    for line in
        std::iter::once(first).chain(std::iter::from_fn(|| lines.next_if(|line| continues_game(line.text))))
    {
        allowance.spend(line.text).map_err(|fault| fault.at(line.number))?;
        text.extend([" ", line.text]);
    }
    read(&text, first.number, hints, likely).map(Some)
}

fn read(text: &str, number: usize, hints: Hints, likely: &[Position]) -> Result<Record, ReadError> {
    // Hosts that copy a finished game put the last `bestmove` word at the end.
    let (line, closing) = match text.rsplit_once(char::is_whitespace) {
        Some((line, word @ ("resign" | "win"))) => (line, Some(word)),
        _ => (text, None),
    };
    let choice = line.split_whitespace().find_map(read_choice);
    let read_as =
        |variant| Game::from_position_line(line, variant, hints.first_mover.unwrap_or(Color::Black));
    let game = match hints.variant {
        Some(variant) => read_as(variant).map_err(Fault::from),
        None => {
            // Only the choice of a side tells such a game from one that the players set up in turn.
            let implied = Variant::all().filter(|variant| choice.is_some() && variant.rules().has_placer());
            let from_likely = likely.iter().filter_map(|start| {
                let (variant, first_mover) =
                    (start.variant(), hints.first_mover.unwrap_or(start.side_to_move()));
                let game = Game::from_position_line(line, variant, first_mover).ok()?;
                (game.start().variant() == variant && is_whole(game.start())).then_some(game)
            });
            let fitting = implied.filter_map(|variant| read_as(variant).ok()).chain(from_likely).next();
            fitting.map_or_else(|| infer_game(line, &read_as), Ok)
        }
    };
    let mut draft = Draft::of(&game.map_err(|fault| fault.at(number))?);
    let mover = draft.position().side_to_move();
    let ending = closing.map(|word| match word {
        "resign" => Ending::new(Some(!mover), reason::RESIGNATION),
        _ => Ending::new(Some(mover), reason::DECLARATION),
    });
    draft.close(Some(number), ending);
    draft.choose(Some(number), choice);
    if line.split_whitespace().any(|word| word == UNSEEN_MOVE) {
        draft.warn(None, "the placements given as '?' are unknown, so they are left out");
    }
    draft.finish()
}

/// Whether a position is its game's very start.
fn is_whole(start: &Position) -> bool {
    Color::ALL.into_iter().any(|first_mover| *start == Position::start(start.variant(), first_mover))
        || start.handicap().is_some()
}

/// Reads a line as standard shogi, or as the game that its SFEN implies.
fn infer_game(
    line: &str,
    read_as: &impl Fn(Variant) -> Result<Game, PositionLineError>,
) -> Result<Game, Fault> {
    let error = match read_as(Variant::Standard) {
        Ok(game) => return Ok(game),
        Err(error) => error,
    };
    let mut games: Vec<Game> = Variant::all().filter_map(|variant| read_as(variant).ok()).collect();
    let preferences: [fn(&Position) -> bool; 3] = [
        // The start of free-layout is also a position that fuseki can reach.
        is_whole,
        // A text must mean the same whatever games the reader has defined.
        |start| start.variant().built_in_index().is_some(),
        |start| !start.rules().has_placer(),
    ];
    for is_preferred in preferences {
        if games.iter().any(|game| is_preferred(game.start())) {
            games.retain(|game| is_preferred(game.start()));
        }
    }
    let fitting = games.iter().map(|game| game.start().variant().name()).collect::<Vec<_>>().join(" or ");
    let bad_start = |error: &PositionLineError| matches!(error, PositionLineError::Sfen(_));
    // Once set up, the games that differ only in their set-up are one.
    let is_settled = |first: &Position| {
        !first.in_setup() && games.iter().all(|game| first.variant().plays_as(game.start().variant()))
    };
    match (bad_start(&error), games.len()) {
        (false, 0) => Err(error.into()),
        // A slip in a standard game must not turn it into another game.
        (false, _) => Err(Fault::NeedsVariant { error, fitting }),
        (true, 0) => {
            let errors = || Variant::all().filter_map(|variant| read_as(variant).err());
            let nearest = Variant::all().find(|&variant| could_show(variant, line));
            let explained = errors().find(|error| !bad_start(error)).or_else(|| read_as(nearest?).err());
            Err(explained.unwrap_or(error).into())
        }
        (true, count) if count == 1 || is_settled(games[0].start()) => Ok(games.swap_remove(0)),
        (true, _) => Err(Fault::AmbiguousVariant(fitting)),
    }
}

/// Whether a game has the size, the marks and the kinds of the line's board, and so can best explain its fault.
fn could_show(variant: Variant, line: &str) -> bool {
    let board = line.split_whitespace().find(|word| word.contains('/')).unwrap_or_default();
    let start = Position::start(variant, Color::Black).to_string().to_ascii_uppercase();
    board.split('/').count() == usize::from(variant.board_size())
        && (!board.contains('!') || variant.rules().chooses_royal())
        && board
            .chars()
            .filter(char::is_ascii_alphabetic)
            .all(|letter| start.contains(letter.to_ascii_uppercase()))
}

//! USI text: one SFEN or `position` line for each game. The text does not name its game.

use super::error::{Fault, ReadError};
use super::input::{Allowance, Lines};
use super::jsonl::reason;
use super::{Ending, Hints, Record};
use crate::game::{Game, PositionLineError, UNSEEN_MOVE};
use crate::position::Position;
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
    word == "moves" || word.parse::<Move>().is_ok()
}

pub(super) fn next_game(lines: &mut Lines<'_>, hints: Hints) -> Result<Option<Record>, ReadError> {
    let Some(first) = lines.find(|line| !line.text.starts_with('#')) else { return Ok(None) };
    let (mut text, mut allowance) = (String::new(), Allowance::default());
    for line in
        std::iter::once(first).chain(std::iter::from_fn(|| lines.next_if(|line| continues_game(line.text))))
    {
        allowance.spend(line.text).map_err(|fault| fault.at(line.number))?;
        text.extend([" ", line.text]);
    }
    read(&text, hints).map(Some).map_err(|fault| fault.at(first.number))
}

fn read(text: &str, hints: Hints) -> Result<Record, Fault> {
    // Hosts that copy a finished game put the last `bestmove` word at the end.
    let (line, closing) = match text.rsplit_once(' ') {
        Some((line, word @ ("resign" | "win"))) => (line, Some(word)),
        _ => (text, None),
    };
    let first_mover = hints.first_mover.unwrap_or(Color::Black);
    let mut record = Record::new(match hints.variant {
        Some(variant) => Game::from_position_line(line, variant, first_mover)?,
        None => infer_game(line, first_mover)?,
    });
    let mover = record.game.position().side_to_move();
    record.ending = record.ending.or(match closing {
        Some("resign") => Some(Ending::new(Some(!mover), reason::RESIGNATION)),
        Some(_) => Some(Ending::new(Some(mover), reason::DECLARATION)),
        None => None,
    });
    if line.split_whitespace().any(|word| word == UNSEEN_MOVE) {
        record.warnings.push("the placements given as '?' are unknown, so they are left out".to_owned());
    }
    Ok(record)
}

/// Reads a line as standard shogi, or as the game that its SFEN implies.
fn infer_game(line: &str, first_mover: Color) -> Result<Game, Fault> {
    let read_as = |variant| Game::from_position_line(line, variant, first_mover);
    let error = match read_as(Variant::Standard) {
        Ok(game) => return Ok(game),
        Err(error) => error,
    };
    let mut games: Vec<Game> = Variant::all().filter_map(|variant| read_as(variant).ok()).collect();
    // A game of tenbin is also one of fuseki, but for the choice of sides.
    games.retain(|game| !game.start().rules().has_placer());
    // The start of free-layout is also a position that fuseki can reach.
    let is_whole =
        |game: &Game| *game.start() == Position::start(game.start().variant(), game.start().side_to_move());
    if games.iter().any(is_whole) {
        games.retain(is_whole);
    }
    let fitting = games.iter().map(|game| game.start().variant().name()).collect::<Vec<_>>().join(" or ");
    let bad_start = |error: &PositionLineError| matches!(error, PositionLineError::Sfen(_));
    match (bad_start(&error), games.len()) {
        (false, 0) => Err(error.into()),
        // A slip in a standard game must not turn it into another game.
        (false, _) => Err(Fault::NeedsVariant { error, fitting }),
        (true, 0) => {
            let bad_move =
                Variant::all().filter_map(|variant| read_as(variant).err()).find(|error| !bad_start(error));
            Err(bad_move.or_else(|| read_as(likely_variant(line)).err()).unwrap_or(error).into())
        }
        // Once set up, the two games with a chosen royal piece have the same rules.
        (true, count) if count == 1 || !games[0].start().in_setup() => Ok(games.swap_remove(0)),
        (true, _) => Err(Fault::AmbiguousVariant(fitting)),
    }
}

/// The game by whose rules a faulty SFEN is best explained.
fn likely_variant(line: &str) -> Variant {
    match line.split_whitespace().find(|word| word.contains('/')).unwrap_or_default() {
        board if board.split('/').count() == 6 => Variant::FreeLayout6x6,
        board if board.contains('!') => Variant::MaskedKing,
        board if board.contains(['H', 'M', 'h', 'm']) => Variant::KnightChoice,
        _ => Variant::Standard,
    }
}

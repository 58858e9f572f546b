//! Writing a record, or refusing to where the format would damage it.

pub(super) mod csa;
pub(super) mod kif;

use std::fmt;

use super::ending::Terminal;
use super::{Record, words};
use crate::position::Position;
use crate::rules::Variant;
use crate::types::Color;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// One USI position line a game
    Usi,
    /// The Kakinoki format, which most GUIs open
    Kif,
    /// The format of computer shogi servers
    Csa,
    /// Komagumi's own, one JSON object a game; it holds all eight games
    Jsonl,
}

impl Format {
    /// The file name extension, which is also the name in flags.
    pub const fn extension(self) -> &'static str {
        match self {
            Format::Usi => "usi",
            Format::Kif => "kif",
            Format::Csa => "csa",
            Format::Jsonl => "jsonl",
        }
    }

    /// What goes between two games of one file. `None` if a file holds only one.
    pub const fn separator(self) -> Option<&'static str> {
        match self {
            Format::Usi | Format::Jsonl => Some(""),
            Format::Csa => Some("/\n"),
            Format::Kif => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.extension().to_uppercase())
    }
}

/// A game that KIF and CSA cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{format} cannot hold {what} of {variant}; the formats jsonl and usi can")]
pub(crate) struct WriteError {
    format: Format,
    what: &'static str,
    variant: Variant,
}

/// One game as text that ends with a line break.
pub(crate) fn write(record: &Record, format: Format) -> Result<String, WriteError> {
    let start = record.game.start();
    let lines = match (format, beyond_standard(start)) {
        (Format::Usi, _) => vec![record.game.position_line()],
        (Format::Jsonl, _) => vec![record.to_line().to_string()],
        (_, Some(what)) => return Err(WriteError { format, what, variant: start.variant() }),
        (Format::Kif, None) => kif::lines(record),
        (Format::Csa, None) => csa::lines(record),
    };
    Ok(lines.join("\n") + "\n")
}

/// What a game from `start` has that standard shogi lacks.
fn beyond_standard(start: &Position) -> Option<&'static str> {
    let held = Color::ALL.into_iter().flat_map(|color| start.hand(color).kinds());
    let mut kinds = start.pieces().map(|(_, piece)| piece.kind()).chain(held);
    if start.geometry().size != 9 {
        Some("the small board")
    } else if start.rules().chooses_royal() {
        Some("the chosen royal pieces")
    } else if start.in_setup() {
        Some("the set-up")
    } else if kinds.any(|kind| words::csa_code(kind).is_empty()) {
        Some("the horses")
    } else {
        None
    }
}

/// A user's text with nothing left in it that could begin a new line or steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// How a list of moves is closed.
struct Closing {
    terminal: Terminal,
    /// The true result, where the terminal can only tell the winner.
    remark: Option<String>,
}

/// `None` for a bare position, from which a GUI should go on.
fn closing(record: &Record) -> Option<Closing> {
    let (ending, mover) = (record.ending.as_ref(), record.game.position().side_to_move());
    let terminal = Terminal::nearest(ending, mover);
    let remark = ending.filter(|&ending| terminal.ending(mover).as_ref() != Some(ending));
    let remark = remark.map(|ending| one_line(&ending.to_string()));
    (ending.is_some() || !record.game.moves().is_empty()).then_some(Closing { terminal, remark })
}

//! Why a record cannot be read, and where.

use std::{fmt, io};

use super::input::{MAX_FILE_MEGABYTES, MAX_GAME_MEGABYTES};
use super::jsonl::GameLineError;
use crate::game::{MAX_GAME_MOVES, PositionLineError};
use crate::position::SfenError;
use crate::rules::Variant;
use crate::types::excerpt;

/// A fault and its place. It prints both.
#[derive(Debug)]
pub(crate) struct ReadError {
    /// Counted from 1.
    line: Option<usize>,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(io::Error),
    #[error("the file is larger than the limit of {MAX_FILE_MEGABYTES} MB")]
    FileTooLarge,
    #[error("the game's text is larger than the limit of {MAX_GAME_MEGABYTES} MB")]
    GameTooLarge,
    #[error("the game has more than the limit of {MAX_GAME_MOVES} moves")]
    TooManyMoves,
    #[error("the text is not UTF-8, Shift_JIS, EUC-JP or UTF-16")]
    Encoding,
    #[error("there is no game in it")]
    Empty,
    #[error("this is not KIF, KI2, CSA, JKF, JSON lines, an SFEN or a USI position line")]
    UnknownFormat,
    #[error("the record is cut off {0}")]
    CutOff(&'static str),
    #[error("'{}' is not {what}; the record is damaged or cut off here", excerpt(text))]
    Malformed { text: String, what: &'static str },
    #[error("expected move {expected}, but found move {found}")]
    Numbering { expected: u64, found: u64 },
    #[error("the summary counts {stated} moves, but the record has {found}")]
    MoveCount { stated: usize, found: usize },
    #[error("a move follows the end of the game")]
    AfterEnd,
    #[error("the handicap '{}' is unknown, and no board diagram shows it", excerpt(.0))]
    Handicap(String),
    #[error("a king is in hand, which this format cannot hold; JSON lines and USI text can")]
    KingInHand,
    #[error("move {number} ({}): {cause}", excerpt(text))]
    Move { number: usize, text: String, cause: String },
    #[error("the start position is impossible: {}", .0.to_string().trim_start_matches("bad SFEN: "))]
    Start(#[from] SfenError),
    #[error("the record is of {found}, not of {asked}")]
    OtherVariant { found: Variant, asked: Variant },
    #[error("the position could be of {0}; choose with --variant")]
    AmbiguousVariant(String),
    #[error("{error}; it would be legal with --variant {fitting}")]
    NeedsVariant { error: PositionLineError, fitting: String },
    #[error(transparent)]
    PositionLine(#[from] PositionLineError),
    #[error(transparent)]
    GameLine(#[from] GameLineError),
    #[error("the record cannot be read: {0}")]
    Unreadable(String),
}

impl Fault {
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), fault: self }
    }

    pub fn malformed(text: &str, what: &'static str) -> Fault {
        Fault::Malformed { text: text.to_owned(), what }
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> ReadError {
        ReadError { line: None, fault }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        // The message quotes the file, which must not steer the terminal.
        f.write_str(&super::export::one_line(&self.fault.to_string()))
    }
}

impl std::error::Error for ReadError {}

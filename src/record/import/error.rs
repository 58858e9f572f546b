//! Why a record cannot be read, and where.

use std::{fmt, io};

use crate::game::{MAX_GAME_MOVES, PositionLineError};
use crate::position::{HandicapError, SfenError};
use crate::record::jsonl::GameLineError;
use crate::record::tree::MAX_DEPTH;
use crate::rules::Variant;
use crate::text::one_line;
use crate::types::{Kind, Square, excerpt};

/// Ten thousand annotated tournament games take about 400.
pub(super) const MAX_FILE_MEGABYTES: u64 = 1024;
pub(super) const MAX_GAME_MEGABYTES: usize = 16;

/// A line of the text, counted from 1. JKF has none to speak of.
pub(super) type At = Option<usize>;

/// Why a record cannot be read. It prints the line and the cause.
#[derive(Debug)]
pub struct ReadError {
    line: At,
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
    #[error("the text is not valid {0}")]
    Damaged(&'static str),
    #[error("there is no game in it")]
    Empty,
    #[error("this is not KIF, KI2, CSA, JKF, JSON lines, an SFEN or a USI position line")]
    UnknownFormat,
    #[error("the record is cut off {0}")]
    CutOff(&'static str),
    #[error("'{}' is not {what}; the record is damaged or cut off here", excerpt(text))]
    Malformed { text: String, what: &'static str },
    #[error(
        "'{}' is not {what}, but may be meant so; write it as in {example}, or put * before a comment",
        excerpt(text)
    )]
    Doubtful { text: String, what: &'static str, example: &'static str },
    #[error("the text has a NUL character: it is damaged, or in UTF-16 without a byte-order mark")]
    Nul,
    #[error("expected move {expected}, but found move {found}")]
    Numbering { expected: usize, found: usize },
    #[error("the summary counts {stated} moves, but the record has {found}")]
    MoveCount { stated: usize, found: usize },
    #[error("a move follows the end of the game")]
    AfterEnd,
    #[error("'{}' is of another format than the lines above it; give each format a file of its own", excerpt(.0))]
    OtherFormat(String),
    #[error("'{}' has moves among other words; put moves on lines of their own, and * before a comment", excerpt(.0))]
    MovesInProse(String),
    #[error("'{}' comes after the moves have begun", excerpt(.0))]
    LateStart(String),
    #[error("{0} is given twice")]
    Twice(&'static str),
    #[error("two pieces stand on {0}")]
    Occupied(Square),
    #[error("no {0} stands on {1} to be taken away")]
    NotThere(Kind, Square),
    #[error("no line above has a move {0} for this variation to replace")]
    NoBranch(usize),
    #[error("variations lie more than the limit of {MAX_DEPTH} deep")]
    TooDeep,
    #[error(transparent)]
    UnfitHandicap(#[from] HandicapError),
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
    pub fn at(self, line: impl Into<At>) -> ReadError {
        ReadError { line: line.into(), fault: self }
    }

    pub fn malformed(text: &str, what: &'static str) -> Fault {
        Fault::Malformed { text: text.to_owned(), what }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        // The message quotes the file, which must not steer the terminal.
        f.write_str(&one_line(&self.fault.to_string()))
    }
}

impl std::error::Error for ReadError {}

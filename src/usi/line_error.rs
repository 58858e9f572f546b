//! What can be wrong with a host's line.

/// The longest line, in bytes. A game of the greatest length takes about 60,000.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum LineError {
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("expected 'setoption name NAME value VALUE'")]
    SetOption,
    #[error("{0} needs a number, but found '{1}'")]
    Number(&'static str, String),
    #[error("ignoring '{0}', which is neither a limit nor one of the searchmoves")]
    UnknownWord(String),
}

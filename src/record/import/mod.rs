//! Reading records.
//!
//! Each format has a grammar that says what a line is, and a reader that hands the lines to one
//! [`draft::Draft`]. The draft plays the moves by our own rules, and checks the result against them.

mod claims;
mod csa;
mod csa_grammar;
mod draft;
mod error;
mod file;
mod jkf;
mod json;
mod kif;
mod kif_games;
mod kif_grammar;
mod kif_lines;
mod kif_start;
mod lines;
mod setup_tags;
mod start;
mod syntax;
mod usi;

use std::iter;
use std::path::Path;

pub use error::ReadError;
pub(crate) use file::{decode, read_file};
pub(crate) use start::Hints;
pub(crate) use usi::is_position_line;

use super::model::Record;
use crate::position::Position;
use error::Fault;
use lines::Lines;
use syntax::Syntax;

impl Record {
    /// Reads every game of a text in KIF, KI2, CSA, JKF, JSON lines or USI. The content tells which.
    ///
    /// ```
    /// use komagumi::{Color, Record};
    ///
    /// let records = Record::parse("先手：甲\n▲７六歩 △３四歩\nまで2手で後手の勝ち")?;
    /// assert_eq!(records[0].player(Color::Black), Some("甲"));
    /// assert_eq!(records[0].game().moves().len(), 2);
    /// assert_eq!(records[0].result(), Some((Some(Color::White), "resignation")));
    /// # Ok::<(), komagumi::ReadError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Vec<Record>, ReadError> {
        records(text, Hints::default()).collect()
    }

    /// Reads every game of a file, in whatever encoding it was saved.
    pub fn open(path: impl AsRef<Path>) -> Result<Vec<Record>, ReadError> {
        let file = read_file(path.as_ref())?;
        let mut records = Record::parse(&file.text)?;
        records[0].warnings.splice(0..0, file.warning);
        Ok(records)
    }
}

/// Whether a line is typical of KIF, KI2, CSA, JKF or JSON lines.
pub(crate) fn is_record_line(line: &str) -> bool {
    Syntax::of_line(line).is_some()
}

/// The games of a text, read one at a time. There is at least one item, and an error is the last.
pub(crate) fn records(text: &str, hints: Hints) -> impl Iterator<Item = Result<Record, ReadError>> {
    records_among(text, hints, &[])
}

/// As [`records`], where USI text that names no game most `likely` begins at one of these starts.
pub(crate) fn records_among(
    text: &str,
    hints: Hints,
    likely: &[Position],
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut rest = Lines::new(text);
    let syntax = Syntax::of_text(rest.clone());
    let mut next = move || match syntax {
        Some(Syntax::Kif) => kif::next_game(&mut rest, hints),
        Some(Syntax::Csa) => csa::next_game(&mut rest, hints),
        Some(Syntax::Json) => json::next_game(&mut rest, hints),
        Some(Syntax::Usi) => usi::next_game(&mut rest, hints, likely),
        None => rest.next().map_or(Ok(None), |_| Err(Fault::UnknownFormat.at(None))),
    };
    let first = next().and_then(|record| record.ok_or(Fault::Empty.at(None)));
    let mut failed = first.is_err();
    let later = move || (!failed).then(&mut next)?.inspect_err(|_| failed = true).transpose();
    iter::once(first).chain(iter::from_fn(later))
}

//! Writing a record, or refusing to where the format would damage it.

mod csa;
mod entries;
mod jkf;
mod kif;
mod kif_header;

pub(super) use csa::move_text as csa_move_text;
pub(super) use kif::move_text as kif_move_text;

use super::format::Format;
use super::jsonl::GameLine;
use super::model::Record;
use super::words::{choice_word, csa_code};
use crate::position::Position;
use crate::rules::Variant;
use crate::types::Color;

/// A game that the formats of standard shogi cannot hold.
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
        (Format::Usi, _) => vec![position_line(record)],
        (Format::Jsonl, _) => vec![GameLine::from_record(record).to_string()],
        (_, Some(what)) => return Err(WriteError { format, what, variant: start.variant() }),
        (Format::Kif, None) => kif::kif_lines(record),
        (Format::Ki2, None) => kif::ki2_lines(record),
        (Format::Csa, None) => csa::lines(record),
        (Format::Jkf, None) => vec![jkf::document(record).to_string()],
    };
    Ok(lines.join("\n") + "\n")
}

/// Warnings of what `format` leaves out. That USI text holds only moves needs none.
pub(super) fn losses(record: &Record, format: Format) -> Vec<String> {
    let has_times = record.notes.iter().any(|note| note.time_ms.is_some());
    let lost = match format {
        Format::Usi | Format::Csa if record.has_variations() => Some("variations"),
        Format::Ki2 if has_times => Some("times"),
        _ => None,
    };
    Vec::from_iter(lost.map(|what| format!("{format} holds no {what}, so they are left out")))
}

/// The chooser's pick stands where it was made.
fn position_line(record: &Record) -> String {
    let (game, line) = (&record.game, record.game.position_line());
    let placed = game.steps().take_while(|(position, _)| position.is_placers_turn()).count();
    let Some(choice) = record.choice else { return line };
    let (before, after) = line.split_at(game.truncated(placed).position_line().len());
    let (keyword, after) =
        if placed == 0 { (" moves", after.trim_start_matches(" moves")) } else { ("", after) };
    format!("{before}{keyword} choose:{}{after}", choice_word(choice))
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
    } else if kinds.any(|kind| csa_code(kind).is_empty()) {
        Some("the horses")
    } else if !Variant::default().plays_as(start.variant()) && !start.variant().plays_as(Variant::default()) {
        Some("the rules")
    } else {
        None
    }
}

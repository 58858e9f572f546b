//! Reading a game of KIF or KI2: find its lines, then its start, then play what they say.

use super::draft::Draft;
use super::error::{Fault, ReadError};
use super::kif_games::{Item, take_game};
use super::kif_grammar::{Entry, Listed};
use super::kif_lines::read_lines;
use super::kif_start::Header;
use super::lines::Lines;
use super::setup_tags::restore_setup;
use super::start::Hints;
use crate::notation::written::Source;
use crate::record::model::Record;

pub(super) fn next_game(lines: &mut Lines<'_>, hints: Hints) -> Result<Option<Record>, ReadError> {
    let items = take_game(lines)?;
    let Some((last, _)) = items.last() else { return Ok(None) };
    let body = items.iter().position(|(_, entry)| entry.begins_body());
    // A line on the start may still follow the heading.
    let is_listed =
        |(_, entry): &Item<'_>| matches!(entry, Entry::Numbered(..) | Entry::Moves(..) | Entry::Summary(_));
    let list = body.and_then(|body| Some(body + items[body..].iter().position(is_listed)?));
    let above = &items[..list.unwrap_or(items.len())];
    let header = Header::read(above)?;
    header
        .check_whole(body.is_some())
        .map_err(|fault| fault.at(above.last().map(|(line, _)| line.number)))?;
    let first = items.iter().find_map(|(_, entry)| match entry {
        Entry::Numbered(_, Listed::Move(written), _) => Some(*written),
        Entry::Moves(moves, _) => Some(moves[0]),
        _ => None,
    });
    let start = header.position(first, hints)?;
    check_last_move(&items)?;
    let mut draft = read_lines(Draft::new(start), &header, &items)?;
    let is_ki2 = items[0].0.text.starts_with("#KI2");
    if body.is_none() && draft.length() == 0 && !header.has_diagram() && !is_ki2 {
        draft.warn(
            Some(last.number),
            "no move follows the header: the game has none, or the record is cut off",
        );
    }
    let mut record = draft.finish()?;
    if hints.variant.is_none_or(|variant| variant.rules().has_placer()) {
        restore_setup(&mut record);
    }
    Ok(Some(record))
}

/// A last move that lacks its source where the others have theirs may also have lost its 成.
fn check_last_move(items: &[Item<'_>]) -> Result<(), ReadError> {
    let is_bare = |entry: &Entry<'_>| match entry {
        Entry::Numbered(_, Listed::Move(written), _) => {
            Some(matches!(written.source, Source::Described { .. }))
        }
        _ => None,
    };
    match items {
        [above @ .., (line, last)]
            if is_bare(last) == Some(true)
                && !above.iter().any(|(_, entry)| is_bare(entry) == Some(true)) =>
        {
            Err(Fault::malformed(line.text, "a whole move").at(line.number))
        }
        _ => Ok(()),
    }
}

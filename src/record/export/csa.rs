//! Writing CSA: version 2.2, or 3.0 where the record needs it.

use winnow::combinator::{alt, opt, preceded};
use winnow::prelude::*;

use super::entries::{Closing, aside_text};
use crate::notation::japanese::square_digits;
use crate::notation::tokens::{Parsed, number, sign, whole};
use crate::position::Position;
use crate::record::model::Record;
use crate::record::tree::{Note, Place};
use crate::record::words::{CSA_TAGS, csa_code, csa_sign};
use crate::text::one_line;
use crate::types::{Color, Kind, Move, Origin};

/// The starts of the lines that version 3.0 added. So it did times in fractions of a second.
const NEW_IN_VERSION_3: [&str; 7] =
    ["$TIME:", "$TIME+:", "$TIME-:", "$MAX_MOVES:", "$JISHOGI:", "$NOTE:", "%MAX_MOVES"];

pub(super) fn lines(record: &Record) -> Vec<String> {
    let mut lines = Vec::new();
    for color in Color::ALL {
        lines
            .extend(record.names[color].iter().map(|name| format!("N{}{}", csa_sign(color), one_line(name))));
    }
    lines.extend(record.tags.iter().map(|(key, value)| tag_line(key, value)));
    lines.extend(diagram(record.game.start()));
    lines.extend(remarks(&record.notes[0]));
    let line = record.main_line();
    let places = line.places(&Place::start(record.game.start()));
    let moves =
        line.steps.iter().zip(&places).map(|((mv, note), place)| (move_text(&place.position, *mv), note));
    let closing = Closing::of(&line, &places[line.steps.len()], true);
    let closing =
        closing.as_ref().map(|closing| (format!("%{}", closing.terminal.csa(closing.mover)), &closing.note));
    for (text, note) in moves.chain(closing) {
        lines.push(text);
        lines.extend(note.time_ms.map(time_line).into_iter().chain(remarks(note)));
    }
    let is_new = |line: &String| {
        NEW_IN_VERSION_3.iter().any(|start| line.starts_with(start))
            || (line.starts_with('T') && line.contains('.'))
    };
    let version = if lines.iter().any(is_new) { "V3.0" } else { "V2.2" };
    ["'CSA encoding=UTF-8", version].map(str::to_owned).into_iter().chain(lines).collect()
}

fn time_line(time_ms: u64) -> String {
    match time_ms % 1000 {
        0 => format!("T{}", time_ms / 1000),
        fraction => format!("T{}.{fraction:03}", time_ms / 1000),
    }
}

/// A tag becomes a comment if CSA has no key for it, or cannot hold its value.
fn tag_line(key: &str, value: &str) -> String {
    let is_csa_key =
        !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase() || b"_+-".contains(&byte));
    let known = CSA_TAGS.iter().find(|&&(_, kif)| kif == key).map(|&(csa, _)| csa);
    let line = known.or(is_csa_key.then_some(key)).and_then(|key| {
        let value = match key {
            "START_TIME" | "END_TIME" => whole(date, value)?,
            "MAX_MOVES" => whole((number, opt(sign("手"))), value)?.0.to_string(),
            _ => value.to_owned(),
        };
        Some(format!("${key}:{value}"))
    });
    one_line(&line.unwrap_or_else(|| format!("'*{key}：{value}")))
}

/// Respells a date such as 2025/1/11(土) 9:00 as CSA wants it. The year must come first.
fn date(input: &mut &str) -> Parsed<String> {
    let within = |range: std::ops::RangeInclusive<u32>| number.verify(move |value| range.contains(value));
    let (year, _, month, _, day, _) =
        (within(1000..=9999), sign("/-.年"), within(1..=12), sign("/-.月"), within(1..=31), opt(sign("日")))
            .parse_next(input)?;
    let weekday = || (sign("月火水木金土日"), opt((sign("曜"), opt(sign("日")))));
    opt(alt(((sign("("), weekday(), sign(")")).void(), weekday().void()))).parse_next(input)?;
    let seconds = opt(preceded(sign(":分"), within(0..=59)));
    let time = (opt(sign("T")), within(0..=23), sign(":時"), opt(within(0..=59)), seconds, opt(sign("分秒")));
    let time = opt(time).parse_next(input)?.map(|(_, hours, _, minutes, seconds, _)| {
        format!(" {hours:02}:{:02}:{:02}", minutes.unwrap_or(0), seconds.unwrap_or(0))
    });
    Ok(format!("{year}/{month:02}/{day:02}{}", time.unwrap_or_default()))
}

/// The board, both hands and the side to move.
fn diagram(position: &Position) -> Vec<String> {
    let mut lines = Vec::new();
    for rank in 0..9 {
        let cells = position.geometry().row(rank).map(|square| match position.piece_at(square) {
            Some(piece) => format!("{}{}", csa_sign(piece.color()), csa_code(piece.kind())),
            None => " * ".to_owned(),
        });
        lines.push(format!("P{}{}", rank + 1, String::from_iter(cells)));
    }
    for color in Color::ALL.into_iter().filter(|&color| !position.hand(color).is_empty()) {
        let held = Kind::HAND_ORDER
            .map(|kind| format!("00{}", csa_code(kind)).repeat(position.hand(color).count(kind).into()));
        lines.push(format!("P{}{}", csa_sign(color), held.concat()));
    }
    lines.push(csa_sign(position.side_to_move()).into());
    lines
}

pub(in crate::record) fn move_text(position: &Position, mv: Move) -> String {
    let from = match mv.origin() {
        Origin::Board(from) => square_digits(from),
        Origin::Hand(_) => "00".to_owned(),
    };
    let sign = csa_sign(position.side_to_move());
    format!("{sign}{from}{}{}", square_digits(mv.to()), csa_code(position.landed_kind(mv)))
}

/// The lines below an entry. CSA has no bookmarks, so they join the asides.
fn remarks(note: &Note) -> impl Iterator<Item = String> {
    let comments = note.comments.iter().map(|comment| format!("'*{}", one_line(comment)));
    comments.chain(note.bookmarks.iter().chain(&note.asides).map(|aside| format!("'{}", aside_text(aside))))
}

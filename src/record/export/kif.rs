//! Writing KIF and KI2.

use unicode_width::UnicodeWidthStr;

use super::entries::{Closing, aside_text};
use super::kif_header::{self, Naming};
use crate::notation::japanese::{self, piece_name, square_digits, square_name};
use crate::position::Position;
use crate::record::model::Record;
use crate::record::tree::{Note, Place, Visit};
use crate::text::one_line;
use crate::types::{Move, Origin};

/// KI2 sets its moves in columns of this width, so many to a line.
const COLUMN_WIDTH: usize = 12;
const COLUMNS: usize = 6;

pub(super) fn kif_lines(record: &Record) -> Vec<String> {
    let mut lines = kif_header::lines(record, &Naming::of(record.game.start()), "KIF");
    lines.push("手数----指手---------消費時間--".to_owned());
    push_tree(record, &mut lines, push_numbered);
    lines
}

pub(super) fn ki2_lines(record: &Record) -> Vec<String> {
    let naming = Naming::of(record.game.start());
    let mut lines = kif_header::lines(record, &naming, "KI2");
    lines.push(String::new());
    push_tree(record, &mut lines, |visit, lines| push_columns(visit, naming.sides, lines));
    lines
}

fn push_tree(record: &Record, lines: &mut Vec<String>, push_line: impl Fn(&Visit<'_>, &mut Vec<String>)) {
    lines.extend(remarks(&record.notes[0]));
    let mut is_main = true;
    record.main_line().walk(&Place::start(record.game.start()), false, &mut |visit| {
        if !std::mem::take(&mut is_main) {
            lines.extend([String::new(), format!("変化：{}手", visit.places[0].played + 1)]);
        }
        push_line(&visit, lines);
    });
}

fn push_numbered(&Visit { line, places, has_sibling }: &Visit<'_>, lines: &mut Vec<String>) {
    let moves = line
        .steps
        .iter()
        .zip(places)
        .map(|((mv, note), place)| (move_text(&place.position, *mv, place.previous), note));
    let closing = Closing::of(line, &places[line.steps.len()], false);
    let closing = closing.as_ref().map(|closing| (closing.terminal.kif.to_owned(), &closing.note));
    for (index, ((text, note), place)) in moves.chain(closing).zip(places).enumerate() {
        let clock =
            note.time_ms.map(|time_ms| clock_text(time_ms / 1000, place.total_ms(note.time_ms) / 1000));
        let branches = !note.variations.is_empty() || (index == 0 && has_sibling);
        // Some readers take a sign that touches a closing word for a part of it.
        let sign = if !branches {
            ""
        } else if clock.is_some() {
            "+"
        } else {
            "   +"
        };
        lines.push(format!("{:>4} {text}{}{sign}", place.played + 1, clock.unwrap_or_default()));
        lines.extend(remarks(note));
    }
}

fn push_columns(&Visit { line, places, .. }: &Visit<'_>, sides: [&str; 2], lines: &mut Vec<String>) {
    let mut row = Vec::new();
    for (((mv, note), place), count) in line.steps.iter().zip(places).zip(1..) {
        let text = japanese::move_text(&place.position, *mv, place.previous);
        // As in books, 同 and a piece's one character fill the width of a square and a piece.
        let text = if text.chars().count() == 3 { text.replace('同', "同　") } else { text };
        row.push(format!("{text}{}", " ".repeat(COLUMN_WIDTH.saturating_sub(text.width_cjk()))));
        if row.len() == COLUMNS || count == line.steps.len() || remarks(note).next().is_some() {
            lines.push(std::mem::take(&mut row).concat().trim_end().to_owned());
            lines.extend(remarks(note));
        }
    }
    let end = &places[line.steps.len()];
    if let Some(Closing { terminal, mover, note }) = Closing::of(line, end, false) {
        lines.push(format!("まで{}手で{}", end.played, terminal.summary(mover, sides)));
        lines.extend(remarks(&note));
    }
}

fn clock_text(seconds: u64, total: u64) -> String {
    let (hours, minutes) = (total / 3600, total / 60 % 60);
    format!("   ({:>2}:{:02}/{hours:02}:{minutes:02}:{:02})", seconds / 60, seconds % 60, total % 60)
}

pub(in crate::record) fn move_text(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let recaptures = previous.is_some_and(|previous| previous.to() == mv.to());
    let target = if recaptures { "同　".to_owned() } else { square_name(mv.to()) };
    let piece = piece_name(position.moved_kind(mv));
    match mv.origin() {
        Origin::Hand(_) => format!("{target}{piece}打"),
        Origin::Board(from) => {
            format!("{target}{piece}{}({})", if mv.promotes() { "成" } else { "" }, square_digits(from))
        }
    }
}

/// The lines below an entry.
fn remarks(note: &Note) -> impl Iterator<Item = String> {
    let comments = note.comments.iter().map(|comment| format!("*{}", one_line(comment)));
    let bookmarks = note.bookmarks.iter().map(|bookmark| format!("&{}", one_line(bookmark)));
    comments.chain(bookmarks).chain(note.asides.iter().map(|aside| format!("#{}", aside_text(aside))))
}

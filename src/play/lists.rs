//! Moves in words, and lists of them.

use unicode_width::UnicodeWidthStr;

use crate::game::UNSEEN_MOVE;
use crate::notation::japanese::move_text;
use crate::position::Position;
use crate::table::View;
use crate::text::one_line;
use crate::types::{Kind, Move, Origin};

const LINE_WIDTH: usize = 79;

/// A legal move as it is typed, followed by what it does: in Japanese, or in English.
pub(super) fn describe(position: &Position, mv: Move, previous: Option<Move>, kanji: bool) -> String {
    let meaning = match position.piece_at(mv.to()) {
        _ if kanji => move_text(position, mv, previous),
        Some(chosen) if position.in_setup() => format!("the {} becomes royal", chosen.kind()),
        captured => {
            let capture = captured.map(|piece| format!(" takes {}", piece.kind())).unwrap_or_default();
            format!("{}{capture}{}", position.moved_kind(mv), if mv.promotes() { ", promotes" } else { "" })
        }
    };
    format!("{mv} ({meaning})")
}

/// The legal moves, from one origin or from all, with a paragraph for each kind of piece.
pub(super) fn legal_moves(position: &Position, origin: Option<Origin>) -> String {
    let mut moves = position.legal_moves();
    moves.retain(|mv| origin.is_none_or(|origin| mv.origin() == origin));
    moves.sort_by_key(|&mv| (mv.is_drop(), mv.source_index(), mv.to(), mv.promotes()));
    let paragraphs: Vec<String> = Kind::ALL
        .into_iter()
        .filter_map(|kind| {
            let mut of_kind = moves.iter().filter(|&&mv| position.moved_kind(mv) == kind).peekable();
            of_kind.peek()?;
            Some(wrap(&format!("{kind}:"), of_kind.map(Move::to_string), "  "))
        })
        .collect();
    if paragraphs.is_empty() { "There is no such legal move.".to_owned() } else { paragraphs.join("\n") }
}

/// The moves so far, as far as the viewer may see them.
pub(super) fn history(view: &View) -> String {
    let first_number = view.position.move_number() - view.moves.len() as u32;
    let entries = view.moves.iter().zip(first_number..).map(|(mv, number)| match mv {
        Some(mv) => format!("{number}.{mv}"),
        None => format!("{number}.{UNSEEN_MOVE}"),
    });
    wrap(if view.moves.is_empty() { "No moves yet." } else { "Moves:" }, entries, "  ")
}

/// Any text, a user's too, in lines that fit the terminal.
pub(super) fn paragraph(text: &str) -> String {
    let text = one_line(text);
    let mut words = text.split_whitespace();
    wrap(words.next().unwrap_or_default(), words.map(str::to_owned), "")
}

fn wrap(heading: &str, words: impl Iterator<Item = String>, indent: &str) -> String {
    let mut column = heading.width();
    words.fold(heading.to_owned(), |text, word| {
        let fits = column + 1 + word.width() <= LINE_WIDTH;
        column = word.width() + if fits { column + 1 } else { indent.len() };
        if fits { text + " " + &word } else { text + "\n" + indent + &word }
    })
}

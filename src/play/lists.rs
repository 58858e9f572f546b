//! Moves in words, and lists of them.

use textwrap::{Options, WordSplitter};

use crate::game::UNSEEN_MOVE;
use crate::language::Language;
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
pub(super) fn legal_moves(language: Language, position: &Position, origin: Option<Origin>) -> String {
    let mut moves = position.legal_moves();
    moves.retain(|mv| origin.is_none_or(|origin| mv.origin() == origin));
    moves.sort_by_key(|&mv| (mv.is_drop(), mv.source_index(), mv.to(), mv.promotes()));
    let paragraphs: Vec<String> = Kind::ALL
        .into_iter()
        .filter_map(|kind| {
            let mut of_kind = moves.iter().filter(|&&mv| position.moved_kind(mv) == kind).peekable();
            of_kind.peek()?;
            Some(wrap(&format!("{}:", language.piece(kind)), of_kind.map(Move::to_string)))
        })
        .collect();
    let none = language.pick("There is no such legal move.", "そのような合法手はありません。");
    if paragraphs.is_empty() { none.to_owned() } else { paragraphs.join("\n") }
}

/// The moves so far, as far as the viewer may see them.
pub(super) fn history(language: Language, view: &View) -> String {
    let first_number = view.position.move_number() - view.moves.len() as u32;
    let entries = view.moves.iter().zip(first_number..).map(|(mv, number)| match mv {
        Some(mv) => format!("{number}.{mv}"),
        None => format!("{number}.{UNSEEN_MOVE}"),
    });
    let headings = language.pick(["No moves yet.", "Moves:"], ["まだ指し手はありません。", "棋譜:"]);
    wrap(headings[usize::from(!view.moves.is_empty())], entries)
}

/// Any text, a user's too, in lines that fit the terminal.
pub(super) fn paragraph(text: &str) -> String {
    textwrap::fill(&one_line(text), Options::new(LINE_WIDTH).word_splitter(WordSplitter::NoHyphenation))
}

/// A list in lines that fit the terminal.
fn wrap(heading: &str, items: impl Iterator<Item = String>) -> String {
    let text = items.fold(heading.to_owned(), |text, item| text + " " + &item);
    textwrap::fill(&text, Options::new(LINE_WIDTH).subsequent_indent("  "))
}

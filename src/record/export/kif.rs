//! Writing KIF.

use rsshogi::board::InitialPosition;

use super::{Closing, closing, one_line};
use crate::notation::japanese::{RANKS, count_name, piece_glyph, piece_name, square_digits, square_name};
use crate::position::Position;
use crate::record::words::{kif_sides, strip_kif_side};
use crate::record::{Note, Record};
use crate::types::{Color, Kind, Move, Origin};

/// The first line. Programs take a file without it for Shift_JIS.
const KIF_DECLARATION: &str = "#KIF version=2.0 encoding=UTF-8";

/// Not every program knows these handicaps by name, and some then assume an even game.
const RARE_HANDICAPS: [&str; 3] = ["三枚落ち", "五枚落ち", "左五枚落ち"];

pub(super) fn lines(record: &Record) -> Vec<String> {
    let mut lines = vec![KIF_DECLARATION.to_owned()];
    lines.extend(record.tags.iter().map(|(key, value)| tag_line(key, value)));
    let start = record.game.start();
    let handicap = handicap_name(start);
    let side_name = |color| kif_sides(color)[usize::from(handicap.is_some_and(|name| name != "平手"))];
    match handicap {
        Some(name) => lines.push(format!("手合割：{name}")),
        None => lines.extend(diagram(start)),
    }
    for color in Color::ALL {
        lines.extend(
            record.names[color].iter().map(|name| format!("{}：{}", side_name(color), one_line(name))),
        );
    }
    lines.push("手数----指手---------消費時間--".to_owned());
    lines.extend(comments(&record.notes[0]));
    push_moves(record, &mut lines);
    if let Some(Closing { terminal, remark }) = closing(record) {
        lines.push(format!("{:>4} {}", record.game.moves().len() + 1, terminal.kif));
        lines.extend(remark.map(|remark| format!("*{remark}")));
    }
    lines
}

/// A key that a reader could take for anything else goes into a remark.
fn tag_line(key: &str, value: &str) -> String {
    let reserved = ["手合割", "持駒", "持ち駒", "手番", "変化", "まで"].iter().any(|word| key.contains(word))
        || strip_kif_side(key).is_some_and(|(_, rest)| rest.is_empty());
    let plain =
        key.starts_with(char::is_alphabetic) && key.chars().all(|c| c.is_alphanumeric() || "_+-".contains(c));
    one_line(&if plain && !reserved { format!("{key}：{value}") } else { format!("備考：{key} {value}") })
}

fn handicap_name(start: &Position) -> Option<&'static str> {
    let sfen = start.to_string();
    let (unnumbered, _) = sfen.rsplit_once(' ')?;
    let name = InitialPosition::from_sfen(&format!("{unnumbered} 1"))?.handicap_name_ja()?;
    (!RARE_HANDICAPS.contains(&name)).then_some(name)
}

/// The board, both hands and the side to move.
pub(in crate::record) fn diagram(position: &Position) -> Vec<String> {
    const EDGE: &str = "+---------------------------+";
    let mut lines =
        vec![hand_line(position, Color::White), "  ９ ８ ７ ６ ５ ４ ３ ２ １".to_owned(), EDGE.to_owned()];
    for (rank, name) in (0..).zip(RANKS) {
        let cells = position.geometry().row(rank).flat_map(|square| match position.piece_at(square) {
            Some(piece) => [if piece.color() == Color::White { 'v' } else { ' ' }, piece_glyph(piece.kind())],
            None => [' ', '・'],
        });
        lines.push(format!("|{}|{name}", String::from_iter(cells)));
    }
    lines.extend([EDGE.to_owned(), hand_line(position, Color::Black)]);
    lines.push(format!("{}番", kif_sides(position.side_to_move())[0]));
    lines
}

fn hand_line(position: &Position, color: Color) -> String {
    let hand = position.hand(color);
    let held = Kind::HAND_ORDER.into_iter().filter(|&kind| hand.has(kind));
    let entries: Vec<_> =
        held.map(|kind| format!("{}{}", piece_name(kind), count_name(hand.count(kind)))).collect();
    let list = if entries.is_empty() { "なし".to_owned() } else { entries.join("　") };
    format!("{}の持駒：{list}", kif_sides(color)[0])
}

fn push_moves(record: &Record, lines: &mut Vec<String>) {
    let (mut previous, mut totals_ms) = (None, [0u64; 2]);
    for (((position, mv), note), number) in record.game.steps().zip(&record.notes[1..]).zip(1..) {
        let mut line = format!("{number:>4} {}", move_text(&position, mv, previous.replace(mv)));
        if let Some(time_ms) = note.time_ms {
            let total_ms = &mut totals_ms[position.side_to_move()];
            *total_ms = total_ms.saturating_add(time_ms);
            line += &clock_text(time_ms / 1000, *total_ms / 1000);
        }
        lines.push(line);
        lines.extend(comments(note));
    }
}

fn clock_text(seconds: u64, total: u64) -> String {
    let (hours, minutes) = (total / 3600, total / 60 % 60);
    format!("   ({:>2}:{:02}/{hours:02}:{minutes:02}:{:02})", seconds / 60, seconds % 60, total % 60)
}

fn move_text(position: &Position, mv: Move, previous: Option<Move>) -> String {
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

fn comments(note: &Note) -> impl Iterator<Item = String> {
    note.comments.iter().map(|comment| format!("*{}", one_line(comment)))
}

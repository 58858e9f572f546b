//! Writing CSA, version 2.2.

use super::{Closing, closing, one_line};
use crate::notation::japanese::square_digits;
use crate::position::Position;
use crate::record::words::{CSA_TAGS, csa_code, csa_sign};
use crate::record::{Note, Record};
use crate::types::{Color, Kind, Move, Origin};

pub(super) fn lines(record: &Record) -> Vec<String> {
    let mut lines = vec!["'CSA encoding=UTF-8".to_owned(), "V2.2".to_owned()];
    for color in Color::ALL {
        lines
            .extend(record.names[color].iter().map(|name| format!("N{}{}", csa_sign(color), one_line(name))));
    }
    lines.extend(record.tags.iter().map(|(key, value)| tag_line(key, value)));
    lines.extend(diagram(record.game.start()));
    lines.extend(comments(&record.notes[0]));
    for ((position, mv), note) in record.game.steps().zip(&record.notes[1..]) {
        lines.push(move_text(&position, mv));
        lines.extend(note.time_ms.map(|time_ms| format!("T{}", time_ms / 1000)));
        lines.extend(comments(note));
    }
    if let Some(Closing { terminal, remark }) = closing(record) {
        lines.push(format!("%{}", terminal.csa(record.game.position().side_to_move())));
        lines.extend(remark.map(|remark| format!("'*{remark}")));
    }
    lines
}

/// A tag for which CSA has no key becomes a comment.
fn tag_line(key: &str, value: &str) -> String {
    let is_csa_key = key.bytes().all(|byte| byte.is_ascii_uppercase() || b"_+-".contains(&byte));
    let known = CSA_TAGS.iter().find(|&&(_, kif)| kif == key).map(|&(csa, _)| csa);
    one_line(&match known.or(is_csa_key.then_some(key)) {
        Some(key) => format!("${key}:{value}"),
        None => format!("'*{key}：{value}"),
    })
}

/// The board, both hands and the side to move.
pub(in crate::record) fn diagram(position: &Position) -> Vec<String> {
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

fn move_text(position: &Position, mv: Move) -> String {
    let from = match mv.origin() {
        Origin::Board(from) => square_digits(from),
        Origin::Hand(_) => "00".to_owned(),
    };
    let sign = csa_sign(position.side_to_move());
    format!("{sign}{from}{}{}", square_digits(mv.to()), csa_code(position.landed_kind(mv)))
}

fn comments(note: &Note) -> impl Iterator<Item = String> {
    note.comments.iter().map(|comment| format!("'*{}", one_line(comment)))
}

//! Writing what stands above the moves of KIF and KI2.

use crate::notation::japanese::{RANKS, count_name, piece_glyph, piece_name};
use crate::notation::tokens::leading;
use crate::notation::written::written_move;
use crate::position::Position;
use crate::record::model::Record;
use crate::record::words::{COMMON_PRESETS, EVEN_GAME, JKF_PRESETS, QUOTING_KEYS, kif_sides};
use crate::rules::Variant;
use crate::text::one_line;
use crate::types::{Color, Kind};

/// How a record names its start and its sides.
pub(super) struct Naming {
    /// The value of 手合割.
    pub start: Option<&'static str>,
    /// The code of JKF's preset, if every program knows the start by its name alone.
    pub preset: Option<&'static str>,
    pub sides: [&'static str; 2],
}

impl Naming {
    pub fn of(start: &Position) -> Naming {
        // These formats know nothing of the game that led here, nor of the move's number.
        let mut diagram = start.diagram();
        (diagram.rules, diagram.move_number) = (Variant::default().rules(), 1);
        let plain = diagram.validate().ok();
        let handicap = plain.as_ref().and_then(Position::handicap).map(|handicap| handicap.japanese_name());
        let is_even = plain == Some(Position::start(Variant::default(), Color::Black));
        let start = handicap.or(is_even.then_some(EVEN_GAME));
        Naming {
            start,
            preset: JKF_PRESETS[..COMMON_PRESETS]
                .iter()
                .find(|preset| Some(preset.1) == start)
                .map(|preset| preset.0),
            sides: Color::ALL.map(|color| kif_sides(color)[usize::from(handicap.is_some())]),
        }
    }
}

/// `format` is the name in the first line. Programs take a file without that line for Shift_JIS.
pub(super) fn lines(record: &Record, naming: &Naming, format: &str) -> Vec<String> {
    let mut lines = vec![format!("#{format} version=2.0 encoding=UTF-8")];
    lines.extend(fields(record).map(|(key, value)| format!("{key}：{value}")));
    lines.extend(naming.start.map(|name| format!("手合割：{name}")));
    if naming.preset.is_none() {
        lines.extend(diagram(record.game.start(), naming.sides));
    }
    for color in Color::ALL {
        lines.extend(
            record.names[color].iter().map(|name| format!("{}：{}", naming.sides[color], one_line(name))),
        );
    }
    lines
}

/// The tags. One that a reader could take for anything else goes into a remark.
pub(super) fn fields(record: &Record) -> impl Iterator<Item = (String, String)> {
    record.tags.iter().map(|(key, value)| {
        let sides = Color::ALL.map(kif_sides).concat();
        let is_reserved =
            ["手合", "持駒", "持ち駒", "手駒", "手番", "変化", "まで"].iter().any(|word| key.contains(word))
                || sides.contains(&key.as_str())
                || (key.starts_with("手数") && key != "手数")
                || value.starts_with("//");
        let is_plain = key.starts_with(|c: char| c.is_alphabetic() && c != '同')
            && key.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit() || "_+-".contains(c));
        let quotes_moves = leading(written_move, value).is_some() && !QUOTING_KEYS.contains(&key.as_str());
        match is_plain && !is_reserved && !quotes_moves {
            true => (key.clone(), one_line(value)),
            false => {
                ("備考".to_owned(), one_line(&format!("{key} {value}")).trim_start_matches('/').to_owned())
            }
        }
    })
}

/// The board, both hands and the side to move.
fn diagram(position: &Position, sides: [&str; 2]) -> Vec<String> {
    const EDGE: &str = "+---------------------------+";
    let mut lines = vec![
        hand_line(position, Color::White, sides),
        "  ９ ８ ７ ６ ５ ４ ３ ２ １".to_owned(),
        EDGE.to_owned(),
    ];
    for (rank, name) in (0..).zip(RANKS) {
        let cells = position.geometry().row(rank).flat_map(|square| match position.piece_at(square) {
            Some(piece) => [if piece.color() == Color::White { 'v' } else { ' ' }, piece_glyph(piece.kind())],
            None => [' ', '・'],
        });
        lines.push(format!("|{}|{name}", String::from_iter(cells)));
    }
    lines.extend([EDGE.to_owned(), hand_line(position, Color::Black, sides)]);
    lines.push(format!("{}番", sides[position.side_to_move()]));
    lines
}

fn hand_line(position: &Position, color: Color, sides: [&str; 2]) -> String {
    let hand = position.hand(color);
    let held = Kind::HAND_ORDER.into_iter().filter(|&kind| hand.has(kind));
    let entries: Vec<_> =
        held.map(|kind| format!("{}{}", piece_name(kind), count_name(hand.count(kind)))).collect();
    let list = if entries.is_empty() { "なし".to_owned() } else { entries.join("　") };
    format!("{}の持駒：{list}", sides[color])
}

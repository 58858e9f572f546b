//! Moves and pieces in Japanese notation, extended to the set-up moves and the horses.

use std::cmp::Ordering;

use crate::position::{Position, SetupStep};
use crate::types::{Color, Kind, Move, Origin, Square};

/// The files' names, from file 1.
pub(crate) const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
/// The ranks' names, from rank `a`. They are also the numbers from one to nine.
pub(crate) const RANKS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// A kind's name in a move.
pub(crate) const fn piece_name(kind: Kind) -> &'static str {
    kind.japanese_name()
}

/// The one character that stands for a kind on a board.
pub(crate) const fn piece_glyph(kind: Kind) -> char {
    #[rustfmt::skip]
    const GLYPHS: [char; Kind::COUNT] = [
        '歩', '香', '桂', '銀', '角', '飛', '跳', '逆', '金', '玉',
        'と', '杏', '圭', '全', '馬', '龍', '躍', '返',
    ];
    GLYPHS[kind.index()]
}

pub(crate) const fn side_mark(color: Color) -> char {
    match color {
        Color::Black => '▲',
        Color::White => '△',
    }
}

/// Such as ７六.
pub(crate) fn square_name(square: Square) -> String {
    String::from_iter([FILES[usize::from(square.file())], RANKS[usize::from(square.rank())]])
}

/// A square as the two digits that records use, such as 77.
pub(crate) fn square_digits(square: Square) -> String {
    format!("{}{}", square.file() + 1, square.rank() + 1)
}

/// A count from 1 to 19 as it follows a piece in a hand: nothing for one, then 二 to 十九.
pub(crate) fn count_name(count: u8) -> String {
    let units = (count % 10).checked_sub(1).filter(|_| count > 1).map(|index| RANKS[usize::from(index)]);
    (count >= 10).then_some('十').into_iter().chain(units).collect()
}

/// A legal move, such as ▲７六歩, △同銀左 or ▲２二角不成. No two moves of a position read alike.
///
/// A placement reads ▲５九玉打, naming the royal piece ▲６九金指名, and swapping it with the king
/// ▲６九金交代.
pub(crate) fn move_text(position: &Position, mv: Move, previous: Option<Move>) -> String {
    let (mark, to) = (side_mark(position.side_to_move()), mv.to());
    if let Some(step) = position.setup_step() {
        let verb = match step {
            SetupStep::Place => "打",
            SetupStep::Name => "指名",
            SetupStep::Swap => "交代",
        };
        return format!("{mark}{}{}{verb}", square_name(to), piece_name(setup_kind(position, mv)));
    }
    let recaptures = previous.is_some_and(|previous| previous.to() == to);
    let target = if recaptures { "同".to_owned() } else { square_name(to) };
    let kind = position.moved_kind(mv);
    let mut rivals = reaching(position, kind, to);
    let detail = match mv.origin() {
        Origin::Hand(_) if rivals.is_empty() => String::new(),
        Origin::Hand(_) => "打".to_owned(),
        Origin::Board(from) => {
            rivals.retain(|&square| square != from);
            distinction(position, from, to, &rivals) + promotion_word(position, from, mv)
        }
    };
    format!("{mark}{target}{}{detail}", piece_name(kind))
}

/// The piece that a set-up move places, or chooses as royal.
pub(super) fn setup_kind(position: &Position, mv: Move) -> Kind {
    position.piece_at(mv.to()).map_or_else(|| position.moved_kind(mv), |chosen| chosen.kind())
}

/// Whether a move goes forward (上), sideways (寄) or back (引).
pub(super) fn motion(position: &Position, from: Square, to: Square) -> char {
    let rank = |square| position.geometry().as_seen_by(position.side_to_move(), square).rank();
    match rank(from).cmp(&rank(to)) {
        Ordering::Greater => '上',
        Ordering::Equal => '寄',
        Ordering::Less => '引',
    }
}

/// The mover's pieces of one kind that attack `to`. As is the custom, pinned ones count.
pub(super) fn reaching(position: &Position, kind: Kind, to: Square) -> Vec<Square> {
    let attackers = position.attackers(to, position.side_to_move(), position.occupied());
    attackers.into_iter().filter(|&square| position.kind_at(square) == kind).collect()
}

fn promotion_word(position: &Position, from: Square, mv: Move) -> &'static str {
    let zone = position.promotion_zone(from);
    if mv.promotes() {
        "成"
    } else if zone.has(from) || zone.has(mv.to()) {
        "不成"
    } else {
        ""
    }
}

/// The words that tell the piece on `from` from its `rivals`: its motion, else its side, else both.
fn distinction(position: &Position, from: Square, to: Square, rivals: &[Square]) -> String {
    if rivals.is_empty() {
        return String::new();
    }
    let seen = |square| position.geometry().as_seen_by(position.side_to_move(), square);
    let motion = |square| motion(position, square, to);
    let side_among = |others: &[Square]| {
        let all = |order| others.iter().all(|&other| seen(from).file().cmp(&seen(other).file()) == order);
        all(Ordering::Greater).then_some('左').or(all(Ordering::Less).then_some('右'))
    };
    let alike: Vec<Square> = rivals.iter().copied().filter(|&rival| motion(rival) == motion(from)).collect();
    let slides = matches!(position.kind_at(from).unpromoted(), Kind::Rook | Kind::Bishop);
    if alike.is_empty() {
        motion(from).into()
    } else if !slides && from.file() == to.file() && motion(from) == '上' {
        "直".into()
    } else if let Some(side) = side_among(rivals) {
        side.into()
    } else if let Some(side) = side_among(&alike) {
        String::from_iter([side, motion(from)])
    } else {
        // The middle one of three horses, for which custom has no word.
        format!("({})", square_digits(from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    fn texts(variant: Variant, sfen: &str, moves: &str) -> String {
        let position = Position::from_sfen(variant, sfen).unwrap();
        let text = |word: &str| {
            let mv = word.parse().unwrap();
            position.check_move(mv).unwrap();
            move_text(&position, mv, None)
        };
        moves.split(' ').map(text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn pieces_that_reach_one_square_are_told_apart() {
        for (sfen, moves, expected) in [
            (
                "9/9/9/9/9/9/9/9/3GGG3 b G",
                "6i5h 5i5h 4i5h G*5h G*1a",
                "▲５八金左 ▲５八金直 ▲５八金右 ▲５八金打 ▲１一金",
            ),
            ("3ggg3/9/9/9/9/9/9/9/9 w -", "6a5b 5a5b 4a5b", "△５二金右 △５二金直 △５二金左"),
            ("9/9/9/9/9/9/4G4/3G5/5G3 b -", "5g5h 6h5h 4i5h", "▲５八金引 ▲５八金寄 ▲５八金上"),
            ("9/9/9/9/9/9/3S5/9/3S1S3 b -", "6g5h 6i5h 4i5h", "▲５八銀引 ▲５八銀左上 ▲５八銀右"),
            ("9/9/9/9/9/9/9/9/4+R+R3 b -", "5i5h 4i5h", "▲５八龍左 ▲５八龍右"),
            ("9/9/9/9/3N1N3/9/9/9/9 b -", "6e5c+ 4e5c", "▲５三桂左成 ▲５三桂右不成"),
        ] {
            assert_eq!(texts(Variant::Standard, sfen, moves), expected);
        }
    }

    #[test]
    fn a_recapture_names_no_square() {
        let position = Position::from_sfen(Variant::Standard, "6s2/7+B1/9/9/9/9/9/9/9 w -").unwrap();
        assert_eq!(move_text(&position, "3a2b".parse().unwrap(), "8h2b+".parse().ok()), "△同銀");
    }

    #[test]
    fn horses_are_not_promoted_bishops() {
        let sfen = "9/9/9/9/9/9/2H3M2/9/3H1H2+B b -";
        assert_eq!(texts(Variant::KnightChoice, sfen, "7g5f 3g5f 1i2h"), "▲５六跳馬 ▲５六逆馬 ▲２八馬");
        let three = "9/9/9/9/9/9/9/2H6/3H1H3 b -";
        assert_eq!(
            texts(Variant::KnightChoice, three, "7h5g 6i5g 4i5g"),
            "▲５七跳馬左 ▲５七跳馬(69) ▲５七跳馬右"
        );
    }

    #[test]
    fn setup_moves_say_what_they_do() {
        for (variant, mv, expected) in [
            (Variant::Fuseki, "K*5i", "▲５九玉打"),
            (Variant::MaskedKing, "G*6i", "▲６九金指名"),
            (Variant::ReplacementKing, "5i6i", "▲６九金交代"),
        ] {
            assert_eq!(texts(variant, &Position::start(variant, Color::Black).to_string(), mv), expected);
        }
    }

    #[test]
    fn counts_are_written_as_in_a_hand() {
        assert_eq!([1, 2, 9, 10, 11, 18].map(count_name), ["", "二", "九", "十", "十一", "十八"]);
    }
}

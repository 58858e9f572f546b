//! The vocabulary that the readers and writers of KIF and CSA share.

use crate::types::{Color, Kind};

/// CSA's header keys, each with its KIF key.
pub(super) const CSA_TAGS: [(&str, &str); 7] = [
    ("EVENT", "棋戦"),
    ("SITE", "場所"),
    ("START_TIME", "開始日時"),
    ("END_TIME", "終了日時"),
    ("OPENING", "戦型"),
    ("MAX_MOVES", "最大手数"),
    ("NOTE", "備考"),
];

/// Empty for the horses, which CSA lacks.
pub(super) const fn csa_code(kind: Kind) -> &'static str {
    #[rustfmt::skip]
    const CODES: [&str; Kind::COUNT] = [
        "FU", "KY", "KE", "GI", "KA", "HI", "", "", "KI", "OU",
        "TO", "NY", "NK", "NG", "UM", "RY", "", "",
    ];
    CODES[kind.index()]
}

pub(super) fn kind_of_csa_code(code: &str) -> Option<Kind> {
    standard_kinds().find(|&kind| csa_code(kind) == code)
}

/// The kinds of standard shogi.
pub(super) fn standard_kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL.into_iter().filter(|&kind| !csa_code(kind).is_empty())
}

pub(super) const fn csa_sign(color: Color) -> char {
    match color {
        Color::Black => '+',
        Color::White => '-',
    }
}

/// A side's name in an even game, and in a handicap game.
pub(super) const fn kif_sides(color: Color) -> [&'static str; 2] {
    match color {
        Color::Black => ["先手", "下手"],
        Color::White => ["後手", "上手"],
    }
}

/// The side whose name begins `text`, and the rest of the text.
pub(super) fn strip_kif_side(text: &str) -> Option<(Color, &str)> {
    Color::ALL.into_iter().find_map(|color| {
        kif_sides(color).into_iter().find_map(|name| Some((color, text.strip_prefix(name)?)))
    })
}

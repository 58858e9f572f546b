//! The vocabulary that the readers and the writers share.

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
    Kind::ALL.into_iter().find(|&kind| !code.is_empty() && csa_code(kind) == code)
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

/// JKF's presets, each with its KIF name.
pub(super) const JKF_PRESETS: [(&str, &str); 16] = [
    ("HIRATE", EVEN_GAME),
    ("KY", "香落ち"),
    ("KY_R", "右香落ち"),
    ("KA", "角落ち"),
    ("HI", "飛車落ち"),
    ("HIKY", "飛香落ち"),
    ("2", "二枚落ち"),
    ("4", "四枚落ち"),
    ("6", "六枚落ち"),
    ("8", "八枚落ち"),
    ("10", "十枚落ち"),
    ("3", "三枚落ち"),
    ("5", "五枚落ち"),
    ("5_L", "左五枚落ち"),
    ("7_L", "左七枚落ち"),
    ("7_R", "右七枚落ち"),
];

/// Every program knows this many of the first presets by name. Some take another for an even game.
pub(super) const COMMON_PRESETS: usize = 11;

pub(super) const EVEN_GAME: &str = "平手";

/// The letters of JKF's `relative`, each with its word in a move.
pub(super) const JKF_RELATIVES: [(char, char); 7] =
    [('L', '左'), ('C', '直'), ('R', '右'), ('U', '上'), ('M', '寄'), ('D', '引'), ('H', '打')];

/// KIF keys whose value may quote moves that are not the game's.
pub(super) const QUOTING_KEYS: [&str; 6] = ["戦型", "備考", "封じ手", "表題", "棋戦", "作品名"];

/// The chooser's pick of a side, as it follows `choose:`.
pub(super) const fn choice_word(color: Color) -> &'static str {
    match color {
        Color::Black => "sente",
        Color::White => "gote",
    }
}

/// Reads `choose:sente` or `choose:gote`.
pub(super) fn read_choice(text: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| text.strip_prefix("choose:") == Some(choice_word(color)))
}

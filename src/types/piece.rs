use std::fmt;
use std::num::NonZeroU8;

use super::Color;

/// What a piece is, whoever owns it. It prints as its English name, such as `promoted rook`.
// The order is part of the stored form of a move: new kinds go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Kind {
    /// 歩, `P`.
    Pawn,
    /// 香, `L`.
    Lance,
    /// 桂, `N`.
    Knight,
    /// 銀, `S`.
    Silver,
    /// 角, `B`.
    Bishop,
    /// 飛, `R`.
    Rook,
    /// The horse of xiangqi, `H`; not the promoted bishop.
    Horse,
    /// 逆馬, `M`.
    ReverseHorse,
    /// 金, `G`.
    Gold,
    /// 玉, `K`, whether it is royal or not.
    King,
    /// と, `+P`.
    ProPawn,
    /// 成香, `+L`.
    ProLance,
    /// 成桂, `+N`.
    ProKnight,
    /// 成銀, `+S`.
    ProSilver,
    /// 馬, `+B`.
    ProBishop,
    /// 龍, `+R`.
    ProRook,
    /// `+H`.
    ProHorse,
    /// `+M`.
    ProReverseHorse,
}

/// How a piece moves. All that move as a gold share one gait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Pawn,
    Lance,
    Knight,
    Silver,
    Bishop,
    Rook,
    Horse,
    ReverseHorse,
    Gold,
    King,
    ProBishop,
    ProRook,
}

impl Gait {
    pub const COUNT: usize = 12;
    pub const ALL: [Gait; Gait::COUNT] = {
        use Gait::*;
        [Pawn, Lance, Knight, Silver, Bishop, Rook, Horse, ReverseHorse, Gold, King, ProBishop, ProRook]
    };

    pub const fn index(self) -> usize {
        self as usize
    }

    /// Whether other pieces can stand in its way: whether it slides, or jumps over a leg.
    #[inline]
    pub const fn can_be_blocked(self) -> bool {
        !matches!(self, Gait::Pawn | Gait::Knight | Gait::Silver | Gait::Gold | Gait::King)
    }
}

impl Kind {
    pub(crate) const COUNT: usize = 18;
    /// The unpromoted kinds, which a hand can hold, come first.
    pub(crate) const HELD_COUNT: usize = 10;

    #[rustfmt::skip]
    pub(crate) const ALL: [Kind; Kind::COUNT] = {
        use Kind::*;
        [
            Pawn, Lance, Knight, Silver, Bishop, Rook, Horse, ReverseHorse, Gold, King,
            ProPawn, ProLance, ProKnight, ProSilver, ProBishop, ProRook, ProHorse, ProReverseHorse,
        ]
    };

    /// The unpromoted kinds, in the order in which SFEN lists a hand.
    pub(crate) const HAND_ORDER: [Kind; Kind::HELD_COUNT] = {
        use Kind::*;
        [King, Rook, Bishop, Gold, Silver, Knight, Horse, ReverseHorse, Lance, Pawn]
    };

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub(crate) const fn can_promote(self) -> bool {
        self.index() < Kind::Gold.index()
    }

    /// Whether this is one of the promoted kinds.
    #[inline]
    pub const fn is_promoted(self) -> bool {
        self.index() >= Kind::HELD_COUNT
    }

    /// The promoted kind, or this one if it cannot promote.
    #[inline]
    pub(crate) const fn promoted(self) -> Kind {
        if self.can_promote() { Kind::ALL[self.index() + Kind::HELD_COUNT] } else { self }
    }

    /// The kind as which a captured piece goes to the hand.
    #[inline]
    pub const fn unpromoted(self) -> Kind {
        if self.is_promoted() { Kind::ALL[self.index() - Kind::HELD_COUNT] } else { self }
    }

    #[inline]
    pub(crate) const fn gait(self) -> Gait {
        use Gait::*;
        // A `match` would be compiled to a jump that is hard to predict.
        #[rustfmt::skip]
        const GAITS: [Gait; Kind::COUNT] = [
            Pawn, Lance, Knight, Silver, Bishop, Rook, Horse, ReverseHorse, Gold, King,
            Gold, Gold, Gold, Gold, ProBishop, ProRook, Gold, Gold,
        ];
        GAITS[self.index()]
    }

    /// The upper-case SFEN letter, without the `+` of a promoted piece.
    pub(crate) const fn letter(self) -> char {
        b"PLNSBRHMGK"[self.unpromoted().index()] as char
    }

    /// A bare 馬 is always the promoted bishop: the horse is 跳馬.
    pub(crate) const fn japanese_name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; Kind::COUNT] = [
            "歩", "香", "桂", "銀", "角", "飛", "跳馬", "逆馬", "金", "玉",
            "と", "成香", "成桂", "成銀", "馬", "龍", "成跳馬", "成逆馬",
        ];
        NAMES[self.index()]
    }

    /// The unpromoted kind with this upper-case letter.
    pub(crate) fn from_letter(letter: char) -> Option<Kind> {
        Kind::HAND_ORDER.into_iter().find(|kind| kind.letter() == letter)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[rustfmt::skip]
        const NAMES: [&str; Kind::HELD_COUNT] = [
            "pawn", "lance", "knight", "silver", "bishop", "rook", "horse", "reverse horse", "gold", "king",
        ];
        let prefix = if self.is_promoted() { "promoted " } else { "" };
        write!(f, "{prefix}{}", NAMES[self.unpromoted().index()])
    }
}

/// A kind and its owner. It prints as in SFEN, such as `+r`.
// One byte, even inside an `Option`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(NonZeroU8);

impl Piece {
    pub(crate) const COUNT: usize = 2 * Kind::COUNT;

    #[inline]
    pub(crate) const fn new(color: Color, kind: Kind) -> Piece {
        Piece(NonZeroU8::MIN.saturating_add(2 * kind as u8 + color as u8))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        2 * self.kind().index() + self.color().index()
    }

    /// One more than the index.
    #[inline]
    pub(crate) const fn code(self) -> u8 {
        self.0.get()
    }

    /// Its owner.
    #[inline]
    pub const fn color(self) -> Color {
        if self.0.get() % 2 == 1 { Color::Black } else { Color::White }
    }

    /// What it is.
    #[inline]
    pub const fn kind(self) -> Kind {
        // SAFETY: `new`, the only constructor, put a kind's discriminant in these bits.
        unsafe { std::mem::transmute::<u8, Kind>((self.0.get() - 1) / 2) }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.color() {
            Color::Black => self.kind().letter(),
            Color::White => self.kind().letter().to_ascii_lowercase(),
        };
        write!(f, "{}{letter}", if self.kind().is_promoted() { "+" } else { "" })
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! The eight games as data: a board, a start and a set-up procedure each.

mod declaration;
mod geometry;
mod variant;

pub use declaration::DeclarationRule;
pub(crate) use geometry::Geometry;
pub use variant::{ParseVariantError, Variant};

use crate::types::{Bitboard, Color, Hand, Kind, Square};

/// All that sets one game apart from the others.
#[derive(Debug)]
pub(crate) struct Rules {
    pub variant: Variant,
    pub name: &'static str,
    pub geometry: Geometry,
    /// The board before the set-up, as the first field of an SFEN.
    pub start_board: &'static str,
    pub setup: Setup,
}

/// What the sides decide before play.
#[derive(Debug)]
pub(crate) enum Setup {
    None,
    /// They drop pieces.
    Place(Placement),
    /// Each names one of its pieces as royal.
    MarkRoyal,
    /// Each swaps its king with another piece, which becomes royal.
    SwapRoyal,
}

/// A set-up made of drops.
#[derive(Debug)]
pub(crate) struct Placement {
    /// What each side holds at the start.
    pub kit: Hand,
    /// How many of those it places.
    pub count: u32,
    pub squares: [Bitboard; 2],
    pub choice: Option<Choice>,
    /// Whether each side makes all its placements in a row, unseen by the other.
    pub secret: bool,
}

/// Kinds of the kit of which a side may place only `count` pieces in all.
#[derive(Debug)]
pub(crate) struct Choice {
    pub kinds: &'static [Kind],
    pub count: u8,
}

impl Rules {
    /// Whether the sides choose their royal piece. If not, it is the king.
    pub fn chooses_royal(&self) -> bool {
        matches!(self.setup, Setup::MarkRoyal | Setup::SwapRoyal)
    }

    pub fn placement(&self) -> Option<&Placement> {
        match &self.setup {
            Setup::Place(placement) => Some(placement),
            _ => None,
        }
    }

    pub fn has_secret_setup(&self) -> bool {
        self.placement().is_some_and(|placement| placement.secret)
    }

    pub fn setup_moves_per_side(&self) -> u32 {
        match &self.setup {
            Setup::None => 0,
            Setup::Place(placement) => placement.count,
            Setup::MarkRoyal | Setup::SwapRoyal => 1,
        }
    }

    pub fn has_declaration(&self) -> bool {
        self.geometry.size == 9 && !self.chooses_royal()
    }
}

impl Choice {
    /// How many more of these kinds a side that still holds `hand` of its `kit` may place.
    /// Negative if it has placed too many.
    pub fn remaining(&self, kit: Hand, hand: Hand) -> i32 {
        let placed = |&kind: &Kind| i32::from(kit.count(kind)) - i32::from(hand.count(kind));
        i32::from(self.count) - self.kinds.iter().map(placed).sum::<i32>()
    }
}

const STANDARD_ARRAY: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
const PAWNS_ONLY: &str = "9/9/ppppppppp/9/9/9/PPPPPPPPP/9/9";

const OFFICERS: Hand = {
    use Kind::*;
    Hand::of(&[(King, 1), (Rook, 1), (Bishop, 1), (Gold, 2), (Silver, 2), (Knight, 2), (Lance, 2)])
};

const FREE_LAYOUT: Placement = Placement {
    kit: OFFICERS,
    count: 11,
    squares: Geometry::LARGE.home_ranks(2),
    choice: None,
    secret: false,
};

const fn knight_squares(color: Color) -> Bitboard {
    let rank = if matches!(color, Color::Black) { 8 } else { 0 };
    Bitboard::of(Square::new(1, rank)).union(Bitboard::of(Square::new(7, rank)))
}

/// One row for each [`Variant`], in the enum's order.
static GAMES: [Rules; 8] = {
    use Kind::*;
    const fn large(variant: Variant, name: &'static str, start_board: &'static str, setup: Setup) -> Rules {
        Rules { variant, name, geometry: Geometry::LARGE, start_board, setup }
    }
    [
        large(Variant::Standard, "standard", STANDARD_ARRAY, Setup::None),
        large(
            Variant::Fuseki,
            "fuseki",
            "9/9/9/9/9/9/9/9/9",
            Setup::Place(Placement {
                kit: OFFICERS.with_count(Pawn, 9),
                count: 20,
                squares: Geometry::LARGE.home_ranks(4),
                ..FREE_LAYOUT
            }),
        ),
        large(Variant::FreeLayout, "free-layout", PAWNS_ONLY, Setup::Place(FREE_LAYOUT)),
        Rules {
            variant: Variant::FreeLayout6x6,
            name: "free-layout-6x6",
            geometry: Geometry::SMALL,
            start_board: "6/pppppp/6/6/PPPPPP/6",
            setup: Setup::Place(Placement {
                kit: Hand::of(&[
                    (King, 1),
                    (Rook, 1),
                    (Bishop, 1),
                    (Gold, 1),
                    (Silver, 1),
                    (Knight, 1),
                    (Lance, 1),
                ]),
                count: 6,
                squares: Geometry::SMALL.home_ranks(1),
                choice: Some(Choice { kinds: &[Rook, Bishop], count: 1 }),
                secret: false,
            }),
        },
        large(
            Variant::KnightChoice,
            "knight-choice",
            "l1sgkgs1l/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/L1SGKGS1L",
            Setup::Place(Placement {
                kit: Hand::of(&[(Knight, 2), (Horse, 2), (ReverseHorse, 2)]),
                count: 2,
                squares: [knight_squares(Color::Black), knight_squares(Color::White)],
                choice: Some(Choice { kinds: &[Knight, Horse, ReverseHorse], count: 2 }),
                secret: false,
            }),
        ),
        large(Variant::Hidden, "hidden", PAWNS_ONLY, Setup::Place(Placement { secret: true, ..FREE_LAYOUT })),
        large(Variant::MaskedKing, "masked-king", STANDARD_ARRAY, Setup::MarkRoyal),
        large(Variant::ReplacementKing, "replacement-king", STANDARD_ARRAY, Setup::SwapRoyal),
    ]
};

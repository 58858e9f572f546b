//! What a program sees of a game: as written against release 0.1.0, and reading a position.

use std::collections::{BTreeSet, HashSet};

use komagumi::Variant::*;
use komagumi::{Color, Kind, Move, Origin, ParseVariantError, Position, Square, Variant};

const RELEASED: [(Variant, &str, &str); 8] = [
    (Standard, "standard", "Standard"),
    (Fuseki, "fuseki", "Fuseki"),
    (FreeLayout, "free-layout", "FreeLayout"),
    (FreeLayout6x6, "free-layout-6x6", "FreeLayout6x6"),
    (KnightChoice, "knight-choice", "KnightChoice"),
    (Hidden, "hidden", "Hidden"),
    (MaskedKing, "masked-king", "MaskedKing"),
    (ReplacementKing, "replacement-king", "ReplacementKing"),
];

#[test]
fn a_program_written_for_the_first_release_still_works() {
    const fn setup_moves(variant: Variant) -> u32 {
        match variant {
            Variant::Fuseki => 40,
            FreeLayout | Hidden => 22,
            _ => 0,
        }
    }
    fn shareable<T: Copy + Send + Sync + std::panic::RefUnwindSafe + 'static>(value: T) -> T {
        value
    }
    assert_eq!(Vec::from_iter(Variant::all().clone().take(3).map(setup_moves)), [0, 40, 22]);
    assert_eq!(shareable(Variant::default()), Standard);
    for ((variant, name, debug), listed) in RELEASED.into_iter().zip(Variant::all()) {
        let kept: &'static str = variant.name();
        assert_eq!((listed, kept, format!("{variant:?}")), (variant, name, debug.to_owned()));
        assert_eq!(format!("{variant:>20}").trim().to_uppercase().parse(), Ok(variant));
        assert_eq!(Position::start(variant, Color::White).variant(), variant);
    }
    let variants = RELEASED.map(|(variant, ..)| variant);
    assert!(BTreeSet::from(variants).into_iter().eq(variants));
    assert_eq!(HashSet::from(variants).len(), 8);
    assert_eq!("shogi".parse(), Ok(Standard));
    let error: ParseVariantError = "chess".parse::<Variant>().unwrap_err();
    assert!(error.to_string().starts_with("'chess' is not a game; choose from standard, fuseki"));
}

#[test]
fn squares_hands_royal_pieces_and_moves_can_be_read() {
    let position = crate::position("masked-king", "2+r!6/9/9/9/9/9/9/9/8K b 3PGk 50");
    let square = Square::new(6, 0);
    let piece = position.piece_at(square).unwrap();
    assert_eq!((square.to_string(), piece.color(), piece.kind()), ("7a".into(), Color::White, Kind::ProRook));
    assert_eq!(position.piece_at(Square::new(0, 0)), None);
    assert_eq!([Color::Black, Color::White].map(|color| position.royal(color)), [None, Some(square)]);
    assert_eq!(Vec::from_iter(position.in_hand(Color::Black)), [(Kind::Gold, 1), (Kind::Pawn, 3)]);

    let parts = |text: &str| text.parse().map(|mv: Move| (mv.origin(), mv.to(), mv.promotes())).unwrap();
    assert_eq!(parts("G*7a"), (Origin::Hand(Kind::Gold), square, false));
    assert_eq!(parts("7b7a+"), (Origin::Board(Square::new(6, 1)), square, true));
}

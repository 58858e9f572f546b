//! Extended SFEN and moves as text: what is accepted, what is refused and why.

use komagumi::{Color, Game, Move, Position, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::position;

const ARRAY: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
const KINGS: &str = "4k4/9/9/9/9/9/9/9/4K4";

#[track_caller]
fn assert_refused(variant: &str, sfen: &str, cause: &str) {
    let error = Position::from_sfen(variant.parse().unwrap(), sfen).expect_err(sfen).to_string();
    assert!(error.contains(cause), "{sfen}: {error}");
}

#[test]
fn malformed_fields_are_refused() {
    assert_refused("standard", "", "board is missing");
    assert_refused("standard", KINGS, "side to move is missing");
    for (rest, cause) in [
        ("b", "hands field is missing"),
        ("x - 1", "'x'"),
        ("b 0P 1", "count"),
        ("b P2 1", "count"),
        ("b 300P 1", "count"),
        ("b Q 1", "'Q'"),
        ("b +P 1", "'+'"),
        ("b - one", "'one'"),
        ("b - 4294967295", "move number"),
        ("b - 1 extra", "'extra'"),
    ] {
        assert_refused("standard", &format!("{KINGS} {rest}"), cause);
    }
}

#[test]
fn a_board_of_the_wrong_size_is_refused() {
    assert_refused("standard", "k5/6/6/6/6/5K b - 1", "6 ranks");
    assert_refused("free-layout-6x6", &format!("{KINGS} b - 1"), "9 ranks");
    assert_refused("standard", "4k4/9/8/9/9/9/9/9/4K4 b - 1", "rank c");
    assert_refused("standard", "4k4/9/9/9P/9/9/9/9/4K4 b - 1", "rank d");
    assert_refused("free-layout-6x6", "k5/7/6/6/6/5K b - 1", "rank b");
}

#[test]
fn a_piece_or_marker_that_the_game_lacks_is_refused() {
    assert_refused("standard", "4k4/9/9/9/4H4/9/9/9/4K4 b - 1", "no horse");
    assert_refused("masked-king", &format!("{KINGS} b m 1"), "no reverse horse");
    assert_refused("standard", "4k4/9/9/9/4+G4/9/9/9/4K4 b - 1", "can promote");
    assert_refused("fuseki", "4k4/9/9/9/9/9/9/9/4K!4 b - 1", "no royal marker");
    assert_refused("masked-king", "4k4/9!/9/9/9/9/9/9/4K4 b - 1", "must follow a piece");
    assert_refused("standard", &format!("{ARRAY} b - 1 setup"), "no set-up");
}

#[test]
fn more_of_a_kind_than_the_game_holds_is_refused() {
    assert_refused("standard", &format!("{ARRAY} b p 1"), "too many of the pawn");
    assert_refused("standard", "4k4/9/9/9/4+R4/9/9/9/4K4 b Rr 1", "too many of the rook");
    assert_refused("free-layout-6x6", "k5/6/6/6/6/5K b 3G 1", "too many of the gold");
    assert_refused("free-layout-6x6", "k5/6/6/6/6/5K b 2RB 1", "the rook and the bishop");
    assert_refused("knight-choice", &format!("{KINGS} b 2N2Hm 1"), "too many");
    assert_refused("masked-king", &format!("{KINGS} b K 1"), "too many of the king");
}

#[test]
fn two_royal_pieces_on_one_side_are_refused() {
    assert_refused("standard", "9/9/9/9/9/9/9/9/3KK4 b - 1", "Black has two royal");
    assert_refused("replacement-king", "3g!k!4/9/9/9/9/9/9/9/4K!4 b - 1", "White has two royal");
}

#[test]
fn a_king_in_hand_is_refused_where_it_cannot_be() {
    for variant in ["standard", "knight-choice"] {
        assert_refused(variant, "4k4/9/9/9/9/9/9/9/9 b K 1", "king cannot be in hand");
    }
    assert_refused("masked-king", "4k4/9/9/9/9/9/9/9/9 b K 1 setup", "king cannot be in hand");
    position("masked-king", "4g!4/9/9/9/9/9/9/9/4G!4 b 2K 1");
}

#[test]
fn a_set_up_that_its_rules_cannot_reach_is_refused() {
    let fuseki = |sfen, cause| assert_refused("fuseki", sfen, cause);
    fuseki("9/9/9/9/4K4/9/9/9/9 w RB2G2S2N2L9Pkrb2g2s2n2l9p 2", "square 5e");
    fuseki("9/9/9/9/9/9/9/9/4+R4 w KB2G2S2N2L9Pkrb2g2s2n2l9p 2", "square 5i");
    fuseki("9/9/9/9/9/9/9/9/9 b KRB2G2S2N2L8Pkrb2g2s2n2l9p 1", "Black's pieces");
    fuseki("4k4/9/9/9/9/9/9/4P4/4P4 w KRB2G2S2N2L7Prb2g2s2n2l9p 4", "two pawns on file 5");
    fuseki("krb6/9/9/9/9/8K/8R/8B/8G w G2S2N2L9P2g2s2n2l9p 8 setup", "file 1 without a pawn");
    fuseki("9/9/9/9/9/9/9/9/4K4 b RB2G2S2N2L9Pkrb2g2s2n2l9p 2", "Black's turn");
    fuseki("9/9/9/9/9/9/9/9/9 b KB2G2S2N2L9Pkrb2g2s2n2l9p 1", "Black's pieces");
    fuseki("9/9/9/9/9/9/9/9/9 b KRB2G2S2N2L9Pkb2g2s2n2l9p 1", "Black's turn");
    let tenbin = |sfen, cause| assert_refused("tenbin", sfen, cause);
    tenbin("9/9/9/9/9/9/9/9/4G4 w KRBG2S2N2L9Pkrb2g2s2n2l9p 2", "gold before its king");
    tenbin("kgg6/9/9/9/9/9/9/8R/K7L b B2G2S2NL9Prb2s2n2l9p 7 setup", "file 1 that may not share");
    assert_refused("hidden", "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/9/4K4 b RB2G2S2N2Lrb2g2s2n2l 3 setup", "turn");
    assert_refused(
        "free-layout",
        "9/9/ppppppppp/9/9/9/1PPPPPPPP/9/9 b KRB2G2S2N2Lkrb2g2s2n2l 1",
        "square 9g",
    );
    assert_refused("free-layout", &format!("{ARRAY} b - 23 setup"), "finished");
    assert_refused("free-layout-6x6", "k5/pppppp/6/6/PPPPPP/RB4 w KGSNLrbgsnl 4", "chooses among");

    let marked = |from, to| format!("{} w - 2 setup", ARRAY.replace(from, to));
    assert_refused("replacement-king", &marked("K", "K!"), "king itself");
    assert_refused("replacement-king", &marked("R", "R!"), "cannot be as shown");
    assert_refused("masked-king", &marked("GKG", "KG!G"), "cannot be as shown");
    position("replacement-king", &marked("GKG", "KG!G"));
}

#[test]
fn handicaps_and_mate_problems_are_accepted() {
    assert_eq!(
        position("standard", &format!("{} w - 1", ARRAY.replace("1r5b1", "9"))).legal_moves().len(),
        26
    );
    assert_eq!(position("standard", "4k4/9/9/9/9/9/9/9/9 b G 1").legal_moves().len(), 80);
    assert_eq!(position("masked-king", "4g!4/9/9/9/9/9/9/9/9 b K 1").legal_moves().len(), 80);
}

#[test]
fn loose_forms_read_like_the_canonical_one() {
    let canonical = position("standard", &format!("{KINGS} b R2G12Pb2p 1"));
    assert_eq!(position("standard", &format!("  {KINGS}\tb  pG10PbRPGpP")), canonical);

    for variant in [Variant::Fuseki, Variant::FreeLayout, Variant::FreeLayout6x6, Variant::Hidden] {
        let start = Position::start(variant, Color::White);
        assert_eq!(position(variant.name(), &start.to_string().replace(" 1 setup", "")), start);
    }
}

#[test]
fn the_pieces_tell_how_far_a_set_up_has_come() {
    let mut game = Game::new(position("free-layout-6x6", "1lsgkb/pppppp/6/6/PPPPPP/RKGSNL w Brn 1 setup"));
    crate::play(&mut game, "N*6a");
    assert_eq!(game.position().to_string(), "nlsgkb/pppppp/6/6/PPPPPP/RKGSNL b - 2");
}

/// A position some random moves into any game.
fn reachable() -> impl Strategy<Value = Position> {
    let variant = select(Variant::all().take(9).collect::<Vec<_>>());
    (variant, prop::collection::vec(any::<Index>(), 0..70)).prop_map(|(variant, choices)| {
        let mut game = Game::new(Position::start(variant, Color::Black));
        for choice in choices {
            let moves = game.position().legal_moves();
            if !moves.is_empty() {
                game.play(*choice.get(&moves)).unwrap();
            }
        }
        game.position().clone()
    })
}

/// Whatever is accepted must print as it reads, and every move from it must lead to another such.
fn assert_sound(position: &Position) {
    assert_eq!(Position::from_sfen(position.variant(), &position.to_string()).as_ref(), Ok(position));
    for mv in position.legal_moves().into_iter().step_by(7) {
        let mut game = Game::new(position.clone());
        game.play(mv).unwrap();
        let next = game.position();
        assert_eq!(Position::from_sfen(next.variant(), &next.to_string()).as_ref(), Ok(next));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_sfen_is_refused_or_sound(
        original in reachable(),
        edits in prop::collection::vec((any::<Index>(), 0..2usize, "[KRBGSNHMLPkrbgsnhmlpw0-9+!/ 王-]?"), 1..3),
    ) {
        let mut text: Vec<char> = original.to_string().chars().collect();
        for (place, removed, inserted) in edits {
            let start = place.index(text.len());
            text.splice(start..start + removed, inserted.chars());
        }
        if let Ok(position) = Position::from_sfen(original.variant(), &String::from_iter(text)) {
            assert_sound(&position);
        }
    }

    #[test]
    fn any_text_is_refused_as_sfen_in_a_few_words(text in "(?s).{0,300}") {
        let error = Position::from_sfen(Variant::Standard, &text).unwrap_err();
        prop_assert!(error.to_string().chars().count() < 200);
    }

    #[test]
    fn a_move_prints_as_it_was_read(text in "[0-9KRBGSNHMLPQk][a-j*][0-9][a-j][+=]?|.{0,6}") {
        match text.parse::<Move>() {
            Ok(mv) => prop_assert_eq!(mv.to_string(), text),
            Err(error) => prop_assert!(error.to_string().contains(&text)),
        }
    }
}

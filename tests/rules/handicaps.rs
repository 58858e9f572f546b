//! Handicaps: their names, their starts in each game, and their set-ups.

use std::process::Command;

use komagumi::DeclarationRule::{Points24, Points24Handicap, Points27, Points27Handicap};
use komagumi::{Color, Game, Handicap, Position, Variant};

use crate::{defined, position};

fn start(variant: Variant, handicap: &str) -> Position {
    Position::with_handicap(variant, handicap.parse().unwrap()).unwrap()
}

#[test]
fn each_name_takes_its_pieces_from_the_standard_array() {
    let table = [
        ("lance", "香落ち", "lnsgkgsn1/1r5b1"),
        ("right-lance", "右香落ち", "1nsgkgsnl/1r5b1"),
        ("bishop", "角落ち", "lnsgkgsnl/1r7"),
        ("rook", "飛車落ち", "lnsgkgsnl/7b1"),
        ("rook-lance", "飛香落ち", "lnsgkgsn1/7b1"),
        ("two-piece", "二枚落ち", "lnsgkgsnl/9"),
        ("three-piece", "三枚落ち", "lnsgkgsn1/9"),
        ("four-piece", "四枚落ち", "1nsgkgsn1/9"),
        ("five-piece", "五枚落ち", "2sgkgsn1/9"),
        ("left-five-piece", "左五枚落ち", "1nsgkgs2/9"),
        ("six-piece", "六枚落ち", "2sgkgs2/9"),
        ("left-seven-piece", "左七枚落ち", "2sgkg3/9"),
        ("right-seven-piece", "右七枚落ち", "3gkgs2/9"),
        ("eight-piece", "八枚落ち", "3gkg3/9"),
        ("ten-piece", "十枚落ち", "4k4/9"),
    ];
    assert_eq!(Handicap::all().count(), table.len());
    for (english, japanese, ranks) in table {
        let sfen = format!("{ranks}/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1");
        assert_eq!(start(Variant::Standard, japanese).to_string(), sfen);
        assert_eq!(position("standard", &sfen).handicap().map(Handicap::name), Some(english));
        assert_eq!(start(Variant::MaskedKing, english).to_string(), sfen + " setup");
    }
    assert_eq!(Position::start(Variant::Standard, Color::White).handicap(), None);
}

#[test]
fn other_spellings_are_understood() {
    for (text, name) in
        [("2-Piece", "two-piece"), ("２枚落", "two-piece"), ("飛落ち", "rook"), ("10 piece", "ten-piece")]
    {
        assert_eq!(text.parse().map(Handicap::name), Ok(name));
    }
    assert!("queen".parse::<Handicap>().unwrap_err().to_string().contains("two-piece"));
}

#[test]
fn pieces_to_be_placed_leave_the_givers_hand() {
    for (variant, handicap, sfen) in [
        (Variant::Tenbin, "two-piece", "9/9/9/9/9/9/9/9/9 w KRB2G2S2N2L9Pk2g2s2n2l9p 1 setup"),
        (Variant::FreeLayout6x6, "rook-lance", "6/pppppp/6/6/PPPPPP/6 w KRBGSNLkbgsn 1 setup"),
        (
            Variant::KnightChoice,
            "five-piece",
            "2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/L1SGKGS1L w 2N2H2Mn2h2m 1 setup",
        ),
        (defined("start = 'rbsgk/4p/5/P4/KGSBR'\npromotion-ranks = 1"), "rook", "1bsgk/4p/5/P4/KGSBR w - 1"),
    ] {
        assert_eq!(start(variant, handicap).to_string(), sfen);
    }
    let error = Position::with_handicap(Variant::FreeLayout6x6, "four-piece".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("lacks a lance"), "{error}");
}

#[test]
fn the_side_with_pieces_left_places_them_in_a_row_and_the_giver_opens_play() {
    for (variant, expected) in
        [(Variant::FreeLayout, "WBWBWBWBWBWBWBBBBBW"), (Variant::Hidden, "WWWWWWWBBBBBBBBBBBW")]
    {
        let mut game = Game::new(start(variant, "four-piece"));
        let mut turns = String::from("W");
        while game.position().in_setup() {
            game.play(game.position().legal_moves()[0]).unwrap();
            turns += &game.position().side_to_move().to_string()[..1];
            assert_eq!(
                Position::from_sfen(variant, &game.position().to_string()).as_ref(),
                Ok(game.position())
            );
        }
        assert_eq!(turns, expected);
    }
}

#[test]
fn the_givers_secret_placements_are_as_many_question_marks() {
    let perft = |unseen: usize| {
        let line = format!("sfen {} moves {}K*5i", start(Variant::Hidden, "two-piece"), "? ".repeat(unseen));
        let mut command = Command::new(env!("CARGO_BIN_EXE_komagumi"));
        let output = command.args(["perft", "1", &line, "--variant", "hidden", "--json"]).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).ok().map(|result| result["nodes"].clone())
    };
    assert_eq!([perft(8), perft(9)], [None, Some((6 * 17).into())]);
}

#[test]
fn the_pieces_given_count_for_the_giver_alone() {
    // Each side has ten pieces worth ten points in the zone. Rook and bishop are given: ten points.
    let board = "GGSSK4/+P+P+P+P+P+P3/9/9/9/9/9/+p+p+p+p+p+p3/ggssk4";
    for (turn_and_hands, expected) in [
        ("w RB4N4Pl3l2p", [false, false, false, false]),
        ("w RB4N3P4l3p", [false, true, false, false]),
        ("w RB3P4n4l3p", [false, true, false, true]),
        ("b RB4N3P4l3p", [false, false, false, false]),
    ] {
        let position = position("standard", &format!("{board} {turn_and_hands} 99"));
        let rules = [Points27, Points27Handicap, Points24, Points24Handicap];
        assert_eq!(rules.map(|rule| position.can_declare(rule)), expected, "{position}");
    }
}

//! Repetition, perpetual check, the move limit and the declaration.

use komagumi::Color::{Black, White};
use komagumi::DeclarationRule::{Off, Points24, Points27, Try};
use komagumi::{Color, Game, Position, Reason, Variant};

use crate::{defined, play, position};

fn ending(game: &Game) -> Option<(Option<Color>, Reason)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.reason))
}

fn ending_after(variant: &str, sfen: &str, moves: &str) -> Option<(Option<Color>, Reason)> {
    let mut game = Game::new(position(variant, sfen));
    play(&mut game, moves);
    ending(&game)
}

const DRAWN: Option<(Option<Color>, Reason)> = Some((None, Reason::Repetition));
const SHUFFLE: &str = "2h3h 8b7b 3h2h 7b8b ";

#[test]
fn the_fourth_occurrence_is_a_draw() {
    let mut game = Game::new(Position::start(Variant::Standard, Black));
    play(&mut game, &SHUFFLE.repeat(3));
    assert_eq!(ending(&game), DRAWN);
}

#[test]
fn repetition_counts_from_the_first_position_of_play() {
    let mut game = Game::new(Position::start(Variant::MaskedKing, Black));
    play(&mut game, &format!("G*6i G*4a {}", SHUFFLE.repeat(3)));
    assert_eq!(ending(&game), DRAWN);
}

#[test]
fn the_same_board_with_other_hands_is_no_repetition() {
    // Each round, Black loses a pawn and both kings return.
    let round = "P*5b 5a5b 5i4i 5b4a 4i4h 4a5a 4h5i 5a4a 5i4i 4a4b 4i5i 4b5a ";
    assert_eq!(ending_after("standard", "4k4/9/9/9/9/9/9/9/4K4 b 3P 1", &round.repeat(3)), None);
}

#[test]
fn the_same_board_with_another_royal_piece_is_no_repetition() {
    // Each round, the royal gold and the other gold change places.
    let sfen = "4k!4/9/9/9/9/9/9/9/3G!G4 b - 1";
    let round = "6i6h 5a4a 5i6i 4a4b 6h5h 4b5b 5h5i 5b5a ";
    assert_eq!(ending_after("masked-king", sfen, &round.repeat(3)), None);
    let mut game = Game::new(position("masked-king", sfen));
    for mv in round.repeat(6).split_whitespace() {
        game.play(mv.parse().unwrap()).unwrap();
    }
    assert_eq!(ending(&game), DRAWN);
}

#[test]
fn the_side_that_always_checked_loses() {
    let checks = "2i1i 1a2a 1i2i 2a1a ".repeat(3);
    let lost = Some((Some(White), Reason::PerpetualCheck));
    assert_eq!(ending_after("standard", "8k/9/9/9/9/9/9/9/K6R1 b - 1", &checks), lost);
    assert_eq!(ending_after("masked-king", "8g!/9/9/9/9/9/9/9/K!6R1 b - 1", &checks), lost);

    // Here the checking side's own move completes the repetition.
    let checks = "2i1i 2a1a 1i2i 1a2a ".repeat(3);
    let lost = Some((Some(Black), Reason::PerpetualCheck));
    assert_eq!(ending_after("standard", "k6r1/9/9/9/9/9/9/9/7K1 b - 1", &checks), lost);
}

#[test]
fn one_quiet_move_since_the_first_occurrence_makes_it_a_draw() {
    let moves = format!("2i3i 1a1b 3i2i 1b1a {}", "2i1i 1a2a 1i2i 2a1a ".repeat(2));
    assert_eq!(ending_after("standard", "8k/9/9/9/9/9/9/9/K6R1 b - 1", &moves), DRAWN);
}

#[test]
fn a_side_with_no_move_loses_even_out_of_check() {
    let game = Game::new(position("standard", "8k/6G2/8G/9/9/9/9/9/K8 w - 1"));
    assert!(!game.position().in_check());
    assert_eq!(ending(&game), Some((Some(Black), Reason::NoLegalMove)));
}

#[test]
fn a_waiting_side_in_check_has_lost() {
    let game = Game::new(position("fuseki", "4k4/9/9/9/9/9/9/4R4/4K4 b - 41"));
    assert_eq!(game.position().legal_moves(), []);
    assert_eq!(ending(&game), Some((Some(Black), Reason::ExposedKing)));
}

#[test]
fn the_move_limit_draws_and_counts_the_set_up() {
    let mut game = Game::new(Position::start(Variant::MaskedKing, Black));
    game.set_move_limit(Some(4));
    play(&mut game, "K*5i K*5a 7g7f 3c3d");
    assert_eq!(ending(&game), Some((None, Reason::MoveLimit)));
}

#[test]
fn mate_on_the_last_move_beats_the_move_limit() {
    for (mv, expected) in [("G*5b", (Some(Black), Reason::NoLegalMove)), ("G*5e", (None, Reason::MoveLimit))]
    {
        let mut game = Game::new(position("standard", "4k4/9/4P4/9/9/9/9/9/4K4 b G 256"));
        game.set_move_limit(Some(256));
        play(&mut game, mv);
        assert_eq!(ending(&game), Some(expected));
    }
}

/// Ten pieces worth 18 points in the zone, beside the king.
const BLACK_ENTERED: &str = "+R+BGGK4/+P+P+P+P+P+P3/9/9/9/9/9/9/4k4 b";
const WHITE_ENTERED: &str = "4K4/9/9/9/9/9/9/+p+p+p+p+p+p3/+r+bggk4 w";

#[test]
fn a_declaration_needs_the_points_of_its_rule_and_side() {
    for (entered, hand, under_27, under_24) in [
        (BLACK_ENTERED, "9P", false, false),
        (BLACK_ENTERED, "9Prb", false, false),
        (BLACK_ENTERED, "10P", true, false),
        (BLACK_ENTERED, "RB2P", true, false),
        (BLACK_ENTERED, "RB3P", true, true),
        (WHITE_ENTERED, "8p", false, false),
        (WHITE_ENTERED, "9p", true, false),
        (WHITE_ENTERED, "rb2p", true, false),
        (WHITE_ENTERED, "rb3p", true, true),
    ] {
        let position = position("standard", &format!("{entered} {hand} 1"));
        let found = [Points27, Points24, Off].map(|rule| position.can_declare(rule));
        assert_eq!(found, [under_27, under_24, false], "{position}");
    }
}

#[test]
fn a_declaration_needs_every_other_condition() {
    for (lacking, board) in [
        ("a tenth piece", "+R+BGGK4/+P+P+P+P+P4/9/+P8/9/9/9/9/4k4"),
        ("the king in the zone", "+R+BGGG4/+P+P+P+P+P+P3/9/4K4/9/9/9/9/4k4"),
        ("a king out of check", "+R+BGGKg3/+P+P+P+P+P+P3/9/9/9/9/9/9/4k4"),
    ] {
        assert!(
            !position("standard", &format!("{board} b RB9P 1")).can_declare(Points27),
            "without {lacking}"
        );
    }
}

#[test]
fn only_9x9_games_with_a_royal_king_have_the_declaration() {
    let sfen = format!("{BLACK_ENTERED} RB9P 1");
    for variant in ["standard", "fuseki", "free-layout", "knight-choice", "hidden"] {
        assert!(position(variant, &sfen).can_declare(Points27), "{variant}");
    }
    for variant in ["masked-king", "replacement-king"] {
        assert!(
            !position(variant, &sfen.replace('K', "K!").replace('k', "k!")).can_declare(Points27),
            "{variant}"
        );
    }
}

#[test]
fn a_king_on_the_other_kings_start_square_wins_by_the_try_rule() {
    for (variant, rule, mv, expected) in [
        ("standard", Try, "5b5a", Some((Some(Black), Reason::Try))),
        ("fuseki", Try, "5b5a", Some((Some(Black), Reason::Try))),
        ("standard", Try, "5b4a", None),
        ("standard", Points27, "5b5a", None),
    ] {
        let mut game = Game::new(position(variant, "9/4K4/9/9/9/9/9/4k4/9 b - 1"));
        game.set_declaration_rule(rule);
        play(&mut game, mv);
        assert_eq!(ending(&game), expected, "{variant} {rule:?} {mv}");
    }
    assert!(!position("standard", &format!("{BLACK_ENTERED} RB9P 1")).can_declare(Try));

    let keys = "start = 'rbsgk/4p/5/P4/KGSBR'\npromotion-ranks = 1\ndeclaration = 'TryRule'";
    let mut game = Game::new(Position::from_sfen(defined(keys), "5/4K/5/k4/5 w - 1").unwrap());
    play(&mut game, "5d5e");
    assert_eq!(ending(&game), Some((Some(White), Reason::Try)));
}

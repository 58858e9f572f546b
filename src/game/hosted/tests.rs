use rand::prelude::*;

use super::*;
use crate::rules::read_games;

const LAYOUT: &str = "sfen 4k4/9/ppppppppp/9/9/9/PPPPPPPPP/9/4K4 b RB2G2S2N2Lrb2g2s2n2l 1";
const FUSEKI: &str = "sfen 4k4/9/9/9/9/9/9/9/4K4 b RB2G2S2N2L9Prb2g2s2n2l9p 1";

fn read(variant: Variant, line: &str) -> HostedGame {
    HostedGame::read(line, variant, Color::Black, None).unwrap()
}

fn remark(variant: Variant, line: &str) -> String {
    let hosted = read(variant, line);
    assert!(!hosted.game.position().in_setup(), "{line}");
    hosted.remark.map(|remark| remark.to_string()).unwrap_or_default()
}

fn users_game(keys: &str) -> Variant {
    read_games(&format!("[games.mine]\n{keys}")).unwrap()[0]
}

fn hostable_games() -> Vec<Variant> {
    let deep = users_game("like = 'fuseki'\nzone = 3\nplace-last = 'RB'");
    Variant::built_in().filter(|game| game.check_hostable().is_ok()).chain([deep]).collect()
}

/// A set-up in which only the kings are placed, anywhere.
fn kings(variant: Variant, random: &mut StdRng) -> Position {
    let mut position = Position::start(variant, *Color::ALL.choose(random).unwrap());
    for _ in Color::ALL {
        let moves = position.legal_moves().into_iter().filter(|&mv| position.moved_kind(mv) == Kind::King);
        position.apply(moves.choose(random).unwrap());
    }
    position
}

fn with_number(position: &Position, move_number: u32) -> String {
    Position::from_valid_diagram(&Diagram { move_number, in_setup: false, ..position.diagram() }).to_string()
}

#[test]
fn the_rules_decide_which_games_can_be_hosted() {
    assert_eq!(
        Vec::from_iter(hostable_games().iter().map(|game| game.name())),
        ["fuseki", "free-layout", "tenbin", "mine"]
    );
    for (keys, cause) in [
        ("secret = true", "in turn and in the open"),
        ("royal = 'named'", "not played as standard shogi"),
        ("choose-among = 'RB'", "would stay in hand"),
        ("place-last = 'K'", "cannot be placed first"),
    ] {
        let game = users_game(&format!("like = 'free-layout'\n{keys}"));
        assert!(game.check_hostable().unwrap_err().to_string().contains(cause), "{keys}");
    }
}

/// Both kinds of host: one that lists the moves, and one that sends each position with the number 1.
#[test]
fn a_set_up_is_followed_into_play_with_moves_that_both_rules_allow() {
    let mut random = StdRng::seed_from_u64(1);
    let mut finished = 0;
    for variant in hostable_games().repeat(15) {
        let mut native = kings(variant, &mut random);
        let start = with_number(&native, 1);
        let (mut line, mut bare) = (format!("sfen {start} moves"), None);
        let mut host = Game::new(Position::from_sfen(Variant::Standard, &start).unwrap());
        loop {
            let listed = read(variant, &line);
            let sfen = with_number(host.position(), 1);
            let alone = HostedGame::read(&sfen, variant, Color::Black, bare.as_ref()).unwrap();
            assert_eq!(listed.remark.is_some(), alone.remark.is_some(), "{line}");
            if let Some(remark) = &listed.remark {
                assert!(matches!(remark, Remark::Cornered(..)) && host.position().in_check(), "{line}");
                break;
            }
            for position in [listed.game.position(), alone.game.position()] {
                assert_eq!(
                    (position.key(), position.in_setup()),
                    (native.key(), native.in_setup()),
                    "{line}"
                );
            }
            if !native.in_setup() {
                finished += 1;
                break;
            }
            let allowed = Some(listed.search_moves(&[])).filter(|moves| !moves.is_empty());
            let allowed = allowed.unwrap_or_else(|| native.legal_moves());
            assert!(allowed.iter().all(|&mv| native.is_legal(mv) && host.position().is_legal(mv)), "{line}");
            let mv = *allowed.choose(&mut random).unwrap();
            native.apply(mv);
            host.play(mv).unwrap();
            (line, bare) = (format!("{line} {mv}"), Some(alone));
        }
    }
    assert!(finished >= 50, "{finished}");
}

/// Each side takes what it can and otherwise stays at home, which is the play that looks most like a set-up.
#[test]
fn no_finished_set_up_and_no_position_of_play_is_taken_for_a_set_up() {
    let mut random = StdRng::seed_from_u64(2);
    for variant in hostable_games().repeat(25) {
        let mut position = Position::start(variant, *Color::ALL.choose(&mut random).unwrap());
        while position.in_setup() {
            position.apply(*position.legal_moves().choose(&mut random).unwrap());
        }
        for ply in 0..120 {
            for number in [1, ply + 1, position.move_number()] {
                let sfen = with_number(&position, number);
                assert_eq!(remark(variant, &sfen), "", "{sfen}");
            }
            let home = variant.rules().placement().unwrap().squares[position.side_to_move()];
            let mut moves = position.legal_moves();
            moves.shuffle(&mut random);
            let liking = |mv: &Move| (position.piece_at(mv.to()).is_some(), !mv.is_drop(), home.has(mv.to()));
            let Some(mv) = moves.into_iter().max_by_key(liking) else { break };
            position.apply(mv);
        }
    }
}

#[test]
fn play_with_the_very_pieces_of_a_set_up_stays_play() {
    let bishops_exchanged = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb";
    assert!(Position::from_sfen(Variant::Fuseki, &format!("{bishops_exchanged} setup")).is_ok());
    for number in ["", "1", "5", "37", "39", "45"] {
        assert_eq!(remark(Variant::Fuseki, &format!("{bishops_exchanged} {number}")), "");
    }
    assert_eq!(remark(Variant::FreeLayout, &LAYOUT.replace("l 1", "l 23")), "");
    assert_eq!(remark(Variant::Fuseki, "4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1"), "");
}

#[test]
fn a_broken_rule_is_named_and_the_game_goes_on() {
    for (variant, start, moves, expected) in [
        (
            Variant::FreeLayout,
            LAYOUT,
            "S*3b G*1a",
            "move 1 (S*3b) breaks a set-up rule of free-layout: 3b is not",
        ),
        (
            Variant::FreeLayout,
            LAYOUT,
            "G*6i 5a5b",
            "move 2 (5a5b) breaks a set-up rule of free-layout: pieces do",
        ),
        (Variant::Tenbin, FUSEKI, "R*2h P*9c L*2i", "a piece with which a lance may not share it"),
        (Variant::Fuseki, FUSEKI, "G*1f P*9c G*1g P*8c S*1h P*7c S*1i", "is needed for its pawn"),
    ] {
        let remark = remark(variant, &format!("{start} moves {moves}"));
        assert!(remark.contains(expected), "{remark}");
    }
    let refused = HostedGame::read(&format!("{LAYOUT} moves S*5c"), Variant::FreeLayout, Color::Black, None);
    assert_eq!(refused.unwrap_err().to_string(), "move 1: illegal move S*5c: 5c is occupied");
}

#[test]
fn a_check_is_answered_inside_the_zone_and_never_given() {
    let moves = |hosted: &HostedGame| Vec::from_iter(hosted.search_moves(&[]).iter().map(Move::to_string));
    let checked = read(Variant::Fuseki, &format!("{FUSEKI} moves R*5f"));
    assert!(moves(&checked).iter().all(|mv| ["5b", "5c", "5d"].contains(&&mv[2..])));
    assert_eq!(moves(&checked).len(), 3 * 7);

    let opening = read(Variant::Fuseki, FUSEKI);
    let offered = |mv: &str| moves(&opening).iter().any(|other| other == mv);
    assert!(offered("R*4f") && offered("P*5f") && !offered("R*5f") && !offered("L*5h"));
    let line = ["R*5f", "P*1c", "P*1g"].map(|mv| mv.parse().unwrap());
    assert_eq!((opening.replayable(&line), opening.search_moves(&line[..2])), (1, vec![line[0]]));
}

#[test]
fn a_check_that_no_placement_answers_ends_the_set_up() {
    let forward = FUSEKI.replace("4k4/9/9/9", "9/9/9/4k4");
    for moves in ["N*4f", "N*4f 5d5c"] {
        let remark = remark(Variant::Fuseki, &format!("{forward} moves {moves}"));
        assert!(remark.starts_with("at move 2, White is in check and has no placement"), "{remark}");
    }
}

#[test]
fn what_only_looks_like_a_set_up_is_explained() {
    for (variant, line, expected) in [
        (Variant::Standard, LAYOUT.to_owned(), "such as free-layout"),
        (Variant::FreeLayout, FUSEKI.to_owned(), "such as fuseki"),
        (Variant::Hidden, LAYOUT.to_owned(), "in turn and in the open"),
        (Variant::Fuseki, FUSEKI.replace("9/9/9/9/4K4", "4K4/9/9/9/9"), "square 5e"),
        (Variant::Fuseki, FUSEKI.replace("rb2g", "2g"), "with a handicap"),
    ] {
        assert!(remark(variant, &line).contains(expected), "{line}: {}", remark(variant, &line));
    }
}

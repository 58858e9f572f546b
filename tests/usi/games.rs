//! Whole games, refereed by the library.

use std::collections::BTreeSet;

use komagumi::{Color, DeclarationRule, Game, Position, Variant};

use crate::host::Host;

const MOVE_LIMIT: u32 = 300;

/// The `position` command for the side to move, with `?` for what it may not see.
fn position_line(game: &Game) -> String {
    let is_secret = game.start().variant() == Variant::Hidden && game.position().in_setup();
    let unseen = if is_secret && game.moves().len() >= 11 { 11 } else { 0 };
    let moves =
        game.moves().iter().enumerate().map(|(i, mv)| if i < unseen { "?".into() } else { mv.to_string() });
    format!("position startpos moves {}", Vec::from_iter(moves).join(" "))
}

fn host_for(variant: Variant, first_mover: Color, seed: u64) -> Host {
    Host::with(&[
        &format!("Variant value {variant}"),
        &format!("FirstMover value {first_mover}"),
        &format!("Seed value {seed}"),
        &format!("MaxMovesToDraw value {MOVE_LIMIT}"),
    ])
}

/// Lets the engine play both sides until the game ends or has `length` moves.
fn self_play(variant: Variant, first_mover: Color, seed: u64, length: usize) -> Game {
    let mut host = host_for(variant, first_mover, seed);
    let mut game = Game::new(Position::start(variant, first_mover));
    game.set_move_limit(Some(MOVE_LIMIT));
    host.send("usinewgame");
    while game.outcome().is_none() && game.moves().len() < length {
        let line = position_line(&game);
        match host.best_move(&format!("{line}\ngo nodes 600")).as_str() {
            "win" if game.position().can_declare(DeclarationRule::Points27) => break,
            mv => game.play(mv.parse().unwrap_or_else(|_| panic!("{mv} in {variant} after {line}"))).unwrap(),
        }
    }
    assert_eq!(host.answer(&format!("{}\nd", position_line(&game)), "Sfen: "), game.position().to_string());
    game
}

#[test]
fn all_sixteen_forms_are_played_to_the_end() {
    let mut decided = 0;
    for variant in Variant::all() {
        for first_mover in [Color::Black, Color::White] {
            let game = self_play(variant, first_mover, 1, usize::MAX);
            assert!(!game.position().in_setup());
            decided += usize::from(game.outcome().is_none_or(|outcome| outcome.winner.is_some()));
        }
    }
    assert!(decided >= 4, "only {decided} games were won");
}

#[test]
fn a_seed_and_a_node_limit_repeat_a_game() {
    for variant in Variant::all() {
        let [first, second] = [(); 2].map(|()| self_play(variant, Color::Black, 7, 50));
        assert_eq!(first.moves(), second.moves(), "{variant}");
    }
}

/// No formation of the repertoire begins so, which leaves the rest to the planner.
const ODD_START: &[&str] = &["L*5a"];

/// The second mover's formation in `hidden`, after the first mover's placements and the `start` of its own.
fn hidden_formation(seed: u64, placements: &str, start: &[&str], nodes: u32) -> Vec<String> {
    let mut host = host_for(Variant::Hidden, Color::Black, seed);
    let mut ours = Vec::from_iter(start.iter().map(|&mv| mv.to_owned()));
    while ours.len() < 11 {
        let position = format!("position startpos moves {placements} {}", ours.join(" "));
        ours.push(host.best_move(&format!("{position}\ngo nodes {nodes}")));
    }
    ours
}

#[test]
fn hidden_never_uses_the_opponents_placements() {
    for (seed, start) in [(1, ODD_START), (2, ODD_START), (3, &[])] {
        let blind = hidden_formation(seed, &"? ".repeat(11), start, 600);
        for open in [
            "K*9i R*1h B*2h G*8i G*7h S*8h S*7i N*3i N*4i L*9h L*1i",
            "K*1i R*9h B*8h G*2i G*3h S*2h S*3i N*7i N*6i L*1h L*9i",
        ] {
            assert_eq!(hidden_formation(seed, open, start, 600), blind);
        }
    }
}

#[test]
fn a_planned_hidden_formation_varies_with_the_seed() {
    // The nodes are enough for the planner to reach its favourite, which it may build on either wing.
    let formation = |seed| {
        let placements = BTreeSet::from_iter(hidden_formation(seed, &"? ".repeat(11), ODD_START, 5000));
        let mirrored =
            |mv: &String| format!("{}{}{}", &mv[..2], 10 - mv[2..3].parse::<u8>().unwrap(), &mv[3..]);
        BTreeSet::from_iter(placements.iter().map(mirrored)).min(placements)
    };
    assert!(BTreeSet::from_iter((1..=10).map(formation)).len() >= 8);
    assert!(BTreeSet::from_iter([0; 4].map(formation)).len() >= 2, "seed 0 is not random");
}

#[test]
fn a_set_up_search_is_steered_like_any_other() {
    for variant in Variant::all().skip(1) {
        let mut host = host_for(variant, Color::White, 1);
        let legal = Position::start(variant, Color::White).legal_moves();
        host.ask("go infinite", "info depth");
        assert!(legal.contains(&host.best_move("stop").parse().unwrap()), "{variant}");
        assert!(legal.contains(&host.best_move("go byoyomi 50").parse().unwrap()), "{variant}");
        let only = legal[legal.len() / 2].to_string();
        assert_eq!(host.best_move(&format!("go nodes 600 searchmoves {only}")), only);
    }
}

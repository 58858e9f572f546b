//! Where games start, and who makes the set-up.

use std::collections::HashSet;

use serde_json::json;

use crate::support::{Hall, mock, mocks, moves};

#[test]
fn a_pair_shares_its_random_start_and_swaps_sides() {
    let hall = Hall::new();
    let starts = "--variant all --first-mover both --setup random --random-moves 4";
    let flags = format!("--games 36 --nodes 1 {starts} {}", mocks(""));
    let games = hall.play(&flags);
    let setup_moves = [0, 40, 22, 12, 4, 22, 2, 2, 40];
    for (index, pair) in games.chunks(2).enumerate() {
        assert_eq!(moves(&pair[0]), moves(&pair[1]));
        let random_moves = if pair[0]["reason"] == "exposed king" { 0 } else { 4 };
        assert_eq!(moves(&pair[0]).len(), setup_moves[index % 9] + random_moves);
        assert_eq!((&pair[0]["black"], &pair[0]["white"]), (&pair[1]["white"], &pair[1]["black"]));
        assert_eq!(pair[0]["start"].as_str().unwrap().split(' ').nth(1), Some(["b", "w"][index / 9]));
    }

    let seeds: HashSet<String> =
        [1, 2].into_iter().flat_map(|p| hall.logged(p, "setoption name Seed ")).collect();
    assert_eq!(seeds.len(), 72);
    // The first mover has the turn after an even number of moves, and resigns unless it has won already.
    let won = games.iter().filter(|game| game["reason"] == "exposed king").count() / 2;
    let summary = hall.json("summary games.jsonl");
    assert_eq!(summary["distinct_games"], 18);
    assert_eq!(summary["moving_first"], json!({ "wins": won, "draws": 0, "losses": 18 - won }));
    assert_eq!(summary["by_first_mover"]["white"]["games"], 18);
    assert_eq!(summary["by_variant"]["hidden"]["pentanomial"], json!([0, 0, 2, 0, 0]));

    let reseeded = hall.play(&format!("{flags} --seed 2"));
    assert!(games.iter().zip(&reseeded).all(|(old, new)| moves(old) != moves(new)));
}

#[test]
fn positions_are_taken_in_turn_however_the_file_was_saved() {
    let hall = Hall::new();
    hall.write(
        "starts.txt",
        "\u{feff}# Openings\r\nstandard startpos moves 7g7f\r\n\r\n  standard position startpos moves 2g2f # fast\r\n\
         fuseki moves K*5i\r\nhidden startpos",
    );
    let games = hall.play(&format!(
        "--games 10 --nodes 1 --variant standard,fuseki --positions starts.txt {}",
        mocks("")
    ));
    let starts: Vec<_> = games.iter().step_by(2).flat_map(moves).collect();
    assert_eq!(starts, ["7g7f", "K*5i", "2g2f", "K*5i", "7g7f"]);
}

#[test]
fn unusable_positions_are_refused_by_line() {
    let hall = Hall::new();
    for (variant, line, cause) in [
        ("standard", "startpos moves 7g7e", "starts.txt, line 2, in standard: move 1: illegal move"),
        ("standard", "4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1", "over already"),
        ("standard", "hidden startpos", "no line for standard"),
        ("hidden", "startpos moves ?", "must know every placement"),
        (
            "hidden",
            "9/9/ppppppppp/9/9/9/PPPPPPPPP/9/4K4 b RB2G2S2N2Lkrb2g2s2n2l 2 setup",
            "give them as moves",
        ),
    ] {
        hall.write("starts.txt", &format!("\n{line}\n"));
        hall.assert_refuses(
            &format!("match --variant {variant} --positions starts.txt {}", mocks("")),
            cause,
        );
    }
}

#[test]
fn a_formation_changes_sides_with_its_player() {
    let hall = Hall::new();
    hall.write("formations.txt", "knight-choice H*2i M*8i\nfree-layout-6x6 KGSNLR\n");
    let sources = "--player1 formations=formations.txt --player2 setup=standard";
    let games = hall.play(&format!("--games 2 --nodes 1 --variant knight-choice {sources} {}", mocks("")));
    assert_eq!(moves(&games[0]), ["H*2i", "N*8a", "M*8i", "N*2a"]);
    assert_eq!(moves(&games[1]), ["N*2i", "H*8a", "N*8i", "M*2a"]);
}

#[test]
fn the_set_up_can_have_another_engine_and_another_limit() {
    let hall = Hall::new();
    let helper = "'setup.engine=sh engine.sh native 3 G*6i'";
    let first = format!("{} {helper}", mock(1, "native", "- - 7g7f"));
    let second = format!("{} setup.depth=9", mock(2, "native", "- K*5a - 3c3d"));
    let games = hall.play(&format!("--games 1 --nodes 5 --variant masked-king {first} {second}"));
    assert_eq!(moves(&games[0]), ["G*6i", "K*5a", "7g7f", "3c3d"]);
    assert_eq!(hall.logged(3, "go "), ["nodes 5"]);
    assert_eq!(hall.logged(2, "go "), ["depth 9", "nodes 5"]);
}

#[test]
fn reverse_horses_can_be_ruled_out() {
    let hall = Hall::new();
    let flags = format!("--nodes 1 --variant knight-choice --no-reverse-horses {}", mocks("M*2i"));
    let games = hall.play(&format!("--games 20 --setup random {flags}"));
    let kinds: HashSet<&str> = games.iter().flat_map(moves).map(|mv| &mv[..1]).collect();
    assert_eq!(kinds, HashSet::from(["N", "H"]));

    assert_eq!(hall.play(&format!("--games 1 {flags}"))[0]["reason"], "illegal move");
    assert_eq!(hall.logged(1, "go ").last().unwrap(), "nodes 1 searchmoves N*2i N*8i H*2i H*8i");
    hall.assert_refuses(
        &format!("match {flags} --both formation=M*2i,N*8i"),
        "a formation has a reverse horse",
    );
}

#[test]
fn komagumi_plays_every_game_without_a_fault_and_a_match_repeats() {
    let hall = Hall::new();
    let flags = "--games 18 --variant all --nodes 30 --max-moves 70 --option USI_Hash=1";
    let games = hall.play(flags);
    let summary = hall.json("summary games.jsonl");
    assert_eq!((&summary["games"], &summary["faults"]), (&json!(18), &json!([{}, {}])));
    assert!(games.iter().all(|game| game["scores"].as_array().unwrap().iter().any(|score| score.is_i64())));

    hall.text(&format!("match {flags} -j 3 --out again.jsonl"));
    let again = hall.games("again.jsonl");
    assert_eq!(games.iter().map(moves).collect::<Vec<_>>(), again.iter().map(moves).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs fairy-stockfish on the PATH"]
fn fairy_stockfish_follows_the_rules_of_the_games_that_it_is_taught() {
    let games = Hall::new().play(
        "--games 12 --variant free-layout-6x6,knight-choice --no-reverse-horses --setup random \
         --first-mover both --nodes 100 --option USI_Hash=1 --player2 engine=fairy-stockfish",
    );
    // It takes a pawn-drop mate for legal, and plays one on rare occasions.
    let mut faults = games.iter().filter_map(|game| game["detail"].as_str());
    assert_eq!(faults.find(|detail| !detail.contains("pawn drop")), None);
}

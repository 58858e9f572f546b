//! Engines that misbehave.

use serde_json::json;

use crate::support::{Hall, mock, moves};

/// Player 2 commits `misdeed` in place of the game's second move, and otherwise plays by the rules.
fn assert_loses_and_plays_on(misdeed: &str, flags: &str, reason: &str, detail: &str) {
    let hall = Hall::new();
    let players = [mock(1, "plain", "7g7f"), mock(2, "plain", &format!("2g2f {misdeed}"))].join(" ");
    let games = hall.play(&format!("--games 2 {flags} {players}"));

    assert_eq!((&games[0]["winner"], &games[0]["reason"]), (&json!("black"), &json!(reason)));
    assert!(games[0]["detail"].as_str().unwrap().contains(detail), "{}", games[0]["detail"]);
    assert_eq!(moves(&games[0]), ["7g7f"]);
    assert_eq!((moves(&games[1]), &games[1]["reason"]), (vec!["2g2f"], &json!("resignation")));
    // Each engine was also started once to be checked.
    assert_eq!(
        [1, 2].map(|player| hall.logged(player, "usi").iter().filter(|rest| rest.is_empty()).count()),
        [2, 3]
    );
    assert_eq!(hall.json("summary games.jsonl")["faults"], json!([{}, { reason: 1 }]));
    hall.assert_no_process_is_left();
}

#[test]
fn a_crash_loses() {
    assert_loses_and_plays_on("crash", "--nodes 1", "crash", "exit status: 3; out of cheese");
}

#[test]
fn a_crash_is_noticed_while_a_helper_holds_the_pipe() {
    assert_loses_and_plays_on("crash-with-helper", "--nodes 1", "crash", "exit status: 3");
}

#[test]
fn a_hang_loses() {
    assert_loses_and_plays_on("hang", "--nodes 1 --timeout 2s", "hang", "no 'bestmove' within 2000 ms");
}

#[test]
fn chatter_does_not_buy_time() {
    assert_loses_and_plays_on("chatter", "--byoyomi 1750", "time", "no 'bestmove' within 2000 ms");
}

#[test]
fn a_flood_loses() {
    assert_loses_and_plays_on("flood", "--nodes 1", "flood", "over 8 MiB");
    assert_loses_and_plays_on("endless-line", "--nodes 1", "flood", "over 8 MiB");
}

#[test]
fn an_illegal_move_loses() {
    assert_loses_and_plays_on("3c3e", "--nodes 1", "illegal move", "the pawn cannot reach 3e");
    assert_loses_and_plays_on(
        "binary",
        "--nodes 1",
        "illegal move",
        "'\u{fffd}\u{fffd}[2J' is not a USI move",
    );
}

#[test]
fn a_false_declaration_loses() {
    assert_loses_and_plays_on("win", "--nodes 1", "false declaration", "no declaration");
}

#[test]
fn a_mistake_in_the_settings_is_an_error_and_not_a_lost_game() {
    let hall = Hall::new();
    let (first, second) = (mock(1, "native", ""), mock(2, "plain", ""));
    for (flags, cause) in [
        ("--player2 engine=./missing".to_owned(), "player 2: `./missing` could not be started"),
        ("--player2 engine=true".to_owned(), "ended before 'usiok'"),
        ("--player2 option.EvalFile=missing.nnue".to_owned(), "missing.nnue"),
        (format!("{second} option.Stlye=wild"), "has no option 'Stlye'"),
        (format!("{second} option.Style=wrong"), "no such style"),
        (format!("{second} --variant fuseki"), "cannot make a set-up in fuseki"),
        (format!("{second} --variant masked-king --setup random"), "cannot play masked-king"),
    ] {
        hall.assert_refuses(&format!("match --out games.jsonl {first} {flags}"), cause);
    }
    assert_eq!(hall.read("games.jsonl"), "");
    hall.assert_no_process_is_left();
}

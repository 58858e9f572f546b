//! Record files: resuming, sharding, merging and the results drawn from them.

use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Hall, mock, mocks, moves, wait_until};

fn quick_match() -> String {
    format!("match --nodes 1 --random-moves 3 {}", mocks(""))
}

fn numbers(games: &[Value]) -> Vec<u64> {
    games.iter().map(|game| game["match"]["game"].as_u64().unwrap()).collect()
}

/// Starts a match whose third game never ends, and returns once that has begun.
fn start_stalled_match(hall: &Hall, stall: &str) -> (Child, String) {
    hall.write("starts.txt", "startpos\nstartpos moves 7g7f");
    let players = mocks(&format!("resign {stall}"));
    let line = format!("match -j 1 --games 4 --nodes 1 --positions starts.txt --out games.jsonl {players}");
    let child = hall.command(&line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("game 3 is under way", || {
        hall.logged(2, "go").len() == 2 && hall.read("games.jsonl").matches('\n').count() == 2
    });
    (child, line)
}

fn assert_resumes(hall: &Hall, line: &str) {
    let before = hall.read("games.jsonl");
    assert_eq!(numbers(&hall.games("games.jsonl")), [1, 2]);
    hall.write("engine.sh", &hall.read("engine.sh").replace("answer \"$@\"", "answer"));
    assert_eq!(hall.json(line)["games"], 4);
    assert!(hall.read("games.jsonl").starts_with(&before));
    assert_eq!(numbers(&hall.games("games.jsonl")), [1, 2, 3, 4]);
}

#[test]
fn an_interrupted_match_keeps_its_games_and_resumes() {
    for signal in ["-INT", "-TERM"] {
        let hall = Hall::new();
        let (child, line) = start_stalled_match(&hall, "hang");
        hall.assert_refuses(&line, "another match is writing to games.jsonl");
        assert!(Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted with 2 games to play"));
        hall.assert_no_process_is_left();
        assert_resumes(&hall, &line);
    }
}

#[test]
fn a_killed_match_keeps_its_games_and_resumes() {
    let hall = Hall::new();
    let (mut child, line) = start_stalled_match(&hall, "chatter");
    child.kill().unwrap();
    child.wait().unwrap();
    hall.assert_no_process_is_left();
    assert_resumes(&hall, &line);
}

#[test]
fn a_cut_off_game_is_played_again() {
    let hall = Hall::new();
    let line = format!("{} -j 1 --out games.jsonl", quick_match());
    hall.text(&format!("{line} --games 4"));
    let whole = hall.read("games.jsonl");
    for (lost_bytes, games_left) in [(1, 4), (2, 3), (200, 3)] {
        hall.write("games.jsonl", &whole[..whole.len() - lost_bytes]);
        assert_eq!(hall.json("summary games.jsonl")["games"], games_left);
        hall.text(&format!("{line} --games 6"));
        assert_eq!(numbers(&hall.games("games.jsonl")), [1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn another_file_is_overwritten_only_on_request() {
    let hall = Hall::new();
    let line = format!("{} --games 2 --out games.jsonl", quick_match());
    hall.text(&format!("{line} --seed 9"));
    for (text, cause) in [
        (hall.read("games.jsonl").as_str(), "seed is 9, not 1"),
        ("my notes", "not a game record"),
        ("{\"unfinished\": ", "not a game record"),
        ("{\"format\":2}\n", "has format 2"),
    ] {
        hall.write("games.jsonl", text);
        hall.assert_refuses(&line, cause);
        assert_eq!(hall.read("games.jsonl"), text);
    }
    hall.text(&format!("{line} --overwrite"));
    assert_eq!(numbers(&hall.games("games.jsonl")), [1, 2]);
}

#[test]
fn shards_merge_into_the_whole_match() {
    let hall = Hall::new();
    let line = format!("{} --games 14 --variant standard,fuseki", quick_match());
    let whole = hall.json(&format!("{line} --out whole"));
    for shard in 1..=3 {
        hall.text(&format!("{line} --shard {shard}/3 --out part{shard}"));
    }
    assert_eq!(numbers(&hall.games("part2")), [3, 4, 9, 10]);
    assert_eq!(moves(&hall.games("part2")[2]), moves(&hall.games("whole")[8]));
    hall.write("part3", &format!("\u{feff}{}", hall.read("part3").replace('\n', "\r\n\r\n")));
    assert_eq!(hall.json("summary part3 part1 part2"), whole);

    hall.assert_refuses("summary part2 whole", "is a duplicate");
    hall.text(&format!("{line} --shard 2/3 --out other --player2 nodes=2"));
    hall.assert_refuses(
        "summary part1 other",
        "other, line 1: the game has other settings: player2.limit.nodes is 2, not 1",
    );
    hall.assert_refuses(&format!("{line} --shard 0/3"), "from 1 to N");
}

#[test]
fn the_sequential_test_stops_a_lopsided_match() {
    for (winner, verdict, score) in [(1, "H1", 1.0), (2, "H0", 0.0)] {
        let hall = Hall::new();
        let players = [mock(winner, "plain", "7g7f 3c3d"), mock(3 - winner, "plain", "2g2f")].join(" ");
        let line = format!("match -j 1 --nodes 1 --sprt -50,50 --out games.jsonl {players}");
        let summary = hall.json(&line);
        // Each swept pair adds ln(10) * 50 / 400 = 0.288 to a ratio that must reach 2.94.
        assert_eq!((&summary["games"], &summary["score"]), (&json!(22), &json!(score)));
        assert_eq!(summary["sprt"]["accepted"], verdict);
        assert_eq!(hall.json(&line), summary, "a decided match stays decided");
        assert!(hall.text("summary games.jsonl --sprt -50,50").contains(&format!("{verdict} accepted")));
        hall.assert_no_process_is_left();
    }
}

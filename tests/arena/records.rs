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
fn a_resumed_match_notices_every_flag_that_decides_its_games() {
    let hall = Hall::new();
    hall.write("starts.txt", "startpos");
    let line = format!("match --games 1 --out games.jsonl --nodes 1 {}", mocks(""));
    hall.text(&line);
    for change in [
        "--variant hidden",
        "--first-mover white",
        "--handicap two-piece",
        "--positions starts.txt",
        "--random-moves 1",
        "--no-reverse-horses",
        "--seed 2",
        "--max-moves 9",
        "--entering-king-rule TryRule",
        "--adjudicate 1,1",
        "--time-margin 1",
        "--setup random",
        "--depth 1",
        "--option Style=wild",
        "--player2 name=Other",
    ] {
        hall.assert_refuses(&format!("{line} {change}"), "other settings");
    }
}

#[test]
fn the_record_file_is_no_other_format_and_no_input() {
    let hall = Hall::new();
    for name in ["g.kif", "g.KIFU", "g.csa", "g.ki2", "g.jkf"] {
        hall.assert_refuses(&format!("{} --out {name}", quick_match()), "writes JSON lines");
        assert_eq!(hall.read(name), "");
    }
    for (flag, text) in
        [("--positions list", "startpos"), ("--both formations=list", "standard"), ("--config list", "")]
    {
        hall.write("list", text);
        hall.assert_refuses(&format!("{} {flag} --out ./list --overwrite", quick_match()), "also an input");
        assert_eq!(hall.read("list"), text);
    }
}

#[test]
fn a_records_escape_characters_never_reach_the_terminal() {
    let hall = Hall::new();
    hall.text(&format!("{} --games 2 --out games.jsonl", quick_match()));
    let clean = hall.read("games.jsonl");
    let steering = clean.replace("Mock", r"\u001b[2J\u009b").replace("resignation", r"\u001b]0;\u0007");
    for text in [steering, clean.replacen(r#""seed""#, r#""\u001b[2J":0,"seed""#, 1)] {
        hall.write("games.jsonl", &text);
        let output = hall.command("summary games.jsonl").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            printed.contains("[2J") && !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{printed:?}"
        );
    }
}

#[test]
fn a_closed_pipe_is_quiet_for_a_summary_but_fails_a_match() {
    let hall = Hall::new();
    let into_closed_pipe = |line: &str| {
        let writer = std::io::pipe().unwrap().1;
        hall.command(line).stdout(writer).output().unwrap()
    };
    assert!(!into_closed_pipe(&format!("{} --games 9999 --out /dev/stdout", quick_match())).status.success());
    hall.text(&format!("{} --games 2 --out games.jsonl", quick_match()));
    let summary = into_closed_pipe("summary games.jsonl");
    assert!(summary.status.success() && summary.stderr.is_empty());
}

#[test]
fn a_hang_up_leaves_a_match_under_nohup_running() {
    let hall = Hall::new();
    // Each engine hangs up on the runner, which is its parent, before it answers.
    hall.write("engine.sh", &hall.read("engine.sh").replace("go*) answer", "go*) kill -HUP $PPID; answer"));
    let runner = hall.command(&format!("{} --games 4 -j 1", quick_match()));
    let mut nohup = Command::new("nohup");
    nohup.arg(runner.get_program()).args(runner.get_args()).current_dir(runner.get_current_dir().unwrap());
    assert!(nohup.output().unwrap().status.success());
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

//! `komagumi mate`.

mod command;

use command::run;
use komagumi::{Game, Position, Reason, Variant};
use serde_json::Value;

const THREE_PLIES: &str = "3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1";

/// The JSON results, each checked to be legal checks and defences that end in mate.
fn solve(args: &[&str], input: &str) -> Vec<Value> {
    let output = run(&[&["mate", "--json", "--time", "600000"], args].concat(), input).output();
    let results: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for result in results.iter().filter(|result| result["result"] == "mate") {
        let variant: Variant = result["variant"].as_str().unwrap().parse().unwrap();
        let mut game = Game::new(Position::from_sfen(variant, result["sfen"].as_str().unwrap()).unwrap());
        for (ply, mv) in result["moves"].as_array().unwrap().iter().enumerate() {
            game.play(mv.as_str().unwrap().parse().unwrap()).unwrap();
            assert!(ply % 2 == 1 || game.position().in_check(), "{result}");
        }
        let outcome = game.outcome().unwrap();
        assert_eq!(
            (outcome.winner, outcome.reason),
            (Some(game.start().side_to_move()), Reason::NoLegalMove)
        );
    }
    results
}

fn plies(result: &Value) -> usize {
    result["moves"].as_array().unwrap().len()
}

fn problems() -> impl Iterator<Item = (&'static str, usize)> {
    let rows = include_str!("vectors/mates.tsv").lines().skip(1).map(|row| row.split_once('\t').unwrap());
    rows.map(|(sfen, most)| (sfen, most.parse().unwrap()))
}

#[test]
fn solves_every_vector_and_shortens_the_lines() {
    let input: String = problems().flat_map(|(sfen, _)| [sfen, "\n"]).collect();
    let results = solve(&["-"], &input);
    assert_eq!(results.len(), problems().count());
    assert!(results.iter().all(|result| result["result"] == "mate"), "{results:?}");
    // Only --shortest promises the length of each line.
    assert!(results.iter().map(plies).sum::<usize>() < problems().map(|(_, most)| most).sum());
}

#[test]
fn solves_in_the_smallest_table() {
    let (sfen, _) = problems().max_by_key(|&(_, most)| most).unwrap();
    assert_eq!(solve(&[sfen, "--hash", "1"], "")[0]["result"], "mate");
}

#[test]
fn proves_the_shortest_mate() {
    let result = &solve(&[THREE_PLIES, "--shortest"], "")[0];
    assert_eq!((plies(result), &result["shortest"]), (3, &Value::Bool(true)));
}

#[test]
fn futile_interpositions_count_only_with_strict() {
    for (sfen, conventional, strict) in [
        ("8k/7pp/6N2/5R3/9/9/9/9/9 b r2b4g4s3n4l16p 1", "mate in 1: 4d4a+", 5),
        ("8k/6p2/8S/9/5R3/9/9/9/9 b Nr2b4g3s3n4l17p 1", "mate in 3: N*2c 1a2a 4e4a+", 5),
        ("7k1/9/9/4R2N1/9/9/9/9/9 b Gr2b3g4s3n4l18p 1", "mate in 3: G*3b 2a1a 5d5a+", 9),
        // 4e1e at once is no mate, since the king protects a piece on 1b.
        ("7lk/7p1/9/7S1/5R3/9/9/9/9 b Lr2b4g3s4n2l17p 1", "mate in 3: L*1b 1a1b 4e1e", 7),
    ] {
        let answer = run(&["mate", sfen, "--shortest"], "").output();
        assert_eq!(answer.split(':').next(), conventional.split(':').next(), "{sfen}");
        assert_eq!(plies(&solve(&[sfen, "--strict"], "")[0]), strict, "{sfen}");
        // A problem that is stored with such an answer is still solved from its start.
        let stored = format!("sfen {sfen} moves{}", conventional.split_once(':').unwrap().1);
        assert_eq!(run(&["mate", &stored, "--shortest"], "").output(), answer);
    }
}

#[test]
fn the_configuration_gives_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("engine.toml");
    let text = "[games.mini]\nlike = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1";
    std::fs::write(&path, text).unwrap();
    let args = ["mate", "2k2/5/2P2/5/5 b G 1", "--variant", "mini", "--config", path.to_str().unwrap()];
    assert_eq!(run(&args, "").output(), "mate in 1: G*3b\n");
}

#[test]
fn solves_a_problem_in_each_kind_of_game() {
    for (variant, sfen) in [
        ("free-layout-6x6", "5k/6/5P/6/6/6 b G 1"),
        ("knight-choice", "7lk/7n1/8P/9/9/9/9/9/9 b M 1"),
        ("masked-king", "8g!/9/8P/9/9/9/9/9/9 b K 1"),
        ("replacement-king", "8p!/9/7G!1/9/9/9/9/9/9 b - 1"),
    ] {
        assert_eq!(solve(&[sfen, "--variant", variant], "")[0]["result"], "mate", "{variant}");
    }
}

#[test]
fn says_nomate_only_with_a_proof() {
    assert_eq!(run(&["mate", "startpos"], "").output(), "nomate\n");
    let hard = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";
    assert_eq!(run(&["mate", hard, "--time", "1"], "").output(), "timeout\n");
}

#[test]
fn a_problem_file_is_solved_from_its_start_unless_told_otherwise() {
    let answer = run(&["mate", THREE_PLIES], "").output();
    let line = format!("sfen {THREE_PLIES} moves {}", answer.strip_prefix("mate in 3: ").unwrap());
    let kif = run(&["convert", "-", "--to", "kif"], &line).output();
    assert_eq!(run(&["mate", "-"], &kif).output(), answer);
    assert!(run(&["mate", "-", "--at", "2"], &kif).output().starts_with("mate in 1: "));
    assert!(
        run(&["mate", "-", "--notation", "japanese"], &kif).output().starts_with("mate in 3: ▲５二角成 △同")
    );
}

#[test]
fn refusals_name_the_cause() {
    run(&["mate", "startpos", "--variant", "fuseki"], "").assert_refused("before the set-up is finished");
    run(&["mate", "startpos moves 7g7f", "--at", "2"], "").assert_refused("only 1 moves");
    run(&["mate", "startpos moves 7g7e"], "").assert_refused("illegal move 7g7e");
    run(&["mate", "missing.kif"], "").assert_refused("missing.kif");
}

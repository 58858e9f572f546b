//! `selfplay`, `train`, `bench` and `perft`, through the real binary.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

fn komagumi(dir: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komagumi"));
    command.current_dir(dir).args(line.split(' '));
    command
}

/// The JSON lines that a command prints.
fn run(dir: &Path, line: &str) -> Vec<Value> {
    let output = komagumi(dir, line).arg("--json").output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

fn refusal(dir: &Path, line: &str) -> String {
    let output = komagumi(dir, line).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn self_play_resumes_after_a_cut_and_splits_into_shards() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let play = |rest: &str| run(dir, &format!("selfplay --games 16 --nodes 20 {rest}")).remove(0);
    let whole = play("--threads 1 --out whole");
    let bytes = fs::read(dir.join("whole")).unwrap();

    fs::write(dir.join("cut"), &bytes[..bytes.len() / 2]).unwrap();
    assert!((1..16).contains(&play("--threads 1 --out cut")["new_games"].as_u64().unwrap()));
    assert_eq!(fs::read(dir.join("cut")).unwrap(), bytes);

    assert_eq!(play("--shard 1/2 --out shards")["games"], 8);
    assert_eq!(play("--shard 2/2 --out shards")["positions"], whole["positions"]);
}

#[test]
fn self_play_begins_with_recorded_set_ups() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let record = |moves: &str| {
        let start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 setup";
        let line = format!(
            r#"{{"format":1,"variant":"replacement-king","start":"{start}","moves":[{moves}],"winner":null,"reason":"unfinished"}}"#
        );
        fs::write(dir.join("games.jsonl"), line).unwrap();
    };
    let play = "selfplay --games 1 --nodes 1 --out data --setups games.jsonl --variant";

    record(r#""5a1a""#);
    assert!(refusal(dir, &format!("{play} replacement-king")).contains("games.jsonl: game 1: it lacks"));
    record(r#""5a1a","5i1g","1c1d""#);
    assert!(refusal(dir, &format!("{play} fuseki")).contains("no set-up of the games"));

    run(dir, &format!("{play} replacement-king"));
    // The game's header ends with its first mover, winner and opening length; then come its moves.
    let stored = fs::read(dir.join("data")).unwrap();
    assert_eq!(stored[31], 1);
    assert_eq!(stored[34..38], *[36 << 7, 44 << 7 | 6].map(u16::to_le_bytes).as_flattened());
}

#[test]
fn foreign_and_damaged_files_are_refused_and_left_alone() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    fs::write(dir.join("notes"), "my notes on the opening").unwrap();
    assert!(refusal(dir, "selfplay --games 1 --out notes").contains("notes: not Komagumi training data"));
    assert!(
        refusal(dir, "selfplay --games 1 --out data --eval-file notes")
            .contains("notes: it is not a Komagumi network")
    );
    assert!(refusal(dir, "train data --out notes").contains("notes exists"));
    assert_eq!(fs::read_to_string(dir.join("notes")).unwrap(), "my notes on the opening");

    run(dir, "selfplay --games 1 --nodes 1 --out data");
    assert!(refusal(dir, "train data --out net").contains("too few games"));
    let mut bytes = fs::read(dir.join("data")).unwrap();
    bytes[20] ^= 1;
    fs::write(dir.join("data"), bytes).unwrap();
    assert!(refusal(dir, "train data --out net").contains("data: the game at byte 12 is damaged"));
}

#[test]
fn training_learns_resumes_exactly_and_yields_a_network_that_plays() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    run(dir, "selfplay --games 500 --nodes 1 --handwritten --out data");
    let train = "train data --epochs 6 --rate 0.01 --threads 2 --out";
    let epochs = run(dir, &format!("{train} net"));
    let loss = |epoch: usize, name: &str| epochs[epoch][name].as_f64().unwrap();
    assert!(loss(6, "training_loss") < loss(1, "training_loss") / 2.0);
    assert!(loss(6, "held_out_loss") < 0.8 * loss(0, "held_out_loss"));

    // Closing its output stops the run when it next reports, just after a checkpoint.
    let mut child = komagumi(dir, &format!("{train} resumed")).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.wait().unwrap();
    if dir.join("resumed.checkpoint").exists() {
        assert!(refusal(dir, &format!("{train} resumed --seed 2")).contains("other data or settings"));
        assert_ne!(run(dir, &format!("{train} resumed"))[0]["epoch"], 0);
    }
    assert_eq!(fs::read(dir.join("resumed")).unwrap(), fs::read(dir.join("net")).unwrap());
    assert!(!dir.join("resumed.checkpoint").exists());

    run(dir, "train data --epochs 1 --from net --width 128 --out wider");
    assert_eq!(run(dir, "selfplay --games 2 --nodes 1 --eval-file wider --out next")[0]["games"], 2);
}

/// Promised for good: data that format version 1 stored.
#[test]
fn version_1_data_still_trains() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("data"), include_bytes!("stored/version-1.kgd")).unwrap();
    assert_eq!(run(dir.path(), "train data --epochs 1 --out net").len(), 2);
}

#[test]
fn bench_repeats_its_node_count() {
    let nodes = || run(Path::new("."), "bench --depth 4")[0]["nodes"].as_u64().unwrap();
    let first = nodes();
    assert!(first > 0 && first == nodes());
}

#[test]
fn perft_counts_on_any_number_of_threads() {
    assert_eq!(
        run(Path::new("."), "perft 2 --variant fuseki --first-mover white --threads 2")[0]["nodes"],
        82944
    );
    assert!(refusal(Path::new("."), "perft 2 9/9/9").contains("3 ranks"));
}

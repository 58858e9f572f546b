//! `selfplay`, `train`, `learn`, `tune`, `bench` and `perft`, through the real binary.

mod learn;
mod selfplay;
mod train;

use std::io::BufRead;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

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

/// Waits for what another process is about to do.
fn wait_until(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed().as_secs() < 600, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A change that is meant only for speed leaves the count alone. Any other updates it in the manual.
#[test]
fn bench_searches_the_nodes_that_the_manual_gives() {
    let nodes = &run(Path::new("."), "bench")[0]["nodes"];
    assert!(include_str!("../../docs/performance.md").contains(&format!("# {nodes} nodes")), "now {nodes}");
}

#[test]
fn help_lists_the_games_for_a_flag_that_names_one_and_not_for_one_that_counts_them() {
    let help =
        String::from_utf8(komagumi(Path::new("."), "selfplay --help").output().unwrap().stdout).unwrap();
    let listing = Vec::from_iter(help.split("\n      --").filter(|flag| flag.contains("[games:")));
    assert!(matches!(listing[..], [flag] if flag.starts_with("variant")), "{listing:?}");
}

#[test]
fn perft_counts_on_any_number_of_threads() {
    assert_eq!(
        run(Path::new("."), "perft 2 --variant fuseki --first-mover white --threads 2")[0]["nodes"],
        82944
    );
    assert!(refusal(Path::new("."), "perft 2 9/9/9").contains("3 ranks"));
}

#[test]
fn tuning_moves_the_parameters_and_keeps_its_games() {
    let dir = tempfile::tempdir().unwrap();
    let printed = |flags: &str| {
        let line =
            format!("tune --nodes 30 --seed 1 --threads 1 --variant free-layout-6x6 --set window=10 {flags}");
        let output = komagumi(dir.path(), &line).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let (brief, longer) = (printed("--games 2 --out brief"), printed("--games 40 --out longer"));
    assert!(brief.starts_with("window=10,") && brief != longer);
    let score = printed("--games 6 --check --out checked");
    let games: u32 =
        score.split(',').next().unwrap().split('-').map(|count| count.parse::<u32>().unwrap()).sum();
    assert_eq!(games, 6);
    assert_eq!(run(dir.path(), "selfplay --games 0 --seed 2 --out longer")[0]["games"], 40);
}

//! What only Windows gets wrong: backslashes, wildcards, devices, locks, code pages and orphans.
#![cfg(windows)]

#[allow(dead_code)]
mod command;

use std::fs::{self, File};
use std::io::{Write, stdin};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, thread};

use command::{command, run_in};
use tempfile::TempDir;

const QUICK_MATCH: [&str; 9] =
    ["match", "--games", "2", "--nodes", "1", "--max-moves", "2", "--option", "USI_Hash=1"];

fn play(folder: &Path, flags: &[&str]) -> String {
    run_in(folder, &[&QUICK_MATCH, flags].concat(), "").output()
}

fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn an_engine_is_found_by_a_path_with_backslashes_or_in_the_current_folder() {
    let folder = TempDir::new().unwrap();
    let engine = folder.path().join("other.exe");
    fs::copy(env!("CARGO_BIN_EXE_komagumi"), &engine).unwrap();
    fs::write(folder.path().join("empty.toml"), "").unwrap();
    let with_argument = format!(r#""{}" --config .\empty.toml"#, engine.display());
    for command in [&with_argument, "other.exe", "other"] {
        assert!(play(folder.path(), &["--player2", &format!("engine={command}")]).contains("Faults: none"));
    }
}

#[test]
fn wildcards_are_expanded() {
    let folder = TempDir::new().unwrap();
    play(folder.path(), &["--out", "part1.jsonl"]);
    assert!(run_in(folder.path(), &["summary", "part*.jsonl"], "").output().contains("2 games"));
}

#[test]
fn nul_takes_any_output() {
    let folder = TempDir::new().unwrap();
    play(folder.path(), &["--out", "NUL"]);
    run_in(folder.path(), &["convert", "-", "--to", "kif", "--output", "NUL", "--force"], "startpos")
        .output();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn play_reads_cp932_and_quotes_its_hint_for_a_windows_shell() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("棋譜 1")).unwrap();
    let mut child =
        command(folder.path(), &["play", "--variant", "standard", "--side", "both"]).spawn().unwrap();
    let typed = encoding_rs::SHIFT_JIS.encode("７六歩\r\n３四歩\r\nsave 棋譜 1\\表.jsonl\r\n").0;
    child.stdin.take().unwrap().write_all(&typed).unwrap();
    let shown = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(shown.contains(r#"--resume "棋譜 1\表.jsonl""#), "{shown}");
    assert!(
        fs::read_to_string(folder.path().join(r"棋譜 1\表.jsonl")).unwrap().contains(r#"["7g7f","3c3d"]"#)
    );
}

#[test]
fn a_running_matchs_file_can_be_read_and_its_engines_end_when_it_is_killed() {
    let folder = TempDir::new().unwrap();
    let program = env::current_exe().unwrap();
    let engine = format!(r#"engine="{}" --ignored --nocapture stubborn_engine"#, program.display());
    let arguments =
        ["match", "-j", "1", "--nodes", "1", "--timeout", "10m", "--out", "games.jsonl", "--both", &engine];
    let mut runner = command(folder.path(), &arguments).env("IS_ENGINE", "1").spawn().unwrap();
    let is_thinking =
        || File::open(folder.path().join("thinking")).is_ok_and(|file| file.try_lock().is_err());
    let is_stored =
        || fs::read_to_string(folder.path().join("games.jsonl")).is_ok_and(|text| text.ends_with('\n'));
    wait_until("the first game can be read, and the second has begun", || is_stored() && is_thinking());
    assert!(run_in(folder.path(), &["summary", "games.jsonl"], "").output().contains("1 game"));

    runner.kill().unwrap();
    runner.wait().unwrap();
    wait_until("the engine is gone", || !is_thinking());
}

/// Resigns the first game. In the second it holds a lock, and heeds not even the end of its input.
#[test]
#[ignore = "an engine for the test above"]
fn stubborn_engine() {
    assert!(env::var_os("IS_ENGINE").is_some(), "only a match may start this");
    let mut games = 0;
    for line in stdin().lines().map_while(Result::ok) {
        match line.split(' ').next().unwrap_or_default() {
            "usi" => println!("\nusiok"),
            "isready" => println!("readyok"),
            "usinewgame" => games += 1,
            "go" if games == 1 => println!("bestmove resign"),
            "go" => {
                let file = File::create("thinking").unwrap();
                file.lock().unwrap();
                thread::sleep(Duration::from_secs(600));
            }
            "quit" => return,
            _ => {}
        }
    }
}

//! What the match runner itself costs. These take minutes, so they run only on request:
//!
//!     cargo test --release --test arena_load -- --ignored --nocapture --test-threads 1
//!
//! `KOMAGUMI` names another build to measure.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

struct Cost {
    runner_ticks: f64,
    engine_ticks: f64,
    peak_kilobytes: u64,
}

fn cost_of_match(flags: &str) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let mut runner = Command::new(env::var_os("KOMAGUMI").unwrap_or(env!("CARGO_BIN_EXE_komagumi").into()))
        .args(["match", "--concurrency", "1", "--option", "USI_Hash=1", "--random-moves", "4", "--out"])
        .arg(folder.path().join("games.jsonl"))
        .args(flags.split(' '))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let id = runner.id();
    let read = |name| fs::read_to_string(format!("/proc/{id}/{name}")).unwrap();
    let mut peak_kilobytes = 0;
    // Until it is waited for, an ended process still shows its own time and its children's.
    while !read("status").contains("State:\tZ") {
        let peak = read("status")
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.replace("kB", "").trim().parse().ok());
        peak_kilobytes = peak.unwrap_or(peak_kilobytes);
        thread::sleep(Duration::from_millis(20));
    }
    let stat = read("stat");
    let fields = stat.rsplit(") ").next().unwrap().split(' ');
    let ticks: Vec<f64> = fields.skip(11).take(4).map(|field| field.parse().unwrap()).collect();
    assert!(runner.wait().unwrap().success());
    Cost { runner_ticks: ticks[0] + ticks[1], engine_ticks: ticks[2] + ticks[3], peak_kilobytes }
}

#[test]
#[ignore = "needs an optimised build"]
fn the_runner_takes_under_3_percent_of_the_engines_time() {
    let Cost { runner_ticks, engine_ticks, .. } = cost_of_match("--variant all --games 16 --nodes 10000");
    let percent = 100.0 * runner_ticks / engine_ticks;
    println!("runner {runner_ticks} ticks, engines {engine_ticks} ticks: {percent:.2}%");
    assert!(percent < 3.0);
}

#[test]
#[ignore = "plays 2,200 games"]
fn memory_stays_flat() {
    let peak = |games| {
        cost_of_match(&format!("--variant free-layout-6x6 --setup random --nodes 20 --games {games}"))
    };
    let [few, many] = [200, 2000].map(|games| peak(games).peak_kilobytes);
    println!("200 games {few} kB, 2,000 games {many} kB");
    assert!(few > 0 && many < few + few / 10);
}

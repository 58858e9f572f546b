use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::{komagumi, refusal, run};

/// With fewer games, so few are held out that their loss is mostly luck.
fn plenty_of_data(dir: &Path) {
    run(dir, "selfplay --games 1200 --nodes 1 --handwritten --variant standard --out data");
}

#[test]
fn training_learns_and_yields_a_network_that_plays() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    plenty_of_data(dir);
    let epochs = run(dir, "train data --epochs 6 --rate 0.01 --threads 2 --out net");
    let loss = |epoch: usize, name: &str| epochs[epoch][name].as_f64().unwrap();
    assert!(loss(6, "training_loss") < loss(1, "training_loss") / 2.0);
    assert!(loss(6, "held_out_loss") < 0.8 * loss(0, "held_out_loss"));

    run(dir, "train data --epochs 1 --from net --width 128 --out wider");
    assert_eq!(run(dir, "selfplay --games 2 --nodes 1 --eval-file wider --out next")[0]["games"], 2);
}

fn stored_data(dir: &Path) {
    fs::write(dir.join("data"), include_bytes!("../stored/version-1.kgd")).unwrap();
}

#[test]
fn tempering_saves_the_part_of_a_change_that_does_best_on_held_out_games() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    run(dir, "selfplay --games 110 --nodes 20 --variant standard --seed 1 --out data");
    let last_epoch =
        |flags: &str| run(dir, &format!("train data --epochs 4 --threads 1 {flags}")).pop().unwrap();
    let loss = |epoch: &Value| epoch["held_out_loss"].as_f64().unwrap();

    // Steps as long as these harm a network. Much longer ones would leave nothing of it to save.
    let whole = last_epoch("--from-built-in --rate 0.1 --out whole");
    let tempered = last_epoch("--from-built-in --rate 0.1 --temper --out tempered");
    assert_eq!(whole["training_loss"], tempered["training_loss"]);
    assert!(whole.get("percent_saved").is_none() && tempered["percent_saved"].as_u64().unwrap() < 50);
    assert!(loss(&tempered) < loss(&whole));
    let of_the_file = loss(&run(dir, "train data --from tempered --epochs 1 --out next")[0]);
    assert!((of_the_file / loss(&tempered) - 1.0).abs() < 0.05, "{of_the_file} against {tempered}");

    // One that knows nothing has nothing to lose.
    fs::remove_file(dir.join("data")).unwrap();
    plenty_of_data(dir);
    last_epoch("--rate 0 --out blank");
    assert!(last_epoch("--from blank --temper --out taught")["percent_saved"].as_u64().unwrap() > 50);
}

#[test]
fn a_far_sighted_run_is_one_pass_towards_a_target_that_is_harder_to_foretell() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    run(dir, "selfplay --games 110 --nodes 20 --variant standard --seed 1 --out data");
    let near = run(dir, "train data --from-built-in --epochs 1 --out near");
    let far = run(dir, "train data --from-built-in --far-sighted --out far");
    let loss = |epoch: &Value| epoch["held_out_loss"].as_f64().unwrap();
    assert!(far.len() == 2 && loss(&far[0]) > 3.0 * loss(&near[0]));
}

#[test]
fn a_run_that_loses_its_reader_fails_and_resumes_exactly() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    stored_data(dir);
    let train = "train data --epochs 30 --threads 1 --out";
    run(dir, &format!("{train} whole"));

    // Closing its output stops the run when it next reports, just after a checkpoint.
    let mut child =
        komagumi(dir, &format!("{train} net")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(refusal(dir, &format!("{train} net --seed 2")).contains("other data or settings"));
    assert_ne!(run(dir, &format!("{train} net"))[0]["epoch"], 0);
    assert!(fs::read(dir.join("net")).unwrap() == fs::read(dir.join("whole")).unwrap());
    let mut names: Vec<_> = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["data", "net", "whole"]);
}

#[test]
fn an_output_that_cannot_be_had_is_refused_before_the_work() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    stored_data(dir);
    fs::write(dir.join("notes"), "my notes").unwrap();
    assert!(refusal(dir, "train data --out notes").contains("notes exists"));
    assert!(refusal(dir, "train data --out data --force").contains("also an input"));
    assert!(refusal(dir, "train absent --out nowhere/net").contains("no folder nowhere"));

    let mut first = komagumi(dir, "train data --epochs 10000 --threads 1 --out net")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut reports = BufReader::new(first.stdout.take().unwrap()).lines();
    reports.next();
    let second = refusal(dir, "train data --epochs 1 --out net --force");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.contains("another run is writing to net"));

    run(dir, "selfplay --games 1 --nodes 1 --out little");
    assert!(refusal(dir, "train little --out other").contains("too few games"));
}

/// The data, the network and the checkpoint were written by the release of version 1, which reported
/// this loss when it went on from them.
#[test]
fn a_run_of_version_1_goes_on() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    stored_data(dir);
    for (name, stored) in [
        ("base", &include_bytes!("../stored/version-1.nnue.gz")[..]),
        ("net.checkpoint", include_bytes!("../stored/version-1.checkpoint.gz")),
    ] {
        io::copy(&mut flate2::read::GzDecoder::new(stored), &mut File::create(dir.join(name)).unwrap())
            .unwrap();
    }
    let epochs = run(dir, "train data --from base --epochs 40 --threads 1 --out net");
    assert_eq!((&epochs[0]["epoch"], epochs.len()), (&4.into(), 37));
    let loss = epochs[0]["held_out_loss"].as_f64().unwrap();
    assert!((loss - 0.019_848_962).abs() < 1e-7, "{loss}");
}

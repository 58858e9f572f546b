use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::{komagumi, refusal, run, wait_until};

const SMALL: &str =
    "--variant free-layout-6x6 --games 30 --nodes 5 --match-games 6 --match-nodes 50 --seed 1 --threads 1";

fn ledger(dir: &Path) -> String {
    fs::read_to_string(dir.join("ledger.json")).unwrap_or_default()
}

#[test]
fn killed_in_every_stage_it_ends_as_an_unbroken_run_does() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let whole = run(dir, &format!("learn whole --rounds 2 {SMALL}"));
    assert_eq!(whole.len(), 2);
    for row in &whole {
        let count = |name: &str| row[name].as_u64().unwrap();
        assert_eq!(count("wins") + count("draws") + count("losses"), 6);
        assert_eq!(row["kept"], count("wins") > count("losses"));
    }

    let line = format!("learn broken --rounds 2 {SMALL}");
    for stage in ["playing", "training", "reviewing", "judging"] {
        let mut child = komagumi(dir, &line).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| [stage, "\"round\": 2"].iter().any(|word| ledger(&dir.join("broken")).contains(word)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(run(dir, &line), whole);
    assert_eq!(run(dir, "learn broken --table"), whole);
    assert!(
        fs::read(dir.join("broken/best.nnue")).unwrap() == fs::read(dir.join("whole/best.nnue")).unwrap()
    );
}

#[test]
fn shards_are_taken_in_once_and_old_games_make_room() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let alone = run(dir, &format!("learn alone --rounds 1 {SMALL}"))[0]["positions"].as_u64().unwrap();
    fs::create_dir_all(dir.join("fed/inbox")).unwrap();
    let shard =
        run(dir, "selfplay --games 4 --nodes 1 --out fed/inbox/a.kgd")[0]["positions"].as_u64().unwrap();
    fs::copy(dir.join("fed/inbox/a.kgd"), dir.join("fed/inbox/again.kgd")).unwrap();
    fs::write(dir.join("fed/inbox/notes.kgd"), "not games at all").unwrap();
    assert_eq!(run(dir, &format!("learn fed --rounds 1 {SMALL}"))[0]["positions"], alone + shard);
    assert_eq!(fs::read_dir(dir.join("fed/inbox")).unwrap().count(), 1);

    let message = refusal(dir, &format!("learn fed --rounds 2 --disk-limit 1 {SMALL}"));
    let needed = message.split_whitespace().find(|word| word.parse::<u32>().is_ok()).unwrap();
    let old = dir.join("fed/games/00001-self-play.kgd");
    fs::File::options().write(true).open(&old).unwrap().set_len(2 << 20).unwrap();
    run(dir, &format!("learn fed --rounds 2 --disk-limit {needed} {SMALL}"));
    assert!(!old.exists() && dir.join("fed/games/00002-self-play.kgd").exists());
}

#[test]
fn a_game_of_the_users_own_is_learned_and_its_data_opens_anywhere() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let definition =
        "[games.mini]\nlike = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1";
    fs::write(dir.join("mini.toml"), definition).unwrap();
    let flags = SMALL.replace("free-layout-6x6", "mini").replace("--games 30", "--games 100");
    assert_eq!(run(dir, &format!("learn mini --config mini.toml --rounds 1 {flags}")).len(), 1);

    run(dir, "train mini/games/00001-self-play.kgd --epochs 1 --out net");
    assert!(String::from_utf8_lossy(&fs::read(dir.join("net")).unwrap()).contains("[games.mini]"));
}

#[test]
fn two_learners_do_not_share_a_folder() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    assert!(refusal(dir, "learn busy --table").contains("nothing has been learned in busy"));
    let mut first = komagumi(dir, "learn busy --threads 1").stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| !ledger(&dir.join("busy")).is_empty());
    let second = refusal(dir, "learn busy");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.contains("another run is writing to"));
}

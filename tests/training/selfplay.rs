use std::fs;

use crate::{komagumi, refusal, run};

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

    assert!(refusal(dir, "selfplay --games 20 --nodes 21 --out whole").contains("played with other nodes"));
    assert_eq!(fs::read(dir.join("whole")).unwrap(), bytes);

    assert_eq!(play("--shard 1/2 --out shards")["games"], 8);
    assert_eq!(play("--shard 2/2 --out shards")["positions"], whole["positions"]);
}

#[test]
fn detours_add_as_many_positions_as_a_game_has_room_for() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let line = "selfplay --games 1 --nodes 1000 --variant standard --out data";
    let positions = || run(dir, &format!("{line} --detours 255"))[0]["positions"].as_u64().unwrap();
    let (played, read_back) = (positions(), positions());
    assert!((1500..=1860).contains(&played) && read_back == played, "{played} and {read_back}");
    assert!(refusal(dir, line).contains("other nodes, detours"));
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
    // The game's header ends with its first mover, winner, opening length and recipe; then come its moves.
    let stored = fs::read(dir.join("data")).unwrap();
    assert_eq!(stored[31], 1);
    assert_eq!(stored[38..42], *[36 << 7, 44 << 7 | 6].map(u16::to_le_bytes).as_flattened());
}

#[test]
fn usi_text_of_a_hidden_set_up_is_read_as_hidden() {
    let dir = tempfile::tempdir().unwrap();
    let side = |back: char, second: char| {
        let row = "LNSGKGSNL".chars().zip(1..).map(|(kind, file)| format!("{kind}*{file}{back}"));
        row.chain([format!("R*2{second}"), format!("B*8{second}")]).collect::<Vec<_>>().join(" ")
    };
    let text = format!("position startpos moves {} {}\n", side('i', 'h'), side('a', 'b'));
    fs::write(dir.path().join("setups.txt"), text).unwrap();
    let line = "selfplay --games 1 --nodes 1 --variant hidden --setups setups.txt --out data";
    assert_eq!(run(dir.path(), line)[0]["games"], 1);
    // The first placement: a lance, which is the second kind, on 1i.
    assert_eq!(fs::read(dir.path().join("data")).unwrap()[38..40], (82_u16 << 7 | 8).to_le_bytes());
}

#[test]
fn foreign_files_are_refused_and_left_alone() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    fs::write(dir.join("notes"), "my notes on the opening").unwrap();
    assert!(refusal(dir, "selfplay --games 1 --out notes").contains("notes: not Komagumi training data"));
    assert!(
        refusal(dir, "selfplay --games 1 --out data --eval-file notes")
            .contains("notes: it is not a Komagumi network")
    );
    assert_eq!(fs::read_to_string(dir.join("notes")).unwrap(), "my notes on the opening");
}

#[test]
fn a_damaged_length_costs_one_game_which_is_played_again() {
    let dir = tempfile::tempdir().unwrap();
    let (dir, line) = (dir.path(), "selfplay --games 12 --nodes 1 --variant standard --out data");
    run(dir, line);
    let mut bytes = fs::read(dir.join("data")).unwrap();
    // The first game now claims to reach past the end of the file.
    bytes[13] ^= 0x80;
    fs::write(dir.join("data"), &bytes).unwrap();

    let output = komagumi(dir, line).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("data: bytes 12 to"));
    assert!(String::from_utf8_lossy(&output.stdout).starts_with("Played 1 games"));
    assert!(fs::read(dir.join("data")).unwrap().starts_with(&bytes));
    assert_eq!(run(dir, line)[0]["games"], 12);
}

#[test]
fn data_of_version_1_can_be_added_to() {
    let dir = tempfile::tempdir().unwrap();
    let stored = include_bytes!("../stored/version-1.kgd");
    fs::write(dir.path().join("data"), stored).unwrap();
    assert_eq!(run(dir.path(), "selfplay --games 2 --seed 99 --nodes 1 --out data")[0]["games"], 10);
    assert!(fs::read(dir.path().join("data")).unwrap()[12..].starts_with(&stored[12..]));
}

#[cfg(unix)]
#[test]
fn a_hang_up_ends_self_play_with_an_error_unless_it_is_ignored_as_under_nohup() {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    for disposition in [libc::SIG_IGN, libc::SIG_DFL] {
        let dir = tempfile::tempdir().unwrap();
        let mut command = komagumi(dir.path(), "selfplay --games 1000000 --nodes 1 --threads 1 --out data");
        // SAFETY: `signal` may be called between a fork and an exec.
        unsafe {
            command.pre_exec(move || {
                libc::signal(libc::SIGHUP, disposition);
                Ok(())
            })
        };
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let size = || dir.path().join("data").metadata().map_or(0, |metadata| metadata.len());
        crate::wait_until(|| size() > 12);
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id() as i32, libc::SIGHUP) };
        if disposition == libc::SIG_IGN {
            let before = size();
            crate::wait_until(|| size() > before + 10_000);
            child.kill().unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), (disposition == libc::SIG_DFL).then_some(1));
    }
}

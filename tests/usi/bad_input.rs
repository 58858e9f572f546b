//! No line crashes or hangs the engine, and each fault is named.

use rand::prelude::*;

use crate::host::{Host, starting_with};
use crate::{MATE_IN_ONE, START_SFEN};

/// Sends a line that must draw one `info string`, and returns that.
#[track_caller]
fn complaint(host: &mut Host, line: &str, cause: &str) -> String {
    host.send(line);
    let mut lines = host.sync();
    assert!(
        matches!(&lines[..], [line] if line.starts_with("info string ") && line.contains(cause)),
        "{lines:?}"
    );
    lines.remove(0)
}

#[test]
fn after_a_bad_position_go_repeats_the_cause_and_resigns() {
    let mut host = Host::with(&[]);
    let shuffle = " 2h3h 8b7b 3h2h 7b8b";
    for (line, cause) in [
        ("position", "startpos"),
        ("position sfen 9/9 b - 1", "2 ranks"),
        ("position startpos 7g7f", "moves"),
        ("position startpos moves 7g7f 7f7e", "7f7e"),
        ("position startpos moves ７六歩", r"\u{6b69}"),
        ("position startpos moves ?", "'?'"),
        (&format!("position startpos moves{}", shuffle.repeat(2501)), "10000 moves"),
        (&format!("position startpos moves{}", shuffle.repeat(100_000)), "1048576 bytes"),
    ] {
        let cause = complaint(&mut host, line, cause);
        for _ in 0..2 {
            assert_eq!(host.ask("go byoyomi 9999999", "bestmove"), [&cause, "bestmove resign"]);
        }
        assert_eq!(host.best_move(&format!("{MATE_IN_ONE}\ngo depth 3")), "G*5b");
    }
    assert_ne!(
        host.best_move(&format!("position startpos moves{}\ngo depth 2", shuffle.repeat(2500))),
        "resign"
    );
}

#[test]
fn a_bad_position_does_not_hasten_the_answer_to_ponder() {
    let mut host = Host::with(&[]);
    host.send("position nowhere\ngo ponder");
    host.assert_no_answer();
    assert_eq!(host.best_move("stop"), "resign");
}

#[test]
fn a_bad_option_is_named_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let junk = folder.path().join("junk.nnue");
    std::fs::write(&junk, "no network").unwrap();
    let mut host = Host::with(&[]);
    for (rest, cause) in [
        ("", "setoption name"),
        ("name Colour value red", "'Colour'"),
        ("name Variant value chess", "'chess'"),
        ("name Threads value 0", "Threads"),
        ("name MultiPV", "MultiPV"),
        ("name USI_Hash value -1", "USI_Hash"),
        ("name USI_Hash value 99999999999999999999", "USI_Hash"),
        ("name USI_Ponder value maybe", "'maybe'"),
        (&format!("name EvalFile value {}", junk.display()), "junk.nnue"),
        ("name EvalFile value missing.nnue", "missing.nnue"),
        (&format!("name LogFile value {}", folder.path().display()), "not a file"),
        (&format!("name LogFile value {}", folder.path().join("no/such.log").display()), "such.log"),
    ] {
        complaint(&mut host, &format!("setoption {rest}"), cause);
    }
    assert_eq!(host.answer("d", "Sfen: "), START_SFEN);
    assert_ne!(host.best_move("go depth 2"), "resign");
}

/// The engine's own address space is capped, so the test needs none of the memory that it asks for.
#[cfg(target_os = "linux")]
#[test]
fn a_hash_size_that_cannot_be_allocated_is_an_error() {
    let capped = ["-c", r#"ulimit -v 2000000 && exec "$0""#, env!("CARGO_BIN_EXE_komagumi")];
    let mut host = Host::launch(std::process::Command::new("sh").args(capped));
    complaint(&mut host, "setoption name USI_Hash value 4096", "USI_Hash is unchanged");
    assert_ne!(host.best_move("go depth 2"), "resign");
}

#[test]
fn a_bad_go_is_named_and_still_answered() {
    let mut host = Host::with(&[]);
    let lines = host.ask("go depth deep nodes 100", "bestmove");
    assert_eq!(lines[0], "info string go: depth needs a number, but found 'deep'");
    complaint(&mut host, "go perft 99", "from 1 to 32");
}

#[test]
fn unknown_commands_and_stray_bytes_are_ignored() {
    let mut host = Host::with(&[]);
    host.send_bytes(b"\r\nuci\r\n\xff\x00\x81\n  position \t startpos  moves\t7g7f \r\n");
    assert_eq!(host.sync(), [""; 0]);
    assert!(host.answer("d", "Sfen: ").ends_with(" w - 2"));
}

#[test]
fn commands_in_any_order_get_one_answer_for_each_go() {
    let commands = [
        "usi",
        "isready",
        "usinewgame",
        "stop",
        "ponderhit",
        "gameover",
        "d",
        "go infinite",
        "go ponder nodes 200",
        "go depth 1",
        "go movetime 1",
        "go nodes 100 searchmoves 5e5f",
        "position startpos",
        "position startpos moves K*5i",
        "position sfen 9/9/9/9/9/9/9/9/9 b -",
        "position sfen 4k4/9/9/9/9/9/9/9/9 b G",
        "setoption name Variant value hidden",
        "setoption name Variant value masked-king",
        "setoption name Variant value shogi",
        "setoption name MultiPV value 1000",
        "setoption name MultiPV value 1",
        "setoption name Threads value 2",
        "setoption name Threads value 1",
    ];
    let mut rng = StdRng::seed_from_u64(1);
    let script = Vec::from_iter((0..400).map(|_| *commands.choose(&mut rng).unwrap()));
    let mut host = Host::with(&[]);
    host.send(&script.join("\n"));
    let lines = host.finish();
    for (asked, answered) in [("go ", "bestmove "), ("isready", "readyok")] {
        let expected = script.iter().filter(|line| line.starts_with(asked)).count();
        assert_eq!(starting_with(answered, &lines).len(), expected, "{asked}");
    }
    assert!(!lines.iter().any(|line| line.contains("bug in Komagumi")));
}

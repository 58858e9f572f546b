//! What hosts send, and what they count on in return.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::host::{Host, field, komagumi, run_script, starting_with};
use crate::{CAN_DECLARE, MATE_IN_ONE, MATED, START_SFEN};

#[test]
fn the_handshake_declares_options_that_a_host_can_send_back() {
    let mut host = Host::launch(&mut komagumi());
    let lines = host.ask("usi", "usiok");
    assert!(lines[0].starts_with("id name Komagumi ") && lines[1].starts_with("id author "));
    for expected in [
        "option name FirstMover type combo default black var black var white",
        "option name USI_Ponder type check default false",
        "option name MaxMovesToDraw type spin default 0 min 0 max 1000000",
        "option name LogFile type filename default <empty>",
    ] {
        assert!(lines.iter().any(|line| line == expected), "{expected}");
    }
    for line in starting_with("option ", &lines) {
        let name = field(line, "name").unwrap();
        let choices = line.split(" var ").skip(1);
        for value in choices.chain(field(line, "min")).chain(field(line, "default")) {
            host.send(&format!("setoption name {name} value {value}"));
        }
    }
    assert_eq!(host.sync(), [""; 0]);
}

#[test]
fn startpos_is_the_selected_game() {
    let mut host = Host::with(&["UCI_Variant value Free-Layout-6x6", "firstmover value WHITE"]);
    let small = "6/pppppp/6/6/PPPPPP/6 w KRBGSNLkrbgsnl 1 setup";
    assert_eq!(host.answer("d", "Sfen: "), small);
    assert_eq!(host.answer("position startpos moves\nd", "Sfen: "), small);
    host.send("setoption name USI_Variant value shogi\nsetoption name FirstMover value black");
    let lines = host.ask("d", "Sfen: ");
    assert!(lines.len() > 9, "no board in {lines:?}");
    assert_eq!(lines.last().unwrap(), &format!("Sfen: {START_SFEN}"));
}

#[test]
fn the_fuseki_gui_is_understood_whatever_the_variant() {
    let mut host = Host::with(&["Variant value free-layout-6x6"]);
    let sfen = host.answer("position fuseki moves K*5i K*5a choose:gote P*7g\nd", "Sfen: ");
    assert_eq!(sfen, "4k4/9/9/9/9/9/2P6/9/4K4 w RB2G2S2N2L8Prb2g2s2n2l9p 4 setup");
    assert_eq!(host.answer(&format!("position sfen {START_SFEN}\nd"), "Sfen: "), START_SFEN);
}

#[test]
fn every_form_of_go_gets_one_answer() {
    let mut host = Host::with(&["Threads value 2"]);
    for limits in [
        "btime 0 wtime 0 byoyomi 50",
        "btime -40 wtime 100 binc 50 winc 50",
        "btime -900 wtime 0 binc 50 winc 50",
        "btime 0 wtime 0",
        "btime 300 wtime 9999999",
        "byoyomi 50",
        "movetime 0",
        "btime 9999999 wtime 9999999 movetime 20",
        "btime 1e30 wtime 1e30 binc 1e30 byoyomi 1e30 nodes 100",
        "btime 9999999 wtime 9999999 depth 2",
        "depth 0",
        "depth 99999999999 nodes 1",
        "",
    ] {
        assert_ne!(host.best_move(&format!("go {limits}")), "resign");
    }
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn searchmoves_narrows_the_choice() {
    assert_eq!(Host::with(&[]).best_move("go searchmoves 1i1h depth 2"), "1i1h");
}

#[test]
fn infinite_waits_for_stop_even_with_nothing_to_find() {
    let mut host = Host::with(&[]);
    for (position, go, stop, expected) in [
        (MATE_IN_ONE, "go infinite depth 3", "stop", "G*5b"),
        (MATED, "go infinite", "gameover lose", "resign"),
        (CAN_DECLARE, "go infinite", "gameover", "win"),
        (MATED, "go ponder byoyomi 10", "ponderhit", "resign"),
        (CAN_DECLARE, "go ponder byoyomi 10", "stop", "win"),
    ] {
        host.send(&format!("{position}\n{go}"));
        host.assert_no_answer();
        assert_eq!(host.best_move(stop), expected);
    }
    host.send("stop\nponderhit\ngameover win");
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn ponderhit_starts_the_clock_and_may_bring_it() {
    let mut host = Host::with(&["USI_Ponder value true"]);
    assert_eq!(host.best_move("go depth 4").split(' ').nth(1), Some("ponder"));
    for (go, hit) in
        [("go ponder byoyomi 50", "ponderhit"), ("go ponder byoyomi 9999999", "ponderhit byoyomi 50")]
    {
        host.send(go);
        host.assert_no_answer();
        assert_ne!(host.best_move(hit), "resign");
    }
    assert!(!host.best_move("setoption name USI_Ponder value false\ngo depth 4").contains("ponder"));
}

#[test]
fn commands_during_a_search_wait_their_turn() {
    let mut host = Host::with(&[]);
    host.send(&format!("go infinite\nsetoption name USI_Hash value 1\nusinewgame\n{MATE_IN_ONE}"));
    host.assert_no_answer();
    assert_ne!(host.best_move("go depth 3"), "G*5b");
    assert_eq!(host.best_move(""), "G*5b");
}

#[test]
fn a_stopped_search_answers_before_readyok() {
    let mut host = Host::with(&[]);
    for _ in 0..20 {
        host.send("go ponder\ngameover draw");
        assert_eq!(starting_with("bestmove", &host.sync()).len(), 1);
    }
}

#[test]
fn quit_and_the_end_of_input_end_any_search() {
    for go in ["go infinite", "go ponder", "go byoyomi 9999999", "go depth 99"] {
        assert_eq!(starting_with("bestmove", &run_script(go)).len(), 1, "{go}");
        let mut host = Host::with(&[]);
        host.send(&format!("{go}\nquit"));
        assert_eq!(starting_with("bestmove", &host.exit()).len(), 1, "{go}");
    }
}

#[test]
fn a_piped_script_runs_in_order() {
    let lines = run_script(&format!(
        "go perft 3\nisready\n{MATED}\ngo depth 2\ngo perft 1\nposition startpos\ngo depth 1\nquit"
    ));
    let counts = lines[..30].iter().map(|line| line.split_once(": ").unwrap().1.parse::<u64>().unwrap());
    assert_eq!(counts.sum::<u64>(), 25470);
    let rest = Vec::from_iter(lines[30..].iter().filter(|line| !line.starts_with("info")));
    assert_eq!(rest[..4], ["Nodes searched: 25470", "readyok", "bestmove resign", "Nodes searched: 0"]);
    assert!(rest.len() == 5 && rest[4].starts_with("bestmove"), "{rest:?}");
}

#[test]
fn a_perft_that_is_too_deep_can_be_stopped() {
    let mut host = Host::with(&[]);
    host.send("go perft 20");
    assert_eq!(host.sync(), [""; 0]);
    assert_eq!(host.ask("stop", "info"), ["info string perft was stopped"]);
    host.send("go perft 20\nquit");
    assert_eq!(host.exit(), ["info string perft was stopped"]);
}

#[test]
fn scores_of_mate_count_plies_for_the_mover() {
    let mut host = Host::with(&[]);
    for (position, plies) in [(MATE_IN_ONE, "1"), (MATED, "-0")] {
        let lines = host.ask(&format!("{position}\ngo depth 3"), "bestmove");
        assert_eq!(field(&lines[lines.len() - 2], "mate"), Some(plies));
    }
}

#[test]
fn go_mate_answers_checkmate_and_never_bestmove() {
    let one_king = "position sfen 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1";
    let mut host = Host::with(&[]);
    for (script, expected) in [
        (format!("{one_king}\ngo mate infinite"), "G*5b"),
        (format!("{MATE_IN_ONE}\ngo mate 60000"), "G*5b"),
        ("position startpos\ngo mate 60000".to_owned(), "nomate"),
        (format!("{MATED}\ngo mate 60000"), "nomate"),
        (format!("{ENDLESS_CHASE}\ngo mate 20"), "timeout"),
        (format!("{ENDLESS_CHASE}\ngo mate infinite\nstop"), "timeout"),
        ("position nowhere\ngo mate 100".to_owned(), "timeout"),
    ] {
        assert_eq!(host.answer(&script, "checkmate "), expected, "{script}");
    }
    assert_eq!(host.best_move(&format!("{MATE_IN_ONE}\ngo depth 3")), "G*5b");
    assert_eq!(host.finish(), [""; 0]);
}

#[test]
fn go_mate_tells_of_its_work_and_follows_the_convention_only_if_asked() {
    let mut host = Host::with(&[]);
    let working = host.ask(&format!("{ENDLESS_CHASE}\ngo mate infinite"), "info depth").pop().unwrap();
    assert!(field(&working, "pv").is_some() && field(&working, "score").is_none(), "{working}");
    assert_eq!(host.answer("stop", "checkmate "), "timeout");

    host.send("position sfen 8k/7pp/6N2/5R3/9/9/9/9/9 b r2b4g4s3n4l16p 1");
    for (script, plies) in [("", 5), ("setoption name MateConvention value true\n", 1)] {
        let lines = host.ask(&format!("{script}go mate infinite"), "checkmate ");
        let [.., info, answer] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!((answer.split(' ').count() - 1, field(info, "mate")), (plies, Some(&*plies.to_string())));
    }
}

#[test]
fn a_spin_is_declared_within_a_double_but_takes_more() {
    let mut host = Host::with(&["Seed value 9223372036854775807", "NodesLimit value 9223372036854775807"]);
    let lines = host.ask("usi", "usiok");
    let bounds = Vec::from_iter(lines.iter().filter_map(|line| field(line, "max")));
    assert!(bounds.len() > 5 && bounds.iter().all(|max| max.parse::<u64>().unwrap() < 1 << 53), "{bounds:?}");
}

/// A bare king in the open against a full hand: far too many checks to settle in a moment.
const ENDLESS_CHASE: &str = "position sfen 9/9/9/9/4k4/9/9/9/9 b 2B4N4L18P2r4g4s 1";

#[test]
fn multi_pv_changes_between_searches() {
    let mut host = Host::with(&[]);
    let lines = host.ask("setoption name USI_MultiPV value 3\ngo depth 3", "bestmove");
    let last = &lines[lines.len() - 5..lines.len() - 1];
    assert_eq!(Vec::from_iter(last.iter().filter_map(|line| field(line, "multipv"))), ["1", "2", "3", "1"]);
    assert_eq!(BTreeSet::from_iter(last.iter().filter_map(|line| field(line, "pv"))).len(), 3);
    assert_ne!(host.best_move("go depth 3"), "resign");
}

#[test]
fn pv_interval_throttles_info() {
    let count = |interval| Host::with(&[interval]).ask("go depth 5", "bestmove").len();
    assert!(count("PvInterval value 0") > 5);
    assert_eq!(count("PvInterval value 100000"), 3);
}

#[test]
fn nodes_limit_bounds_a_search() {
    let lines = Host::with(&["NodesLimit value 3000"]).ask("go byoyomi 9999999", "bestmove");
    let nodes: u64 = field(&lines[lines.len() - 2], "nodes").unwrap().parse().unwrap();
    assert!((1000..6000).contains(&nodes), "{nodes}");
}

#[test]
fn the_declaration_follows_the_hosts_rule() {
    let mut host = Host::with(&[]);
    for (rule, declares) in [("CSARule27", true), ("CSARule24", false), ("NoEnteringKing", false)] {
        host.send(&format!("{CAN_DECLARE}\nsetoption name EnteringKingRule value {rule}"));
        assert_eq!(host.best_move("go depth 2") == "win", declares, "{rule}");
    }
    assert_eq!(host.best_move("position sfen 4k4/9/9/9/9/9/9/4R4/4K4 b - 41\ngo depth 2"), "win");
}

/// White has a bare king.
const HOPELESS: &str = "position sfen 4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 100\ngo depth 2";

#[test]
fn resign_value_gives_up_a_lost_game() {
    assert_ne!(Host::with(&[]).best_move(HOPELESS), "resign");
    assert_eq!(Host::with(&["ResignValue value 300"]).best_move(HOPELESS), "resign");
}

#[test]
fn the_move_limit_saves_a_lost_game() {
    let lines = Host::with(&["MaxMovesToDraw value 100"]).ask(HOPELESS, "bestmove");
    let score: i32 = field(&lines[lines.len() - 2], "cp").unwrap().parse().unwrap();
    assert!(score.abs() < 50, "{score}");
}

#[test]
fn only_a_log_file_hears_the_traffic() {
    let folder = tempfile::tempdir().unwrap();
    let (log, errors) = (folder.path().join("my  棋譜.log"), folder.path().join("stderr"));
    let mut host = Host::launch(komagumi().stderr(fs::File::create(&errors).unwrap()));
    host.send(&format!(
        "setoption name LogFile value {}\nisready\nsetoption name LogFile\nusi",
        log.display()
    ));
    host.finish();
    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains("> isready") && log.contains("< readyok") && !log.contains("usiok"), "{log}");
    assert_eq!(fs::read_to_string(errors).unwrap(), "");
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = komagumi().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    assert!(child.wait().unwrap().success());
}

//! `komagumi setup`.

mod command;

use std::collections::HashSet;

use command::{Run, run};
use komagumi::{Color, Game, Position, Variant};
use serde_json::Value;

fn setup(variant: &str, args: &[&str]) -> Run {
    run(&[&["setup", "--variant", variant, "--nodes", "200", "--seed", "1"], args].concat(), "")
}

fn distinct_lines(text: &str) -> usize {
    text.lines().collect::<HashSet<_>>().len()
}

#[test]
fn the_moves_lead_to_a_playable_position_in_every_game_and_form() {
    for variant in Variant::all() {
        for (name, first_mover) in [("black", Color::Black), ("white", Color::White)] {
            let output = setup(variant.name(), &["--first-mover", name, "--json"]).output();
            let result: Value = serde_json::from_str(&output).unwrap();
            let mut game = Game::new(Position::start(variant, first_mover));
            for mv in result["moves"].as_array().unwrap() {
                assert!(game.position().in_setup());
                game.play(mv.as_str().unwrap().parse().unwrap()).unwrap();
            }
            assert_eq!(result["sfen"], game.position().to_string());
            assert!(!game.position().in_setup() && game.outcome().is_none(), "{result}");
        }
    }
}

#[test]
fn a_list_has_no_repeats_even_without_variety_and_follows_its_seed() {
    let list = || setup("free-layout-6x6", &["--count", "12", "--variety", "0"]).output();
    assert_eq!(distinct_lines(&list()), 12);
    assert_eq!(list(), list());
}

#[test]
fn variety_survives_an_iteration_that_is_cut_short() {
    let first_move = |seed: u32| {
        let line =
            format!("setup --variant replacement-king --nodes 3000 --variety 1000 --json --seed {seed}");
        let output = run(&Vec::from_iter(line.split(' ')), "").output();
        serde_json::from_str::<Value>(&output).unwrap()["moves"][0].to_string()
    };
    assert!(HashSet::<String>::from_iter((1..=40).map(first_move)).len() >= 3);
}

#[test]
fn a_small_game_gives_every_set_up_and_then_says_so() {
    let result = setup("knight-choice", &["--count", "82"]);
    result.assert_refused("only 81 different set-ups");
    assert_eq!(distinct_lines(&result.stdout), 81);
}

#[test]
fn keeps_the_placements_of_a_partial_set_up() {
    for variant in ["fuseki", "free-layout", "hidden"] {
        let sfen = setup(variant, &["startpos moves K*9i"]).output();
        assert!(sfen.rsplit('/').next().unwrap().starts_with('K'), "{sfen}");
        assert!(Position::from_sfen(Variant::Standard, sfen.trim()).is_ok(), "{sfen}");
    }
}

#[test]
fn every_format_holds_the_same_boards() {
    let boards = |text: &str| -> Vec<String> {
        text.split_whitespace().filter(|word| word.contains('/')).map(str::to_owned).collect()
    };
    for (format, count) in [("usi", 2), ("csa", 2), ("kif", 1)] {
        let written =
            |format| setup("free-layout", &["--count", &count.to_string(), "--to", format]).output();
        let read = boards(&run(&["convert", "-", "--to", "usi"], &written(format)).output());
        assert_eq!((read.len(), read), (count, boards(&written("sfen"))), "{format}");
    }
}

#[test]
fn the_giver_of_a_handicap_goes_without_its_pieces() {
    for variant in ["standard", "free-layout"] {
        let sfen = setup(variant, &["--handicap", "two-piece"]).output();
        let board = sfen.split_once(" w - ").unwrap().0;
        assert!(!board.contains(['r', 'b']) && board.contains('R') && board.contains('B'), "{sfen}");
    }
}

#[test]
fn a_users_game_is_set_up_with_a_word_on_the_network() {
    let folder = tempfile::tempdir().unwrap();
    let definition =
        "[games.mini]\nlike = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1";
    std::fs::write(folder.path().join("mine.toml"), definition).unwrap();
    let result = command::run_in(folder.path(), &["--config=mine.toml", "setup", "--variant", "mini"], "");
    assert!(result.stderr.contains("has not learned mini"), "{}", result.stderr);
    assert_eq!(result.output(), "rbsgk/4p/5/P4/KGSBR b - 1\n");
    assert_eq!(setup("standard", &[]).stderr, "");
}

#[test]
fn refusals_name_the_cause() {
    setup("masked-king", &["--to", "kif"]).assert_refused("KIF cannot hold");
    setup("fuseki", &["--to", "kif", "--count", "2"]).assert_refused("a KIF file holds one set-up");
    setup("fuseki", &["startpos moves K*5a"]).assert_refused("illegal move K*5a");
    setup("fuseki", &["--count", "100001"]).assert_refused("100000");
}

#[test]
fn the_kings_alone_make_a_start_for_a_stock_gui() {
    let start = "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/9/4K4 b RB2G2S2N2Lrb2g2s2n2l 1";
    for squares in ["5i,5a", "59 51", "５九、５一"] {
        assert_eq!(setup("free-layout", &["--kings", squares]).output().trim(), start);
    }
    let chosen = setup("tenbin", &["--kings", "engine", "--first-mover", "white"]).output();
    assert!(chosen.ends_with(" w RB2G2S2N2L9Prb2g2s2n2l9p 1\n"), "{chosen}");
    assert!(Position::from_sfen(Variant::Tenbin, &format!("{chosen} setup")).is_ok(), "{chosen}");

    assert!(setup("fuseki", &["--kings", "5f,5d"]).stderr.contains("nothing can shield White's king"));
    setup("fuseki", &["--kings", "5a,5i"]).assert_refused("Black's king cannot stand there: 5a is not");
    setup("fuseki", &["--kings", "5i"]).assert_refused("as in 5i,5a");
    setup("hidden", &["--kings", "5i,5a"]).assert_refused("cannot host");
}

#[test]
fn a_file_has_the_format_and_the_encoding_that_its_name_promises() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| command::run_in(folder.path(), &Vec::from_iter(line.split(' ')), "");
    for (name, is_utf8) in [("a.kif", false), ("a.kifu", true), ("a.csa", true)] {
        let write = format!("setup --variant fuseki --kings 9i,1a --output {name}");
        assert_eq!(run(&write).output(), "");
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).is_ok(), is_utf8, "{name}");
        let read = run(&format!("convert {name} --to usi")).output();
        assert!(read.contains("8k/9/9/9/9/9/9/9/K8 b RB2G2S2N2L9Prb2g2s2n2l9p 1"), "{read}");
        run(&write).assert_refused("give --force");
    }
}

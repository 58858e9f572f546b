//! `komagumi analyse`, as a user runs it. Only forced mates are expected of the engine.

mod records;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use komagumi::{Color, Game, Position, Variant};
use serde_json::{Value, json};
use tempfile::TempDir;

/// G*5b mates. Otherwise White, far ahead, takes the pawn.
const MATE_IN_ONE: &str = "4k4/9/4P3r/9/9/9/9/9/K8 b Gr2b3g 1";
const GAME: &str = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b";

fn run(arguments: &[&str], input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_komagumi"))
        .args(["analyse", "--hash", "1", "--nodes", "3000"])
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A run that is refused at once does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn text(arguments: &[&str], input: &str) -> String {
    let output = run(arguments, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn report(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&text(&[arguments, &["--json"]].concat(), input)).unwrap()
}

fn length(array: &Value) -> usize {
    array.as_array().unwrap().len()
}

#[test]
fn a_position_shows_its_board_and_best_lines() {
    let shown = text(&[MATE_IN_ONE], "");
    assert!(shown.contains("+mate 1  100.0%") && shown.contains("G*5b") && shown.contains("+---"), "{shown}");
    assert!(shown.is_ascii() && !shown.contains('\x1b'), "{shown}");
    assert!(text(&[MATE_IN_ONE, "--notation", "japanese"], "").contains("▲５二金"));

    let lines = &report(&["--multipv", "4"], MATE_IN_ONE)["lines"];
    assert_eq!(length(lines), 4);
    assert_eq!((&lines[0]["score"], &lines[0]["moves"]), (&json!({ "win": 1 }), &json!(["G*5b"])));
}

#[test]
fn a_finished_position_shows_its_result() {
    let mated = format!("{MATE_IN_ONE} moves G*5b");
    assert!(text(&[&mated], "").contains("The game is over: Black wins (no legal move)."));
    assert_eq!(report(&[&mated], "")["winner"], "black");
}

#[test]
fn an_argument_is_a_position_and_a_record_is_a_game() {
    let last = report(&GAME.split(' ').collect::<Vec<_>>(), "");
    assert!(last["sfen"].as_str().unwrap().ends_with(" b Bb 5"));
    assert_eq!(report(&["--at", "end"], GAME), last);
    assert_eq!(report(&["-", "--at", "1"], GAME)["side"], "white");
    let game = report(&[], GAME);
    assert_eq!(length(&game["moves"]), 4);
    assert_eq!(game["moves"][3]["japanese"], "△同銀");
    assert_eq!(report(&[GAME, "--all-moves"], ""), game);
}

#[test]
fn a_missed_mate_is_a_blunder_of_either_side() {
    let mirrored = "8k/9/9/9/9/9/R3p4/9/4K4 w R2B3Gg 1 moves 1a1b";
    for (line, side, mate, shown) in [
        (format!("{MATE_IN_ONE} moves 9i9h"), "black", "G*5b", "G*5b (+mate 1)"),
        (mirrored.to_owned(), "white", "G*5h", "G*5h (-mate 1)"),
    ] {
        let game = report(&[], &line);
        assert_eq!(game["moves"][0]["judgement"], "blunder");
        assert_eq!(game["moves"][0]["better"]["moves"], json!([mate]));
        assert_eq!(game["summary"][side]["blunders"], 1);
        let table = text(&[], &line);
        assert!(table.contains("?? blunder") && table.contains(shown), "{table}");
    }
    let mate = &report(&[], &format!("{MATE_IN_ONE} moves G*5b"))["moves"][0];
    assert_eq!([&mate["judgement"], &mate["better"]], [&Value::Null; 2]);
}

#[test]
fn every_game_is_analysed_from_its_set_up_into_play() {
    for variant in Variant::all() {
        let mut game = Game::new(Position::start(variant, Color::White));
        let mut line = "startpos moves".to_owned();
        while game.position().in_setup() || game.moves().len() < 3 {
            let mv = game.position().legal_moves().into_iter().min().unwrap();
            game.play(mv).unwrap();
            line += &format!(" {mv}");
        }
        let flags = ["--variant", variant.name(), "--first-mover", "white", "--depth", "1"];
        let review = report(&flags, &line);
        let moves = review["moves"].as_array().unwrap();
        assert_eq!(moves.len(), game.moves().len());
        assert_eq!(moves.last().unwrap()["position"]["sfen"], game.position().to_string());
        assert_eq!(length(&report(&[&flags[..], &["--at", "1"]].concat(), &line)["lines"]), 3, "{variant}");
    }
}

#[test]
fn the_page_keeps_a_record_s_text_as_data() {
    const MARKUP: &str = "</script><!--<img src=x>/*SCRIPT*/";
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.html");
    let flags = ["--html", path.to_str().unwrap()];
    let record = format!("先手：{MARKUP}\n1 ７六歩(77)\n*{MARKUP}\n2 投了\n");
    text(&flags, &record);

    let page = fs::read_to_string(&path).unwrap();
    assert!(!page.contains("<img") && !page.contains("http:") && !page.contains("https:"));
    let (_, data) = page.split_once(r#"type="application/json">"#).unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    assert_eq!(
        [&data["study"]["names"]["black"]["en"], &data["study"]["nodes"][1]["comments"][0]],
        [MARKUP; 2]
    );

    assert!(!run(&flags, GAME).status.success());
    assert_eq!(fs::read_to_string(&path).unwrap(), page);
    text(&[&flags[..], &["--force"]].concat(), GAME);
    assert_ne!(fs::read_to_string(&path).unwrap(), page);
}

#[test]
fn bad_input_names_its_cause() {
    let two_games = format!("{GAME}\n{GAME} B*4e");
    for (arguments, input, cause) in [
        (&["no/such/folder/game"][..], "", "neither a file nor an SFEN"),
        (&["startpos moves 7g7e"], "", "illegal move 7g7e"),
        (&[], "", "there is no game"),
        (&[], &two_games, "several games"),
        (&["--at", "5"], GAME, "only 4 moves"),
        (&["--html", "no-such-folder/page.html"], GAME, "there is no folder"),
        (&["--eval-file", "no-such-network"], GAME, "no-such-network"),
    ] {
        let output = run(arguments, input);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && errors.contains(cause), "{errors}");
    }
    assert_eq!(length(&report(&["--game", "2"], &two_games)["moves"]), 5);
}

#[test]
fn the_page_never_replaces_the_record() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, GAME).unwrap();
    let output = run(&[path.to_str().unwrap(), "--html", path.to_str().unwrap(), "--force"], "");
    assert!(String::from_utf8_lossy(&output.stderr).contains("also an input"));
    assert_eq!(fs::read_to_string(&path).unwrap(), GAME);
}

#[test]
fn the_placer_s_kings_are_not_judged() {
    let game = report(&[], "position fuseki moves K*5f K*1a choose:gote");
    assert_eq!([&game["variant"], &game["choice"]], ["tenbin", "white"]);
    assert_eq!([&game["moves"][0]["better"], &game["moves"][1]["better"]], [&Value::Null; 2]);
}

#[test]
fn the_configuration_gives_the_game_and_its_rules() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.toml");
    let mini = "[games.mini]\nlike = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1\n";
    fs::write(&path, format!("Variant = 'mini'\nFirstMover = 'white'\nMaxMovesToDraw = 2\n{mini}")).unwrap();
    let configured = |line: &str| report(&["--config", path.to_str().unwrap(), line], "");
    assert_eq!(configured("startpos")["sfen"], "rbsgk/4p/5/P4/KGSBR w - 1");
    assert_eq!(configured("startpos moves 1b1c 5d5c")["reason"], "move limit");
    // Text that cannot be of the configured game, and has outrun its limit, is still analysed.
    let other = configured(GAME);
    assert_eq!([&other["variant"], &other["reason"]], ["standard", "unfinished"]);
}

//! `komagumi play`, through pipes.

mod command;

use std::fs;
use std::path::Path;

use command::{Run, run, run_in};
use komagumi::Variant;
use serde_json::Value;

const BLACK_SETUP: &str = "K*5i R*2h B*8h G*4i G*6i S*3i S*7i N*2i N*8i L*1i L*9i";
const OTHER_BLACK_SETUP: &str = "L*9h K*9i R*6h B*7h G*7i G*6i S*8h S*5h N*2i N*8i L*1i";
const WHITE_SETUP: &str = "K*5a R*8b B*2b G*4a G*6a S*3a S*7a N*2a N*8a L*1a L*9a";

/// Types each word of `script` as a line. In it, `_` stands for a blank and `.` for an empty line.
fn play_in(folder: &Path, args: &[&str], script: &str) -> Run {
    let line = |word: &str| if word == "." { "\n".to_owned() } else { word.replace('_', " ") + "\n" };
    let input: String = script.split_whitespace().map(line).collect();
    run_in(folder, &[&["play", "--time", "20"], args].concat(), &input)
}

fn play(args: &[&str], script: &str) -> String {
    play_in(tempfile::tempdir().unwrap().path(), args, script).output()
}

/// A hurried set-up of tenbin now and then loses by an exposed king, before there is any play. `ending` is
/// what that prints, and such a game gets two more tries.
fn play_past_set_up(args: &[&str], script: &str, ending: &str) -> String {
    let mut outputs = (0..3).map(|_| play(args, script));
    outputs.find(|output| !output.contains(ending)).expect("three set-ups in a row exposed a king")
}

fn two_people(variant: &str, script: &str) -> String {
    play(&["--variant", variant, "--side", "both"], script)
}

fn saved(folder: &Path, name: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(folder.join(name)).unwrap()).unwrap()
}

#[track_caller]
fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no '{part}' in:\n{text}")).1;
    }
}

#[test]
fn a_newcomer_reaches_play_in_every_game_from_the_menu() {
    for (variant, number) in Variant::all().zip(1..) {
        let script = format!("99 {number} 2 . 1 finish hint moves resign quit n");
        let output = play_past_set_up(&[], &script, "wins (exposed king)");
        let heading = format!("{variant}: Komagumi level 1 (");
        assert_in_order(
            &output,
            &["Please choose from 1 to 9", &heading, "against Human", "Hint: ", "wins ("],
        );
        assert!(variant == Variant::Standard || output.contains("play begins"), "{output}");
        assert!(!output.contains('\x1b'));
    }
}

#[test]
fn explains_illegal_moves_and_lists_legal_ones() {
    let output = two_people("standard", "7g7e P*5e moves_2h hello");
    assert_in_order(
        &output,
        &["cannot reach 7e", "holds no pawn", "rook: 2h1h 2h3h", "neither a legal move"],
    );
}

#[test]
fn a_finished_game_takes_no_move_until_it_is_undone() {
    let args = ["--resume", "8k/9/8P/9/9/9/9/9/K8 b G 1", "--side", "both"];
    let output = play(&args, "G*1b 1a2a undo resign undo G*1b");
    let ends =
        ["Checkmate. Black wins", "The game is over", "White wins (resignation)", "Checkmate. Black wins"];
    assert_in_order(&output, &ends);
}

#[test]
fn a_declaration_needs_its_points() {
    let entered = |hand| format!("RRBBGGGGK/SS7/9/9/9/9/9/9/k8 b {hand} 1");
    assert!(play(&["--resume", &entered("2P")], "declare").contains("Black wins (declaration)"));
    assert!(play(&["--resume", &entered("P")], "declare").contains("must make 28 points"));
}

#[test]
fn undo_takes_back_the_engines_answer_too() {
    let output = play(&["--variant", "standard", "--level", "1"], "undo 7g7f undo history");
    assert_in_order(&output, &["no move to take back", "2. White: ", "Back at move 1.", "No moves yet."]);
}

#[test]
fn resuming_restores_the_players_and_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["--variant", "masked-king", "--side", "white", "--level", "2"];
    play_in(folder.path(), &args, "6a level_1 save_my_game.jsonl").output();
    let before = saved(folder.path(), "my game.jsonl");
    let output = play_in(folder.path(), &["--resume", "my game.jsonl"], "history resign save").output();
    let quoted = if cfg!(windows) { r#""my game.jsonl""# } else { "'my game.jsonl'" };
    assert_in_order(&output, &["Komagumi level 1 (Black) against Human (White)", "2.G*6a", quoted]);
    let after = saved(folder.path(), "my game.jsonl");
    assert_eq!((&after["moves"], &after["reason"]), (&before["moves"], &"resignation".into()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn no_file_is_replaced_unasked_and_no_game_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, args) = (folder.path(), ["--variant", "standard", "--side", "both"]);
    fs::write(folder.join("komagumi-1.jsonl"), "precious").unwrap();
    let result = play_in(folder, &args, "7g7f save_komagumi-1.jsonl . save_no/such/folder");
    assert_in_order(&result.stdout, &["exists. Replace it?", "Not saved.", "Not saved: "]);
    assert!(result.stderr.contains("--resume komagumi-2.jsonl"), "{}", result.stderr);
    assert_eq!(fs::read_to_string(folder.join("komagumi-1.jsonl")).unwrap(), "precious");
    assert_eq!(saved(folder, "komagumi-2.jsonl")["moves"][0], "7g7f");

    play_in(folder, &args, "2g2f save_komagumi-1.jsonl y 3c3d quit n").output();
    assert_eq!(saved(folder, "komagumi-1.jsonl")["moves"], serde_json::json!(["2g2f"]));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn an_interrupt_saves_the_game() {
    use std::io::{BufRead, BufReader, Write};

    let folder = tempfile::tempdir().unwrap();
    let args = ["play", "--variant", "standard", "--side", "both"];
    let mut child = command::command(folder.path(), &args).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "7g7f").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().starts_with("1. Black")).unwrap().unwrap();
    // SAFETY: `kill` takes no pointers, and the child has not been waited for, so its id is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) }, 0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(saved(folder.path(), "komagumi-1.jsonl")["moves"][0], "7g7f");
}

#[test]
fn the_second_person_learns_nothing_of_the_first_set_up() {
    let second_screen = |setup| {
        let output =
            two_people("hidden", &format!(". {setup} . . undo history moves help K*5i K*9i K*5a undo kanji"));
        output.split_once("White, press Enter").unwrap().1.to_owned()
    };
    let screen = second_screen(BLACK_SETUP);
    assert_in_order(&screen, &["no move to take back", "1.? 2.?", "12. White: K*5a", "Back at move 12."]);
    assert_eq!(screen, second_screen(OTHER_BLACK_SETUP));
}

#[test]
fn the_engines_secret_set_up_does_not_show() {
    let screen =
        |seed| play(&["--variant", "hidden", "--side", "white", "--seed", seed], "history K*5a undo undo");
    assert!(screen("1").contains("Black has made its set-up in secret"));
    assert_eq!(screen("1"), screen("2"));
}

#[test]
fn revealed_set_ups_cannot_be_changed() {
    let output = two_people("hidden", &format!(". {BLACK_SETUP} . . {WHITE_SETUP} history undo"));
    assert_in_order(&output, &["play begins", "1.K*5i", "cannot be taken back"]);
}

#[test]
fn set_up_moves_may_be_typed_in_japanese() {
    assert_in_order(&two_people("布石将棋", "５九玉 ４一金"), &["1. Black: K*5i", "2. White: G*4a"]);
    assert_in_order(&two_people("覆面王", "６九金 ５一玉"), &["1. Black: G*6i", "2. White: K*5a"]);
}

#[test]
fn a_formation_in_one_line_is_placed_as_its_turns_come() {
    let line = OTHER_BLACK_SETUP.replace(' ', "_");
    for variant in ["free-layout", "hidden"] {
        let folder = tempfile::tempdir().unwrap();
        let args = ["--variant", variant, "--level", "1"];
        let output = play_in(folder.path(), &args, &format!("K*5i_G*5i {line} save")).output();
        assert_in_order(&output, &["5i is occupied. Nothing was placed.", "1. Black: L*9h", "play begins"]);
        assert_eq!(output.matches("Black's hand").count(), 2, "{output}");
        let game = saved(folder.path(), "komagumi-1.jsonl");
        let moves = game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
        assert_eq!(Vec::from_iter(moves.filter(|mv| mv.ends_with(['h', 'i']))).join(" "), OTHER_BLACK_SETUP);
    }
    let output = two_people("fuseki", "standard ppppppppp/1b5r1/lnsgkgsnl 7g7f");
    assert_in_order(&output, &["39. Black: K*5i", "40. White: K*5a", "41. Black: 7g7f"]);
    let output = two_people("free-layout", "K*5i_G*6i_G*4i K*5a undo history");
    assert_in_order(&output, &["3. Black: G*6i", "Back at move 3.", "Black>", "Moves: 1.K*5i 2.K*5a\n"]);
}

#[test]
fn a_formations_last_piece_must_still_shield_the_king() {
    let white =
        "P*1c_P*2c_P*3c_P*4c_P*5a_P*6c_P*7c_P*8c_P*9c_L*1a_L*9a_N*2a_N*8a_S*3a_S*7a_G*4a_G*6a_B*2b_R*8b";
    let output = two_people("fuseki", &format!("PPPPRPPPP/4P4/1B7/LNSGKGSNL {white}_K*5b K*9b"));
    assert_in_order(&output, &["39. Black: K*5i", "must leave the king unattacked", "40. White: K*9b"]);
}

#[test]
fn every_game_is_played_in_japanese() {
    for (variant, number) in Variant::all().zip(1..) {
        let script =
            format!("99 {number} 2 先手 棋力２ おまかせ ヒント ルール ヘルプ 9九歩 投了 待った 終了 いいえ");
        let output = play_past_set_up(&["--language", "ja"], &script, "の勝ち（配置終了時の王手）");
        let heading = format!("{}: Komagumi レベル2（", variant.japanese_name().unwrap());
        let parts = ["1〜9 から選んで", &heading, "先手の持駒", "ヒント: ", "の勝ち（投了）", "保存しますか"];
        assert_in_order(&output, &parts);
        for english in ["Black", "White", "the ", "Sorry"] {
            assert!(!output.contains(english), "{english} in {output}");
        }
    }
}

#[test]
fn a_pipe_gets_english_whatever_the_locale_and_may_send_shift_jis() {
    use std::io::Write;

    let folder = tempfile::tempdir().unwrap();
    let mut command = command::command(folder.path(), &["play", "--variant", "standard", "--side", "both"]);
    let mut child = command.env("LC_ALL", "ja_JP.UTF-8").spawn().unwrap();
    let lines = "７六歩\r\n34歩\r\n２二角成\r\n同銀\r\n棋譜\r\n待った\r\n投了\r\n終了\r\nはい\r\n";
    child.stdin.take().unwrap().write_all(&encoding_rs::SHIFT_JIS.encode(lines).0).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let parts =
        ["Moves: 1.7g7f 2.3c3d 3.8h2b+ 4.3a2b", "Back at move 4", "Black wins (resignation)", "Saved."];
    assert_in_order(&output, &parts);
}

#[test]
fn skill_is_the_finer_ladder_under_the_levels() {
    let output = play(&["--variant", "standard", "--skill", "7"], "level skill_21 level_8 skill_2");
    let parts = ["Komagumi skill 7", "at skill 7 of 20.", "a skill from 1", "skill 20 of 20", "level 2 of 8"];
    assert_in_order(&output, &parts);
    assert!(play(&[], "1 1 1 skill_6").contains("Komagumi skill 6"));
    run(&["play", "--skill", "0"], "").assert_refused("from 1 (beginner) to 20");
}

#[test]
fn the_placer_places_and_the_chooser_chooses() {
    let output = two_people("tenbin", "K*5i K*5a P*1g white P*1g");
    let steps = [
        "Place Black's king",
        "Placer>",
        "2. White",
        "Chooser>",
        "Choose a side first",
        "takes White",
        "3. Black",
    ];
    assert_in_order(&output, &steps);

    let output = play(&["--variant", "tenbin", "--side", "chooser", "--level", "1"], "black");
    assert_in_order(&output, &["Human (chooser)", "2. White: K*", "takes Black: Human (Black)", "Black>"]);
    run(&["play", "--variant", "fuseki", "--side", "placer"], "").assert_refused("no placer");
}

#[test]
fn the_giver_of_a_handicap_moves_first_and_the_clock_shows() {
    let args = ["--variant", "standard", "--handicap", "二枚落ち", "--level", "1", "--clock", "2h"];
    assert_in_order(&play(&args, ""), &["Human (Black)", "1. White: ", "Clocks: Black 1", "Black>"]);
}

#[test]
fn the_clock_runs_out_while_nothing_is_typed() {
    use std::io::{BufRead, BufReader};

    let folder = tempfile::tempdir().unwrap();
    let mut child =
        command::command(folder.path(), &["play", "--variant", "standard", "--clock", "1"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("White wins (time)")));
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_engine_can_play_itself() {
    let output = play(&["--resume", "8k/9/8P/9/9/9/9/9/K8 b G 1", "--side", "none", "--level", "5"], "undo");
    assert_in_order(&output, &["1. Black: ", "Checkmate. Black wins", "no move to take back"]);
}

#[test]
fn a_users_game_is_played_from_the_configuration_and_resumed_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let definition = "[games.masked-layout]\nlike = 'free-layout'\nroyal = 'named'";
    fs::write(folder.path().join("mine.toml"), definition).unwrap();
    let script = "masked-layout both . K*5i K*5a save_game.jsonl";
    play_in(folder.path(), &["--config", "mine.toml"], script).output();
    let output = play_in(folder.path(), &["--resume", "game.jsonl"], "finish finish").output();
    assert_in_order(&output, &["masked-layout: Human", "23. Black: ", "becomes royal", "play begins"]);
}

#[test]
fn refusals_name_the_cause() {
    run(&["play"], "").assert_refused("the input ended");
    run(&["play", "--config", "missing.toml", "--variant", "mine"], "").assert_refused("missing.toml");
    run(&["play", "--clock", "0"], "").assert_refused("no time");
    run(&["play", "--level", "9"], "").assert_refused("from 1 (beginner) to 8");
    run(&["play", "--resume", "missing.jsonl"], "").assert_refused("missing.jsonl");
    run(&["play", "--variant", "standard"], &"x".repeat(5000)).assert_refused("limit of 4096 bytes");
}

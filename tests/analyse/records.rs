//! Annotated records, and the figures of players over several games.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{MATE_IN_ONE, report, run, text};

/// Black's third move leaves the bishop to be taken for nothing.
const KIF: &str = "\
先手：甲
後手：乙
手数----指手---------消費時間--
*Before the game
**Engines 0 Other
1 ７六歩(77)
**解析 0 時間 00:01.0 深さ 9/9 ノード数 9 評価値 12345 読み筋 △８四歩(83)
2 ３四歩(33)
3 ６八銀(79)
*My idea
4 ８八角成(22)
5 投了

変化：3手
3 １六歩(17)
*My variation
";

fn annotated(record: &str, format: &str) -> String {
    text(&["--to", format, "--language", "en"], record)
}

/// Without the searches' times, which are all that differs between two runs.
fn timeless(record: &str) -> String {
    let words =
        record.split(' ').filter(|word| !(word.contains(':') && word.contains('.') && word.len() == 7));
    words.collect::<Vec<_>>().join(" ")
}

/// The lines between the move that starts with `from` and the next move.
fn comments_under<'a>(record: &'a str, from: &str) -> Vec<&'a str> {
    let after = record.lines().skip_while(|line| !line.trim_start().starts_with(from)).skip(1);
    after.take_while(|line| line.starts_with(['*', '\''])).collect()
}

fn word_after(line: &str, label: &str) -> String {
    line.split(' ').skip_while(|&word| word != label).nth(1).unwrap().to_owned()
}

#[test]
fn kif_gets_blacks_scores_and_the_better_move_and_keeps_what_the_user_wrote() {
    let record = annotated(KIF, "kif");
    for kept in ["*Before the game", "**Engines 0 Other", "評価値 12345", "*My idea", "*My variation", "投了"]
    {
        assert_eq!(record.matches(kept).count(), 1, "{kept} in {record}");
    }
    assert!(record.contains("**Engines 1 Komagumi"));
    assert_eq!(record.matches("**解析 1 時間 ").count(), 5);
    let blunder = comments_under(&record, "3 ６八銀");
    assert!(blunder[1].starts_with("*[Komagumi] ?? blunder"), "{record}");
    assert!(word_after(blunder[2], "評価値").parse::<i32>().unwrap() < -500);
    assert_eq!(word_after(blunder[2], "読み筋"), "△８八角成(22)");
    assert_eq!(record.matches("変化：3手").count(), 2);
    assert!(text(&["--to", "kif", "--language", "ja"], KIF).contains("[Komagumi] 大悪手"));
}

#[test]
fn csa_gets_floodgates_comments_beside_those_of_the_players() {
    let game = "V2.2\nPI\n+\n+7776FU\n'** 12345 -8384FU\n-3334FU\n+7968GI\n-2288UM\n%TORYO\n";
    let record = annotated(game, "csa");
    let blunder = comments_under(&record, "+7968GI");
    assert!(blunder[0].contains("blunder") && blunder[0].contains("Better was ▲"), "{record}");
    assert!(word_after(blunder[1], "'**").parse::<i32>().unwrap() < -500 && blunder[1].contains(" -2288UM"));
    let again = annotated(&record, "csa");
    assert!(again == record && again.contains("'** 12345 -8384FU"), "{again}");
}

#[test]
fn analysing_again_replaces_our_notes_in_any_format() {
    let once = annotated(KIF, "kif");
    for format in ["kif", "ki2", "jkf", "jsonl"] {
        assert_eq!(timeless(&annotated(&annotated(KIF, format), "kif")), timeless(&once), "{format}");
    }
    assert!(!annotated(&annotated(KIF, "csa"), "kif").contains("\n** "));
}

#[test]
fn a_variation_of_ours_that_the_user_has_worked_on_stays() {
    let once = annotated(KIF, "kif");
    let commented =
        once.replacen("*[Komagumi] The line ends here.", "*[Komagumi] The line ends here.\n*I see", 1);
    let again = annotated(&commented, "kif");
    assert!(again.contains("*I see"));
    assert_eq!(again.matches("変化：").count(), once.matches("変化：").count());

    let extended =
        "1 ７六歩(77)\n2 投了\n\n変化：1手\n1 １八香(19)\n*[Komagumi] The better move: 0\n2 １二香(11)\n";
    assert!(annotated(extended, "kif").contains("１二香"));
    assert!(!annotated(extended.trim_end_matches("2 １二香(11)\n"), "kif").contains("１八香"));
}

#[test]
fn a_mate_is_a_large_number_and_missing_it_is_counted() {
    let line = format!("{MATE_IN_ONE} moves 9i9h");
    let record = annotated(&line, "kif");
    assert!(
        record.contains("評価値 29999 読み筋 ▲５二金打") && record.contains("missed mates 1"),
        "{record}"
    );
    let game = report(&[], &line);
    assert_eq!(game["moves"][0]["missed_mate"], true);
    let black = &game["summary"]["black"];
    assert_eq!(json!([black["moves"], black["match_rate"], black["missed_mates"]]), json!([1, 0.0, 1]));
    assert_eq!(black["average_loss"], game["moves"][0]["loss"]);
    assert_eq!(game["summary"]["white"]["match_rate"], Value::Null);
}

#[test]
fn a_folder_gives_each_players_figures_and_a_record_for_each_game() {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let line = |black: &str, mv: &str| {
        let fields = json!({ "format": 1, "variant": "standard", "start": MATE_IN_ONE, "moves": [mv],
            "winner": null, "reason": "unfinished", "black": black, "white": "乙" });
        format!("{fields}\n")
    };
    write("a.jsonl", &(line("甲", "G*5b") + &line("甲", "9i9h")));
    write("b.jsonl", &line("丙", "G*5b"));
    write("b.kif", "先手：乙\n1 ７六歩(77)\n2 投了\n");
    write("notes.txt", "not a record");
    let (input, output) = (folder.path().to_str().unwrap(), folder.path().join("out"));
    let flags = [input, "--output-dir", output.to_str().unwrap()];

    let all = report(&flags, "");
    let figures = |player: &Value| ["name", "games", "moves"].map(|key| player[key].clone());
    let players: Vec<_> = all["players"].as_array().unwrap().iter().map(figures).collect();
    assert_eq!(json!(players), json!([["乙", 4, 1], ["甲", 2, 2], ["丙", 1, 1], ["White", 1, 0]]));
    assert_eq!(json!([all["players"][1]["match_rate"], all["players"][1]["missed_mates"]]), json!([0.5, 1]));
    assert_eq!(all["games"][1]["game"], 2);
    for name in ["a-00001", "a-00002", "b", "b (2)"] {
        assert!(fs::read_to_string(output.join(format!("{name}.kifu"))).unwrap().contains("**解析 0"));
    }
    assert!(String::from_utf8_lossy(&run(&flags, "").stderr).contains("give --force"));

    write("broken.csa", "V2.2\nPI\n+\n+7775FU\n");
    let partial = run(&[input], "");
    let (shown, errors) =
        (String::from_utf8_lossy(&partial.stdout), String::from_utf8_lossy(&partial.stderr));
    assert!(!partial.status.success() && errors.contains("broken.csa: line 4"), "{errors}");
    assert!(shown.contains("Match rate") && shown.contains("50.0%"), "{shown}");
}

#[test]
fn what_could_not_be_written_is_refused_before_the_search() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.kif");
    fs::write(&path, KIF).unwrap();
    let (folder, path) = (folder.path().to_str().unwrap(), path.to_str().unwrap());
    for (arguments, cause) in [
        (&[path, "--output", path, "--force"][..], "also an input"),
        (&[folder, "--output-dir", folder, "--encoding", "sjis", "--force"], "also an input"),
        (&[folder, "--to", "kif"], "give --output-dir"),
        (&[path, "--to", "usi"], "holds no comments"),
        (&[path, "--to", "kif", "--json"], "give --output"),
        (&[path, "missing.kif"], "no file missing.kif"),
        (&["fuseki moves K*5i", "--to", "kif"], "cannot hold the set-up"),
    ] {
        let output = run(arguments, "");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && output.stdout.is_empty() && errors.contains(cause), "{errors}");
    }
    assert_eq!(fs::read_to_string(path).unwrap(), KIF);
}

//! Openings from records, and games saved as records.

use serde_json::json;

use crate::support::{Hall, mocks, moves};

const TREE: &str = "\
1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n
変化：2手\n2 ８四歩(83)\n3 ６八銀(79)\n
変化：3手\n3 ５六歩(57)\n
変化：1手\n1 ２六歩(27)\n";
const GAMES: &str = "V2.2\nPI\n+\n+7776FU\n-3334FU\n+6766FU\n%TORYO\n/\nPI82HI\n-\n-6152KI\n%TORYO\n";

#[test]
fn each_line_of_each_record_is_an_opening() {
    let hall = Hall::new();
    hall.write("book/a.kif", TREE);
    hall.write("book/b.csa", GAMES);
    let openings = |flags: &str| -> Vec<String> {
        let games = hall.play(&format!("--nodes 1 {} {flags}", mocks("")));
        games.iter().step_by(2).map(|game| moves(game).join(" ")).collect()
    };
    let tree = ["7g7f 3c3d 2g2f", "7g7f 8c8d 7i6h", "7g7f 8c8d 5g5f", "2g2f"];
    assert_eq!(openings("--games 8 --positions book/a.kif"), tree);
    hall.write("tree.txt", TREE);
    assert_eq!(openings("--games 8 --positions tree.txt"), tree);
    let cut = ["7g7f 3c3d", "7g7f 8c8d", "2g2f", "6a5b", "7g7f 3c3d"];
    assert_eq!(openings("--games 10 --positions book --opening-moves 2"), cut);

    let line = format!("match --games 1 --nodes 1 {} --positions book", mocks(""));
    let warnings = String::from_utf8(hall.command(&line).output().unwrap().stderr).unwrap();
    assert!(warnings.contains("b.csa: the game has a result") && !warnings.contains("a.kif"), "{warnings}");
    hall.assert_refuses(&format!("{line} --max-moves 2"), "a.kif, game 1: the game is over already");
    hall.write("book/c.kif", "1 ７五歩(77)");
    hall.assert_refuses(&line, "c.kif: line 1");
}

#[test]
fn games_are_saved_with_blacks_scores_and_restored_on_resuming() {
    let hall = Hall::new();
    let players = format!("{} --player1 name=甲/1 --player2 name=乙", mocks("7g7f@10 3c3d@30"));
    let line = format!("match --nodes 1 {players} --output-dir games");
    hall.text(&format!("{line} --games 2 --out all.jsonl"));
    let second = "games/甲-1_vs_乙_00002.kifu";
    let kif = hall.read(second);
    assert!(
        kif.contains("先手：乙\n後手：甲/1") && kif.contains("評価値 10\n") && kif.contains("評価値 -30\n"),
        "{kif}"
    );
    let read = hall.json(&format!("convert {second}"));
    assert_eq!(json!([read["moves"], read["winner"]]), json!([["7g7f", "3c3d"], "white"]));

    hall.remove(second);
    hall.write("games/甲-1_vs_乙_00001.kifu", "my comments");
    hall.text(&format!("{line} --games 4 --out all.jsonl"));
    assert_eq!(hall.read(second), kif);
    assert_eq!(hall.read("games/甲-1_vs_乙_00001.kifu"), "my comments");
    hall.assert_refuses(&format!("{line} --games 2"), "00001.kifu exists");

    hall.text(&format!("{line} --games 1 --to csa"));
    assert!(hall.read("games/甲-1_vs_乙_00001.csa").contains("'** -30\n%TORYO"));
}

#[test]
fn a_saved_game_starts_after_its_set_up_unless_the_format_cannot_hold_it_at_all() {
    let hall = Hall::new();
    let line = format!("match --games 1 --nodes 1 --setup random {} --output-dir games", mocks(""));
    hall.text(&format!("{line} --variant free-layout"));
    let kif = hall.read("games/Mock-1_vs_Mock-2_00001.kifu");
    assert!(kif.contains("先手の持駒：なし") && kif.contains("1 投了"), "{kif}");
    hall.assert_refuses(&format!("{line} --variant masked-king"), "KIF cannot hold masked-king");
    hall.assert_refuses(&format!("{line} --encoding sjis --player1 name=한"), "Shift_JIS has no '한'");
}

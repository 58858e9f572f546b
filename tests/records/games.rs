//! Where one game ends and the next begins.

use komagumi::Color;

use super::*;

#[test]
fn a_second_game_is_found_after_any_first() {
    let variation = "\n変化：3手\n3 ７六歩(77)\n";
    let firsts = [
        kif(),
        kif() + variation,
        kif() + variation + "4 中断\n",
        ki2(),
        ki2() + "変化：3手\n▲７六歩\nまで3手で中断\n",
    ];
    let headers = [HEADER, "#KIF version=2.0 encoding=UTF-8\n", "\n第2局\n棋戦：例会\n", ""];
    let bodies =
        [format!("{HEADING}1 ２六歩(27)\n2 投了\n"), "1 ２六歩(27)\n".to_owned(), "▲２六歩\n".to_owned()];
    for first in firsts {
        for text in
            headers.iter().flat_map(|header| bodies.each_ref().map(|body| format!("{first}{header}{body}")))
        {
            assert_eq!(Vec::from_iter(read_all(&text).iter().map(moves)), [MOVES, "2g2f"], "{text}");
        }
    }
}

#[test]
fn an_unfinished_game_does_not_swallow_the_next() {
    for body in [LIST, COLUMNS] {
        let all = read_all(&format!("{HEADER}{body}先手：丙\n{body}"));
        assert_eq!(
            Vec::from_iter(all.iter().map(|game| game.player(Color::Black))),
            [Some("甲"), Some("丙")]
        );
    }
    assert_eq!(read_all(&(kif() + HEADER)).len(), 2);
    assert_eq!(read_all(&(kif() + &diagram("後手の持駒：なし", "先手の持駒：金"))).len(), 2);
    assert_eq!(read_all(&CSA.repeat(2).replace("V2.2\n", "")).len(), 2);
}

#[test]
fn fields_and_headings_do_not_split_a_game() {
    for text in [
        kif() + "手合割：平手\n",
        kif() + "終了日時：2031/10/04\n\n備考：感想戦なし\n",
        kif() + "\n変化：3手\n" + HEADING + "3 ７六歩(77)\n",
        kif().replace("3 ５八", &format!("{HEADING}3 ５八")),
        format!("{COLUMNS}まで4手で後手の勝ち\n先手：甲\n"),
        format!("{}%TORYO\nN+a\n$END_TIME:2031/10/04\n", CSA.replace("N+a\n", "")),
    ] {
        let record = read(&text);
        assert_eq!(moves(&record), MOVES);
        assert!(record.player(Color::Black).is_some() && record.warnings().is_empty(), "{text}");
    }
}

#[test]
fn a_header_alone_is_a_game_without_moves() {
    let declared = read(&format!("#KI2 version=2.0 encoding=UTF-8\n{HEADER}"));
    assert!(declared.game().moves().is_empty() && declared.warnings().is_empty());
    assert_warned(&read(HEADER), "line 3: no move follows the header");
    assert_refused("買い物：牛乳\n", "this is not KIF");
}

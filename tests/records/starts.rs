//! Diagrams, hands, the side to move, handicaps and named games.

use komagumi::{Color, Handicap, Variant};

use super::*;

const BOARD: &str = "4k4/9/4P4/9/9/9/9/9/4K4";

fn start(text: &str) -> String {
    read(text).game().start().to_string()
}

#[test]
fn the_turn_is_read_however_it_is_spelled() {
    for turn in [
        "後手番",
        "後手の番",
        "後手 番",
        "上手の手番",
        "手番：後手",
        "（後手番）",
        "次は後手番（32手目）",
        "△後手番です",
        "手数＝31 ▲５三歩 まで",
        "△４一玉",
    ] {
        assert_eq!(start(&diagram("", turn)), format!("{BOARD} w - 1"), "{turn}");
    }
    assert_refused(&diagram("", "次は後手が指す"), "'次は後手が指す' is not the side to move");
    assert_eq!(start(&diagram("▲甲 対 △乙", "")), format!("{BOARD} b - 1"));
    assert_warned(&read(&diagram("", "White to move")), "line 14: 'White to move' is not understood");
    assert_refused(&diagram("先手番", "後手番"), "the side to move is given twice");
}

#[test]
fn the_giver_moves_first_unless_the_record_shows_otherwise() {
    let given = |below: &str| start(&diagram("上手の持駒：なし", &format!("下手の持駒：金\n{below}")));
    assert_eq!(given(""), format!("{BOARD} w G 1"));
    assert_eq!(given("下手番"), format!("{BOARD} b G 1"));
    assert_eq!(given("1 ５二金打"), format!("{BOARD} b G 1"));
}

#[test]
fn no_held_piece_is_lost() {
    for (above, below, hands) in [
        ("後手の持駒：なし", "先手の持駒：金二\n先手の持駒：歩十一", "2G11P"),
        ("後手の持駒：飛　残り全部（玉以外）", "先手の持駒：なし", "2r2b4g4s4n4l17p"),
        ("後手持駒 角、銀2", "持駒：飛", "Rb2s"),
        ("玉方の持駒：残り駒全部", "攻方の持駒：飛二　角", "2RBb4g4s4n4l17p"),
    ] {
        assert_eq!(start(&diagram(above, below)), format!("{BOARD} b {hands} 1"));
    }
    assert_refused(
        &diagram("", "先手の持駒：金\n先手の持駒：金"),
        "line 15: a kind of piece in this hand is given twice",
    );
    assert_refused(&diagram("", "先手の持駒：金\n銀二"), "line 15: '銀二' is not a hand");
    assert_refused(&diagram("", "先手の持駒：金　象"), "is not a list of held pieces");
    assert_refused(&diagram("", "先手の持駒：金四十"), "is not a list of held pieces");
}

#[test]
fn a_diagram_that_could_mislead_is_refused() {
    assert_refused(
        &diagram("", "").replace("９ ８ ７ ６ ５ ４ ３ ２ １", "１ ２ ３ ４ ５ ６ ７ ８ ９"),
        "line 2: the record cannot be read: its board is turned round",
    );
    assert_refused(&diagram("", "").replace(" ・ 歩", " 歩"), "line 6: ");
    assert_refused("PI22HI\n-\n", "line 1: no rook stands on 2b");
    assert_refused("PI\nP+77KI\n+\n", "line 2: two pieces stand on 7g");
}

#[test]
fn every_handicap_is_known_by_name() {
    for handicap in Handicap::all() {
        let name = handicap.japanese_name();
        for text in [
            format!("手合割：{name}\n{HEADING}"),
            format!(r#"{{"header":{{"手合割":"{name}"}},"moves":[]}}"#),
        ] {
            assert_eq!(read(&text).game().start().handicap(), Some(handicap));
        }
    }
    for (preset, rank) in [("7_L", "2sgkg3/"), ("7_R", "3gkgs2/"), ("5", "2sgkgsn1/"), ("5_L", "1nsgkgs2/")] {
        assert!(
            start(&format!(r#"{{"initial":{{"preset":"{preset}"}},"moves":[]}}"#)).starts_with(rank),
            "{preset}"
        );
    }
}

#[test]
fn a_game_is_known_by_its_japanese_name() {
    for (text, variant, expected) in [
        ("手合割：布石将棋\n1 ２八玉打\n2 ８二玉打\n3 ７六歩打", Variant::Fuseki, "K*2h K*8b P*7f"),
        (
            "手合割：天秤将棋\n1 ２八玉打\n2 ８二玉打\n*choose:gote\n3 ７六歩打",
            Variant::Tenbin,
            "K*2h K*8b P*7f",
        ),
        ("手合割：覆面王\n▲６九金 △８二飛指名 ▲７六歩", Variant::MaskedKing, "G*6i R*8b 7g7f"),
    ] {
        let record = read(text);
        assert_eq!((record.game().start().variant(), moves(&record).as_str()), (variant, expected));
        assert_eq!(record.game().start().side_to_move(), Color::Black);
    }
}

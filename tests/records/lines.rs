//! Lines that are no moves, and moves that do not look like it.

use komagumi::Color;

use super::*;

#[test]
fn a_title_or_a_remark_changes_nothing() {
    let harmless = [
        "2031年 秋の例会",
        "3 回戦",
        "2031/10/04 10:00",
        "https://club.example/1",
        "▲甲 対 △乙",
        "Title, Part 2",
        "======",
        "後手番の研究",
        "までの道",
        "変化の多い一局",
    ];
    for text in [kif(), ki2(), format!("{CSA}%TORYO\n")] {
        for line in harmless {
            for text in [format!("{line}\n{text}"), format!("{text}{line}\n"), format!("{text}\n{line}\n")] {
                let record = read(&text);
                assert_eq!(
                    (moves(&record).as_str(), record.result()),
                    (MOVES, Some((Some(Color::White), "resignation"))),
                    "{text}"
                );
                assert_eq!(record.warnings(), [""; 0], "{text}");
            }
        }
    }
}

#[test]
fn a_title_may_name_an_opening_after_a_move() {
    for text in [kif(), ki2()] {
        assert_eq!(moves(&read(&format!("▲４五桂急戦\n{text}"))), MOVES);
    }
}

#[test]
fn words_among_the_moves_become_a_comment() {
    for line in ["休憩：15分", "12:00 休憩", "棋戦：午後の部", "（休憩）", "補足：ここは▲７六歩もある"]
    {
        for text in [
            kif().replace("3 ５八", &format!("{line}\n3 ５八")),
            ki2().replace("▲５八", &format!("{line}\n▲５八")),
        ] {
            let record = read(&text);
            assert_eq!(moves(&record), MOVES);
            assert_eq!(Vec::from_iter(record.comments(2)), [line]);
        }
    }
}

#[test]
fn moves_without_a_mark_or_behind_a_label_are_not_lost() {
    for (from, to) in [
        ("▲５六", "５六"),
        ("▲５六", "序盤 ▲５六"),
        ("▲５六歩 △５四歩", "序盤 56歩 54歩"),
        ("▲５六", "棋譜：▲５六"),
        ("▲５八", "再開後、▲５八"),
        ("▲５八飛 △", "58飛、"),
    ] {
        assert_eq!(moves(&read(&ki2().replace(from, to))), MOVES, "{to}");
    }
    assert_warned(&read(&ki2().replace("▲５六", "序盤 ▲５六")), "line 4: the moves after '序盤'");
    assert_eq!(moves(&read("1 ５六歩\n2. ５四歩\n3 ▲５八飛\n4６二銀")), MOVES);
}

#[test]
fn a_line_that_may_hide_moves_is_refused() {
    assert_refused(&ki2().replace("▲５六歩 △５四歩", "▲５六歩から"), "line 4: '▲５六歩から' has moves");
    assert_refused(&ki2().replace("△５四歩", "△５四歩と進んで"), "line 4: '▲５六歩 △５四歩と進んで'");
    assert_refused(
        &ki2().replace("▲５六歩 △５四歩", "まず▲５六歩 △５四歩と進んで"),
        "line 4: 'まず▲５六歩 △５四歩と進んで' has moves",
    );
    assert_refused(&ki2().replace("▲５六歩", "▲５六"), "line 4: '▲５六 △５四歩' is not a whole move");
    assert_refused(&ki2().replace("▲５六歩", "５六"), "line 4: '５六 △５四歩' is not a whole move");
    assert_refused(
        &ki2().replace("▲５六歩 △５四歩", "手順：▲５六歩 △５四歩から"),
        "has moves among other words",
    );
    assert_refused(&kif().replace("６二銀(71)", "６二艮(71)"), "line 8: '4 ６二艮(71)' is not a whole move");
    assert_refused(&kif().replace("５八飛(28)", "なにか"), "line 7: '3 なにか' is not a move");
    assert_refused(&CSA.replace("+2858HI", "2858HI"), "line 8: '2858HI' is not a line of CSA");
    assert_refused(&format!("{}{CSA}", kif()), "is of another format");
}

#[test]
fn a_fault_in_a_variation_costs_only_that() {
    for (variation, cause) in [
        ("変化：3手\n3 ５五歩(56)\n4 ５一歩(54)\n", "line 12: move 4 (５一歩(54)): illegal move"),
        ("変化：9手\n9 ５五歩(56)\n", "line 10: no line above has a move 9"),
        ("変化：3手\n4 ５五歩(56)\n", "line 11: expected move 3"),
    ] {
        let record = read(&(kif() + variation));
        assert_eq!(moves(&record), MOVES);
        assert_warned(&record, cause);
    }
}

#[test]
fn jkf_is_told_from_json_lines_by_its_own_keys() {
    let step = r#"{"move":{"to":{"x":5,"y":8},"piece":"KI","relative":"R"}}"#;
    for header in [r#""variant":"x""#, r#""format":1"#, r#""start":"10:00""#] {
        assert_eq!(moves(&read(&format!("{{\"header\":{{{header}}},\n\"moves\":[{{}},{step}]}}"))), "4i5h");
    }
    assert_eq!(
        read_all(&format!("{{\"format\":\"jkf\",\"header\":{{}},\"moves\":[{step}]}}\n").repeat(2)).len(),
        2
    );
}

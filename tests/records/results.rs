//! Results, and claims that the moves contradict.

use komagumi::Color::{Black, White};

use super::*;

fn mated(closing: &str) -> String {
    diagram("後手の持駒：なし", &format!("先手の持駒：金\n▲５二金\n{closing}"))
}

#[test]
fn a_result_that_cannot_be_is_doubted() {
    for (text, winner, cause) in [
        (kif() + "まで4手で先手の勝ち", Some(White), "line 10: 'Black wins (resignation)' contradicts"),
        (
            ki2().replace("後手の勝ち", "先手の勝ち"),
            Some(Black),
            "line 6: Black is said to win on its own turn",
        ),
        (mated("まで1手で後手の勝ち"), Some(Black), "by the rules the result is: Black wins (no legal move)"),
        (mated("まで1手で持将棋"), Some(Black), "the record says 'Draw (impasse)'"),
        (
            kif().replace("投了", "詰み"),
            Some(White),
            "line 9: the record says 'White wins (no legal move)', but the last position is not mate",
        ),
        (kif().replace("投了", "千日手"), None, "no position has occurred four times"),
        (
            format!("{CSA}%KACHI"),
            Some(Black),
            "line 10: the record says 'Black wins (declaration)', but no rule",
        ),
        (
            format!("{CSA}%KACHI\n'summary:illegal kachi:a lose:b win"),
            Some(White),
            "line 10: 'Black wins (declaration)' contradicts",
        ),
        (format!("{CSA}%TORYO\n'summary:toryo:a win:b lose"), Some(White), "line 11: "),
        ("startpos moves 7g7f win".to_owned(), Some(White), "no rule lets the winner declare"),
    ] {
        let record = read(&text);
        assert_eq!(record.result().unwrap().0, winner, "{text}");
        assert_warned(&record, cause);
    }
}

#[test]
fn a_sound_result_is_not_doubted() {
    let shuffle = "▲５八玉 △５二玉 ▲５九玉 △５一玉\n".repeat(3);
    // The rook mates, but for pieces dropped in its way.
    let futile = "P-11OU12FU22FU00AL\nP+00HI\n+\n+0061HI\n%TSUMI";
    for (text, result) in [
        (mated("まで1手詰"), (Some(Black), "no legal move")),
        (mated("まで1手で先手の勝ち"), (Some(Black), "resignation")),
        (futile.to_owned(), (Some(Black), "no legal move")),
        (shuffle + "まで12手で千日手", (None, "repetition")),
        (format!("{COLUMNS}投了"), (Some(White), "resignation")),
        (format!("{HEADER}{COLUMNS}まで4手で乙の勝ち"), (Some(White), "resignation")),
        (format!("{CSA}'summary:time up:a lose:b win"), (Some(White), "time")),
        (format!("{CSA}'summary:time up:b win:a lose"), (Some(White), "time")),
        (format!("{CSA}'summary:max_moves:a draw:b draw"), (None, "move limit")),
    ] {
        let record = read(&text);
        assert_eq!((record.result(), record.warnings()), (Some(result), &[][..]), "{text}");
    }
}

#[test]
fn an_unknown_closing_word_costs_only_a_warning() {
    for text in [
        kif().replace("投了", "通信不良"),
        kif().replace("投了", "通信不良 ( 0:01/00:00:01)"),
        format!("{COLUMNS}まで4手で通信不良"),
        format!("{CSA}%DISCONNECT"),
    ] {
        let record = read(&text);
        assert_eq!((moves(&record).as_str(), record.result()), (MOVES, None));
        assert_warned(&record, "tells no known result");
    }
    let explained = read(&(kif().replace("投了", "通信不良") + "まで4手で後手の勝ち"));
    assert_eq!(explained.result().unwrap().0, Some(White));
    let foul = read(&kif().replace("６二銀(71)", "５五銀(71)").replace("投了", "反則手"));
    assert_eq!(foul.result(), Some((Some(Black), "illegal move")));
}

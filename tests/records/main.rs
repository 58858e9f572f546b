//! Records as people save them, read through the library. Each must give the right game, or a
//! warning or an error that names the line and the cause.

mod games;
mod lines;
mod results;
mod starts;

use komagumi::Record;

const HEADER: &str = "手合割：平手\n先手：甲\n後手：乙\n";
const HEADING: &str = "手数----指手---------消費時間--\n";
const LIST: &str = "1 ５六歩(57)\n2 ５四歩(53)\n3 ５八飛(28)\n4 ６二銀(71)\n";
const COLUMNS: &str = "▲５六歩 △５四歩\n▲５八飛 △６二銀\n";
const CSA: &str = "V2.2\nN+a\nN-b\nPI\n+\n+5756FU\n-5354FU\n+2858HI\n-7162GI\n";
const MOVES: &str = "5g5f 5c5d 2h5h 7a6b";

fn kif() -> String {
    format!("{HEADER}{HEADING}{LIST}5 投了\n")
}

fn ki2() -> String {
    format!("{HEADER}{COLUMNS}まで4手で後手の勝ち\n")
}

/// Kings on 5a and 5i and Black's pawn on 5c, between these lines.
fn diagram(above: &str, below: &str) -> String {
    let middle = ["v玉", " ・", " 歩", " ・", " ・", " ・", " ・", " ・", " 玉"];
    let side = " ・".repeat(4);
    let rows = middle
        .iter()
        .zip("一二三四五六七八九".chars())
        .map(|(cell, rank)| format!("|{side}{cell}{side}|{rank}\n"));
    let edge = "+---------------------------+\n";
    format!("{above}\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n{edge}{}{edge}{below}\n", String::from_iter(rows))
}

#[track_caller]
fn read_all(text: &str) -> Vec<Record> {
    Record::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn read(text: &str) -> Record {
    let mut all = read_all(text);
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0)
}

fn moves(record: &Record) -> String {
    record.game().moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_warned(record: &Record, cause: &str) {
    assert!(record.warnings().concat().contains(cause), "expected '{cause}' in {:?}", record.warnings());
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = Record::parse(text).map(|all| moves(&all[0])).expect_err(text).to_string();
    assert!(error.contains(cause), "expected '{cause}' in '{error}'\n{text}");
}

//! An engine's scores and lines as the comments from which GUIs draw their graphs.
//!
//! CSA has floodgate's form, and the other formats have ShogiGUI's. ShogiHome reads both. The
//! comment under a move is about the position after it, and its score is Black's.

use std::time::Duration;

use super::export::{csa_move_text, kif_move_text};
use super::format::Format;
use super::model::Record;
use crate::notation::japanese::side_mark;
use crate::position::Position;
use crate::search::{Report, Score};
use crate::types::{Color, Move};

/// A mate at once. Every GUI reads a number, while each spells a mate in its own way.
const MATE: i32 = 30_000;
const ANALYSIS: &str = "*解析";
const ENGINE_LIST: &str = "*Engines";

/// The `mover`'s score, as `side` sees it.
pub(crate) fn seen_by(side: Color, score: Score, mover: Color) -> Score {
    match score {
        _ if side == mover => score,
        Score::Centipawns(value) => Score::Centipawns(value.saturating_neg()),
        Score::Win(plies) => Score::Loss(plies),
        Score::Loss(plies) => Score::Win(plies),
    }
}

/// The first comment of a KIF gives each engine that analysed it a number.
pub(crate) fn engine_comment(number: u32, name: &str) -> String {
    format!("{ENGINE_LIST} {number} {name}")
}

/// The number and the name in what [`engine_comment`] writes.
pub(crate) fn named_engine(comment: &str) -> Option<(u32, &str)> {
    numbered(comment, ENGINE_LIST)
}

/// What `engine` found in `position`.
pub(crate) fn analysis_comment(format: Format, engine: u32, position: &Position, line: &Report) -> String {
    let score = blacks_number(line.score, position.side_to_move());
    let moves = line_text(format, position, &line.moves);
    if format == Format::Csa {
        return format!("* {score} {moves}").trim_end().to_owned();
    }
    let Report { depth, selective_depth, nodes, .. } = line;
    let (time, label) = (clock(line.elapsed), if moves.is_empty() { "" } else { " 読み筋 " });
    format!(
        "{ANALYSIS} {engine} 時間 {time} 深さ {depth}/{selective_depth} ノード数 {nodes} 評価値 {score}{label}{moves}"
    )
}

/// Writes the scores that the players gave their own moves into the comments.
pub(crate) fn comment_scores(record: &mut Record, format: Format) {
    for ((position, _), note) in record.game.steps().zip(&mut record.notes[1..]) {
        let Some(score) = note.score.map(|score| blacks_number(score, position.side_to_move())) else {
            continue;
        };
        let time = clock(Duration::from_millis(note.time_ms.unwrap_or(0)));
        note.comments.push(match format {
            Format::Csa => format!("* {score}"),
            _ => format!("*対局 時間 {time} 評価値 {score}"),
        });
    }
}

/// The engine's number, if this is an [`analysis_comment`] in ShogiGUI's form.
pub(crate) fn analysing_engine(comment: &str) -> Option<u32> {
    numbered(comment, ANALYSIS).map(|(number, _)| number)
}

/// Whether this is a score in floodgate's form, which does not say whose it is.
pub(crate) fn is_csa_score(comment: &str) -> bool {
    let first_word = comment.strip_prefix("* ").and_then(|rest| rest.split(' ').next());
    first_word.is_some_and(|word| word.parse::<i32>().is_ok())
}

/// The moves up to the first illegal one: a line through a secret set-up guesses at placements.
pub(crate) fn legal_part<'a>(from: &Position, moves: &'a [Move]) -> &'a [Move] {
    let mut position = from.clone();
    let mut play = |mv| position.is_legal(mv).then(|| position.apply(mv)).is_some();
    &moves[..moves.iter().take_while(|&&mv| play(mv)).count()]
}

fn line_text(format: Format, from: &Position, moves: &[Move]) -> String {
    // ShogiHome cannot read a line that begins with 同.
    let (mut position, mut previous) = (from.clone(), None);
    let texts = legal_part(from, moves).iter().map(|&mv| {
        let text = match format {
            Format::Csa => csa_move_text(&position, mv),
            _ => format!("{}{}", side_mark(position.side_to_move()), kif_move_text(&position, mv, previous)),
        };
        position.apply(mv);
        previous = Some(mv);
        text
    });
    texts.collect::<Vec<_>>().join(" ")
}

fn numbered<'a>(comment: &'a str, keyword: &str) -> Option<(u32, &'a str)> {
    let (number, rest) = comment.strip_prefix(keyword)?.trim_start().split_once(' ')?;
    Some((number.parse().ok()?, rest.trim_start()))
}

fn blacks_number(score: Score, mover: Color) -> i32 {
    let mate_in = |plies: u32| MATE - plies.min(1000) as i32;
    match seen_by(Color::Black, score, mover) {
        Score::Centipawns(value) => value,
        Score::Win(plies) => mate_in(plies),
        Score::Loss(plies) => -mate_in(plies),
    }
}

fn clock(time: Duration) -> String {
    let tenths = time.as_millis() / 100;
    format!("{:02}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

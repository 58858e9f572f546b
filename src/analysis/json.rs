//! An analysis as JSON, which the page reads too. `docs/analysis.md` lists the fields.

use serde_json::{Value, json};

use super::review::{Assessment, Notation, Review, Verdict};
use super::statistics::{Players, Statistics};
use crate::record::jsonl::reason;
use crate::record::{Ending, Record};
use crate::search::Report;
use crate::types::Color;

/// Rises only when a field changes its meaning.
const FORMAT: u32 = 1;

/// `ending` is the result by the rules, if the game is over.
pub(crate) fn position(assessment: &Assessment, ending: Option<&Ending>) -> Value {
    with_header(position_fields(assessment), assessment, ending)
}

pub(crate) fn game(record: &Record, review: &Review) -> Value {
    let comments = |count| record.comments(count).collect::<Vec<_>>();
    let following = review.assessments[1..].iter().zip(1..).map(|(after, count)| (after, comments(count)));
    let moves = review
        .steps()
        .zip(following)
        .map(|((before, verdict), (after, comments))| move_fields(before, verdict, after, &comments));
    let fields = json!({
        "black": record.names[Color::Black],
        "white": record.names[Color::White],
        "tags": record.tags,
        "handicap": record.game.start().handicap(),
        "choice": record.choice,
        "comments": comments(0),
        "start": position_fields(&review.assessments[0]),
        "moves": moves.collect::<Vec<_>>(),
        "summary": summary(review),
    });
    with_header(fields, &review.assessments[0], record.ending.as_ref())
}

/// How each side played.
pub(crate) fn summary(review: &Review) -> Value {
    let [black, white] = Color::ALL.map(|color| statistics_fields(&review.statistics(color)));
    json!({ "black": black, "white": white })
}

/// The `games` of a folder, each with its place, and their players.
pub(crate) fn collection(games: Vec<Value>, players: &Players) -> Value {
    let players = players.iter().map(|(name, statistics)| {
        let mut fields = statistics_fields(statistics);
        (fields["name"], fields["games"]) = (json!(name), json!(statistics.games));
        fields
    });
    json!({ "format": FORMAT, "games": games, "players": players.collect::<Vec<_>>() })
}

/// One of a collection's games. `number` counts those of its file.
pub(crate) fn collected_game(file: &str, number: usize, record: &Record, review: &Review) -> Value {
    let mut fields = game(record, review);
    (fields["file"], fields["game"]) = (json!(file), json!(number));
    fields
}

fn statistics_fields(statistics: &Statistics) -> Value {
    json!({
        "moves": statistics.moves,
        "matches": statistics.matches,
        "match_rate": statistics.match_rate().map(rounded),
        "average_loss": statistics.average_loss().map(rounded),
        "inaccuracies": statistics.inaccuracies,
        "mistakes": statistics.mistakes,
        "blunders": statistics.blunders,
        "missed_mates": statistics.missed_mates,
    })
}

fn with_header(mut fields: Value, start: &Assessment, ending: Option<&Ending>) -> Value {
    fields["format"] = json!(FORMAT);
    fields["variant"] = json!(start.position.variant());
    fields["winner"] = json!(ending.and_then(|ending| ending.winner));
    fields["reason"] = json!(ending.map_or(reason::UNFINISHED, |ending| &ending.reason));
    fields
}

fn position_fields(assessment: &Assessment) -> Value {
    json!({
        "sfen": assessment.position.to_string(),
        "side": assessment.position.side_to_move(),
        "nodes": assessment.lines.iter().map(|line| line.nodes).max().unwrap_or(0),
        "lines": assessment.lines.iter().map(|line| line_fields(assessment, line)).collect::<Vec<_>>(),
    })
}

fn line_fields(from: &Assessment, line: &Report) -> Value {
    json!({
        "score": line.score,
        "winning_chance": rounded(line.score.winning_chance()),
        "depth": line.depth,
        "moves": line.moves,
        "japanese": from.spell(&line.moves, Notation::Japanese),
    })
}

fn move_fields(before: &Assessment, verdict: &Verdict, after: &Assessment, comments: &[&str]) -> Value {
    json!({
        "number": before.position.move_number(),
        "side": before.position.side_to_move(),
        "move": verdict.mv,
        "japanese": before.spell(&[verdict.mv], Notation::Japanese).concat(),
        "score": verdict.score,
        "winning_chance": rounded(verdict.score.winning_chance()),
        "loss": rounded(verdict.loss()),
        "judgement": verdict.judgement(),
        "matches": verdict.is_first_choice(),
        "missed_mate": verdict.misses_mate(),
        "better": verdict.better.as_ref().map(|line| line_fields(before, line)),
        "comments": comments,
        "position": position_fields(after),
    })
}

fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}

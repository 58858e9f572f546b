//! An analysis as text for the terminal. Colours only repeat what the words say.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::review::{Assessment, Judgement, Notation, Review, Verdict};
use super::statistics::{Players, Statistics};
use crate::notation::board;
use crate::record::evaluation::seen_by;
use crate::record::{Ending, Record};
use crate::search::{Report, Score};
use crate::text::one_line;
use crate::types::Color;

const BOLD: Style = Style::new().bold();
/// How much of the better line is shown beside a move that has a judgement.
const PLIES_SHOWN: usize = 5;

/// The board and the best lines. `ending` is the result by the rules, if the game is over.
pub(crate) fn write_position(
    out: &mut impl Write,
    assessment: &Assessment,
    ending: Option<&Ending>,
    notation: Notation,
) -> io::Result<()> {
    let position = &assessment.position;
    let mover = position.side_to_move();
    let style = board::Style {
        kanji: notation == Notation::Japanese,
        viewer: Some(mover),
        colour: true,
        last_move: assessment.previous,
        ..board::Style::default()
    };
    writeln!(out, "{}\n{}: {position}", board::draw(position, &style), position.variant())?;
    if let Some(ending) = ending {
        return writeln!(out, "The game is over: {ending}.");
    }
    let phase = if position.in_setup() { " in the set-up" } else { "" };
    writeln!(out, "{mover} to move{phase}. Scores and winning chances are {mover}'s.\n")?;
    writeln!(out, "{BOLD}  #     Score  Chance  Depth  Line{BOLD:#}")?;
    for (line, rank) in assessment.lines.iter().zip(1..) {
        let moves = line_text(assessment, line, usize::MAX, notation);
        writeln!(out, "{rank:>3}  {}  {:>5}  {moves}", score_columns(line.score), line.depth)?;
    }
    Ok(())
}

/// A row for each move, then the result and each side's mistakes.
pub(crate) fn write_game(
    out: &mut impl Write,
    record: &Record,
    review: &Review,
    notation: Notation,
) -> io::Result<()> {
    let player = |color: Color| match &record.names[color] {
        Some(name) => format!("{color} ({})", one_line(name)),
        None => color.to_string(),
    };
    let start = record.game.start();
    let handicap = start.handicap().map(|handicap| format!(", {handicap} handicap")).unwrap_or_default();
    writeln!(
        out,
        "{}{handicap}: {} against {}",
        start.variant(),
        player(Color::Black),
        player(Color::White)
    )?;
    if let Some(choice) = record.choice {
        writeln!(out, "{} placed the kings, and {} chose its side.", player(!choice), player(choice))?;
    }
    writeln!(out, "Scores and winning chances are Black's.\n")?;
    let width = if notation == Notation::Usi { 6 } else { 16 };
    writeln!(out, "{BOLD}   #  Side   {:width$}     Score  Chance  Judgement      Better{BOLD:#}", "Move")?;
    for (before, verdict) in review.steps() {
        writeln!(out, "{}", row(before, verdict, notation, width).trim_end())?;
    }
    let result =
        record.ending.as_ref().map_or("Unfinished".to_owned(), |ending| one_line(&ending.to_string()));
    writeln!(out, "\n{result}.")?;
    writeln!(out)?;
    write_statistics(out, &Color::ALL.map(|color| (player(color), review.statistics(color))))
}

/// A row for each player of several games.
pub(crate) fn write_players(out: &mut impl Write, players: &Players) -> io::Result<()> {
    write_statistics(out, &Vec::from_iter(players.iter().map(|(name, sum)| (one_line(name), *sum))))
}

/// One game of several, on one line.
pub(crate) fn headline(record: &Record, review: &Review) -> String {
    let sides = Color::ALL.map(|color| {
        let name = record.player(color).map_or_else(|| color.to_string(), one_line);
        let statistics = review.statistics(color);
        let (rate, loss) = (percentage(statistics.match_rate()), percentage(statistics.average_loss()));
        format!("{name} (match rate {rate}, average loss {loss})")
    });
    sides.join(" against ")
}

fn write_statistics(out: &mut impl Write, rows: &[(String, Statistics)]) -> io::Result<()> {
    const HEADINGS: [&str; 8] = [
        "Games",
        "Moves",
        "Match rate",
        "Average loss",
        "Inaccuracies",
        "Mistakes",
        "Blunders",
        "Missed mates",
    ];
    let width = rows.iter().map(|(name, _)| name.width()).max().unwrap_or(0);
    let first_column = usize::from(rows.iter().all(|(_, sum)| sum.games == 1));
    writeln!(out, "{BOLD}{:width$}  {}{BOLD:#}", "", HEADINGS[first_column..].join("  "))?;
    for (name, sum) in rows {
        let [games, moves, inaccuracies, mistakes, blunders, mates] =
            [sum.games, sum.moves, sum.inaccuracies, sum.mistakes, sum.blunders, sum.missed_mates]
                .map(|count| count.to_string());
        let (rate, loss) = (percentage(sum.match_rate()), percentage(sum.average_loss()));
        let cells = [games, moves, rate, loss, inaccuracies, mistakes, blunders, mates];
        write!(out, "{name}{}", " ".repeat(width - name.width()))?;
        for (cell, heading) in cells.iter().zip(HEADINGS).skip(first_column) {
            write!(out, "  {cell:>0$}", heading.len())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub(super) fn percentage(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

fn row(before: &Assessment, verdict: &Verdict, notation: Notation, width: usize) -> String {
    let (number, mover) = (before.position.move_number(), before.position.side_to_move());
    let played = before.spell(&[verdict.mv], notation).concat();
    let padding = " ".repeat(width.saturating_sub(played.width()));
    let judgement = match verdict.judgement() {
        Some(judgement) => format!("{style}{judgement:13}{style:#}", style = colour(judgement)),
        None if verdict.misses_mate() => format!("{:13}", "missed mate"),
        None => " ".repeat(13),
    };
    let better = verdict.better.as_ref().map_or(String::new(), |line| {
        let plies = if verdict.judgement().is_some() || verdict.misses_mate() { PLIES_SHOWN } else { 1 };
        format!(
            "{} ({})",
            line_text(before, line, plies, notation),
            score_text(seen_by(Color::Black, line.score, mover))
        )
    });
    let score = score_columns(seen_by(Color::Black, verdict.score, mover));
    format!("{number:>4}  {mover}  {played}{padding}  {score}  {judgement}  {better}")
}

fn colour(judgement: Judgement) -> Style {
    match judgement {
        Judgement::Inaccuracy => AnsiColor::Cyan.on_default(),
        Judgement::Mistake => AnsiColor::Yellow.on_default(),
        Judgement::Blunder => AnsiColor::Red.on_default().bold(),
    }
}

fn line_text(from: &Assessment, line: &Report, plies: usize, notation: Notation) -> String {
    match &line.moves[..plies.min(line.moves.len())] {
        [] => "declare the win".to_owned(),
        moves => from.spell(moves, notation).join(" "),
    }
}

pub(crate) fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(0) => "0".to_owned(),
        Score::Centipawns(value) => format!("{value:+}"),
        Score::Win(plies) => format!("+mate {plies}"),
        Score::Loss(plies) => format!("-mate {plies}"),
    }
}

fn score_columns(score: Score) -> String {
    format!("{:>8}  {:>5.1}%", score_text(score), 100.0 * score.winning_chance())
}

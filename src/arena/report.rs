//! A summary as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::statistics::{Elo, Hypothesis, Pentanomial, SprtState};
use super::summary::{Results, Tally};
use super::{Sprt, Summary};
use crate::rules::Variant;
use crate::text::one_line;
use crate::types::Color;

pub(super) const FORMAT: u32 = 1;
pub(super) const REPEATS_WARNING: &str =
    "Games repeat, so the interval is too narrow. Vary the starts, as with --random-moves.";

/// Results are the first player's.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    format: u32,
    players: [&'a str; 2],
    #[serde(flatten)]
    total: Row,
    distinct_games: usize,
    moving_first: Tally,
    moving_second: Tally,
    by_first_mover: BTreeMap<&'static str, Row>,
    by_variant: BTreeMap<Variant, Row>,
    reasons: &'a BTreeMap<String, u32>,
    faults: &'a [BTreeMap<String, u32>; 2],
    sprt: Option<SprtState>,
    #[serde(skip)]
    repeats_games: bool,
}

#[derive(Serialize)]
struct Row {
    games: u32,
    #[serde(flatten)]
    tally: Tally,
    score: Option<f64>,
    pentanomial: Pentanomial,
    elo: Option<Elo>,
}

impl Row {
    fn new(&Results { games, pairs }: &Results) -> Row {
        Row { games: games.games(), tally: games, score: games.score(), pentanomial: pairs, elo: pairs.elo() }
    }
}

impl<'a> Report<'a> {
    pub fn new(summary: &'a Summary, sprt: Option<Sprt>) -> Report<'a> {
        let sides =
            Color::ALL.into_iter().map(|color| (color.name(), Row::new(&summary.by_first_side[color])));
        Report {
            format: FORMAT,
            players: summary.names(),
            total: Row::new(&summary.total),
            distinct_games: summary.distinct_games(),
            moving_first: summary.by_turn[0],
            moving_second: summary.by_turn[1],
            by_first_mover: sides.filter(|(_, row)| row.games > 0).collect(),
            by_variant: summary.by_variant.iter().map(|(&variant, it)| (variant, Row::new(it))).collect(),
            reasons: &summary.reasons,
            faults: &summary.faults,
            sprt: sprt.map(|test| test.state(&summary.total.pairs)),
            repeats_games: summary.repeats_games(),
        }
    }

    /// The standing in a few words, for the progress bar.
    pub fn headline(summary: &Summary, sprt: Option<Sprt>) -> String {
        let Results { games: Tally { wins, draws, losses }, pairs } = summary.total;
        let elo = pairs.elo().map(|elo| format!("  Elo {elo}")).unwrap_or_default();
        let llr = sprt.map(|test| format!("  LLR {:.2}", test.state(&pairs).llr)).unwrap_or_default();
        format!("+{wins} ={draws} -{losses}{elo}{llr}")
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:18} {:>6} {:>6} {:>6} {:>7}  Elo (95%)", "", "Wins", "Draws", "Losses", "Score")?;
        write_row(f, "all games", self.total.tally, self.total.elo)?;
        write_row(f, "moving first", self.moving_first, None)?;
        write_row(f, "moving second", self.moving_second, None)?;
        for (side, row) in self.by_first_mover.iter().filter(|_| self.by_first_mover.len() > 1) {
            write_row(f, &format!("{side} opens"), row.tally, row.elo)?;
        }
        for (variant, row) in self.by_variant.iter().filter(|_| self.by_variant.len() > 1) {
            write_row(f, variant.name(), row.tally, row.elo)?;
        }
        Ok(())
    }
}

fn write_row(f: &mut fmt::Formatter<'_>, label: &str, tally: Tally, elo: Option<Elo>) -> fmt::Result {
    let Tally { wins, draws, losses } = tally;
    let score = tally.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
    let elo = elo.map(|elo| format!("  {elo}")).unwrap_or_default();
    let padding = " ".repeat(18_usize.saturating_sub(label.width()));
    writeln!(f, "{label}{padding} {wins:6} {draws:6} {losses:6} {score:>7}{elo}")
}

pub(super) fn list(counts: &BTreeMap<String, u32>) -> String {
    let entries: Vec<String> =
        counts.iter().map(|(name, count)| format!("{} {count}", one_line(name))).collect();
    if entries.is_empty() { "none".to_owned() } else { entries.join(", ") }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([player1, player2], games) = (self.players.map(one_line), self.total.games);
        let plural = if games == 1 { "" } else { "s" };
        writeln!(f, "{player1} against {player2}: {games} game{plural}, {} distinct\n", self.distinct_games)?;
        self.write_table(f)?;

        let Tally { wins, draws, losses } = self.moving_first + self.moving_second.reversed();
        writeln!(f, "\nThe first mover won {wins}, drew {draws} and lost {losses}.")?;
        writeln!(f, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", self.total.pentanomial.0)?;
        writeln!(f, "Endings: {}", list(self.reasons))?;
        if self.faults.iter().all(BTreeMap::is_empty) {
            writeln!(f, "Faults: none")?;
        } else {
            for (name, faults) in [player1, player2].iter().zip(self.faults) {
                writeln!(f, "Faults of {name}: {}", list(faults))?;
            }
        }
        if let Some(state) = self.sprt {
            writeln!(f, "{state}")?;
        }
        if self.repeats_games {
            writeln!(f, "{REPEATS_WARNING}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.1} ({:+.1} to {:+.1})", self.estimate, self.low, self.high)
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SprtState { test: Sprt { elo0, elo1 }, llr, bound, accepted } = self;
        write!(f, "SPRT {elo0},{elo1}: LLR {llr:.2} (-{bound:.2} to {bound:.2}), ")?;
        f.write_str(match accepted {
            Some(Hypothesis::H0) => "H0 accepted",
            Some(Hypothesis::H1) => "H1 accepted",
            None => "undecided",
        })
    }
}

//! A tournament's results as text and as JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::ratings::{Encounter, ratings};
use super::report::{FORMAT, REPEATS_WARNING, list};
use super::summary::Tally;
use super::{Elo, Report, Standings, Summary};
use crate::text::one_line;

#[derive(Serialize)]
pub(crate) struct CrossTable<'a> {
    format: u32,
    games: u32,
    distinct_games: usize,
    /// The highest rated first.
    players: Vec<Entrant<'a>>,
    pairings: Vec<Report<'a>>,
    #[serde(skip)]
    summaries: &'a [Summary],
}

#[derive(Serialize)]
struct Entrant<'a> {
    name: &'a str,
    games: u32,
    #[serde(flatten)]
    tally: Tally,
    score: Option<f64>,
    elo: Elo,
    faults: BTreeMap<String, u32>,
}

/// Every player's name, once.
fn names(pairings: &[Summary]) -> Vec<&str> {
    let mut names: Vec<&str> = pairings.iter().flat_map(Summary::names).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// A player's results in each of its pairings: the opponent, the games and its faults.
fn results<'a>(
    pairings: &'a [Summary],
    name: &'a str,
) -> impl Iterator<Item = (&'a str, Tally, &'a BTreeMap<String, u32>)> {
    pairings.iter().filter_map(move |pairing| {
        let (names, games) = (pairing.names(), pairing.total.games);
        let own = names.iter().position(|&it| it == name)?;
        Some((names[1 - own], if own == 0 { games } else { games.reversed() }, &pairing.faults[own]))
    })
}

fn total<'a>(results: impl Iterator<Item = (&'a str, Tally, &'a BTreeMap<String, u32>)>) -> Tally {
    results.fold(Tally::default(), |sum, (_, tally, _)| sum + tally)
}

impl<'a> CrossTable<'a> {
    pub fn new(standings: &'a Standings) -> CrossTable<'a> {
        let summaries = standings.pairings();
        let names = names(summaries);
        let encounter = |pairing: &Summary| Encounter {
            players: pairing.names().map(|name| names.binary_search(&name).expect("it is one of them")),
            games: pairing.games().into(),
            points: pairing.total.games.points(),
        };
        let ratings = ratings(names.len(), &Vec::from_iter(summaries.iter().map(encounter)));
        let entrant = |(&name, elo)| {
            let (tally, mut faults) = (total(results(summaries, name)), BTreeMap::new());
            for (fault, count) in results(summaries, name).flat_map(|(_, _, faults)| faults) {
                *faults.entry(fault.clone()).or_default() += count;
            }
            Entrant { name, games: tally.games(), tally, score: tally.score(), elo, faults }
        };
        let mut players: Vec<Entrant> = names.iter().zip(ratings).map(entrant).collect();
        // Equals keep the order of their names, whatever the last digits of the fit say.
        players.sort_by_key(|player| (-100.0 * player.elo.estimate).round() as i64);
        let mut in_order = Vec::from_iter(summaries);
        in_order.sort_by_key(|pairing| pairing.names());
        CrossTable {
            format: FORMAT,
            games: standings.games(),
            distinct_games: summaries.iter().map(Summary::distinct_games).sum(),
            players,
            pairings: in_order.into_iter().map(|pairing| Report::new(pairing, None)).collect(),
            summaries,
        }
    }

    /// The standing in a few words, for the progress bar.
    pub fn headline(standings: &Standings) -> String {
        let pairings = standings.pairings();
        let scores = names(pairings).into_iter().map(|name| (name, total(results(pairings, name)).score()));
        let mut scores: Vec<_> = scores.filter_map(|(name, score)| Some((name, score?))).collect();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        Vec::from_iter(scores.iter().map(|(name, score)| format!("{} {:.0}%", one_line(name), 100.0 * score)))
            .join(", ")
    }

    fn row(&self, rank: usize, player: &Entrant) -> Vec<String> {
        let score = player.score.map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score));
        let Elo { estimate, high, .. } = player.elo;
        let mut row = vec![
            rank.to_string(),
            one_line(player.name),
            format!("{:+}", estimate.round() as i64),
            format!("{:.0}", high - estimate),
            player.games.to_string(),
            score,
        ];
        row.extend(self.players.iter().map(|opponent| {
            let against = results(self.summaries, player.name).filter(|(name, ..)| *name == opponent.name);
            match total(against) {
                tally if tally.games() == 0 => ".".to_owned(),
                Tally { wins, draws, losses } => format!("{wins}-{draws}-{losses}"),
            }
        }));
        row
    }
}

impl fmt::Display for CrossTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAME_COLUMN: usize = 1;
        let (count, games) = (self.players.len(), self.games);
        let plural = if games == 1 { "" } else { "s" };
        writeln!(f, "{count} players: {games} game{plural}, {} distinct\n", self.distinct_games)?;
        let headings = ["#", "Player", "Elo", "+/-", "Games", "Score"].map(str::to_owned);
        let mut rows =
            vec![Vec::from_iter(headings.into_iter().chain((1..=count).map(|rank| rank.to_string())))];
        rows.extend(self.players.iter().zip(1..).map(|(player, rank)| self.row(rank, player)));
        let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        for row in &rows {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if column == NAME_COLUMN { format!("{cell}{padding}") } else { padding + cell }
            });
            writeln!(f, "{}", Vec::from_iter(cells).join("  "))?;
        }
        writeln!(
            f,
            "\nA cell has the wins, draws and losses of its row. Elo is from the mean, with a 95% interval."
        )?;
        let faulty = Vec::from_iter(self.players.iter().filter(|player| !player.faults.is_empty()));
        if faulty.is_empty() {
            writeln!(f, "Faults: none")?;
        }
        for player in faulty {
            writeln!(f, "Faults of {}: {}", one_line(player.name), list(&player.faults))?;
        }
        if self.summaries.iter().any(Summary::repeats_games) {
            writeln!(f, "{REPEATS_WARNING}")?;
        }
        Ok(())
    }
}

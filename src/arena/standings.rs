//! The games of a match, or of a tournament, which is a match for each pairing of its players.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::Summary;
use super::summary::{difference, names_in};
use crate::record::jsonl::GameLine;

/// By default, it takes the games of whichever match or tournament its first game is of.
#[derive(Debug, Default)]
pub(crate) struct Standings {
    is_tournament: bool,
    /// Whether `pairings` has all that there may be.
    is_complete: bool,
    pairings: Vec<Summary>,
    /// The settings of each player of a tournament, and under `None` those of all its games.
    shared: BTreeMap<Option<String>, Value>,
}

impl Standings {
    /// Accepts only games that were played with one of these settings.
    pub(super) fn of(settings: impl Iterator<Item = Value>, is_tournament: bool) -> Standings {
        let pairings = settings.map(Summary::of_match).collect();
        Standings { is_tournament, is_complete: true, pairings, ..Standings::default() }
    }

    pub fn add(&mut self, line: &GameLine) -> Result<()> {
        let entry = line.match_entry.as_ref().context("the game was not played in a match")?;
        if self.pairings.is_empty() {
            self.is_tournament = entry.tournament;
        }
        let kind = |is_tournament| if is_tournament { "a tournament" } else { "a match" };
        ensure!(
            entry.tournament == self.is_tournament,
            "the game is of {}, not of {}",
            kind(entry.tournament),
            kind(self.is_tournament)
        );
        let names = names_in(&entry.settings);
        let known = self.pairings.iter().position(|pairing| !self.is_tournament || pairing.names() == names);
        let index = known.unwrap_or(self.pairings.len());
        if known.is_none() {
            ensure!(!self.is_complete, "this tournament has no pairing of {} with {}", names[0], names[1]);
            if self.is_tournament {
                self.check_fits(&entry.settings)?;
            }
            self.pairings.push(Summary::of_match(entry.settings.clone()));
        }
        self.pairings[index].add(line, entry)
    }

    /// Refuses a pairing whose conditions, or whose players, are not those of the others.
    fn check_fits(&mut self, settings: &Value) -> Result<()> {
        let mut conditions = settings.as_object().context("the game has no settings")?.clone();
        let players = ["player1", "player2"].map(|key| conditions.remove(key).unwrap_or_default());
        // Only the pairings of this program have it.
        conditions.remove("configured");
        let names = names_in(settings).map(|name| Some(name.to_owned()));
        ensure!(names[0] != names[1], "its players have the same name");
        for (name, found) in names.into_iter().zip(players).chain([(None, conditions.into())]) {
            let path = name.as_ref().map(|name| format!(".{name}")).unwrap_or_default();
            let expected = self.shared.entry(name).or_insert_with(|| found.clone());
            if *expected != found {
                bail!("the game has other settings: {}", difference(&path, &found, expected));
            }
        }
        Ok(())
    }

    pub fn games(&self) -> u32 {
        self.pairings.iter().map(Summary::games).sum()
    }

    /// `None` for a tournament.
    pub fn as_match(&self) -> Option<&Summary> {
        self.pairings.first().filter(|_| !self.is_tournament)
    }

    pub(super) fn pairings(&self) -> &[Summary] {
        &self.pairings
    }
}

//! Counts the games of one match, and refuses any other game.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Add;

use anyhow::{Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;

use super::Sprt;
use super::referee::FAULTS;
use super::schedule::pair_of;
use super::statistics::Pentanomial;
use crate::position::Position;
use crate::record::jsonl::{GameLine, MatchEntry, reason};
use crate::rules::Variant;
use crate::types::Color;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    fn count(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// The share of the points.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / f64::from(self.games()))
    }

    /// The opponent's.
    pub fn reversed(self) -> Tally {
        Tally { wins: self.losses, losses: self.wins, ..self }
    }
}

impl Add for Tally {
    type Output = Tally;

    fn add(self, other: Tally) -> Tally {
        Tally {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

/// The first player's results in a set of games that splits no pair.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Results {
    pub games: Tally,
    pub pairs: Pentanomial,
}

/// It keeps a few bytes for each game, and none of the moves.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    settings: Value,
    /// The first player's half-points in each game so far.
    half_points: HashMap<u32, u8>,
    fingerprints: HashSet<u64>,
    pub(super) total: Results,
    pub(super) by_variant: BTreeMap<Variant, Results>,
    /// By the side that moved first.
    pub(super) by_first_side: [Results; 2],
    /// The first player's games as the first mover, and as the second.
    pub(super) by_turn: [Tally; 2],
    pub(super) reasons: BTreeMap<String, u32>,
    /// For each player, the games that it lost by each fault.
    pub(super) faults: [BTreeMap<String, u32>; 2],
}

impl Summary {
    /// Accepts only games played with these settings.
    pub(super) fn of_match(settings: Value) -> Summary {
        Summary { settings, ..Summary::default() }
    }

    /// `entry` is that of the `line`.
    pub(super) fn add(&mut self, line: &GameLine, entry: &MatchEntry) -> Result<()> {
        if self.settings != entry.settings {
            bail!("the game has other settings: {}", difference("", &entry.settings, &self.settings));
        }
        ensure!(entry.game > 0, "games are numbered from 1");
        ensure!(!self.half_points.contains_key(&entry.game), "game {} is a duplicate", entry.game);
        ensure!(line.reason != reason::UNFINISHED, "the game is unfinished");
        let start = Position::from_sfen(line.variant, &line.start)?;
        let first_side = if start.in_setup() { start.first_mover() } else { start.side_to_move() };

        let half_points = line.winner.map_or(1, |winner| if winner == entry.player1 { 2 } else { 0 });
        let first_of_pair = 2 * pair_of(entry.game) + 1;
        let partner = if entry.game == first_of_pair { entry.game.wrapping_add(1) } else { first_of_pair };
        let pair = self.half_points.get(&partner).map(|&other| usize::from(other + half_points));
        self.half_points.insert(entry.game, half_points);
        let of_variant = self.by_variant.entry(line.variant).or_default();
        for results in [&mut self.total, of_variant, &mut self.by_first_side[first_side]] {
            results.games.count(half_points.into());
            if let Some(pair) = pair {
                results.pairs.0[pair] += 1;
            }
        }
        self.by_turn[usize::from(first_side != entry.player1)].count(half_points.into());
        self.count_ending(line, entry.player1);
        self.fingerprints.insert(fingerprint(line));
        Ok(())
    }

    fn count_ending(&mut self, line: &GameLine, player1: Color) {
        *self.reasons.entry(line.reason.clone()).or_default() += 1;
        if FAULTS.contains(&line.reason.as_str()) {
            let loser = usize::from(line.winner == Some(player1));
            *self.faults[loser].entry(line.reason.clone()).or_default() += 1;
        }
    }

    pub fn games(&self) -> u32 {
        self.total.games.games()
    }

    /// The numbers of the games so far.
    pub fn played(&self) -> HashSet<u32> {
        self.half_points.keys().copied().collect()
    }

    pub fn decides(&self, test: Sprt) -> bool {
        test.state(&self.total.pairs).accepted.is_some()
    }

    /// The games that differ in their start or their moves.
    pub(super) fn distinct_games(&self) -> usize {
        self.fingerprints.len()
    }

    /// Equal players may well play both games of a pair alike, so that does not count.
    pub(super) fn repeats_games(&self) -> bool {
        self.distinct_games() < self.games().div_ceil(2) as usize
    }

    pub(super) fn names(&self) -> [&str; 2] {
        names_in(&self.settings)
    }
}

/// Those of player 1 and player 2 in stored settings.
pub(super) fn names_in(settings: &Value) -> [&str; 2] {
    ["player1", "player2"].map(|key| settings[key]["name"].as_str().unwrap_or(key))
}

fn fingerprint(line: &GameLine) -> u64 {
    let mut hasher = DefaultHasher::new();
    (line.variant, &line.start, &line.moves).hash(&mut hasher);
    hasher.finish()
}

/// Names the first setting in which two unequal values differ.
pub(super) fn difference(path: &str, found: &Value, expected: &Value) -> String {
    let keys = found.as_object().zip(expected.as_object()).map(|(a, b)| a.keys().chain(b.keys()));
    match keys.into_iter().flatten().find(|&key| found[key] != expected[key]) {
        Some(key) => difference(&format!("{path}.{key}"), &found[key], &expected[key]),
        None => format!("{} is {found}, not {expected}", path.strip_prefix('.').unwrap_or("the whole")),
    }
}

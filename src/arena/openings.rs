//! The positions from which a match's games start in turn.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde::{Serialize, Serializer};

use super::ListFile;
use super::list_file::checksum;
use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::types::{Color, Kind};

/// Start positions for each game of the match, kept as `position` lines, which take little memory.
#[derive(Clone, Debug)]
pub(crate) struct Openings {
    /// Shared by the pairings of a tournament.
    lines: Arc<BTreeMap<Variant, Vec<String>>>,
    /// The games in which some position still has set-up moves to come.
    unfinished: HashSet<Variant>,
    /// The kinds that some position of each game has in play.
    kinds: HashSet<(Variant, Kind)>,
}

impl Openings {
    /// With a `length`, each is cut off after so many moves, and those that are then alike count once.
    pub fn new(
        list: &ListFile,
        variants: &[Variant],
        length: Option<usize>,
        max_moves: u32,
    ) -> Result<Openings> {
        let (mut lines, mut unfinished, mut kinds) = (BTreeMap::new(), HashSet::new(), HashSet::new());
        for &variant in variants {
            let mut entries = list.entries(variant, |text| {
                let game = read_opening(text, variant, length, max_moves)?;
                unfinished.extend(game.position().in_setup().then_some(variant));
                kinds.extend(kinds_in_play(game.position()).map(|kind| (variant, kind)));
                Ok(game.position_line())
            })?;
            let mut seen = HashSet::new();
            entries.retain(|line| length.is_none() || seen.insert(line.clone()));
            lines.insert(variant, entries);
        }
        Ok(Openings { lines: Arc::new(lines), unfinished, kinds })
    }

    pub(super) fn game(&self, variant: Variant, round: usize) -> Game {
        let lines = &self.lines[&variant];
        Game::from_position_line(&lines[round % lines.len()], variant, Color::Black)
            .expect("the line was checked when it was read")
    }

    pub(super) fn leave_setup_moves(&self, variant: Variant) -> bool {
        self.unfinished.contains(&variant)
    }

    pub(super) fn have(&self, variant: Variant, kind: Kind) -> bool {
        self.kinds.contains(&(variant, kind))
    }
}

fn read_opening(text: &str, variant: Variant, length: Option<usize>, max_moves: u32) -> Result<Game> {
    ensure!(!text.contains('?'), "the referee must know every placement, so '?' cannot stand for one");
    let mut game = Game::from_position_line(text, variant, Color::Black)?;
    if let Some(length) = length {
        game = game.truncated(length);
    }
    let start = game.start();
    ensure!(start.variant() == variant, "this is a position of {}", start.variant());
    let shows_secrets = start.has_secrets() && Color::ALL.into_iter().any(|color| start.placed(color).any());
    ensure!(!shows_secrets, "an SFEN would show the placements to the opponent; give them as moves");
    game.set_move_limit(Some(max_moves));
    if let Some(outcome) = game.outcome() {
        let can_cut = length.is_none() && !game.moves().is_empty();
        let advice = if can_cut { "; --opening-moves takes only its first moves" } else { "" };
        bail!("the game is over already ({}){advice}", outcome.reason);
    }
    Ok(game)
}

/// The pieces' unpromoted kinds, but for those that a set-up may still leave out.
pub(super) fn kinds_in_play(position: &Position) -> impl Iterator<Item = Kind> {
    let is_kit = position.in_setup() && position.rules().placement().is_some();
    let held = Color::ALL.into_iter().filter(move |_| !is_kit).flat_map(|color| position.hand(color).kinds());
    position.pieces().map(|(_, piece)| piece.kind().unpromoted()).chain(held)
}

impl Serialize for Openings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&checksum(self.lines.values().flatten().cloned()))
    }
}

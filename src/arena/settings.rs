//! All that decides how a match's games are played. Each record stores it, so that games of
//! different matches are never mixed.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::list_file::checksum;
use super::openings::kinds_in_play;
use super::{Adjudication, EngineSpec, Formations, Limit, Openings};
use crate::config::Config;
use crate::position::Position;
use crate::rules::{DeclarationRule, Handicap, Variant};
use crate::types::{Color, Kind, Move, Origin};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Settings {
    pub player1: Player,
    pub player2: Player,
    pub variants: Vec<Variant>,
    pub first_movers: Vec<Color>,
    pub positions: Option<Openings>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "handicap_name")]
    pub handicap: Option<Handicap>,
    pub random_moves: u32,
    pub reverse_horses: bool,
    pub seed: u64,
    pub max_moves: u32,
    #[serde(serialize_with = "rule_name")]
    pub declaration: DeclarationRule,
    pub adjudication: Option<Adjudication>,
    pub time_margin_ms: u64,
    /// How long an engine may take over an answer that has no time limit. Not stored, so that a
    /// match can be resumed with a longer one.
    #[serde(skip)]
    pub timeout: Duration,
    /// That of the engines that are this program.
    #[serde(skip)]
    pub config: Config,
}

fn rule_name<S: Serializer>(rule: &DeclarationRule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule.name())
}

fn handicap_name<S: Serializer>(handicap: &Option<Handicap>, serializer: S) -> Result<S::Ok, S::Error> {
    handicap.map(Handicap::name).serialize(serializer)
}

impl Settings {
    /// The settings as each record holds them. `earlier` are those of the match that is resumed.
    pub(super) fn stored(&self, earlier: Option<&Value>) -> serde_json::Result<Value> {
        let mut stored = serde_json::to_value(self)?;
        let defined = self.variants.iter().filter(|variant| variant.built_in_index().is_none());
        let definitions: Vec<String> = defined.map(|variant| variant.definition().to_owned()).collect();
        if !definitions.is_empty() {
            stored["definitions"] = checksum(definitions.into_iter()).into();
        }
        // The first release did not store the configuration, and its matches go on without.
        let is_recorded = earlier.is_none_or(|earlier| earlier.get("configured").is_some());
        if is_recorded && self.players().into_iter().any(Player::uses_this_program) {
            let built_in = Config::default();
            let changed = self.config.entries().zip(built_in.entries()).filter(|(a, b)| a.1 != b.1);
            let changed =
                changed.map(|((option, value), _)| (option.name.to_owned(), value.to_string().into()));
            stored["configured"] = changed.collect::<Map<_, _>>().into();
        }
        Ok(stored)
    }

    /// Refuses settings that contradict each other.
    pub(super) fn check(&self) -> Result<()> {
        for &variant in &self.variants {
            let start = self.start(variant, Color::Black)?;
            let setup_moves: u32 = Color::ALL.map(|color| start.setup_moves_left(color)).iter().sum();
            ensure!(
                self.max_moves > setup_moves,
                "--max-moves must exceed the {setup_moves} set-up moves of {variant}"
            );
            if !self.reverse_horses {
                let ruled_out = "a reverse horse, which --no-reverse-horses rules out";
                let is_given = |player: &Player| player.setup.has_in_formation(variant, Kind::ReverseHorse);
                ensure!(!self.players().into_iter().any(is_given), "a formation has {ruled_out}");
                ensure!(!self.starts_with(variant, Kind::ReverseHorse), "a start position has {ruled_out}");
            }
        }
        Ok(())
    }

    /// Where games begin unless there are `positions`.
    pub(super) fn start(&self, variant: Variant, first_mover: Color) -> Result<Position> {
        Ok(match self.handicap {
            Some(handicap) => Position::with_handicap(variant, handicap)?,
            None => Position::start(variant, first_mover),
        })
    }

    pub(super) fn has_setup_moves(&self, variant: Variant) -> bool {
        match &self.positions {
            Some(openings) => openings.leave_setup_moves(variant),
            None => variant.rules().setup_moves_per_side() > 0,
        }
    }

    /// Whether the play of some game may have a piece of this kind.
    pub(super) fn may_have(&self, variant: Variant, kind: Kind) -> bool {
        let is_allowed = self.reverse_horses || kind != Kind::ReverseHorse;
        let is_in_kit = variant.rules().placement().is_some_and(|placement| placement.kit.has(kind));
        let may_place = |player: &Player| match player.setup {
            SetupSource::Formations(_) => player.setup.has_in_formation(variant, kind),
            _ => is_allowed && is_in_kit,
        };
        self.starts_with(variant, kind)
            || self.has_setup_moves(variant) && self.players().into_iter().any(may_place)
    }

    fn starts_with(&self, variant: Variant, kind: Kind) -> bool {
        match &self.positions {
            Some(openings) => openings.have(variant, kind),
            None => kinds_in_play(&Position::start(variant, Color::Black)).any(|present| present == kind),
        }
    }

    pub(super) fn players(&self) -> [&Player; 2] {
        [&self.player1, &self.player2]
    }

    pub(super) fn players_mut(&mut self) -> [&mut Player; 2] {
        [&mut self.player1, &mut self.player2]
    }

    /// Whether the match rules out a move that the game's rules allow.
    pub(super) fn bans(&self, mv: Move) -> bool {
        !self.reverse_horses && mv.origin() == Origin::Hand(Kind::ReverseHorse)
    }

    /// The moves that may be made, in an order that does not depend on the move generator.
    pub(super) fn allowed_moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|&mv| !self.bans(mv));
        moves.sort_unstable();
        moves
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Player {
    /// Its place on the command line, from 1.
    #[serde(skip)]
    pub number: usize,
    /// If empty, the runner fills in the engine's own.
    pub name: String,
    pub engine: EngineSpec,
    pub limit: Limit,
    pub setup: SetupSource,
    /// Whether it thinks on its opponent's time.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ponder: bool,
}

impl Player {
    fn uses_this_program(&self) -> bool {
        let sets_up =
            matches!(&self.setup, SetupSource::Search { engine: Some(it), .. } if it.is_this_program());
        sets_up || self.engine.is_this_program()
    }
}

/// Who makes a player's set-up moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SetupSource {
    /// An engine searches for them. What is `None` is as in play.
    Search {
        #[serde(skip_serializing_if = "Option::is_none")]
        engine: Option<EngineSpec>,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<Limit>,
    },
    Random,
    Formations(Formations),
}

impl SetupSource {
    fn has_in_formation(&self, variant: Variant, kind: Kind) -> bool {
        matches!(self, SetupSource::Formations(formations) if formations.place(variant, kind))
    }
}

//! All that decides how a match's games are played. Each record stores it, so that games of
//! different matches are never mixed.

use std::collections::BTreeMap;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::{Adjudication, Formations, Limit, Openings};
use crate::position::Position;
use crate::rules::{DeclarationRule, Variant};
use crate::types::{Color, Kind, Move, Origin};

#[derive(Debug, Serialize)]
pub(crate) struct Settings {
    pub player1: Player,
    pub player2: Player,
    pub variants: Vec<Variant>,
    pub first_movers: Vec<Color>,
    pub positions: Option<Openings>,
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
}

fn rule_name<S: Serializer>(rule: &DeclarationRule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule.name())
}

impl Settings {
    pub(super) fn players(&self) -> [&Player; 2] {
        [&self.player1, &self.player2]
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

#[derive(Debug, Serialize)]
pub(crate) struct Player {
    /// If empty, the runner fills in the engine's own.
    pub name: String,
    pub engine: EngineSpec,
    pub limit: Limit,
    pub setup: SetupSource,
}

/// Who makes a player's set-up moves.
#[derive(Debug, PartialEq, Serialize)]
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

/// How to start an engine.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct EngineSpec {
    /// The program and its arguments. Empty for this program, wherever it is installed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dir: Option<PathBuf>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    /// Its `id name`, which the runner fills in.
    pub id: String,
}

impl EngineSpec {
    pub(super) fn to_command(&self) -> io::Result<Command> {
        let program = match self.command.first().map(Path::new) {
            None => own_program()?,
            // A path is relative to the user's directory, not to the engine's.
            Some(program) if program.components().count() > 1 => path::absolute(program)?,
            Some(program) => program.to_owned(),
        };
        let mut command = Command::new(program);
        command.args(self.command.iter().skip(1));
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(command)
    }

    /// For messages.
    pub(super) fn label(&self) -> String {
        if self.command.is_empty() { "komagumi".to_owned() } else { shell_words::join(&self.command) }
    }
}

fn own_program() -> io::Result<PathBuf> {
    let installed = std::env::current_exe()?;
    // Once a rebuild has replaced the file, Linux still offers the program that is running.
    Ok(if cfg!(target_os = "linux") && !installed.exists() { "/proc/self/exe".into() } else { installed })
}

//! `ledger.json`: the rounds so far, and the one in progress.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::file::write_whole;
use crate::training::score::MatchScore;

const FORMAT_VERSION: u32 = 1;

/// How a round is played, trained and judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The games to play in turn, each by its [identity](crate::eval::nnue::identity).
    pub variants: Vec<String>,
    pub games: u32,
    pub nodes: u64,
    #[serde(default)]
    pub detours: u8,
    /// The least width of the network.
    pub width: usize,
    #[serde(default = "one_epoch")]
    pub epochs: u32,
    pub rate: f32,
    pub weight_decay: f32,
    pub lookahead: f32,
    /// The share of its games that a round keeps in training with each round that follows.
    pub memory: f32,
    pub match_games: u32,
    pub match_nodes: u64,
}

/// What a ledger means that names no epochs.
fn one_epoch() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "lowercase")]
pub(crate) enum Stage {
    Playing,
    Training,
    Reviewing { positions: u64, loss: f64 },
    Judging { positions: u64, loss: f64 },
}

/// A finished round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    pub round: u32,
    pub nodes: u64,
    /// Those that were new in this round, other machines' included.
    pub positions: u64,
    /// On held-out games, before the far-sighted training.
    pub loss: f64,
    /// Against the best network before it.
    pub score: MatchScore,
    pub kept: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ledger {
    format: u32,
    /// Each round's seeds follow from it.
    pub(super) seed: u64,
    pub rows: Vec<Row>,
    /// A round ends by the plan that it began with.
    pub(super) current: Option<(Plan, Stage)>,
}

impl Ledger {
    pub(super) fn new(seed: u64) -> Ledger {
        Ledger { format: FORMAT_VERSION, seed, rows: Vec::new(), current: None }
    }

    /// The number of the round in progress, or of the next.
    pub(super) fn round(&self) -> u32 {
        self.rows.len() as u32 + 1
    }

    pub(super) fn load(path: &Path) -> anyhow::Result<Option<Ledger>> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let parse = |bytes: Vec<u8>| {
            let text = crate::text::decode(&bytes, Some(encoding_rs::UTF_8)).text;
            let Versioned { format } = serde_json::from_str(&text)?;
            ensure!(format == FORMAT_VERSION, "it has format version {format}, not {FORMAT_VERSION}");
            Ok(Some(serde_json::from_str(&text)?))
        };
        match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map_err(Into::into).and_then(parse),
        }
        .with_context(|| format!("cannot read {}", path.display()))
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        write_whole(path, &serde_json::to_vec_pretty(self)?)
    }
}

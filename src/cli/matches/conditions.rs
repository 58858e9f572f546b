//! The flags that say how games start and how they are judged.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};

use super::player::PlayerArgs;
use crate::arena::{Adjudication, ListFile, Openings, Settings};
use crate::cli::args::parse_time;
use crate::game::MAX_GAME_MOVES;
use crate::rules::{DeclarationRule, Variant};
use crate::types::Color;

#[derive(Args)]
#[command(next_help_heading = "Starts")]
pub(super) struct ConditionArgs {
    /// The game, several with commas between, or all: standard, fuseki, free-layout, free-layout-6x6,
    /// knight-choice, hidden, masked-king, replacement-king
    #[arg(long, default_value = "standard", value_name = "GAMES", value_delimiter = ',')]
    variant: Vec<String>,
    /// The side that moves first
    #[arg(long, default_value = "black", value_name = "SIDE", ignore_case = true)]
    first_mover: FirstMover,
    /// Start from these positions in turn: an SFEN or a USI position line on each line
    #[arg(long, value_name = "FILE", conflicts_with = "first_mover")]
    positions: Option<PathBuf>,
    /// Open each pair with this many random moves, after the set-up if no engine makes it
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = value_parser!(u32).range(..=1000))]
    random_moves: u32,
    /// Play knight-choice with knights and horses only
    #[arg(long)]
    no_reverse_horses: bool,
    /// Fixes the starts and the engines' Seed options
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,

    /// A game is drawn after this move; set-up moves count
    #[arg(long, default_value_t = 512, value_name = "N", help_heading = "Referee")]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_GAME_MOVES as i64))]
    max_moves: u32,
    /// The declaration rule: CSARule27, CSARule24 or NoEnteringKing
    #[arg(long, default_value = "CSARule27", value_name = "RULE", help_heading = "Referee")]
    #[arg(value_parser = parse_declaration_rule)]
    entering_king_rule: DeclarationRule,
    /// End a game once both players give one side SCORE centipawns for MOVES moves each
    #[arg(long, value_name = "SCORE,MOVES", help_heading = "Referee")]
    adjudicate: Option<Adjudication>,
    /// How far a move may overrun its time
    #[arg(long, default_value = "250ms", value_name = "TIME", value_parser = parse_time, help_heading = "Referee")]
    time_margin: u64,
    /// When an engine with no time limit counts as hung; a node limit adds 1s for each 10000 nodes
    #[arg(long, default_value = "30s", value_name = "TIME", value_parser = parse_time, help_heading = "Referee")]
    timeout: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum FirstMover {
    Black,
    White,
    Both,
}

fn parse_declaration_rule(text: &str) -> Result<DeclarationRule> {
    DeclarationRule::from_name(text).context("choose CSARule27, CSARule24 or NoEnteringKing")
}

impl ConditionArgs {
    pub fn settings(&self, players: &PlayerArgs) -> Result<Settings> {
        let variants = self.variants()?;
        let [player1, player2] = players.players(&variants)?;
        let read_positions =
            |path: &PathBuf| Openings::new(&ListFile::read(path)?, &variants, self.max_moves);
        Ok(Settings {
            player1,
            player2,
            positions: self.positions.as_ref().map(read_positions).transpose()?,
            variants,
            first_movers: match self.first_mover {
                FirstMover::Black => vec![Color::Black],
                FirstMover::White => vec![Color::White],
                FirstMover::Both => Color::ALL.to_vec(),
            },
            random_moves: self.random_moves,
            reverse_horses: !self.no_reverse_horses,
            seed: self.seed,
            max_moves: self.max_moves,
            declaration: self.entering_king_rule,
            adjudication: self.adjudicate,
            time_margin_ms: self.time_margin,
            timeout: Duration::from_millis(self.timeout),
        })
    }

    fn variants(&self) -> Result<Vec<Variant>> {
        let mut variants = Vec::new();
        for name in self.variant.iter().map(|name| name.trim()) {
            if name.eq_ignore_ascii_case("all") {
                variants.extend(Variant::all());
            } else {
                variants.push(name.parse()?);
            }
        }
        for variant in &variants {
            let setup_moves = 2 * variant.rules().setup_moves_per_side();
            ensure!(
                self.max_moves > setup_moves,
                "--max-moves must exceed the {setup_moves} set-up moves of {variant}"
            );
        }
        Ok(variants)
    }
}

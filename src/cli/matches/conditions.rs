//! The flags that say how games start and how they are judged.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};

use super::player::PlayerArgs;
use crate::arena::{Adjudication, ListFile, Openings, Plan, Settings};
use crate::cli::args::{HandicapArg, parse_declaration_rule, parse_time};
use crate::config::Config;
use crate::game::MAX_GAME_MOVES;
use crate::rules::DeclarationRule;
use crate::types::Color;

#[derive(Args)]
#[command(next_help_heading = "Starts")]
pub(super) struct ConditionArgs {
    /// The game, several with commas between, or all
    #[arg(long, default_value = "standard", value_name = "GAMES", value_delimiter = ',')]
    variant: Vec<String>,
    /// The side that moves first
    #[arg(long, default_value = "black", value_name = "SIDE", ignore_case = true)]
    first_mover: FirstMover,
    /// Start from these positions in turn: an SFEN or a USI position line on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["first_mover", "handicap"])]
    pub positions: Option<PathBuf>,
    #[command(flatten)]
    handicap: HandicapArg,
    /// Open each pair with this many random moves, after the set-up if no engine makes it
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = value_parser!(u32).range(..=1000))]
    random_moves: u32,
    /// Let nobody place a reverse horse
    #[arg(long)]
    no_reverse_horses: bool,
    /// Fixes the starts and the engines' Seed options
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,

    /// A game is drawn after this move; set-up moves count
    #[arg(long, default_value_t = 512, value_name = "N", help_heading = "Referee")]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_GAME_MOVES as i64))]
    max_moves: u32,
    /// The declaration rule [default: CSARule27, or CSARule27H with a handicap]
    #[arg(long, value_name = "RULE", value_parser = parse_declaration_rule, help_heading = "Referee")]
    entering_king_rule: Option<DeclarationRule>,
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

impl ConditionArgs {
    pub fn settings(&self, players: &PlayerArgs, plan: &Plan, config: &Config) -> Result<Settings> {
        let positions = self.positions.as_deref().map(ListFile::read).transpose()?;
        let mut variants = Vec::new();
        for name in self.variant.iter().map(|name| name.trim()) {
            if name.eq_ignore_ascii_case("all") {
                variants.extend(plan.all_games(positions.as_ref()));
            } else {
                variants.push(name.parse()?);
            }
        }
        let [player1, player2] = players.players(&variants)?;
        let handicap = self.handicap.handicap;
        let usual_rule = handicap.map_or(DeclarationRule::Points27, |_| DeclarationRule::Points27Handicap);
        Ok(Settings {
            player1,
            player2,
            positions: positions.map(|list| Openings::new(&list, &variants, self.max_moves)).transpose()?,
            variants,
            first_movers: match self.first_mover {
                _ if handicap.is_some() => vec![Color::White],
                FirstMover::Black => vec![Color::Black],
                FirstMover::White => vec![Color::White],
                FirstMover::Both => Color::ALL.to_vec(),
            },
            handicap,
            random_moves: self.random_moves,
            reverse_horses: !self.no_reverse_horses,
            seed: self.seed,
            max_moves: self.max_moves,
            declaration: self.entering_king_rule.unwrap_or(usual_rule),
            adjudication: self.adjudicate,
            time_margin_ms: self.time_margin,
            timeout: Duration::from_millis(self.timeout),
            config: config.clone(),
        })
    }
}

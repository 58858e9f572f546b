//! The flags that say how games start and how they are judged.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};

use super::player::Described;
use crate::arena::{Adjudication, ListFile, Openings, Plan, Settings};
use crate::cli::args::{HandicapArg, parse_declaration_rule, parse_time, unconfigured_variant};
use crate::cli::source::{SourceArgs, file_text, label, record_files};
use crate::config::Config;
use crate::game::MAX_GAME_MOVES;
use crate::record::Format;
use crate::rules::DeclarationRule;
use crate::types::Color;

#[derive(Args)]
#[command(next_help_heading = "Starts")]
pub(super) struct ConditionArgs {
    /// The game, several with commas between, or all [default: standard]
    #[arg(long, value_name = "GAMES", value_delimiter = ',')]
    variant: Vec<String>,
    /// The side that moves first
    #[arg(long, default_value = "black", value_name = "SIDE", ignore_case = true)]
    first_mover: FirstMover,
    /// Start from these positions in turn: a file with an SFEN or a USI position line on each line, a record such as a KIF or CSA file, or a folder of records
    #[arg(long, value_name = "FILE", conflicts_with_all = ["first_mover", "handicap"])]
    positions: Option<PathBuf>,
    /// Take only the first N moves of each of those
    #[arg(long, value_name = "N", requires = "positions")]
    opening_moves: Option<usize>,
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
    /// The files that `--positions` names.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        match &self.positions {
            Some(folder) if folder.is_dir() => record_files(folder),
            file => Ok(file.iter().cloned().collect()),
        }
    }

    fn read_positions(&self, path: &Path) -> Result<ListFile> {
        let mut openings = ListFile::new(label(path), "");
        if path.is_dir() || Format::of_path(path).is_some_and(|format| format != Format::Usi) {
            for file in self.files()? {
                self.add_openings(&mut openings, &file_text(&file)?, &label(&file))?;
            }
        } else {
            let list = ListFile::read(path)?;
            let Some(text) = list.as_record() else { return Ok(list) };
            self.add_openings(&mut openings, text, &label(path))?;
        }
        Ok(openings)
    }

    /// Adds those of the records in `text`, which `name` stands for in messages.
    fn add_openings(&self, openings: &mut ListFile, text: &str, name: &str) -> Result<()> {
        const WHOLE_GAME: &str =
            "the game has a result, but play starts at its end; --opening-moves takes only its first moves";
        SourceArgs::default().for_each_among(&[], text, name, |number, record| {
            openings.add_record(&format!("{name}, game {number}"), &record);
            // An opening has no result, so that needs no warning.
            let doubts = record.warnings.iter().filter(|warning| !warning.contains("no result follows"));
            let is_whole = record.ending.is_some() && self.opening_moves.is_none();
            Ok(doubts.cloned().chain(is_whole.then(|| WHOLE_GAME.to_owned())).collect())
        })
    }

    /// The settings of a match for each of the `pairings`, which are indices of `players`.
    pub fn matches(
        &self,
        players: &Described<'_>,
        pairings: &[[usize; 2]],
        plan: &Plan,
        config: &Config,
    ) -> Result<Vec<Settings>> {
        let list = self.positions.as_deref().map(|path| self.read_positions(path)).transpose()?;
        let mut variants = Vec::from_iter(self.variant.is_empty().then(|| unconfigured_variant(config)));
        for name in self.variant.iter().map(|name| name.trim()) {
            if name.eq_ignore_ascii_case("all") {
                variants.extend(plan.all_games(list.as_ref()));
            } else {
                variants.push(name.parse()?);
            }
        }
        let players = players.players(&variants)?;
        let openings = |list| Openings::new(&list, &variants, self.opening_moves, self.max_moves);
        let positions = list.map(openings).transpose()?;
        let handicap = self.handicap.handicap;
        let usual_rule = handicap.map_or(DeclarationRule::Points27, |_| DeclarationRule::Points27Handicap);
        let settings = |&[first, second]: &[usize; 2]| Settings {
            player1: players[first].clone(),
            player2: players[second].clone(),
            positions: positions.clone(),
            variants: variants.clone(),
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
        };
        Ok(pairings.iter().map(settings).collect())
    }
}

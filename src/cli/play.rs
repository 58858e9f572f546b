use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, value_parser};

use super::args::{parse_color, parse_positive_time};
use super::source::{save, text_or_file, warn};
use crate::engine::Engine;
use crate::play::{Choices, Console, Level, Seat, Session, Store, Table};
use crate::record::{self, Hints};
use crate::rules::Variant;
use crate::types::Color;

/// The exit status that shells give a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Play in the terminal, against the engine or another person
///
/// With neither --variant nor --resume, it asks what to play. In the game, 'help' lists the commands.
#[derive(Args)]
#[command(after_help = "Examples:
  komagumi play
  komagumi play --variant hidden --side white --level 1 --kanji
  komagumi play --resume komagumi-1.jsonl")]
pub(super) struct Play {
    /// The game: standard, fuseki, free-layout, free-layout-6x6, knight-choice, hidden, masked-king
    /// or replacement-king
    #[arg(long, value_name = "GAME")]
    variant: Option<Variant>,
    /// The side that moves first: black or white [default: black]
    #[arg(long, value_name = "SIDE", value_parser = parse_color)]
    first_mover: Option<Color>,
    /// The side that you play: black, white, or both for two people [default: black]
    #[arg(long)]
    side: Option<Seat>,
    /// The engine's level, from 1 (beginner) to 8 (full) [default: 3]
    #[arg(long)]
    level: Option<Level>,
    /// Go on from a saved game, another record file, an SFEN or a USI position line
    #[arg(long, value_name = "FILE")]
    resume: Option<String>,
    /// Draw the pieces in kanji, not letters
    #[arg(long)]
    kanji: bool,
    /// The most that the engine thinks about a move or a hint, in milliseconds or as in 1.5s
    #[arg(long, default_value_t = 3000, value_name = "MS", value_parser = parse_positive_time)]
    time: u64,
    /// The number of threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Fixes the engine's random choices
    #[arg(long)]
    seed: Option<u64>,
}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads.into())?;
        engine.prepare()?;
        let (console, store) = (Console::new(), Store::new(save));
        let table = match &self.resume {
            Some(input) => self.resumed(input)?,
            None => {
                let Play { variant, first_mover, side: seat, level, .. } = self;
                Choices { variant, first_mover, seat, level }.new_table(&console)?
            }
        };
        let time = Duration::from_millis(self.time);
        let mut session = Session::new(table, console, store.clone(), engine, time);
        session.set_kanji(self.kanji);
        self.seed.into_iter().for_each(|seed| session.set_seed(seed));
        self.resume.iter().for_each(|input| store.adopt(Path::new(input).into()));

        let interrupted = store.clone();
        ctrlc::set_handler(move || {
            rescue(&interrupted, "\n");
            std::process::exit(INTERRUPTED);
        })?;
        let result = session.run();
        rescue(&store, "");
        Ok(result?)
    }

    fn resumed(&self, input: &str) -> anyhow::Result<Table> {
        let (text, name) = text_or_file(input)?;
        let mut records =
            record::records(&text, Hints { variant: self.variant, first_mover: self.first_mover });
        let record = records.next().context("there is no game")?.with_context(|| name.clone())?;
        ensure!(
            records.next().is_none(),
            "{name} has several games; take one out with 'komagumi convert --game'"
        );
        record.warnings.iter().for_each(|warning| warn(&format!("{name}: {warning}")));
        Ok(Table::resume(record, self.side, self.level))
    }
}

fn rescue(store: &Store, prefix: &str) {
    if let Some(message) = store.rescue() {
        // With standard error closed there is nobody to tell.
        let _ = writeln!(io::stderr(), "{prefix}{message}");
    }
}

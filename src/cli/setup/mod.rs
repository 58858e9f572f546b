mod arranger;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish};

use self::arranger::Arranger;
use super::args::{parse_positive_time, progress_bar};
use super::source::{SourceArgs, text_or_file};
use crate::engine::Engine;
use crate::game::Game;
use crate::record::{self, Format, Record};
use crate::search::Limits;

const MAX_COUNT: i64 = 100_000;
const DEFAULT_NODES: u64 = 20_000;
const VARIETY_OF_A_LIST: u32 = 100;

/// Have the engine arrange both sides, or complete a set-up
///
/// Once set up, fuseki, free-layout and hidden are ordinary shogi, which any GUI can play.
#[derive(Args)]
#[command(after_help = "Examples:
  komagumi setup --variant fuseki --to kif > start.kifu
  komagumi setup --variant free-layout \"startpos moves K*9i\"
  komagumi setup --variant hidden --count 100 > starts.sfen")]
pub(super) struct Setup {
    /// A partial set-up: an SFEN, a USI position line, a record file, or - for standard input
    #[arg(default_value = "startpos")]
    input: Vec<String>,
    /// The format of the finished position
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT", ignore_case = true)]
    to: Output,
    /// Print each set-up as a line of JSON, with the moves that make it
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// The number of set-ups, all different; at most 100,000
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// How much worse than the best a choice may be, from 0 to 1000 [default: 0 for one set-up, 100
    /// for several]
    #[arg(long, value_name = "CENTIPAWNS", value_parser = value_parser!(u32).range(..=1000))]
    variety: Option<u32>,
    /// The nodes to search for each set-up move [default: 20000, unless --time is given]
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The time for each set-up move, in milliseconds or as in 1.5s
    #[arg(long, value_name = "MS", value_parser = parse_positive_time)]
    time: Option<u64>,
    /// Gives the same set-ups every time, unless --time is given [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Output {
    /// One SFEN a line
    #[default]
    Sfen,
    /// One USI position line a set-up
    Usi,
    /// A board diagram that most GUIs open
    Kif,
    /// The format of computer shogi servers
    Csa,
}

impl Setup {
    pub fn run(self) -> anyhow::Result<()> {
        let (text, name) = text_or_file(&self.input.join(" "))?;
        let mut starts = Vec::new();
        self.source.for_each_game(&text, &name, |_, record| {
            starts.push(up_to_play(&record.game));
            Ok(record.warnings)
        })?;
        let total = starts.len() as u64 * u64::from(self.count);
        ensure!(
            self.to != Output::Kif || total == 1,
            "a KIF file holds one set-up; for a folder of them, pipe SFEN to 'komagumi convert - --to kif \
             --output-dir FOLDER'"
        );
        let mut engine = self.engine()?;
        let progress = progress_bar(total).with_finish(ProgressFinish::AndClear);
        for start in &starts {
            self.list(&mut engine, start, &progress)?;
        }
        Ok(())
    }

    fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        engine.set_setup_variety(self.variety.unwrap_or(if self.count > 1 { VARIETY_OF_A_LIST } else { 0 }));
        engine.prepare()?;
        Ok(engine)
    }

    fn list(&self, engine: &mut Engine, start: &Game, progress: &ProgressBar) -> anyhow::Result<()> {
        let limits = Limits {
            nodes: self.nodes.or(self.time.is_none().then_some(DEFAULT_NODES)),
            move_time: self.time.map(Duration::from_millis),
            ..Limits::default()
        };
        let mut arranger = Arranger::new(engine, limits, self.seed.unwrap_or_else(rand::random));
        for found in 0..self.count {
            progress.tick();
            let Some(game) = arranger.complete(start) else {
                match found {
                    0 => bail!("the engine found no way to finish this set-up without a side having lost"),
                    _ if !start.position().in_setup() => bail!("there is nothing to set up; see --variant"),
                    _ => bail!("only {found} different set-ups were found"),
                }
            };
            let text = self.write(&game, progress.position() == 0)?;
            progress.suspend(|| io::stdout().write_all(text.as_bytes()))?;
            progress.inc(1);
        }
        Ok(())
    }

    fn write(&self, game: &Game, is_first: bool) -> anyhow::Result<String> {
        let position = game.position();
        let format = match self.to {
            Output::Sfen if self.json => {
                let result = serde_json::json!({
                    "variant": position.variant(),
                    "start": game.start().to_string(),
                    "moves": game.moves(),
                    "sfen": position.to_string(),
                });
                return Ok(format!("{result}\n"));
            }
            Output::Sfen => return Ok(format!("{position}\n")),
            Output::Usi => Format::Usi,
            Output::Kif => Format::Kif,
            Output::Csa => Format::Csa,
        };
        let text = record::write(&Record::new(Game::new(position.clone())), format);
        let separator = format.separator().filter(|_| !is_first).unwrap_or_default();
        Ok(separator.to_owned()
            + &text.map_err(|error| anyhow!("{error} (here: --to sfen, --to usi or --json)"))?)
    }
}

/// The game without any moves that follow its set-up.
fn up_to_play(game: &Game) -> Game {
    game.truncated(game.steps().take_while(|(position, _)| position.in_setup()).count())
}

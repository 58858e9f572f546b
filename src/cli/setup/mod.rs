mod kings;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish};

use super::args::{HandicapArg, parse_positive_time, progress_bar, warn_if_unlearned};
use super::source::{SourceArgs, check_free, configured_start, text_or_file};
use crate::config::Config;
use crate::file::write_whole;
use crate::game::Game;
use crate::record::{self, Conversion, Encoding, Format, Record};
use crate::search::Limits;
use crate::table::Arranger;
use kings::Kings;

const MAX_COUNT: i64 = 100_000;
const DEFAULT_NODES: u64 = 20_000;
const VARIETY_OF_A_LIST: u32 = 100;

/// Have the engine arrange both sides, or complete a set-up
///
/// Once set up, a game with the usual board, pieces and king is ordinary shogi, which any GUI can play.
/// With --kings, the set-up itself can be played there.
#[derive(Args)]
#[command(after_help = "Examples:
  komagumi setup --variant fuseki --output start.kif
  komagumi setup --variant fuseki --kings 5i,5a --output kings.kif
  komagumi setup --variant free-layout \"startpos moves K*9i\"
  komagumi setup --variant hidden --count 100 > starts.sfen")]
pub(super) struct Setup {
    /// A partial set-up: an SFEN, a USI position line, a record file, or - for standard input
    #[arg(default_value = "startpos")]
    input: Vec<String>,
    /// Place only the kings, for a set-up in a stock GUI: on Black's and White's squares, as in 5i,5a, or
    /// where the 'engine' likes them
    #[arg(long, value_name = "SQUARES", conflicts_with_all = ["input", "json", "count", "handicap"])]
    kings: Option<Kings>,
    /// The format of the position [default: by the name of --output, or sfen]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    to: Option<Output>,
    /// Write to this file, not to standard output. A .kif file is in Shift_JIS, as GUIs expect
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// Print each set-up as a line of JSON, with the moves that make it
    #[arg(long, conflicts_with = "to")]
    json: bool,
    /// The number of set-ups, all different; at most 100,000
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=MAX_COUNT))]
    count: u32,
    /// How much worse than the best a choice may be, from 0 to 1000 [default: as configured for one
    /// set-up, 100 for several]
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
    #[command(flatten)]
    handicap: HandicapArg,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Output {
    /// One SFEN a line
    Sfen,
    /// One USI position line a set-up
    Usi,
    /// A board diagram that most GUIs open
    Kif,
    /// The format of computer shogi servers
    Csa,
}

impl Setup {
    pub fn run(self, config: &Config) -> anyhow::Result<()> {
        let input = self.input(config)?;
        let inputs = Vec::from_iter([Path::new(&input)].into_iter().chain(config.path()));
        self.output.iter().try_for_each(|path| check_free(path, self.force, &inputs))?;
        let (text, name) = text_or_file(&input)?;
        let mut starts = Vec::new();
        self.source.for_each_among(&[configured_start(config)], &text, &name, |_, record| {
            starts.push(record.game);
            Ok(record.warnings)
        })?;
        let total = starts.len() as u64 * u64::from(self.count);
        ensure!(
            self.format() != Output::Kif || total == 1,
            "a KIF file holds one set-up; for a folder of them, pipe SFEN to 'komagumi convert - --to kif \
             --output-dir FOLDER'"
        );
        let mut engine = config.engine()?;
        if let Some(variety) = self.variety.or((self.count > 1).then_some(VARIETY_OF_A_LIST)) {
            engine.set_setup_variety(variety);
        }
        engine.prepare()?;
        for variant in BTreeSet::from_iter(starts.iter().map(|game| game.start().variant())) {
            warn_if_unlearned(&engine, variant);
        }
        let seed = self.seed.or(Some(config.settings().seed).filter(|&seed| seed != 0));
        let progress = progress_bar(total).with_finish(ProgressFinish::AndClear);
        let mut file = Vec::new();
        let mut emit = |bytes: Vec<u8>| match self.output {
            Some(_) => file.write_all(&bytes),
            None => progress.suspend(|| io::stdout().write_all(&bytes)),
        };
        let listed = starts.iter().try_for_each(|start| {
            let arranger = Arranger::new(&mut engine, self.limits(), seed);
            match self.kings {
                Some(kings) => Ok(emit(self.write(kings.record(start, arranger)?, true)?)?),
                None => self.list(arranger, start, &progress, &mut emit),
            }
        });
        // Those of a list that has run out are kept, as they are on standard output.
        self.output.iter().filter(|_| !file.is_empty()).try_for_each(|path| write_whole(path, &file))?;
        listed
    }

    fn format(&self) -> Output {
        let extension = self.extension();
        let named = Output::from_str(if extension == "kifu" { "kif" } else { &extension }, false).ok();
        self.to.or(named.filter(|_| !self.json)).unwrap_or(Output::Sfen)
    }

    /// That of `--output`, in lower case.
    fn extension(&self) -> String {
        self.output.as_deref().and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// With a handicap, `startpos` stands for the handicap's start.
    fn input(&self, config: &Config) -> anyhow::Result<String> {
        let input = self.input.join(" ");
        let Some(start) = self.handicap.start(self.source.variant.unwrap_or(config.settings().variant))?
        else {
            return Ok(input);
        };
        let moves = input.trim_start().trim_start_matches("position ").strip_prefix("startpos");
        Ok(format!(
            "sfen {start}{}",
            moves.context("--handicap starts from startpos, not from a file or an SFEN")?
        ))
    }

    fn limits(&self) -> Limits {
        Limits {
            nodes: self.nodes.or(self.time.is_none().then_some(DEFAULT_NODES)),
            move_time: self.time.map(Duration::from_millis),
            ..Limits::default()
        }
    }

    fn list(
        &self,
        mut arranger: Arranger,
        start: &Game,
        progress: &ProgressBar,
        mut emit: impl FnMut(Vec<u8>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        for found in 0..self.count {
            progress.tick();
            let Some(game) = arranger.complete(start) else {
                match found {
                    0 => bail!("the engine found no way to finish this set-up without a side having lost"),
                    _ if !start.start().in_setup() => bail!("there is nothing to set up; see --variant"),
                    _ => bail!("only {found} different set-ups were found"),
                }
            };
            emit(if self.json {
                json_line(&game).into_bytes()
            } else {
                self.write(Record::new(Game::new(game.position().clone())), progress.position() == 0)?
            })?;
            progress.inc(1);
        }
        Ok(())
    }

    /// A record without moves, as the next part of the output.
    fn write(&self, record: Record, is_first: bool) -> anyhow::Result<Vec<u8>> {
        let format = match self.format() {
            Output::Sfen => return Ok(format!("{}\n", record.game.position()).into_bytes()),
            Output::Usi => Format::Usi,
            Output::Kif => Format::Kif,
            Output::Csa => Format::Csa,
        };
        let text = record::write(&record, format)
            .map_err(|error| anyhow!("{error} (here: --to sfen, --to usi or --json)"))?;
        if format == Format::Kif && self.extension() == "kif" {
            let mut conversion = Conversion::new(format, Encoding::ShiftJis, false)?;
            conversion.add(1, record)?;
            return conversion.joined();
        }
        let separator = format.separator().filter(|_| !is_first).unwrap_or_default();
        Ok([separator, &text].concat().into_bytes())
    }
}

fn json_line(game: &Game) -> String {
    let result = serde_json::json!({
        "variant": game.position().variant(),
        "start": game.start().to_string(),
        "moves": game.moves(),
        "sfen": game.position().to_string(),
    });
    format!("{result}\n")
}

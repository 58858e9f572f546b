use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::parse_positive_time;
use super::source::{SourceArgs, check_free, configured_start, text_or_file};
use crate::analysis::{Analyst, Effort, Notation, Subject, json, page, text};
use crate::config::Config;
use crate::file::write_whole;
use crate::game::Game;
use crate::record::{self, Ending, Record};

/// Analyse a position or a whole game
///
/// A position given as an argument gets its best lines. A record gets a score for each move, the
/// better moves and the mistakes. A search ends at the first limit that it meets.
#[derive(Args)]
#[command(
    visible_alias = "analyze",
    after_help = "Examples:
  komagumi analyse startpos moves 7g7f 3c3d --time 5000 --multipv 5
  komagumi analyse startpos --variant masked-king --notation japanese
  komagumi analyse game.kif --html game.html"
)]
pub(super) struct Analyse {
    /// An SFEN, a USI position line or a record file [default: standard input]
    #[arg(value_name = "INPUT")]
    words: Vec<String>,
    /// Analyse only the position after this many of the input's moves, or at its "end"
    #[arg(long, value_name = "MOVES", value_parser = parse_place, conflicts_with_all = ["all_moves", "html"])]
    at: Option<Place>,
    /// Judge every move of a position line given as an argument
    #[arg(long)]
    all_moves: bool,
    /// The time for a search, in milliseconds or as in 1.5s [default, with no other limit: 3000 for a position, 300 in a game]
    #[arg(long, alias = "movetime", value_name = "MS", value_parser = parse_positive_time)]
    time: Option<u64>,
    /// Depth of a search
    #[arg(long, value_parser = value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Nodes for a search
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The number of best lines [default: 3 for a position, 1 in a game]
    #[arg(long, alias = "multi-pv", value_name = "LINES", value_parser = value_parser!(u16).range(1..=1000))]
    multipv: Option<u16>,
    /// How moves are written
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    notation: Notation,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Also write the game as one web page, with a score graph and a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replace the page if it exists
    #[arg(long, requires = "html")]
    force: bool,
    #[command(flatten)]
    source: SourceArgs,
    /// The number of threads [default: the configured one]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The size of the hash table [default: the configured one]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    hash: Option<u32>,
    /// A network to use in place of the configured one
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Place {
    After(usize),
    End,
}

fn parse_place(text: &str) -> Result<Place, &'static str> {
    match text {
        "end" => Ok(Place::End),
        _ => text.parse().map(Place::After).map_err(|_| "expected a number of moves, or end"),
    }
}

impl Analyse {
    pub fn run(self, config: &Config) -> anyhow::Result<()> {
        let argument = self.words.join(" ");
        ensure!(
            !argument.is_empty() || !io::stdin().is_terminal(),
            "give a position or a record file, as in: komagumi analyse startpos"
        );
        let input = if argument.is_empty() { "-" } else { &argument };
        let typed = record::is_position_line(input) && !Path::new(input).is_file();
        ensure!(
            typed || input == "-" || Path::new(input).exists(),
            "'{input}' is neither a file nor an SFEN or USI position line"
        );
        if let Some(path) = &self.html {
            let network = self.eval_file.clone().or(config.settings().eval_file);
            let inputs = [Some(Path::new(input)), network.as_deref(), config.path()];
            check_free(path, self.force, &Vec::from_iter(inputs.into_iter().flatten()))?;
        }
        let record = self.choose(input, config)?;
        let length = record.game.moves().len();
        match self.at {
            Some(Place::After(count)) if count > length => bail!("the game has only {length} moves"),
            Some(Place::After(count)) => self.analyse_position(&record.game.truncated(count), config),
            None if self.all_moves || self.html.is_some() || (!typed && length > 0) => {
                self.analyse_game(&record, config)
            }
            _ => self.analyse_position(&record.game, config),
        }
    }

    /// The one game of the input that is to be analysed.
    fn choose(&self, input: &str, config: &Config) -> anyhow::Result<Record> {
        let ((text, name), mut chosen) = (text_or_file(input)?, None);
        self.source.for_each_among(&[configured_start(config)], &text, &name, |_, record| {
            ensure!(chosen.is_none(), "it holds several games; choose one, as with --game 1");
            Ok(chosen.insert(record).warnings.clone())
        })?;
        chosen.context("there is no game")
    }

    fn effort(&self) -> Effort {
        Effort {
            time: self.time.map(Duration::from_millis),
            depth: self.depth,
            nodes: self.nodes,
            lines: self.multipv.map(usize::from),
            threads: self.threads.map(usize::from),
            hash_megabytes: self.hash.map(|size| size as usize),
            eval_file: self.eval_file.clone(),
        }
    }

    fn analyse_position(&self, game: &Game, config: &Config) -> anyhow::Result<()> {
        let mut analyst = Analyst::new(config, &self.effort(), Subject::Position)?;
        let game = &analyst.governed(game);
        let progress =
            ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{elapsed} {msg}")?);
        progress.enable_steady_tick(Duration::from_millis(200));
        let assessment = analyst.assess(game, |report| {
            if let (1, Some(best)) = (report.rank, report.moves.first()) {
                progress.set_message(format!(
                    "depth {}: {best} {}",
                    report.depth,
                    text::score_text(report.score)
                ));
            }
        });
        progress.finish_and_clear();

        let ending = game.outcome().map(Ending::from);
        let mut out = anstream::stdout().lock();
        if self.json {
            writeln!(out, "{}", json::position(&assessment, ending.as_ref()))?;
        } else {
            text::write_position(&mut out, &assessment, ending.as_ref(), self.notation)?;
        }
        Ok(())
    }

    fn analyse_game(&self, record: &Record, config: &Config) -> anyhow::Result<()> {
        let mut analyst = Analyst::new(config, &self.effort(), Subject::Game)?;
        let style = ProgressStyle::with_template("{bar:30} move {pos} of {len}, {eta} left")?;
        let progress = ProgressBar::new(record.game.moves().len() as u64).with_style(style);
        progress.tick();
        let review = analyst.review(&analyst.governed(&record.game), || progress.inc(1));
        progress.finish_and_clear();

        // Neither a closed pipe nor a full disk may cost the other result.
        let saved = self
            .html
            .iter()
            .try_for_each(|path| write_whole(path, page::render(record, &review, self.notation).as_bytes()));
        let mut out = anstream::stdout().lock();
        let printed = if self.json {
            writeln!(out, "{}", json::game(record, &review))
        } else {
            text::write_game(&mut out, record, &review, self.notation)
        };
        saved.and(printed.map_err(Into::into))
    }
}

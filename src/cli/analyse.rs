use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::parse_positive_time;
use super::source::{SourceArgs, check_free, label, save};
use crate::analysis::{Analyst, Notation, json, page, text};
use crate::engine::Engine;
use crate::game::Game;
use crate::record::{self, Ending, Record};
use crate::search::Limits;

/// The time and the number of lines when none is given, for one position.
const POSITION_DEFAULTS: (Duration, u16) = (Duration::from_secs(3), 3);
/// The same for each position of a game.
const GAME_DEFAULTS: (Duration, u16) = (Duration::from_millis(300), 1);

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
    /// The number of threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The size of the hash table
    #[arg(long, default_value_t = 64, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    hash: u32,
    /// A network to use in place of the built-in one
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
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(path) = &self.html {
            check_free(path, self.force)?;
        }
        let argument = self.words.join(" ");
        let typed = record::is_position_line(&argument) && !Path::new(&argument).is_file();
        let record = if typed { self.choose(&argument, "the position") } else { self.read_file(&argument) }?;
        let length = record.game.moves().len();
        match self.at {
            Some(Place::After(count)) if count > length => bail!("the game has only {length} moves"),
            Some(Place::After(count)) => self.analyse_position(&record.game.truncated(count)),
            None if self.all_moves || self.html.is_some() || (!typed && length > 0) => {
                self.analyse_game(&record)
            }
            _ => self.analyse_position(&record.game),
        }
    }

    fn read_file(&self, argument: &str) -> anyhow::Result<Record> {
        ensure!(
            !argument.is_empty() || !io::stdin().is_terminal(),
            "give a position or a record file, as in: komagumi analyse startpos"
        );
        let path = Path::new(if argument.is_empty() { "-" } else { argument });
        ensure!(
            path == Path::new("-") || path.exists(),
            "'{argument}' is neither a file nor an SFEN or USI position line"
        );
        let name = label(path);
        self.choose(&record::load(path).context(name.clone())?, &name)
    }

    /// The one game of `text` that is to be analysed.
    fn choose(&self, text: &str, name: &str) -> anyhow::Result<Record> {
        let mut chosen = None;
        self.source.for_each_game(text, name, |_, record| {
            ensure!(chosen.is_none(), "it holds several games; choose one, as with --game 1");
            Ok(chosen.insert(record).warnings.clone())
        })?;
        chosen.context("there is no game")
    }

    fn analyst(&self, (time, lines): (Duration, u16)) -> anyhow::Result<Analyst> {
        let mut engine = Engine::new();
        engine.load_network(self.eval_file.as_deref())?;
        engine.set_threads(self.threads.into())?;
        engine.set_hash_size(self.hash as usize)?;
        engine.set_multi_pv(self.multipv.unwrap_or(lines).into());
        // One thread and a depth or node limit then give the same analysis every time.
        engine.set_seed(1);
        engine.prepare()?;
        let given = self.time.map(Duration::from_millis);
        let move_time = given.or((self.depth.is_none() && self.nodes.is_none()).then_some(time));
        Ok(Analyst {
            engine,
            limits: Limits { move_time, depth: self.depth, nodes: self.nodes, ..Limits::default() },
        })
    }

    fn analyse_position(&self, game: &Game) -> anyhow::Result<()> {
        let mut analyst = self.analyst(POSITION_DEFAULTS)?;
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

    fn analyse_game(&self, record: &Record) -> anyhow::Result<()> {
        let mut analyst = self.analyst(GAME_DEFAULTS)?;
        let style = ProgressStyle::with_template("{bar:30} move {pos} of {len}, {eta} left")?;
        let progress = ProgressBar::new(record.game.moves().len() as u64).with_style(style);
        progress.tick();
        let review = analyst.review(&record.game, || progress.inc(1));
        progress.finish_and_clear();

        // Neither a closed pipe nor a full disk may cost the other result.
        let saved = self.html.iter().try_for_each(|path| {
            save(path, page::render(record, &review, self.notation).as_bytes(), self.force)
        });
        let mut out = anstream::stdout().lock();
        let printed = if self.json {
            writeln!(out, "{}", json::game(record, &review))
        } else {
            text::write_game(&mut out, record, &review, self.notation)
        };
        saved.and(printed.map_err(Into::into))
    }
}

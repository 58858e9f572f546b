mod input;
mod output;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::{ArgGroup, Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::{parse_positive_time, progress_bar};
use super::source::{SourceArgs, check_free, label, print_record};
use crate::analysis::{Analyst, Effort, Notation, Players, Progress, Review, Subject, json, text};
use crate::config::Config;
use crate::file::write_whole;
use crate::game::Game;
use crate::record::{Ending, Record};
use crate::text::one_line;
use crate::web::saved_page;
use input::Input;
use output::{Annotator, OutputArgs};

/// Analyse a position, a game or a folder of games
///
/// A position given as an argument gets its best lines. A record gets a score for each move, the
/// better moves, the mistakes and each player's match rate. Suspected mistakes are searched again,
/// about four times as long. A search ends at the first limit that it meets.
#[derive(Args)]
#[command(
    visible_alias = "analyze",
    after_help = "Examples:
  komagumi analyse startpos moves 7g7f 3c3d --time 5000 --multipv 5
  komagumi analyse startpos --variant masked-king --notation japanese
  komagumi analyse game.kif --html game.html
  komagumi analyse game.kif --output annotated.kifu
  komagumi analyse games --to kif --output-dir annotated",
    group = ArgGroup::new("files").args(["html", "output", "output_dir"]).multiple(true)
)]
pub(super) struct Analyse {
    /// An SFEN, a USI position line, record files or a folder of them [default: standard input]
    #[arg(value_name = "INPUT")]
    words: Vec<String>,
    /// Analyse only the position after this many of the input's moves, or at its "end"
    #[arg(long, value_name = "MOVES", value_parser = parse_place, conflicts_with_all = ["all_moves", "html"])]
    at: Option<Place>,
    /// Judge every move of a position line given as an argument
    #[arg(long)]
    all_moves: bool,
    /// Analyse every game of a file that holds several
    #[arg(long, conflicts_with_all = ["at", "game"])]
    all_games: bool,
    /// Start from the finished set-up, which KIF and CSA can hold
    #[arg(long)]
    skip_setup: bool,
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
    /// Replace files that exist, but never an input
    #[arg(long, requires = "files")]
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
    #[command(flatten)]
    records: OutputArgs,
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
        let annotator = self.records.annotator()?;
        match Input::new(&self.words, self.all_games || self.records.output_dir.is_some())? {
            Input::Many(files) => self.analyse_many(&files, annotator.as_ref(), config),
            Input::Typed(line) => self.analyse_one(&line, true, annotator.as_ref(), config),
            Input::File(name) => self.analyse_one(&name, false, annotator.as_ref(), config),
        }
    }

    fn analyse_one(
        &self,
        input: &str,
        is_typed: bool,
        annotator: Option<&Annotator>,
        config: &Config,
    ) -> anyhow::Result<()> {
        let output = &self.records.output;
        ensure!(self.records.output_dir.is_none(), "--output-dir is for record files; give --output");
        ensure!(
            !(self.json && annotator.is_some() && output.is_none()),
            "the record and the JSON cannot both be printed; give --output"
        );
        ensure!(output.is_none() || *output != self.html, "the record and the page need two files");
        self.check_outputs(self.html.iter().chain(output), &[input.into()], config)?;
        let record = self.trimmed(input::one_game(input, &self.source, config)?)?;
        let name = if is_typed { "the game".to_owned() } else { label(input.as_ref()) };
        annotator.iter().try_for_each(|annotator| annotator.check(&record, &name))?;
        let length = record.game.moves().len();
        let wants_game = self.all_moves || self.html.is_some() || annotator.is_some();
        match self.at {
            Some(Place::After(count)) if count > length => bail!("the game has only {length} moves"),
            Some(Place::After(count)) => self.analyse_position(&record.game.truncated(count), config),
            None if wants_game || (!is_typed && length > 0) => self.analyse_game(&record, annotator, config),
            _ => self.analyse_position(&record.game, config),
        }
    }

    fn check_outputs<'a>(
        &self,
        mut outputs: impl Iterator<Item = &'a PathBuf>,
        records: &[PathBuf],
        config: &Config,
    ) -> anyhow::Result<()> {
        let network = self.eval_file.clone().or(config.settings().eval_file);
        let inputs: Vec<&Path> =
            records.iter().chain(&network).map(PathBuf::as_path).chain(config.path()).collect();
        outputs.try_for_each(|path| check_free(path, self.force, &inputs))
    }

    fn trimmed(&self, record: Record) -> anyhow::Result<Record> {
        if self.skip_setup { record.without_setup().context("its set-up is unfinished") } else { Ok(record) }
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

    fn analyse_game(
        &self,
        record: &Record,
        annotator: Option<&Annotator>,
        config: &Config,
    ) -> anyhow::Result<()> {
        let review = review(&mut Analyst::new(config, &self.effort(), Subject::Game)?, record, "");
        let annotated = annotator.map(|annotator| annotator.bytes(record, &review)).transpose()?;

        // Neither a closed pipe nor a full disk may cost the other results.
        let page = self
            .html
            .iter()
            .try_for_each(|path| write_whole(path, saved_page(record, &review, self.notation).as_bytes()));
        let file =
            self.records.output.iter().zip(&annotated).try_for_each(|(path, bytes)| write_whole(path, bytes));
        let printed = match annotated.filter(|_| self.records.output.is_none()) {
            Some(bytes) => print_record(&bytes),
            None if self.json => writeln!(anstream::stdout(), "{}", json::game(record, &review)),
            None => text::write_game(&mut anstream::stdout().lock(), record, &review, self.notation),
        };
        page.and(file).and(printed.map_err(Into::into))
    }

    fn analyse_many(
        &self,
        files: &[PathBuf],
        annotator: Option<&Annotator>,
        config: &Config,
    ) -> anyhow::Result<()> {
        let folder = self.records.output_dir.as_deref();
        ensure!(self.at.is_none() && self.html.is_none(), "--at and --html are for one game");
        ensure!(
            annotator.is_none() || folder.is_some(),
            "give --output-dir for the records of several games"
        );
        let (mut entries, unread) = input::every_game(files, &self.source, config);
        ensure!(!entries.is_empty(), "no file could be read");
        for entry in &mut entries {
            entry.record = self.trimmed(entry.record.clone()).with_context(|| entry.label())?;
            annotator.iter().try_for_each(|annotator| annotator.check(&entry.record, &entry.label()))?;
        }
        let paths = annotator.zip(folder).map(|(annotator, folder)| annotator.paths(folder, &entries));
        let paths = paths.transpose()?.unwrap_or_default();
        self.check_outputs(paths.iter(), files, config)?;

        let mut analyst = Analyst::new(config, &self.effort(), Subject::Game)?;
        let (mut out, mut players, mut games) = (anstream::stdout(), Players::default(), Vec::new());
        for (index, entry) in entries.iter().enumerate() {
            let record = &entry.record;
            let review = review(&mut analyst, record, &format!("game {} of {}", index + 1, entries.len()));
            players.add(record, &review);
            if let Some(annotator) = annotator {
                write_whole(&paths[index], &annotator.bytes(record, &review)?)?;
            }
            if self.json {
                games.push(json::collected_game(&label(&entry.file), entry.number, record, &review));
            } else {
                let printed =
                    writeln!(out, "{}: {}", one_line(&entry.label()), text::headline(record, &review));
                // While there are files to write, a reader that has left is no reason to stop.
                printed.or_else(|error| if annotator.is_some() { Ok(()) } else { Err(error) })?;
            }
        }
        if self.json {
            writeln!(out, "{}", json::collection(games, &players))?;
        } else {
            writeln!(out)?;
            text::write_players(&mut out, &players)?;
        }
        ensure!(unread == 0, "{unread} of the {} files could not be read", files.len());
        Ok(())
    }
}

/// Reviews a game under a progress bar that shows `label`.
fn review(analyst: &mut Analyst, record: &Record, label: &str) -> Review {
    let length = record.game.moves().len();
    let bar = progress_bar(length as u64).with_message(label.to_owned());
    bar.tick();
    let review = analyst.review(&analyst.governed(&record.game), |Progress { done, total, review }| {
        if done == review.verdicts.len() + 1 {
            bar.set_message(format!("{label} (suspected mistakes)").trim_start().to_owned());
        }
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    review
}

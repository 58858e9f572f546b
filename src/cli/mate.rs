use std::io::{self, Write};
use std::time::Duration;

use anyhow::Context;
use clap::{Args, value_parser};

use super::args::parse_time;
use super::source::{SourceArgs, configured_start, text_or_file};
use crate::analysis::Notation;
use crate::config::Config;
use crate::game::Game;
use crate::mate::{self, Goal, Request, Solution, Verdict};
use crate::notation::japanese::move_text;
use crate::search::Control;

/// More than a game needs, since a proof can be large. Only what it fills is touched.
const HASH_MEGABYTES: usize = 256;

/// Find a mate by checks, or prove that there is none
///
/// The side to move attacks. For each game of the input it prints one line: 'mate in N:' and the
/// moves, 'nomate' or 'timeout'.
#[derive(Args)]
#[command(after_help = "Examples:
  komagumi mate \"3sks3/9/4+P4/9/9/8B/9/9/9 b S2rb4gs4n4l17p 1\"
  komagumi mate problem.kif --shortest --notation japanese
  komagumi mate game.jsonl --at 86")]
pub(super) struct Mate {
    /// An SFEN, a USI position line, a record file, or - for standard input
    #[arg(required = true)]
    input: Vec<String>,
    /// Solve the position after this many of the input's moves [default: all, or none if they are a
    /// problem's solution]
    #[arg(long, value_name = "MOVES")]
    at: Option<usize>,
    /// Go on until the mate is proved the shortest. As in books of problems, futile interpositions
    /// (無駄合) do not count
    #[arg(long)]
    shortest: bool,
    /// As --shortest, but every defence counts, and the line ends with no legal move left
    #[arg(long)]
    strict: bool,
    /// The time limit for each position, in milliseconds or as in 1.5s; 0 for none
    #[arg(long, default_value_t = 60_000, value_name = "MS", value_parser = parse_time)]
    time: u64,
    /// The size of the hash table [default: USI_Hash if engine.toml sets it, or else 256]
    #[arg(long, value_name = "MEGABYTES", value_parser = value_parser!(u32).range(1..))]
    hash: Option<u32>,
    /// How moves are written
    #[arg(long, value_enum, default_value_t, ignore_case = true, conflicts_with = "json")]
    notation: Notation,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArgs,
}

impl Mate {
    pub fn run(self, config: &Config) -> anyhow::Result<()> {
        let request = self.request(config);
        let (text, name) = text_or_file(&self.input.join(" "))?;
        self.source.for_each_among(&[configured_start(config)], &text, &name, |number, mut record| {
            let game = mate::problem_in(record.game, self.at).with_context(|| format!("game {number}"))?;
            let position = game.position();
            if position.royal(!position.side_to_move()).is_none() {
                record.warnings.push(format!("{} has no royal piece to be mated", !position.side_to_move()));
            } else if !position.has_legal_move() {
                record.warnings.push("the game is over; choose an earlier position with --at".to_owned());
            }
            let solution = solve_with_spinner(&game, request)?;
            let line = if self.json { json(&game, &solution) } else { self.text(&game, &solution) };
            writeln!(io::stdout(), "{line}")?;
            if request.goal != Goal::AnyMate
                && matches!(solution.verdict, Verdict::Mate(_))
                && !solution.is_shortest
            {
                record.warnings.push("the time ran out before this mate was proved the shortest".to_owned());
            }
            Ok(record.warnings)
        })
    }

    fn request(&self, config: &Config) -> Request {
        let goal = match (self.shortest, self.strict) {
            (_, true) => Goal::StrictlyShortest,
            (true, false) => Goal::ConventionallyShortest,
            (false, false) => Goal::AnyMate,
        };
        let hash = self.hash.map(|megabytes| megabytes as usize).or(config.chosen_hash_megabytes());
        let time = (self.time > 0).then(|| Duration::from_millis(self.time));
        Request { goal, hash_megabytes: hash.unwrap_or(HASH_MEGABYTES), time }
    }

    fn text(&self, game: &Game, solution: &Solution) -> String {
        let Verdict::Mate(moves) = &solution.verdict else { return word(&solution.verdict).to_owned() };
        let (mut position, mut previous) = (game.position().clone(), game.moves().last().copied());
        let mut line = format!("mate in {}:", moves.len());
        for &mv in moves {
            line.push(' ');
            line += &match self.notation {
                Notation::Usi => mv.to_string(),
                Notation::Japanese => move_text(&position, mv, previous),
            };
            position.apply(mv);
            previous = Some(mv);
        }
        line
    }
}

fn solve_with_spinner(game: &Game, request: Request) -> anyhow::Result<Solution> {
    let spinner = indicatif::ProgressBar::new_spinner();
    let solution = mate::solve(game, request, &Control::new(), |progress| {
        spinner.set_message(match progress.is_mate {
            true => format!("mate in {}; looking for a shorter one", progress.moves.len()),
            false => format!("{} nodes", progress.nodes),
        });
        spinner.tick();
    });
    spinner.finish_and_clear();
    Ok(solution?)
}

fn word(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Mate(_) => "mate",
        Verdict::NoMate => "nomate",
        Verdict::Unknown => "timeout",
    }
}

fn json(game: &Game, solution: &Solution) -> String {
    let moves = if let Verdict::Mate(moves) = &solution.verdict { &moves[..] } else { &[] };
    let result = serde_json::json!({
        "variant": game.position().variant(),
        "sfen": game.position().to_string(),
        "result": word(&solution.verdict),
        "moves": moves,
        "shortest": solution.is_shortest,
        "nodes": solution.progress.nodes,
        "seconds": solution.progress.elapsed.as_secs_f64(),
    });
    result.to_string()
}

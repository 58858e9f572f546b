use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::{Args, value_parser};

use super::args::parse_time;
use super::source::{SourceArgs, text_or_file};
use crate::analysis::Notation;
use crate::game::Game;
use crate::mate::{self, Goal, Solution, Verdict};
use crate::notation::japanese::move_text;
use crate::search::Control;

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
    /// Go on until the mate is proved the shortest
    #[arg(long)]
    shortest: bool,
    /// The time limit for each position, in milliseconds or as in 1.5s; 0 for none
    #[arg(long, default_value_t = 60_000, value_name = "MS", value_parser = parse_time)]
    time: u64,
    /// The size of the hash table
    #[arg(long, default_value_t = 256, value_name = "MEGABYTES", value_parser = value_parser!(u32).range(1..))]
    hash: u32,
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
    pub fn run(self) -> anyhow::Result<()> {
        let (text, name) = text_or_file(&self.input.join(" "))?;
        self.source.for_each_game(&text, &name, |number, mut record| {
            let game = self.problem(record.game).with_context(|| format!("game {number}"))?;
            let position = game.position();
            if position.royal(!position.side_to_move()).is_none() {
                record.warnings.push(format!("{} has no royal piece to be mated", !position.side_to_move()));
            } else if !position.has_legal_move() {
                record.warnings.push("the game is over; choose an earlier position with --at".to_owned());
            }
            let started = Instant::now();
            let solution = self.solve(&game)?;
            let seconds = started.elapsed().as_secs_f64();
            let line = if self.json { json(&game, &solution, seconds) } else { self.text(&game, &solution) };
            writeln!(io::stdout(), "{line}")?;
            if self.shortest && matches!(solution.verdict, Verdict::Mate(_)) && !solution.is_shortest {
                record.warnings.push("the time ran out before this mate was proved the shortest".to_owned());
            }
            Ok(record.warnings)
        })
    }

    /// The game up to the position that is meant.
    fn problem(&self, game: Game) -> anyhow::Result<Game> {
        let length = game.moves().len();
        let game = match self.at {
            Some(count) => {
                ensure!(count <= length, "it has only {length} moves");
                game.truncated(count)
            }
            None if is_solution(&game) => game.truncated(0),
            None => game,
        };
        ensure!(!game.position().in_setup(), "there is no check before the set-up is finished");
        Ok(game)
    }

    fn solve(&self, game: &Game) -> anyhow::Result<Solution> {
        let goal = if self.shortest { Goal::ShortestMate } else { Goal::AnyMate };
        let time = (self.time > 0).then(|| Duration::from_millis(self.time));
        let spinner = indicatif::ProgressBar::new_spinner().with_message("searching");
        spinner.enable_steady_tick(Duration::from_millis(100));
        let solution = mate::solve_for(goal, game, self.hash as usize, time, &Control::new());
        spinner.finish_and_clear();
        solution.ok().with_context(|| format!("cannot allocate a hash table of {} MB", self.hash))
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

/// Whether the moves are all checks and defences, as in the file of a problem. A last check that
/// could only be blocked in vain counts as mate there.
fn is_solution(game: &Game) -> bool {
    let all_checks = game.steps().step_by(2).all(|(before, mv)| before.after(mv).in_check());
    let position = game.position();
    all_checks
        && position.in_check()
        && position.side_to_move() != game.start().side_to_move()
        && position.legal_moves().iter().all(|mv| mv.is_drop())
}

fn word(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Mate(_) => "mate",
        Verdict::NoMate => "nomate",
        Verdict::Unknown => "timeout",
    }
}

fn json(game: &Game, solution: &Solution, seconds: f64) -> String {
    let moves = if let Verdict::Mate(moves) = &solution.verdict { &moves[..] } else { &[] };
    let result = serde_json::json!({
        "variant": game.position().variant(),
        "sfen": game.position().to_string(),
        "result": word(&solution.verdict),
        "moves": moves,
        "shortest": solution.is_shortest,
        "nodes": solution.nodes,
        "seconds": seconds,
    });
    result.to_string()
}

//! The command line: one module for each subcommand.

mod analyse;
mod args;
mod bench;
mod board;
mod convert;
mod interrupt;
mod learn;
mod matches;
mod mate;
mod perft;
mod play;
mod progress;
mod repertoire;
mod selfplay;
mod setup;
mod source;
mod summary;
mod train;
mod tune;
mod usi;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::config::Config;
use crate::rules::Variant;
use crate::text::one_line;

/// A USI shogi engine for standard shogi, its set-up variants, and games that you define.
///
/// With no command, it speaks USI on standard input and output.
#[derive(Parser)]
#[command(name = "komagumi", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    /// Read options and games from this file, not from engine.toml beside the executable
    #[arg(long, global = true, value_name = "FILE", help_heading = "Configuration")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Board(board::Board),
    Play(play::Play),
    Analyse(analyse::Analyse),
    Mate(mate::Mate),
    Setup(setup::Setup),
    Convert(convert::Convert),
    Match(Box<matches::Match>),
    Tournament(Box<matches::Tournament>),
    Summary(summary::Summary),
    Learn(learn::Learn),
    Selfplay(selfplay::Selfplay),
    Train(train::Train),
    Tune(tune::Tune),
    Repertoire(repertoire::Repertoire),
    Perft(perft::Perft),
    Bench(bench::Bench),
}

impl Command {
    fn run(self, config: &Config) -> Result<()> {
        match self {
            Command::Board(command) => command.run(config),
            Command::Play(command) => command.run(config),
            Command::Analyse(command) => command.run(config),
            Command::Mate(command) => command.run(config),
            Command::Setup(command) => command.run(config),
            Command::Convert(command) => command.run(config),
            Command::Match(command) => command.run(config),
            Command::Tournament(command) => command.run(config),
            Command::Summary(command) => command.run(),
            Command::Learn(command) => command.run(config),
            Command::Tune(command) => command.run(),
            Command::Repertoire(command) => command.run(),
            Command::Selfplay(command) => command.run(),
            Command::Train(command) => command.run(),
            Command::Perft(command) => command.run(config),
            Command::Bench(command) => command.run(),
        }
    }

    /// Whether a reader that leaves, as `head` does, costs nothing but the lines that it did not want.
    /// Other commands have work to finish, and must not seem to have done so.
    fn ends_with_its_reader(&self) -> bool {
        use Command::*;
        matches!(self, Analyse(_) | Mate(_) | Setup(_) | Convert(_) | Summary(_) | Perft(_) | Bench(_))
    }
}

/// Runs the `komagumi` command with the process's arguments. Not part of the library's interface.
pub fn run() -> ExitCode {
    match dispatch() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // A message may quote a file, which must not steer the terminal.
            let lines: Vec<String> = format!("{error:#}").lines().map(one_line).collect();
            // With standard error closed there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch() -> Result<()> {
    // Windows shells leave wildcards to the program.
    let arguments: Vec<OsString> = wild::args_os().collect();
    // The configuration comes first, since it defines games that the other flags may name.
    let config = Config::load(named_config(arguments.iter().skip(1).cloned()).as_deref());
    let definition = CommandLine::command().mut_subcommands(|command| command.mut_args(list_games));
    let line =
        match definition.try_get_matches_from(arguments).and_then(|it| CommandLine::from_arg_matches(&it)) {
            Ok(line) => line,
            Err(error) => {
                // A game may be unknown only because its file was refused. Help needs no file.
                if error.use_stderr() {
                    config?;
                }
                error.exit()
            }
        };
    let ends_with_its_reader = line.command.as_ref().is_none_or(Command::ends_with_its_reader);
    let result = match line.command {
        None => usi::run(config),
        Some(command) => command.run(&config?),
    };
    result.or_else(|error| if ends_with_its_reader && is_broken_pipe(&error) { Ok(()) } else { Err(error) })
}

/// The value of `--config`, before the other arguments can be understood.
fn named_config(arguments: impl Iterator<Item = OsString>) -> Option<PathBuf> {
    let arguments: Vec<OsString> = arguments.take_while(|argument| argument != "--").collect();
    let index = arguments
        .iter()
        .rposition(|it| it == "--config" || it.as_encoded_bytes().starts_with(b"--config="))?;
    let alone = CommandLine::command().no_binary_name(true);
    let end = if arguments[index] == "--config" { index + 2 } else { index + 1 };
    alone.try_get_matches_from(arguments.get(index..end)?).ok()?.remove_one("config")
}

/// Adds the games, the user's own included, to the help of a flag that takes one.
fn list_games(flag: Arg) -> Arg {
    if flag.get_id() != "variant" {
        return flag;
    }
    let games: Vec<&str> = Variant::all().map(Variant::name).collect();
    let help = format!("{} [games: {}]", flag.get_help().cloned().unwrap_or_default(), games.join(", "));
    flag.help(help)
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

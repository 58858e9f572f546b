//! The command line: one module for each subcommand.

mod analyse;
mod args;
mod bench;
mod convert;
mod interrupt;
mod matches;
mod mate;
mod perft;
mod play;
mod selfplay;
mod setup;
mod source;
mod summary;
mod train;
mod usi;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A USI shogi engine for standard shogi and seven set-up variants.
///
/// With no command, it speaks USI on standard input and output.
#[derive(Parser)]
#[command(name = "komagumi", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    usi: usi::Usi,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Analyse(analyse::Analyse),
    Mate(mate::Mate),
    Setup(setup::Setup),
    Convert(convert::Convert),
    Match(Box<matches::Match>),
    Summary(summary::Summary),
    Selfplay(selfplay::Selfplay),
    Train(train::Train),
    Perft(perft::Perft),
    Bench(bench::Bench),
}

impl Command {
    /// Whether a reader that leaves, as `head` does, costs nothing but the lines that it did not want.
    /// Other commands have work to finish, and must not seem to have done so.
    fn ends_with_its_reader(&self) -> bool {
        use Command::*;
        matches!(self, Analyse(_) | Mate(_) | Setup(_) | Convert(_) | Summary(_) | Perft(_) | Bench(_))
    }
}

/// Runs the `komagumi` command with the process's arguments. Not part of the library's interface.
pub fn run() -> ExitCode {
    let line = CommandLine::parse();
    let ends_with_its_reader = line.command.as_ref().is_none_or(Command::ends_with_its_reader);
    let result = match line.command {
        None => line.usi.run(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Analyse(command)) => command.run(),
        Some(Command::Mate(command)) => command.run(),
        Some(Command::Setup(command)) => command.run(),
        Some(Command::Convert(command)) => command.run(),
        Some(Command::Match(command)) => command.run(),
        Some(Command::Summary(command)) => command.run(),
        Some(Command::Selfplay(command)) => command.run(),
        Some(Command::Train(command)) => command.run(),
        Some(Command::Perft(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if ends_with_its_reader && is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

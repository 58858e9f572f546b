//! The command line: one module for each subcommand.

mod analyse;
mod args;
mod bench;
mod convert;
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

/// Runs the `komagumi` command with the process's arguments. Not part of the library's interface.
pub fn run() -> ExitCode {
    let line = CommandLine::parse();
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
        // The reader has what it wanted, as with `| head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // With standard error closed there is nobody to tell.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

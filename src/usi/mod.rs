//! The USI protocol on standard input and output.
//!
//! One thread reads lines, one runs the current `go`, and the session hears from both through a
//! single channel. Only the session writes, so lines never interleave and a search never waits for
//! the host.

mod command;
mod go;
mod info;
mod input;
mod job;
mod line_error;
mod options;
mod output;
mod perft;
mod session;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io;

use crate::config::Config;

/// Speaks USI until `quit`, the end of the input or a closed output.
pub(crate) fn serve(config: Config) -> io::Result<()> {
    session::Session::new(config, input::Inbox::from_stdin()?).run();
    Ok(())
}

/// Prints an `info string`, for an error that keeps a session from starting.
pub(crate) fn tell_host(message: impl Display) {
    output::Output::default().note(message);
}

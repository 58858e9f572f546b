//! Lines in and out. It works the same on a terminal and through pipes.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

/// Far more than any move, command or file name.
const MAX_LINE_BYTES: u64 = 4096;

/// Homes the cursor, then erases the screen and the lines that have scrolled off it.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

pub(crate) struct Console {
    /// Whether what is typed shows up in the output by itself.
    echoes: bool,
}

impl Console {
    pub fn new() -> Console {
        Console { echoes: io::stdin().is_terminal() && io::stdout().is_terminal() }
    }

    /// Colours are dropped where the terminal or `NO_COLOR` asks for that.
    pub(super) fn say(&self, text: impl Display) -> io::Result<()> {
        writeln!(anstream::stdout(), "{text}")
    }

    /// The next line without the blanks around it, or `None` at the end of the input.
    pub(super) fn ask(&self, prompt: impl Display) -> io::Result<Option<String>> {
        write!(io::stdout(), "{prompt} ")?;
        io::stdout().flush()?;
        let mut bytes = Vec::new();
        let length = io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
        if length == 0 || !self.echoes {
            self.say("")?;
        }
        if length as u64 > MAX_LINE_BYTES {
            return Err(io::Error::other(format!(
                "a line is longer than the limit of {MAX_LINE_BYTES} bytes"
            )));
        }
        let line = String::from_utf8_lossy(&bytes);
        Ok((length > 0).then(|| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned()))
    }

    /// Asks until the answer is yes or no. An empty line, or none, means `default`.
    pub(super) fn confirm(&self, question: impl Display, default: bool) -> io::Result<bool> {
        loop {
            let answer = self.ask(format_args!("{question} [{}]", if default { "Y/n" } else { "y/N" }))?;
            match answer.unwrap_or_default().to_lowercase().as_str() {
                "" => return Ok(default),
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => {}
            }
        }
    }

    /// Removes a secret from the screen. This is no colour, so `NO_COLOR` does not prevent it.
    pub(super) fn wipe(&self) -> io::Result<()> {
        if io::stdout().is_terminal() { write!(io::stdout(), "{WIPE}") } else { Ok(()) }
    }
}

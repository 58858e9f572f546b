//! Lines to the host, and the log of both directions.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use env_logger::{Logger, Target};
use log::{Level, LevelFilter, Log, Record};

#[derive(Default)]
pub(super) struct Output {
    log_file: Option<Logger>,
    closed: bool,
}

impl Output {
    /// Sends a line of ASCII.
    pub fn send(&mut self, line: impl Display) {
        let line = line.to_string();
        let mut out = io::stdout().lock();
        self.closed |= writeln!(out, "{line}").and_then(|()| out.flush()).is_err();
        self.log('<', &line);
    }

    /// Sends an `info string`. The message may quote anything that a user wrote.
    pub fn note(&mut self, message: impl Display) {
        let words: Vec<String> = message.to_string().split_whitespace().map(ascii_word).collect();
        self.send(format_args!("info string {}", words.join(" ")));
    }

    /// Whether the host has stopped listening.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Appends the log to this file from now on.
    pub fn set_log_file(&mut self, path: Option<&Path>) -> io::Result<()> {
        let file = path.map(|path| File::options().create(true).append(true).open(path)).transpose()?;
        self.log_file = file.map(|file| {
            env_logger::Builder::new()
                .filter_level(LevelFilter::Info)
                .format_timestamp_millis()
                .format_level(false)
                .format_target(false)
                .target(Target::Pipe(Box::new(file)))
                .build()
        });
        Ok(())
    }

    /// Logs a line to the log file, and to standard error if `RUST_LOG` asks for it.
    pub fn log(&self, direction: char, line: &str) {
        log::info!("{direction} {line}");
        if let Some(file) = &self.log_file {
            file.log(&Record::builder().level(Level::Info).args(format_args!("{direction} {line}")).build());
        }
    }
}

/// Text as one word of printable ASCII, which every host reads alike.
pub(super) fn ascii_word(text: &str) -> String {
    let mut word = String::new();
    for c in text.chars() {
        if c.is_ascii_graphic() { word.push(c) } else { word.extend(c.escape_unicode()) }
    }
    word
}

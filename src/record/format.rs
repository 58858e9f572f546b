//! The formats that can be written.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// One USI position line a game
    Usi,
    /// The Kakinoki format, which most GUIs open
    Kif,
    /// The same with moves as in books, and no times
    Ki2,
    /// The format of computer shogi servers
    Csa,
    /// The JSON form of KIF
    Jkf,
    /// Komagumi's own, one JSON object a game; it holds every game
    Jsonl,
}

impl Format {
    /// The format that a file's name promises.
    pub fn of_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "kifu" => Some(Format::Kif),
            "ki2u" => Some(Format::Ki2),
            "sfen" => Some(Format::Usi),
            extension => Format::from_str(extension, false).ok(),
        }
    }

    /// The file name extension, which is also the name in flags.
    pub const fn extension(self) -> &'static str {
        match self {
            Format::Usi => "usi",
            Format::Kif => "kif",
            Format::Ki2 => "ki2",
            Format::Csa => "csa",
            Format::Jkf => "jkf",
            Format::Jsonl => "jsonl",
        }
    }

    /// If not, it holds only what is ordinary shogi, and no set-up.
    pub const fn holds_every_game(self) -> bool {
        matches!(self, Format::Usi | Format::Jsonl)
    }

    /// What goes between two games of one file. `None` if a file holds only one.
    pub const fn separator(self) -> Option<&'static str> {
        match self {
            Format::Usi | Format::Jsonl => Some(""),
            Format::Csa => Some("/\n"),
            Format::Kif | Format::Ki2 | Format::Jkf => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.extension().to_uppercase())
    }
}

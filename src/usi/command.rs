//! A host's line as a typed command.

use super::go::Go;
use super::line_error::LineError;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Usi,
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// The text after `position`, which only the selected game can make sense of.
    Position(Result<String, LineError>),
    Go(Box<Go>),
    /// Its clocks are written as those of `go`.
    PonderHit(Box<Go>),
    Stop,
    GameOver,
    Draw,
    Quit,
    Malformed(LineError),
}

impl Command {
    /// `None` for a blank line or an unknown command, which the protocol ignores.
    pub fn parse(line: &str) -> Option<Command> {
        let (keyword, rest) = split_word(line);
        Some(match keyword {
            "usi" => Command::Usi,
            "isready" => Command::IsReady,
            "setoption" => set_option(rest).unwrap_or(Command::Malformed(LineError::SetOption)),
            "usinewgame" => Command::NewGame,
            "position" => Command::Position(Ok(rest.to_owned())),
            "go" => Command::Go(Box::new(Go::parse(rest))),
            "ponderhit" => Command::PonderHit(Box::new(Go::parse(rest))),
            "stop" => Command::Stop,
            "gameover" => Command::GameOver,
            "d" => Command::Draw,
            "quit" => Command::Quit,
            _ => return None,
        })
    }

    /// What becomes of a line past the limit. The last position must not stay in force by mistake,
    /// and a `go` is still owed its answer.
    pub fn overlong(start: &str) -> Command {
        match split_word(start).0 {
            "position" => Command::Position(Err(LineError::TooLong)),
            "go" => Command::Go(Box::new(Go { fault: Some(LineError::TooLong), ..Go::default() })),
            _ => Command::Malformed(LineError::TooLong),
        }
    }
}

/// The first word and the rest, both trimmed.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The value is the rest of the line as it stands, since a path may hold blanks.
fn set_option(text: &str) -> Option<Command> {
    let ("name", mut rest) = split_word(text) else { return None };
    let mut name = Vec::new();
    loop {
        let word;
        (word, rest) = split_word(rest);
        if matches!(word, "value" | "") {
            break;
        }
        name.push(word);
    }
    (!name.is_empty()).then(|| Command::SetOption { name: name.join(" "), value: rest.to_owned() })
}

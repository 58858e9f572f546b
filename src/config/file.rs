//! Reading `engine.toml`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use toml::{Spanned, Value};

use super::Entry;
use super::options::{OptionError, Setting, UsiOption};
use crate::rules::{DefinitionError, Variant};
use crate::text;
use crate::types::excerpt;

/// The version that this program reads, and that of a file which names none.
const FORMAT: i64 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("the file is larger than the limit of {MAX_FILE_BYTES} bytes")]
    TooLarge,
    #[error("line {0}: {1}")]
    Line(usize, LineFault),
}

#[derive(Debug, thiserror::Error)]
pub(super) enum LineFault {
    #[error("cannot read '{text}': {cause}")]
    Syntax { text: String, cause: String },
    #[error("the format is {0}, but this version of Komagumi reads format {FORMAT}")]
    Format(String),
    #[error("{0} is set twice")]
    Repeated(&'static str),
    #[error("{0} cannot be a TOML {1}")]
    Type(&'static str, &'static str),
    #[error("{0} is an option, so it must come before the first [games.NAME] table")]
    InGame(&'static str),
    #[error("{0}")]
    Game(String),
    #[error(transparent)]
    Option(#[from] OptionError),
}

/// The settings in a file, whose relative paths start at its folder.
pub(super) fn read(path: &Path) -> Result<Vec<Entry>, Fault> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(Fault::TooLarge);
    }
    let mut entries = parse(&text::decode(&bytes, None).text)?;
    for (_, setting) in &mut entries {
        if let Setting::BookFile(Some(file)) | Setting::EvalFile(Some(file)) | Setting::LogFile(Some(file)) =
            setting
        {
            *file = path.parent().unwrap_or(path).join(&file);
        }
    }
    Ok(entries)
}

/// The settings in a file's text, in its order. Its games are defined on the way.
pub(super) fn parse(text: &str) -> Result<Vec<Entry>, Fault> {
    let lines: Vec<String> = text.replace("\r\n", "\n").split(['\n', '\r']).map(tidy).collect();
    let text = lines.join("\n");
    let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        let fault =
            LineFault::Syntax { text: excerpt(lines[line].trim()), cause: error.message().to_owned() };
        Fault::Line(line + 1, fault)
    })?;

    let mut pairs = Vec::from_iter(table);
    pairs.sort_by_key(|(key, _)| (Part::of(key.get_ref()), key.span().start));
    let mut entries = Vec::new();
    for (key, value) in pairs {
        let at_key = |fault| Fault::Line(line_at(key.span().start) + 1, fault);
        match Part::of(key.get_ref()) {
            Part::Format => check_format(&value).map_err(at_key)?,
            Part::Games => Variant::define(&text).map(drop).map_err(|error| blame(&error, &lines))?,
            Part::Option => add_entry(&mut entries, key.get_ref(), &value).map_err(at_key)?,
        }
    }
    Ok(entries)
}

/// What a top-level key holds, in the order of reading. A newer file is better refused for its format
/// than for a key that it added, and `Variant` may name one of the games.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Format,
    Games,
    Option,
}

impl Part {
    fn of(key: &str) -> Part {
        match key.to_ascii_lowercase().as_str() {
            "format" => Part::Format,
            "games" => Part::Games,
            _ => Part::Option,
        }
    }
}

/// An option that is appended to a file lands in its last game's table, where it is an unknown key.
fn blame(error: &DefinitionError, lines: &[String]) -> Fault {
    let key = lines.get(error.line() - 1).and_then(|line| line.split_once(" = ")).map(|(key, _)| key);
    let fault = match key.and_then(|key| UsiOption::find(key).ok()) {
        Some(option) => LineFault::InGame(option.name),
        None => LineFault::Game(error.cause().to_owned()),
    };
    Fault::Line(error.line(), fault)
}

/// Lowers the case of a bare `True` or `FALSE`, which TOML would refuse, and makes plain blanks of
/// the no-break and full-width ones around a key.
fn tidy(line: &str) -> String {
    let Some((key, value)) = line.split_once('=') else { return line.trim().to_owned() };
    let bare = value.split('#').next().unwrap_or_default().trim().to_ascii_lowercase();
    let value = if bare.parse::<bool>().is_ok() { &bare } else { value.trim() };
    format!("{} = {value}", key.trim())
}

/// A value as `setoption` would carry it.
fn plain_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim_matches(' ').to_owned()),
        Value::Array(_) | Value::Table(_) => None,
        other => Some(other.to_string()),
    }
}

fn check_format(value: &Value) -> Result<(), LineFault> {
    match plain_text(value).ok_or(LineFault::Type("format", value.type_str()))? {
        text if text.parse() == Ok(FORMAT) => Ok(()),
        text => Err(LineFault::Format(excerpt(&text))),
    }
}

fn add_entry(entries: &mut Vec<Entry>, key: &str, value: &Value) -> Result<(), LineFault> {
    let option = UsiOption::find(key)?;
    if entries.iter().any(|entry| entry.0.name == option.name) {
        return Err(LineFault::Repeated(option.name));
    }
    let text = plain_text(value).ok_or(LineFault::Type(option.name, value.type_str()))?;
    entries.push((option, option.parse(&text)?));
    Ok(())
}

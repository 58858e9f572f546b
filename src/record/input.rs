//! From a file to its games: size limits, encodings, and telling the format from the content.

use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::path::Path;

use super::error::{Fault, ReadError};
use super::jsonl::GameLine;
use super::{Hints, Record, import, usi};

/// Ten thousand annotated tournament games take about 400.
pub(super) const MAX_FILE_MEGABYTES: u64 = 1024;
pub(super) const MAX_GAME_MEGABYTES: usize = 16;

/// A line that is not blank, without the blanks around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

pub(super) type Lines<'a> = iter::Peekable<Box<dyn Iterator<Item = Line<'a>> + 'a>>;

/// The text of a file, or of standard input for `-`, with `\n` for every line end.
pub(crate) fn load(path: &Path) -> Result<String, ReadError> {
    const LIMIT: u64 = MAX_FILE_MEGABYTES << 20;
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path).map_err(Fault::Io)?;
        if file.metadata().map_err(Fault::Io)?.len() > LIMIT {
            return Err(Fault::FileTooLarge.into());
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    if source.take(LIMIT + 1).read_to_end(&mut bytes).map_err(Fault::Io)? as u64 > LIMIT {
        return Err(Fault::FileTooLarge.into());
    }
    decode(bytes)
}

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    let crate::text::Decoded { text, encoding, damaged_line } = crate::text::decode(&bytes, None);
    if encoding.is_single_byte() {
        return Err(Fault::Encoding.into());
    }
    let damaged = damaged_line.is_some();
    let text =
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    match text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text),
        Some(index) => {
            let is_last = text[index..].trim_end() == "\u{fffd}";
            let fault = if is_last { Fault::CutOff("inside a character") } else { Fault::Encoding };
            Err(fault.at(text[..index].matches('\n').count() + 1))
        }
    }
}

fn lines(text: &str) -> Lines<'_> {
    // Files joined end to end have a byte-order mark at each seam, and DOS ends a file with 0x1a.
    let trimmed =
        text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\x1a".contains(c)));
    let numbered = trimmed.zip(1..).map(|(text, number)| Line { number, text });
    (Box::new(numbered.filter(|line| !line.text.is_empty())) as Box<dyn Iterator<Item = _>>).peekable()
}

/// Counts the text of one game against its limit.
#[derive(Default)]
pub(super) struct Allowance(usize);

impl Allowance {
    pub fn spend(&mut self, text: &str) -> Result<(), Fault> {
        self.0 += text.len() + 1;
        if self.0 > MAX_GAME_MEGABYTES << 20 { Err(Fault::GameTooLarge) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    /// KIF or KI2, which differ only in their moves.
    Kif,
    Csa,
    Jkf,
    JsonLines,
    Usi,
}

/// The format that a line belongs to, if it can belong to only one.
fn syntax_of(line: &str) -> Option<Syntax> {
    if line.starts_with('{') {
        Some(if line.contains("\"format\":") || line.contains("\"variant\":") {
            Syntax::JsonLines
        } else {
            Syntax::Jkf
        })
    } else if line.starts_with(['#', '*', '\'']) {
        None
    } else if usi::is_position_line(line) {
        Some(Syntax::Usi)
    } else if import::csa::is_typical(line) {
        Some(Syntax::Csa)
    } else {
        import::kif::is_typical(line).then_some(Syntax::Kif)
    }
}

/// The games of a text, read one at a time. There is at least one item, and an error is the last.
pub(crate) fn records(text: &str, hints: Hints) -> impl Iterator<Item = Result<Record, ReadError>> {
    let syntax = lines(text).take(1000).find_map(|line| syntax_of(line.text));
    let mut rest = lines(text);
    let mut next = move || match syntax {
        Some(Syntax::Kif) => import::kif::next_game(&mut rest, hints),
        Some(Syntax::Csa) => import::csa::next_game(&mut rest, hints),
        Some(Syntax::Usi) => usi::next_game(&mut rest, hints),
        Some(Syntax::JsonLines) => rest
            .find(|line| !line.text.starts_with('#'))
            .map(|line| json_line(line.text, hints).map_err(|fault| fault.at(line.number)))
            .transpose(),
        Some(Syntax::Jkf) => rest.by_ref().last().map(|_| import::jkf::read(text, hints)).transpose(),
        None => rest.next().map_or(Ok(None), |_| Err(Fault::UnknownFormat.into())),
    };
    let first = next().and_then(|record| record.ok_or(Fault::Empty.into()));
    let mut failed = false;
    iter::once(first)
        .chain(iter::from_fn(move || next().transpose()))
        .take_while(move |item| !std::mem::replace(&mut failed, item.is_err()))
}

fn json_line(text: &str, hints: Hints) -> Result<Record, Fault> {
    Allowance::default().spend(text)?;
    if text.starts_with('{') && !text.ends_with('}') {
        return Err(Fault::CutOff("inside a game"));
    }
    let line = GameLine::parse(text)?;
    match hints.variant {
        Some(asked) if asked != line.variant => Err(Fault::OtherVariant { found: line.variant, asked }),
        _ => Ok(Record::from_line(line)?),
    }
}

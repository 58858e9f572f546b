//! From a file to its text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::error::{Fault, MAX_FILE_MEGABYTES, ReadError};
use crate::text::{self, Decoded};

pub(crate) struct FileText {
    pub text: String,
    /// What the user should know about its encoding.
    pub warning: Option<String>,
}

/// Reads a file, or standard input for `-`.
pub(crate) fn read_file(path: &Path) -> Result<FileText, ReadError> {
    decode(&read_bytes(path).map_err(|fault| fault.at(None))?)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Fault> {
    const LIMIT: u64 = MAX_FILE_MEGABYTES << 20;
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path).map_err(Fault::Io)?;
        if file.metadata().map_err(Fault::Io)?.len() > LIMIT {
            return Err(Fault::FileTooLarge);
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    if source.take(LIMIT + 1).read_to_end(&mut bytes).map_err(Fault::Io)? as u64 > LIMIT {
        return Err(Fault::FileTooLarge);
    }
    Ok(bytes)
}

/// The text of a file of records, in whatever encoding it was saved.
pub(crate) fn decode(bytes: &[u8]) -> Result<FileText, ReadError> {
    let declared = declared_encoding(bytes);
    let (text, warning) = match (sound_text(text::decode(bytes, declared)), declared) {
        (Ok(text), _) => (text, None),
        (Err(error), None) => return Err(error),
        // An editor that saves in another encoding leaves the old declaration in place.
        (Err(error), Some(_)) => {
            let undeclared = text::decode(bytes, None);
            let warning = format!(
                "{error}; though the file declares that, it is read as {}, so check its names and comments",
                undeclared.encoding.name()
            );
            (sound_text(undeclared).map_err(|_| error)?, Some(warning))
        }
    };
    Ok(FileText { text, warning })
}

/// The encoding that the first line of KIF, KI2 or CSA names.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let ascii = str::from_utf8(&bytes[..Encoding::ascii_valid_up_to(bytes)]).ok()?;
    let first = ascii.trim_start().lines().next()?.strip_prefix(['#', '\''])?;
    let label = first.split_once("encoding=")?.1.split_whitespace().next()?;
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

fn sound_text(Decoded { text, encoding, damaged_line }: Decoded<'_>) -> Result<String, ReadError> {
    let ends_in_damage =
        || text.trim_end().find(char::REPLACEMENT_CHARACTER) == text.trim_end().len().checked_sub(3);
    match damaged_line {
        Some(line) if ends_in_damage() => Err(Fault::CutOff("inside a character").at(line)),
        Some(line) => Err(Fault::Damaged(encoding.name()).at(line)),
        // Any bytes at all are valid in an encoding of single bytes.
        None if encoding.is_single_byte() => Err(Fault::Encoding.at(None)),
        None => match text.split_once('\0') {
            Some((before, _)) => Err(Fault::Nul.at(before.matches('\n').count() + 1)),
            None => Ok(text.into_owned()),
        },
    }
}

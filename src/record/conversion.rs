//! From records to the bytes of files in another format.

use anyhow::{Context, anyhow, ensure};

use super::export::{losses, write};
use super::format::Format;
use super::model::Record;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Encoding {
    #[default]
    #[value(name = "utf-8", alias = "utf8")]
    Utf8,
    #[value(aliases = ["shift_jis", "sjis", "cp932"])]
    ShiftJis,
}

/// Makes the bytes of a game's file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Writer {
    format: Format,
    encoding: Encoding,
}

impl Writer {
    pub fn new(format: Format, encoding: Encoding) -> anyhow::Result<Writer> {
        let is_json = matches!(format, Format::Jsonl | Format::Jkf);
        ensure!(encoding == Encoding::Utf8 || !is_json, "{format} is always UTF-8");
        Ok(Writer { format, encoding })
    }

    pub fn format(self) -> Format {
        self.format
    }

    pub fn bytes(self, record: &Record) -> anyhow::Result<Vec<u8>> {
        let text = write(record, self.format).map_err(|error| {
            if record.clone().without_setup().is_some_and(|played| write(&played, self.format).is_ok()) {
                anyhow!("{error}, or give --skip-setup to start from the finished set-up")
            } else {
                error.into()
            }
        })?;
        match self.encoding {
            Encoding::Utf8 => Ok(text.into_bytes()),
            Encoding::ShiftJis => shift_jis(&text),
        }
    }

    /// Warnings of what the format leaves out.
    pub fn losses(self, record: &Record) -> Vec<String> {
        losses(record, self.format)
    }

    pub fn extension(self) -> String {
        // GUIs tell the encoding of KIF and KI2 by the name.
        let is_marked = matches!(self.format, Format::Kif | Format::Ki2) && self.encoding == Encoding::Utf8;
        format!("{}{}", self.format.extension(), if is_marked { "u" } else { "" })
    }

    /// The name of a game's own file.
    pub fn file_name(self, number: usize) -> String {
        format!("{number:05}.{}", self.extension())
    }
}

/// The games converted so far.
pub(crate) struct Conversion {
    writer: Writer,
    skip_setup: bool,
    /// Each with its number in the input.
    games: Vec<(usize, Vec<u8>)>,
}

impl Conversion {
    pub fn new(format: Format, encoding: Encoding, skip_setup: bool) -> anyhow::Result<Conversion> {
        Ok(Conversion { writer: Writer::new(format, encoding)?, skip_setup, games: Vec::new() })
    }

    /// Converts a game, and returns its warnings with what the format leaves out.
    pub fn add(&mut self, number: usize, mut record: Record) -> anyhow::Result<Vec<String>> {
        if self.skip_setup {
            record = record.without_setup().context("its set-up is unfinished")?;
        }
        self.games.push((number, self.writer.bytes(&record)?));
        let lost = self.writer.losses(&record);
        Ok(record.warnings.into_iter().chain(lost).collect())
    }

    /// All the games as one file.
    pub fn joined(self) -> anyhow::Result<Vec<u8>> {
        let (format, count) = (self.writer.format, self.games.len());
        ensure!(
            count == 1 || format.separator().is_some(),
            "a {format} file holds one game, not {count}; choose one with --game, give --output-dir, or write csa, jsonl or usi"
        );
        let texts: Vec<Vec<u8>> = self.games.into_iter().map(|(_, text)| text).collect();
        Ok(texts.join(format.separator().unwrap_or_default().as_bytes()))
    }

    /// The name of a game's own file.
    pub fn file_name(&self, number: usize) -> String {
        self.writer.file_name(number)
    }

    /// Each game as a file of its own, with its name.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.games.iter().map(|(number, bytes)| (self.file_name(*number), &bytes[..]))
    }
}

fn shift_jis(text: &str) -> anyhow::Result<Vec<u8>> {
    let encode = |text: &str| match encoding_rs::SHIFT_JIS.encode(text) {
        (bytes, _, false) => Some(bytes.into_owned()),
        _ => None,
    };
    // The first line of KIF, KI2 and CSA names the encoding.
    encode(&text.replacen("encoding=UTF-8", "encoding=Shift_JIS", 1)).with_context(|| {
        let missing = text.chars().find(|c| encode(&c.to_string()).is_none()).unwrap_or_default();
        format!("Shift_JIS has no '{missing}'; write UTF-8 instead")
    })
}

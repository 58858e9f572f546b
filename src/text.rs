//! The one way from bytes to text, and from a user's text to a line that is safe to show.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector is slow, and has long made up its mind after this much that is not plain ASCII.
const SAMPLE_BYTES: usize = 1 << 16;

pub(crate) struct Decoded<'a> {
    /// Without a byte-order mark, and with U+FFFD for bytes that are not valid.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// The first line with such bytes, counted from 1.
    pub damaged_line: Option<usize>,
}

/// Reads `bytes` in the encoding of their byte-order mark, or else in the one that their file or
/// its format has `declared`. Text that declares nothing is taken to be UTF-8 or Japanese.
pub(crate) fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Decoded<'a> {
    let (text, encoding, is_damaged) = declared.unwrap_or_else(|| detect(bytes)).decode(bytes);
    let damage = is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let damaged_line = damage.map(|index| text[..index].matches('\n').count() + 1);
    Decoded { text, encoding, damaged_line }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // A sample may end inside a character.
    detector.feed(sample, false);
    detector.guess(Some(b"jp"), Utf8Detection::Allow)
}

/// A user's text with nothing left in it that could begin a new line or steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// A word of a command, as this system's shell must be given it.
pub(crate) fn quote_word(word: &str) -> Cow<'_, str> {
    if cfg!(windows) { quote_for_windows(word) } else { shell_words::quote(word) }
}

/// The words of a command, as this system's shell would split it.
pub(crate) fn split_words(command: &str) -> Result<Vec<String>, shell_words::ParseError> {
    if cfg!(windows) { split_for_windows(command) } else { shell_words::split(command) }
}

/// Both cmd and PowerShell know double quotes, which no name of a file holds.
fn quote_for_windows(word: &str) -> Cow<'_, str> {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c));
    if is_plain { word.into() } else { format!("\"{word}\"").into() }
}

/// Only double quotes are special: backslashes and apostrophes belong to paths.
fn split_for_windows(command: &str) -> Result<Vec<String>, shell_words::ParseError> {
    let mut is_quoted = false;
    let words = command.split(|c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    });
    let words = words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect();
    if is_quoted { Err(shell_words::ParseError) } else { Ok(words) }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_JP, SHIFT_JIS, UTF_8};

    use super::*;

    #[test]
    fn undeclared_japanese_is_read_in_each_encoding() {
        for text in ["先手：甲\n", "C:\\将棋\\評価.nnue", "７六歩", "N+羽生\n", "plain"] {
            for encoding in [UTF_8, SHIFT_JIS, EUC_JP] {
                assert_eq!(decode(&encoding.encode(text).0, None).text, text, "{}", encoding.name());
            }
        }
    }

    #[test]
    fn a_byte_order_mark_outranks_a_declaration_and_that_outranks_a_guess() {
        let utf16: Vec<u8> = "\u{feff}先手".encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(decode(&utf16, Some(SHIFT_JIS)).text, "先手");
        let also_valid_utf8 = SHIFT_JIS.encode("ﾊｸﾏｲ").0;
        assert_eq!(decode(&also_valid_utf8, Some(SHIFT_JIS)).text, "ﾊｸﾏｲ");
    }

    #[test]
    fn windows_commands_keep_their_backslashes() {
        let words = [r"C:\Program Files\O'Brien\x.exe", r"\\server\将棋\a.nnue", "--arg", "a&b"];
        let command = words.map(quote_for_windows).join(" ");
        assert_eq!(command, r#""C:\Program Files\O'Brien\x.exe" \\server\将棋\a.nnue --arg "a&b""#);
        assert_eq!(split_for_windows(&command).unwrap(), words);
        assert!(split_for_windows(r#""C:\open"#).is_err());
    }

    #[test]
    fn damage_is_told_by_its_line() {
        assert_eq!(decode(b"one\ntwo \xe9\x83\nthree", Some(UTF_8)).damaged_line, Some(2));
        assert_eq!(decode("\u{fffd}".as_bytes(), Some(UTF_8)).damaged_line, None);
    }
}

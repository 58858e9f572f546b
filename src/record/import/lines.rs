//! A text as numbered lines.

use super::error::{Fault, MAX_GAME_MEGABYTES};

/// A line that is not blank, without the blanks around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    pub follows_gap: bool,
}

/// The lines yet to be read, whatever their ends. A clone is a place to look ahead from or return to.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

/// Files joined end to end have a byte-order mark at each seam, and DOS ends a file with 0x1a.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a')
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Lines<'a> {
        Lines { rest: text, number: 0 }
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Line<'a>) -> bool) -> Option<Line<'a>> {
        let mut ahead = self.clone();
        ahead.next().filter(is_wanted).inspect(|_| *self = ahead)
    }

    /// All the text from the start of the next line.
    pub fn rest(&self) -> &'a str {
        self.rest.trim_start_matches(is_blank)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let adjacent = self.number + 1;
        while !self.rest.is_empty() {
            let length = self.rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
            let (text, end) = self.rest.split_at(length.unwrap_or(self.rest.len()));
            self.rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or_default();
            self.number += 1;
            let text = text.trim_matches(is_blank);
            if !text.is_empty() {
                return Some(Line { number: self.number, text, follows_gap: self.number > adjacent });
            }
        }
        None
    }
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

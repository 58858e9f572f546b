//! Where one game of a KIF or KI2 text ends and the next begins. The formats have no separator.
//!
//! What follows a game's moves may be its own last fields, a remark, or the next game's header.
//! Only what comes after those lines tells which.

use super::error::{Fault, ReadError};
use super::kif_grammar::{Entry, Key, Listed, entry, first_move};
use super::lines::{Allowance, Line, Lines};
use super::syntax::Syntax;
use crate::position::Position;
use crate::rules::Variant;
use crate::types::Color;

/// A line, and what it says.
pub(super) type Item<'a> = (Line<'a>, Entry<'a>);

/// The lines since the last move, closing entry or start of a variation.
#[derive(Default)]
struct Interlude<'a> {
    /// Where the next game would begin: the number of items before it, and the lines from there.
    seam: Option<(usize, Lines<'a>)>,
    /// Its fields of the kinds that head a game.
    fields: Vec<Key<'a>>,
    has_heading: bool,
}

#[derive(Default)]
struct Splitter<'a> {
    header: Vec<Key<'a>>,
    /// Whether the header is over.
    has_body: bool,
    in_variation: bool,
    /// Whether the line being read has an entry yet.
    has_entries: bool,
    /// Whether the last move was KI2's.
    is_unnumbered: bool,
    is_closed: bool,
    interlude: Interlude<'a>,
}

/// Takes the lines of one game.
pub(super) fn take_game<'a>(lines: &mut Lines<'a>) -> Result<Vec<Item<'a>>, ReadError> {
    let (mut items, mut splitter, mut allowance) = (Vec::new(), Splitter::default(), Allowance::default());
    let is_followed = loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break splitter.is_followed_at_end() };
        allowance.spend(line.text).map_err(|fault| fault.at(line.number))?;
        let entry = entry(line.text);
        let is_stray = matches!(entry, Entry::Text | Entry::Field(Key::Other(_), _));
        if is_stray && Syntax::of_line(line.text).is_some() {
            return Err(Fault::OtherFormat(line.text.to_owned()).at(line.number));
        }
        let begins_game = splitter.begins_game(&entry);
        if begins_game || splitter.could_head_game(line, &entry) {
            splitter.interlude.seam.get_or_insert((items.len(), here));
        }
        if begins_game {
            break true;
        }
        splitter.pass(&entry);
        items.push((line, entry));
    };
    if let Some((length, seam)) = splitter.interlude.seam.filter(|_| is_followed) {
        items.truncate(length);
        *lines = seam;
    }
    Ok(items)
}

impl<'a> Splitter<'a> {
    /// Whether `entry` proves that another game has begun, here or at the seam.
    fn begins_game(&self, entry: &Entry<'_>) -> bool {
        let Interlude { fields, has_heading, .. } = &self.interlude;
        let is_headed = !fields.is_empty() || (*has_heading && self.has_entries);
        let is_past_main_line = self.is_closed || (self.in_variation && self.has_entries);
        match entry {
            Entry::Declaration => self.has_body || !self.header.is_empty(),
            _ if !self.has_body => false,
            Entry::Row(..) => true,
            Entry::Numbered(1, Listed::Move(_), _) => is_headed || is_past_main_line,
            Entry::Numbered(1, Listed::Words(_), _) => is_headed,
            Entry::Moves(..) if fields.contains(&Key::Handicap) || (self.is_closed && is_headed) => true,
            // Without numbers, only a move that can open a game may be another game's.
            Entry::Moves(moves, _) => {
                let has_header =
                    self.has_second_header() || (is_headed && (self.in_variation || self.header.is_empty()));
                (has_header || self.is_closed || (is_past_main_line && !self.is_unnumbered))
                    && moves[0].resolve(&Position::start(Variant::default(), Color::Black), None).is_ok()
            }
            Entry::Summary(_) => !fields.is_empty() && self.is_closed,
            _ => false,
        }
    }

    /// Whether the interlude names a player, or repeats a field of the header.
    fn has_second_header(&self) -> bool {
        self.interlude.fields.iter().any(|key| self.header.contains(key) || matches!(key, Key::Name(..)))
    }

    /// Whether the last lines are a game without moves. One field alone is an afterthought.
    fn is_followed_at_end(&self) -> bool {
        let Interlude { fields, has_heading, .. } = &self.interlude;
        let is_repeated = fields.iter().any(|key| self.header.contains(key));
        (fields.len() > 1 && is_repeated) || (!fields.is_empty() && *has_heading)
    }

    /// Whether a line would belong to the next game, if one follows.
    fn could_head_game(&self, line: Line<'_>, entry: &Entry<'_>) -> bool {
        self.has_body
            && match entry {
                Entry::Field(key, _) => line.follows_gap || !key.closes_game(),
                Entry::Text => line.follows_gap || (self.is_closed && first_move(line.text).is_some()),
                Entry::Aside(_) => line.follows_gap || self.is_closed,
                Entry::Numbered(_, Listed::Words(_), _) => self.is_closed,
                Entry::Heading | Entry::Files(_) | Entry::Turn(_) | Entry::MovesBefore(..) => true,
                _ => false,
            }
    }

    fn pass(&mut self, entry: &Entry<'a>) {
        match *entry {
            Entry::Field(key, _) if key.opens_game() => {
                let keys = if self.has_body { &mut self.interlude.fields } else { &mut self.header };
                keys.extend((!keys.contains(&key)).then_some(key));
            }
            Entry::Heading if self.has_body => self.interlude.has_heading = true,
            Entry::Heading => self.has_body = true,
            Entry::Variation(_) if self.has_body => {
                (self.in_variation, self.has_entries, self.is_closed) = (true, false, false);
                self.interlude = Interlude::default();
            }
            Entry::Numbered(_, Listed::Move(_), _) => {
                self.pass_entry(false);
                self.is_unnumbered = false;
            }
            Entry::Moves(_, closing) => {
                self.pass_entry(closing.is_some());
                self.is_unnumbered = true;
            }
            // Anywhere but in an open list of KIF, words after a number are a title or a remark.
            Entry::Numbered(..)
                if self.has_body
                    && !(self.is_closed || self.is_unnumbered)
                    && self.interlude.fields.is_empty() =>
            {
                self.pass_entry(true);
            }
            Entry::Summary(_) => self.pass_entry(true),
            _ => {}
        }
    }

    fn pass_entry(&mut self, closes: bool) {
        (self.has_body, self.has_entries, self.is_closed) = (true, true, closes);
        self.interlude = Interlude::default();
    }
}

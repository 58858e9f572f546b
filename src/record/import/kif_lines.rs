//! What each line of KIF or KI2 means where it stands. The same words can be a title above the
//! moves, a remark below them, or a sign of a lost move among them.

use super::draft::Draft;
use super::error::{Fault, ReadError};
use super::kif_games::Item;
use super::kif_grammar::{Entry, Key, Listed, entry, first_move, stated_count};
use super::kif_start::Header;
use super::lines::Line;
use super::usi::is_position_line;
use crate::notation::written::WrittenMove;
use crate::record::ending::reason;
use crate::record::terminal::Terminal;
use crate::record::words::{QUOTING_KEYS, read_choice};
use crate::types::excerpt;

/// Adds all of a game's lines to its draft.
pub(super) fn read_lines(draft: Draft, header: &Header<'_>, items: &[Item<'_>]) -> Result<Draft, ReadError> {
    let mut reader = Reader {
        draft,
        numbers_moves: items.iter().any(|(_, entry)| matches!(entry, Entry::Numbered(_, Listed::Move(_), _))),
        has_body: false,
        handicap: header.handicap.map(|(_, name)| name),
        follows_diagram: false,
        // A diagram may show the middle of a game, whose numbers then go on.
        offset: (!header.has_diagram()).then_some(0),
        moves_before: header.moves_before.map_or(0, |(count, _)| count as usize),
        unknown_closing: None,
    };
    items.iter().try_for_each(|(line, entry)| reader.add(*line, entry))?;
    Ok(reader.draft)
}

/// Whether words are a short sentence such as 後手の勝ち.
fn tells_result(words: &str) -> bool {
    words.chars().count() < 20 && ["勝ち", "負け", "投了"].iter().any(|end| words.ends_with(end))
}

struct Reader<'a> {
    draft: Draft,
    /// Whether this is KIF, whose numbers show that no move is lost.
    numbers_moves: bool,
    has_body: bool,
    handicap: Option<&'a str>,
    follows_diagram: bool,
    /// By how much the written numbers exceed the count of moves, once that is known.
    offset: Option<usize>,
    moves_before: usize,
    /// An entry whose words are unknown. It closes the line unless a move follows.
    unknown_closing: Option<Line<'a>>,
}

impl<'a> Reader<'a> {
    fn add(&mut self, line: Line<'a>, entry: &Entry<'a>) -> Result<(), ReadError> {
        let (at, is_late) = (Some(line.number), self.draft.length() > 0 || self.draft.is_closed());
        self.has_body |= entry.begins_body();
        match *entry {
            Entry::Comment(text)
                if read_choice(text).is_some() && self.draft.position().offers_side_choice() =>
            {
                self.draft.choose(at, read_choice(text));
            }
            Entry::Comment(text) => self.draft.note().comments.push(text.to_owned()),
            Entry::Aside(text) => self.draft.note().asides.push(text.to_owned()),
            Entry::Bookmark(text) => self.draft.note().bookmarks.push(text.to_owned()),
            Entry::Field(Key::Name(color, _), name) => self.draft.set_name(at, color, name),
            Entry::Field(Key::Other(key), value) => self.add_field(line, key, value)?,
            Entry::Field(Key::Handicap, name) if Some(name) == self.handicap => {}
            Entry::Field(..) if is_late => return Err(Fault::LateStart(line.text.to_owned()).at(at)),
            Entry::Row(..) => self.follows_diagram = true,
            Entry::Numbered(number, Listed::Move(written), time_ms) => {
                self.add_numbered(line, number, written, time_ms)?
            }
            Entry::Numbered(number, Listed::Words(words), time_ms) => {
                self.add_closing(line, number, words, time_ms)?
            }
            Entry::Moves(ref moves, closing) => self.add_moves(line, moves, closing)?,
            Entry::Summary(text) => self.add_summary(line, text)?,
            Entry::Variation(number) if self.has_body => self.add_variation(line, number)?,
            Entry::Damaged(what) if self.is_lost_move(line) => {
                self.draft.fail_move(Fault::malformed(line.text, what).at(at))?
            }
            Entry::Text | Entry::Damaged(_) | Entry::Variation(_) => self.add_text(line)?,
            _ => {}
        }
        Ok(())
    }

    /// Whether a line that begins as a move does stands where a move is due, and is no title or remark.
    fn is_lost_move(&self, line: Line<'_>) -> bool {
        let is_listed = line.text.starts_with(char::is_numeric);
        // An opening may be called after one whole move, as ▲４五桂急戦 is.
        let names_opening = first_move(line.text).is_some_and(|(index, _)| index == 0)
            && !line.text.chars().skip(1).any(|c| c.is_whitespace() || "▲△☗☖▼▽".contains(c));
        let is_title = names_opening || line.text.starts_with(|c: char| c.is_ascii_digit());
        match (self.draft.is_closed(), self.numbers_moves) {
            (true, _) => false,
            (false, true) => self.has_body && is_listed,
            (false, false) => self.has_body || !is_title,
        }
    }

    fn add_field(&mut self, line: Line<'a>, key: &str, value: &str) -> Result<(), ReadError> {
        let is_open = !self.numbers_moves && !self.draft.is_closed();
        match first_move(value).filter(|_| is_open && !QUOTING_KEYS.contains(&key)) {
            Some((0, first)) if self.could_be_next(first) => return self.add_labelled(line, key, value),
            Some(_) => self
                .draft
                .warn(Some(line.number), format!("the moves after '{}' are not played", excerpt(key))),
            None => {}
        }
        if self.has_body && !self.draft.is_closed() && !Key::Other(key).closes_game() {
            self.draft.note().comments.push(line.text.to_owned());
        } else {
            self.draft.add_tag(key, value);
        }
        Ok(())
    }

    /// Whether a move that stands among other words could be the game's next. In KIF it never is.
    fn could_be_next(&self, written: WrittenMove) -> bool {
        let (position, previous) = self.draft.state();
        !self.numbers_moves && !self.draft.is_closed() && written.resolve(position, previous).is_ok()
    }

    /// `rest` is the line from its first move on, which could be the game's next.
    fn add_labelled(&mut self, line: Line<'a>, label: &str, rest: &str) -> Result<(), ReadError> {
        let Entry::Moves(moves, closing) = entry(rest) else {
            return self.draft.fail(Fault::MovesInProse(line.text.to_owned()).at(line.number));
        };
        self.draft
            .warn(Some(line.number), format!("the moves after '{}' are read as the game's", excerpt(label)));
        self.draft.note().comments.push(label.to_owned());
        self.add_moves(line, &moves, closing)
    }

    /// A title above the moves or a remark below them is a comment. Among them it may be more.
    fn add_text(&mut self, line: Line<'a>) -> Result<(), ReadError> {
        let (at, is_open) = (Some(line.number), !self.draft.is_closed());
        let is_among_moves = is_open && self.draft.length() > 0;
        let quoted = first_move(line.text).filter(|_| is_open && !self.numbers_moves);
        match quoted {
            Some((index, first)) if self.could_be_next(first) => {
                return self.add_labelled(line, line.text[..index].trim(), &line.text[index..]);
            }
            Some(_) if is_among_moves => {
                return self.draft.fail(Fault::MovesInProse(line.text.to_owned()).at(at));
            }
            _ => {}
        }
        let words = line.text.trim_start_matches(['▲', '△', '☗', '☖']);
        if is_among_moves && Terminal::from_kif(words).is_some() {
            return self.add_summary(line, words);
        } else if is_among_moves && tells_result(words) {
            return self.add_summary(line, line.text);
        }
        if is_among_moves
            || (is_open && self.follows_diagram)
            || quoted.is_some()
            || (is_position_line(line.text) && line.text.contains(['/', ' ']))
        {
            self.draft
                .warn(at, format!("'{}' is not understood, and is kept as a comment", excerpt(line.text)));
        }
        self.draft.note().comments.push(line.text.to_owned());
        Ok(())
    }

    /// The number that the next entry must have, given that it has `found`.
    fn expected(&mut self, found: u32) -> usize {
        let next = self.draft.length() + 1;
        next + *self.offset.get_or_insert((found as usize).saturating_sub(next))
    }

    fn play(&mut self, line: Line<'_>, written: WrittenMove) -> Result<(), ReadError> {
        if let Some(unknown) = self.unknown_closing.take() {
            self.draft.fail(Fault::malformed(unknown.text, "a move").at(unknown.number))?;
        }
        self.draft.play(Some(line.number), written, |position, previous| written.resolve(position, previous))
    }

    fn add_numbered(
        &mut self,
        line: Line<'_>,
        number: u32,
        written: WrittenMove,
        time_ms: Option<u64>,
    ) -> Result<(), ReadError> {
        let (expected, found) = (self.expected(number), number as usize);
        if found != expected && !self.draft.is_closed() {
            return self.draft.fail_move(Fault::Numbering { expected, found }.at(line.number));
        }
        self.play(line, written)?;
        self.draft.set_time(time_ms);
        Ok(())
    }

    fn add_moves(
        &mut self,
        line: Line<'a>,
        moves: &[WrittenMove],
        closing: Option<&str>,
    ) -> Result<(), ReadError> {
        self.has_body = true;
        moves.iter().try_for_each(|&written| self.play(line, written))?;
        closing.map_or(Ok(()), |closing| self.add_summary(line, closing))
    }

    fn add_closing(
        &mut self,
        line: Line<'a>,
        number: u32,
        words: &str,
        time_ms: Option<u64>,
    ) -> Result<(), ReadError> {
        let (at, terminal) = (Some(line.number), Terminal::from_kif(&words.replace(char::is_whitespace, "")));
        let is_first = !self.draft.is_closed();
        let is_due = self.has_body && is_first && (self.numbers_moves || self.draft.length() == 0);
        if terminal.is_none() && !(is_due && self.expected(number) == number as usize) {
            return self.add_text(line);
        }
        let (expected, found) = (self.expected(number), number as usize);
        if is_first && found != expected && !(self.draft.is_broken() && found + 1 == expected) {
            return self.draft.fail(Fault::Numbering { expected, found }.at(at));
        }
        let sentence = || Terminal::from_summary(words, self.draft.names()).filter(|_| tells_result(words));
        match terminal.or_else(sentence) {
            Some(terminal) => self.draft.close(at, terminal.ending(self.draft.position().side_to_move())),
            None => {
                self.draft.close_unknown(at, words);
                self.unknown_closing = Some(line);
            }
        }
        self.draft.set_time(time_ms.filter(|_| is_first));
        Ok(())
    }

    fn add_summary(&mut self, line: Line<'_>, text: &str) -> Result<(), ReadError> {
        let (at, mover, is_first) =
            (Some(line.number), self.draft.position().side_to_move(), !self.draft.is_closed());
        let terminal = Terminal::from_summary(text, self.draft.names());
        let ending = terminal.and_then(|terminal| terminal.ending(mover));
        let found = self.draft.length();
        // Programs differ on whether the foul, and the closing entry of a list, count as moves.
        let slack = usize::from(text.contains("反則") || !is_first);
        let fits = |stated: usize, before: usize| stated.abs_diff(found + before) <= slack;
        let miscount = stated_count(text).map(|stated| stated as usize).filter(|&stated| {
            ![0, self.moves_before, self.offset.unwrap_or(0)].into_iter().any(|before| fits(stated, before))
        });
        match miscount.map(|stated| (stated, Fault::MoveCount { stated, found })) {
            // Without numbers, only this count shows that a line is missing.
            Some((stated, fault)) if stated > found && is_first && self.offset.is_some() => {
                self.draft.fail(fault.at(at))?
            }
            Some((_, fault)) => self.draft.warn(at, fault),
            None => {}
        }
        let is_on_turn = |reason: &str| [reason::RESIGNATION, reason::TIME].contains(&reason);
        if is_first
            && ending
                .as_ref()
                .is_some_and(|ending| ending.winner == Some(mover) && is_on_turn(&ending.reason))
        {
            self.draft.warn(at, format!("{mover} is said to win on its own turn, so a move may be missing"));
        }
        match terminal {
            Some(_) => self.draft.close(at, ending),
            None => self.draft.close_unknown(at, text),
        }
        Ok(())
    }

    fn add_variation(&mut self, line: Line<'_>, number: Option<u32>) -> Result<(), ReadError> {
        self.unknown_closing = None;
        let before = self.offset.unwrap_or(self.moves_before);
        let after = number
            .and_then(|number| (number as usize).checked_sub(1))
            .map(|after| after.checked_sub(before).unwrap_or(after));
        self.draft.branch(Some(line.number), after)
    }
}

//! The start position that the header of KIF or KI2 describes.

use super::error::{Fault, ReadError};
use super::kif_games::Item;
use super::kif_grammar::{Entry, Held, Key, held};
use super::start::{Hints, Layout, NamedStart};
use crate::notation::written::WrittenMove;
use crate::position::Position;
use crate::types::{Color, Kind, Piece, Square};

#[derive(Default)]
pub(super) struct Header<'a> {
    /// Each with its line.
    pub handicap: Option<(usize, &'a str)>,
    hands: Vec<(usize, Color, Held)>,
    rows: Vec<(usize, &'a [Option<Piece>])>,
    turn: Option<Color>,
    /// The number of moves that led to the diagram, and who made the last.
    pub moves_before: Option<(u32, Option<Color>)>,
    has_giver: bool,
    /// Lines that were not understood and may give a side the turn, or speak of a hand.
    doubtful_turn: [Option<(usize, &'a str)>; 2],
    doubtful_hand: Option<(usize, &'a str)>,
}

impl<'a> Header<'a> {
    pub fn read(items: &'a [Item<'a>]) -> Result<Header<'a>, ReadError> {
        let mut header = Header::default();
        for (line, entry) in items {
            header.add(line.number, line.text, entry).map_err(|fault| fault.at(line.number))?;
        }
        Ok(header)
    }

    pub fn has_diagram(&self) -> bool {
        !self.rows.is_empty()
    }

    fn add(&mut self, line: usize, text: &'a str, entry: &'a Entry<'a>) -> Result<(), Fault> {
        match *entry {
            Entry::Field(Key::Handicap, name)
                if self.handicap.is_some_and(|(_, earlier)| earlier != name) =>
            {
                return Err(Fault::Twice("the handicap"));
            }
            Entry::Field(Key::Handicap, name) => self.handicap = Some((line, name)),
            Entry::Field(Key::Hand(color, is_handicap), list) => {
                self.hands.push((
                    line,
                    color,
                    held(list).ok_or(Fault::malformed(list, "a list of held pieces"))?,
                ));
                self.has_giver |= is_handicap;
            }
            Entry::Field(Key::Name(_, is_handicap), _) => self.has_giver |= is_handicap,
            Entry::Turn(color) if self.turn == Some(!color) => return Err(Fault::Twice("the side to move")),
            Entry::Turn(color) => self.turn = Some(color),
            Entry::MovesBefore(count, last) => self.moves_before = Some((count, last)),
            Entry::Files(ref files) if files[0] < files[1] => {
                return Err(Fault::Unreadable(
                    "its board is turned round; file 1 must be on the right".to_owned(),
                ));
            }
            Entry::Row(ref cells, label) => {
                let is_next = label.is_none_or(|label| usize::from(label) == self.rows.len() + 1);
                let size = self.rows.first().map_or(cells.len(), |(_, first)| first.len());
                if !is_next || cells.len() != size || self.rows.len() == size {
                    return Err(Fault::malformed(text, "the board's next rank"));
                }
                self.rows.push((line, cells));
            }
            Entry::Damaged(what) if text.starts_with(['|', '｜']) => {
                return Err(Fault::malformed(text, what));
            }
            Entry::Field(Key::Other(key), value) => self.doubt(line, key, Some(value)),
            Entry::Text => self.doubt(line, text, None),
            _ => {}
        }
        Ok(())
    }

    /// Notes a line of text, or a field with its `value`, if it looks like a part of the start.
    fn doubt(&mut self, line: usize, words: &'a str, value: Option<&str>) {
        let mentions = |choices: &[&str]| {
            choices.iter().any(|word| words.contains(word) || value.is_some_and(|value| value.contains(word)))
        };
        let names = [["先手", "下手", "先番", "▲", "☗"], ["後手", "上手", "後番", "△", "☖"]];
        let named = Color::ALL.map(|color| mentions(&names[color]));
        let speaks_of_turn = match value {
            Some(_) => words.ends_with('番'),
            None => self.has_diagram() || words.contains('番') || words.chars().count() < 8,
        };
        for color in Color::ALL.into_iter().filter(|&color| speaks_of_turn && named[color] && !named[!color])
        {
            self.doubtful_turn[color].get_or_insert((line, words));
        }
        let lists_pieces = |text| matches!(held(text), Some(Held::Pieces(pieces)) if !pieces.is_empty());
        let names_hand = ["持駒", "持ち駒", "手駒"].iter().any(|word| words.contains(word));
        let speaks_of_hand = match value {
            Some(value) => names_hand || (named.contains(&true) && lists_pieces(value)),
            None => lists_pieces(words) || (names_hand && (self.has_diagram() || words.chars().count() < 24)),
        };
        self.doubtful_hand = self.doubtful_hand.or(speaks_of_hand.then_some((line, words)));
    }

    /// Refuses a header that stops short. Any move or heading below it shows that it does not.
    pub fn check_whole(&self, has_body: bool) -> Result<(), Fault> {
        let has_hand = |color| self.hands.iter().any(|&(_, holder, _)| holder == color);
        let holds_pieces = self.hands.iter().any(|(_, _, held)| *held != Held::Pieces(Vec::new()));
        match self.rows.first() {
            Some((_, first)) if self.rows.len() < first.len() => {
                Err(Fault::CutOff("inside the board diagram"))
            }
            None if holds_pieces || (!has_body && !self.hands.is_empty()) => {
                Err(Fault::CutOff("before the board diagram"))
            }
            Some(_) if !has_body && has_hand(Color::White) && !has_hand(Color::Black) => {
                Err(Fault::CutOff("before Black's hand"))
            }
            _ => Ok(()),
        }
    }

    /// The start. Where no line gives the turn, the game's `first` move may tell it.
    pub fn position(&self, first: Option<WrittenMove>, hints: Hints) -> Result<Position, ReadError> {
        let (named_at, name) = self.handicap.map_or((None, ""), |(line, name)| (Some(line), name));
        let named = NamedStart::read(name);
        let Some(&(diagram_at, _)) = self.rows.first() else {
            let named = named.ok_or_else(|| Fault::Handicap(name.to_owned()).at(named_at))?;
            return named
                .position(self.turn.unwrap_or(named.mover()), hints)
                .map_err(|fault| fault.at(named_at));
        };
        if let Some((line, words)) = self.doubtful_hand {
            return Err(Fault::Doubtful {
                text: words.to_owned(),
                what: "a hand",
                example: "先手の持駒：金二",
            }
            .at(line));
        }
        let layout = self.layout()?;
        let variant = named.unwrap_or(NamedStart::Even).variant(hints).map_err(|fault| fault.at(named_at))?;
        let position = |mover| layout.position(variant, mover).map_err(|fault| fault.at(diagram_at));
        if let Some(mover) = self.turn.or(self.moves_before.and_then(|(_, last)| Some(!last?))) {
            return position(mover);
        }
        let usual = match named.filter(|_| !name.is_empty()) {
            Some(named) => named.mover(),
            None if self.has_giver => Color::White,
            None => Color::Black,
        };
        let opens = |mover| {
            first.is_some_and(|first| position(mover).is_ok_and(|start| first.resolve(&start, None).is_ok()))
        };
        match (opens(usual), opens(!usual), self.doubtful_turn[!usual]) {
            (false, true, _) => position(!usual),
            (one, other, Some((line, words))) if one == other && (one || first.is_none()) => {
                Err(Fault::Doubtful {
                    text: words.to_owned(), what: "the side to move", example: "後手番"
                }
                .at(line))
            }
            _ => position(usual),
        }
    }

    fn layout(&self) -> Result<Layout, ReadError> {
        let size = self.rows.len() as u8;
        let mut layout = Layout::empty(size);
        for (&(line, cells), rank) in self.rows.iter().zip(0..) {
            for (cell, file) in cells.iter().zip((0..size).rev()) {
                cell.map_or(Ok(()), |piece| layout.put(Square::new(file, rank), piece))
                    .map_err(|fault| fault.at(line))?;
            }
        }
        for (line, color, held) in &self.hands {
            add_hand(&mut layout, *color, held).map_err(|fault| fault.at(*line))?;
        }
        Ok(layout)
    }
}

/// A hand may take several lines. A kind in two of them could be more pieces, or the same again.
fn add_hand(layout: &mut Layout, color: Color, held: &Held) -> Result<(), Fault> {
    match held {
        Held::Rest => layout.give_rest(color),
        Held::Pieces(pieces) if pieces.iter().any(|&(kind, _)| kind == Kind::King) => Err(Fault::KingInHand),
        Held::Pieces(pieces) if pieces.iter().any(|&(kind, _)| layout.holds(color, kind)) => {
            Err(Fault::Twice("a kind of piece in this hand"))
        }
        Held::Pieces(pieces) => {
            pieces.iter().try_for_each(|&(kind, count)| layout.hold(color, kind, count.into()))
        }
    }
}

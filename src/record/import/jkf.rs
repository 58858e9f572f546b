//! Reading JKF, the JSON form of a Kakinoki record. The types below are its grammar.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::draft::Draft;
use super::error::{Fault, ReadError};
use super::kif_grammar::{Key, key};
use super::start::{Hints, Layout, NamedStart};
use crate::notation::tokens::numbered_square;
use crate::notation::written::{Promotion, Source, WrittenMove};
use crate::position::Position;
use crate::record::model::Record;
use crate::record::terminal::Terminal;
use crate::record::tree::MAX_DEPTH;
use crate::record::words::{JKF_PRESETS, JKF_RELATIVES, kind_of_csa_code};
use crate::types::{Color, Piece, Square};

#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Document<'a> {
    #[serde(default, deserialize_with = "pairs")]
    header: Vec<(String, String)>,
    initial: Option<Initial>,
    #[serde(borrow)]
    moves: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
struct Initial {
    preset: Option<String>,
    data: Option<State>,
}

#[derive(Deserialize)]
struct State {
    color: Option<usize>,
    /// By file, then by rank.
    #[serde(default)]
    board: Vec<Vec<Option<Cell>>>,
    #[serde(default)]
    hands: [BTreeMap<String, u64>; 2],
}

#[derive(Deserialize)]
struct Cell {
    color: Option<usize>,
    kind: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an entry of JKF's moves")]
struct Entry<'a> {
    #[serde(rename = "move")]
    step: Option<Step>,
    special: Option<String>,
    comments: Option<Vec<String>>,
    time: Option<Clocks>,
    /// Read one by one, so that no depth overflows the stack.
    #[serde(borrow)]
    forks: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct Step {
    color: Option<usize>,
    from: Option<Place>,
    to: Option<Place>,
    same: Option<bool>,
    piece: String,
    promote: Option<bool>,
    relative: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Place {
    x: u64,
    y: u64,
}

#[derive(Deserialize)]
struct Clocks {
    now: Time,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Time {
    h: u32,
    m: u32,
    s: u32,
}

/// An object's entries in their order, with any value as text.
fn pairs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, String)>, D::Error> {
    struct Pairs;
    impl<'de> Visitor<'de> for Pairs {
        type Value = Vec<(String, String)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a header")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut pairs = Vec::new();
            while let Some((key, value)) = map.next_entry::<String, Option<Value>>()? {
                pairs.extend(
                    value.map(|value| (key, value.as_str().map_or_else(|| value.to_string(), str::to_owned))),
                );
            }
            Ok(pairs)
        }
    }
    deserializer.deserialize_map(Pairs)
}

fn unreadable(error: serde_json::Error) -> ReadError {
    Fault::Unreadable(format!("as JKF, {error}")).at(None)
}

pub(super) fn read(text: &str, hints: Hints) -> Result<Record, ReadError> {
    let document: Document<'_> = serde_json::from_str(text).map_err(unreadable)?;
    let mut draft = Draft::new(start(&document, hints).map_err(|fault| fault.at(None))?);
    for (name, value) in &document.header {
        match key(name) {
            Key::Name(color, _) => draft.set_name(None, color, value),
            Key::Handicap => {}
            _ => draft.add_tag(name, value),
        }
    }
    // A record made from KI2 may give no move's source. In any other, a move without one is a drop.
    let gives_sources = document.moves.iter().flat_map(|entry| &entry.step).any(|step| step.from.is_some());
    add_line(&mut draft, &document.moves, gives_sources, 0)?;
    draft.finish()
}

fn start(document: &Document<'_>, hints: Hints) -> Result<Position, Fault> {
    let preset = document.initial.as_ref().and_then(|initial| initial.preset.as_deref());
    let preset =
        preset.map(|code| JKF_PRESETS.iter().find(|preset| preset.0 == code).map_or(code, |preset| preset.1));
    let headed = document.header.iter().find(|(name, _)| key(name) == Key::Handicap);
    let name = preset.or(headed.map(|(_, value)| value.trim())).unwrap_or_default();
    let first_move = document.moves.iter().find_map(|entry| entry.step.as_ref());
    let mover =
        |stated: Option<usize>| stated.or(first_move.and_then(|step| step.color)).map(side).transpose();
    match document.initial.as_ref().and_then(|initial| initial.data.as_ref()) {
        Some(state) => {
            let mover = mover(state.color)?.unwrap_or(Color::Black);
            state.layout()?.position(NamedStart::Even.variant(hints)?, mover)
        }
        None => {
            let named = NamedStart::read(name).ok_or_else(|| Fault::Handicap(name.to_owned()))?;
            named.position(named.mover(), hints)
        }
    }
}

fn side(number: usize) -> Result<Color, Fault> {
    Color::ALL.get(number).copied().ok_or_else(|| Fault::malformed(&number.to_string(), "a side, 0 or 1"))
}

impl State {
    fn layout(&self) -> Result<Layout, Fault> {
        let mut layout = Layout::empty(9);
        let kind = |code: &str| kind_of_csa_code(code).ok_or_else(|| Fault::malformed(code, "a piece"));
        for (color, hand) in Color::ALL.into_iter().zip(&self.hands) {
            for (code, &count) in hand.iter().filter(|&(_, &count)| count > 0) {
                layout.hold(color, kind(code)?, count)?;
            }
        }
        if self.board.len() != 9 || self.board.iter().any(|file| file.len() != 9) {
            return Err(Fault::Unreadable("its board is not nine files of nine squares".to_owned()));
        }
        for (cell, square) in self.board.iter().flatten().zip((0..Square::COUNT).map(Square::from_index)) {
            match cell.as_ref().map(|cell| (cell.color, &cell.kind)) {
                Some((Some(color), Some(code))) => {
                    layout.put(square, Piece::new(side(color)?, kind(code)?))?
                }
                Some((None, None)) | None => {}
                Some(_) => {
                    return Err(Fault::Unreadable(format!(
                        "the piece on {square} lacks its color or its kind"
                    )));
                }
            }
        }
        Ok(layout)
    }
}

/// Adds a line's entries, and then its forks. `depth` is the number of forks that it lies within.
fn add_line(
    draft: &mut Draft,
    entries: &[Entry<'_>],
    gives_sources: bool,
    depth: usize,
) -> Result<(), ReadError> {
    let mut branches = Vec::new();
    for entry in entries {
        if !draft.is_broken() {
            branches.extend(entry.forks.iter().flatten().rev().map(|fork| (draft.length(), fork)));
        }
        add_entry(draft, entry, gives_sources)?;
    }
    for (after, fork) in branches.into_iter().rev() {
        draft.branch(None, Some(after))?;
        match serde_json::from_str::<Vec<Entry<'_>>>(fork.get()) {
            _ if depth == MAX_DEPTH => draft.fail(Fault::TooDeep.at(None))?,
            Ok(entries) => add_line(draft, &entries, gives_sources, depth + 1)?,
            Err(error) => draft.fail(unreadable(error))?,
        }
    }
    Ok(())
}

fn add_entry(draft: &mut Draft, entry: &Entry<'_>, gives_sources: bool) -> Result<(), ReadError> {
    let seconds = |&Time { h, m, s }| (u64::from(h) * 60 + u64::from(m)) * 60 + u64::from(s);
    let time_ms = entry.time.as_ref().map(|clocks| seconds(&clocks.now) * 1000);
    match entry.step.as_ref().map(|step| (step, step.written(gives_sources))) {
        Some((_, Some(written))) => {
            let text = WrittenMove { side: None, ..written };
            draft.play(None, text, |position, previous| written.resolve(position, previous))?;
            draft.set_time(time_ms);
        }
        Some((step, None)) => {
            let cause = "its piece or squares are not valid".to_owned();
            draft.fail_move(
                Fault::Move { number: draft.length() + 1, text: step.piece.clone(), cause }.at(None),
            )?;
        }
        None => {}
    }
    if let Some(word) = &entry.special {
        match Terminal::from_csa(word).or(Terminal::from_kif(word)) {
            Some(terminal) => draft.close(None, terminal.ending(draft.position().side_to_move())),
            None => draft.close_unknown(None, word),
        }
        draft.set_time(time_ms.filter(|_| entry.step.is_none()));
    }
    let lines = entry.comments.iter().flatten().flat_map(|comment| comment.split('\n'));
    draft.note().comments.extend(lines.map(|line| line.trim_end().to_owned()));
    Ok(())
}

impl Step {
    fn written(&self, gives_sources: bool) -> Option<WrittenMove> {
        let locate = |place: Place| numbered_square(place.x, place.y);
        let relative = self.relative.as_deref().unwrap_or_default();
        let word = |choices: &[(char, char)]| {
            choices.iter().find(|pair| relative.contains(pair.0)).map(|pair| pair.1)
        };
        let (flank, motion) = (word(&JKF_RELATIVES[..3]), word(&JKF_RELATIVES[3..6]));
        let source = match self.from {
            Some(Place { x: 0, y: 0 }) => Source::Hand,
            Some(place) => Source::Board(locate(place)?),
            None if relative == "H" || (gives_sources && relative.is_empty()) => Source::Hand,
            None => Source::Described { flank, motion },
        };
        Some(WrittenMove {
            side: self.color.map(side).transpose().ok()?,
            source,
            to: match self.to {
                Some(place) => Some(locate(place)?),
                None => self.same.filter(|&same| same).map(|_| None)?,
            },
            kind: kind_of_csa_code(&self.piece)?,
            promotion: if self.promote == Some(true) { Promotion::Yes } else { Promotion::No },
        })
    }
}

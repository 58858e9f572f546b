//! Sorting the entries of JKF, the JSON form of a Kakinoki record.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value, json};

use super::Draft;
use super::claim::{Claim, Source, square};
use super::guard::{self, Dialect};
use crate::position::Position;
use crate::record::ending::Terminal;
use crate::record::error::{Fault, ReadError};
use crate::record::input::Allowance;
use crate::record::words::{kind_of_csa_code, strip_kif_side};
use crate::record::{Hints, Record};
use crate::types::{Color, Kind, Square};

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    header: Map<String, Value>,
    initial: Option<Value>,
    moves: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(expecting = "an entry of JKF's moves")]
struct Entry {
    #[serde(rename = "move")]
    step: Option<Step>,
    special: Option<String>,
    #[serde(default)]
    comments: Vec<String>,
    time: Option<Clocks>,
    /// Skipped without recursion, however deep they nest.
    #[serde(default)]
    forks: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Step {
    color: Option<usize>,
    from: Option<Place>,
    to: Option<Place>,
    #[serde(default)]
    same: bool,
    piece: String,
    promote: Option<bool>,
}

#[derive(Clone, Copy, Deserialize)]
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

pub(in crate::record) fn read(text: &str, hints: Hints) -> Result<Record, ReadError> {
    Allowance::default().spend(text)?;
    let document: Document = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        if error.is_eof() {
            Fault::CutOff("inside the JSON").at(error.line())
        } else {
            Fault::Unreadable(format!("as JKF, {error}")).into()
        }
    })?;
    let start = guard::adopt(&start(document.initial)?, None, hints)?;
    let mut draft = Draft::new();
    for (key, value) in &document.header {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match strip_kif_side(key) {
            Some((color, "")) => draft.set_name(color, &value),
            _ if key == "手合割" => {}
            _ => draft.add_tag(key, &value),
        }
    }
    for entry in document.moves {
        add_entry(&mut draft, entry, start.side_to_move())?;
    }
    draft.finish(start, Dialect::Jkf)
}

fn start(initial: Option<Value>) -> Result<Position, Fault> {
    let Some(initial) = initial else { return guard::start("{}", Dialect::Jkf) };
    if initial["preset"] == "OTHER" && initial["data"].is_null() {
        return Err(Fault::Handicap("OTHER".to_owned()));
    }
    let files = initial["data"]["board"].as_array().into_iter().flatten();
    let mut cells = files.filter_map(Value::as_array).flatten();
    if let Some(cell) = cells.find(|cell| cell["color"].is_u64() != cell["kind"].is_string()) {
        return Err(Fault::malformed(&cell.to_string(), "a square of the board"));
    }
    let hands = initial["data"]["hands"].as_array().into_iter().flatten();
    for (code, count) in hands.filter_map(Value::as_object).flatten().filter(|&(_, count)| count != 0) {
        match (kind_of_csa_code(code), count.as_u64()) {
            (Some(Kind::King), _) => return Err(Fault::KingInHand),
            (Some(kind), Some(..=18)) if !kind.is_promoted() => {}
            _ => return Err(Fault::malformed(&format!("{code}: {count}"), "a count of held pieces")),
        }
    }
    guard::start(&json!({ "initial": initial }).to_string(), Dialect::Jkf)
}

fn add_entry(draft: &mut Draft, entry: Entry, first_mover: Color) -> Result<(), Fault> {
    draft.has_variations |= !entry.forks.is_empty();
    if let Some(step) = entry.step {
        let number = draft.moves.len() + 1;
        let mover = if number % 2 == 1 { first_mover } else { !first_mover };
        let previous = draft.moves.last().map(|written| written.claim.to);
        let cause = "its piece or squares are not valid".to_owned();
        let claim = step.claim(mover, previous).ok_or(Fault::Move { number, text: step.piece, cause })?;
        draft.add_move(None, &claim.japanese(), claim)?;
        let seconds = |Time { h, m, s }| (u64::from(h) * 60 + u64::from(m)) * 60 + u64::from(s);
        draft.note().time_ms = entry.time.map(|clocks| seconds(clocks.now) * 1000);
    } else if let Some(word) = entry.special {
        let terminal = Terminal::from_csa(&word).or(Terminal::from_kif(&word));
        draft.terminal = Some(terminal.ok_or(Fault::malformed(&word, "a result"))?);
    }
    draft
        .note()
        .comments
        .extend(entry.comments.iter().flat_map(|comment| comment.lines().map(str::to_owned)));
    Ok(())
}

impl Step {
    fn claim(&self, mover: Color, previous: Option<Square>) -> Option<Claim> {
        let locate = |place: Place| square(place.x, place.y);
        Some(Claim {
            side: Some(self.color.map_or(Some(mover), |index| Color::ALL.get(index).copied())?),
            source: self.from.map_or(Some(Source::Hand), |place| locate(place).map(Source::Board))?,
            to: self.to.map_or(previous.filter(|_| self.same), locate)?,
            kind: kind_of_csa_code(&self.piece)?,
            names_result: false,
            promotes: self.promote == Some(true),
        })
    }
}

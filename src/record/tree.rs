//! What a record holds besides its main line's moves: notes, and variations that have notes too.

use std::iter;

use serde::{Deserialize, Serialize};

use super::ending::Ending;
use crate::position::Position;
use crate::search::Score;
use crate::types::Move;

/// How deep variations may lie within variations. It makes recursion over them safe.
pub(crate) const MAX_DEPTH: usize = 100;

/// What a record holds about the start, a move, or the entry that closes a line of moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Note {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// Lines that programs do not show: `#` in KIF, and `'` without a star in CSA.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub asides: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bookmarks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// What the mover thought the position worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    /// What could have been played in place of this entry.
    #[serde(skip)]
    pub variations: Vec<Variation>,
}

/// A line of legal moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Variation {
    pub steps: Vec<(Move, Note)>,
    /// The note of the entry that closes the line, if it has one.
    pub closing: Option<Note>,
    pub ending: Option<Ending>,
}

/// Where an entry of a line stands.
#[derive(Clone, Debug)]
pub(super) struct Place {
    /// Before the entry.
    pub position: Position,
    pub previous: Option<Move>,
    /// The number of moves from the record's start.
    pub played: usize,
    /// The time that each side has used so far.
    pub totals_ms: [u64; 2],
}

/// A line as a writer meets it.
pub(super) struct Visit<'a> {
    pub line: &'a Variation,
    /// One for each move, then one for the closing entry.
    pub places: &'a [Place],
    /// Whether another variation follows that begins at the same place.
    pub has_sibling: bool,
}

impl Note {
    pub fn is_empty(&self) -> bool {
        *self == Note::default()
    }
}

impl Place {
    pub fn start(position: &Position) -> Place {
        Place { position: position.clone(), previous: None, played: 0, totals_ms: [0; 2] }
    }

    /// The mover's total after an entry that took `time_ms`.
    pub fn total_ms(&self, time_ms: Option<u64>) -> u64 {
        self.totals_ms[self.position.side_to_move()].saturating_add(time_ms.unwrap_or(0))
    }

    fn after(&self, mv: Move, note: &Note) -> Place {
        let mut totals_ms = self.totals_ms;
        totals_ms[self.position.side_to_move()] = self.total_ms(note.time_ms);
        Place { position: self.position.after(mv), previous: Some(mv), played: self.played + 1, totals_ms }
    }
}

impl Variation {
    /// Those of the moves, then that of the closing entry.
    pub(super) fn notes(&self) -> impl Iterator<Item = &Note> {
        self.steps.iter().map(|(_, note)| note).chain(&self.closing)
    }

    /// One for each move, then one for the closing entry.
    pub(super) fn places(&self, from: &Place) -> Vec<Place> {
        let mut steps = self.steps.iter();
        let next = |place: &Place| steps.next().map(|(mv, note)| place.after(*mv, note));
        iter::successors(Some(from.clone()), next).collect()
    }

    /// Visits this line and all within it in the order of KIF: a line, then its variations from the
    /// last branch to the first. Each then belongs to the latest line that passes its branch.
    pub(super) fn walk(&self, from: &Place, has_sibling: bool, visit: &mut impl FnMut(Visit<'_>)) {
        let places = self.places(from);
        visit(Visit { line: self, places: &places, has_sibling });
        for (note, place) in self.notes().zip(&places).collect::<Vec<_>>().into_iter().rev() {
            for (variation, number) in note.variations.iter().zip(1..) {
                variation.walk(place, number < note.variations.len(), visit);
            }
        }
    }
}

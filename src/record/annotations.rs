//! Tags, notes and variations as JSON lines store them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ending::Ending;
use super::model::Record;
use super::tree::{Note, Place, Visit};
use crate::types::Move;

/// What records of people's games hold besides the moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Annotations {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<(String, String)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub notes: StoredNotes,
    /// In the order of KIF. A flat list has no depth that a JSON reader could refuse.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<StoredVariation>,
}

/// By the number of the move, counted from the game's start. The start has 0, and the closing entry
/// the number after the last move's.
pub(super) type StoredNotes = BTreeMap<usize, Note>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredVariation {
    /// The number of moves before its first.
    pub after: usize,
    pub moves: Vec<Move>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub notes: StoredNotes,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

impl Annotations {
    pub fn of(record: &Record) -> Annotations {
        let numbered = record.notes.iter().chain([&record.closing]).enumerate().map(|(number, note)| {
            // The moves' times and scores have columns of their own.
            let is_move = (1..record.notes.len()).contains(&number);
            let time_ms = note.time_ms.filter(|_| !is_move);
            (number, Note { time_ms, score: None, variations: Vec::new(), ..note.clone() })
        });
        let notes = numbered.filter(|(_, note)| !note.is_empty()).collect();
        let mut variations = Vec::new();
        if record.has_variations() {
            let start = Place::start(record.game.start());
            record.main_line().walk(&start, false, &mut |visit| variations.push(StoredVariation::of(&visit)));
            variations.remove(0);
        }
        Annotations { tags: record.tags.clone(), notes, variations }
    }
}

impl StoredVariation {
    fn of(visit: &Visit<'_>) -> StoredVariation {
        let (line, after) = (visit.line, visit.places[0].played);
        let notes =
            (after + 1..).zip(line.notes().map(|note| Note { variations: Vec::new(), ..note.clone() }));
        StoredVariation {
            after,
            moves: line.steps.iter().map(|&(mv, _)| mv).collect(),
            // An empty note still says that the line has a closing entry.
            notes: notes
                .filter(|(number, note)| !note.is_empty() || number - after > line.steps.len())
                .collect(),
            ending: line.ending.clone(),
        }
    }
}

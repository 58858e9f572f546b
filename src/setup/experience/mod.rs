//! What set-up choices have been worth in self-play.
//!
//! A choice tells only dozens of moves later, beyond any search, and the network misjudges it.
//! `docs/setup.md` has the commands that make the tables.

mod layout;
mod royal;

use std::str::FromStr;

use crate::position::Position;
use crate::rules::Variant;
use crate::search::value::{self, Value};
use crate::types::Square;

/// What the tables say of one finished set-up.
pub(super) struct Experience {
    /// That of the side to move.
    lead: Value,
    /// The search, which sees how the two sides' choices meet, has one part in so many.
    parts: Value,
}

impl Experience {
    /// For a position that a set-up has just produced. `None` if its game has no table.
    pub fn of(position: &Position) -> Option<Experience> {
        let rules = position.rules();
        let (worth, parts): (fn(_, _) -> _, _) = match rules.placement() {
            None => (royal::worth, 4),
            Some(_) if rules.sets_up_as(Variant::FreeLayout.rules()) => (layout::worth, 2),
            Some(_) => return None,
        };
        let us = position.side_to_move();
        Some(Experience { lead: worth(position, us)? - worth(position, !us)?, parts })
    }

    /// The tables' lead, tempered by the value that a search gave the same position.
    pub fn blend(&self, searched: Value) -> Value {
        if value::is_decisive(searched) { searched } else { self.lead + (searched - self.lead) / self.parts }
    }
}

/// The rows of a table: a key, one of Black's squares, and centipawns.
fn rows<Key: FromStr>(table: &str) -> impl Iterator<Item = (Key, Square, Value)> {
    let read = |row: &str| {
        let [key, square, worth] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        let &[file, rank] = square.as_bytes() else { return None };
        Some((key.parse().ok()?, Square::from_usi(file, rank)?, worth.parse().ok()?))
    };
    table.lines().skip(1).map(move |row| read(row).expect("the table is well formed"))
}

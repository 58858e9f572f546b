//! `setup --kings`: the start of a set-up that a stock GUI can host.

use std::str::FromStr;

use anyhow::Context;

use crate::cli::source::warn;
use crate::game::{Game, with_kings};
use crate::notation::typed;
use crate::position::{Diagram, Position};
use crate::record::Record;
use crate::setup::king_is_lost;
use crate::table::Arranger;
use crate::types::{Color, Square};

/// The engine hardly ever leaves a king that would be lost if it came first.
const MAX_TRIES: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Kings {
    /// By side.
    On([Square; 2]),
    /// Where the engine has them in a set-up of its own.
    Engine,
}

impl FromStr for Kings {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Kings, &'static str> {
        let text = typed::narrow(text);
        let squares = typed::words(&text).map(typed::square).collect::<Option<Vec<_>>>();
        match squares.and_then(|squares| squares.try_into().ok()) {
            Some(squares) => Ok(Kings::On(squares)),
            None if text.eq_ignore_ascii_case("engine") => Ok(Kings::Engine),
            None => Err("give Black's square and White's, as in 5i,5a, or 'engine'"),
        }
    }
}

impl Kings {
    /// A record that begins with the kings on the board, and tells the player how to go on.
    pub fn record(self, start: &Game, arranger: Arranger) -> anyhow::Result<Record> {
        let variant = start.position().variant();
        variant.check_hostable().context("a stock GUI cannot host this set-up; try 'komagumi board'")?;
        let setup = match self {
            Kings::On(squares) => with_kings(start.position(), squares)?,
            Kings::Engine => arranged(start, arranger).context("the engine found no place for the kings")?,
        };
        if king_is_lost(&setup) {
            let second = !setup.first_mover();
            warn(&format!("nothing can shield {second}'s king there, so the set-up may end in a check"));
        }
        // Hosts count their moves from 1.
        let diagram = Diagram { move_number: 1, ..setup.as_seen_by_host().diagram() };
        let mut record = Record::new(Game::new(Position::from_valid_diagram(&diagram)));
        record.notes[0].comments = vec![
            format!("Set Komagumi's option Variant to {variant}, and play from this position."),
            format!("Komagumi の Variant を {variant} にして、この局面から対局してください。"),
        ];
        Ok(record)
    }
}

fn arranged(start: &Game, mut arranger: Arranger) -> Option<Position> {
    let kings_of = |game: Game| {
        let [black, white] = Color::ALL.map(|color| game.position().royal(color));
        with_kings(start.position(), [black?, white?]).ok()
    };
    let finished = std::iter::from_fn(|| arranger.complete(start)).take(MAX_TRIES);
    finished.filter_map(kings_of).find(|setup| !king_is_lost(setup))
}

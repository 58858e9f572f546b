//! Reading what a user opens or pastes.

use std::num::NonZeroUsize;

use serde::Deserialize;

use crate::position::Position;
use crate::record::{self, Hints, Record};
use crate::rules::Variant;
use crate::web::phrase::{Answer, Phrase};

/// What the user says about the bytes.
#[derive(Deserialize)]
pub(in crate::web) struct Import {
    variant: Option<Variant>,
    /// Which of several games, counted from 1.
    game: Option<NonZeroUsize>,
}

pub(in crate::web) enum Imported {
    One(Box<Record>),
    /// The user must choose among so many.
    Several(usize),
}

impl Import {
    /// USI text that names no game most `likely` begins at this start.
    pub fn read(self, bytes: &[u8], likely: Position) -> Answer<Imported> {
        let unreadable = |error| Phrase::failure("It cannot be read", "読み込めません", error);
        let (file, likely) = (record::decode(bytes).map_err(unreadable)?, [likely]);
        let hints = Hints { variant: self.variant, first_mover: None };
        let mut records = record::records_among(&file.text, hints, &likely);
        let chosen = records.nth(self.game.map_or(0, |number| number.get() - 1));
        let chosen =
            chosen.ok_or_else(|| Phrase::new("The file has fewer games.", "その番号の棋譜はありません。"))?;
        let mut record = chosen.map_err(unreadable)?;
        record.warnings.splice(0..0, file.warning.clone());
        Ok(match self.game.map_or_else(|| records.count(), |_| 0) {
            0 => Imported::One(Box::new(record)),
            others => Imported::Several(others + 1),
        })
    }
}

//! How a page asks for a new game.

use serde::Deserialize;

use crate::game::Game;
use crate::position::Position;
use crate::record::Record;
use crate::rules::{Handicap, Variant};
use crate::table::{Level, Terms, TimeControl};
use crate::types::{Color, Move};
use crate::web::phrase::{Answer, Phrase};

#[derive(Deserialize)]
#[serde(untagged, expecting = "a start is a known game with its first mover, or a place in a study")]
pub(in crate::web) enum Start {
    Fresh(Fresh),
    Studied { study: String, path: Vec<Move> },
}

#[derive(Deserialize)]
pub(in crate::web) struct Fresh {
    variant: Variant,
    first_mover: Color,
    handicap: Option<Handicap>,
}

impl Fresh {
    pub fn record(self) -> anyhow::Result<Record> {
        let uneven =
            self.handicap.map(|handicap| Position::with_handicap(self.variant, handicap)).transpose()?;
        Ok(Record::new(Game::new(uneven.unwrap_or_else(|| Position::start(self.variant, self.first_mover)))))
    }
}

#[derive(Deserialize)]
pub(in crate::web) struct AskedTerms {
    seating: String,
    level: u8,
    clock: Option<TimeControl>,
}

impl AskedTerms {
    pub fn checked(self) -> Answer<Terms> {
        if self.clock == Some(TimeControl::default()) {
            return Err(Phrase::new("The clock leaves no time for a move.", "持ち時間が0になっています。"));
        }
        let seating = self.seating.parse().map_err(anyhow::Error::msg)?;
        Ok(Terms {
            seating: Some(seating),
            level: Some(level(self.level)?),
            clock: self.clock,
            ..Terms::default()
        })
    }
}

pub(super) fn level(skill: u8) -> Answer<Level> {
    let most = Level::FULL.skill();
    let refusal = || Phrase::new(format!("The levels are 1 to {most}."), format!("強さは1～{most}です。"));
    Level::from_skill(skill).ok_or_else(refusal)
}

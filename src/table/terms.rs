//! What is agreed before a game: who sits where, the level, the clock and the declaration rule.

use std::fmt;
use std::str::FromStr;

use super::{Level, TimeControl};
use crate::rules::DeclarationRule;
use crate::types::Color;

/// What is `None` comes from the saved game, or else has its default.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    pub seating: Option<Seating>,
    pub level: Option<Level>,
    pub clock: Option<TimeControl>,
    pub declaration: Option<DeclarationRule>,
    /// The default of `declaration`.
    pub usual_declaration: DeclarationRule,
}

/// Where people sit. The engine takes any other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seating {
    Side(Color),
    /// Places both kings, in a game whose sides are chosen after that.
    Placer,
    /// Chooses a side, in such a game.
    Chooser,
    Both,
    Neither,
}

impl FromStr for Seating {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Seating, &'static str> {
        match text.to_lowercase().as_str() {
            "placer" => Ok(Seating::Placer),
            "chooser" => Ok(Seating::Chooser),
            "both" => Ok(Seating::Both),
            "none" => Ok(Seating::Neither),
            side => Color::from_name(side)
                .map(Seating::Side)
                .ok_or("choose black, white, both, none, placer or chooser"),
        }
    }
}

/// It prints as its name in a record, which is how a saved game remembers its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Person,
    Engine(Level),
}

const PERSON_NAME: &str = "Human";
const ENGINE_NAME: &str = "Komagumi ";
const LEVEL_WORD: &str = "level ";

impl Player {
    /// `None` for a person.
    pub fn level(self) -> Option<Level> {
        match self {
            Player::Person => None,
            Player::Engine(level) => Some(level),
        }
    }

    /// Its name for those who chose a skill, and would not know it by one of the eight level numbers.
    pub fn name_by_skill(self) -> String {
        self.level().map_or_else(|| self.to_string(), |level| format!("{ENGINE_NAME}skill {}", level.skill()))
    }

    pub(super) fn from_name(name: &str) -> Option<Player> {
        match name.strip_prefix(ENGINE_NAME) {
            Some(level) if level.starts_with(char::is_alphabetic) => {
                level.trim_start_matches(LEVEL_WORD).parse().ok().map(Player::Engine)
            }
            _ => (name == PERSON_NAME).then_some(Player::Person),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Person => f.write_str(PERSON_NAME),
            Player::Engine(level) if level.number().is_some() => {
                write!(f, "{ENGINE_NAME}{LEVEL_WORD}{level}")
            }
            Player::Engine(level) => write!(f, "{ENGINE_NAME}{level}"),
        }
    }
}

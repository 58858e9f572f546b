//! How well the engine plays at a table.

use std::fmt;
use std::str::FromStr;

use rand::prelude::*;

use crate::engine::{Engine, Skill};
use crate::game::Game;
use crate::search::{Action, Control, Limits, Score};

/// A rung of the engine's ladder. Eight of them also have a number of their own, which is what it
/// reads and prints; the others are `skill N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(Skill);

/// The skills of levels 1 to 8.
const NUMBERED: [u8; 8] = [1, 2, 5, 8, 11, 14, 17, Skill::FULL.number()];
const SKILL_WORD: &str = "skill";

impl Level {
    pub const DEFAULT: Level = Level::from_skill(NUMBERED[2]).unwrap();
    pub const FULL: Level = Level(Skill::FULL);

    pub const fn from_skill(number: u8) -> Option<Level> {
        match Skill::new(number) {
            Some(skill) => Some(Level(skill)),
            None => None,
        }
    }

    pub fn skill(self) -> u8 {
        self.0.number()
    }

    /// From 1 to 8, if it has one.
    pub fn number(self) -> Option<usize> {
        NUMBERED.iter().position(|&skill| skill == self.skill()).map(|index| index + 1)
    }

    /// The engine's action at this level, within the time that `limits` give, and its best line's score.
    pub(super) fn decide(
        self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
        rng: &mut StdRng,
    ) -> (Action, Score) {
        engine.set_seed(rng.random_range(1..u64::MAX));
        engine.set_skill(self.0);
        let decision = engine.search(game, limits, control, |_| {});
        (decision.action, decision.lines[0].score)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            Some(number) => number.fmt(f),
            None => write!(f, "{SKILL_WORD} {}", self.0),
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Level, String> {
        let text = text.to_lowercase();
        if let Some(number) = text.strip_prefix(SKILL_WORD) {
            let level = number.trim().parse().ok().and_then(Level::from_skill);
            return level
                .ok_or_else(|| format!("choose a skill from 1 (beginner) to {} (full)", Skill::FULL));
        }
        let number = match text.as_str() {
            "beginner" => Some(1),
            "full" => Some(NUMBERED.len()),
            number => number.parse().ok(),
        };
        let level = number.and_then(|number| Level::from_skill(*NUMBERED.get(number.checked_sub(1)?)?));
        level.ok_or_else(|| format!("choose a level from 1 (beginner) to {} (full)", Level::FULL))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rung_is_read_as_it_is_printed() {
        let levels = Vec::from_iter((0..=u8::MAX).filter_map(Level::from_skill));
        assert_eq!(levels.len(), 20);
        assert!(levels.iter().all(|level| level.to_string().parse() == Ok(*level)));
        assert_eq!(["1", "8", "Skill 8"].map(|text| text.parse::<Level>().unwrap().skill()), [1, 20, 8]);
        assert!(["0", "9", "skill 21", "skill"].iter().all(|text| text.parse::<Level>().is_err()));
    }
}

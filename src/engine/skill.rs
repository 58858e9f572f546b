//! Playing at less than full strength, in the ways in which people do.
//!
//! A weaker rung looks less far ahead, judges more by material alone, and overlooks some of its own
//! moves. Every rung still follows the captures to their end, so it seldom gives a piece away.

use std::fmt;

use rand::prelude::*;

use crate::eval::Blur;
use crate::game::Game;
use crate::search::Limits;
use crate::setup::Random;
use crate::types::Move;

/// From 1, for someone who has just learned the moves, to [`Skill::FULL`]. It prints as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skill(u8);

/// What holds the engine back.
#[derive(Clone, Copy)]
pub(super) struct Rung {
    /// No iteration starts after so many nodes.
    pub nodes: u64,
    /// The percentage of its moves that it thinks of.
    attention: u32,
    insight: i32,
    whim: i32,
}

/// docs/levels.md has their strengths.
const RUNGS: [Rung; 19] = {
    const fn rung(nodes: u64, attention: u32, insight: i32, whim: i32) -> Rung {
        Rung { nodes, attention, insight, whim }
    }
    [
        rung(0, 48, 0, 100),
        rung(0, 61, 2, 100),
        rung(0, 70, 6, 100),
        rung(0, 78, 11, 100),
        rung(0, 87, 18, 100),
        rung(0, 97, 29, 100),
        rung(60, 100, 40, 100),
        rung(110, 100, 48, 100),
        rung(150, 100, 54, 97),
        rung(205, 100, 61, 88),
        rung(290, 100, 69, 82),
        rung(390, 100, 78, 73),
        rung(600, 100, 91, 60),
        rung(970, 100, 99, 46),
        rung(1400, 100, 100, 39),
        rung(2050, 100, 100, 33),
        rung(3050, 100, 100, 25),
        rung(4700, 100, 100, 21),
        rung(7200, 100, 100, 16),
    ]
};

/// A set-up move gets this many nodes, and so many times those of a move of play.
const SETUP_NODES: u64 = 1000;
const SETUP_FACTOR: u64 = 8;

impl Skill {
    pub const FULL: Skill = Skill(RUNGS.len() as u8 + 1);

    pub const fn new(number: u8) -> Option<Skill> {
        if 1 <= number && number <= Skill::FULL.0 { Some(Skill(number)) } else { None }
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    /// `None` at full strength.
    pub(super) fn rung(self) -> Option<Rung> {
        RUNGS.get(usize::from(self.0) - 1).copied()
    }
}

impl Rung {
    pub fn blur(&self, seed: u64) -> Blur {
        Blur { insight: self.insight, whim: self.whim, seed }
    }

    /// Narrows the limits of a search of the game's position.
    pub fn restrain(&self, limits: &mut Limits, game: &Game, random: &mut Random) {
        if game.position().in_setup() {
            let most = SETUP_NODES + SETUP_FACTOR * self.nodes;
            limits.nodes = Some(limits.nodes.map_or(most, |nodes| nodes.min(most)));
        } else if limits.search_moves.is_empty() && self.attention < 100 {
            // Anyone thinks of taking the piece that has just moved.
            let answers = |mv: Move| game.moves().last().is_some_and(|last| last.to() == mv.to());
            limits.search_moves = game.position().legal_moves();
            limits.search_moves.retain(|&mv| answers(mv) || random.random_ratio(self.attention, 100));
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

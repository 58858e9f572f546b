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
        rung(0, 35, 0, 100),
        rung(0, 55, 0, 100),
        rung(0, 70, 5, 100),
        rung(0, 80, 12, 100),
        rung(0, 90, 20, 100),
        rung(0, 100, 30, 100),
        rung(60, 100, 40, 100),
        rung(120, 100, 50, 100),
        rung(200, 100, 60, 90),
        rung(300, 100, 70, 80),
        rung(400, 100, 80, 70),
        rung(550, 100, 90, 60),
        rung(800, 100, 100, 50),
        rung(1200, 100, 100, 40),
        rung(1900, 100, 100, 30),
        rung(3000, 100, 100, 25),
        rung(4800, 100, 100, 20),
        rung(7500, 100, 100, 15),
        rung(12_000, 100, 100, 10),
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

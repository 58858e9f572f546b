//! Finishing a set-up in a different way each time.

use std::collections::HashSet;

use rand::prelude::*;

use crate::engine::Engine;
use crate::game::Game;
use crate::search::{Action, Control, Limits};
use crate::setup::Random;
use crate::types::Move;

/// After so many set-ups in a row that one side has already lost, the next would be no better.
const MAX_LOST_SETUPS: u32 = 20;

pub(crate) struct Arranger<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    random: Random,
    /// The keys of the positions that lead to no new set-up.
    used_up: HashSet<u64>,
}

impl<'a> Arranger<'a> {
    /// Without a `seed`, the set-ups differ from run to run.
    pub fn new(engine: &'a mut Engine, limits: Limits, seed: Option<u64>) -> Arranger<'a> {
        let seed = seed.unwrap_or_else(rand::random);
        Arranger { engine, limits, random: Random::seed_from_u64(seed), used_up: HashSet::new() }
    }

    /// `start` with its set-up finished, playable, and unlike every earlier one. Any moves of play are
    /// left out. `None` once there is no other.
    pub fn complete(&mut self, start: &Game) -> Option<Game> {
        let start = start.truncated(start.steps().take_while(|(position, _)| position.in_setup()).count());
        let mut lost = 0;
        while lost < MAX_LOST_SETUPS && !self.used_up.contains(&start.position().key()) {
            let mut game = start.clone();
            while let Some(mv) = self.next_move(&game) {
                game.play_legal(mv);
            }
            self.used_up.insert(game.position().key());
            match (game.position().in_setup(), game.outcome()) {
                (true, _) => {}
                (false, Some(_)) => lost += 1,
                (false, None) => return Some(game),
            }
        }
        None
    }

    /// The engine's choice among the set-up moves that may still lead to something new.
    fn next_move(&mut self, game: &Game) -> Option<Move> {
        let position = game.position();
        let legal = position.in_setup().then(|| position.legal_moves())?;
        let mut open = legal.clone();
        open.retain(|&mv| !self.used_up.contains(&position.after(mv).key()));
        if open.len() <= 1 {
            return open.pop();
        }
        // Left to itself, the engine need not value every move.
        self.limits.search_moves = if open == legal { Vec::new() } else { open };
        self.engine.set_seed(self.random.random_range(1..u64::MAX));
        match self.engine.search(game, &self.limits, &Control::new(), |_| {}).action {
            Action::Play(mv) => Some(mv),
            Action::Declare | Action::Resign => None,
        }
    }
}

//! Playing one game against itself.

use std::collections::TryReserveError;
use std::sync::Arc;
use std::time::Duration;

use rand::prelude::*;

use super::data::PlayedGame;
use super::opening::{self, Setups};
use crate::eval::nnue::Network;
use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::search::value::{self, Value};
use crate::search::{Budget, Context, Control, Limits, Searcher, Table, Worker};
use crate::setup::Random;
use crate::types::Color;

/// A game still undecided after so many searched moves is a draw.
const MAX_SEARCHED_MOVES: usize = 360;
/// A game is won once the sides have agreed on at least this score for [`AGREED_PLIES`].
const WINNING_SCORE: Value = 3000;
const AGREED_PLIES: usize = 4;

/// All that decides a run's games, besides the evaluation.
pub(crate) struct Recipe {
    pub seed: u64,
    /// No iteration starts after this many nodes.
    pub nodes: u64,
    /// The games take these in turn.
    pub variants: Vec<Variant>,
    /// A game begins with one of these, if any is of its variant.
    pub setups: Setups,
}

/// One thread's means of playing.
pub(crate) struct Player {
    worker: Worker,
    table: Table,
}

impl Player {
    pub fn new(network: Option<Arc<Network>>, recipe: &Recipe) -> Result<Player, TryReserveError> {
        // Small enough to stay in the CPU's cache at low node counts.
        let megabytes = (recipe.nodes / 4000).clamp(1, 256) as usize;
        Ok(Player { worker: Worker::new(network), table: Table::new(megabytes)? })
    }

    /// Plays the game of this number, which is the same whichever thread or machine plays it.
    pub fn play(&mut self, recipe: &Recipe, number: u32) -> PlayedGame {
        self.worker.forget();
        self.table.clear();
        let mut random =
            Random::seed_from_u64(Random::seed_from_u64(recipe.seed).next_u64() ^ u64::from(number));
        let variant = recipe.variants[number as usize % recipe.variants.len()];
        let mut game = recipe.setups.draw(variant, &mut random).unwrap_or_else(|| {
            let start = Game::new(Position::start(variant, Color::ALL[usize::from(random.random::<bool>())]));
            self.with_searcher(&start, |searcher| opening::set_up(start.position(), searcher, &mut random))
        });
        opening::play_random_moves(&mut game, recipe.setups.has(variant), &mut random);
        let first_mover = game.start().side_to_move();
        let opening = game.moves().to_vec();

        let mut moves = Vec::new();
        let winner = loop {
            let us = game.position().side_to_move();
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            } else if game.can_declare() {
                break Some(us);
            } else if moves.len() == MAX_SEARCHED_MOVES {
                break None;
            }
            let (mv, value) = self.with_searcher(&game, |searcher| searcher.skim(recipe.nodes));
            moves.push((mv, value as i16));
            let sign = value.signum();
            let recent = moves.iter().rev().zip([sign, -sign].into_iter().cycle());
            let agreed = recent.take_while(|&(&(_, score), sign)| Value::from(score) * sign >= WINNING_SCORE);
            if value::plies_to_mate(value).is_some() || agreed.count() >= AGREED_PLIES {
                break Some(if sign > 0 { us } else { !us });
            }
            game.play_legal(mv);
        };
        PlayedGame { seed: recipe.seed, number, variant, first_mover, winner, opening, moves }
    }

    fn with_searcher<T>(&mut self, game: &Game, work: impl FnOnce(&mut Searcher) -> T) -> T {
        self.table.begin_search();
        let budget = Budget::new(game, &Limits::default(), &Control::new(), Duration::ZERO);
        work(&mut Searcher::new(Context { game, table: &self.table, budget: &budget }, &mut self.worker))
    }
}

//! Teaching the policy which quiet moves the search has chosen.

use rand::prelude::*;

use super::played::PlayedGame;
use crate::eval::policy::{CLASSES, LOGIT_ONE, MAX_WEIGHT, Policy, ROWS, Signs, Survey};
use crate::movegen::declines_free_promotion;
use crate::position::Position;
use crate::search::value;
use crate::setup::Random;
use crate::types::{Move, Square};

/// The policy is small, and more games teach it little.
const MOST_GAMES: usize = 20_000;
/// The rate at the first game. It falls evenly to nothing.
const RATE: f32 = 0.02;

/// `base`, after a step of softmax regression for each quiet move of some of `games`.
pub(super) fn fit(base: &Policy, games: &[PlayedGame], random: &mut Random) -> Policy {
    let mut weights = Weights(
        base.0.iter().map(|column| column.map(|weight| f32::from(weight) / LOGIT_ONE as f32)).collect(),
    );
    let mut games: Vec<&PlayedGame> = games.iter().collect();
    games.shuffle(random);
    games.truncate(MOST_GAMES);
    for (index, game) in games.iter().enumerate() {
        let rate = RATE * (1.0 - index as f32 / games.len() as f32);
        let mut last_target = game.opening.last().map(|mv| mv.to());
        game.replay(|position, mv, score| {
            // A lost side's moves say little, but a mating move is worth knowing.
            if position.piece_at(mv.to()).is_none() && i32::from(score) > -value::WINNING {
                weights.step(position, last_target, mv, rate);
            }
            last_target = Some(mv.to());
        });
    }
    let rounded = |weight: f32| ((weight * LOGIT_ONE as f32).round() as i16).clamp(-MAX_WEIGHT, MAX_WEIGHT);
    let mut policy = Policy::blank();
    (0..CLASSES).for_each(|class| policy.0[class] = weights.0[class].map(rounded));
    policy
}

struct Weights(Vec<[f32; ROWS]>);

impl Weights {
    fn step(&mut self, position: &Position, last_target: Option<Square>, chosen: Move, rate: f32) {
        let survey = Survey::new(position, last_target);
        let is_rival =
            |&mv: &Move| position.piece_at(mv.to()).is_none() && !declines_free_promotion(position, mv);
        let with_odds = |mv: Move| {
            let signs = survey.signs(position, mv);
            let logit: f32 = signs.rows.iter().map(|&row| self.0[signs.class][usize::from(row)]).sum();
            (logit.min(60.0).exp(), signs)
        };
        let rivals: Vec<_> = position.move_list().iter().copied().filter(is_rival).map(with_odds).collect();
        let total: f32 = rivals.iter().map(|(odds, _)| odds).sum();
        if total > 0.0 && is_rival(&chosen) {
            let mut add = |signs: &Signs, amount: f32| {
                signs.rows.iter().for_each(|&row| self.0[signs.class][usize::from(row)] += amount);
            };
            rivals.iter().for_each(|(odds, signs)| add(signs, -rate * odds / total));
            add(&survey.signs(position, chosen), rate);
        }
    }
}

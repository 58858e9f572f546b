//! Tuning the search's parameters together, by simultaneous perturbation (SPSA).
//!
//! Each pair of games is played between two settings that lie either side of the current one, in a
//! random direction. The current one then takes a small step towards the winner. The steps shrink evenly to nothing.

use std::sync::{Arc, Mutex};

use rand::prelude::*;

use super::batch::{Batch, share};
use super::player::Player;
use super::score::half_points;
use super::selfplay::Recipe;
use super::watcher::Watcher;
use crate::eval::nnue::Network;
use crate::search::{Parameter, Tuning};
use crate::setup::Random;

/// How far the two players lie from the current setting, as a part of each parameter's range.
const REACH: f64 = 0.2;
/// How far chance alone moves a parameter in a whole run, likewise. So a longer run takes smaller steps.
const DRIFT: f64 = 0.09;
/// A shorter run than this learns too little to be let drift so far.
const FEW_PAIRS: u32 = 2000;
/// The standard deviation of a pair's lead, in half points.
const LEAD_DEVIATION: f64 = 1.4;

/// Each parameter's place in its range, from 0 to 1.
pub(crate) struct Tuner(Mutex<Vec<f64>>);

impl Tuner {
    pub fn new(mut start: Tuning) -> Tuner {
        let place = |parameter: &Parameter| {
            f64::from(*(parameter.slot)(&mut start) - parameter.least)
                / f64::from(parameter.most - parameter.least)
        };
        Tuner(Mutex::new(Tuning::PARAMETERS.iter().map(place).collect()))
    }

    pub fn current(&self) -> Tuning {
        self.displaced(|_| 0.0)
    }

    fn displaced(&self, by: impl Fn(usize) -> f64) -> Tuning {
        let mut tuning = Tuning::DEFAULT;
        let places = self.0.lock().expect("no thread panics");
        for (index, parameter) in Tuning::PARAMETERS.iter().enumerate() {
            let above_least =
                (places[index] + by(index)).clamp(0.0, 1.0) * f64::from(parameter.most - parameter.least);
            *(parameter.slot)(&mut tuning) = parameter.least + above_least.round() as i32;
        }
        tuning
    }

    /// Plays `pairs` pairs of games into `batch`.
    pub fn run(
        &self,
        pairs: u32,
        network: &Arc<Network>,
        recipe: &Recipe,
        batch: &mut Batch,
        watcher: &dyn Watcher,
    ) -> anyhow::Result<()> {
        let batch = Mutex::new(batch);
        let new_player = || Player::new(Some(network.clone()), recipe.nodes);
        let first_step = DRIFT / LEAD_DEVIATION * (3.0 / f64::from(pairs.max(FEW_PAIRS))).sqrt();
        share(
            0..pairs,
            watcher,
            || Ok((new_player()?, new_player()?)),
            |(above, below), pair| {
                let mut random = Random::seed_from_u64(recipe.seed.rotate_left(32) ^ u64::from(pair));
                let direction: Vec<f64> =
                    Tuning::PARAMETERS.iter().map(|_| if random.random() { REACH } else { -REACH }).collect();
                above.set_tuning(self.displaced(|index| direction[index]));
                below.set_tuning(self.displaced(|index| -direction[index]));
                let games = [2 * pair, 2 * pair + 1].map(|number| recipe.play_against(number, above, below));
                let lead = f64::from(games.iter().map(half_points).sum::<u32>()) - 2.0;
                let step = first_step * (1.0 - f64::from(pair) / f64::from(pairs));
                for (place, reach) in self.0.lock().expect("no thread panics").iter_mut().zip(direction) {
                    *place = (*place + step * lead * reach.signum()).clamp(0.0, 1.0);
                }
                games.into_iter().try_for_each(|game| batch.lock().expect("no thread panics").add(game))
            },
        )
    }
}

//! What a training run learns from its games, and how fast.

use rand::prelude::*;

use super::model::Parameters;
use super::samples::Blend;
use crate::eval::nnue::{BLOCK_WIDTH, Network};
use crate::setup::Random;

/// A winning chance that misses the next few moves' scores by more than this has mostly missed a tactic,
/// which is the search's to find.
const TACTICAL_ERROR: f32 = 0.08;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub width: usize,
    pub epochs: u32,
    pub rate: f32,
    pub weight_decay: f32,
    pub blend: Blend,
    /// Whether to save only as much of the change to the base network as does best on the held-out games.
    pub temper: bool,
    pub is_far_sighted: bool,
    pub seed: u64,
}

impl Settings {
    /// For learning what tells only dozens of moves later, such as the worth of a castle. A game's
    /// positions all share its luck, so the steps are short, and the held-out games are too few to temper by.
    pub fn far_sighted(self) -> Settings {
        Settings {
            epochs: 1,
            rate: self.rate / 16.0,
            weight_decay: 0.0,
            blend: Blend { lookahead: 0.99, result: 0.0 },
            temper: false,
            is_far_sighted: true,
            ..self
        }
    }

    /// A sample that misses its target by more pulls no harder. Far ahead there is no such limit, since a
    /// weakness mostly tells by a sudden collapse.
    pub(super) fn largest_error(&self) -> f32 {
        if self.is_far_sighted { 1.0 } else { TACTICAL_ERROR }
    }

    pub(super) fn first_weights(&self, base: Option<&Network>) -> Parameters {
        Parameters::initial(self.width / BLOCK_WIDTH, base, &mut Random::seed_from_u64(self.seed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::Accumulators;
    use crate::position::Position;
    use crate::rules::Variant;
    use crate::training::played::PlayedGame;
    use crate::training::samples::Corpus;
    use crate::training::trainer::Trainer;
    use crate::training::watcher::{Interrupted, Watcher};
    use crate::types::Color;

    struct Nobody;

    impl Watcher for Nobody {
        fn step(&self, _: u64, _: u64) -> Result<(), Interrupted> {
            Ok(())
        }
    }

    /// It looks level for 30 random moves, and then White has won.
    fn sudden_loss(number: u32) -> PlayedGame {
        let mut random = Random::seed_from_u64(number.into());
        let mut position = Position::start(Variant::Standard, Color::Black);
        let moves = (0..30).map_while(|_| {
            let mv = *position.move_list().choose(&mut random)?;
            position.apply(mv);
            Some((mv, 0))
        });
        PlayedGame { number, moves: moves.collect(), ..PlayedGame::of_moves(&[]) }
    }

    #[test]
    fn only_far_sighted_training_foresees_a_sudden_loss() {
        let start_value = |settings: Settings| {
            let (dir, mut corpus) = (tempfile::tempdir().unwrap(), Corpus::default());
            corpus.0.games = (0..60).map(sudden_loss).collect();
            let (settings, out) = (Settings { epochs: 30, rate: 0.01, ..settings }, dir.path().join("net"));
            Trainer::new(corpus, settings, None, &out).unwrap().finish(&Nobody).unwrap();
            Accumulators::new(Network::load(&out).unwrap())
                .evaluate(&Position::start(Variant::Standard, Color::Black))
        };
        let near = Settings {
            width: BLOCK_WIDTH,
            epochs: 1,
            rate: 0.0,
            weight_decay: 0.0,
            blend: Blend { lookahead: 0.8, result: 0.05 },
            temper: false,
            is_far_sighted: false,
            seed: 1,
        };
        let (near, far) = (start_value(near), start_value(near.far_sighted()));
        assert!(near > -200 && far < -400, "{near} and {far}");
    }
}

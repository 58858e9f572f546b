//! Static evaluation: what a position of play is worth to the side to move, in centipawns.

mod coverage;
mod handwritten;
pub(crate) mod nnue;
pub(crate) mod policy;

use std::sync::Arc;

use crate::position::Position;
use crate::types::Kind;
use nnue::{Accumulators, Network};

/// The centipawns that multiply the odds of winning by e. Networks are trained to this scale.
pub(crate) const CENTIPAWNS_PER_LOGIT: f32 = 600.0;
/// No static evaluation lies further from zero.
pub(crate) const MAX_EVALUATION: i32 = 15_000;

/// What a piece on the board is worth, unless it is royal.
#[inline]
pub(crate) const fn piece_value(kind: Kind) -> i32 {
    const VALUES: [i32; Kind::COUNT] =
        [90, 280, 340, 480, 780, 940, 560, 580, 540, 640, 500, 510, 520, 530, 1020, 1280, 560, 570];
    VALUES[kind.index()]
}

/// One thread's evaluation function.
pub(crate) enum Evaluator {
    Handwritten,
    Network(Accumulators),
}

impl Evaluator {
    /// Evaluates by `network`, or without one by the hand-written terms.
    pub fn new(network: Option<Arc<Network>>) -> Evaluator {
        network.map_or(Evaluator::Handwritten, |network| Evaluator::Network(Accumulators::new(network)))
    }

    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let value = match self {
            Evaluator::Handwritten => handwritten::evaluate(position),
            Evaluator::Network(accumulators) => accumulators.evaluate(position),
        };
        value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

//! Static evaluation: what a position of play is worth to the side to move, in centipawns.

mod area;
mod blur;
mod coverage;
mod handwritten;
pub(crate) mod nnue;
pub(crate) mod policy;

use std::sync::Arc;

use crate::position::Position;
use crate::types::Kind;
pub(crate) use blur::Blur;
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
pub(crate) struct Evaluator {
    /// `None` for the hand-written terms.
    network: Option<Accumulators>,
    pub blur: Option<Blur>,
}

impl Evaluator {
    /// Evaluates by `network`, or without one by the hand-written terms.
    pub fn new(network: Option<Arc<Network>>) -> Evaluator {
        Evaluator { network: network.map(Accumulators::new), blur: None }
    }

    #[inline]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let value = match &mut self.network {
            Some(accumulators) => accumulators.evaluate(position),
            None => handwritten::evaluate(position),
        };
        let value = self.blur.as_ref().map_or(value, |blur| blur.apply(position, value));
        value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

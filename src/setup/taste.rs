//! What keeps a secret set-up from being the same in every game.
//!
//! Any one formation can be countered, and the longer the planner thinks, the surer it is to reach
//! its one favourite. So it takes a slight liking, drawn anew for each game, for some pieces on some squares.

use rand::prelude::*;

use super::Random;
use super::stage::Formation;
use crate::types::{Kind, Square};

/// The most centipawns that one placement is liked or disliked by.
const STRENGTH: f32 = 32.0;

/// By kind and square. The default is indifferent.
#[derive(Clone, Default)]
pub(super) struct Taste(Vec<[f32; Square::COUNT]>);

impl Taste {
    pub fn draw(random: &mut Random) -> Taste {
        let by_square = |_| std::array::from_fn(|_| random.random_range(-STRENGTH..=STRENGTH));
        Taste((0..Kind::COUNT).map(by_square).collect())
    }

    pub fn favour(&self, formation: &Formation) -> f32 {
        let liking = |&(kind, square): &(Kind, Square)| Some(self.0.get(kind.index())?[square]);
        formation.placements.iter().filter_map(liking).sum()
    }
}

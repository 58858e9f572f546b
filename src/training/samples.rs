//! From games on disk to shuffled training samples, a bounded number at a time.

use std::path::PathBuf;

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::data::{DataError, PlayedGame, Reader};
use crate::eval::nnue::features::{Input, MAX_ACTIVE, active_inputs};
use crate::position::Position;
use crate::search::{Score, value};

/// One game in so many is held out, to measure the loss on games not trained on.
const HELD_OUT_EVERY: u32 = 53;

pub(super) struct Sample {
    /// As the side to move sees the position, and as the other does.
    pub inputs: [ArrayVec<Input, MAX_ACTIVE>; 2],
    /// The share of the points that the side to move should expect.
    pub target: f32,
}

/// How a position's target is made from what happened after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blend {
    /// TD(lambda): the weight of the next position's target beside this position's own score.
    pub lookahead: f32,
    /// The weight of the game's result beside that.
    pub result: f32,
}

/// A game is trained on in this many slices, far apart. Met together, its positions would teach the
/// network that game, not the game of shogi.
const SLICES: usize = 4;

/// Where a game is stored, and which slice of its positions is meant.
#[derive(Clone, Copy)]
pub(super) struct Place {
    file: usize,
    offset: u64,
    slice: usize,
}

/// The games of some files. Only their places are kept in memory.
pub(crate) struct Corpus {
    readers: Vec<Reader>,
    pub(super) training: Vec<Place>,
    pub(super) held_out: Vec<Place>,
    /// The number of scored positions.
    pub positions: u64,
}

impl Corpus {
    pub fn open(paths: &[PathBuf]) -> Result<Corpus, DataError> {
        let mut corpus =
            Corpus { readers: Vec::new(), training: Vec::new(), held_out: Vec::new(), positions: 0 };
        for (file, path) in paths.iter().enumerate() {
            let mut reader = Reader::open(path)?;
            while let (offset, Some(game)) = (reader.offset(), reader.next_game()?) {
                // By number, so that a game is held out in every round that uses its file.
                let places = if game.number % HELD_OUT_EVERY == 0 {
                    &mut corpus.held_out
                } else {
                    &mut corpus.training
                };
                places.extend((0..SLICES).map(|slice| Place { file, offset, slice }));
                corpus.positions += game.moves.len() as u64;
            }
            corpus.readers.push(reader);
        }
        Ok(corpus)
    }

    pub fn games(&self) -> usize {
        (self.training.len() + self.held_out.len()) / SLICES
    }

    /// The samples of each of these slices.
    pub(super) fn load(&mut self, places: &[Place], blend: Blend) -> Result<Vec<Vec<Sample>>, DataError> {
        let games: Vec<PlayedGame> = places
            .iter()
            .map(|place| self.readers[place.file].game_at(place.offset))
            .collect::<Result<_, _>>()?;
        let readers = &self.readers;
        let damage = |place: &Place| readers[place.file].damage_at(place.offset);
        games
            .par_iter()
            .zip(places)
            .map(|(game, place)| samples(game, place.slice, blend).ok_or_else(|| damage(place)))
            .collect()
    }
}

/// The calm positions of a slice, whose worth an evaluation can know. `None` if a move is illegal.
fn samples(game: &PlayedGame, slice: usize, blend: Blend) -> Option<Vec<Sample>> {
    let mut position = Position::start(game.variant, game.first_mover);
    for &mv in &game.opening {
        position.is_legal(mv).then(|| position.apply(mv))?;
    }
    let mut samples = Vec::with_capacity(game.moves.len().div_ceil(SLICES));
    for (ply, (&(mv, score), target)) in game.moves.iter().zip(targets(game, &position, blend)).enumerate() {
        if position.in_setup() || !position.is_legal(mv) {
            return None;
        }
        if ply % SLICES == slice
            && !position.in_check()
            && position.piece_at(mv.to()).is_none()
            && !value::is_decisive(score.into())
        {
            let us = position.side_to_move();
            samples.push(Sample {
                inputs: [active_inputs(&position, us), active_inputs(&position, !us)],
                target,
            });
        }
        position.apply(mv);
    }
    Some(samples)
}

/// One for each scored move, from `first`, the position of the first.
///
/// A shallow search's score is steady but short-sighted, and the result is far-sighted but noisy.
/// The scores of the next few moves lie in between.
fn targets(game: &PlayedGame, first: &Position, blend: Blend) -> Vec<f32> {
    let result = game.winner.map_or(0.5, |winner| f32::from(winner == first.side_to_move()));
    let mut targets = vec![0.0; game.moves.len()];
    let mut future = result;
    for (ply, &(_, score)) in game.moves.iter().enumerate().rev() {
        let turned = |share: f32| if ply % 2 == 0 { share } else { 1.0 - share };
        let own = turned(Score::Centipawns(score.into()).winning_chance() as f32);
        future = own + blend.lookahead * (future - own);
        targets[ply] = turned(future + blend.result * (result - future));
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;
    use crate::types::Color;

    fn game(moves: &[&str]) -> PlayedGame {
        let moves = moves.iter().map(|mv| (mv.parse().unwrap(), 0)).collect();
        let (variant, first_mover, winner) = (Variant::Standard, Color::Black, Some(Color::White));
        PlayedGame { seed: 0, number: 0, variant, first_mover, winner, opening: Vec::new(), moves }
    }

    const BLEND: Blend = Blend { lookahead: 0.5, result: 0.0 };

    #[test]
    fn the_result_fades_backwards_and_captures_are_skipped() {
        let game = game(&["7g7f", "3c3d", "8h2b+"]);
        let samples = (0..SLICES).flat_map(|slice| samples(&game, slice, BLEND).unwrap());
        assert_eq!(Vec::from_iter(samples.map(|sample| sample.target)), [0.4375, 0.625]);
    }

    #[test]
    fn an_illegal_move_spoils_the_game() {
        assert!(samples(&game(&["7g7f", "7f7e"]), 0, BLEND).is_none());
    }
}

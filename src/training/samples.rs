//! From games to training samples.

use std::collections::HashSet;
use std::path::PathBuf;

use multiversion::multiversion;
use rayon::prelude::*;

use super::data::{Contents, DataError};
use super::played::PlayedGame;
use crate::eval::nnue::features::{Inputs, active_inputs, phase};
use crate::position::Position;
use crate::search::{Score, value};

/// One game in so many is held out, to measure the loss on games not trained on.
const HELD_OUT_EVERY: u32 = 53;

pub(super) struct Sample {
    /// As the side to move sees the position, and as the other does.
    pub inputs: [Inputs; 2],
    pub phase: usize,
    /// The share of the points that the side to move should expect.
    pub target: f32,
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Sample {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
        fn inputs(position: &Position) -> [Inputs; 2] {
            active_inputs(position)
        }
        Sample { inputs: inputs(position), phase: phase(position), target }
    }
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
/// Its detours make further slices, of at most this many.
const DETOURS_IN_A_SLICE: usize = 20;
/// A search finds a detour this much better for the side to move than a position of a game that looks the same,
/// since the last move was mostly poor. Taught that, the network would misjudge the lines that good moves make.
const DETOUR_WINDFALL: i16 = 100;

/// One slice of the positions of a game of the corpus.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    game: usize,
    index: usize,
}

/// The games to learn from.
#[derive(Default)]
pub(crate) struct Corpus(pub Contents);

impl Corpus {
    pub fn open(paths: &[PathBuf]) -> Result<Corpus, DataError> {
        let mut corpus = Corpus::default();
        for path in paths {
            corpus.add(Contents::read(path)?);
        }
        Ok(corpus)
    }

    pub fn add(&mut self, contents: Contents) {
        self.0.games.extend(contents.games);
        self.0.warnings.extend(contents.warnings);
    }

    pub(super) fn drop_detours(&mut self) {
        self.0.games.iter_mut().for_each(|game| game.detours = Vec::new());
    }

    /// The slices to train on, and those held out.
    pub(super) fn split(&self) -> (Vec<Slice>, Vec<Slice>) {
        // Self-play repeats a game now and then. Held out, the copy would reward learning it by heart.
        let mut courses = HashSet::new();
        let games = (0..self.0.games.len()).filter(|&game| courses.insert(self.0.games[game].course()));
        // By number, so that a game is held out in every round that uses its file.
        let (held_out, training): (Vec<_>, Vec<_>) =
            games.partition(|&game| self.0.games[game].number.is_multiple_of(HELD_OUT_EVERY));
        let slices = |game, count| (0..count).map(move |index| Slice { game, index });
        let all_slices = |game: usize| slices(game, SLICES + detour_slices(&self.0.games[game]));
        // The loss on detours would reward foreseeing what a hundred nodes find anyway.
        let own_slices = |game| slices(game, SLICES);
        (
            training.into_iter().flat_map(all_slices).collect(),
            held_out.into_iter().flat_map(own_slices).collect(),
        )
    }

    /// The samples of each of these slices.
    pub(super) fn load(&self, slices: &[Slice], blend: Blend) -> Vec<Vec<Sample>> {
        let load = |&Slice { game, index }| match index.checked_sub(SLICES) {
            None => samples(&self.0.games[game], index, blend),
            Some(index) => detour_samples(&self.0.games[game], index),
        };
        slices.par_iter().map(load).collect()
    }
}

fn detour_slices(game: &PlayedGame) -> usize {
    game.detours.len().div_ceil(DETOURS_IN_A_SLICE)
}

/// No moves follow a detour, so its own score makes its target.
fn detour_samples(game: &PlayedGame, slice: usize) -> Vec<Sample> {
    let mut samples = Vec::with_capacity(DETOURS_IN_A_SLICE);
    let detours = game.detours.iter().skip(slice).step_by(detour_slices(game));
    game.follow(detours, |end, score| {
        samples.push(Sample::new(end, share(score.saturating_sub(DETOUR_WINDFALL))))
    });
    samples
}

fn share(score: i16) -> f32 {
    Score::Centipawns(score.into()).winning_chance() as f32
}

/// The calm positions of a slice, whose worth an evaluation can know.
fn samples(game: &PlayedGame, slice: usize, blend: Blend) -> Vec<Sample> {
    let mut samples = Vec::with_capacity(game.moves.len().div_ceil(SLICES));
    let (mut ply, mut targets) = (0, Vec::new());
    game.replay(|position, mv, score| {
        if ply == 0 {
            targets = self::targets(game, position, blend);
        }
        let is_calm = !position.in_check() && position.piece_at(mv.to()).is_none();
        if ply % SLICES == slice && is_calm && !value::is_decisive(score.into()) {
            samples.push(Sample::new(position, targets[ply]));
        }
        ply += 1;
    });
    samples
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
        let own = turned(share(score));
        future = own + blend.lookahead * (future - own);
        targets[ply] = turned(future + blend.result * (result - future));
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;
    use crate::training::detour::Detour;
    use crate::types::Color;

    #[test]
    fn the_result_fades_backwards_and_captures_are_skipped() {
        let (game, blend) =
            (PlayedGame::of_moves(&["7g7f", "3c3d", "8h2b+"]), Blend { lookahead: 0.5, result: 0.0 });
        let samples = (0..SLICES).flat_map(|slice| samples(&game, slice, blend));
        assert_eq!(Vec::from_iter(samples.map(|sample| sample.target)), [0.4375, 0.625]);
    }

    #[test]
    fn each_detour_is_one_sample_of_the_position_at_its_end() {
        let detour = |ply, route: &[&str], score| Detour::of_moves(ply, route, score);
        let mut detours = vec![detour(0, &["2g2f"], -300); 2 * DETOURS_IN_A_SLICE];
        detours.push(detour(1, &["8c8d", "2g2f"], 600 + DETOUR_WINDFALL));
        let mut corpus = Corpus::default();
        corpus.0.games = vec![PlayedGame { detours, ..PlayedGame::of_moves(&["7g7f", "3c3d"]) }];
        let slices = corpus.load(&corpus.split().0[SLICES..], Blend { lookahead: 0.5, result: 0.5 });
        let (ahead, behind): (Vec<_>, Vec<_>) =
            slices.iter().flatten().partition(|sample| sample.target > 0.5);
        assert_eq!((ahead.len(), behind.len()), (1, 2 * DETOURS_IN_A_SLICE));

        let mut end = Position::start(Variant::Standard, Color::Black);
        ["7g7f", "8c8d", "2g2f"].iter().for_each(|mv| end.apply(mv.parse().unwrap()));
        assert!(ahead[0].inputs == active_inputs(&end) && (ahead[0].target - 0.731).abs() < 0.001);
    }

    #[test]
    fn neither_a_repeated_game_nor_a_held_out_games_detours_are_used() {
        let first = PlayedGame::of_moves(&["7g7f", "3c3d"]);
        let copy = PlayedGame {
            number: HELD_OUT_EVERY,
            opening: vec![first.moves[0].0],
            ..PlayedGame::of_moves(&["3c3d"])
        };
        let detours = vec![Detour::of_moves(0, &["2g2f"], 0)];
        let other = PlayedGame { number: 0, detours, ..PlayedGame::of_moves(&["7g7f", "8c8d"]) };
        let mut corpus = Corpus::default();
        corpus.0.games = vec![first, copy, other];
        let (training, held_out) = corpus.split();
        let games = |slices: Vec<Slice>| Vec::from_iter(slices.iter().map(|slice| slice.game));
        assert_eq!((games(training), games(held_out)), (vec![0; SLICES], vec![2; SLICES]));
    }
}

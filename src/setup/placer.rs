//! Placing both kings for an opponent who will then choose a side: the most even pair is the best.
//!
//! A trial plans both sides' formations round one pair of kings, and values the result. One trial
//! says little, so each pair's value is a belief that starts from how alike its two squares are.

use rand::prelude::*;

use super::stage::{Formation, Stage};
use super::team::Team;
use super::{Random, safety};
use crate::position::Position;
use crate::search::value::Value;
use crate::search::{Line, Searcher};
use crate::types::{Color, Move, Square};

/// The annealing steps of a trial for each placement, and the rounds in which the sides take them.
const STEPS_PER_PLACEMENT: u32 = 24;
const ROUNDS: u32 = 3;
/// The standard deviation of a trial's value, in centipawns.
const TRIAL_SPREAD: f32 = 300.0;
/// That of the true value of kings on like squares, and what each rank and file between them adds.
const LIKE_SPREAD: f32 = 60.0;
const RANK_SPREAD: f32 = 80.0;
const FILE_SPREAD: f32 = 30.0;
/// The factor by which an iteration has more trials than the last.
const GROWTH: f32 = 1.3;

struct Pair {
    /// The kings still to be placed, and the position after them.
    moves: Vec<Move>,
    position: Position,
    /// The belief in its value to the first mover: a normal distribution.
    mean: f32,
    variance: f32,
}

impl Pair {
    fn new(root: &Position, moves: Vec<Move>) -> Pair {
        let position = moves.iter().fold(root.clone(), |position, &mv| position.after(mv));
        let [black, white] = Color::ALL.map(|color| place_of_king(&position, color));
        let (ranks, files) = (black.0.abs_diff(white.0), black.1.abs_diff(white.1));
        let spread = LIKE_SPREAD + RANK_SPREAD * f32::from(ranks) + FILE_SPREAD * f32::from(files);
        Pair { moves, position, mean: 0.0, variance: spread * spread }
    }

    fn learn(&mut self, value: f32) {
        let weight = self.variance / (self.variance + TRIAL_SPREAD * TRIAL_SPREAD);
        self.mean += weight * (value - self.mean);
        self.variance *= 1.0 - weight;
    }

    /// How uneven it is expected to be.
    fn unevenness(&self) -> f32 {
        (self.mean * self.mean + self.variance).sqrt()
    }
}

/// A king's rank from its own side, and its distance from the nearer edge.
fn place_of_king(position: &Position, color: Color) -> (u8, u8) {
    let geometry = position.geometry();
    let king: Square = position.placed(color).first().expect("both kings are placed");
    let seen = geometry.as_seen_by(color, king);
    (seen.rank(), seen.file().min(geometry.size - 1 - seen.file()))
}

pub(super) struct Placer<'a> {
    pairs: Vec<Pair>,
    /// Whether the side to move is the first mover.
    opens: bool,
    iteration: u32,
    random: &'a mut Random,
}

impl<'a> Placer<'a> {
    /// A first king is judged with the reply that is most like it.
    pub fn new(root: &Position, moves: &[Move], random: &'a mut Random) -> Placer<'a> {
        let first_mover = root.first_mover();
        let mut pair_for = |&mv: &Move| {
            let next = root.after(mv);
            if !next.is_placers_turn() {
                return Pair::new(root, vec![mv]);
            }
            let mut replies = next.legal_moves();
            safety::keep_king_sheltered(&next, first_mover, &mut replies);
            replies.shuffle(random);
            let pairs = replies.into_iter().map(|reply| Pair::new(root, vec![mv, reply]));
            pairs.min_by(|a, b| a.variance.total_cmp(&b.variance)).expect("a set-up has no dead end")
        };
        let pairs = moves.iter().map(&mut pair_for).collect();
        let mut placer = Placer { pairs, opens: root.side_to_move() == first_mover, iteration: 0, random };
        placer.sort();
        placer
    }

    /// Runs the next iteration. Returns its lines unless it was cut short.
    pub fn improve(&mut self, team: &mut Team) -> Option<Vec<Line>> {
        let trials = (GROWTH.powi(self.iteration as i32) as usize).clamp(team.size(), 10_000);
        self.iteration += 1;
        // The trials go to the pairs that one draw from each belief shows as the most even.
        let mut jobs =
            Vec::from_iter((0..trials).map(|_| (self.promising_pair(), Random::from_rng(self.random), 0.0)));
        let finished = team.run(jobs.iter_mut(), |searcher, _, (index, random, value)| {
            *value = trial(&self.pairs[*index].position, searcher, random);
        });
        finished.then(|| {
            jobs.into_iter().for_each(|(index, _, value)| self.pairs[index].learn(value));
            self.sort();
            self.lines()
        })
    }

    /// The most even first, with the scores of the side to move.
    pub fn lines(&self) -> Vec<Line> {
        let sign = if self.opens { 1.0 } else { -1.0 };
        let line = |pair: &Pair| Line::exact(self.iteration, (sign * pair.mean) as Value, pair.moves.clone());
        self.pairs.iter().map(line).collect()
    }

    fn promising_pair(&mut self) -> usize {
        let mut draw = |pair: &Pair| pair.unevenness() * self.random.random_range(1.0..2.0);
        let draws = self.pairs.iter().map(&mut draw).enumerate();
        draws.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a move").0
    }

    fn sort(&mut self) {
        self.pairs.sort_by(|a, b| a.unevenness().total_cmp(&b.unevenness()));
    }
}

/// What `position` is worth to the side to move, if both sides plan equally hard.
fn trial(position: &Position, searcher: &mut Searcher, random: &mut Random) -> f32 {
    let us = position.side_to_move();
    let stage = Stage::new(position, position.first_mover()).expect("more than the kings is placed");
    let mut formations = stage.draft(None, [&Formation::default(); 2], random);
    let mut earlier = formations.clone();
    for _ in 0..ROUNDS {
        let latest = formations.clone();
        for color in Color::ALL {
            let steps = STEPS_PER_PLACEMENT * position.placements_left(color) / ROUNDS;
            let rivals = [&latest[!color], &earlier[!color]];
            formations[color].improve(&stage, color, &rivals, steps, searcher, random);
        }
        earlier = latest;
    }
    stage.worth(searcher, &stage.complete(formations.each_ref()), us, 2)
}

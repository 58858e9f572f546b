//! How even a pair of kings is, for the player who places both and for the one who then chooses a side.
//!
//! The planner's score flatters the side to move, as it is that of the best of many formations. So
//! here a trial plans one formation for each side, equally hard, and values their meeting. One trial
//! says little, but it also tells of every pair with a king on the same rank or file: the values of
//! all pairs are believed to be jointly normal, and each trial updates that belief.

use rand::prelude::*;

use super::stage::{Look, Stage};
use super::team::Team;
use super::{Random, safety};
use crate::position::Position;
use crate::search::value::Value;
use crate::search::{Line, Searcher};
use crate::types::{Color, Move};

/// The annealing steps of a trial for each placement, and the rounds in which the sides take them.
const STEPS_PER_PLACEMENT: u32 = 24;
const ROUNDS: u32 = 3;
/// The factor by which an iteration has more trials than the last.
const GROWTH: f32 = 1.4;
const MAX_TRIALS: usize = 10_000;
/// The second kings that are tried with each first one.
const REPLIES: usize = 6;

/// What is expected before any trial, in centipawns: the worth of moving first, and the cost of a
/// king on the front ranks of its zone and for each file from the edge. They decide when there is time
/// for few trials, and `docs/setup.md` says how they were fitted.
const INITIATIVE: f32 = 90.0;
const ADVANCE_COSTS: [f32; 2] = [850.0, 280.0];
const FILE_COST: f32 = 60.0;
/// How far off that may be, as standard deviations: for all pairs, for a rank, for a file, for one
/// pair, and for one trial.
const COMMON_SPREAD: f32 = 100.0;
const RANK_SPREAD: f32 = 80.0;
const FILE_SPREAD: f32 = 40.0;
const PAIR_SPREAD: f32 = 40.0;
const TRIAL_SPREAD: f32 = 400.0;

/// Where a king stands: how many ranks behind the front of its zone, and files from the nearer edge.
#[derive(Clone, Copy, PartialEq)]
struct Post {
    depth: u8,
    file: u8,
}

impl Post {
    fn of(position: &Position, color: Color) -> Post {
        let (geometry, placement) = (position.geometry(), position.rules().placement());
        let rank = |square| geometry.as_seen_by(color, square).rank();
        let front = placement.and_then(|placement| placement.squares[color].into_iter().map(rank).min());
        let (king, front) = position.placed(color).first().zip(front).expect("both kings are placed");
        Post { depth: rank(king) - front, file: king.file().min(geometry.size - 1 - king.file()) }
    }

    fn cost(self) -> f32 {
        ADVANCE_COSTS.get(usize::from(self.depth)).copied().unwrap_or(0.0) + FILE_COST * f32::from(self.file)
    }

    fn covariance(self, other: Post) -> f32 {
        variance_if(self.depth == other.depth, RANK_SPREAD)
            + variance_if(self.file == other.file, FILE_SPREAD)
    }
}

fn variance_if(shared: bool, spread: f32) -> f32 {
    if shared { spread * spread } else { 0.0 }
}

struct Pair {
    /// The kings still to be placed, and the position after them.
    moves: Vec<Move>,
    position: Position,
    /// The first mover's, then the other's.
    posts: [Post; 2],
    /// Its expected value to the first mover.
    mean: f32,
    /// What variety adds to its unevenness. Drawn once, so that the choice settles.
    whim: f32,
}

impl Pair {
    fn new(root: &Position, moves: Vec<Move>) -> Pair {
        let position = moves.iter().fold(root.clone(), |position, &mv| position.after(mv));
        let first = position.side_to_move();
        let posts = [first, !first].map(|color| Post::of(&position, color));
        Pair { moves, position, posts, mean: INITIATIVE - posts[0].cost() + posts[1].cost(), whim: 0.0 }
    }

    fn covariance(&self, other: &Pair) -> f32 {
        let ([a, b], [c, d]) = (self.posts, other.posts);
        let by_posts = a.covariance(c) + b.covariance(d) - a.covariance(d) - b.covariance(c);
        COMMON_SPREAD * COMMON_SPREAD + by_posts + variance_if(self.posts == other.posts, PAIR_SPREAD)
    }
}

pub(super) struct Balance {
    pairs: Vec<Pair>,
    covariances: Vec<Vec<f32>>,
    /// Whether the side to move is the first mover.
    opens: bool,
    iteration: u32,
    random: Random,
}

impl Balance {
    /// Of the pairs that begin with one of `moves`, each of which places a king.
    pub fn for_placer(root: &Position, moves: &[Move], variety: Value, mut random: Random) -> Balance {
        let mut pairs = Vec::new();
        for &mv in moves {
            let next = root.after(mv);
            if next.is_placers_turn() {
                let mut replies = next.legal_moves();
                safety::keep_king_sheltered(&next, root.first_mover(), &mut replies);
                pairs.extend(
                    replies.sample(&mut random, REPLIES).map(|&reply| Pair::new(root, vec![mv, reply])),
                );
            } else {
                pairs.push(Pair::new(root, vec![mv]));
            }
        }
        pairs.iter_mut().for_each(|pair| pair.whim = random.random_range(0..=variety) as f32);
        Balance::new(root, pairs, random)
    }

    /// Of the kings that stand on the board.
    pub fn for_chooser(root: &Position, random: Random) -> Balance {
        Balance::new(root, vec![Pair::new(root, Vec::new())], random)
    }

    fn new(root: &Position, pairs: Vec<Pair>, random: Random) -> Balance {
        let covariances = pairs.iter().map(|a| pairs.iter().map(|b| a.covariance(b)).collect()).collect();
        Balance { pairs, covariances, opens: root.side_to_move() == root.first_mover(), iteration: 0, random }
    }

    /// Runs the next iteration's trials. Returns whether all were done before the budget ran out.
    pub fn improve(&mut self, team: &mut Team) -> bool {
        let trials = (GROWTH.powi(self.iteration as i32) as usize).min(MAX_TRIALS).max(team.size());
        self.iteration += 1;
        let mut jobs = Vec::from_iter(
            (0..trials).map(|_| (self.promising_pair(), Random::from_rng(&mut self.random), None)),
        );
        let finished = team.run(jobs.iter_mut(), |searcher, _, (index, random, value)| {
            *value = Some(trial(&self.pairs[*index].position, searcher, random))
                .filter(|_| !searcher.is_aborted());
        });
        for (index, _, value) in jobs {
            value.into_iter().for_each(|value| self.learn(index, value));
        }
        finished
    }

    /// A line for each first move, the most even first.
    pub fn lines(&self) -> Vec<Line> {
        let mut order = Vec::from_iter(0..self.pairs.len());
        order.sort_by(|&a, &b| self.unevenness(a).total_cmp(&self.unevenness(b)));
        let mut lines: Vec<Line> = Vec::new();
        for Pair { moves, mean, .. } in order.into_iter().map(|index| &self.pairs[index]) {
            if lines.iter().all(|line| line.moves.first() != moves.first()) {
                let value = if self.opens { *mean } else { -mean };
                lines.push(Line::exact(self.iteration, value as Value, moves.clone()));
            }
        }
        lines
    }

    /// `lines` with their values moved alike, so that the first has the one that the trials show.
    pub fn rescored(&self, mut lines: Vec<Line>) -> Vec<Line> {
        let correction = self.pairs[0].mean as Value - lines[0].value;
        lines.iter_mut().for_each(|line| line.value += correction);
        lines
    }

    /// The root of the expected square of its value, and its whim.
    fn unevenness(&self, index: usize) -> f32 {
        (self.pairs[index].mean.powi(2) + self.covariances[index][index]).sqrt() + self.pairs[index].whim
    }

    /// The most even pair, once each is given a random weight so that the runners-up get trials too.
    fn promising_pair(&mut self) -> usize {
        let luck = Vec::from_iter(self.pairs.iter().map(|_| self.random.random_range(1.0..3.0)));
        let draw = |&index: &usize| self.unevenness(index) * luck[index];
        (0..self.pairs.len()).min_by(|a, b| draw(a).total_cmp(&draw(b))).expect("there is a pair")
    }

    /// Conditions the belief on one trial of one pair.
    fn learn(&mut self, index: usize, value: f32) {
        let shared = self.covariances[index].clone();
        let variance = shared[index] + TRIAL_SPREAD * TRIAL_SPREAD;
        let surprise = value - self.pairs[index].mean;
        for ((pair, row), share) in self.pairs.iter_mut().zip(&mut self.covariances).zip(&shared) {
            let gain = share / variance;
            pair.mean += gain * surprise;
            row.iter_mut().zip(&shared).for_each(|(covariance, other)| *covariance -= gain * other);
        }
    }
}

/// What `position` is worth to the side to move, if both sides plan equally hard.
fn trial(position: &Position, searcher: &mut Searcher, random: &mut Random) -> f32 {
    let stage = Stage::new(position, position.first_mover()).expect("more than the kings is placed");
    let steps = Color::ALL.map(|color| STEPS_PER_PLACEMENT * position.placements_left(color) / ROUNDS);
    let formations = stage.contest(steps, ROUNDS, searcher, random);
    stage.worth(
        searcher,
        &stage.complete(formations.each_ref()),
        position.side_to_move(),
        Look::Search { depth: 2 },
    )
}

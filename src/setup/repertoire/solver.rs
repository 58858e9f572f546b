//! Finding, for each side of `hidden`, a few formations that together have no good counter.
//!
//! In each round a side seeks a counter to the other's formations, and adds it to its candidates. The
//! other side then revises its choice, against all of those.

use std::collections::BTreeSet;

use rand::prelude::*;

use super::{Entry, GAME, mirrored};
use crate::position::Position;
use crate::search::Searcher;
use crate::search::value::Value;
use crate::setup::Random;
use crate::setup::stage::{Formation, Look, Stage, by_color};
use crate::types::{Color, Kind, Move, Square};

/// The formations that a side chooses. Fewer are easier to counter, and more take in poor ones.
const CHOSEN: usize = 16;
/// The annealing steps for one counter.
const STEPS: u32 = 3000;
const LOOK: Look = Look::Search { depth: 5 };
/// A counter that is so many centipawns worse than another is feared e times less. The network errs,
/// so the best by its judgement may not be the best.
const DOUBT: f32 = 15.0;

/// Black opens play.
pub(crate) struct Solver {
    start: Position,
    candidates: [Vec<Formation>; 2],
    /// To Black, of its candidates by row against White's, on either wing.
    payoffs: Vec<Vec<f32>>,
    /// Indices of `candidates`.
    chosen: [Vec<usize>; 2],
    random: Random,
}

impl Solver {
    pub fn new(seed: u64) -> Solver {
        Solver {
            start: Position::start(GAME, Color::Black),
            candidates: Default::default(),
            payoffs: Vec::new(),
            chosen: Default::default(),
            random: Random::seed_from_u64(seed),
        }
    }

    pub fn run_round(&mut self, searcher: &mut Searcher) {
        let start = self.start.clone();
        let stage = Stage::new(&start, Color::Black).expect("the game has placements");
        for color in Color::ALL {
            let counter = self.seek_counter(&stage, color, searcher);
            self.add(counter, &stage, color, searcher);
            self.revise(!color);
        }
    }

    /// Both sides' choices, the best of each first.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |color: Color, index: usize| {
            let seen = |mv| self.start.geometry().move_as_seen_by(color, mv);
            let mut placements = Vec::from_iter(drops(&self.candidates[color][index]).into_iter().map(seen));
            placements.sort_by_key(|mv| (std::cmp::Reverse(mv.to().file()), mv.to().rank()));
            Entry { opens: color == Color::Black, value: self.value(color, index) as Value, placements }
        };
        let of_side = |color: Color| self.chosen[color].iter().map(move |&index| entry(color, index));
        let mut entries = Vec::from_iter(Color::ALL.into_iter().flat_map(of_side));
        entries.sort_by_key(|entry| (!entry.opens, -entry.value));
        entries
    }

    /// The centipawns that a side's best candidate gains over its chosen ones, averaged over the sides.
    pub fn exploitability(&self) -> f32 {
        let best = |color: Color| {
            (0..self.candidates[color].len()).map(|index| self.value(color, index)).fold(f32::MIN, f32::max)
        };
        (best(Color::Black) + best(Color::White)) / 2.0
    }

    fn payoff(&self, color: Color, own: usize, other: usize) -> f32 {
        if color == Color::Black { self.payoffs[own][other] } else { -self.payoffs[other][own] }
    }

    /// Of a candidate, against the other side's choice.
    fn value(&self, color: Color, index: usize) -> f32 {
        let rivals = &self.chosen[!color];
        rivals.iter().map(|&rival| self.payoff(color, index, rival)).sum::<f32>() / rivals.len() as f32
    }

    /// To some or all of the other side's choice, from a random formation or from one of ours.
    fn seek_counter(&mut self, stage: &Stage, color: Color, searcher: &mut Searcher) -> Formation {
        let random = &mut self.random;
        let mut counter = match self.chosen[color].choose(random).filter(|_| random.random()) {
            Some(&index) => self.candidates[color][index].clone(),
            None => stage.draft(None, [&Formation::default(); 2], random)[color].clone(),
        };
        let count = random.random_range(1..=CHOSEN);
        let rivals = self.chosen[!color].sample(random, count).map(|&index| &self.candidates[!color][index]);
        let rivals = Vec::from_iter(rivals.flat_map(on_both_wings));
        counter.improve(stage, color, &Vec::from_iter(&rivals), STEPS, searcher, random);
        counter
    }

    /// Makes a formation a candidate, unless it is one.
    fn add(&mut self, formation: Formation, stage: &Stage, color: Color, searcher: &mut Searcher) {
        let from_the_left = |wing: &Formation| {
            let king = wing.placements.iter().find(|&&(kind, _)| kind == Kind::King);
            let file = |&(_, square): &(Kind, Square)| self.start.geometry().as_seen_by(color, square).file();
            (king.map(file), drops(wing))
        };
        let formation = on_both_wings(&formation).into_iter().max_by_key(from_the_left).expect("two wings");
        if self.candidates[color].iter().any(|known| drops(known) == drops(&formation)) {
            return;
        }
        let wings = on_both_wings(&formation);
        let payoffs = self.candidates[!color].iter().map(|rival| {
            let meetings = wings.iter().map(|wing| stage.complete(by_color(color, wing, rival)));
            meetings.map(|position| stage.worth(searcher, &position, Color::Black, LOOK)).sum::<f32>() / 2.0
        });
        match color {
            Color::Black => self.payoffs.push(payoffs.collect()),
            Color::White => self.payoffs.iter_mut().zip(payoffs).for_each(|(row, payoff)| row.push(payoff)),
        }
        if self.chosen[color].len() < CHOSEN {
            self.chosen[color].push(self.candidates[color].len());
        }
        self.candidates[color].push(formation);
    }

    /// Puts in each place of the choice the candidate that leaves least to fear.
    fn revise(&mut self, color: Color) {
        for place in 0..self.chosen[color].len() {
            let mut rest = self.chosen[color].clone();
            rest.swap_remove(place);
            let against = |rival| rest.iter().map(|&own| self.payoff(color, own, rival)).sum::<f32>();
            let sums = Vec::from_iter((0..self.candidates[!color].len()).map(against));
            let fear = |own: usize| {
                let totals = sums.iter().enumerate().map(|(rival, sum)| sum + self.payoff(color, own, rival));
                totals.map(|total| f64::from(-total / CHOSEN as f32 / DOUBT).exp()).sum::<f64>()
            };
            let free = (0..self.candidates[color].len()).filter(|own| !rest.contains(own));
            let safest = free.map(|own| (fear(own), own)).min_by(|a, b| a.0.total_cmp(&b.0));
            self.chosen[color][place] = safest.expect("the one in this place is free").1;
        }
    }
}

fn drops(formation: &Formation) -> BTreeSet<Move> {
    formation.placements.iter().map(|&(kind, square)| Move::drop(kind, square)).collect()
}

fn on_both_wings(formation: &Formation) -> [Formation; 2] {
    let placements = formation.placements.iter().map(|&(kind, square)| (kind, mirrored(square))).collect();
    [formation.clone(), Formation { placements, ..Formation::default() }]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::Network;
    use crate::game::Game;
    use crate::training::player::Player;

    #[test]
    fn what_it_chooses_is_harder_to_counter_than_its_first_candidates_and_reads_back() {
        let (mut solver, mut player) = (Solver::new(1), Player::new(Some(Network::built_in()), 0).unwrap());
        let game = Game::new(solver.start.clone());
        player.with_searcher(&game, None, |searcher| (0..60).for_each(|_| solver.run_round(searcher)));

        let printed = BTreeSet::from_iter(solver.entries().iter().map(Entry::to_string));
        assert_eq!(printed.len(), 2 * CHOSEN);
        for text in printed {
            let line = Entry::parse(&text).unwrap().line_from(game.position(), false).unwrap();
            let mut game = game.clone();
            line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
            assert_eq!(game.position().side_to_move(), Color::White, "{text}");
        }

        let revised = solver.exploitability();
        solver.chosen = [(); 2].map(|()| Vec::from_iter(0..CHOSEN));
        assert!(revised < solver.exploitability() / 2.0, "{revised} against {}", solver.exploitability());
    }
}

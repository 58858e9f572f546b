//! Improving one formation against several of the opponent's, by simulated annealing.

use rand::prelude::*;

use super::Random;
use super::experience::Experience;
use super::stage::{Formation, Stage, by_color};
use crate::position::Position;
use crate::search::Searcher;
use crate::search::value::INFINITE;
use crate::types::{Bitboard, Color, Kind, Square};

/// The loss in centipawns that a long run of changes at first accepts about one time in three.
const START_TEMPERATURE: f32 = 10.0;
/// Shorter runs start cooler, or they would undo more than they have time to mend.
const STEPS_FOR_FULL_HEAT: f32 = 1500.0;
/// A change that is this far behind after some of the rivals is not tried against the others.
const HOPELESS_LOSS: f32 = 60.0;
/// Values are squeezed into this range, so that one rout does not outweigh every other rival.
const VALUE_RANGE: f32 = 1200.0;

/// What a finished set-up is worth to `color`, by a search to `depth`.
pub(super) fn worth(searcher: &mut Searcher, position: &Position, color: Color, depth: i32) -> f32 {
    let searched = searcher.opening_value(position, depth, -INFINITE, INFINITE);
    let value = Experience::of(position).map_or(searched, |experience| experience.blend(searched)) as f32;
    let value = if position.side_to_move() == color { value } else { -value };
    value / (1.0 + (value / VALUE_RANGE).powi(2)).sqrt()
}

/// How a formation has just been changed.
#[derive(Clone, Copy)]
enum Change {
    /// What stood on these two squares has changed places.
    Exchange(Square, Square),
    /// A piece has become another of the kinds that the side chooses among.
    Choice,
}

impl Formation {
    /// Tries `steps` small changes to `color`'s formation, and keeps those that help on average
    /// against `rivals`.
    pub fn improve(
        &mut self,
        stage: &Stage,
        color: Color,
        rivals: &[&Formation],
        steps: u32,
        searcher: &mut Searcher,
        random: &mut Random,
    ) {
        let free_squares = Vec::from_iter(stage.free_squares(color));
        let heat = START_TEMPERATURE * (steps as f32 / STEPS_FOR_FULL_HEAT).min(1.0);
        let meet = |rival| {
            let position = stage.complete(by_color(color, self, rival));
            (worth(searcher, &position, color, 0), position)
        };
        let mut meetings: Vec<(f32, Position)> = rivals.iter().copied().map(meet).collect();
        let (mut trial, mut trial_meetings) = (self.clone(), meetings.clone());

        for step in 0..steps {
            trial.placements.clone_from(&self.placements);
            let Some(change) = trial.change(stage, color, &free_squares, random) else {
                // Where no change is left to make, the budget must still run out.
                searcher.count_node();
                if searcher.is_aborted() {
                    return;
                }
                continue;
            };
            let temperature = heat * (1.0 - step as f32 / steps as f32);
            // The allowed loss, drawn in advance.
            let mut credit = -temperature * (1.0 - random.random::<f32>()).ln() * rivals.len() as f32;
            for index in (0..rivals.len()).map(|index| (index + step as usize) % rivals.len()) {
                let (value, position) = &mut trial_meetings[index];
                match change {
                    Change::Exchange(a, b) => {
                        position.clone_from(&meetings[index].1);
                        position.rearrange(a, b);
                    }
                    Change::Choice => *position = stage.complete(by_color(color, &trial, rivals[index])),
                }
                *value = worth(searcher, position, color, 0);
                credit += *value - meetings[index].0;
                if credit < -HOPELESS_LOSS {
                    break;
                }
            }
            if searcher.is_aborted() {
                return;
            }
            if credit >= 0.0 {
                std::mem::swap(self, &mut trial);
                std::mem::swap(&mut meetings, &mut trial_meetings);
            }
        }
    }

    /// Makes one random change, unless the one drawn is void or not allowed.
    fn change(
        &mut self,
        stage: &Stage,
        color: Color,
        free_squares: &[Square],
        random: &mut Random,
    ) -> Option<Change> {
        let index = (self.fixed..self.placements.len()).choose(random)?;
        let (kind, from) = self.placements[index];

        let choice = stage.placement.choice.as_ref().filter(|choice| choice.kinds.contains(&kind));
        if let Some(choice) = choice.filter(|_| random.random_bool(0.5)) {
            // The kit holds enough of each of these kinds to fill all their places.
            self.placements[index].0 = *choice.kinds.choose(random).filter(|&&other| other != kind)?;
            return Some(Change::Choice);
        }

        // Each file keeps its one pawn.
        let to = if kind == Kind::Pawn {
            (stage.free_squares(color) & Bitboard::file(from.file()) & !Bitboard::of(from))
                .into_iter()
                .choose(random)?
        } else {
            *free_squares.choose(random)?
        };
        if let Some(other) = self.placements.iter().position(|&(_, square)| square == to) {
            let other_kind = self.placements[other].0;
            if other < self.fixed
                || other_kind == kind
                || other_kind == Kind::Pawn && from.file() != to.file()
            {
                return None;
            }
            self.placements[other].1 = from;
        }
        self.placements[index].1 = to;
        Some(Change::Exchange(from, to))
    }
}

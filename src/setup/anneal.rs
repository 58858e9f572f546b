//! Improving one formation against several of the opponent's, by simulated annealing.

use rand::prelude::*;

use super::Random;
use super::stage::{Formation, Look, Stage, by_color};
use crate::position::Position;
use crate::rules::Placement;
use crate::search::Searcher;
use crate::types::{Bitboard, Color, Kind, Square};

/// The loss in centipawns that a long run of changes at first accepts about one time in three.
const START_TEMPERATURE: f32 = 10.0;
/// Shorter runs start cooler, or they would undo more than they have time to mend.
const STEPS_FOR_FULL_HEAT: f32 = 1500.0;
/// A change that is this far behind after some of the rivals is not tried against the others.
const HOPELESS_LOSS: f32 = 60.0;
/// Nor is one searched that is this far behind by the static values, as most are.
const HOPELESS_STATIC_LOSS: f32 = 20.0;
/// How often a change is of the royal piece, in a game in which that is chosen too.
const HEIR_SHARE: f64 = 0.1;

/// How a formation has just been changed.
#[derive(Clone, Copy)]
enum Change {
    /// What stood on these two squares has changed places.
    Exchange(Square, Square),
    /// In some other way, so that its positions must be built anew.
    Other,
}

/// The start of play between a formation and one rival, and its worth to the formation's side.
#[derive(Clone)]
struct Meeting {
    position: Position,
    static_worth: f32,
    worth: f32,
}

impl Stage<'_> {
    /// A formation for each side, from nothing. In each of the `rounds`, a side takes its `steps`
    /// against the other's last two formations.
    pub fn contest(
        &self,
        steps: [u32; 2],
        rounds: u32,
        searcher: &mut Searcher,
        random: &mut Random,
    ) -> [Formation; 2] {
        let mut formations = self.draft(None, [&Formation::default(); 2], random);
        let mut earlier = formations.clone();
        for _ in 0..rounds {
            let latest = formations.clone();
            for color in Color::ALL {
                let rivals = [&latest[!color], &earlier[!color]];
                formations[color].improve(self, color, &rivals, steps[color], searcher, random);
            }
            earlier = latest;
        }
        formations
    }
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
        let scope = Scope::new(stage, color);
        let heat = START_TEMPERATURE * (steps as f32 / STEPS_FOR_FULL_HEAT).min(1.0);
        let meet = |rival| {
            let position = stage.complete(by_color(color, self, rival));
            let [static_worth, worth] =
                [Look::Static, Look::FirstCaptures].map(|look| stage.worth(searcher, &position, color, look));
            Meeting { position, static_worth, worth }
        };
        let mut meetings: Vec<Meeting> = rivals.iter().copied().map(meet).collect();
        let (mut trial, mut trial_meetings) = (self.clone(), meetings.clone());

        for step in 0..steps {
            trial.placements.clone_from(&self.placements);
            trial.heir = self.heir;
            let Some(change) = trial.change(&scope, random).filter(|_| scope.allows(&trial)) else {
                // Where no change is left to make, the budget must still run out.
                searcher.count_node();
                if searcher.is_aborted() {
                    return;
                }
                continue;
            };
            let temperature = heat * (1.0 - step as f32 / steps as f32);
            // The loss is drawn in advance.
            let allowed = -temperature * (1.0 - random.random::<f32>()).ln();
            let preference = stage.favour(color, &trial) - stage.favour(color, self);
            let mut credit = (allowed + preference) * rivals.len() as f32;
            let mut static_credit = credit;
            let mut order = (0..rivals.len()).map(|index| (index + step as usize) % rivals.len());
            let looks_sound = order.clone().all(|index| {
                let Meeting { position, static_worth, .. } = &mut trial_meetings[index];
                match change {
                    Change::Exchange(a, b) => {
                        position.clone_from(&meetings[index].position);
                        position.rearrange(a, b);
                    }
                    Change::Other => *position = stage.complete(by_color(color, &trial, rivals[index])),
                }
                *static_worth = stage.worth(searcher, position, color, Look::Static);
                static_credit += *static_worth - meetings[index].static_worth;
                static_credit >= -HOPELESS_STATIC_LOSS
            });
            let is_sound = looks_sound
                && order.all(|index| {
                    let Meeting { position, worth, .. } = &mut trial_meetings[index];
                    *worth = stage.worth(searcher, position, color, Look::FirstCaptures);
                    credit += *worth - meetings[index].worth;
                    credit >= -HOPELESS_LOSS
                });
            if searcher.is_aborted() {
                return;
            }
            if is_sound && credit >= 0.0 {
                std::mem::swap(self, &mut trial);
                std::mem::swap(&mut meetings, &mut trial_meetings);
            }
        }
    }

    /// Makes one random change, unless the one drawn is void.
    fn change(&mut self, scope: &Scope, random: &mut Random) -> Option<Change> {
        if self.heir.is_some() && random.random_bool(HEIR_SHARE) {
            let planned = self.placements.iter().map(|&(_, square)| square);
            self.heir = planned.chain(scope.position.by_color(scope.color)).choose(random);
            return Some(Change::Other);
        }
        let index = (self.fixed..self.placements.len()).choose(random)?;
        let (kind, from) = self.placements[index];

        let choice = scope.placement.choice.filter(|choice| choice.kinds.has(kind));
        if let Some(choice) = choice.filter(|_| random.random_bool(0.5)) {
            self.placements[index].0 = choice.kinds.iter().choose(random).filter(|&other| other != kind)?;
            return Some(Change::Other);
        }

        let to = if kind == Kind::Pawn && scope.pawns_fill_files {
            (scope.free & Bitboard::file(from.file()) & !Bitboard::of(from)).into_iter().choose(random)?
        } else {
            *scope.free_squares.choose(random)?
        };
        if let Some(other) = self.placements.iter().position(|&(_, square)| square == to) {
            if other < self.fixed || self.placements[other].0 == kind {
                return None;
            }
            self.placements[other].1 = from;
        }
        self.placements[index].1 = to;
        let Some(heir) = &mut self.heir else { return Some(Change::Exchange(from, to)) };
        if [from, to].contains(heir) {
            *heir = if *heir == from { to } else { from };
        }
        Some(Change::Other)
    }
}

/// What the rules, and its placements so far, leave open to one side's formation.
struct Scope<'a> {
    position: &'a Position,
    placement: &'a Placement,
    color: Color,
    free: Bitboard,
    free_squares: Vec<Square>,
    /// The files that already have a pawn, and those that have a piece of `one_per_file`.
    taken_files: [Bitboard; 2],
    /// Whether every other file will get a pawn, so that none can change its file.
    pawns_fill_files: bool,
}

impl<'a> Scope<'a> {
    fn new(stage: &Stage<'a>, color: Color) -> Scope<'a> {
        let (position, placement, free) = (stage.position, stage.placement, stage.free_squares(color));
        let pawn_files = position.pawn_files(color);
        Scope {
            position,
            placement,
            color,
            free,
            free_squares: free.into_iter().collect(),
            taken_files: [pawn_files, position.of_kinds(color, placement.one_per_file).whole_files()],
            pawns_fill_files: (free & !pawn_files).file_count()
                == u32::from(position.hand(color).count(Kind::Pawn)),
        }
    }

    /// Whether legal moves can make the formation, which has the right number of pieces on free squares.
    fn allows(&self, formation: &Formation) -> bool {
        let (mut hand, mut taken_files) = (self.position.hand(self.color), self.taken_files);
        for &(kind, square) in &formation.placements {
            if !hand.has(kind) {
                return false;
            }
            hand.remove(kind);
            if kind == Kind::Pawn || self.placement.one_per_file.has(kind) {
                let taken = &mut taken_files[usize::from(kind != Kind::Pawn)];
                if taken.has(square) {
                    return false;
                }
                *taken |= Bitboard::file(square.file());
            }
        }
        formation.heir.is_none_or(|heir| {
            let planned = formation.placements.iter().find(|&&(_, square)| square == heir);
            let kind = planned.map_or_else(|| self.position.kind_at(heir), |&(kind, _)| kind);
            self.position.rules().royal_kinds.has(kind.unpromoted())
        })
    }
}

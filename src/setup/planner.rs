//! Choosing a placement by planning whole formations.
//!
//! The planner keeps a few scenarios. Each iteration pairs their formations anew, lets both sides
//! improve them, and then values each of our formations against each of the opponent's.

use rand::prelude::*;

use super::scenario::{Formation, Scenario, Stage, lateness, line_of_play};
use super::team::Team;
use super::{Random, matrix};
use crate::eval::MAX_EVALUATION;
use crate::search::Line;
use crate::search::value::Value;
use crate::types::{Color, Move};

/// The changes tried in the first iteration, and the factor by which each later one tries more.
const FIRST_STEPS: f64 = 40.0;
const GROWTH: f64 = 1.5;
/// A scenario is added for each so many steps of an iteration.
const STEPS_PER_SCENARIO: f64 = 1500.0;
const MAX_SCENARIOS: usize = 12;
/// In a secret set-up, any formation this close to the best may be played.
const MIXING_MARGIN: f32 = 40.0;

pub(super) struct Planner<'a> {
    stage: Stage<'a>,
    us: Color,
    /// The placements to choose from, and how many of them must get a line.
    moves: Vec<Move>,
    wanted: usize,
    scenarios: Vec<Scenario>,
    iteration: u32,
    random: Random,
}

impl<'a> Planner<'a> {
    pub fn new(stage: Stage<'a>, moves: Vec<Move>, wanted: usize, random: Random) -> Planner<'a> {
        Planner {
            us: stage.position.side_to_move(),
            stage,
            moves,
            wanted,
            scenarios: Vec::new(),
            iteration: 0,
            random,
        }
    }

    /// Runs the next iteration. Returns its lines, best first, unless it was cut short.
    pub fn improve(&mut self, team: &mut Team) -> Option<Vec<Line>> {
        let steps = (FIRST_STEPS * GROWTH.powi(self.iteration as i32)).min(1e9);
        self.iteration += 1;

        let count =
            (1 + (steps / STEPS_PER_SCENARIO) as usize).min(MAX_SCENARIOS).next_multiple_of(team.size());
        let mut scenarios = std::mem::take(&mut self.scenarios);
        scenarios.resize_with(count, || Scenario::random(&self.stage, None, &mut self.random));
        self.change_opponents(&mut scenarios);
        let steps_each = (steps / count as f64) as u32;
        self.anneal(team, &mut scenarios, steps_each)?;
        let mut extras = self.scenarios_for_unplanned_moves(&scenarios);
        self.anneal(team, &mut extras, steps_each)?;

        let ours: Vec<&Formation> =
            scenarios.iter().chain(&extras).map(|scenario| &scenario.formations[self.us]).collect();
        let theirs: Vec<&Formation> =
            scenarios.iter().map(|scenario| &scenario.formations[!self.us]).collect();
        // Each ply about doubles a search, and these should cost less than the annealing did.
        let depth = (steps / (30 * ours.len() * theirs.len()) as f64).log2().max(0.0) as i32;
        let payoffs = self.payoffs(team, &ours, &theirs, depth)?;
        let lines = match self.stage.position.rules().has_secret_setup() {
            true => self.rank_unseen(&ours, &payoffs),
            false => self.rank_in_the_open(&ours, &theirs, &payoffs),
        };
        self.scenarios = scenarios;
        Some(lines)
    }

    /// So that no formation is fitted to a single opponent.
    fn change_opponents(&mut self, scenarios: &mut [Scenario]) {
        let mut theirs: Vec<_> =
            scenarios.iter_mut().map(|scenario| std::mem::take(&mut scenario.formations[!self.us])).collect();
        theirs.shuffle(&mut self.random);
        scenarios
            .iter_mut()
            .zip(theirs)
            .for_each(|(scenario, formation)| scenario.formations[!self.us] = formation);
    }

    /// Scenarios built round placements that need a line but are in no formation.
    fn scenarios_for_unplanned_moves(&mut self, scenarios: &[Scenario]) -> Vec<Scenario> {
        let is_planned = |mv: &&Move| scenarios.iter().any(|scenario| scenario.formations[self.us].has(**mv));
        let (planned, unplanned): (Vec<&Move>, Vec<&Move>) = self.moves.iter().partition(is_planned);
        let needed = unplanned.into_iter().take(self.wanted.saturating_sub(planned.len()));
        needed.map(|&mv| Scenario::random(&self.stage, Some(mv), &mut self.random)).collect()
    }

    fn anneal(&mut self, team: &mut Team, scenarios: &mut [Scenario], steps: u32) -> Option<()> {
        let (stage, seeds) = (&self.stage, &mut self.random);
        // Each side gets its share of the steps by the placements that it has left.
        let left = Color::ALL.map(|color| u64::from(stage.position.setup_moves_left(color)));
        let steps = left.map(|own| (u64::from(steps) * own / (left[0] + left[1])) as u32);
        let jobs = scenarios.iter_mut().map(|scenario| (scenario, Random::from_rng(seeds)));
        team.run(jobs, |searcher, _, (scenario, mut random)| {
            scenario.improve(stage, searcher, steps, &mut random)
        })
        .then_some(())
    }

    /// The value to us of each of our formations, by row, against each of theirs.
    fn payoffs(
        &self,
        team: &mut Team,
        ours: &[&Formation],
        theirs: &[&Formation],
        depth: i32,
    ) -> Option<Vec<Vec<f32>>> {
        let mut payoffs = vec![vec![0.0; theirs.len()]; ours.len()];
        let cells = payoffs
            .iter_mut()
            .zip(ours)
            .flat_map(|(row, ours)| row.iter_mut().zip(theirs).map(move |cell| (cell, ours)));
        let finished = team.run(cells, |searcher, _, ((payoff, theirs), ours)| {
            // A mate in one scenario is no forced mate.
            *payoff =
                self.stage.value(searcher, ours, theirs, depth).clamp(-MAX_EVALUATION, MAX_EVALUATION) as f32;
        });
        finished.then_some(payoffs)
    }

    /// We will see much of the opponent's formation before we finish ours. So a placement is worth,
    /// against each of theirs, something between the best and the average of our formations that
    /// have it, which favours placements that keep good options open.
    fn rank_in_the_open(
        &self,
        ours: &[&Formation],
        theirs: &[&Formation],
        payoffs: &[Vec<f32>],
    ) -> Vec<Line> {
        let mean = |row: &[f32]| row.iter().sum::<f32>() / row.len() as f32;
        let means: Vec<f32> = payoffs.iter().map(|row| mean(row)).collect();
        self.rank(ours, |mv, rows| {
            let best_row = best_of(rows, &means);
            let adapted: Vec<f32> = (0..theirs.len())
                .map(|column| rows.iter().map(|&row| payoffs[row][column]).fold(f32::MIN, f32::max))
                .collect();
            let toughest =
                (0..theirs.len()).min_by(|&a, &b| payoffs[best_row][a].total_cmp(&payoffs[best_row][b]));
            let mut formations = [theirs[toughest.unwrap_or_default()]; 2];
            formations[self.us] = ours[best_row];
            (
                (mean(&adapted) + means[best_row]) / 2.0,
                line_of_play(self.stage.position, Some(mv), formations),
            )
        })
    }

    /// Any one formation can be countered, so we draw among those that do about best against the
    /// opponent's best mix. The lines show our placements only.
    fn rank_unseen(&mut self, ours: &[&Formation], payoffs: &[Vec<f32>]) -> Vec<Line> {
        let mix = matrix::column_mix(payoffs);
        let values: Vec<f32> = payoffs
            .iter()
            .map(|row| matrix::dot(row, &mix) + MIXING_MARGIN * (self.random.random::<f32>() - 0.5))
            .collect();
        self.rank(ours, |mv, rows| {
            let (best_row, nothing) = (best_of(rows, &values), Formation::default());
            let mut formations = [&nothing; 2];
            formations[self.us] = ours[best_row];
            (values[best_row], line_of_play(self.stage.position, Some(mv), formations))
        })
    }

    /// A line for each placement that is in one of `ours`, best first. `judge` is given the
    /// placement and the rows of those formations, and returns its value and moves.
    fn rank(&self, ours: &[&Formation], judge: impl Fn(Move, &[usize]) -> (f32, Vec<Move>)) -> Vec<Line> {
        let mut ranked = Vec::new();
        for &mv in &self.moves {
            let rows: Vec<usize> = (0..ours.len()).filter(|&row| ours[row].has(mv)).collect();
            if !rows.is_empty() {
                let (value, moves) = judge(mv, &rows);
                let order = (
                    -(value as Value),
                    ours.len() - rows.len(),
                    lateness(self.stage.position.moved_kind(mv)),
                );
                ranked.push((order, Line::exact(self.iteration, value as Value, moves)));
            }
        }
        ranked.sort_by_key(|&(order, _)| order);
        ranked.into_iter().map(|(_, line)| line).collect()
    }
}

fn best_of(rows: &[usize], values: &[f32]) -> usize {
    rows.iter().copied().max_by(|&a, &b| values[a].total_cmp(&values[b])).expect("there is a row")
}

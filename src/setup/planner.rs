//! Choosing a placement by planning whole formations.
//!
//! The planner keeps a pool of formations for each side. In an iteration each formation is improved
//! against a few of the other pool's, and then each of ours is valued against each of theirs.
//! `docs/setup.md` has the measurements.

use rand::prelude::*;

use super::outlook::Outlook;
use super::stage::{Formation, Look, Stage, by_color, lateness};
use super::taste::Taste;
use super::team::Team;
use super::{Random, matrix};
use crate::search::Line;
use crate::search::value::Value;
use crate::types::{Color, Move};

/// The changes tried in the first iteration, and the factor by which each later one tries more.
const FIRST_STEPS: f64 = 40.0;
const GROWTH: f64 = 1.4;
/// The pools' size is the cube root of an iteration's steps over this. A few well-made formations do
/// better than many rough ones.
const STEPS_FOR_POOL: f64 = 10.0;
const MAX_POOL: usize = 24;
/// The opposing formations that one is improved against. With a single one, it would only learn
/// to exploit that one's accidents.
const RIVALS: usize = 3;

/// What is kept from move to move of one set-up.
#[derive(Default)]
pub(crate) struct Plans {
    /// A formation of each side at a time.
    pools: Vec<[Formation; 2]>,
    taste: Option<Taste>,
    outlook: Option<Outlook>,
}

pub(super) struct Planner<'a> {
    stage: Stage<'a>,
    us: Color,
    /// The placements to choose from, and how many of them must get a line.
    moves: Vec<Move>,
    wanted: usize,
    /// Any formation this close to the best may be followed.
    margin: f32,
    pools: &'a mut Vec<[Formation; 2]>,
    /// The one that our last placement had, if this search follows that, and the one to leave for the next.
    earlier: Option<Outlook>,
    outlook: &'a mut Option<Outlook>,
    iteration: u32,
    random: &'a mut Random,
}

impl<'a> Planner<'a> {
    pub fn new(
        mut stage: Stage<'a>,
        plans: &'a mut Plans,
        moves: Vec<Move>,
        wanted: usize,
        variety: Value,
        random: &'a mut Random,
    ) -> Planner<'a> {
        for pair in &mut plans.pools {
            *pair = stage.draft(None, pair.each_ref(), random);
        }
        if stage.position.has_secrets() {
            stage.taste.clone_from(plans.taste.get_or_insert_with(|| Taste::draw(random)));
        }
        Planner {
            us: stage.position.side_to_move(),
            earlier: plans.outlook.take().filter(|outlook| outlook.leads_to(stage.position)),
            outlook: &mut plans.outlook,
            stage,
            moves,
            wanted,
            margin: variety as f32,
            pools: &mut plans.pools,
            iteration: 0,
            random,
        }
    }

    /// Runs the next iteration. Returns its lines, best first, unless it was cut short.
    pub fn improve(&mut self, team: &mut Team) -> Option<Vec<Line>> {
        let steps = (FIRST_STEPS * GROWTH.powi(self.iteration as i32)).min(1e9);
        self.iteration += 1;
        let size = ((steps / STEPS_FOR_POOL).cbrt() as usize).min(MAX_POOL).max(team.size().div_ceil(2));
        while self.pools.len() < size {
            self.pools.push(self.stage.draft(None, [&Formation::default(); 2], self.random));
        }
        let (rivals, steps_each) = (self.pools.clone(), steps / self.pools.len() as f64);
        let pooled = self.pools.iter_mut().flat_map(|pair| Color::ALL.into_iter().zip(pair));
        anneal(&self.stage, team, pooled, &rivals, steps_each, self.random)?;
        let mut extras = self.formations_for_unplanned_moves();
        let ours = extras.iter_mut().map(|formation| (self.us, formation));
        anneal(&self.stage, team, ours, &rivals, steps_each, self.random)?;

        let ours: Vec<&Formation> = self.pools.iter().map(|pair| &pair[self.us]).chain(&extras).collect();
        let theirs: Vec<&Formation> = self.pools.iter().map(|pair| &pair[!self.us]).collect();
        // Each ply about doubles a search, and these should cost less than the annealing did.
        let depth = (steps / (15 * ours.len() * theirs.len()) as f64).log2() as i32;
        let look = if depth > 0 { Look::Search { depth } } else { Look::FirstCaptures };
        let payoffs = self.payoffs(team, &ours, &theirs, look)?;
        let is_secret = self.stage.position.has_secrets();
        // An opponent that cannot be watched is taken to play its best mix.
        let mix = if is_secret {
            matrix::column_mix(&payoffs)
        } else {
            vec![1.0 / theirs.len() as f32; theirs.len()]
        };
        let values = self.to_our_taste(&ours, payoffs.iter().map(|row| matrix::dot(row, &mix)));
        let whimsical: Vec<f32> =
            values.iter().map(|value| value + self.margin * (self.random.random::<f32>() - 0.5)).collect();
        // A line shows the toughest reply to its formation, unless that is secret.
        let nothing = Formation::default();
        let reply = |row: usize| if is_secret { &nothing } else { theirs[by_value(&payoffs[row])[0]] };
        let mut lines = self.rank(&ours, &whimsical, reply);
        if !is_secret {
            let flattery = matrix::gap_between_best_choices(&payoffs[..self.pools.len()]) / 2.0;
            lines.iter_mut().for_each(|line| line.value -= flattery as Value);
        }
        let pull = self.earlier.as_ref().map_or(0, |earlier| earlier.pull_on(lines[0].value));
        lines.iter_mut().for_each(|line| line.value += pull);
        *self.outlook = Some(Outlook::new(self.stage.position, lines[0].value));

        // Our best formation takes the place of our worst. The opponent's pool stays varied, since we
        // cannot know which way it will go.
        if let [worst, _, .., best] = by_value(&values[..self.pools.len()])[..] {
            self.pools[worst][self.us] = self.pools[best][self.us].clone();
        }
        Some(lines)
    }

    /// The values of `ours` with their favours, less that of the one which then leads: its score stays true.
    fn to_our_taste(&self, ours: &[&Formation], values: impl Iterator<Item = f32>) -> Vec<f32> {
        let favour = |row: usize| self.stage.favour(self.us, ours[row]);
        let favoured: Vec<f32> = values.enumerate().map(|(row, value)| value + favour(row)).collect();
        let of_leader = by_value(&favoured).pop().map_or(0.0, favour);
        favoured.into_iter().map(|value| value - of_leader).collect()
    }

    /// Formations built round placements that need a line but are in none of the pool's.
    fn formations_for_unplanned_moves(&mut self) -> Vec<Formation> {
        let is_planned = |mv: &&Move| self.pools.iter().any(|pair| pair[self.us].has(**mv));
        let (planned, unplanned): (Vec<&Move>, Vec<&Move>) = self.moves.iter().partition(is_planned);
        let needed = unplanned.into_iter().take(self.wanted.saturating_sub(planned.len()));
        let draft = |&mv| self.stage.draft(Some(mv), self.pools[0].each_ref(), self.random)[self.us].clone();
        needed.map(draft).collect()
    }

    /// The value to us of each of our formations, by row, against each of theirs.
    fn payoffs(
        &self,
        team: &mut Team,
        ours: &[&Formation],
        theirs: &[&Formation],
        look: Look,
    ) -> Option<Vec<Vec<f32>>> {
        let mut payoffs = vec![vec![0.0; theirs.len()]; ours.len()];
        let cells = payoffs
            .iter_mut()
            .zip(ours)
            .flat_map(|(row, ours)| row.iter_mut().zip(theirs).map(move |cell| (cell, ours)));
        let finished = team.run(cells, |searcher, _, ((payoff, theirs), ours)| {
            *payoff = self.stage.worth(
                searcher,
                &self.stage.complete(by_color(self.us, ours, theirs)),
                self.us,
                look,
            );
        });
        finished.then_some(payoffs)
    }

    /// The wanted lines. A placement is worth the best formation of `ours` that has it.
    /// Of the best formation's placements, the first is the one that most others share, which keeps
    /// the most options open.
    fn rank<'f>(
        &self,
        ours: &[&Formation],
        values: &[f32],
        reply: impl Fn(usize) -> &'f Formation,
    ) -> Vec<Line> {
        let worst_first = by_value(values);
        let mut ranked = Vec::new();
        for &mv in &self.moves {
            let rows: Vec<usize> = worst_first.iter().copied().filter(|&row| ours[row].has(mv)).collect();
            if let Some(&best) = rows.last() {
                let value = values[best] as Value;
                ranked.push((
                    (-value, ours.len() - rows.len(), lateness(self.stage.position.moved_kind(mv))),
                    mv,
                    best,
                ));
            }
        }
        ranked.sort_by_key(|&(order, ..)| order);
        let line = |(_, mv, row): (_, Move, usize)| {
            let moves = self.stage.line_of_play(Some(mv), by_color(self.us, ours[row], reply(row)));
            Line::exact(self.iteration, values[row] as Value, moves)
        };
        ranked.into_iter().take(self.wanted).map(line).collect()
    }
}

/// Improves each formation against some of the other side's in `pools`. The sides share `steps`
/// by the placements that they have left.
fn anneal<'f>(
    stage: &Stage,
    team: &mut Team,
    formations: impl Iterator<Item = (Color, &'f mut Formation)> + Send,
    pools: &[[Formation; 2]],
    steps: f64,
    seeds: &mut Random,
) -> Option<()> {
    let left = Color::ALL.map(|color| f64::from(stage.position.placements_left(color)));
    let jobs = formations.map(|job| (job, Random::from_rng(seeds)));
    let finished = team.run(jobs, |searcher, _, ((color, formation), mut random)| {
        let rivals: Vec<&Formation> = pools.sample(&mut random, RIVALS).map(|pair| &pair[!color]).collect();
        let steps = steps * left[color] / (left[0] + left[1]);
        formation.improve(stage, color, &rivals, steps as u32, searcher, &mut random);
    });
    finished.then_some(())
}

/// The indices of `values`, that of the least first.
fn by_value(values: &[f32]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..values.len()).collect();
    indices.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    indices
}

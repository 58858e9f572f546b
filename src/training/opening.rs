//! How self-play games begin: with set-ups of every quality, from random to well planned.
//!
//! Random ones teach the network odd formations. Planned ones are what it likes best, so playing
//! them out corrects exactly the mistakes that the set-up search would otherwise exploit.

use std::collections::BTreeMap;

use anyhow::ensure;
use rand::prelude::*;

use super::player::Player;
use super::strategies;
use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::search::value::INFINITE;
use crate::search::{Request, Searcher};
use crate::setup::{self, Plans, Random, Stage};
use crate::types::{Color, Move};

/// The annealing steps for each placement, of which a game draws one.
const STEPS_PER_PLACEMENT: [u32; 8] = [0, 2, 6, 15, 30, 50, 80, 150];
/// The sides take their steps in turn, in this many rounds.
const ROUNDS: u32 = 4;
/// The number of royal pieces from which a side takes the best, of which it draws one.
const ROYAL_CANDIDATES: [usize; 4] = [1, 2, 4, 10];

/// The share of set-ups that the engine's own search makes, and the nodes of each placement: so many
/// times those of a move, up to a limit.
const PLANNED_SHARE: f64 = 0.4;
const PLANNING_FACTOR: u64 = 3;
const MOST_PLANNING_NODES: u64 = 6000;
/// The centipawns that such a set-up may give up for variety, of which a game draws one.
const SETUP_VARIETIES: [i32; 3] = [30, 100, 400];
/// The share of the games from a fixed array that open by classical [`strategies`].
const CLASSICAL_SHARE: f64 = 0.7;
/// The centipawns that make an opening move e times as likely, of which a game draws one.
const TEMPERATURES: [f32; 6] = [8.0, 12.0, 18.0, 25.0, 40.0, 150.0];

/// Finished set-ups, taken from recorded games.
#[derive(Default)]
pub(crate) struct Setups(BTreeMap<Variant, Vec<(Color, Vec<Move>)>>);

impl Setups {
    /// Takes the set-up of `game`, if it has one.
    pub fn add(&mut self, game: &Game) -> anyhow::Result<()> {
        let start = game.start();
        if start.rules().setup_moves_per_side() > 0 {
            let first_mover = start.side_to_move();
            let is_whole = start.key() == Position::start(start.variant(), first_mover).key();
            ensure!(is_whole && !game.position().in_setup(), "it lacks some of its set-up moves");
            let moves = game.steps().take_while(|(position, _)| position.in_setup()).map(|(_, mv)| mv);
            self.0.entry(start.variant()).or_default().push((first_mover, moves.collect()));
        }
        Ok(())
    }

    pub(super) fn hash(&self) -> u32 {
        let moves = self.0.values().flatten().flat_map(|(_, moves)| moves);
        crc32fast::hash(&Vec::from_iter(moves.flat_map(|mv| mv.bits().to_le_bytes())))
    }

    pub fn has(&self, variant: Variant) -> bool {
        self.0.contains_key(&variant)
    }

    fn draw(&self, variant: Variant, random: &mut Random) -> Option<Game> {
        let (first_mover, moves) = self.0.get(&variant)?.choose(random)?;
        let mut game = Game::new(Position::start(variant, *first_mover));
        moves.iter().for_each(|&mv| game.play_legal(mv));
        Some(game)
    }
}

/// A game at the point where its searched moves begin. `nodes` are those of each of them.
pub(super) fn make(
    variant: Variant,
    setups: &Setups,
    player: &mut Player,
    nodes: u64,
    random: &mut Random,
) -> Game {
    let mut game = setups.draw(variant, random).unwrap_or_else(|| {
        let start = Game::new(Position::start(variant, Color::ALL[usize::from(random.random::<bool>())]));
        if random.random_bool(PLANNED_SHARE) {
            planned_setup(
                start,
                player,
                nodes.saturating_mul(PLANNING_FACTOR).min(MOST_PLANNING_NODES),
                random,
            )
        } else {
            player.with_searcher(&start, None, |searcher| sketched_setup(start.position(), searcher, random))
        }
    });
    if has_few_starts(&game) && game.position().geometry().size == 9 && random.random_bool(CLASSICAL_SHARE) {
        strategies::follow(&mut game, player, random);
    }
    play_varied_moves(&mut game, player, random);
    game
}

fn planned_setup(mut game: Game, player: &mut Player, nodes: u64, random: &mut Random) -> Game {
    let variety = *SETUP_VARIETIES.choose(random).expect("not empty");
    let request = Request { line_count: 1, variety, seed: random.random() };
    let mut plans = <[Plans; 2]>::default();
    while game.position().in_setup() {
        let plans = &mut plans[game.position().side_to_move()];
        let lines = player.with_context(&game, Some(nodes), |context, worker| {
            setup::search(context, std::slice::from_mut(worker), plans, request, &mut |_, _| {})
        });
        game.play_legal(lines[0].moves[0]);
    }
    game
}

/// The game after a set-up that is anything from random to briefly planned.
fn sketched_setup(start: &Position, searcher: &mut Searcher, random: &mut Random) -> Game {
    let mut game = Game::new(start.clone());
    if let Some(stage) = Stage::new(start, start.side_to_move()) {
        // Mostly both sides try equally hard, since a lopsided game teaches little.
        let mut efforts = [0; 2].map(|_| *STEPS_PER_PLACEMENT.choose(random).expect("not empty"));
        if random.random_bool(0.6) {
            efforts[1] = efforts[0];
        }
        let steps = efforts.map(|effort| effort * start.rules().setup_moves_per_side() / ROUNDS);
        let formations = stage.contest(steps, ROUNDS, searcher, random);
        stage.line_of_play(None, formations.each_ref()).into_iter().for_each(|mv| game.play_legal(mv));
    }
    while game.position().in_setup() {
        let mv = choose_royal(game.position(), searcher, random);
        game.play_legal(mv);
    }
    game
}

/// Whether the game is still at a fixed array. Choosing its royal pieces or knights takes up to four moves.
fn has_few_starts(game: &Game) -> bool {
    game.moves().len() <= 4
}

/// Draws a few moves, the better ones more often: the more, the fewer starts the game has.
fn play_varied_moves(game: &mut Game, player: &mut Player, random: &mut Random) {
    let temperature = *TEMPERATURES.choose(random).expect("not empty");
    let plies = if has_few_starts(game) { 4..=20 } else { 0..=6 };
    for _ in 0..random.random_range(plies) {
        if game.outcome().is_some() {
            break;
        }
        let mv = player.with_searcher(game, None, |searcher| {
            // The greatest of these is a draw by the softmax of the values.
            let drawn_value = |&mv: &Move| {
                let value = -searcher.opening_value(&game.position().after(mv), 0, -INFINITE, INFINITE);
                (value - (temperature * (-random.random::<f32>().max(1e-9).ln()).ln()) as i32, mv)
            };
            game.position().move_list().iter().map(drawn_value).max().expect("the game is not over").1
        });
        game.play_legal(mv);
    }
}

/// The best of a few random set-up moves, each followed by the same replies.
fn choose_royal(position: &Position, searcher: &mut Searcher, random: &mut Random) -> Move {
    let us: Color = position.side_to_move();
    let count = *ROYAL_CANDIDATES.choose(random).expect("not empty");
    let value = |mv: &Move| {
        let mut next = position.after(*mv);
        while next.in_setup() {
            next.apply(next.move_list()[0]);
        }
        searcher.evaluate(&next) * if next.side_to_move() == us { 1 } else { -1 }
    };
    position.move_list().sample(random, count).copied().max_by_key(value).expect("a set-up has no dead end")
}

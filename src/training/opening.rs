//! How self-play games begin: with set-ups of every quality, from random to well planned.
//!
//! Random ones teach the network odd formations. Planned ones are what it likes best, so playing
//! them out corrects exactly the mistakes that the set-up search would otherwise exploit.

use std::collections::BTreeMap;

use anyhow::ensure;
use rand::prelude::*;

use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::search::Searcher;
use crate::setup::{Formation, Random, Stage};
use crate::types::{Color, Move};

/// The annealing steps for each placement, of which a game draws one.
const STEPS_PER_PLACEMENT: [u32; 8] = [0, 2, 6, 15, 30, 50, 80, 150];
/// The steps are split into rounds, each against the other side's last two formations.
const ROUNDS: u32 = 4;
/// The number of royal pieces from which a side takes the best, of which it draws one.
const ROYAL_CANDIDATES: [usize; 4] = [1, 2, 4, 10];

/// Finished set-ups, taken from recorded games.
#[derive(Default)]
pub(crate) struct Setups(BTreeMap<Variant, Vec<(Color, Vec<Move>)>>);

impl Setups {
    /// Takes the set-up of `game`, if it has one.
    pub fn add(&mut self, game: &Game) -> anyhow::Result<()> {
        let start = game.start();
        let length = 2 * start.rules().setup_moves_per_side() as usize;
        if length > 0 {
            let first_mover = start.side_to_move();
            let is_whole = start.key() == Position::start(start.variant(), first_mover).key();
            ensure!(is_whole && game.moves().len() >= length, "it lacks some of its set-up moves");
            self.0.entry(start.variant()).or_default().push((first_mover, game.moves()[..length].to_vec()));
        }
        Ok(())
    }

    pub fn has(&self, variant: Variant) -> bool {
        self.0.contains_key(&variant)
    }

    pub(super) fn draw(&self, variant: Variant, random: &mut Random) -> Option<Game> {
        let (first_mover, moves) = self.0.get(&variant)?.choose(random)?;
        let mut game = Game::new(Position::start(variant, *first_mover));
        moves.iter().for_each(|&mv| game.play_legal(mv));
        Some(game)
    }
}

/// The game after a set-up of its own making.
pub(super) fn set_up(start: &Position, searcher: &mut Searcher, random: &mut Random) -> Game {
    let mut game = Game::new(start.clone());
    if let Some(stage) = Stage::new(start, start.side_to_move()) {
        // Mostly both sides try equally hard, since a lopsided game teaches little.
        let mut efforts = [0; 2].map(|_| *STEPS_PER_PLACEMENT.choose(random).expect("not empty"));
        if random.random_bool(0.6) {
            efforts[1] = efforts[0];
        }
        let steps = efforts.map(|effort| effort * start.rules().setup_moves_per_side() / ROUNDS);
        let mut formations = stage.draft(None, [&Formation::default(); 2], random);
        let mut earlier = formations.clone();
        for _ in 0..ROUNDS {
            let latest = formations.clone();
            for color in Color::ALL {
                formations[color].improve(
                    &stage,
                    color,
                    &[&latest[!color], &earlier[!color]],
                    steps[color],
                    searcher,
                    random,
                );
            }
            earlier = latest;
        }
        stage.line_of_play(None, formations.each_ref()).into_iter().for_each(|mv| game.play_legal(mv));
    }
    while game.position().in_setup() {
        let mv = choose_royal(game.position(), searcher, random);
        game.play_legal(mv);
    }
    game
}

/// Plays a few moves for variety: the more, the more games share this set-up.
pub(super) fn play_random_moves(game: &mut Game, is_recorded: bool, random: &mut Random) {
    let random_moves = match game.start().rules().setup_moves_per_side() {
        0 => random.random_range(4..=12),
        1 | 2 => random.random_range(2..=8),
        _ if is_recorded => random.random_range(1..=4),
        _ => random.random_range(0..=2),
    };
    for _ in 0..random_moves {
        if let Some(&mv) = game.position().move_list().choose(random) {
            game.play_legal(mv);
        }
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

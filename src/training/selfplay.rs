//! Playing one game: against itself, or between two players that differ.

use rand::prelude::*;

use super::detour::Explorer;
use super::opening::{self, Setups};
use super::played::PlayedGame;
use super::player::Player;
use crate::game::Game;
use crate::rules::Variant;
use crate::search::value::{self, Value};
use crate::search::{Request, Role};
use crate::setup::Random;
use crate::types::{Color, Move};

/// A game still undecided after so many searched moves is a draw.
const MAX_SEARCHED_MOVES: usize = 360;
/// A game is won once the sides have agreed on at least this score for [`AGREED_PLIES`].
const WINNING_SCORE: Value = 3000;
const AGREED_PLIES: usize = 4;
/// Beyond this score a position has little to teach, and gets a third of the nodes and no detours.
const CLEAR_SCORE: Value = 1600;
/// For the same time, many detours that are searched so briefly teach more than a few deep ones.
const MOST_DETOUR_NODES: u64 = 100;

/// All that decides a run's games, besides the players.
pub(crate) struct Recipe {
    pub seed: u64,
    pub nodes: u64,
    /// How many positions of each move's search are tried as [detours](super::detour).
    pub detours: u8,
    /// The games take these in turn.
    pub variants: Vec<Variant>,
    /// A game begins with one of these, if any is of its variant.
    pub setups: Setups,
    /// Names the evaluation that plays.
    pub evaluation: String,
}

impl Recipe {
    /// Of all but the seed.
    pub fn hash(&self) -> u32 {
        let names: Vec<&str> = self.variants.iter().map(|variant| variant.name()).collect();
        let mut text =
            format!("{} {} {} {}", self.nodes, names.join(","), self.setups.hash(), self.evaluation);
        // Runs from before there were detours keep their hash.
        if self.detours > 0 {
            text += &format!(" {}", self.detours);
        }
        crc32fast::hash(text.as_bytes())
    }

    /// The start of the game or the pair of this number, made by `player`.
    fn opening(&self, number: u32, player: &mut Player) -> Game {
        let variant = self.variants[number as usize % self.variants.len()];
        player.forget();
        opening::make(variant, &self.setups, player, self.nodes, &mut self.random(number))
    }

    fn random(&self, number: u32) -> Random {
        Random::seed_from_u64(Random::seed_from_u64(self.seed).next_u64() ^ u64::from(number))
    }

    /// Plays `game` out with the moves that `choose` gives, each with its value.
    fn play_out(
        &self,
        number: u32,
        mut game: Game,
        mut choose: impl FnMut(&Game) -> (Move, Value),
    ) -> PlayedGame {
        let (opening, mut moves) = (game.moves().to_vec(), Vec::new());
        let winner = loop {
            let us = game.position().side_to_move();
            if let Some(outcome) = game.outcome() {
                break outcome.winner;
            } else if game.can_declare() {
                break Some(us);
            } else if moves.len() == MAX_SEARCHED_MOVES {
                break None;
            }
            let (mv, value) = choose(&game);
            moves.push((mv, value as i16));
            let sign = value.signum();
            let recent = moves.iter().rev().zip([sign, -sign].into_iter().cycle());
            let agreed = recent.take_while(|&(&(_, score), sign)| Value::from(score) * sign >= WINNING_SCORE);
            if value::plies_to_mate(value).is_some() || agreed.count() >= AGREED_PLIES {
                break Some(if sign > 0 { us } else { !us });
            }
            game.play_legal(mv);
        };
        let (variant, first_mover) = (game.start().variant(), game.start().side_to_move());
        PlayedGame {
            seed: self.seed,
            number,
            recipe: Some(self.hash()),
            variant,
            first_mover,
            winner,
            opening,
            moves,
            detours: Vec::new(),
        }
    }

    /// The game of this number, which is the same whichever thread or machine plays it. No iteration
    /// of a move's search starts after the recipe's nodes.
    pub fn play_alone(&self, number: u32, player: &mut Player) -> PlayedGame {
        let (count, brief) = (self.detours.into(), self.nodes.div_ceil(3));
        let (nodes, random) = (brief.min(MOST_DETOUR_NODES), self.random(!number));
        let mut explorer = Explorer { count, nodes, random, found: Vec::new() };
        let (mut is_clear, mut ply) = (false, 0);
        let played = self.play_out(number, self.opening(number, player), |game| {
            let nodes = if is_clear { brief } else { self.nodes };
            let (mv, value, sightings) =
                player.with_searcher(game, None, |searcher| searcher.skim_and_note(nodes));
            is_clear = value.abs() > CLEAR_SCORE;
            if !is_clear {
                explorer.explore(game, ply, sightings, player);
            }
            ply += 1;
            (mv, value)
        });
        PlayedGame { detours: explorer.found, ..played }
    }

    /// One game of a match by the engine's own search, which stops at the recipe's nodes. Two games
    /// in a row share a start, and the challenger has [`challenger_in`] them.
    pub fn play_against(&self, number: u32, challenger: &mut Player, holder: &mut Player) -> PlayedGame {
        let start = self.opening(number / 2, holder);
        holder.forget();
        challenger.forget();
        self.play_out(number, start, |game| {
            let is_challenger = game.position().side_to_move() == challenger_in(number);
            let player = if is_challenger { &mut *challenger } else { &mut *holder };
            let lines = player.with_searcher(game, Some(self.nodes), |searcher| {
                searcher.deepen(Request { line_count: 1, variety: 0, seed: 0 }, Role::Leader(&mut |_, _| {}))
            });
            (lines[0].moves[0], lines[0].value)
        })
    }
}

/// The challenger's side in the match game of this number.
pub(crate) fn challenger_in(number: u32) -> Color {
    Color::ALL[number as usize % 2]
}

/// Every game but those with a placer, which adds no kind of position to the same game without one.
pub(crate) fn distinct_games(games: impl Iterator<Item = Variant>) -> impl Iterator<Item = Variant> {
    games.filter(|variant| !variant.rules().has_placer())
}

/// Those games, and standard shogi as often as all the others: most of what it teaches serves them too.
pub(crate) fn usual_mix() -> Vec<Variant> {
    distinct_games(Variant::all()).skip(1).flat_map(|variant| [Variant::default(), variant]).collect()
}

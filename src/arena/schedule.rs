//! What each game of a match starts from. It follows from the settings and the game's number alone,
//! so shards and resumed runs play the very games that one long run would.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::formation::Formation;
use super::{Settings, SetupSource};
use crate::game::Game;
use crate::shard::Shard;
use crate::types::Color;

/// One game, ready for the engines.
pub(super) struct Fixture {
    /// The side that the first player has.
    pub player1: Color,
    /// The start, with the opening moves made.
    pub game: Game,
    /// For each side whose set-up no engine makes.
    pub formations: [Option<Formation>; 2],
    /// For each side's `Seed` option.
    pub engine_seeds: [u64; 2],
    /// The side that the chooser took, in a game that has one.
    pub choice: Option<Color>,
}

/// Each use of chance has a stream of its own.
#[derive(Clone, Copy)]
enum Stream {
    Formation,
    Opening,
    Engine,
}

/// The pair that a game belongs to, from 0.
pub(super) fn pair_of(game_number: u32) -> u32 {
    (game_number - 1) / 2
}

/// One game of a match or a tournament.
#[derive(Clone, Copy)]
pub(super) struct GameId {
    /// The index of its match.
    pub pairing: usize,
    /// In that match, from 1.
    pub number: u32,
}

/// All the games, or one shard's. The pairings take turns, a pair of games each, so that the standings
/// mean something at any time. The two games of a pair are in the same shard.
pub(super) fn game_ids(pairings: usize, games: u32, shard: Option<Shard>) -> impl Iterator<Item = GameId> {
    let pairs =
        (0..games.div_ceil(2)).flat_map(move |pair| (0..pairings).map(move |pairing| (pairing, pair)));
    let own = pairs.enumerate().filter(move |&(index, _)| shard.is_none_or(|shard| shard.has(index as u32)));
    own.flat_map(move |(_, (pairing, pair))| {
        (2 * pair + 1..=games.min(2 * pair + 2)).map(move |number| GameId { pairing, number })
    })
}

impl Fixture {
    pub fn new(settings: &Settings, number: u32) -> Fixture {
        let pair = pair_of(number);
        let mut game = start(settings, pair as usize);
        game.set_move_limit(Some(settings.max_moves));
        game.set_declaration_rule(settings.declaration);
        let player1 = if number % 2 == 1 { Color::Black } else { Color::White };

        let formations = Color::ALL.map(|color| {
            let player = usize::from(color != player1);
            // Like sources make one position that the players take in turn. Otherwise a formation is
            // part of its player, and changes sides with it.
            let owner = if settings.player1.setup == settings.player2.setup { color.index() } else { player };
            let random = &mut stream(settings, Stream::Formation, pair, owner);
            match &settings.players()[player].setup {
                SetupSource::Search { .. } => None,
                SetupSource::Random => Some(Formation::random(game.start().variant(), settings, random)),
                SetupSource::Formations(formations) => formations.choose(game.start().variant(), random),
            }
        });
        let engine_seeds = [0, 1].map(|side| stream(settings, Stream::Engine, number, side).next_u64());
        let mut fixture = Fixture { player1, game, formations, engine_seeds, choice: None };
        if fixture.formations.iter().all(Option::is_some) {
            while fixture.play_formation_move(settings) {}
        }
        fixture.play_random_moves(settings, &mut stream(settings, Stream::Opening, pair, 0));
        fixture
    }

    /// The side whose player makes the next move. A placer sits at the first mover's.
    pub fn turn(&self) -> Color {
        let position = self.game.position();
        if position.is_placers_turn() { self.game.start().first_mover() } else { position.side_to_move() }
    }

    /// The side at which the player sits who must now choose a side, if anyone must.
    pub fn chooser(&self) -> Option<Color> {
        let is_due = self.game.position().offers_side_choice() && self.choice.is_none();
        is_due.then(|| !self.game.start().first_mover())
    }

    /// The players change sides, and take their formations along.
    pub fn swap_players(&mut self) {
        self.player1 = !self.player1;
        self.formations.reverse();
    }

    /// Makes the next move if it is up to a formation, and says whether it was.
    pub fn play_formation_move(&mut self, settings: &Settings) -> bool {
        let position = self.game.position();
        let own = self.formations[self.turn()].as_ref().filter(|_| position.in_setup());
        // A placer with a formation puts the other king where that side's formation has it.
        let formation = own.map(|own| self.formations[position.side_to_move()].as_ref().unwrap_or(own));
        let next = formation.and_then(|it| it.next_move(position, &settings.allowed_moves(position)));
        next.map(|mv| self.game.play_legal(mv)).is_some()
    }

    /// Chance never mates: the game is left for the players to decide.
    fn play_random_moves(&mut self, settings: &Settings, random: &mut impl Rng) {
        for _ in 0..settings.random_moves {
            let position = self.game.position();
            let mut moves = settings.allowed_moves(position);
            moves.shuffle(random);
            match moves.into_iter().find(|&mv| position.after(mv).has_legal_move()) {
                Some(mv) if self.game.outcome().is_none() => self.game.play_legal(mv),
                _ => return,
            }
        }
    }
}

/// Pairs cycle through the games, and rounds of those through the first movers or the positions.
fn start(settings: &Settings, pair: usize) -> Game {
    let variant = settings.variants[pair % settings.variants.len()];
    let round = pair / settings.variants.len();
    match &settings.positions {
        Some(openings) => openings.game(variant, round),
        None => {
            let first_mover = settings.first_movers[round % settings.first_movers.len()];
            Game::new(settings.start(variant, first_mover).expect("the settings were checked"))
        }
    }
}

/// The generator is named, since the default one may differ between platforms and releases.
fn stream(settings: &Settings, stream: Stream, index: u32, side: usize) -> Xoshiro256PlusPlus {
    let base = Xoshiro256PlusPlus::seed_from_u64(settings.seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(base ^ (u64::from(index) << 8 | (stream as u64) << 1 | side as u64))
}

//! What each game of a match starts from. It follows from the settings and the game's number alone,
//! so shards and resumed runs play the very games that one long run would.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use serde::{Serialize, Serializer};

use super::formation::Formation;
use super::list_file::checksum;
use super::{ListFile, Settings, SetupSource};
use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::shard::Shard;
use crate::types::{Color, Kind};

/// One game, ready for the engines.
pub(super) struct Fixture {
    pub number: u32,
    /// The side that the first player has.
    pub player1: Color,
    /// The start, with the opening moves made.
    pub game: Game,
    /// For each side whose set-up no engine makes.
    pub formations: [Option<Formation>; 2],
    /// For each side's `Seed` option.
    pub engine_seeds: [u64; 2],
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

/// The numbers of a match's games, or of one shard's. The two games of a pair are in the same shard.
pub(crate) fn game_numbers(games: u32, shard: Option<Shard>) -> impl Iterator<Item = u32> + Clone {
    (1..=games).filter(move |&number| shard.is_none_or(|shard| shard.has(pair_of(number))))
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
        let mut fixture = Fixture { number, player1, game, formations, engine_seeds };
        if fixture.formations.iter().all(Option::is_some) {
            while fixture.play_formation_move(settings) {}
        }
        fixture.play_random_moves(settings, &mut stream(settings, Stream::Opening, pair, 0));
        fixture
    }

    /// Makes the next move if it is up to a formation, and says whether it was.
    pub fn play_formation_move(&mut self, settings: &Settings) -> bool {
        let position = self.game.position();
        let formation = self.formations[position.side_to_move()].as_ref().filter(|_| position.in_setup());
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
            Game::new(Position::start(variant, settings.first_movers[round % settings.first_movers.len()]))
        }
    }
}

/// The generator is named, since the default one may differ between platforms and releases.
fn stream(settings: &Settings, stream: Stream, index: u32, side: usize) -> Xoshiro256PlusPlus {
    let base = Xoshiro256PlusPlus::seed_from_u64(settings.seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(base ^ (u64::from(index) << 8 | (stream as u64) << 1 | side as u64))
}

/// Start positions for each game of the match, kept as `position` lines, which take little memory.
#[derive(Debug)]
pub(crate) struct Openings {
    lines: BTreeMap<Variant, Vec<String>>,
    /// The games in which some position still has set-up moves to come.
    unfinished: Vec<Variant>,
    has_reverse_horse: bool,
}

impl Openings {
    pub fn new(list: &ListFile, variants: &[Variant], max_moves: u32) -> Result<Openings> {
        let mut openings =
            Openings { lines: BTreeMap::new(), unfinished: Vec::new(), has_reverse_horse: false };
        for &variant in variants {
            let entries = list.entries(variant, |text| {
                let game = read_opening(text, variant, max_moves)?;
                Ok((game.position_line(), game.position().in_setup(), has_reverse_horse(game.position())))
            })?;
            openings.unfinished.extend(entries.iter().any(|entry| entry.1).then_some(variant));
            openings.has_reverse_horse |= entries.iter().any(|entry| entry.2);
            openings.lines.insert(variant, entries.into_iter().map(|entry| entry.0).collect());
        }
        Ok(openings)
    }

    fn game(&self, variant: Variant, round: usize) -> Game {
        let lines = &self.lines[&variant];
        Game::from_position_line(&lines[round % lines.len()], variant, Color::Black)
            .expect("the line was checked when it was read")
    }

    pub(super) fn leave_setup_moves(&self, variant: Variant) -> bool {
        self.unfinished.contains(&variant)
    }

    pub(super) fn have_reverse_horse(&self) -> bool {
        self.has_reverse_horse
    }
}

fn read_opening(text: &str, variant: Variant, max_moves: u32) -> Result<Game> {
    ensure!(!text.contains('?'), "the referee must know every placement, so '?' cannot stand for one");
    let mut game = Game::from_position_line(text, variant, Color::Black)?;
    let start = game.start();
    ensure!(start.variant() == variant, "this is a position of {}", start.variant());
    let shows_secrets = start.rules().has_secret_setup()
        && start.in_setup()
        && Color::ALL.into_iter().any(|color| start.placed(color).any());
    ensure!(!shows_secrets, "an SFEN would show the placements to the opponent; give them as moves");
    game.set_move_limit(Some(max_moves));
    if let Some(outcome) = game.outcome() {
        bail!("the game is over already ({})", outcome.reason);
    }
    Ok(game)
}

fn has_reverse_horse(position: &Position) -> bool {
    let held = Color::ALL.into_iter().any(|color| position.hand(color).has(Kind::ReverseHorse));
    (held && !position.in_setup())
        || position.pieces().any(|(_, piece)| piece.kind().unpromoted() == Kind::ReverseHorse)
}

impl Serialize for Openings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&checksum(self.lines.values().flatten().cloned()))
    }
}

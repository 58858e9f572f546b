//! The engine's rules against the naive ones, over seeded random games of the built-in games
//! and of random definitions.

use std::ops::Range;
use std::sync::LazyLock;

use komagumi::{
    Action, Color, Control, DeclarationRule, Engine, Game, Handicap, Limits, Move, Position, Reason, Variant,
};
use rand::prelude::*;

use crate::naive::{self, Naive};
use crate::spec::Spec;

const LONGEST_GAME: usize = 200;

/// All that the notation can write, legal or not.
static EVERY_MOVE: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let squares: Vec<String> =
        (1..=9).flat_map(|file| ('a'..='i').map(move |rank| format!("{file}{rank}"))).collect();
    let mut texts = Vec::new();
    for to in &squares {
        texts.extend("KRBGSNHMLP".chars().map(|kind| format!("{kind}*{to}")));
        for from in squares.iter().filter(|&from| from != to) {
            texts.extend([format!("{from}{to}"), format!("{from}{to}+")]);
        }
    }
    texts.iter().map(|text| text.parse().unwrap()).collect()
});

fn sorted(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut texts: Vec<String> = moves.into_iter().map(|mv| mv.to_string()).collect();
    texts.sort_unstable();
    texts
}

fn accepted_moves(game: &Game) -> Vec<Move> {
    let mut trial = game.clone();
    let mut accepted = Vec::new();
    for &mv in EVERY_MOVE.iter() {
        if trial.play(mv).is_ok() {
            accepted.push(mv);
            trial = game.clone();
        }
    }
    assert_eq!(trial.position(), game.position(), "a refused move changed the game");
    accepted
}

fn compare(game: &Game, naive: &Naive, legal: &[naive::Move]) {
    let position = game.position();
    assert_eq!(position.to_string(), naive.sfen(), "after {:?}", game.moves());
    assert_eq!(sorted(position.legal_moves()), sorted(legal), "{position:?}");
    assert_eq!(
        (position.in_setup(), position.in_check()),
        (naive.in_setup(), naive.in_check()),
        "{position:?}"
    );

    let reread = Position::from_sfen(position.variant(), &naive.sfen());
    assert_eq!(reread.as_ref(), Ok(position));
    assert_eq!(sorted(reread.unwrap().legal_moves()), sorted(legal), "{position:?} read from SFEN");

    let us = position.side_to_move();
    let needed = if us == Color::Black { 28 } else { 27 };
    assert_eq!(position.can_declare(DeclarationRule::Points27), naive.declaration_points() >= Some(needed));
    let ending =
        if naive.is_exposed() { (Some(us), Reason::ExposedKing) } else { (Some(!us), Reason::NoLegalMove) };
    let outcome = game.outcome().map(|outcome| (outcome.winner, outcome.reason));
    let outcome =
        outcome.filter(|(_, reason)| !matches!(reason, Reason::Repetition | Reason::PerpetualCheck));
    assert_eq!(outcome, legal.is_empty().then_some(ending), "{position:?}");
}

/// Plays on for `length` moves, or to the end. Returns the number of positions in check.
fn play_and_compare(start: Position, mut naive: Naive, length: usize, rng: &mut StdRng) -> usize {
    let mut game = Game::new(start);
    let mut checks = 0;
    for _ in 0..length {
        let legal = naive.legal_moves();
        assert!(!legal.is_empty() || !naive.in_setup(), "a dead end: {:?}", game.position());
        compare(&game, &naive, &legal);
        if rng.random_ratio(1, 8) || naive.in_check() {
            assert_eq!(sorted(accepted_moves(&game)), sorted(&legal), "{:?}", game.position());
        }
        checks += usize::from(naive.in_check());
        // Checks are where generators go wrong, so they come more often than by chance.
        let check = legal.sample(rng, 4).find(|&&mv| naive.after(mv).in_check());
        let Some(&mv) = check.or(legal.choose(rng)) else { break };
        game.play(mv.to_string().parse().unwrap()).unwrap();
        naive = naive.after(mv);
    }
    checks
}

fn first_mover(seed: u64) -> Color {
    if seed.is_multiple_of(2) { Color::Black } else { Color::White }
}

fn compare_games(seeds: Range<u64>) {
    for (variant, index) in Variant::all().take(9).zip(0..) {
        let (spec, mut checks) = (Spec::built_in(variant.name()), 0);
        for seed in seeds.clone() {
            let start = Position::start(variant, first_mover(seed));
            let naive = Naive::start(&spec, first_mover(seed) == Color::Black, "");
            checks +=
                play_and_compare(start, naive, LONGEST_GAME, &mut StdRng::seed_from_u64(seed << 8 | index));
        }
        assert!(checks > 0, "the games of {variant} were too tame to prove much");
    }
}

/// The start of `variant`, half the time with a handicap that comes out of White's hand.
fn random_start<'a>(variant: Variant, spec: &'a Spec, rng: &mut StdRng) -> (Position, Naive<'a>) {
    let (name, given) = *[("lance", "L"), ("rook", "R"), ("two-piece", "RB")].choose(rng).unwrap();
    let handicap: Handicap = name.parse().unwrap();
    let is_in_hand =
        given.chars().all(|kind| spec.place.contains(kind) && !spec.ranks.concat().contains(kind));
    match Position::with_handicap(variant, handicap) {
        Ok(start) if is_in_hand && rng.random() => (start, Naive::start(spec, false, given)),
        _ => {
            let first = first_mover(rng.random());
            (Position::start(variant, first), Naive::start(spec, first == Color::Black, ""))
        }
    }
}

/// The engine makes the set-up and a few moves more, and then moves at random end the game.
fn play_to_the_end(start: Position, engine: &mut Engine, rng: &mut StdRng) {
    let mut game = Game::new(start);
    game.set_move_limit(Some(400));
    let mut searched_in_play = 0;
    while game.outcome().is_none() {
        searched_in_play += usize::from(!game.position().in_setup());
        let mut mv = *game.position().legal_moves().choose(rng).unwrap();
        if searched_in_play < 4 {
            let limits = Limits::nodes(*[1, 300, 1500].choose(rng).unwrap());
            let decision = engine.search(&game, &limits, &Control::new(), |_| {});
            let Action::Play(chosen) = decision.action else { panic!("no move in {:?}", game.position()) };
            let mut foreseen = game.clone();
            decision.lines[0].moves.iter().for_each(|&mv| foreseen.play(mv).unwrap());
            mv = chosen;
        }
        game.play(mv).unwrap();
    }
    assert!(!game.position().in_setup(), "{:?}", game.position());
}

fn play_random_definitions(seeds: Range<u64>) {
    let mut engine = Engine::new();
    engine.set_hash_size(1).unwrap();
    engine.set_seed(1);
    let mut valid = 0;
    for seed in seeds.clone() {
        let rng = &mut StdRng::seed_from_u64(seed);
        let spec = Spec::random(rng);
        let text = spec.to_toml(&format!("random-{seed}"));
        let Ok(variant) = Variant::from_definition(&text) else { continue };
        valid += 1;
        println!("{}", variant.definition());
        assert_eq!(Variant::from_definition(variant.definition()), Ok(variant));
        let (start, naive) = random_start(variant, &spec, rng);
        play_and_compare(start.clone(), naive, 90, rng);
        play_to_the_end(start, &mut engine, rng);
    }
    assert!(3 * valid > seeds.count(), "only {valid} definitions were valid");
}

#[test]
fn random_valid_definitions_play_to_the_end() {
    play_random_definitions(0..200);
}

#[test]
#[ignore = "slow: CI runs it"]
fn many_random_valid_definitions_play_to_the_end() {
    play_random_definitions(200..1500);
}

#[test]
fn the_generator_agrees_with_the_naive_one() {
    compare_games(0..8);
}

#[test]
#[ignore = "slow: CI runs it"]
fn the_generator_agrees_with_the_naive_one_at_length() {
    compare_games(8..108);
}

//! The engine's rules against the naive ones, over seeded random games of all sixteen forms.

use std::ops::Range;
use std::sync::LazyLock;

use komagumi::{Color, DeclarationRule, Game, Move, Position, Reason, Variant};
use rand::prelude::*;

use crate::naive::{self, Naive};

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

/// Plays one game and returns the number of its positions that were in check.
fn play_and_compare(variant: Variant, first_mover: Color, rng: &mut StdRng) -> usize {
    let mut game = Game::new(Position::start(variant, first_mover));
    let mut naive = Naive::start(variant.name(), first_mover == Color::Black);
    let mut checks = 0;
    for _ in 0..LONGEST_GAME {
        let legal = naive.legal_moves();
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

fn compare_games(seeds: Range<u64>) {
    for (variant, index) in Variant::all().zip(0..) {
        let mut checks = 0;
        for seed in seeds.clone() {
            let first_mover = if seed % 2 == 0 { Color::Black } else { Color::White };
            checks += play_and_compare(variant, first_mover, &mut StdRng::seed_from_u64(seed << 8 | index));
        }
        assert!(checks > 0, "the games of {variant} were too tame to prove much");
    }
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

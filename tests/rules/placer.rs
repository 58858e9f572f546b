//! The engine as the placer and as the chooser of `tenbin`.

use komagumi::{Action, Color, Control, Decision, Engine, Game, Limits, Position, Score, Variant};

use crate::play;

fn search(game: &Game, seed: u64) -> Decision {
    let mut engine = Engine::new();
    engine.set_hash_size(1).unwrap();
    engine.set_seed(seed);
    engine.search(game, &Limits::nodes(50_000), &Control::new(), |_| {})
}

fn score(game: &Game, seed: u64) -> i32 {
    match search(game, seed).lines[0].score {
        Score::Centipawns(score) => score,
        other => panic!("{other:?} after {:?}", game.moves()),
    }
}

fn score_after(first_mover: Color, kings: &str) -> i32 {
    let mut game = Game::new(Position::start(Variant::Tenbin, first_mover));
    play(&mut game, kings);
    score(&game, 1)
}

#[test]
fn the_choosers_score_has_the_sign_of_the_better_king() {
    assert!(score_after(Color::Black, "K*1i K*5d") > 0);
    assert!(score_after(Color::Black, "K*5f K*1a") < 0);
    assert!(score_after(Color::White, "K*5d K*1i") < 0);
}

#[test]
fn the_placers_kings_look_even_to_the_chooser() {
    let leads = [1, 2, 3, 4, 5, 6].map(|seed| {
        let mut game = Game::new(Position::start(Variant::Tenbin, Color::Black));
        for _ in 0..2 {
            let Action::Play(king) = search(&game, seed).action else { panic!("no king") };
            game.play(king).unwrap();
        }
        // On rank d, a knight could take the second mover's king at once.
        assert!(game.position().royal(Color::White).unwrap().rank() < 3, "{:?}", game.moves());
        score(&game, seed + 10).abs()
    });
    // Both players' trials are noisy, so one pair says little. Random kings average about 300.
    assert!(leads.iter().sum::<i32>() < 6 * 170, "{leads:?}");
}

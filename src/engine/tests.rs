use std::collections::HashSet;

use super::*;
use crate::game::Outcome;
use crate::position::Position;
use crate::types::{Color, Move};

fn engine(skill: u8, seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_size(1).unwrap();
    engine.set_seed(seed);
    engine.set_skill(Skill::new(skill).unwrap());
    engine
}

fn start(variant: Variant) -> Game {
    Game::new(Position::start(variant, Color::Black))
}

fn choice(engine: &mut Engine, game: &Game, limits: &Limits) -> Move {
    let decision = engine.search(game, limits, &Control::new(), |_| {});
    let Action::Play(mv) = decision.action else { panic!("no move in {decision:?}") };
    assert_eq!(decision.lines[0].moves[0], mv);
    mv
}

fn play_out(mut engines: [Engine; 2], mut game: Game) -> Outcome {
    game.set_move_limit(Some(300));
    loop {
        match game.outcome() {
            Some(outcome) => return outcome,
            None => {
                let mv = choice(&mut engines[game.position().side_to_move()], &game, &Limits::default());
                game.play(mv).unwrap();
            }
        }
    }
}

#[test]
fn a_much_higher_skill_wins_every_game_from_its_set_up() {
    for (variant, seed) in Variant::built_in().filter(|variant| !variant.rules().has_placer()).zip(1..) {
        let outcome = play_out([engine(1, seed), engine(10, seed)], start(variant));
        assert_eq!(outcome.winner, Some(Color::White), "{variant}");
    }
}

#[test]
fn even_the_lowest_skill_takes_back_a_bishop_and_does_not_give_its_own_away() {
    let mut game = start(Variant::Standard);
    let mut choices_after = |mv: &str| {
        game.play(mv.parse().unwrap()).unwrap();
        Vec::from_iter(
            (1..30).map(|seed| choice(&mut engine(1, seed), &game, &Limits::default()).to_string()),
        )
    };
    choices_after("7g7f");
    let varied = choices_after("8c8d");
    assert!(
        HashSet::<&String>::from_iter(&varied).len() > 8 && !varied.iter().any(|mv| mv.starts_with("8h3c"))
    );
    assert!(choices_after("8h3c+").iter().all(|mv| mv.ends_with("3c")));
}

#[test]
fn opening_variety_varies_a_game_but_not_an_analysis() {
    let first_moves = |variety, line_count| {
        let first_move = |seed| {
            let mut engine = engine(20, seed);
            engine.set_opening_variety(variety);
            engine.set_multi_pv(line_count);
            choice(&mut engine, &start(Variant::Standard), &Limits::nodes(2000))
        };
        HashSet::<Move>::from_iter((1..12).map(first_move)).len()
    };
    assert_eq!((first_moves(0, 1), first_moves(100, 2)), (1, 1));
    assert!(first_moves(100, 1) > 2);
}

#[test]
fn hidden_is_set_up_from_the_repertoire_except_in_analysis_and_at_a_lower_skill() {
    let is_searched = |skill, line_count| {
        let mut engine = engine(skill, 1);
        engine.set_multi_pv(line_count);
        let decision = engine.search(&start(Variant::Hidden), &Limits::nodes(500), &Control::new(), |_| {});
        decision.lines[0].nodes > 0
    };
    assert_eq!([is_searched(20, 1), is_searched(20, 2), is_searched(19, 1)], [false, true, true]);
}

#[test]
fn a_book_is_played_from_until_it_is_unloaded() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game, mut engine) = (folder.path().join("定跡.db"), start(Variant::Standard), engine(20, 1));
    std::fs::write(
        &path,
        format!("\u{feff}#YANEURAOU-DB2016 1.00\r\nsfen {}\r\n9i9h none 0 0 1\r\n", game.position()),
    )
    .unwrap();
    engine.load_book(Some(&path)).unwrap();
    let error = engine.load_book(Some(&folder.path().join("missing.db"))).unwrap_err();
    assert!(error.to_string().contains("missing.db"));
    assert_eq!(choice(&mut engine, &game, &Limits::nodes(500)).to_string(), "9i9h");
    engine.load_book(None).unwrap();
    assert_ne!(choice(&mut engine, &game, &Limits::nodes(500)).to_string(), "9i9h");
}

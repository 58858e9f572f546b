//! The searches, through the library's interface.

use std::time::Instant;

use komagumi::{
    Action, Bound, Clock, Color, Control, Decision, Engine, Game, Limits, Move, Position, Reason, Score,
    Variant,
};

fn engine(seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_size(4).unwrap();
    engine.set_seed(seed);
    engine
}

fn game(variant: Variant, sfen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_sfen(variant, sfen).unwrap());
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

fn search(engine: &mut Engine, game: &Game, limits: &Limits) -> Decision {
    engine.search(game, limits, &Control::new(), |_| {})
}

fn chosen(decision: &Decision) -> Move {
    let Action::Play(mv) = decision.action else { panic!("no move in {decision:?}") };
    mv
}

#[test]
fn finds_mates_against_kings_and_other_royal_pieces() {
    for (variant, sfen, plies) in [
        (Variant::Standard, "3sks3/9/4+P4/9/7+B1/9/9/9/4K4 b S2rb4gs4n4l17p", 3),
        (Variant::MaskedKing, "7lr!/9/9/7N1/9/9/9/9/K!8 b L", 1),
        (Variant::FreeLayout6x6, "2k3/6/2P3/6/6/K5 b G", 1),
    ] {
        let mut game = game(variant, sfen, "");
        let line = search(&mut engine(1), &game, &Limits::depth(10)).lines.remove(0);
        assert_eq!(line.score, Score::Win(plies), "{sfen}");
        line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::NoLegalMove), "{sfen}");
    }
}

#[test]
fn sees_that_a_fourth_perpetual_check_loses() {
    let cycle = "2i1i 1a2a 1i2i 2a1a ";
    let game =
        game(Variant::Standard, "7k1/9/9/9/9/9/9/9/K6R1 w -", &format!("2a1a {cycle}{cycle}2i1i 1a2a"));
    let mut limits = Limits::depth(4);
    limits.search_moves = vec!["1i2i".parse().unwrap()];
    assert!(search(&mut engine(1), &game, &limits).lines[0].score.winning_chance() < 0.001);
    assert_ne!(chosen(&search(&mut engine(1), &game, &Limits::depth(4))).to_string(), "1i2i");
}

#[test]
fn the_move_limit_draws_but_a_mate_on_the_last_move_wins() {
    let score = |sfen: &str| {
        let mut game = game(Variant::Standard, sfen, "");
        game.set_move_limit(Some(100));
        search(&mut engine(1), &game, &Limits::depth(5)).lines[0].score
    };
    assert_eq!(score("4k4/9/9/9/9/9/9/9/4K4 b 2R2B 100"), Score::Centipawns(0));
    assert_eq!(score("4k4/9/4P4/9/9/9/9/9/4K4 b G 100"), Score::Win(1));
}

#[test]
fn plays_towards_a_declaration_and_then_makes_it() {
    let mut game = game(Variant::Standard, "K+R+R+B+BGGGG/+P8/9/9/9/9/9/7ss/6ssk b 4N4P", "");
    let mut engine = engine(1);
    let decision = search(&mut engine, &game, &Limits::depth(14));
    assert_eq!(decision.lines[0].score, Score::Win(3));
    game.play(chosen(&decision)).unwrap();
    game.play(game.position().legal_moves()[0]).unwrap();
    assert_eq!(search(&mut engine, &game, &Limits::depth(1)).action, Action::Declare);
}

/// Every line that the engine shows must be playable, under any limit and at any stage.
#[test]
fn lines_are_legal_distinct_and_as_many_as_asked() {
    for (variant, seed) in Variant::all().zip(1..) {
        let mut engine = engine(seed);
        engine.set_multi_pv(3);
        engine.set_threads(1 + seed as usize % 2).unwrap();
        let mut game = Game::new(Position::start(variant, Color::White));
        for nodes in [1, 3000, 40].into_iter().cycle().take(50) {
            let assert_playable = |moves: &[Move]| {
                let mut copy = game.clone();
                moves.iter().for_each(|&mv| copy.play(mv).unwrap());
            };
            let decision = engine.search(&game, &Limits::nodes(nodes), &Control::new(), |report| {
                assert_playable(&report.moves)
            });
            let mut firsts: Vec<Move> = decision.lines.iter().map(|line| line.moves[0]).collect();
            assert_eq!(firsts[0], chosen(&decision));
            firsts.sort_unstable();
            firsts.dedup();
            assert_eq!(firsts.len(), game.position().legal_moves().len().min(3), "{:?}", game.position());
            for line in &decision.lines {
                assert_eq!(line.bound, Bound::Exact);
                assert_playable(&line.moves);
            }
            game.play(chosen(&decision)).unwrap();
            if game.outcome().is_some() {
                break;
            }
        }
    }
}

#[test]
fn a_set_up_search_keeps_to_the_moves_asked_for() {
    for variant in Variant::all() {
        let game = Game::new(Position::start(variant, Color::Black));
        let mut limits = Limits::nodes(3000);
        limits.search_moves = game.position().legal_moves()[2..4].to_vec();
        assert!(limits.search_moves.contains(&chosen(&search(&mut engine(1), &game, &limits))), "{variant}");
    }
}

#[test]
fn exposes_the_king_with_the_second_last_placement_when_it_can() {
    let game = game(
        Variant::Fuseki,
        "lnsgp1snl/1r5b1/pppp1pppp/4k4/9/9/PPPPPPPPP/1B5R1/LNSGKGSN1 b Lg 39 setup",
        "",
    );
    let decision = search(&mut engine(1), &game, &Limits::nodes(5000));
    assert_eq!((chosen(&decision).to_string(), decision.lines[0].score), ("L*5f".to_owned(), Score::Win(2)));
}

#[test]
fn a_stopped_search_still_answers() {
    let control = Control::pondering();
    control.stop();
    for variant in Variant::all() {
        let mut game = Game::new(Position::start(variant, Color::Black));
        let decision = engine(1).search(&game, &Limits::default(), &control, |_| {});
        assert_eq!(game.play(chosen(&decision)), Ok(()));
    }
}

#[test]
fn helper_threads_never_leave_the_move_unsearched() {
    let mut engine = engine(1);
    engine.set_threads(6).unwrap();
    let game = game(Variant::Standard, "4k4/9/9/4r4/9/9/4R4/9/4K4 b -", "");
    for _ in 0..300 {
        let decision = search(&mut engine, &game, &Limits::nodes(300));
        assert!(decision.lines[0].depth > 0 && chosen(&decision).to_string() == "5g5d", "{decision:?}");
    }
}

#[test]
fn a_long_mate_is_found_with_the_solver_and_its_line_ends_in_mate() {
    let mut game = game(
        Variant::Standard,
        "ln2+R3l/1kg4g1/p1ppp+BP1p/5N3/9/1pP6/P1KP1P2P/S3g4/LN+bs3NL b 2S5Prgp 75",
        "",
    );
    let line = search(&mut engine(1), &game, &Limits::nodes(1_000_000)).lines.remove(0);
    assert_eq!(line.score, Score::Win(line.moves.len() as u32));
    line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(game.outcome().map(|outcome| outcome.reason), Some(Reason::NoLegalMove));
}

/// Only lower bounds are put on the time, which a slow machine cannot break. The clock's upper bounds
/// are tested where they are worked out.
#[test]
fn the_clock_is_used_except_on_a_forced_move() {
    let think = |game: &Game, remaining_ms, byoyomi_ms| {
        let (mut engine, mut clock, mut limits) = (engine(1), Clock::default(), Limits::default());
        (clock.remaining_ms, clock.byoyomi_ms) = (remaining_ms, byoyomi_ms);
        limits.clock = Some(clock);
        engine.prepare().unwrap();
        let started = Instant::now();
        let depth = search(&mut engine, game, &limits).lines[0].depth;
        (started.elapsed().as_millis(), depth)
    };
    let start = Game::new(Position::start(Variant::Standard, Color::Black));
    assert!(think(&start, 0, 300).0 >= 300);
    // A 36th of the main time, of which a clear choice takes at least a quarter.
    assert!(think(&start, 36_000, 0).0 >= 250);
    let forced = game(Variant::Standard, "8k/9/9/9/9/9/9/1g7/K8 b -", "");
    assert_eq!((forced.position().legal_moves().len(), think(&forced, 0, 600_000).1), (1, 4));
}

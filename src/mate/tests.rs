//! The solver against brute force, in every game.

use std::collections::HashMap;
use std::time::Duration;

use rand::prelude::*;

use super::checks::Checks;
use super::node::Node;
use super::search::Search;
use super::value::{UNLIMITED, Value};
use super::*;
use crate::game::{Footprint, Game};
use crate::limits::Control;
use crate::movegen::MoveList;
use crate::position::{Diagram, Phase, Position};
use crate::rules::{DeclarationRule, Variant};
use crate::types::{Bitboard, Color, Hand, Kind, Move, Origin, Piece, Square};

fn legal_checks(position: &Position) -> Vec<Move> {
    position.legal_moves().into_iter().filter(|&mv| position.after(mv).in_check()).collect()
}

/// The positions of play in a game of random moves.
fn random_game(variant: Variant, rng: &mut StdRng) -> Vec<Position> {
    let start = Position::start(variant, *Color::ALL.choose(rng).unwrap());
    let positions = std::iter::successors(Some(start), |position| {
        position.legal_moves().choose(rng).map(|&mv| position.after(mv))
    });
    positions.take(200).filter(|position| position.phase() == Phase::Play).collect()
}

/// A few pieces of the game, crowded round the defender's royal piece, and a few more in hand.
fn random_problem(variant: Variant, rng: &mut StdRng) -> Position {
    let start = Diagram::start(variant.rules(), Color::Black);
    let mut kinds: Vec<_> =
        start.pieces().map(|(_, piece)| piece.kind()).chain(start.hands[0].kinds()).collect();
    kinds.sort();
    kinds.dedup();
    loop {
        let mut diagram = Diagram::empty(variant.rules());
        let mut squares: Vec<Square> = Bitboard::rectangle(4, 0, 4).into_iter().collect();
        squares.shuffle(rng);
        for (index, &square) in squares[..rng.random_range(3..9)].iter().enumerate() {
            let color = if index == 0 || rng.random_ratio(1, 3) { Color::White } else { Color::Black };
            let mut kind = *kinds.choose(rng).unwrap();
            if index == 0 && !variant.rules().chooses_royal() {
                kind = Kind::King;
            } else if index == 0 || variant.rules().chooses_royal() && index == 1 && color == Color::Black {
                diagram.marks |= Bitboard::of(square);
            }
            let kind = if rng.random_ratio(1, 4) { kind.promoted() } else { kind };
            diagram.board[square] = Some(Piece::new(color, kind));
        }
        for _ in 0..rng.random_range(0..4) {
            diagram.hands[*Color::ALL.choose(rng).unwrap()].add(*kinds.choose(rng).unwrap());
        }
        match diagram.validate() {
            Ok(position) if position.phase() == Phase::Play => return position,
            _ => {}
        }
    }
}

/// The length of the shortest mate, or `Some(None)` if there is none, by backward induction over
/// the positions that checks can reach. `None` if there are too many of those to tell.
fn brute_force(game: &Game) -> Option<Option<usize>> {
    const MOST_POSITIONS: usize = 2000;
    let root = game.position();
    let attacks = |position: &Position| position.side_to_move() == root.side_to_move();
    let ends_by_repetition = |position: &Position| {
        game.footprints().iter().filter(|&&seen| seen == Footprint::of(position)).count() >= 3
    };
    let mut positions = vec![(root.clone(), 0)];
    let mut indices = HashMap::from([(root.key(), 0)]);
    let mut successors: Vec<Vec<Option<usize>>> = Vec::new();
    while positions.len() < MOST_POSITIONS
        && let Some((position, depth)) = positions.get(successors.len()).cloned()
    {
        let moves = if attacks(&position) { legal_checks(&position) } else { position.legal_moves() };
        let index_of = |next: Position| {
            (!ends_by_repetition(&next)).then(|| {
                *indices.entry(next.key()).or_insert_with(|| {
                    positions.push((next, depth + 1));
                    positions.len() - 1
                })
            })
        };
        successors.push(moves.into_iter().map(|mv| position.after(mv)).map(index_of).collect());
    }
    let horizon = positions.get(successors.len()).map_or(usize::MAX, |&(_, depth)| depth);
    let mut mated = vec![false; positions.len()];
    for plies in 0..horizon {
        let is_mated = |next: &Option<usize>| next.is_some_and(|index| mated[index]);
        let mut now = mated.clone();
        for (index, next) in successors.iter().enumerate() {
            let attacks = attacks(&positions[index].0);
            now[index] = if attacks { next.iter().any(is_mated) } else { next.iter().all(is_mated) };
        }
        if now[0] || now == mated && horizon == usize::MAX {
            return Some(now[0].then_some(plies));
        }
        mated = now;
    }
    None
}

/// A game that reaches `root` for the third time, by a check and a defence that are taken back.
fn repeated(root: &Position, check: Move, defence: Move) -> Option<Game> {
    let back = |mv: Move| match mv.origin() {
        Origin::Board(from) => Some(Move::board(mv.to(), from, false)),
        Origin::Hand(_) => None,
    };
    let mut game = Game::new(root.after(check));
    for mv in [defence, back(check)?, back(defence)?, check].into_iter().cycle().take(11) {
        game.play(mv).ok()?;
    }
    (game.position().key() == root.key()).then_some(game)
}

fn mates_within(position: &Position, plies: usize) -> bool {
    legal_checks(position).into_iter().map(|mv| position.after(mv)).any(|checked| {
        checked.legal_moves().into_iter().all(|mv| plies > 1 && mates_within(&checked.after(mv), plies - 2))
    })
}

fn assert_mating_line(game: &Game, line: &[Move]) {
    let (mut game, attacker) = (game.clone(), game.position().side_to_move());
    for &mv in line {
        assert_eq!(game.outcome(), None, "{game:?}");
        game.play(mv).unwrap();
        assert!(game.position().side_to_move() == attacker || game.position().in_check(), "{game:?}");
    }
    assert!(
        game.position().side_to_move() != attacker && game.position().legal_moves().is_empty(),
        "{game:?}"
    );
}

fn begun(game: &Game, bytes: usize) -> Search {
    let mut search = Search::new(bytes).unwrap();
    search.begin(game);
    search
}

fn solution(goal: Goal, game: &Game) -> Solution {
    let solution =
        solve(game, Request { goal, hash_megabytes: 16, time: None }, &Control::new(), |_| {}).unwrap();
    if let Verdict::Mate(line) = &solution.verdict
        && goal != Goal::ConventionallyShortest
    {
        assert_mating_line(game, line);
    }
    solution
}

fn shortest_mate(game: &Game) -> Option<usize> {
    let solution = solution(Goal::StrictlyShortest, game);
    match solution.verdict {
        Verdict::Mate(line) if solution.is_shortest => Some(line.len()),
        Verdict::NoMate => None,
        other => panic!("{other:?} for {game:?}"),
    }
}

fn game(variant: Variant, line: &str) -> Game {
    Game::from_position_line(line, variant, Color::Black).unwrap()
}

#[test]
fn generates_exactly_the_legal_moves_that_check_and_foresees_their_keys() {
    let rng = &mut StdRng::seed_from_u64(1);
    for variant in Variant::all() {
        let mut positions: Vec<Position> = (0..20).flat_map(|_| random_game(variant, rng)).collect();
        positions.extend((0..3000).map(|_| random_problem(variant, rng)));
        for position in positions {
            for mv in position.legal_moves() {
                assert_eq!(
                    (position.board_key_after(mv), position.key_after(mv)),
                    (position.after(mv).board_key(), position.after(mv).key()),
                    "{mv} in {position:?}"
                );
            }
            let mut list = MoveList::new();
            Checks::of(&position).unwrap().generate(&mut list);
            let (mut generated, mut expected) = (list.to_vec(), legal_checks(&position));
            generated.sort();
            expected.sort();
            assert_eq!(generated, expected, "{position:?}");
        }
    }
}

#[test]
fn agrees_with_backward_induction_on_small_problems() {
    let rng = &mut StdRng::seed_from_u64(2);
    for variant in Variant::all() {
        let (mut mates, mut escapes) = (0, 0);
        for _ in 0..300 {
            let game = Game::new(random_problem(variant, rng));
            let Some(expected) = brute_force(&game) else { continue };
            assert_eq!(shortest_mate(&game), expected, "{game:?}");
            *if expected.is_some() { &mut mates } else { &mut escapes } += 1;
        }
        assert!(mates > 0 && escapes > 0, "{variant}: {mates} mates, {escapes} escapes");
    }
}

#[test]
fn agrees_with_minimax_on_short_mates_in_games_and_problems() {
    const PLIES: u16 = 3;
    let rng = &mut StdRng::seed_from_u64(3);
    for variant in Variant::all() {
        let mut positions: Vec<Position> = (0..3).flat_map(|_| random_game(variant, rng)).collect();
        positions.extend((0..300).map(|_| random_problem(variant, rng)));
        let mut mates = 0;
        for position in positions {
            let game = Game::new(position.clone());
            let mut search = begun(&game, 1 << 20);
            let expected = mates_within(&position, PLIES.into());
            // Whatever an unfinished search has left in the table must be true too.
            if let Some((value, _)) = search.run(&Node::new(position.clone()), UNLIMITED, 500, &mut |_| false)
            {
                assert!(value.is_won_by(true) || !expected, "{position:?}");
            }
            let (value, _) =
                search.run(&Node::new(position.clone()), PLIES, u64::MAX, &mut |_| false).unwrap();
            assert_eq!(value.is_won_by(true), expected, "{position:?}");
            mates += usize::from(expected);
        }
        assert!(mates > 0, "{variant}");
    }
}

#[test]
fn no_line_passes_through_a_fourth_occurrence() {
    let rng = &mut StdRng::seed_from_u64(4);
    let mut changed = 0;
    while changed < 10 {
        let problem = Game::new(random_problem(Variant::MaskedKing, rng));
        let mut search = begun(&problem, 1 << 16);
        let Some((Value::Mate { plies: 3, .. }, Some(check))) =
            search.run(&Node::new(problem.position().clone()), 3, u64::MAX, &mut |_| false)
        else {
            continue;
        };
        for defence in problem.position().after(check).legal_moves() {
            let Some(game) = repeated(problem.position(), check, defence) else { continue };
            let Some(expected) = brute_force(&game) else { continue };
            assert_eq!(shortest_mate(&game), expected, "{game:?}");
            changed += usize::from(expected != Some(3));
        }
    }
}

#[test]
fn a_pawn_drop_may_not_mate_where_a_lance_may() {
    let length = |sfen| shortest_mate(&game(Variant::Standard, sfen));
    assert_eq!(length("7lk/7p1/8G/9/9/9/9/9/9 b L 1"), Some(1));
    assert_eq!(length("7lk/7p1/8G/9/9/9/9/9/9 b P 1"), None);
}

#[test]
fn a_king_that_is_driven_to_its_try_is_not_mated() {
    let mut game = game(Variant::Standard, "9/9/9/9/9/9/R8/4k4/9 b R 1");
    for (rule, mates) in [(DeclarationRule::Points27, true), (DeclarationRule::Try, false)] {
        game.set_declaration_rule(rule);
        let root = Node::new(game.position().clone());
        let (value, _) = begun(&game, 1 << 16).run(&root, 3, u64::MAX, &mut |_| false).unwrap();
        assert_eq!(value.is_won_by(true), mates);
    }
}

#[test]
fn a_table_too_small_for_the_proof_still_gives_a_whole_line() {
    let problem = "1n6l/l5gk1/p1p1pg1pp/3p2b2/5n3/2P1P3P/P1NP1P1R1/4GSs2/L+p+rSKS2L w Pbgn4p 92";
    let game = game(Variant::Standard, problem);
    let mut search = begun(&game, 2000);
    let Some((Value::Mate { plies, .. }, _)) =
        search.run(&Node::new(game.position().clone()), UNLIMITED, u64::MAX, &mut |_| false)
    else {
        panic!("no mate found");
    };
    assert_mating_line(
        &game,
        &line::find(&mut search, game.position(), plies, 1000, &mut |_| false).unwrap().moves,
    );
}

#[test]
fn endless_checks_are_no_mate_and_long_lines_need_no_stack() {
    let chase = || {
        for sfen in
            ["4k4/9/9/9/9/9/9/9/+R8 b - 1", "4k4/9/9/9/9/9/9/9/+B8 b B 1", "4k4/9/9/9/9/9/9/9/9 b RP 1"]
        {
            let verdict = solution(Goal::AnyMate, &game(Variant::Standard, sfen)).verdict;
            assert_eq!(verdict, Verdict::NoMate, "{sfen}");
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(chase).unwrap().join().unwrap();
}

#[test]
fn a_stopped_search_claims_nothing() {
    let control = Control::new();
    control.stop();
    let hard = game(Variant::Standard, "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1");
    for (time, control) in [(None, control), (Some(Duration::ZERO), Control::new())] {
        let request = Request { goal: Goal::AnyMate, hash_megabytes: 1, time };
        assert_eq!(solve(&hard, request, &control, |_| {}).unwrap().verdict, Verdict::Unknown);
    }
}

#[test]
fn one_prover_serves_any_series_of_problems() {
    let (rng, mut prover) = (&mut StdRng::seed_from_u64(5), Prover::new(1).unwrap());
    let mut mates = 0;
    for variant in Variant::all() {
        for _ in 0..100 {
            let problem = random_problem(variant, rng);
            // The same board with other spare pieces, whose results must not be mistaken for these.
            let mut bare = problem.diagram();
            bare.hands[Color::White] = Hand::EMPTY;
            for game in [bare.validate().unwrap(), problem].map(Game::new) {
                let Some(expected) = brute_force(&game) else { continue };
                let line = prover.prove(&game, 100_000, || false);
                assert_eq!(line.is_some(), expected.is_some(), "{game:?}");
                if let Some(line) = line {
                    assert_mating_line(&game, &line);
                    assert!(Some(line.len()) >= expected, "{game:?}");
                    mates += 1;
                }
            }
        }
    }
    assert!(mates > 50, "{mates}");
}

#[test]
fn a_prover_keeps_to_its_budget_and_follows_its_own_proof() {
    let problem = "1n6l/l5gk1/p1p1pg1pp/3p2b2/5n3/2P1P3P/P1NP1P1R1/4GSs2/L+p+rSKS2L w Pbgn4p 92";
    let (mut game, mut prover) = (game(Variant::Standard, problem), Prover::new(16).unwrap());
    assert_eq!((prover.prove(&game, 10, || false), prover.nodes()), (None, 10));
    let mut line = prover.prove(&game, u64::MAX, || false).unwrap();
    while line.len() > 1 {
        line[..2].iter().for_each(|&mv| game.play(mv).unwrap());
        let rest = prover.prove(&game, 1, || false).unwrap();
        assert!(rest.len() <= line.len() - 2);
        line = rest;
    }
}

/// Whether the defender is mated within `plies`, when an interposition costs none if it can be taken
/// and handed back.
fn is_mated_by_convention(checked: &Position, plies: usize) -> bool {
    checked.legal_moves().into_iter().all(|mv| {
        let next = checked.after(mv);
        let is_recapture = |&check: &Move| futile::is_recapture(&next, mv.to(), check);
        let is_futile = || {
            let mut recaptures = legal_checks(&next).into_iter().filter(is_recapture);
            recaptures.any(|check| is_mated_by_convention(&futile::after_handing_back(&next, check), plies))
        };
        plies > 0 && mates_by_convention(&next, plies - 1)
            || futile::Convention::default().doubts(checked, mv) && is_futile()
    })
}

fn mates_by_convention(position: &Position, plies: usize) -> bool {
    legal_checks(position).into_iter().any(|mv| is_mated_by_convention(&position.after(mv), plies - 1))
}

#[test]
fn the_conventional_length_agrees_with_minimax_and_never_exceeds_the_strict_one() {
    let (rng, mut shortened) = (&mut StdRng::seed_from_u64(6), 0);
    for variant in Variant::all().cycle().take(6000) {
        let mut diagram = random_problem(variant, rng).diagram();
        diagram.hands[Color::White].add(*[Kind::Pawn, Kind::Silver, Kind::Gold].choose(rng).unwrap());
        let Ok(position) = diagram.validate() else { continue };
        let Some(least) = [1, 3, 5].into_iter().find(|&plies| mates_by_convention(&position, plies)) else {
            continue;
        };
        let game = Game::new(position);
        let Solution { verdict: Verdict::Mate(line), is_shortest: true, .. } =
            solution(Goal::ConventionallyShortest, &game)
        else {
            panic!("no shortest mate for {game:?}");
        };
        let mut played = game.clone();
        line.iter().for_each(|&mv| played.play(mv).unwrap());
        assert!(played.position().in_check() && is_mated_by_convention(played.position(), 0), "{played:?}");
        // Only an interposition that prolongs the mate, and so is shown, makes it longer than the least.
        let interposes = |(before, mv): (Position, Move)| futile::Convention::default().doubts(&before, mv);
        let strict = shortest_mate(&game).unwrap();
        assert!((least..=strict).contains(&line.len()), "{played:?}");
        assert!(line.len() == least || played.steps().skip(1).step_by(2).any(interposes), "{played:?}");
        shortened += usize::from(line.len() < strict);
    }
    assert!(shortened > 10, "{shortened}");
}

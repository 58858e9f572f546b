//! Classical strategies for the openings of self-play. Left to itself, a network seldom castles deeply
//! or ranges its rook, and so never learns what those are worth.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rand::prelude::*;

use super::player::Player;
use crate::game::Game;
use crate::position::Position;
use crate::search::value::Value;
use crate::setup::Random;
use crate::types::Move;

const PLIES: RangeInclusive<u32> = 10..=44;
/// The share of sides that have a strategy. The others play what the search likes.
const FOLLOWING_SHARE: f64 = 0.8;
/// How often a side tries its second move before its first, so that two games seldom run alike.
const SWAPPED_SHARE: f64 = 0.3;
/// The centipawns that a side may give up for a move of its strategy, and the nodes that judge it.
const SACRIFICES: RangeInclusive<Value> = 60..=160;
const NODES: u64 = 50;

/// Each one's moves, as Black would make them.
static STRATEGIES: LazyLock<Vec<Vec<Move>>> = LazyLock::new(|| {
    let lines =
        include_str!("strategies.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split(' ').map(|mv| mv.parse().expect("a test plays it")).collect()).collect()
});

/// Plays an opening on a 9x9 board. A side leaves its strategy for a move wherever the search objects.
pub(super) fn follow(game: &mut Game, player: &mut Player, random: &mut Random) {
    let mut strategies = [(); 2].map(|()| {
        STRATEGIES.choose(random).filter(|_| random.random_bool(FOLLOWING_SHARE)).cloned().unwrap_or_default()
    });
    let sacrifice = random.random_range(SACRIFICES);
    let mut search = |game: &Game| {
        game.outcome().is_none().then(|| player.with_searcher(game, None, |searcher| searcher.skim(NODES)))
    };
    let mut found = search(game);
    for _ in 0..random.random_range(PLIES) {
        let Some((best, value)) = found else { return };
        let strategy = &mut strategies[game.position().side_to_move()];
        let step = legal_steps(strategy, game.position()).nth(random.random_bool(SWAPPED_SHARE).into());
        if let Some((index, mv)) = step {
            let mut tried = game.clone();
            tried.play_legal(mv);
            found = search(&tried);
            if found.is_some_and(|(_, theirs)| mv == best || -theirs >= value - sacrifice) {
                strategy.remove(index);
                *game = tried;
                continue;
            }
        }
        game.play_legal(best);
        found = search(game);
    }
}

/// The moves of `strategy` that the side to move can make, each with its index.
fn legal_steps(strategy: &[Move], position: &Position) -> impl Iterator<Item = (usize, Move)> {
    let legal = position.move_list();
    let own = strategy.iter().map(|&mv| position.geometry().move_as_seen_by(position.side_to_move(), mv));
    own.enumerate().filter(move |(_, mv)| legal.contains(mv))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::eval::nnue::Network;
    use crate::rules::Variant;
    use crate::types::Color;

    #[test]
    fn either_side_can_make_the_moves_of_each_strategy_in_order() {
        // The opponent's bishop is open to an exchange. It only passes.
        let starts = [
            "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
            "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 1",
        ];
        for (strategy, sfen) in STRATEGIES.iter().flat_map(|strategy| starts.map(|sfen| (strategy, sfen))) {
            let mut position = Position::from_sfen(Variant::Standard, sfen).unwrap();
            for done in 0..strategy.len() {
                let (index, mv) = legal_steps(&strategy[done..], &position).next().unwrap();
                assert_eq!(index, 0, "{} is illegal in {position}", strategy[done]);
                position = position.after(mv).after_pass();
            }
        }
    }

    #[test]
    fn openings_differ_and_both_sides_castle_on_either_wing() {
        let mut player = Player::new(Some(Network::built_in()), NODES).unwrap();
        let ends = Vec::from_iter((0..300).map(|seed| {
            let mut game = Game::new(Position::start(Variant::Standard, Color::Black));
            follow(&mut game, &mut player, &mut Random::seed_from_u64(seed));
            game.position().clone()
        }));
        assert_eq!(BTreeSet::from_iter(ends[..60].iter().map(Position::key)).len(), 60);
        assert!(BTreeSet::from_iter(ends.iter().map(Position::key)).len() >= ends.len() * 98 / 100);
        for color in Color::ALL {
            let files = Vec::from_iter(ends.iter().map(|end| end.royal(color).unwrap().file()));
            assert!(files.iter().any(|&file| file <= 1) && files.iter().any(|&file| file >= 7), "{files:?}");
        }
    }
}

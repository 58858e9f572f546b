use std::collections::HashMap;

use rand::prelude::*;

use super::Position;
use crate::rules::Variant;
use crate::types::Color;

/// Every position of some seeded random games of `variant`.
fn random_positions(variant: Variant) -> Vec<Position> {
    let mut rng = StdRng::seed_from_u64(variant.built_in_index().unwrap().into());
    let mut positions = Vec::new();
    for first_mover in Color::ALL.repeat(5) {
        let start = Position::start(variant, first_mover);
        let next =
            |position: &Position| position.legal_moves().choose(&mut rng).map(|&mv| position.after(mv));
        positions.extend(std::iter::successors(Some(start), next).take(300));
    }
    positions
}

fn assert_same_as_rebuilt(position: &Position) {
    let fresh = Position::from_valid_diagram(&position.diagram());
    let state = |p: &Position| {
        (p.key(), p.board_key(), p.by_gait, p.by_color, p.royals, p.checkers, p.pinned, p.phase)
    };
    assert!(state(position) == state(&fresh), "{position:?}");
}

#[test]
fn incremental_state_equals_recomputed_state() {
    for position in Variant::all().flat_map(random_positions) {
        assert_same_as_rebuilt(&position);
        if position.phase == super::Phase::Play && !position.in_check() {
            assert_same_as_rebuilt(&position.after_pass());
        }
    }
}

#[test]
fn different_positions_have_different_keys() {
    for variant in Variant::all() {
        let mut seen = HashMap::new();
        // Neighbours differ in the least: a promotion, the kind dropped, the piece made royal.
        for parent in random_positions(variant).iter().step_by(25) {
            for mv in parent.legal_moves() {
                let position = Position { move_number: 1, ..parent.after(mv) };
                assert_eq!(*seen.entry(position.key()).or_insert_with(|| position.clone()), position);
            }
        }
    }
}

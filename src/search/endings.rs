//! Positions whose value the rules give without a search.

use super::Searcher;
use super::value::{self, DRAW, MAX_PLY, Value, WINNING};
use crate::game::{Footprint, perpetual_checker, since_first_of_four};
use crate::position::Position;
use crate::types::Color;

/// How far back to look for a repetition. Next to the root, the whole game is looked at.
const REPETITION_WINDOW: usize = 16;

impl Searcher<'_> {
    /// The value by repetition, the move limit, a try or declaration, or at the end of the longest line.
    #[inline(always)]
    pub(super) fn ending(&mut self, position: &Position, ply: usize) -> Option<Value> {
        let game = self.context.game;
        if let Some(value) = self.repetition(position, ply) {
            Some(value)
        } else if game.move_limit().is_some_and(|limit| position.move_number() > limit) {
            Some(if position.has_legal_move() { DRAW } else { value::loss_in(ply) })
        } else if position.is_lost_by_try(game.declaration_rule()) {
            Some(value::loss_in(ply))
        } else if position.can_declare(game.declaration_rule()) {
            Some(value::win_in(ply + 1))
        } else {
            (ply >= MAX_PLY).then(|| self.evaluate(position))
        }
    }

    #[inline(always)]
    fn repetition(&self, position: &Position, ply: usize) -> Option<Value> {
        let now = Footprint::of(position);
        let window = if ply <= 2 { usize::MAX } else { REPETITION_WINDOW };
        let last = self.footprints.len() - 1;
        let mut distance = 4;
        while distance <= self.frames[ply].plies_since_pass.min(window) {
            if self.footprints[last - distance] == now
                && let Some(value) = self.cycle_value(position.side_to_move(), distance, ply)
            {
                return Some(value);
            }
            distance += 2;
        }
        None
    }

    /// The value to `us` of a position that also stood `distance` plies ago.
    #[cold]
    fn cycle_value(&self, us: Color, distance: usize, ply: usize) -> Option<Value> {
        // A cycle that can be run once can be run again, so the second occurrence settles it. But a
        // checker that began the cycle before the root is free to leave it until the fourth.
        let mut checker = perpetual_checker(&self.footprints[self.footprints.len() - distance..], us);
        if checker.is_some() && distance > ply {
            checker = perpetual_checker(since_first_of_four(&self.footprints)?, us);
        }
        Some(checker.map_or(DRAW, |checker| if checker == us { -WINNING } else { WINNING }))
    }
}

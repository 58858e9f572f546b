//! Counting move sequences, to check the generator and to time it.

use rayon::prelude::*;

use super::{MoveList, generate};
use crate::position::Position;
use crate::types::Move;

/// No deeper count could finish, and the recursion stays far from the end of the stack.
pub(crate) const MAX_PERFT_DEPTH: u32 = 32;

impl Position {
    /// The number of legal move sequences of length `depth`, ignoring repetition and declaration.
    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut moves = MoveList::new();
        generate(self, &mut moves);
        match depth {
            1 => moves.len() as u64,
            2 => moves.iter().map(|&mv| count_moves(&self.after(mv))).sum(),
            _ => moves.iter().map(|&mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }
}

#[inline(always)]
fn count_moves(position: &Position) -> u64 {
    let mut moves = MoveList::new();
    generate(position, &mut moves);
    // The list must be filled, as it is for the search, though only its length is read.
    std::hint::black_box(&moves).len() as u64
}

/// [`Position::perft`] split by first move, on the current rayon pool. `depth` is at least 1.
pub(crate) fn perft_by_move(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    position.legal_moves().into_par_iter().map(|mv| (mv, position.after(mv).perft(depth - 1))).collect()
}

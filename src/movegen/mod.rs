//! Legal moves, for every game and both phases. Nothing here yields a pseudo-legal move.

mod board;
mod drops;
mod legality;
mod list;
mod perft;
mod setup;

pub(crate) use board::{board_moves, declines_free_promotion, sensible_board_moves};
pub(crate) use drops::{drop_squares, drops};
pub use legality::IllegalMove;
pub(crate) use legality::Objection;
pub(crate) use list::MoveList;
pub(crate) use perft::{MAX_PERFT_DEPTH, perft_by_move};

use crate::position::{Phase, Position};
use crate::types::Move;

/// Appends every legal move.
#[inline(always)]
pub(crate) fn generate(position: &Position, list: &mut MoveList) {
    match position.phase() {
        Phase::Play => {
            board_moves(
                position,
                position.geometry().squares ^ position.by_color(position.side_to_move()),
                list,
            );
            drops(position, list);
        }
        Phase::Setup => setup::setup_moves(position, list),
        Phase::Exposed => {}
    }
}

impl Position {
    /// Every legal move, in no particular order.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.move_list().to_vec()
    }

    /// [`Position::legal_moves`] without an allocation.
    #[inline(always)]
    pub(crate) fn move_list(&self) -> MoveList {
        let mut list = MoveList::new();
        generate(self, &mut list);
        list
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        !self.move_list().is_empty()
    }
}

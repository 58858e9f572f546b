//! Futile interpositions (無駄合), which the length of a mate problem leaves out.
//!
//! An interposition is futile if the attacker can take it with check, hand the piece back, and still
//! mate in the plies that were left before it. The search sees this as one more move for the attacker,
//! and the pair of moves as costing no plies.

use crate::attacks;
use crate::position::Position;
use crate::types::{Move, Origin, Square};

/// The rule above, and its exceptions.
#[derive(Default)]
pub(super) struct Convention {
    /// Interpositions that pass the test but still prolong the mate, by the boards that they lead to.
    real: Vec<u64>,
}

impl Convention {
    /// Whether the defence might turn out to be futile.
    #[inline]
    pub fn doubts(&self, position: &Position, mv: Move) -> bool {
        let moves_royal = position.royal(position.side_to_move()).map(Origin::Board) == Some(mv.origin());
        !moves_royal
            && position.piece_at(mv.to()).is_none()
            && !self.real.contains(&position.board_key_after(mv))
    }

    pub fn count_as_real(&mut self, position: &Position, mv: Move) {
        self.real.push(position.board_key_after(mv));
    }
}

/// Whether `check` takes the piece on `interposed`, and leaves room for another only nearer to the
/// royal piece. That puts an end to every series of futile interpositions.
pub(super) fn is_recapture(position: &Position, interposed: Square, check: Move) -> bool {
    check.to() == interposed
        && position.royal(!position.side_to_move()).is_some_and(|royal| {
            (position.after(check).blocking_squares() & !attacks::between(interposed, royal)).is_empty()
        })
}

/// The position after a capture, but with the captured piece in its former owner's hand.
#[cold]
pub(super) fn after_handing_back(position: &Position, capture: Move) -> Position {
    let (us, kind) = (position.side_to_move(), position.kind_at(capture.to()).unpromoted());
    let mut diagram = position.after(capture).diagram();
    diagram.hands[us].remove(kind);
    diagram.hands[!us].add(kind);
    Position::from_valid_diagram(&diagram)
}

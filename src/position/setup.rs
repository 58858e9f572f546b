//! How set-up moves change a position.

use super::Position;
use crate::rules::Setup;
use crate::types::{Bitboard, Color, Hand, Kind, Move, Origin, Piece, Square};

impl Position {
    /// The pieces that `color` has dropped so far in an unfinished set-up.
    pub(crate) fn placed(&self, color: Color) -> Bitboard {
        self.rules
            .placement()
            .map_or(Bitboard::EMPTY, |placement| placement.squares[color] & self.by_color[color])
    }

    /// How many set-up moves `color` has yet to make.
    pub(crate) fn setup_moves_left(&self, color: Color) -> u32 {
        match &self.rules.setup {
            _ if !self.in_setup() => 0,
            Setup::Place(placement) => placement.count - self.placed(color).len(),
            _ => u32::from(self.royals[color].is_none()),
        }
    }

    /// The side that will open play, in an unfinished set-up.
    pub(crate) fn first_mover(&self) -> Color {
        let us = self.side_to_move;
        if self.setup_moves_left(us) > self.setup_moves_left(!us) { !us } else { us }
    }

    /// The position as the side to move may know it. In a secret set-up the opponent's placements
    /// are back in its hand, so the result also reads as if the side to move were the first mover.
    pub(crate) fn as_known_to_mover(&self) -> Position {
        let mut known = self.clone();
        if self.in_setup() && self.rules.has_secret_setup() {
            let them = !self.side_to_move;
            let mut diagram = self.diagram();
            for square in self.placed(them) {
                diagram.board[square] = None;
                diagram.hands[them].add(self.kind_at(square));
            }
            known = Position::from_valid_diagram(&diagram);
        }
        known
    }

    /// Exchanges what stands on two squares of a position that a set-up has just produced.
    pub(crate) fn rearrange(&mut self, a: Square, b: Square) {
        let lifted =
            [(a, b), (b, a)].map(|(from, to)| self.board[from].is_some().then(|| (self.lift(from), to)));
        for (piece, square) in lifted.into_iter().flatten() {
            self.put(square, piece);
            if piece.kind() == Kind::King {
                self.crown(piece.color(), square);
            }
        }
        self.begin_play();
    }

    #[cold]
    pub(super) fn apply_setup_move(&mut self, mv: Move) {
        let (us, to) = (self.side_to_move, mv.to());
        match (mv.origin(), &self.rules.setup) {
            (Origin::Hand(_), Setup::MarkRoyal) => self.crown(us, to),
            (Origin::Hand(kind), _) => {
                self.hands[us].remove(kind);
                self.put(to, Piece::new(us, kind));
                if kind == Kind::King {
                    self.crown(us, to);
                }
            }
            (Origin::Board(throne), _) => {
                let (king, heir) = (self.lift(throne), self.lift(to));
                self.put(to, king);
                self.put(throne, heir);
                self.crown(us, throne);
            }
        }
        let (ours_left, theirs_left) = (self.setup_moves_left(us), self.setup_moves_left(!us));
        if ours_left == 0 || !self.rules.has_secret_setup() {
            self.change_turn();
        }
        if ours_left + theirs_left == 0 {
            self.hands = [Hand::EMPTY; 2];
            self.begin_play();
        }
    }
}

use super::Position;
use crate::rules::Rules;
use crate::types::{Bitboard, Color, Hand, Kind, Piece, Square};

/// Pieces laid out freely, which [`Diagram::validate`] turns into a [`Position`].
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    pub rules: &'static Rules,
    pub board: [Option<Piece>; Square::COUNT],
    /// The pieces marked `!`. Empty in games whose royal piece is the king.
    pub marks: Bitboard,
    pub hands: [Hand; 2],
    pub side_to_move: Color,
    pub move_number: u32,
    pub in_setup: bool,
}

impl Diagram {
    pub fn empty(rules: &'static Rules) -> Diagram {
        Diagram {
            rules,
            board: [None; Square::COUNT],
            marks: Bitboard::EMPTY,
            hands: [Hand::EMPTY; 2],
            side_to_move: Color::Black,
            move_number: 1,
            in_setup: false,
        }
    }

    pub fn start(rules: &'static Rules, first_mover: Color) -> Diagram {
        Diagram {
            board: rules.start_board,
            hands: rules.start_hands,
            side_to_move: first_mover,
            in_setup: rules.setup_moves_per_side() > 0,
            ..Diagram::empty(rules)
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.rules.geometry.squares.into_iter().filter_map(|square| Some((square, self.board[square]?)))
    }

    pub fn is_royal(&self, square: Square) -> bool {
        if self.rules.chooses_royal() {
            self.marks.has(square)
        } else {
            self.board[square].is_some_and(|piece| piece.kind() == Kind::King)
        }
    }
}

impl PartialEq for Diagram {
    fn eq(&self, other: &Diagram) -> bool {
        let parts = |d: &Diagram| {
            (d.rules.variant(), d.board, d.marks, d.hands, d.side_to_move, d.move_number, d.in_setup)
        };
        parts(self) == parts(other)
    }
}

impl Position {
    pub(crate) fn diagram(&self) -> Diagram {
        let chosen = self.royals.into_iter().flatten().filter(|_| self.rules.chooses_royal());
        Diagram {
            rules: self.rules,
            board: self.board,
            marks: chosen.collect(),
            hands: self.hands,
            side_to_move: self.side_to_move,
            move_number: self.move_number,
            in_setup: self.in_setup(),
        }
    }
}

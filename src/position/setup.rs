//! How far a set-up has come, and how its moves change a position.
//!
//! The sides first place their pieces, if the game has that, and then choose their royal pieces,
//! if it has that. The first mover opens each part, and then play.

use super::Position;
use crate::rules::{Placement, Royal};
use crate::types::{Bitboard, Color, Hand, Kind, Kinds, Move, Origin, Piece, Square};

/// What the next move of a set-up does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupStep {
    Place,
    /// It names the royal piece.
    Name,
    /// It swaps the king with the piece that becomes royal.
    Swap,
}

impl Position {
    /// `None` once the set-up is finished.
    pub(crate) fn setup_step(&self) -> Option<SetupStep> {
        match self.rules.royal {
            _ if !self.in_setup() => None,
            Royal::Named if !self.is_placing() => Some(SetupStep::Name),
            Royal::Swapped if !self.is_placing() => Some(SetupStep::Swap),
            _ => Some(SetupStep::Place),
        }
    }

    fn is_placing(&self) -> bool {
        Color::ALL.into_iter().any(|color| self.placements_left(color) > 0)
    }

    /// Whether placements are being made that the other side may not see.
    pub(crate) fn has_secrets(&self) -> bool {
        self.rules.has_secret_setup() && self.is_placing()
    }

    /// Whether the next move is one of the two kings that one player places for both sides.
    pub(crate) fn is_placers_turn(&self) -> bool {
        self.placed_since_placer_began().is_some_and(|count| count < 2)
    }

    /// Whether the placer has just finished, so that the other player now chooses a side.
    pub(crate) fn offers_side_choice(&self) -> bool {
        self.placed_since_placer_began() == Some(2)
    }

    fn placed_since_placer_began(&self) -> Option<u32> {
        let placed = self.placed(Color::Black) | self.placed(Color::White);
        (self.in_setup() && self.rules.has_placer()).then(|| placed.len())
    }

    /// The pieces that `color` has dropped so far in an unfinished set-up.
    pub(crate) fn placed(&self, color: Color) -> Bitboard {
        self.rules
            .placement()
            .map_or(Bitboard::EMPTY, |placement| placement.squares[color] & self.by_color[color])
    }

    /// The pieces of `color` that are of these kinds, and unpromoted.
    pub(crate) fn of_kinds(&self, color: Color, kinds: Kinds) -> Bitboard {
        self.by_color[color].into_iter().filter(|&square| kinds.has(self.kind_at(square))).collect()
    }

    /// How many more pieces `color` may place of the kinds that it chooses among.
    pub(crate) fn choices_left(&self, color: Color) -> u32 {
        self.rules.placement().and_then(|placement| placement.choice).map_or(0, |choice| {
            choice.count.saturating_sub((self.placed(color) & self.of_kinds(color, choice.kinds)).len())
        })
    }

    /// The kinds in `color`'s hand, but for those of a choice that it has made.
    pub(crate) fn kinds_to_place(&self, color: Color) -> Kinds {
        let spent = self.rules.placement().filter(|_| self.choices_left(color) == 0);
        self.hands[color]
            .kinds()
            .filter(|&kind| !spent.is_some_and(|spent| spent.is_optional(kind)))
            .collect()
    }

    /// How many pieces `color` has yet to place.
    pub(crate) fn placements_left(&self, color: Color) -> u32 {
        // A swap may have moved a placed piece, so the board no longer tells.
        let is_over = !self.in_setup() || self.rules.chooses_royal() && self.royals != [None; 2];
        let left = |placement: &Placement| placement.count_from(self.hands[color], self.choices_left(color));
        self.rules.placement().filter(|_| !is_over).map_or(0, left)
    }

    /// How many set-up moves `color` has yet to make.
    pub(crate) fn setup_moves_left(&self, color: Color) -> u32 {
        let must_choose = self.in_setup() && self.rules.chooses_royal() && self.royals[color].is_none();
        self.placements_left(color) + u32::from(must_choose)
    }

    /// The side that will open play, in an unfinished set-up.
    pub(crate) fn first_mover(&self) -> Color {
        let us = self.side_to_move;
        let [black, white] = Color::ALL.map(|color| self.placed(color).len() + self.placements_left(color));
        if white < black {
            // It gives a handicap.
            Color::White
        } else if self.setup_moves_left(us) > self.setup_moves_left(!us) {
            !us
        } else {
            us
        }
    }

    /// The position as `viewer` may know it: the other side's secret placements are back in its hand.
    pub(crate) fn as_known_to(&self, viewer: Color) -> Position {
        let mut known = self.clone();
        if self.has_secrets() {
            let mut diagram = self.diagram();
            for square in self.placed(!viewer) {
                diagram.board[square] = None;
                diagram.hands[!viewer].add(self.kind_at(square));
            }
            known = Position::from_valid_diagram(&diagram);
        }
        known
    }

    /// In a secret set-up, the result also reads as if the side to move were the first to place.
    pub(crate) fn as_known_to_mover(&self) -> Position {
        self.as_known_to(self.side_to_move)
    }

    /// Exchanges what stands on two squares of a position that a set-up has just produced. The royal
    /// pieces must be the kings.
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
        let (us, to, first_mover) = (self.side_to_move, mv.to(), self.first_mover());
        match (mv.origin(), self.setup_step()) {
            (Origin::Hand(_), Some(SetupStep::Name)) => self.crown(us, to),
            (Origin::Hand(kind), _) => {
                self.hands[us].remove(kind);
                self.put(to, Piece::new(us, kind));
                if kind == Kind::King && !self.rules.chooses_royal() {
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
        let keeps_turn = self.rules.placement().is_some_and(|placement| placement.consecutive);
        let next = self.next_to_set_up(if keeps_turn { us } else { !us }, first_mover);
        if next.unwrap_or(first_mover) != us {
            self.change_turn();
        }
        if next.is_none() {
            self.hands = [Hand::EMPTY; 2];
            self.begin_play();
        }
    }

    /// Who makes the next set-up move, if it is `due`'s turn to place. `None` if none is left.
    pub(super) fn next_to_set_up(&self, due: Color, first_mover: Color) -> Option<Color> {
        let placing = [due, !due].into_iter().find(|&color| self.placements_left(color) > 0);
        placing.or_else(|| {
            [first_mover, !first_mover].into_iter().find(|&color| self.setup_moves_left(color) > 0)
        })
    }
}

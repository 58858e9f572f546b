//! Whether a diagram is a position of its game.

use super::{Diagram, Position, SfenError};
use crate::rules::{Placement, Setup, Variant};
use crate::types::{Bitboard, Color, Gait, Kind, Piece, Square};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Invalid {
    #[error("{0} has no {1}")]
    ForeignPiece(Variant, Kind),
    #[error("{0} has no royal marker '!'")]
    ForeignMark(Variant),
    #[error("too many of {kinds}: {found}, but the game holds {limit}")]
    TooMany { kinds: String, found: u32, limit: u32 },
    #[error("{0} has two royal pieces")]
    TwoRoyals(Color),
    #[error("a king cannot be in hand in {0}")]
    KingInHand(Variant),
    #[error("{0} has no set-up")]
    NoSetup(Variant),
    #[error("the set-up cannot reach this position: {0}")]
    Unreachable(Unreachable),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Unreachable {
    #[error("square {0} cannot be as shown")]
    Square(Square),
    #[error("{0}'s pieces placed and in hand are not the ones it starts with")]
    Kit(Color),
    #[error("{0} has placed more than it may of the pieces that it chooses among")]
    Choice(Color),
    #[error("{0} has two pawns on file {1}")]
    TwoPawns(Color, u8),
    #[error("{0} has filled file {1} without a pawn")]
    NoRoomForPawn(Color, u8),
    #[error("the king itself cannot be chosen")]
    KingChosen,
    #[error("it is finished, so the 'setup' field must go")]
    Finished,
    #[error("it cannot be {0}'s turn")]
    Turn(Color),
}

impl Diagram {
    pub fn validate(&self) -> Result<Position, SfenError> {
        self.checked().map_err(|invalid| SfenError(invalid.into()))
    }

    fn checked(&self) -> Result<Position, Invalid> {
        let start = Diagram::start(self.rules, Color::Black);
        self.check_royals()?;
        self.check_material(&start)?;
        let position = Position::from_valid_diagram(self);
        if self.in_setup {
            match &self.rules.setup {
                Setup::None => return Err(Invalid::NoSetup(self.rules.variant)),
                Setup::Place(placement) => self.check_placements(&position, start, placement),
                Setup::MarkRoyal => self.check_board(&start, Bitboard::EMPTY),
                Setup::SwapRoyal => self.check_swaps(&position, start),
            }
            .and_then(|()| check_turn(&position))
            .map_err(Invalid::Unreachable)?;
        }
        Ok(position)
    }

    fn check_royals(&self) -> Result<(), Invalid> {
        let (variant, chooses_royal) = (self.rules.variant, self.rules.chooses_royal());
        if self.marks.any() && !chooses_royal {
            return Err(Invalid::ForeignMark(variant));
        }
        let places_kings = self.rules.placement().is_some_and(|placement| placement.kit.has(Kind::King));
        let may_hold_king = if self.in_setup { places_kings } else { chooses_royal };
        for color in Color::ALL {
            if self
                .pieces()
                .filter(|&(square, piece)| piece.color() == color && self.is_royal(square))
                .count()
                > 1
            {
                return Err(Invalid::TwoRoyals(color));
            }
            if self.hands[color].has(Kind::King) && !may_hold_king {
                return Err(Invalid::KingInHand(variant));
            }
        }
        Ok(())
    }

    /// The number of pieces of these kinds, promoted or not, on the board and in both hands.
    fn census(&self, kinds: &[Kind]) -> u32 {
        let on_board = self.pieces().filter(|(_, piece)| kinds.contains(&piece.kind().unpromoted())).count();
        let held = kinds.iter().flat_map(|&kind| self.hands.map(|hand| u32::from(hand.count(kind))));
        on_board as u32 + held.sum::<u32>()
    }

    fn check_material(&self, start: &Diagram) -> Result<(), Invalid> {
        let at_most = |kinds: &[Kind], limit: u32| match self.census(kinds) {
            found if found <= limit => Ok(()),
            _ if limit == 0 => Err(Invalid::ForeignPiece(self.rules.variant, kinds[0])),
            found => {
                let names: Vec<String> = kinds.iter().map(|kind| format!("the {kind}")).collect();
                Err(Invalid::TooMany { kinds: names.join(" and "), found, limit })
            }
        };
        for kind in Kind::HAND_ORDER {
            at_most(&[kind], start.census(&[kind]))?;
        }
        match self.rules.placement().and_then(|placement| placement.choice.as_ref()) {
            Some(choice) if !self.in_setup => at_most(choice.kinds, 2 * u32::from(choice.count)),
            _ => Ok(()),
        }
    }

    /// Outside `free`, the board must be the expected one.
    fn check_board(&self, expected: &Diagram, free: Bitboard) -> Result<(), Unreachable> {
        match (!free).into_iter().find(|&square| self.board[square] != expected.board[square]) {
            Some(square) => Err(Unreachable::Square(square)),
            None => Ok(()),
        }
    }

    fn check_placements(
        &self,
        position: &Position,
        start: Diagram,
        placement: &Placement,
    ) -> Result<(), Unreachable> {
        self.check_board(&start, position.placed(Color::Black) | position.placed(Color::White))?;
        for color in Color::ALL {
            let mut kit = self.hands[color];
            for square in position.placed(color) {
                match position.kind_at(square) {
                    kind if kind.is_promoted() => return Err(Unreachable::Square(square)),
                    kind => kit.add(kind),
                }
            }
            if kit != placement.kit {
                return Err(Unreachable::Kit(color));
            }
            if placement.choice.as_ref().is_some_and(|choice| choice.remaining(kit, self.hands[color]) < 0) {
                return Err(Unreachable::Choice(color));
            }
            if kit.has(Kind::Pawn) {
                check_pawn_files(position, color, placement.squares[color])?;
            }
        }
        Ok(())
    }

    fn check_swaps(&self, position: &Position, mut expected: Diagram) -> Result<(), Unreachable> {
        let home_of_king = |diagram: &Diagram, color| {
            diagram
                .pieces()
                .find(|&(_, piece)| piece == Piece::new(color, Kind::King))
                .map(|(square, _)| square)
        };
        for color in Color::ALL {
            let Some(royal) = position.royal(color) else { continue };
            if position.kind_at(royal) == Kind::King {
                return Err(Unreachable::KingChosen);
            }
            let king = home_of_king(self, color)
                .filter(|&king| expected.board[king].is_some_and(|p| p.color() == color));
            match king {
                Some(king) if home_of_king(&expected, color) == Some(royal) => {
                    expected.board.swap(king.index(), royal.index())
                }
                _ => return Err(Unreachable::Square(royal)),
            }
        }
        self.check_board(&expected, Bitboard::EMPTY)
    }
}

fn check_pawn_files(position: &Position, color: Color, zone: Bitboard) -> Result<(), Unreachable> {
    for file in 0..position.geometry().size {
        let squares = zone & Bitboard::file(file);
        let pawns = squares & position.by_gait(Gait::Pawn);
        if pawns.has_several() {
            return Err(Unreachable::TwoPawns(color, file + 1));
        }
        if pawns.is_empty() && (squares & position.vacant()).is_empty() {
            return Err(Unreachable::NoRoomForPawn(color, file + 1));
        }
    }
    Ok(())
}

fn check_turn(position: &Position) -> Result<(), Unreachable> {
    let (us, rules) = (position.side_to_move(), position.rules());
    let (ours_left, theirs_left) = (position.setup_moves_left(us), position.setup_moves_left(!us));
    let in_order = if rules.has_secret_setup() {
        theirs_left == 0 || theirs_left == rules.setup_moves_per_side()
    } else {
        ours_left == theirs_left || ours_left == theirs_left + 1
    };
    match (ours_left, theirs_left) {
        (0, 0) => Err(Unreachable::Finished),
        (1.., _) if in_order => Ok(()),
        _ => Err(Unreachable::Turn(us)),
    }
}

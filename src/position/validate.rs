//! Whether a diagram is a position of its game.

use super::reachable::{self, Unreachable};
use super::{Diagram, Position, SfenError};
use crate::rules::Variant;
use crate::types::{Color, Kind, Kinds};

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

impl Diagram {
    pub fn validate(&self) -> Result<Position, SfenError> {
        self.checked().map_err(|invalid| SfenError(invalid.into()))
    }

    fn checked(&self) -> Result<Position, Invalid> {
        self.check_royals()?;
        self.check_material()?;
        let position = Position::from_valid_diagram(self);
        if self.in_setup {
            if self.rules.setup_moves_per_side() == 0 {
                return Err(Invalid::NoSetup(self.rules.variant()));
            }
            reachable::check(&position).map_err(Invalid::Unreachable)?;
        }
        Ok(position)
    }

    fn check_royals(&self) -> Result<(), Invalid> {
        let (variant, chooses_royal) = (self.rules.variant(), self.rules.chooses_royal());
        if self.marks.any() && !chooses_royal {
            return Err(Invalid::ForeignMark(variant));
        }
        let may_hold_king = if self.in_setup { self.rules.places_kings() } else { chooses_royal };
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
    fn census(&self, kinds: Kinds) -> u32 {
        let on_board = self.pieces().filter(|(_, piece)| kinds.has(piece.kind().unpromoted())).count();
        on_board as u32 + self.hands.iter().map(|&hand| kinds.part_of(hand).len()).sum::<u32>()
    }

    fn check_material(&self) -> Result<(), Invalid> {
        let (variant, material) = (self.rules.variant(), &self.rules.material);
        let at_most = |kinds: Kinds, limit: u32| match (self.census(kinds), kinds.iter().next()) {
            (found, _) if found <= limit => Ok(()),
            (_, Some(kind)) if limit == 0 => Err(Invalid::ForeignPiece(variant, kind)),
            (found, _) => {
                let names: Vec<String> = kinds.iter().map(|kind| format!("the {kind}")).collect();
                Err(Invalid::TooMany { kinds: names.join(" and "), found, limit })
            }
        };
        for kind in Kind::HAND_ORDER {
            at_most(Kinds::from_iter([kind]), material.most(kind))?;
        }
        for (_, piece) in self.pieces().filter(|(_, piece)| piece.kind().is_promoted()) {
            if self.rules.geometry.zone_of(piece.kind().unpromoted(), piece.color()).is_empty() {
                return Err(Invalid::ForeignPiece(variant, piece.kind()));
            }
        }
        material
            .chosen
            .filter(|_| !self.in_setup)
            .map_or(Ok(()), |chosen| at_most(chosen.kinds, chosen.count))
    }
}

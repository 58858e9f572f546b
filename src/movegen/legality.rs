//! Judging one move: whether it is legal, and if not, why.

use super::{drop_squares, setup};
use crate::position::{Phase, Position, SetupStep};
use crate::rules::Placement;
use crate::types::{Bitboard, Kind, Move, Origin, Square};

/// A move that the rules forbid. It prints the move and the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move {mv}: {objection}")]
pub struct IllegalMove {
    pub(crate) mv: Move,
    pub(crate) objection: Objection,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Objection {
    #[error("the game is over, as play began with the waiting side in check")]
    GameOver,
    #[error("{0} is not on this board")]
    OffBoard(Square),
    #[error("the side to move has no piece on {0}")]
    NoPiece(Square),
    #[error("the side to move holds no {0}")]
    NotHeld(Kind),
    #[error("{0} is occupied")]
    Occupied(Square),
    #[error("the {0} cannot reach {1}")]
    OutOfReach(Kind, Square),
    #[error("this {0} cannot promote")]
    NeverPromotes(Kind),
    #[error("a promotion must start or end in the promotion zone")]
    OutsideZone,
    #[error("an unpromoted {0} could never move from {1}")]
    DeadPiece(Kind, Square),
    #[error("that file already has an unpromoted pawn")]
    TwoPawns,
    #[error("a pawn drop may not give mate")]
    PawnDropMate,
    #[error("it leaves the royal piece attacked")]
    RoyalAttacked,
    #[error("the royal piece may not pass an attacked square")]
    RoyalPassesAttack,
    #[error("pieces do not move during the set-up")]
    SetupUnfinished,
    #[error("{0} is not one of the mover's set-up squares")]
    NotASetupSquare(Square),
    #[error("another kind was chosen in place of the {0}")]
    ChoiceMade(Kind),
    #[error("the last free square of that file is needed for its pawn")]
    ReservedForPawn,
    #[error("the {0} must be placed first")]
    OutOfOrder(Kind),
    #[error("that file already has a piece with which a {0} may not share it")]
    SharedFile(Kind),
    #[error("the last placement must leave the king unattacked")]
    KingExposed,
    #[error("the last choice must leave the royal piece unattacked")]
    RoyalExposed,
    #[error("a {0} cannot be chosen as royal in this game")]
    NotEligible(Kind),
    #[error("the royal piece is named by a drop of its kind on its own square, such as G*6i")]
    NotAMark,
    #[error("the royal piece is chosen by moving the king onto another own piece, such as 5i6i")]
    NotASwap,
}

fn require(condition: bool, objection: Objection) -> Result<(), Objection> {
    if condition { Ok(()) } else { Err(objection) }
}

impl Position {
    /// Accepts exactly the moves of [`Position::legal_moves`].
    #[inline]
    pub(crate) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        self.judge(mv).map_err(|objection| IllegalMove { mv, objection })
    }

    #[inline]
    pub(crate) fn is_legal(&self, mv: Move) -> bool {
        self.judge(mv).is_ok()
    }

    fn judge(&self, mv: Move) -> Result<(), Objection> {
        require(self.geometry().squares.has(mv.to()), Objection::OffBoard(mv.to()))?;
        match (self.phase(), mv.origin()) {
            (Phase::Play, Origin::Board(from)) => self.judge_board_move(from, mv.to(), mv.promotes()),
            (Phase::Play, Origin::Hand(kind)) => self.judge_drop(kind, mv.to()),
            (Phase::Setup, _) => self.judge_setup_move(mv),
            (Phase::Exposed, _) => Err(Objection::GameOver),
        }
    }

    fn judge_board_move(&self, from: Square, to: Square, promotes: bool) -> Result<(), Objection> {
        let (us, geometry) = (self.side_to_move(), self.geometry());
        require(self.by_color(us).has(from), Objection::NoPiece(from))?;
        let kind = self.kind_at(from);
        require(self.attacks_from(from, self.occupied()).has(to), Objection::OutOfReach(kind, to))?;
        require(!self.by_color(us).has(to), Objection::Occupied(to))?;
        if promotes {
            let zone = self.promotion_zone(from);
            require(zone.any(), Objection::NeverPromotes(kind))?;
            require(zone.has(from) || zone.has(to), Objection::OutsideZone)?;
        } else {
            require(!geometry.dead_squares(kind.gait(), us).has(to), Objection::DeadPiece(kind, to))?;
        }
        let safe = match self.royal(us) {
            Some(royal) if royal == from => {
                let safe = self.attackers(to, !us, self.occupied() ^ Bitboard::of(from)).is_empty();
                if safe && !self.rules().royal_powers.passes_attacks {
                    require(self.is_safe_for_royal(from, to), Objection::RoyalPassesAttack)?;
                }
                safe
            }
            Some(royal) if self.pinned().has(from) => self.pinned_freedom(from, royal).has(to),
            Some(royal) => self.parries(self.checkers(), royal).has(to),
            None => true,
        };
        require(safe, Objection::RoyalAttacked)
    }

    /// What a drop and a placement both need.
    fn judge_leaving_hand(&self, kind: Kind, to: Square) -> Result<(), Objection> {
        let us = self.side_to_move();
        require(self.hand(us).has(kind), Objection::NotHeld(kind))?;
        require(self.piece_at(to).is_none(), Objection::Occupied(to))?;
        require(kind != Kind::Pawn || !self.pawn_files(us).has(to), Objection::TwoPawns)
    }

    fn judge_drop(&self, kind: Kind, to: Square) -> Result<(), Objection> {
        let us = self.side_to_move();
        self.judge_leaving_hand(kind, to)?;
        require(!self.geometry().dead_squares(kind.gait(), us).has(to), Objection::DeadPiece(kind, to))?;
        let parries = self.royal(us).is_none_or(|royal| self.parries(self.checkers(), royal).has(to));
        require(parries, Objection::RoyalAttacked)?;
        require(
            kind != Kind::Pawn || drop_squares(self, kind, Bitboard::of(to)).any(),
            Objection::PawnDropMate,
        )
    }

    #[cold]
    fn judge_setup_move(&self, mv: Move) -> Result<(), Objection> {
        let (us, to) = (self.side_to_move(), mv.to());
        let own_kind = |square| self.by_color(us).has(square).then(|| self.kind_at(square).unpromoted());
        let heir = match (self.setup_step(), mv.origin()) {
            (Some(SetupStep::Name), origin) => {
                own_kind(to).filter(|&kind| origin == Origin::Hand(kind)).ok_or(Objection::NotAMark)?
            }
            (Some(SetupStep::Swap), origin) => {
                let moves_king = matches!(origin, Origin::Board(from) if own_kind(from) == Some(Kind::King));
                own_kind(to).filter(|_| moves_king && !mv.promotes()).ok_or(Objection::NotASwap)?
            }
            (_, Origin::Hand(kind)) => {
                self.judge_placement(self.rules().placement().expect("pieces are being placed"), kind, to)?;
                return require(self.move_list().contains(&mv), Objection::KingExposed);
            }
            (_, Origin::Board(_)) => return Err(Objection::SetupUnfinished),
        };
        require(self.rules().royal_kinds.has(heir), Objection::NotEligible(heir))?;
        require(self.move_list().contains(&mv), Objection::RoyalExposed)
    }

    fn judge_placement(&self, placement: &Placement, kind: Kind, to: Square) -> Result<(), Objection> {
        let us = self.side_to_move();
        // First, so that the answer reveals nothing of a secret set-up.
        require(placement.squares[us].has(to), Objection::NotASetupSquare(to))?;
        self.judge_leaving_hand(kind, to)?;
        require(self.kinds_to_place(us).has(kind), Objection::ChoiceMade(kind))?;
        let due = setup::kinds_due(self, placement);
        require(due.has(kind), Objection::OutOfOrder(due.iter().next().unwrap_or(kind)))?;
        require(!setup::shared_files(self, placement, kind).has(to), Objection::SharedFile(kind))?;
        require(!setup::kept_for_pawns(self, placement, kind).has(to), Objection::ReservedForPawn)
    }
}

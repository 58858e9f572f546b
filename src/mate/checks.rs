//! The legal moves that give check, without generating the others.

use crate::attacks;
use crate::movegen::{MoveList, drop_squares};
use crate::position::{Phase, Position};
use crate::types::{Bitboard, Gait, Kind, Move, Square};

/// Where each kind of piece of the side to move would attack the other side's royal piece.
pub(super) struct Checks<'a> {
    position: &'a Position,
    royal: Square,
    by_gait: [Bitboard; Gait::COUNT],
}

impl<'a> Checks<'a> {
    /// `None` where there is no such thing as check: outside play, or with no royal piece to attack.
    #[inline]
    pub fn of(position: &'a Position) -> Option<Checks<'a>> {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let royal = position.royal(!us).filter(|_| position.phase() == Phase::Play)?;
        let open = position.geometry().squares ^ position.by_color(us);
        let mut by_gait = [Bitboard::EMPTY; Gait::COUNT];
        for gait in Gait::ALL {
            by_gait[gait.index()] = attacks::towards(gait, us, royal, occupied) & open;
        }
        Some(Checks { position, royal, by_gait })
    }

    /// Appends every legal check.
    pub fn generate(&self, list: &mut MoveList) {
        let (position, us) = (self.position, self.position.side_to_move());
        let (_, shields) = position.attackers_and_shields(self.royal, us);
        for from in position.by_color(us) {
            let discoveries = if shields.has(from) { self.discoveries(from) } else { Bitboard::EMPTY };
            self.board_checks(from, discoveries, list);
        }
        for kind in position.hand(us).kinds() {
            for to in drop_squares(position, kind, self.squares(kind)) {
                list.push(Move::drop(kind, to));
            }
        }
    }

    /// Where a piece of this kind would give check.
    #[inline]
    pub fn squares(&self, kind: Kind) -> Bitboard {
        self.by_gait[kind.gait().index()]
    }

    /// The squares on which the piece on `from` no longer blocks some ray or horse's leg.
    fn discoveries(&self, from: Square) -> Bitboard {
        let (position, us) = (self.position, self.position.side_to_move());
        let unmasked = position.attackers(self.royal, us, position.occupied() ^ Bitboard::of(from));
        position.geometry().squares & !position.by_color(us) & !position.parries(unmasked, self.royal)
    }

    #[inline]
    fn board_checks(&self, from: Square, discoveries: Bitboard, list: &mut MoveList) {
        let (position, us) = (self.position, self.position.side_to_move());
        let kind = position.kind_at(from);
        let plain = self.squares(kind) | discoveries;
        let promoted = self.squares(kind.promoted()) | discoveries;
        if (attacks::reach(kind.gait(), us, from) & (plain | promoted)).is_empty() {
            return;
        }
        let targets = position.attacks_from(from, position.occupied());
        let is_free =
            !position.in_check() && !position.pinned().has(from) && position.royal(us) != Some(from);
        let mut push = |targets: Bitboard, promotes| {
            let moves = targets.into_iter().map(|to| Move::board(from, to, promotes));
            moves.filter(|&mv| is_free || position.is_legal(mv)).for_each(|mv| list.push(mv));
        };
        if kind.can_promote() {
            let zone = position.promotion_zone(from);
            push(targets & promoted & if zone.has(from) { Bitboard::ALL } else { zone }, true);
        }
        push(targets & plain & !position.geometry().dead_squares(kind.gait(), us), false);
    }
}

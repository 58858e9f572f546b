//! First guesses at the numbers of a position that has not been searched, made without playing its move.
//!
//! They know nothing of material: a composer's mate gives it all away.

use arrayvec::ArrayVec;

use super::value::{MOVE, Numbers};
use crate::attacks;
use crate::movegen::declines_free_promotion;
use crate::position::Position;
use crate::types::{Bitboard, Move, Origin, Square};

pub(super) const AFTER_DEFENCE: Numbers = Numbers { proof: MOVE, disproof: MOVE };

/// More squares than any piece can move to.
const MOST_STEPS: usize = 24;

/// How the defender's royal piece is hemmed in, before the attacker's move.
pub(super) struct Net {
    royal: Square,
    /// Without the royal piece, so that rays pass through it.
    occupied: Bitboard,
    /// The squares that the royal piece could step to.
    unguarded: Bitboard,
    /// Those that a single piece keeps it from, each with that piece's square.
    guarded_once: ArrayVec<(Square, Square), MOST_STEPS>,
    /// For the target squares seen so far, which several checks often share.
    contests: [Option<Contest>; Square::COUNT],
}

/// How many pieces of each side attack a square, apart from the defender's royal piece.
#[derive(Clone, Copy)]
struct Contest {
    takers: u8,
    supporters: u8,
}

pub(super) struct Guess {
    pub numbers: Numbers,
    /// Whether no defence was seen, so that it is worth making the move to see if it mates.
    pub may_mate: bool,
}

impl Net {
    pub fn of(position: &Position) -> Net {
        let us = position.side_to_move();
        let royal = position.royal(!us).expect("there is a check, so there is a royal piece");
        let occupied = position.occupied() ^ Bitboard::of(royal);
        let open = position.geometry().squares & !position.by_color(!us);
        let (mut unguarded, mut guarded_once) = (Bitboard::EMPTY, ArrayVec::new());
        for step in position.attacks_from(royal, occupied) & open {
            let guards = position.attackers(step, us, occupied);
            match guards.first() {
                None => unguarded |= Bitboard::of(step),
                Some(guard) if !guards.has_several() => guarded_once.push((step, guard)),
                Some(_) => {}
            }
        }
        Net { royal, occupied, unguarded, guarded_once, contests: [None; Square::COUNT] }
    }

    /// A check is the more promising the fewer defences it leaves.
    #[inline]
    pub fn after_check(&mut self, position: &Position, mv: Move) -> Guess {
        let (us, to) = (position.side_to_move(), mv.to());
        let (mut occupied, mut open) = (self.occupied, self.unguarded);
        if let Origin::Board(from) = mv.origin() {
            occupied ^= Bitboard::of(from);
            let abandoned = self.guarded_once.iter().filter(|&&(step, guard)| guard == from && step != from);
            open |= abandoned.map(|&(step, _)| step).collect();
        }
        let covered = attacks::from(position.landed_kind(mv).gait(), us, to, occupied);
        let flights = open & !covered;
        let Contest { takers, supporters } = self.contest(position, to);
        let hangs = flights.has(to) || takers > 0 && supporters <= u8::from(!mv.is_drop());

        let is_direct = covered.has(self.royal);
        let parries = if is_direct { u32::from(takers) + count(attacks::between(to, self.royal)) } else { 1 };
        let defences = count(flights) + parries;
        let mut proof = MOVE / 4 + MOVE * defences;
        if hangs {
            proof += proof * 3 / 4;
        }
        if declines_free_promotion(position, mv) {
            proof *= 4;
        }
        let may_mate = flights.is_empty() && (parries == 0 || !is_direct);
        Guess { numbers: Numbers { proof, disproof: 2 * MOVE }, may_mate }
    }

    #[inline]
    fn contest(&mut self, position: &Position, square: Square) -> Contest {
        let (us, occupied) = (position.side_to_move(), self.occupied);
        *self.contests[square].get_or_insert_with(|| {
            let attackers = |color| count(position.attackers(square, color, occupied) & occupied) as u8;
            let takers = attackers(!us);
            Contest { takers, supporters: if takers > 0 { attackers(us) } else { 0 } }
        })
    }
}

/// Quicker than `len` for a few squares, since a plain build has no instruction that counts bits.
#[inline(always)]
fn count(squares: Bitboard) -> u32 {
    squares.into_iter().fold(0, |count, _| count + 1)
}

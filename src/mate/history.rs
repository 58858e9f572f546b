//! How each move has fared lately in similar positions.
//!
//! A long problem repeats its manoeuvres with small changes, and so do the lines after different
//! interpositions. What mated there mostly mates here.

use crate::types::{Move, Square};

const SLOT_BITS: u32 = 15;

/// The score of a move that has always led to mate. One that never has scores its negative.
const ALWAYS_MATES: i8 = 64;

/// Where a move's scores are kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Slots {
    /// With the royal piece on this square, and after this very move of the other side.
    as_reply: u16,
    /// With the royal piece on this square.
    alone: u16,
}

impl Slots {
    #[inline]
    pub fn of(royal: Option<Square>, previous: Option<Move>, mv: Move) -> Slots {
        let slot = |bits: u64| (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as u16;
        let alone = (royal.map_or(0, Square::index) as u64) << 16 | u64::from(mv.bits());
        let previous = u64::from(previous.map_or(0, Move::bits));
        Slots { as_reply: slot(previous << 32 | alone), alone: slot(alone) }
    }
}

pub(super) struct History {
    as_reply: Vec<i8>,
    alone: Vec<i8>,
}

impl History {
    pub fn new() -> History {
        History { as_reply: vec![0; 1 << SLOT_BITS], alone: vec![0; 1 << SLOT_BITS] }
    }

    pub fn clear(&mut self) {
        self.as_reply.fill(0);
        self.alone.fill(0);
    }

    pub fn record(&mut self, slots: Slots, mated: bool) {
        let target = i16::from(if mated { ALWAYS_MATES } else { -ALWAYS_MATES });
        let approach = |score: &mut i8, inertia| *score += ((target - i16::from(*score)) / inertia) as i8;
        approach(&mut self.as_reply[usize::from(slots.as_reply)], 2);
        approach(&mut self.alone[usize::from(slots.alone)], 4);
    }

    /// How far the move leans towards mate, on the scale of [`Numbers::leaning`](super::value::Numbers::leaning).
    #[inline]
    pub fn lean(&self, slots: Slots) -> i32 {
        let (as_reply, alone) =
            (self.as_reply[usize::from(slots.as_reply)], self.alone[usize::from(slots.alone)]);
        (2 * i32::from(as_reply) + i32::from(alone)) / 4
    }
}

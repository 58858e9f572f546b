//! What a thread learns as it searches: which moves tend to refute, and where the evaluation errs.

use bytemuck::{Zeroable, zeroed_box};

use super::value::Value;
use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Move, Square};

/// A score that drifts towards each bonus that it gets, and so stays within `LIMIT`.
#[derive(Clone, Copy, Zeroable)]
struct Tally(i16);

impl Tally {
    const LIMIT: i32 = 8192;

    #[inline]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-Tally::LIMIT / 4, Tally::LIMIT / 4);
        self.0 += (bonus - self.get() * bonus.abs() / Tally::LIMIT) as i16;
    }
}

/// A piece of some colour and gait arriving on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrival(u16);

impl Arrival {
    /// Stands for a pass, and for the moves before the root.
    pub const NONE: Arrival = Arrival((2 * Gait::COUNT * Square::COUNT) as u16);
    const COUNT: usize = Arrival::NONE.0 as usize + 1;

    #[inline(always)]
    pub fn new(color: Color, gait: Gait, square: Square) -> Arrival {
        Arrival(((color.index() * Gait::COUNT + gait.index()) * Square::COUNT + square.index()) as u16)
    }

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Arrival {
        Arrival::new(position.side_to_move(), position.moved_kind(mv).gait(), mv.to())
    }

    #[inline]
    pub fn is_on(self, square: Square) -> bool {
        self != Arrival::NONE && self.index() % Square::COUNT == square.index()
    }

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// The last move and the one before it.
pub(super) type Recent = [Arrival; 2];

const CORRECTION_BITS: u32 = 14;
const CORRECTION_ASPECTS: usize = 3;

#[derive(Zeroable)]
pub(super) struct History {
    /// By side and the move's bits.
    quiet: [[Tally; 1 << 15]; 2],
    /// By an earlier arrival and this one. Their colours tell how much earlier it was.
    continuation: [[Tally; Arrival::COUNT]; Arrival::COUNT],
    /// By arrival and the gait captured.
    capture: [[Tally; Gait::COUNT]; Arrival::COUNT],
    /// By side, and a hash of one aspect of the position.
    correction: [[[Tally; 1 << CORRECTION_BITS]; CORRECTION_ASPECTS]; 2],
}

impl History {
    pub fn new() -> Box<History> {
        zeroed_box()
    }

    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    /// Scores `us`'s quiet moves, between three times [`Tally::LIMIT`] and its negative.
    #[inline(always)]
    pub fn quiet_scores(&self, us: Color, recent: Recent) -> impl Fn(Move, Arrival) -> i32 {
        let (by_move, [last, second_last]) =
            (&self.quiet[us], recent.map(|earlier| &self.continuation[earlier.index()]));
        move |mv, arrival| {
            by_move[usize::from(mv.bits()) % by_move.len()].get()
                + last[arrival.index()].get()
                + second_last[arrival.index()].get()
        }
    }

    #[inline]
    pub fn capture_score(&self, position: &Position, mv: Move) -> i32 {
        self.capture[Arrival::of(position, mv).index()][position.kind_at(mv.to()).gait().index()].get()
    }

    /// Makes a move more attractive from now on, or with a negative bonus less.
    pub fn reward(&mut self, position: &Position, recent: Recent, mv: Move, bonus: i32) {
        let arrival = Arrival::of(position, mv);
        if let Some(captured) = position.piece_at(mv.to()) {
            self.capture[arrival.index()][captured.kind().gait().index()].add(bonus);
            return;
        }
        self.quiet[position.side_to_move()][usize::from(mv.bits())].add(bonus);
        for earlier in recent.into_iter().filter(|&earlier| earlier != Arrival::NONE) {
            self.continuation[earlier.index()][arrival.index()].add(bonus);
        }
    }

    /// What searches of similar positions suggest adding to the static evaluation.
    #[inline]
    pub fn correction(&self, position: &Position) -> Value {
        let tables = &self.correction[position.side_to_move()];
        tables.iter().zip(aspects(position)).map(|(table, index)| table[index].get()).sum::<i32>() / 64
    }

    /// Notes that a search to `depth` came out `error` above the corrected evaluation.
    pub fn correct(&mut self, position: &Position, error: Value, depth: i32) {
        for (table, index) in self.correction[position.side_to_move()].iter_mut().zip(aspects(position)) {
            table[index].add(error * depth / 2);
        }
    }
}

/// Hashes of the pawns, of the hands, and of what surrounds the royal pieces.
#[inline]
fn aspects(position: &Position) -> [usize; CORRECTION_ASPECTS] {
    let fold = |squares: Bitboard| {
        squares.bits() as u64 ^ ((squares.bits() >> 64) as u64).wrapping_mul(0x2545_f491_4f6c_dd1d)
    };
    let court = |color| position.royal(color).map_or(Bitboard::EMPTY, attacks::ring);
    let courtiers = (court(Color::Black) | court(Color::White)) & position.occupied();
    [fold(position.by_gait(Gait::Pawn)), position.key() ^ position.board_key(), fold(courtiers)]
        .map(|bits| (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CORRECTION_BITS)) as usize)
}

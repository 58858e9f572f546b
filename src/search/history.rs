//! What a thread learns as it searches: above all, which moves tend to refute.

use bytemuck::{Pod, Zeroable};

use super::corrections::Corrections;
use crate::memory::{CACHE_LINE, prefetch};
use crate::position::Position;
use crate::types::{Color, Gait, Move, Square};

/// A score that drifts towards each bonus that it gets, and so stays within `LIMIT`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Tally<const LIMIT: i32 = 8192>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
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
    pub fn square(self) -> Option<Square> {
        (self != Arrival::NONE).then(|| Square::from_index(self.index() % Square::COUNT))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The moves that led to a position, the last one first.
pub(super) type Recent = [Arrival; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct History {
    /// By side and the move's bits.
    quiet: [[Tally; 1 << 15]; 2],
    /// By an earlier arrival and this one. Their colours tell a reply from a follow-up.
    continuation: [[Tally<16384>; Arrival::COUNT]; Arrival::COUNT],
    /// By arrival and the gait captured.
    capture: [[Tally; Gait::COUNT]; Arrival::COUNT],
    pub corrections: Corrections,
}

impl History {
    pub fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    /// Starts to fetch what scoring `us`'s quiet moves will read.
    #[inline(always)]
    pub fn prefetch_quiets(&self, us: Color, recent: Recent) {
        const ARRIVALS_OF_A_SIDE: usize = Gait::COUNT * Square::COUNT;
        for age in [0, 1, 3] {
            let row = &self.continuation[recent[age].index()][us.index() * ARRIVALS_OF_A_SIDE..]
                [..ARRIVALS_OF_A_SIDE];
            row.chunks(CACHE_LINE / size_of::<Tally>()).for_each(|line| prefetch(&line[0]));
        }
    }

    /// Scores `us`'s quiet moves.
    #[inline(always)]
    pub fn quiet_scores(&self, us: Color, recent: Recent) -> impl Fn(Move, Arrival) -> i32 {
        let by_move = &self.quiet[us];
        let [last, second, fourth] = [0, 1, 3].map(|age| &self.continuation[recent[age].index()]);
        move |mv, arrival| {
            by_move[usize::from(mv.bits()) % by_move.len()].get() * 3 / 2
                + last[arrival.index()].get()
                + second[arrival.index()].get()
                + fourth[arrival.index()].get() / 2
        }
    }

    #[inline]
    pub fn capture_score(&self, position: &Position, mv: Move) -> i32 {
        self.capture[Arrival::of(position, mv).index()][position.kind_at(mv.to()).gait().index()].get()
    }

    #[inline(always)]
    pub fn score(&self, position: &Position, recent: Recent, mv: Move) -> i32 {
        match position.piece_at(mv.to()) {
            Some(_) => self.capture_score(position, mv),
            None => self.quiet_scores(position.side_to_move(), recent)(mv, Arrival::of(position, mv)),
        }
    }

    /// Makes a move more attractive from now on, or with a negative bonus less.
    pub fn reward(&mut self, position: &Position, recent: Recent, mv: Move, bonus: i32) {
        let arrival = Arrival::of(position, mv);
        match position.piece_at(mv.to()) {
            Some(captured) => self.capture[arrival.index()][captured.kind().gait().index()].add(bonus),
            None => self.reward_quiet(position.side_to_move(), recent, mv, arrival, bonus),
        }
    }

    #[inline]
    pub fn reward_quiet(&mut self, mover: Color, recent: Recent, mv: Move, arrival: Arrival, bonus: i32) {
        self.reward_anywhere(mover, mv, bonus);
        for (earlier, bonus) in [(recent[0], bonus), (recent[1], bonus * 3 / 4), (recent[3], bonus / 2)] {
            if earlier != Arrival::NONE {
                self.continuation[earlier.index()][arrival.index()].add(bonus);
            }
        }
    }

    /// Rewards a quiet move whatever came before it.
    #[inline]
    pub fn reward_anywhere(&mut self, mover: Color, mv: Move, bonus: i32) {
        self.quiet[mover][usize::from(mv.bits())].add(bonus);
    }
}

//! Move ordering. Moves are generated in stages, since most nodes need only the first few.

use arrayvec::ArrayVec;

use super::exchange::{immediate_gain, wins_at_least};
use super::history::{Arrival, History, Recent};
use crate::attacks;
use crate::movegen::{self, MoveList};
use crate::position::Position;
use crate::types::{Bitboard, Gait, Kind, Move, Origin};

const KILLER_BONUS: i32 = 6000;
const CHECK_BONUS: i32 = 3000;
const PROMOTION_BONUS: i32 = 3000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListCaptures,
    GoodCaptures,
    Quiets,
    BadCaptures,
}

/// A score above a move's bits, so that comparing the integers compares the scores.
type Scored = i32;

#[inline]
fn scored(mv: Move, score: i32) -> Scored {
    score.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.bits())
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    recent: Recent,
    wants_quiets: bool,
    pending: ArrayVec<Scored, { MoveList::CAPACITY }>,
    /// Worst first, once the stage of good captures is over.
    bad_captures: ArrayVec<Move, 32>,
}

impl Picker {
    /// `table_move` must be legal.
    #[inline]
    pub fn new(table_move: Option<Move>, killer: Option<Move>, recent: Recent) -> Picker {
        let (pending, bad_captures) = (ArrayVec::new(), ArrayVec::new());
        Picker {
            stage: Stage::TableMove,
            table_move,
            killer,
            recent,
            wants_quiets: true,
            pending,
            bad_captures,
        }
    }

    /// From now on, only captures come, and the table's move if it has not yet.
    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move came among the captures that lose material.
    #[inline]
    pub fn reached_bad_captures(&self) -> bool {
        self.stage == Stage::BadCaptures
    }

    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListCaptures;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::ListCaptures => {
                    self.list_captures(position, history);
                    self.stage = Stage::GoodCaptures;
                }
                Stage::GoodCaptures => {
                    while let Some(mv) = self.take_best() {
                        if wins_at_least(position, mv, -90) || self.bad_captures.try_push(mv).is_err() {
                            return Some(mv);
                        }
                    }
                    if self.wants_quiets {
                        self.list_quiets(position, history);
                    }
                    self.bad_captures.reverse();
                    self.stage = Stage::Quiets;
                }
                Stage::Quiets => {
                    if self.wants_quiets && !self.pending.is_empty() {
                        return self.take_best();
                    }
                    self.stage = Stage::BadCaptures;
                }
                Stage::BadCaptures => return self.bad_captures.pop(),
            }
        }
    }

    #[inline]
    fn take_best(&mut self) -> Option<Move> {
        // Two passes, because a plain maximum is vectorised and one with its index is not.
        let best = self.pending.iter().copied().reduce(Ord::max)?;
        let index = self.pending.iter().position(|&entry| entry == best)?;
        Move::from_bits(self.pending.swap_remove(index) as u16)
    }

    fn list_captures(&mut self, position: &Position, history: &History) {
        let mut moves = MoveList::new();
        movegen::board_moves(position, position.by_color(!position.side_to_move()), &mut moves);
        for &mv in moves.iter() {
            if Some(mv) != self.table_move && !declines_free_promotion(position, mv) {
                self.pending.push(scored(
                    mv,
                    6 * immediate_gain(position, mv) + history.capture_score(position, mv) / 2,
                ));
            }
        }
    }

    #[inline(never)]
    fn list_quiets(&mut self, position: &Position, history: &History) {
        let us = position.side_to_move();
        let mut moves = MoveList::new();
        movegen::board_moves(position, position.vacant(), &mut moves);
        movegen::drops(position, &mut moves);
        let checks = check_squares(position);
        for &mv in moves.iter() {
            if Some(mv) == self.table_move || declines_free_promotion(position, mv) {
                continue;
            }
            let score = history.quiet_score(us, self.recent, mv, Arrival::of(position, mv))
                + KILLER_BONUS * i32::from(Some(mv) == self.killer)
                + CHECK_BONUS * i32::from(checks[position.landed_kind(mv).gait().index()].has(mv.to()))
                + PROMOTION_BONUS * i32::from(mv.promotes());
            self.pending.push(scored(mv, score));
        }
    }
}

/// For each gait, the squares from which the side to move would give check.
#[inline]
fn check_squares(position: &Position) -> [Bitboard; Gait::COUNT] {
    let us = position.side_to_move();
    let mut squares = [Bitboard::EMPTY; Gait::COUNT];
    if let Some(royal) = position.royal(!us) {
        for gait in Gait::ALL {
            squares[gait.index()] = attacks::towards(gait, us, royal, position.occupied());
        }
    }
    squares
}

/// Whether a legal move gives check with the piece that it moves.
#[inline]
pub(super) fn checks_directly(position: &Position, mv: Move) -> bool {
    let (us, gait) = (position.side_to_move(), position.landed_kind(mv).gait());
    position.royal(!us).is_some_and(|royal| {
        attacks::reach(gait, us, mv.to()).has(royal)
            && (attacks::path(gait, mv.to(), royal) & position.occupied()).is_empty()
    })
}

/// Whether a move passes up a promotion that would keep every move the piece has. That helps only
/// to avoid a pawn-drop mate, which is too rare to search for.
#[inline]
pub(super) fn declines_free_promotion(position: &Position, mv: Move) -> bool {
    let (us, geometry) = (position.side_to_move(), position.geometry());
    let zone = geometry.promotion_zone[us];
    match mv.origin() {
        Origin::Board(from) if !mv.promotes() && (zone.has(from) || zone.has(mv.to())) => {
            match position.kind_at(from) {
                Kind::Pawn | Kind::Bishop | Kind::Rook => true,
                Kind::Lance => geometry.dead_squares(Gait::Knight, us).has(mv.to()),
                _ => false,
            }
        }
        _ => false,
    }
}

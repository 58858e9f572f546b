//! Move ordering. Moves are generated in stages, since most nodes need only the first few.
//! Those that decline a free promotion never come: they matter too rarely.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::Searcher;
use super::exchange::{immediate_gain, wins_at_least};
use super::history::Arrival;
use super::tuning::weighted;
use crate::attacks;
use crate::eval::policy::{LOGIT_ONE, Mover, Signs, Survey};
use crate::movegen::{self, MoveList};
use crate::position::Position;
use crate::types::{Bitboard, Kind, Move};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListCaptures,
    GoodCaptures,
    Quiets,
    /// The drops that seem to be of no use. They are a third of the moves, and few nodes get so far.
    IdleDrops,
    BadCaptures,
}

/// A score above a move's bits, so that comparing the integers compares the scores. One past 16 bits,
/// which takes an absurd policy, only comes out of order.
type Scored = i32;

#[inline]
fn scored(mv: Move, score: i32) -> Scored {
    score << 16 | i32::from(mv.bits())
}

/// The greatest entry below `limit`. Seen as unsigned, its gap to the limit is the least of all.
#[inline(always)]
fn best_below(entries: &[Scored], limit: Scored) -> Scored {
    let ceiling = limit.wrapping_sub(1);
    let gap = entries.iter().fold(u32::MAX, |least, &entry| least.min(ceiling.wrapping_sub(entry) as u32));
    ceiling.wrapping_sub(gap as Scored)
}

#[multiversion(targets("x86_64+avx2"))]
fn best_below_in_long_list(entries: &[Scored], limit: Scored) -> Scored {
    best_below(entries, limit)
}

pub(super) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    wants_quiets: bool,
    /// Whether it wants those that neither check nor promote.
    wants_calm: bool,
    /// Once the quiet moves are listed: what the policy saw, and its highest logit.
    surveyed: Option<(Survey, i32)>,
    pending: ArrayVec<Scored, { MoveList::CAPACITY }>,
    taken: usize,
    /// Every entry of `pending` that is not yet taken is less than this.
    last_taken: Scored,
    /// Worst first, once the stage of good captures is over.
    bad_captures: ArrayVec<Move, 32>,
}

impl Picker {
    /// `table_move` must be legal.
    #[inline]
    pub fn new(table_move: Option<Move>) -> Picker {
        Picker {
            stage: Stage::TableMove,
            table_move,
            surveyed: None,
            wants_quiets: true,
            wants_calm: true,
            pending: ArrayVec::new(),
            taken: 0,
            last_taken: Scored::MAX,
            bad_captures: ArrayVec::new(),
        }
    }

    /// From now on, only captures come, and the table's move if it has not yet.
    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Of the quiet moves, only checks and promotions come.
    #[inline]
    pub fn keep_to_forcing(&mut self) {
        self.wants_calm = false;
    }

    /// Whether the last move came among the captures that lose material.
    #[inline]
    pub fn reached_bad_captures(&self) -> bool {
        self.stage == Stage::BadCaptures
    }

    pub fn next(&mut self, searcher: &Searcher, position: &Position, ply: usize) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListCaptures;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::ListCaptures => {
                    self.list_captures(searcher, position, ply);
                    self.stage = Stage::GoodCaptures;
                }
                Stage::GoodCaptures => {
                    while let Some(mv) = self.take_best() {
                        if wins_at_least(position, mv, -90) || self.bad_captures.try_push(mv).is_err() {
                            return Some(mv);
                        }
                    }
                    self.bad_captures.reverse();
                    self.begin_quiets(Stage::Quiets, searcher, position, ply);
                }
                Stage::Quiets | Stage::IdleDrops => {
                    if !self.wants_quiets {
                        self.stage = Stage::BadCaptures;
                    } else if let Some(mv) = self.take_best() {
                        return Some(mv);
                    } else if self.stage == Stage::Quiets && self.wants_calm && !position.in_check() {
                        self.begin_quiets(Stage::IdleDrops, searcher, position, ply);
                    } else {
                        self.stage = Stage::BadCaptures;
                    }
                }
                Stage::BadCaptures => return self.bad_captures.pop(),
            }
        }
    }

    /// If the policy has ranked the move that has just come: its signs, and the highest logit of all.
    #[inline(always)]
    pub fn ranking(&self, position: &Position, mv: Move) -> Option<(Signs, i32)> {
        let (survey, highest) = self.surveyed.as_ref().filter(|_| self.stage != Stage::BadCaptures)?;
        Some((survey.signs(position, mv), *highest))
    }

    /// Whether a quiet move that has just come is known to lose nothing at once.
    #[inline(always)]
    pub fn is_unopposed(&self, mv: Move) -> bool {
        self.surveyed.as_ref().is_some_and(|(survey, _)| survey.is_unopposed(mv))
    }

    /// Most nodes want only a few moves, so picking them one by one beats sorting.
    #[inline]
    fn take_best(&mut self) -> Option<Move> {
        if self.taken == self.pending.len() {
            return None;
        }
        self.taken += 1;
        self.last_taken = match self.pending.len() {
            ..=8 => best_below(&self.pending, self.last_taken),
            _ => best_below_in_long_list(&self.pending, self.last_taken),
        };
        Move::from_bits(self.last_taken as u16)
    }

    #[inline(always)]
    fn begin_quiets(&mut self, stage: Stage, searcher: &Searcher, position: &Position, ply: usize) {
        self.pending.clear();
        (self.stage, self.taken, self.last_taken) = (stage, 0, Scored::MAX);
        if self.wants_quiets {
            list_quiets(self, searcher, position, ply);
        }
    }

    fn list_captures(&mut self, searcher: &Searcher, position: &Position, ply: usize) {
        let (tuning, last_target) = (&searcher.tuning, searcher.frames[ply].recent[0].square());
        let mut moves = MoveList::new();
        movegen::sensible_board_moves(position, position.by_color(!position.side_to_move()), &mut moves);
        for &mv in moves.iter() {
            if Some(mv) != self.table_move {
                let score = 4 * immediate_gain(position, mv)
                    + weighted(searcher.history.capture_score(position, mv), tuning.capture_history_weight)
                    + tuning.recapture_bonus * i32::from(last_target == Some(mv.to()))
                    + tuning.checking_capture_bonus * i32::from(checks_directly(position, mv));
                self.pending.push(scored(mv, score));
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn list_quiets(picker: &mut Picker, searcher: &Searcher, position: &Position, ply: usize) {
    let (us, frame, policy, tuning) =
        (position.side_to_move(), &searcher.frames[ply], &*searcher.policy, &searcher.tuning);
    if picker.wants_calm {
        searcher.history.prefetch_quiets(us, frame.recent);
    }
    let by_history = searcher.history.quiet_scores(us, frame.recent);
    let (survey, mut highest) = match picker.surveyed.take() {
        Some(surveyed) => surveyed,
        None => (Survey::new(position, frame.recent[0].square()), i32::MIN),
    };
    let (table_move, killer, is_idle) = (picker.table_move, frame.killer, picker.stage == Stage::IdleDrops);
    let (policy_order, killer_bonus) = (tuning.policy_order, tuning.killer_bonus);
    // A closure would not be inlined, and so would lack the CPU's wider instructions.
    macro_rules! add {
        ($mv:expr, $mover:expr, $to:expr) => {
            let logit = policy.logit_of(&survey, $mover, $to);
            highest = logit.max(highest);
            if Some($mv) != table_move {
                let score = by_history($mv, Arrival::new(us, $mover.gait, $to))
                    + ((logit * policy_order) >> LOGIT_ONE.ilog2())
                    + killer_bonus * i32::from(Some($mv) == killer);
                picker.pending.push(scored($mv, score >> 3));
            }
        };
    }

    let mut moves = MoveList::new();
    if !is_idle {
        movegen::sensible_board_moves(position, position.vacant(), &mut moves);
    }
    for &mv in moves.iter() {
        if picker.wants_calm || mv.promotes() || checks_directly(position, mv) {
            let mover = Mover::of(position, mv);
            add!(mv, mover, mv.to());
        }
    }
    for kind in position.hand(us).kinds() {
        let royal = position.royal(!us).map_or(Bitboard::EMPTY, Bitboard::of);
        let mut wanted = attacks::towards_any_of(kind.gait(), us, royal, position.occupied());
        if picker.wants_calm {
            wanted |= match kind == Kind::Pawn || position.in_check() {
                true => Bitboard::ALL,
                false => survey.useful_drops(position, kind.gait()),
            };
        }
        let wanted = if is_idle { !wanted } else { wanted };
        let mover = Mover::dropping(kind);
        for to in movegen::drop_squares(position, kind, wanted) {
            let mv = Move::drop(kind, to);
            add!(mv, mover, to);
        }
    }
    picker.surveyed = Some((survey, highest));
}

/// Whether a legal move gives check with the piece that it moves.
#[inline(always)]
pub(super) fn checks_directly(position: &Position, mv: Move) -> bool {
    let (us, gait) = (position.side_to_move(), position.landed_kind(mv).gait());
    let Some(royal) = position.royal(!us) else { return false };
    attacks::reach(gait, us, mv.to()).has(royal)
        && (attacks::path(gait, mv.to(), royal) & position.occupied()).is_empty()
}

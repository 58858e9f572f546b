//! The search past the horizon: captures and answers to check, until the position is calm.

use super::exchange::{immediate_gain, wins_at_least};
use super::picker::{Picker, checks_directly};
use super::table::Entry;
use super::value::{self, INFINITE, Value};
use super::{Bound, Searcher, mate_in_one};
use crate::position::Position;

/// After this many captures, only checks and recaptures are tried.
const FREE_CAPTURES: usize = 2;

impl Searcher<'_> {
    pub(super) fn quiescence<const PV: bool>(
        &mut self,
        position: &Position,
        mut alpha: Value,
        beta: Value,
        ply: usize,
    ) -> Value {
        if PV {
            self.selective_depth = self.selective_depth.max(ply);
        }
        if let Some(value) = self.ending(position, ply) {
            return value;
        }
        let (table, key) = (self.context.table, position.key());
        let entry = table.probe(key, ply);
        if let Some(entry) = entry.filter(|entry| !PV && entry.settles(beta)) {
            return entry.value;
        }
        let was_pv = entry.is_some_and(|entry| entry.was_pv);
        let mut result =
            Entry { mv: None, value: -INFINITE, bound: Bound::Upper, depth: 0, evaluation: None, was_pv };

        let in_check = position.in_check();
        if !in_check {
            let (raw, evaluation) =
                self.evaluate_and_correct(position, ply, entry.and_then(|entry| entry.evaluation));
            (result.evaluation, result.value) = (Some(raw), refined(evaluation, entry));
            if result.value >= beta {
                result.value = tempered(result.value, beta);
                if entry.is_none() {
                    table.store(key, ply, Entry { bound: Bound::Lower, ..result });
                }
                return result.value;
            }
            if entry.is_none()
                && let Some(value) = self.mate_at_once(position, ply)
            {
                return value;
            }
            alpha = alpha.max(result.value);
        }
        let standing = result.value;

        let last_target = self.frames[ply].recent[0].square();
        let table_move = entry.and_then(|entry| entry.mv);
        let table_move = table_move
            .filter(|&mv| (in_check || position.piece_at(mv.to()).is_some()) && position.is_legal(mv));
        let mut picker = Picker::new(table_move);
        let mut tried = 0;
        loop {
            // In check, one answer that avoids mate is enough to stand on.
            let can_stand = result.value > -value::WINNING;
            if can_stand {
                picker.skip_quiets();
            }
            let Some(mv) = picker.next(self, position, ply) else { break };
            if can_stand && picker.reached_bad_captures() {
                break;
            }
            table.prefetch(position.key_after(mv));
            let begins_exchange = !in_check && last_target != Some(mv.to());
            if begins_exchange && ply + tried >= self.capture_reach {
                continue;
            }
            if begins_exchange && !checks_directly(position, mv) {
                let hope = standing + self.tuning.quiescence_futility;
                let futile = hope + immediate_gain(position, mv) <= alpha
                    || hope <= alpha && !wins_at_least(position, mv, 1);
                if futile || tried >= FREE_CAPTURES {
                    continue;
                }
            }
            tried += 1;
            let mut child = position.clone();
            self.enter(&mut child, mv, ply);
            let value = -self.quiescence::<PV>(&child, -beta, -alpha, ply + 1);
            self.leave();
            if self.is_aborted() {
                return 0;
            }
            result.value = result.value.max(value);
            if value > alpha {
                (alpha, result.mv) = (value, Some(mv));
                if PV {
                    self.adopt_line(mv, ply);
                }
                if value >= beta {
                    (result.value, result.bound) = (tempered(value, beta), Bound::Lower);
                    break;
                }
            }
        }
        result.value = result.value.max(value::loss_in(ply));
        table.store(key, ply, result);
        result.value
    }

    /// The value of a mate in one, if the quick test finds one. It goes into the table.
    #[inline]
    pub(super) fn mate_at_once(&mut self, position: &Position, ply: usize) -> Option<Value> {
        let mv = mate_in_one::find(position)?;
        let value = value::win_in(ply + 1);
        let depth = value::MAX_PLY as i32;
        let entry =
            Entry { mv: Some(mv), value, bound: Bound::Exact, depth, evaluation: None, was_pv: false };
        self.context.table.store(position.key(), ply, entry);
        self.frames[ply].best_line.clear();
        self.frames[ply].best_line.push(mv);
        Some(value)
    }
}

/// A value that beats `beta`, but by less: the side that moved last might have done better.
#[inline]
fn tempered(value: Value, beta: Value) -> Value {
    if value::is_decisive(value) || value::is_decisive(beta) { value } else { beta + (value - beta) / 2 }
}

/// The table's value where its bound shows that it is nearer the truth than `evaluation`.
#[inline]
pub(super) fn refined(evaluation: Value, entry: Option<Entry>) -> Value {
    entry
        .filter(|entry| !value::is_decisive(entry.value) && entry.settles(evaluation))
        .map_or(evaluation, |entry| entry.value)
}

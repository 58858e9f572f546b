//! How likely a late move is to raise alpha, and a node that stands above beta to fail after all.
//! What is unlikely enough is searched less deeply, or not at all.
//!
//! Odds are logarithms, in units of [`ONE`]. The weights that [`Tuning`](super::Tuning) does not hold
//! come from logistic regression, as `docs/architecture.md` describes.

use std::sync::LazyLock;

use super::Searcher;
use super::exchange::{immediate_gain, wins_at_least};
use super::node::Node;
use super::picker::{Picker, checks_directly};
use super::tuning::weighted;
use super::value::Value;
use crate::eval::policy::{LOGIT_ONE, Signs};
use crate::position::Position;
use crate::types::Move;

/// Multiplies odds by e. As a chance, it is certainty.
pub(super) const ONE: i32 = 1024;
/// No move is skipped by this floor.
pub(super) const NO_FLOOR: i32 = i32::MIN / 2;
/// A capture that loses material comes after all the quiet moves, but counts as a move of this number.
const BAD_CAPTURE_NUMBER: i32 = 8;
/// Going on through the quiet moves takes time, so a check among them must clear the floor by this.
const CHECK_HUNT_MARGIN: i32 = ONE / 2;
/// Fixed, so that the other weights of holding have a scale to be tuned against.
const HOLDING_BY_LEAD: i32 = 2180;

/// The natural logarithm in units of [`ONE`], with `n` kept within 1 to 255.
#[inline(always)]
pub(super) fn ln(n: i32) -> i32 {
    static LOGS: LazyLock<[i16; 256]> =
        LazyLock::new(|| std::array::from_fn(|n| (f64::from(ONE) * (n.max(1) as f64).ln()) as i16));
    LOGS[n.clamp(0, 255) as usize].into()
}

/// The logarithm of `1 + gap / scale`: each further centipawn of a gap says less.
#[inline(always)]
fn damped(gap: Value, scale: Value) -> i32 {
    ln(8 + 8 * gap.max(0) / scale) - ln(8)
}

/// The chance that goes with these odds.
#[inline(always)]
pub(super) fn chance(odds: i32) -> i32 {
    // From -8 to 8, in eighths.
    static CHANCES: LazyLock<[i16; 128]> = LazyLock::new(|| {
        std::array::from_fn(|index| (f64::from(ONE) / (1.0 + ((64.0 - index as f64) / 8.0).exp())) as i16)
    });
    CHANCES[(64 + 8 * odds / ONE).clamp(0, 127) as usize].into()
}

/// The sorts of move, each with a column of weights.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Capture,
    Check,
    Calm,
    Evasion,
}

/// Each row is a sign, in units of [`ONE`], and its weights.
#[inline(always)]
fn weigh<const N: usize>(sort: Sort, rows: &[(i32, [i16; 4]); N]) -> i32 {
    rows.iter().map(|(sign, weights)| sign * i32::from(weights[sort as usize])).sum::<i32>() / ONE
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Search,
    Skip,
    /// It and the quiet moves after it.
    SkipQuiets,
}

/// A move that has come up in a node.
pub(super) struct Candidate {
    pub mv: Move,
    /// 1 for the node's first move.
    pub number: i32,
    /// Its odds on its own merits, whatever the kind of node.
    pub merit: i32,
    /// And in this node.
    pub odds: i32,
    pub verdict: Verdict,
    /// If the policy has ranked it.
    pub signs: Option<Signs>,
}

impl Searcher<'_> {
    /// Judges the move that `picker` has just given as its `number`th, when `alpha` is still to be
    /// beaten. It is to be skipped if its odds are below `floor`.
    #[inline(always)]
    pub(super) fn candidate(
        &self,
        node: &Node,
        picker: &Picker,
        (mv, number): (Move, i32),
        alpha: Value,
        floor: i32,
    ) -> Candidate {
        let (signs, highest) = picker.ranking(node.position, mv).unzip();
        // Nothing would use the odds of a first move that the policy has not ranked.
        if number == 1 && signs.is_none() {
            return Candidate { mv, number, merit: 0, odds: 0, verdict: Verdict::Search, signs };
        }
        let (position, frame, tuning) = (node.position, &self.frames[node.ply], &self.tuning);
        let (checks, is_bad_capture) = (checks_directly(position, mv), picker.reached_bad_captures());
        let sort = match (node.captures(mv), position.in_check()) {
            (true, _) => Sort::Capture,
            (false, true) => Sort::Evasion,
            (false, false) if checks => Sort::Check,
            (false, false) => Sort::Calm,
        };
        let flag = |holds: bool| ONE * i32::from(holds);
        let history = weighted(self.history.score(position, frame.recent, mv) / 8, tuning.history_weight);
        let logit = signs.as_ref().map_or(0, |signs| self.policy.logit(signs));
        let [logit, lag] = [logit, highest.unwrap_or(0) - logit].map(|it| it * (ONE / LOGIT_ONE));
        let lateness = ln(if is_bad_capture { BAD_CAPTURE_NUMBER } else { number });
        let lead = node.evaluation.map_or(0, |evaluation| evaluation - alpha);
        let shortfall = damped(-lead - immediate_gain(position, mv) / 2, 150);
        let shortfall = weighted(shortfall, tuning.shortfall_weight);
        let is_killer = frame.killer == Some(mv);
        let recaptures = frame.recent[0].square() == Some(mv.to());
        let was_searched = node.entry.is_some_and(|entry| entry.depth >= 0);
        #[rustfmt::skip]
        let (of_move, of_node, of_depth) = (
            //                           Capture  Check   Calm  Evasion
            [(ONE,                        [-1810, -2370, -1900, -1900]),
             (history,                    [ 1610,   660,   580,   570]),
             (logit,                      [    0,   420,   270,   130]),
             (lag,                        [    0,   -50,  -250,  -420]),
             (lateness,                   [ -930,  -330,  -950,  -600]),
             (shortfall,                  [ -950,  -680, -2070,     0]),
             (4 * lead.clamp(0, 200),     [ 1300,  1450,  1810,     0]),
             (flag(is_killer),            [    0,  1060,   580,  1190]),
             (flag(checks),               [ 1100,     0,     0,     0]),
             (flag(recaptures),           [  780,     0,     0,     0])],
            [(flag(node.expects_cut),     [ 1000,   630,   580,  1530]),
             (self.last_lateness(node),   [  340,   140,   260,   380]),
             (flag(was_searched),         [ -850,  -390,  -330,  -390])],
            [(ln(node.depth),             [ -230,  -780,  -420,  -460])],
        );
        let allowances = [tuning.capture_allowance, tuning.check_allowance, 0, tuning.evasion_allowance];
        let merit_as = |sort| weigh(sort, &of_move) + allowances[sort as usize];
        let setting_as = |sort| weighted(weigh(sort, &of_node), tuning.node_weight) + weigh(sort, &of_depth);

        let (mut merit, setting) = (merit_as(sort), setting_as(sort));
        // Exchanges are slow to work out, and can only lower the odds.
        if merit + setting >= floor {
            merit -= self.exchange_penalty(position, picker, mv, sort);
        }
        let verdict = match sort {
            _ if merit + setting >= floor => Verdict::Search,
            Sort::Evasion if merit_as(sort) + setting < floor => Verdict::SkipQuiets,
            Sort::Calm if merit_as(Sort::Check) + setting_as(Sort::Check) < floor + CHECK_HUNT_MARGIN => {
                Verdict::SkipQuiets
            }
            _ => Verdict::Skip,
        };
        Candidate { mv, number, merit, odds: merit + setting, verdict, signs }
    }

    /// For giving material away. Of a calm move, the policy knows that well enough.
    #[inline(always)]
    fn exchange_penalty(&self, position: &Position, picker: &Picker, mv: Move, sort: Sort) -> i32 {
        let loses = |material: Value| !wins_at_least(position, mv, -material);
        match sort {
            Sort::Capture if picker.reached_bad_captures() && loses(700) => {
                self.tuning.losing_capture_penalty
            }
            Sort::Check if !picker.is_unopposed(mv) && loses(150) => self.tuning.losing_check_penalty,
            Sort::Evasion if !picker.is_unopposed(mv) && loses(150) => self.tuning.losing_evasion_penalty,
            _ => 0,
        }
    }

    /// The later the move that led here came, the likelier it is to be refuted.
    #[inline(always)]
    fn last_lateness(&self, node: &Node) -> i32 {
        ln(self.frames[node.ply].number.min(16))
    }

    /// The odds that a search of this node would reach beta, above which it seems to stand by `lead`.
    #[inline]
    pub(super) fn odds_of_holding(&self, node: &Node, lead: Value) -> i32 {
        let tuning = &self.tuning;
        let correction =
            node.evaluation.zip(node.raw_evaluation).map_or(0, |(corrected, raw)| corrected - raw);
        weighted(damped(lead, 100), HOLDING_BY_LEAD) - correction.abs() * tuning.doubt_by_correction
            + weighted(self.last_lateness(node), tuning.holding_after_late_move)
            + i32::from(node.expects_cut) * tuning.holding_expecting_cut
            + i32::from(node.improving) * tuning.holding_improving
            + i32::from(node.table_move().is_some()) * tuning.holding_with_table_move
    }
}

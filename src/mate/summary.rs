//! What the values of a position's moves add up to.

use super::hands;
use super::node::{Child, Edge};
use super::value::{MOVE, Numbers, Plies, UNLIMITED, Value};
use crate::position::Position;
use crate::types::Hand;

pub(super) struct Summary {
    pub value: Value,
    /// The child to search next, or else the best move. Zero if there are no children.
    pub best: usize,
    /// The work for the mover to win by its second choice.
    runner_up: u32,
    /// What all children but the best add to the work for the mover to lose.
    others: u32,
}

impl Summary {
    #[inline]
    pub fn of(position: &Position, attacks: bool, children: &[Child]) -> Summary {
        let (mut best, mut win, mut runner_up) = (None, Numbers::INFINITE, Numbers::INFINITE);
        let (mut best_lose, mut most_lose, mut shares) = (0, 0, 0);
        for (index, child) in children.iter().enumerate() {
            match child.value {
                Some(Value::Open(numbers)) => {
                    let (child_win, child_lose) = numbers.for_mover(attacks);
                    shares += share(child_lose, attacks);
                    most_lose = child_lose.max(most_lose);
                    runner_up = runner_up.min(child_win.max(win));
                    if child_win < win || child_win == win && child_lose > best_lose {
                        (best, win, best_lose) = (Some(index), child_win, child_lose);
                    }
                }
                Some(value) if value.is_won_by(attacks) => return settle(position, attacks, true, children),
                _ => {}
            }
        }
        let Some(best) = best else { return settle(position, attacks, false, children) };
        let lose = most_lose.saturating_add(shares - share(most_lose, attacks)).min(Numbers::LARGEST);
        let value = Value::Open(Numbers::from_mover(attacks, win, lose));
        Summary { value, best, runner_up, others: shares - share(best_lose, attacks) }
    }

    /// The thresholds for the best child, given those of its parent.
    #[inline]
    pub fn thresholds_below(&self, thresholds: Numbers, attacks: bool) -> Numbers {
        let (win, lose) = thresholds.for_mover(attacks);
        // Staying a little past the second choice saves switching to and fro between the two.
        let switch = self.runner_up.saturating_add(damped(self.runner_up, 4) + 2);
        Numbers::from_mover(attacks, win.min(switch), lose.saturating_sub(self.others))
    }
}

/// What a move adds to the work for its side to lose, when another of its moves takes more.
///
/// Lines meet again all the time, and a plain sum counts what follows once for every way to it. That
/// doubles at each such place, until a long mate looks hopeless. So beyond the first move's work only
/// a small part is added, as in weak proof-number search.
#[inline(always)]
fn share(work: u32, attacks: bool) -> u32 {
    let Some(excess) = work.checked_sub(MOVE) else { return work };
    MOVE + damped(excess, if attacks { 6 } else { 3 })
}

/// Some sixteenths of a small number, and a multiple of the square root of a large one.
#[inline(always)]
fn damped(number: u32, sixteenths: u32) -> u32 {
    const KNEE: u32 = 256;
    let bent = if number <= KNEE { number } else { (f64::from(number) * f64::from(KNEE)).sqrt() as u32 };
    bent * sixteenths / 16
}

fn settle(position: &Position, attacks: bool, mover_wins: bool, children: &[Child]) -> Summary {
    let (value, best) = match (attacks, mover_wins) {
        (true, true) => quickest_mate(position, children),
        (true, false) => (all_checks_fail(position, children), 0),
        (false, true) => surest_escape(position, children),
        (false, false) => all_defences_fail(position, children),
    };
    Summary { value, best, runner_up: Numbers::INFINITE, others: 0 }
}

impl Child {
    /// The plies from its parent, given those from itself.
    fn plus_own(&self, plies: Plies) -> Plies {
        plies.saturating_add(self.edge.plies())
    }

    /// The attacker's hand before this check, given that after it.
    fn hand_before(&self, position: &Position, hand: Hand) -> Hand {
        if self.edge == Edge::Recapture { hand } else { hands::before_check(position, self.mv, hand) }
    }
}

/// Each mated child's index, proof pieces and plies from its parent.
fn mates(children: &[Child]) -> impl Iterator<Item = (usize, Hand, Plies)> {
    children.iter().enumerate().filter_map(|(index, child)| match child.value {
        Some(Value::Mate { hand, plies }) => Some((index, hand, child.plus_own(plies))),
        _ => None,
    })
}

fn quickest_mate(position: &Position, children: &[Child]) -> (Value, usize) {
    let (best, hand, plies) = mates(children).min_by_key(|&(.., plies)| plies).expect("a check mates");
    (Value::Mate { hand: children[best].hand_before(position, hand), plies }, best)
}

fn all_defences_fail(position: &Position, children: &[Child]) -> (Value, usize) {
    let (mut hand, mut longest, mut best) = (hands::kept_from_defender(position), 0, 0);
    for (index, needed, plies) in mates(children) {
        hand = hands::union(hand, needed);
        if plies > longest {
            (longest, best) = (plies, index);
        }
    }
    (Value::Mate { hand, plies: longest }, best)
}

fn surest_escape(position: &Position, children: &[Child]) -> (Value, usize) {
    let escapes = children.iter().enumerate().filter_map(|(index, child)| match child.value {
        Some(Value::Escape { hand, plies }) => Some((index, hand, child.plus_own(plies))),
        _ => None,
    });
    let Some((best, hand, plies)) = escapes.max_by_key(|&(.., plies)| plies) else { return (Value::Loop, 0) };
    (Value::Escape { hand: hands::before_defence(position, children[best].mv, hand), plies }, best)
}

fn all_checks_fail(position: &Position, children: &[Child]) -> Value {
    let (mut most, mut shortest) = (hands::without_new_checks(position), UNLIMITED);
    for child in children {
        let Some(Value::Escape { hand, plies }) = child.value else { return Value::Loop };
        most = hands::intersection(most, child.hand_before(position, hand));
        shortest = shortest.min(child.plus_own(plies));
    }
    Value::Escape { hand: most, plies: shortest }
}

//! One position of the search: its moves, and what their values add up to.

use super::checks::Checks;
use super::hands;
use super::value::{Numbers, Plies, UNLIMITED, Value};
use crate::movegen::{MoveList, board_moves, drop_squares};
use crate::position::Position;
use crate::types::{Bitboard, Hand, Move};

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub mv: Move,
    /// `None` until it is looked at.
    pub value: Option<Value>,
    /// Whether it is so like the defence before it that it counts only once that one has failed.
    pub waits: bool,
    /// Whether its numbers come from a search, not from a first guess.
    pub searched: bool,
}

impl Child {
    fn new(mv: Move, waits: bool) -> Child {
        Child { mv, value: None, waits, searched: false }
    }
}

impl Position {
    /// The empty squares on which a piece would block every check.
    pub(super) fn blocking_squares(&self) -> Bitboard {
        let royal = self.royal(self.side_to_move());
        royal.map_or(Bitboard::EMPTY, |royal| self.parries(self.checkers(), royal) & self.vacant())
    }
}

pub(super) fn push_checks(position: &Position, children: &mut Vec<Child>) {
    let mut list = MoveList::new();
    if let Some(checks) = Checks::of(position) {
        checks.generate(&mut list);
    }
    children.extend(list.iter().map(|&mv| Child::new(mv, false)));
}

/// Drops on one square mostly fail alike, and the proof against the first then serves for the rest.
pub(super) fn push_defences(position: &Position, children: &mut Vec<Child>) {
    let mut list = MoveList::new();
    board_defences(position, &mut list);
    children.extend(list.iter().map(|&mv| Child::new(mv, false)));
    for to in position.blocking_squares() {
        let kinds = position.hand(position.side_to_move()).kinds();
        let legal = kinds.filter(|&kind| drop_squares(position, kind, Bitboard::of(to)).any());
        children.extend(legal.enumerate().map(|(index, kind)| Child::new(Move::drop(kind, to), index > 0)));
    }
}

#[inline]
fn board_defences(position: &Position, list: &mut MoveList) {
    board_moves(position, position.geometry().squares ^ position.by_color(position.side_to_move()), list);
}

/// The number of defences to a check, counting all drops on one square as one.
pub(super) fn count_defences(position: &Position) -> u32 {
    let mut list = MoveList::new();
    board_defences(position, &mut list);
    let (open, mut blocks) = (position.blocking_squares(), Bitboard::EMPTY);
    if open.any() {
        for kind in position.hand(position.side_to_move()).kinds() {
            blocks |= drop_squares(position, kind, open);
        }
    }
    list.len() as u32 + blocks.len()
}

/// What a position's children add up to.
pub(super) struct Summary {
    pub value: Value,
    /// The child to search next, or else the best move. Zero if there are no children.
    pub best: usize,
    /// The work for the mover to win by its second choice.
    pub runner_up: u32,
}

pub(super) fn summarise(position: &Position, attacks: bool, children: &[Child]) -> Summary {
    let (mut best, mut win, mut runner_up, mut lose) = (None, Numbers::INFINITE, Numbers::INFINITE, 0_u32);
    for (index, child) in children.iter().enumerate() {
        match child.value {
            Some(Value::Open(numbers)) => {
                let (child_win, child_lose) = numbers.for_mover(attacks);
                lose = lose.saturating_add(child_lose);
                runner_up = runner_up.min(child_win.max(win));
                if child_win < win {
                    (best, win) = (Some(index), child_win);
                }
            }
            Some(value) if value.is_won_by(attacks) => return settle(position, attacks, true, children),
            _ => {}
        }
    }
    let Some(best) = best else { return settle(position, attacks, false, children) };
    let numbers = Numbers::from_mover(attacks, win, lose.min(Numbers::LARGEST));
    Summary { value: Value::Open(numbers), best, runner_up }
}

fn settle(position: &Position, attacks: bool, mover_wins: bool, children: &[Child]) -> Summary {
    let (value, best) = match (attacks, mover_wins) {
        (true, true) => quickest_mate(position, children),
        (true, false) => (all_checks_fail(position, children), 0),
        (false, true) => surest_escape(position, children),
        (false, false) => all_defences_fail(position, children),
    };
    Summary { value, best, runner_up: Numbers::INFINITE }
}

/// Each mated child's index, proof pieces and plies.
fn mates(children: &[Child]) -> impl Iterator<Item = (usize, Hand, Plies)> {
    children.iter().enumerate().filter_map(|(index, child)| match child.value {
        Some(Value::Mate { hand, plies }) => Some((index, hand, plies)),
        _ => None,
    })
}

fn quickest_mate(position: &Position, children: &[Child]) -> (Value, usize) {
    let (best, hand, plies) = mates(children).min_by_key(|&(.., plies)| plies).expect("a check mates");
    let hand = hands::before_check(position, children[best].mv, hand);
    (Value::Mate { hand, plies: plies.saturating_add(1) }, best)
}

fn all_defences_fail(position: &Position, children: &[Child]) -> (Value, usize) {
    let (mut hand, mut longest, mut best) = (hands::kept_from_defender(position), 0, 0);
    for (index, needed, plies) in mates(children) {
        hand = hands::union(hand, needed);
        if plies >= longest {
            (longest, best) = (plies.saturating_add(1), index);
        }
    }
    (Value::Mate { hand, plies: longest }, best)
}

fn surest_escape(position: &Position, children: &[Child]) -> (Value, usize) {
    let escapes = children.iter().enumerate().filter_map(|(index, child)| match child.value {
        Some(Value::Escape { hand, plies }) => Some((index, hand, plies)),
        _ => None,
    });
    let Some((best, hand, plies)) = escapes.max_by_key(|&(.., plies)| plies) else { return (Value::Loop, 0) };
    let hand = hands::before_defence(position, children[best].mv, hand);
    (Value::Escape { hand, plies: plies.saturating_add(1) }, best)
}

fn all_checks_fail(position: &Position, children: &[Child]) -> Value {
    let (mut most, mut shortest) = (hands::without_new_checks(position), UNLIMITED);
    for child in children {
        let Some(Value::Escape { hand, plies }) = child.value else { return Value::Loop };
        most = hands::intersection(most, hands::before_check(position, child.mv, hand));
        shortest = shortest.min(plies.saturating_add(1));
    }
    Value::Escape { hand: most, plies: shortest }
}

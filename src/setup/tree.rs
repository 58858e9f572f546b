//! Alpha-beta over all that is left of the set-up, with ever deeper searches of play at the leaves.

use std::collections::HashMap;
use std::sync::Mutex;

use rand::prelude::*;

use super::Random;
use super::team::Team;
use crate::position::Position;
use crate::search::value::{self, INFINITE, Value};
use crate::search::{Line, Searcher};
use crate::types::Move;

/// A thread's memory stops growing here, at about 8 MB.
const MAX_REMEMBERED: usize = 200_000;

/// About how many leaves alpha-beta visits from here, and how many set-up moves are left.
pub(super) fn estimate(position: &Position) -> (f64, u32) {
    let (mut position, mut paths, mut plies) = (position.clone(), [1.0_f64; 2], 0);
    while position.in_setup() {
        let moves = position.move_list();
        paths[position.side_to_move()] *= moves.len() as f64;
        plies += 1;
        position.apply(moves[0]);
    }
    // At best, each of one side's choices meets one of the other's.
    (paths[0] + paths[1], plies)
}

/// What a search to `leaf_depth` showed of one position.
#[derive(Clone, Copy)]
struct Finding {
    leaf_depth: i16,
    lower: i16,
    upper: i16,
    best: Option<Move>,
}

/// One thread's transposition table and move ordering.
#[derive(Default)]
struct Memory {
    findings: HashMap<u64, Finding>,
    /// How often each move has been the best.
    merits: HashMap<Move, u32>,
}

pub(super) struct Tree<'a> {
    root: &'a Position,
    /// In the last iteration's order, so that one cut short has looked at its choice again.
    moves: Vec<Move>,
    line_count: usize,
    /// Moves this close to the last wanted line get an exact value too.
    variety: Value,
    /// What variety adds to each move's value. Drawn once, so that the choice settles.
    whims: HashMap<Move, Value>,
    leaf_depth: i32,
    /// Whether the caller has nothing better than a search that was cut short.
    is_only_opinion: bool,
    memories: Vec<Mutex<Memory>>,
}

impl<'a> Tree<'a> {
    /// `favourites` are tried first.
    pub fn new(
        root: &'a Position,
        moves: &[Move],
        favourites: &[Line],
        line_count: usize,
        variety: Value,
        random: &mut Random,
    ) -> Tree<'a> {
        let mut tree = Tree {
            root,
            moves: moves.to_vec(),
            line_count,
            variety,
            whims: moves.iter().map(|&mv| (mv, random.random_range(0..=variety))).collect(),
            leaf_depth: -1,
            is_only_opinion: favourites[0].depth == 0,
            memories: Vec::new(),
        };
        tree.bring_forward(favourites);
        tree
    }

    fn bring_forward(&mut self, lines: &[Line]) {
        self.moves.sort_by_key(|&mv| lines.iter().position(|line| line.moves[0] == mv).unwrap_or(usize::MAX));
    }

    /// Runs the next iteration. Returns its exact lines, the chosen one first, unless it was cut short
    /// before it could improve on the last.
    pub fn deepen(&mut self, team: &mut Team) -> Option<Vec<Line>> {
        self.leaf_depth += 1;
        self.memories.resize_with(team.size(), Mutex::default);
        let depth = estimate(self.root).1 + self.leaf_depth as u32;
        let lines: Mutex<Vec<Line>> = Mutex::default();
        let lock = || lines.lock().expect("no thread panics");

        let finished = team.run(self.moves.iter(), |searcher, thread, &mv| {
            let alpha = lock()
                .get(self.line_count - 1)
                .map_or(-INFINITE, |line| (line.value - self.variety).max(-INFINITE));
            let memory = &mut *self.memories[thread].lock().expect("no thread panics");
            let value = self.value_after(searcher, memory, self.root, mv, (alpha, INFINITE));
            if !searcher.is_aborted() && (value > alpha || alpha == -INFINITE) {
                let mut lines = lock();
                let rank = lines.partition_point(|line| line.value >= value);
                lines.insert(rank, Line::exact(depth, value, memory.best_line(mv, self.root.after(mv))));
            }
        });

        let mut lines = std::mem::take(&mut *lock());
        let has_favourite = lines.iter().any(|line| line.moves[0] == self.moves[0]);
        let usable = finished || lines.len() >= self.line_count && (has_favourite || self.is_only_opinion);
        self.is_only_opinion = false;
        lines.sort_by_key(|line| -(line.value + self.whims[&line.moves[0]]));
        self.bring_forward(&lines);
        usable.then_some(lines)
    }

    /// The value of `mv` to the side that makes it, which may also have the next move.
    fn value_after(
        &self,
        searcher: &mut Searcher,
        memory: &mut Memory,
        position: &Position,
        mv: Move,
        (alpha, beta): (Value, Value),
    ) -> Value {
        let next = position.after(mv);
        let value = if next.side_to_move() == position.side_to_move() {
            self.search(searcher, memory, &next, alpha, beta)
        } else {
            -self.search(searcher, memory, &next, -beta, -alpha)
        };
        value::delayed(value, 1)
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        memory: &mut Memory,
        position: &Position,
        alpha: Value,
        beta: Value,
    ) -> Value {
        if !position.in_setup() {
            return searcher.opening_value(position, self.leaf_depth, alpha, beta);
        }
        searcher.count_node();
        let known = memory.findings.get(&position.key()).copied();
        if let Some(known) = known.filter(|known| i32::from(known.leaf_depth) == self.leaf_depth) {
            let (lower, upper) = (Value::from(known.lower), Value::from(known.upper));
            if lower >= beta || lower == upper {
                return lower;
            } else if upper <= alpha {
                return upper;
            }
        }

        let mut best = known.and_then(|known| known.best);
        let mut moves = position.legal_moves();
        moves
            .sort_by_cached_key(|&mv| (Some(mv) != best, std::cmp::Reverse(memory.merits.get(&mv).copied())));
        let mut best_value = -INFINITE;
        for mv in moves {
            let floor = alpha.max(best_value);
            let value = self.value_after(searcher, memory, position, mv, (floor, beta));
            if searcher.is_aborted() {
                return 0;
            }
            if value > floor {
                best = Some(mv);
                *memory.merits.entry(mv).or_default() += 1;
            }
            best_value = best_value.max(value);
            if value >= beta {
                break;
            }
        }

        if known.is_some() || memory.findings.len() < MAX_REMEMBERED {
            let lower = if best_value > alpha { best_value } else { -INFINITE } as i16;
            let upper = if best_value < beta { best_value } else { INFINITE } as i16;
            memory
                .findings
                .insert(position.key(), Finding { leaf_depth: self.leaf_depth as i16, lower, upper, best });
        }
        best_value
    }
}

impl Memory {
    /// `first`, which leads to `position`, and the best moves from there to the end of the set-up.
    fn best_line(&self, first: Move, mut position: Position) -> Vec<Move> {
        let mut line = vec![first];
        while let Some(mv) = self
            .findings
            .get(&position.key())
            .and_then(|finding| finding.best)
            .filter(|&mv| position.is_legal(mv))
        {
            line.push(mv);
            position.apply(mv);
        }
        line
    }
}

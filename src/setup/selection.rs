//! What a set-up search would answer if it were stopped now.

use std::collections::HashMap;

use rand::prelude::*;

use super::{Random, Request};
use crate::search::value::Value;
use crate::search::{Budget, Line};
use crate::types::Move;

/// An iteration takes about half as long as all before it, so none starts late in the move's time.
const EFFORT: f64 = 0.8;

pub(super) struct Selection<'a> {
    /// The lines of the chosen move and the next best.
    pub best: Vec<Line>,
    /// What variety adds to each move's value. Drawn once, so that the choice settles.
    whims: HashMap<Move, Value>,
    budget: &'a Budget,
    on_line: &'a mut dyn FnMut(usize, &Line),
}

impl<'a> Selection<'a> {
    /// Until an iteration ends, the first of `moves` are the best.
    pub fn new(
        moves: &[Move],
        request: Request,
        budget: &'a Budget,
        on_line: &'a mut dyn FnMut(usize, &Line),
        random: &mut Random,
    ) -> Selection<'a> {
        Selection {
            best: moves.iter().take(request.line_count).map(|&mv| Line::exact(0, 0, vec![mv])).collect(),
            whims: moves.iter().map(|&mv| (mv, random.random_range(0..=request.variety))).collect(),
            budget,
            on_line,
        }
    }

    /// Takes an iteration's lines, best first, and says whether to run another.
    pub fn accept(&mut self, mut lines: Vec<Line>) -> bool {
        lines.sort_by_key(|line| -(line.value + self.whims[&line.moves[0]]));
        lines.truncate(self.best.len());
        lines.iter().zip(1..).for_each(|(line, rank)| (self.on_line)(rank, line));
        self.best = lines;
        let is_forced = self.whims.len() == 1 && self.budget.is_on_the_clock();
        !is_forced && self.budget.allows_iteration_after(self.best[0].depth, EFFORT)
    }
}

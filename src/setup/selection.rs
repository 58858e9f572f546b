//! What a set-up search would answer if it were stopped now.

use crate::search::{Budget, Line};
use crate::types::Move;

/// An iteration takes about half as long as all before it, so none starts late in the move's time.
const EFFORT: f64 = 0.8;

pub(super) struct Selection<'a> {
    /// The lines of the chosen move and the next best.
    pub best: Vec<Line>,
    is_forced: bool,
    budget: &'a Budget,
    on_line: &'a mut dyn FnMut(usize, &Line),
}

impl<'a> Selection<'a> {
    /// Until an iteration ends, the first of `moves` are the best.
    pub fn new(
        moves: &[Move],
        line_count: usize,
        budget: &'a Budget,
        on_line: &'a mut dyn FnMut(usize, &Line),
    ) -> Selection<'a> {
        Selection {
            best: moves.iter().take(line_count).map(|&mv| Line::exact(0, 0, vec![mv])).collect(),
            is_forced: moves.len() == 1 && budget.is_on_the_clock(),
            budget,
            on_line,
        }
    }

    /// Takes an iteration's lines, the chosen one first, and says whether to run another.
    pub fn accept(&mut self, mut lines: Vec<Line>) -> bool {
        lines.truncate(self.best.len());
        lines.iter().zip(1..).for_each(|(line, rank)| (self.on_line)(rank, line));
        self.best = lines;
        !self.is_forced && self.budget.allows_iteration_after(self.best[0].depth, EFFORT)
    }
}

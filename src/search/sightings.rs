//! Noting the positions that a search evaluates, so that a network can be taught them.

use arrayvec::ArrayVec;

use super::Searcher;
use super::value::Value;
use crate::types::Move;

/// The moves from the root to a position of the tree. Those that lie deeper are not noted.
pub(crate) type Route = ArrayVec<Move, 12>;

/// A position whose evaluation a search has relied on.
pub(crate) struct Sighting {
    pub route: Route,
    /// How far that evaluation is above the root's value, for the side to move at the root.
    pub lead: Value,
}

impl Searcher<'_> {
    /// What [`Searcher::skim`] returns, and the positions below the root that it was the first to evaluate.
    pub fn skim_and_note(&mut self, nodes: u64) -> (Move, Value, Vec<Sighting>) {
        self.sightings = Some(Vec::new());
        let (mv, value) = self.skim(nodes);
        let mut sightings = self.sightings.take().unwrap_or_default();
        sightings.iter_mut().for_each(|sighting| sighting.lead -= value);
        (mv, value, sightings)
    }

    /// No game reaches a position after a pass, so those are left out.
    #[cold]
    pub(super) fn note_sighting(&mut self, ply: usize, evaluation: Value) {
        let mut route = Route::new();
        let mut moves = self.frames[1..=ply].iter().map(|frame| frame.last_move);
        if ply > 0 && moves.all(|mv| mv.is_some_and(|mv| route.try_push(mv).is_ok())) {
            let lead = if ply.is_multiple_of(2) { evaluation } else { -evaluation };
            self.sightings.get_or_insert_default().push(Sighting { route, lead });
        }
    }
}

//! The planner's score for one placement, as evidence for that of the next.
//!
//! A score comes from a few of the formations that could be made, so much of its change is chance.

use crate::position::Position;
use crate::search::value::Value;

/// A score is moved no further, since a large change is mostly news.
const MOST_PULL: Value = 150;

pub(super) struct Outlook {
    position: Position,
    value: Value,
}

impl Outlook {
    pub fn new(position: &Position, value: Value) -> Outlook {
        Outlook { position: position.clone(), value }
    }

    /// Whether `later` is the same side's next turn in the same set-up.
    pub fn leads_to(&self, later: &Position) -> bool {
        let (earlier, us) = (&self.position, later.side_to_move());
        earlier.side_to_move() == us
            && earlier.placements_left(us) == later.placements_left(us) + 1
            && earlier.diagram().pieces().all(|(square, piece)| later.piece_at(square) == Some(piece))
    }

    /// What to add to the next turn's `value`. Going halfway foretells the start of play best.
    pub fn pull_on(&self, value: Value) -> Value {
        ((self.value - value) / 2).clamp(-MOST_PULL, MOST_PULL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;
    use crate::types::Color;

    fn after(moves: &str) -> Position {
        let start = Position::start(Variant::Fuseki, Color::Black);
        moves.split_whitespace().fold(start, |position, mv| position.after(mv.parse().unwrap()))
    }

    #[test]
    fn only_the_next_turn_of_the_same_set_up_is_pulled() {
        let outlook = Outlook::new(&after("K*9i K*1a"), 0);
        assert!(outlook.leads_to(&after("K*9i K*1a G*8i G*2a")));
        for other in
            ["K*9i K*1a", "K*9i K*1a G*8i", "K*9i K*9a G*8i G*2a", "K*9i K*1a G*8i G*2a G*8h G*2b", ""]
        {
            assert!(!outlook.leads_to(&after(other)), "{other}");
        }
    }

    #[test]
    fn a_small_change_is_halved_and_a_large_one_mostly_stands() {
        let outlook = Outlook::new(&after(""), 100);
        assert_eq!([180, 20, -900].map(|value| value + outlook.pull_on(value)), [140, 60, -750]);
    }
}

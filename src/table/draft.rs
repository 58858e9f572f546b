//! A secret set-up before it is confirmed. Until then its placements are no moves of the game, and can
//! be rearranged freely.

use std::borrow::Cow;
use std::time::Duration;

use super::{Course, Deed, Level, Refusal, Table, require};
use crate::position::Position;
use crate::types::{Color, Move, Origin, Square};

#[derive(Default)]
pub(super) struct Draft {
    /// Legal in this order. They are those of the side whose turn it is.
    pub moves: Vec<Move>,
    /// Whether the engine is adding the rest.
    pub is_filling: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// A drop, which sends back any piece on its square, or a placed piece's move, which swaps.
    Put(Move),
    /// Sends a piece back to the hand.
    Lift(Square),
    Replace(Vec<Move>),
    /// Lets the engine add the rest.
    Fill,
    /// Makes the placements moves of the game.
    Confirm,
}

impl Table {
    /// Whether the person at `side` may edit a draft now.
    pub fn is_drafting(&self, side: Color) -> bool {
        self.awaits(side) && self.course.position().has_secrets()
    }

    /// Whether the engine is adding to the draft.
    pub fn is_filling(&self) -> bool {
        self.draft.is_filling
    }

    pub fn draft(&self, side: Color) -> &[Move] {
        if self.is_drafting(side) { &self.draft.moves } else { &[] }
    }

    /// The position as `side` may know it, with its draft in place.
    pub fn drafted_position(&self, side: Color) -> Position {
        let known = self.course.position().as_known_to(side);
        self.draft(side).iter().fold(known, |position, &mv| position.after(mv))
    }

    /// Every move that [`Edit::Put`] accepts.
    pub fn draft_moves(&self, side: Color) -> Vec<Move> {
        let position = self.drafted_position(side);
        let zone = position.rules().placement().into_iter().flat_map(|placement| placement.squares[side]);
        let to_square = |to| {
            let drops = position.hand(side).kinds().map(move |kind| Move::drop(kind, to));
            let sources = self.draft(side).iter().map(|mv| mv.to()).filter(move |&from| from != to);
            drops.chain(sources.map(move |from| Move::board(from, to, false)))
        };
        zone.flat_map(to_square).filter(|&mv| self.after_putting(mv).is_ok()).collect()
    }

    pub fn edit_draft(&mut self, side: Color, edit: Edit) -> Result<(), Refusal> {
        self.course.check_turn(side)?;
        require(self.is_drafting(side), Refusal::NoSetup)?;
        let moves = match edit {
            Edit::Put(mv) => self.after_putting(mv)?,
            Edit::Lift(square) => self.ordered(self.draft_without(square))?,
            Edit::Replace(moves) => self.ordered(moves)?,
            Edit::Fill => {
                self.hint = None;
                self.fill_draft();
                return Ok(());
            }
            Edit::Confirm => {
                for &mv in &self.draft.moves {
                    self.course.apply(side, Deed::Play(mv), Duration::ZERO);
                }
                self.begin_turn();
                return Ok(());
            }
        };
        self.set_draft(moves);
        Ok(())
    }

    pub fn can_take_back(&self) -> bool {
        !self.draft.moves.is_empty() || self.course.undone().is_ok()
    }

    /// As [`super::Command::Undo`], for a front end that drafts: it takes back a draft's last placement,
    /// and makes a draft again of a confirmed set-up that is still secret.
    pub fn take_back(&mut self) -> Result<(), Refusal> {
        if let Some((_, earlier)) = self.draft.moves.split_last() {
            self.set_draft(earlier.to_vec());
            return Ok(());
        }
        let mut earlier = self.course.undone()?;
        let side = earlier.turn();
        let mut own = Vec::new();
        if earlier.position().has_secrets() && earlier.is_person(side) {
            let steps = self.course.game.steps().filter(|(before, _)| before.side_to_move() == side);
            own.extend(steps.map(|(_, mv)| mv));
            while earlier.game.steps().last().is_some_and(|(before, _)| before.side_to_move() == side) {
                earlier.step_back()?;
            }
        }
        self.course = earlier;
        self.begin_turn();
        self.draft.moves = own;
        Ok(())
    }

    /// What the engine searches. A complete draft is never searched, since it might reveal the other.
    pub(super) fn drafted_course(&self) -> Cow<'_, Course> {
        let mut course = Cow::Borrowed(&self.course);
        self.draft.moves.iter().for_each(|&mv| course.to_mut().game.play_legal(mv));
        course
    }

    pub(super) fn draft_is_complete(&self) -> bool {
        let (side, placed) = (self.course.turn(), self.draft.moves.len() as u32);
        placed > 0 && placed == self.course.position().placements_left(side)
    }

    pub(super) fn fill_draft(&mut self) {
        (self.search, self.draft.is_filling) = (None, !self.draft_is_complete());
        if self.draft.is_filling {
            self.think(Level::FULL);
        }
    }

    fn set_draft(&mut self, moves: Vec<Move>) {
        (self.search, self.hint, self.draft) = (None, None, Draft { moves, is_filling: false });
    }

    fn draft_without(&self, square: Square) -> Vec<Move> {
        self.draft.moves.iter().copied().filter(|mv| mv.to() != square).collect()
    }

    fn after_putting(&self, mv: Move) -> Result<Vec<Move>, Refusal> {
        let from = match mv.origin() {
            Origin::Hand(_) => return self.ordered([self.draft_without(mv.to()), vec![mv]].concat()),
            Origin::Board(from) if self.draft.moves.iter().any(|placed| placed.to() == from) => from,
            // The rules say why no other piece can move.
            Origin::Board(_) => return self.ordered(vec![mv]),
        };
        let swapped = |&placed: &Move| match (placed.origin(), placed.to()) {
            (Origin::Hand(kind), square) if square == from => Move::drop(kind, mv.to()),
            (Origin::Hand(kind), square) if square == mv.to() => Move::drop(kind, from),
            _ => placed,
        };
        self.ordered(self.draft.moves.iter().map(swapped).collect())
    }

    /// The placements in an order that the rules allow. They are judged without the opponent's.
    fn ordered(&self, mut moves: Vec<Move>) -> Result<Vec<Move>, Refusal> {
        let mut position = self.course.position().as_known_to_mover();
        let (side, placement) = (position.side_to_move(), position.rules().placement());
        moves.sort_by_key(|mv| match mv.origin() {
            Origin::Hand(kind) => placement.map(|placement| placement.tier(kind)),
            Origin::Board(_) => None,
        });
        for &mv in &moves {
            require(position.side_to_move() == side && position.has_secrets(), Refusal::NoSetup)?;
            position.check_move(mv)?;
            position.apply(mv);
        }
        Ok(moves)
    }
}

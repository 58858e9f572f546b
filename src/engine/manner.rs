//! What the engine does other than seek the best move with all its strength.

use super::book::Book;
use super::skill::Skill;
use crate::game::Game;
use crate::search::value::Value;
use crate::search::{Control, Limits, Line, Request, root_moves};
use crate::setup::{Random, repertoire};

/// The plies of play in which a move may be chosen for variety's sake.
const OPENING_PLIES: u32 = 16;

pub(super) struct Manner {
    pub skill: Skill,
    /// How much worse than the best a move may be, in the set-up and in the opening.
    pub setup_variety: Value,
    pub opening_variety: Value,
    pub book: Option<Book>,
}

impl Manner {
    pub const EARNEST: Manner =
        Manner { skill: Skill::FULL, setup_variety: 0, opening_variety: 0, book: None };

    pub fn request(
        &self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        line_count: usize,
        seed: u64,
    ) -> Request {
        let position = game.position();
        let opening_end = 2 * position.rules().setup_moves_per_side() + OPENING_PLIES;
        let variety = if position.in_setup() {
            self.setup_variety
        } else if position.move_number() <= opening_end && !is_analysis(limits, control, line_count) {
            self.opening_variety
        } else {
            0
        };
        Request { line_count, variety, seed }
    }

    pub fn book_line(
        &self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        line_count: usize,
        seed: u64,
        random: &mut Random,
    ) -> Option<Line> {
        let position = game.position();
        if is_analysis(limits, control, line_count) {
            None
        } else if position.in_setup() {
            repertoire::line(position, seed)
                .filter(|_| self.skill == Skill::FULL && limits.search_moves.is_empty())
        } else {
            let book = self.book.as_ref()?;
            book.line(game, &root_moves(position, &limits.search_moves), self.opening_variety, random)
        }
    }
}

/// Whether the caller wants the truth about a position, and not just a move to play.
fn is_analysis(limits: &Limits, control: &Control, line_count: usize) -> bool {
    let Limits { depth, nodes, move_time, clock, .. } = limits;
    let is_endless = depth.is_none() && nodes.is_none() && move_time.is_none() && clock.is_none();
    line_count > 1 || is_endless && control.turn().is_some_and(|(_, clock)| clock.is_none())
}

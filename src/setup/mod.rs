//! The search of the set-up phase.
//!
//! Where the rest of the set-up is a small tree, [`tree`] searches all of it. Until the nodes spent
//! show that the tree is affordable, and always in a secret set-up, [`planner`] improves whole
//! formations instead. The two kings of a game such as `tenbin` have a search of their own,
//! [`balance`]. In each, finished set-ups are valued by the search of the play phase.

mod anneal;
mod balance;
mod matrix;
mod outlook;
mod planner;
pub(crate) mod repertoire;
mod safety;
mod selection;
mod stage;
mod taste;
mod team;
mod tree;

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use crate::position::Position;
use crate::search::{Context, Line, Request, Searcher, Worker, root_moves};
use crate::types::Color;
use balance::Balance;
use planner::Planner;
pub(crate) use planner::Plans;
pub(crate) use safety::king_is_lost;
use selection::Selection;
pub(crate) use stage::{Stage, lateness};
use team::Team;
use tree::Tree;

/// The random numbers of everything that is seeded. Its output is the same on every platform.
pub(crate) type Random = Xoshiro256PlusPlus;

/// A tree of no more leaves is searched at once, without planning first.
const SMALL_TREE: f64 = 1000.0;
/// The most `searchmoves` that the planner values one by one.
const SHORTLIST: usize = 16;
/// After so many iterations, one of the planner's costs as much as a trial of the kings.
const HEAD_START: u32 = 8;

/// Searches the game's position, which is in the set-up, with one thread for each worker.
/// Returns the lines of the chosen move and the next best, and shows them to `on_line` as it goes.
pub(crate) fn search(
    context: Context,
    workers: &mut [Worker],
    plans: &mut Plans,
    request: Request,
    on_line: &mut dyn FnMut(usize, &Line),
) -> Vec<Line> {
    let (budget, limits) = (context.budget, context.budget.limits());
    let position = context.game.position().as_known_to_mover();
    let first_mover = first_mover(context.game.position());
    let mut random = Random::seed_from_u64(request.seed ^ position.key());
    let mut team = Team::new(workers.iter_mut().map(|worker| Searcher::new(context, worker)).collect());

    let mut moves = root_moves(&position, &limits.search_moves);
    if limits.search_moves.is_empty() {
        safety::keep_king_sheltered(&position, first_mover, &mut moves);
    }
    moves.shuffle(&mut random);
    let mut selection = Selection::new(&moves, request.line_count, budget, on_line);
    let line_count = selection.best.len();

    if position.placed(position.side_to_move()).len() <= position.rules().has_placer().into() {
        // Plans from another game would make this one begin the same way.
        *plans = Plans::default();
    }
    if position.is_placers_turn() {
        let mut balance = Balance::for_placer(&position, &moves, request.variety, random);
        loop {
            let finished = balance.improve(&mut team);
            if !selection.accept(balance.lines()) || !finished {
                return selection.best;
            }
        }
    }

    // The score by which a side is chosen must flatter neither.
    let mut balance =
        position.offers_side_choice().then(|| Balance::for_chooser(&position, Random::from_rng(&mut random)));
    let (leaves, plies) = tree::estimate(&position);
    let is_secret = position.has_secrets();
    if let Some(stage) = Stage::new(&position, first_mover).filter(|_| is_secret || leaves > SMALL_TREE) {
        // Each move of a short list gets a formation. A long one only rules a few moves out.
        let is_shortlist = !limits.search_moves.is_empty() && moves.len() <= SHORTLIST;
        let wanted = if is_shortlist { moves.len() } else { line_count };
        let mut planner = Planner::new(stage, plans, moves.clone(), wanted, request.variety, &mut random);
        while is_secret || (budget.nodes() as f64) < leaves || limits.depth.is_some_and(|depth| depth < plies)
        {
            let mut lines = planner.improve(&mut team);
            let mut finished = lines.is_some();
            if let Some(balance) = &mut balance {
                let planned = lines.unwrap_or_else(|| selection.best.clone());
                finished = finished && (planned[0].depth <= HEAD_START || balance.improve(&mut team));
                lines = Some(balance.rescored(planned));
            }
            if !lines.is_some_and(|lines| selection.accept(lines)) || !finished {
                return selection.best;
            }
        }
    }

    let mut tree = Tree::new(&position, &moves, &selection.best, line_count, request.variety, &mut random);
    while tree.deepen(&mut team).is_some_and(|lines| selection.accept(lines)) {}
    selection.best
}

/// Who opens play. After a secret set-up sent as `?`, only the move number tells.
fn first_mover(position: &Position) -> Color {
    let us = position.side_to_move();
    let earlier_moves = position.move_number().saturating_sub(position.placed(us).len() + 1);
    if position.has_secrets() && earlier_moves > 0 && earlier_moves == position.placements_left(!us) {
        !us
    } else {
        position.first_mover()
    }
}

//! One position of the search, and its moves.

use arrayvec::ArrayVec;

use super::checks::Checks;
use super::futile;
use super::hands::{self, EVERYTHING};
use super::problem::Problem;
use super::table::Key;
use super::value::{Plies, UNLIMITED, Value};
use crate::movegen::{MoveList, board_moves, drop_squares};
use crate::position::Position;
use crate::types::{Bitboard, Kind, Move, Square};

#[derive(Clone)]
pub(super) struct Node {
    pub position: Position,
    /// Where the defender has just interposed, if that may be futile. Its ply is not yet counted.
    pub interposed: Option<Square>,
}

/// How a move counts towards the length of a mate. Only the convention has any but the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Plain,
    /// It may be futile, which the next move decides.
    Interposition,
    /// A check that treats the interposition as a real defence, and pays for both.
    Reply,
    /// It takes the interposed piece and hands it back, and neither move counts.
    Recapture,
}

impl Edge {
    #[inline]
    pub fn plies(self) -> Plies {
        match self {
            Edge::Interposition | Edge::Recapture => 0,
            Edge::Plain => 1,
            Edge::Reply => 2,
        }
    }

    /// What is left of a limit after the move.
    #[inline]
    pub fn remainder(self, limit: Plies) -> Plies {
        if limit == UNLIMITED { limit } else { limit.saturating_sub(self.plies()) }
    }

    #[inline]
    pub fn interposed(self, mv: Move) -> Option<Square> {
        (self == Edge::Interposition).then(|| mv.to())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub mv: Move,
    pub edge: Edge,
    pub key: Key,
    /// `None` until it is looked at.
    pub value: Option<Value>,
    /// Whether it is so like the defence before it that it counts only once that one has failed.
    pub waits: bool,
    /// Whether its numbers come from a search, not from a first guess.
    pub searched: bool,
}

impl Position {
    /// The empty squares on which a piece would block every check.
    #[inline]
    pub(super) fn blocking_squares(&self) -> Bitboard {
        let royal = self.royal(self.side_to_move());
        royal.map_or(Bitboard::EMPTY, |royal| self.parries(self.checkers(), royal) & self.vacant())
    }
}

impl Node {
    pub fn new(position: Position) -> Node {
        Node { position, interposed: None }
    }

    #[inline(always)]
    pub fn after(&self, mv: Move, edge: Edge) -> Node {
        let mut next = self.clone();
        next.apply(mv, edge);
        next
    }

    #[inline(always)]
    pub fn apply(&mut self, mv: Move, edge: Edge) {
        match edge {
            Edge::Recapture => self.position = futile::after_handing_back(&self.position, mv),
            _ => self.position.apply(mv),
        }
        self.interposed = edge.interposed(mv);
    }

    /// Appends the moves that fit into `limit`.
    pub fn push_children(&self, problem: &Problem, limit: Plies, children: &mut Vec<Child>) {
        let position = &self.position;
        let mut push = |mv, edge, waits| {
            let key = problem.key_after(self, mv, edge);
            children.push(Child { mv, edge, key, value: None, waits, searched: false });
        };
        if !problem.attacks(position) {
            return for_each_defence(position, |mv, waits| {
                push(mv, defence_edge(problem, position, mv), waits)
            });
        }
        let mut checks = MoveList::new();
        if let Some(generator) = Checks::of(position) {
            generator.generate(&mut checks);
        }
        if let Some(square) = self.interposed {
            let recaptures = checks.iter().filter(|&&mv| futile::is_recapture(position, square, mv));
            recaptures.for_each(|&mv| push(mv, Edge::Recapture, false));
        }
        if limit >= self.check_edge().plies() {
            checks.iter().for_each(|&mv| push(mv, self.check_edge(), false));
        }
    }

    /// Whether [`Node::push_children`] leaves checks out, so that an escape holds for this limit only.
    pub fn lacks_moves_within(&self, problem: &Problem, limit: Plies) -> bool {
        problem.attacks(&self.position) && limit < self.check_edge().plies()
    }

    fn check_edge(&self) -> Edge {
        if self.interposed.is_some() { Edge::Reply } else { Edge::Plain }
    }

    /// The mate, if the defender is to move and has no defence.
    pub fn as_mate(&self) -> Option<Value> {
        let position = &self.position;
        let is_mate = board_defences(position).is_empty() && !can_drop(position);
        is_mate.then(|| Value::Mate { hand: hands::kept_from_defender(position), plies: 0 })
    }

    /// The value when no plies are left, unless that depends on whether an interposition is futile.
    pub fn at_horizon(&self, problem: &Problem) -> Option<Value> {
        let position = &self.position;
        let escape = |hand| Some(Value::Escape { hand, plies: 0 });
        if problem.attacks(position) {
            return escape(EVERYTHING).filter(|_| self.interposed.is_none());
        }
        if board_defences(position).iter().any(|&mv| defence_edge(problem, position, mv) == Edge::Plain) {
            return escape(EVERYTHING);
        }
        self.as_mate().or(escape(position.hand(problem.attacker)).filter(|_| problem.convention.is_none()))
    }
}

#[inline]
pub(super) fn defence_edge(problem: &Problem, position: &Position, mv: Move) -> Edge {
    match &problem.convention {
        Some(convention) if convention.doubts(position, mv) => Edge::Interposition,
        _ => Edge::Plain,
    }
}

/// Visits each defence, and tells whether it waits for the one before. Drops on one square mostly
/// fail alike, as do all drops that nothing protects, and the proof against the first serves for the rest.
#[inline(always)]
fn for_each_defence(position: &Position, mut visit: impl FnMut(Move, bool)) {
    board_defences(position).iter().for_each(|&mv| visit(mv, false));
    let (us, blocks) = (position.side_to_move(), position.blocking_squares());
    let Some(royal) = position.royal(us).filter(|_| blocks.any()) else { return };
    let drops: ArrayVec<_, { Kind::HELD_COUNT }> =
        position.hand(us).kinds().map(|kind| (kind, drop_squares(position, kind, blocks))).collect();
    let mut squares: ArrayVec<Square, 8> = blocks.into_iter().collect();
    squares.sort_unstable_by_key(|square| square.distance(royal));
    let mut after_unprotected = false;
    for to in squares {
        let is_unprotected = position.attackers(to, us, position.occupied()).is_empty();
        let mut waits = is_unprotected && after_unprotected;
        for &(kind, _) in drops.iter().filter(|(_, squares)| squares.has(to)) {
            visit(Move::drop(kind, to), waits);
            (waits, after_unprotected) = (true, after_unprotected || is_unprotected);
        }
    }
}

#[inline(always)]
fn board_defences(position: &Position) -> MoveList {
    let mut list = MoveList::new();
    board_moves(
        position,
        position.geometry().squares ^ position.by_color(position.side_to_move()),
        &mut list,
    );
    list
}

fn can_drop(position: &Position) -> bool {
    let blocks = position.blocking_squares();
    blocks.any()
        && position
            .hand(position.side_to_move())
            .kinds()
            .any(|kind| drop_squares(position, kind, blocks).any())
}

//! Depth-first proof-number search, on a stack of its own so that no line is too long for the thread's.

use std::collections::TryReserveError;

use super::futile::Convention;
use super::guess::{self, Net};
use super::history::{History, Slots};
use super::loops::Loops;
use super::node::{Child, Node};
use super::problem::Problem;
use super::summary::Summary;
use super::table::{Key, Knowledge, Table};
use super::value::{Numbers, Plies, UNLIMITED, Value};
use crate::game::{Game, MAX_GAME_MOVES};
use crate::position::Position;
use crate::types::Move;

/// How often the poll is called. A search shorter than this ends even after a stop, which lets a
/// mate that was proved in time be written out.
const NODES_PER_POLL: u64 = 1024;

/// A table that is fuller than this would keep old results at the cost of a new problem's.
const CROWDED_PERMILLE: u32 = 600;

/// How far a board leans towards mate if it is mate with some other hand.
const LEAN_OF_KNOWN_BOARD: i32 = 80;

/// Looks at a running search, and tells whether it must stop.
pub(super) type Poll<'a> = &'a mut dyn FnMut(&Search) -> bool;

/// A position on the current path.
struct Frame {
    node: Node,
    visit: Visit,
    /// Where its children begin on their stack, and which of them is being searched.
    first_child: usize,
    current_child: usize,
    nodes_before: u64,
}

/// Why a position is being searched, and for how long.
#[derive(Clone, Copy)]
struct Visit {
    key: Key,
    /// The move that led to it, except at the root.
    arrival: Option<(Move, Slots)>,
    /// The plies within which the attacker must mate.
    limit: Plies,
    /// The search returns to the parent once either number reaches these.
    thresholds: Numbers,
    /// Whether it must go deeper at least once. Numbers that feed on each other round a cycle
    /// could otherwise keep the search from ever reaching a new position.
    must_descend: bool,
}

pub(super) struct Search {
    problem: Problem,
    table: Table,
    history: History,
    loops: Loops,
    path: Vec<Frame>,
    children: Vec<Child>,
    /// The positions whose moves have been generated for this problem, counting every visit.
    pub nodes: u64,
}

impl Search {
    pub fn new(bytes: usize) -> Result<Search, TryReserveError> {
        let loop_bytes = bytes / 16;
        Ok(Search {
            problem: Problem::blank(),
            table: Table::new(bytes - loop_bytes)?,
            history: History::new(),
            loops: Loops::new(loop_bytes),
            path: Vec::new(),
            children: Vec::new(),
            nodes: 0,
        })
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.history.clear();
    }

    /// Turns to the problem of the side to move. What is known of earlier ones stays while it has room.
    pub fn begin(&mut self, game: &Game) {
        let is_foreign =
            self.problem.variant != game.position().variant() || self.problem.convention.is_some();
        if is_foreign || self.permille_full() > CROWDED_PERMILLE {
            self.clear();
        }
        self.problem.pose(game);
        self.nodes = 0;
    }

    /// Leaves futile interpositions out of all lengths from now on, which can only shorten a mate.
    pub fn adopt_convention(&mut self) {
        self.problem.convention = Some(Convention::default());
        self.table.retain(|value| !matches!(value, Value::Escape { plies, .. } if plies < UNLIMITED));
    }

    /// Makes an exception to the convention, which can only lengthen a mate.
    pub fn count_as_real(&mut self, position: &Position, interposition: Move) {
        self.problem.convention.get_or_insert_default().count_as_real(position, interposition);
        self.table.retain(|value| !value.is_won_by(true));
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn permille_full(&self) -> u32 {
        self.table.permille_full()
    }

    /// The moves from the root to the position being searched.
    pub fn current_line(&self) -> impl Iterator<Item = Move> {
        self.path.iter().filter_map(|frame| Some(frame.visit.arrival?.0))
    }

    /// Decides whether the attacker mates within `limit`, and gives the mover's best move, if any.
    /// `None` if it was stopped, or took more than `effort` nodes.
    pub fn run(
        &mut self,
        root: &Node,
        limit: Plies,
        effort: u64,
        poll: Poll,
    ) -> Option<(Value, Option<Move>)> {
        let nodes_before = self.nodes;
        self.path.clear();
        self.children.clear();
        self.loops.clear();
        let thresholds = Numbers { proof: Numbers::INFINITE, disproof: Numbers::INFINITE };
        let key = self.problem.key(root);
        self.push(root.clone(), Visit { key, arrival: None, limit, thresholds, must_descend: false });
        self.expand();
        loop {
            let Frame { node, visit, first_child, .. } = self.path.last()?;
            let children = &self.children[*first_child..];
            let summary = Summary::of(&node.position, self.problem.attacks(&node.position), children);
            match summary.value {
                Value::Open(numbers) if visit.must_descend || !numbers.reach(visit.thresholds) => {
                    let spent = self.nodes - nodes_before;
                    let stopped = spent.is_multiple_of(NODES_PER_POLL) && poll(self);
                    if stopped || spent >= effort || self.path.len() > MAX_GAME_MOVES {
                        return None;
                    }
                    self.descend(&summary);
                }
                value => {
                    let best = children.get(summary.best).map(|child| child.mv);
                    let value = self.leave(value);
                    if self.path.is_empty() {
                        return Some((value, best));
                    }
                    self.report_to_parent(value);
                }
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, node: Node, visit: Visit) {
        let first_child = self.children.len();
        self.path.push(Frame {
            node,
            visit,
            first_child,
            current_child: first_child,
            nodes_before: self.nodes,
        });
        self.nodes += 1;
    }

    fn descend(&mut self, summary: &Summary) {
        let last = self.path.len() - 1;
        let frame = &mut self.path[last];
        frame.visit.must_descend = false;
        frame.current_child = frame.first_child + summary.best;
        let Child { mv, edge, key, searched, .. } = self.children[frame.current_child];
        let attacks = self.problem.attacks(&frame.node.position);
        let visit = Visit {
            key,
            arrival: Some((mv, frame.slots(&self.problem, mv))),
            limit: edge.remainder(frame.visit.limit),
            thresholds: summary.thresholds_below(frame.visit.thresholds, attacks),
            must_descend: searched,
        };
        // Making the move in its final place saves copying a position.
        self.push(self.path[last].node.clone(), visit);
        self.path[last + 1].node.apply(mv, edge);
        self.expand();
    }

    /// Lists the last frame's children, and looks at those that need not wait.
    fn expand(&mut self) {
        let Frame { node, visit, first_child, .. } = &self.path[self.path.len() - 1];
        let (first_child, attacks) = (*first_child, self.problem.attacks(&node.position));
        node.push_children(&self.problem, visit.limit, &mut self.children);
        let due = || self.children[first_child..].iter().filter(|child| !child.waits);
        due().for_each(|child| self.table.prefetch_chain(child.key.board));
        if visit.limit == UNLIMITED {
            self.loops.enter(visit.key);
        }
        let mut net = (attacks && due().next().is_some()).then(|| Net::of(&node.position));
        due().for_each(|child| self.table.prefetch_entry(child.key.board));
        for index in first_child..self.children.len() {
            // At the root the best move matters, and elsewhere any that wins.
            if self.is_due(index)
                && self.look_at(index, net.as_mut()).is_won_by(attacks)
                && self.path.len() > 1
            {
                break;
            }
        }
    }

    /// Whether a child that has no value yet should get one now.
    #[inline]
    fn is_due(&self, index: usize) -> bool {
        self.children.get(index).is_some_and(|child| {
            let is_mated = |child: &Child| matches!(child.value, Some(Value::Mate { .. }));
            child.value.is_none() && (!child.waits || is_mated(&self.children[index - 1]))
        })
    }

    /// Gives a child of the last frame the value that is known, or else a first guess. There is a
    /// `net` if the child is a check.
    #[inline]
    fn look_at(&mut self, index: usize, net: Option<&mut Net>) -> Value {
        let frame = &self.path[self.path.len() - 1];
        let child = &mut self.children[index];
        let Child { mv, edge, key, .. } = *child;
        let limit = edge.remainder(frame.visit.limit);
        let known = self.table.get(key, limit);
        child.searched = matches!(known, Knowledge::Searched(_));
        let value = match known {
            _ if self.problem.ends_without_mate(&frame.node, mv, edge) => {
                Value::Escape { hand: key.hand, plies: UNLIMITED }
            }
            Knowledge::Settled(value) => value,
            _ if limit == 0
                && let Some(value) = frame.node.after(mv, edge).at_horizon(&self.problem) =>
            {
                value
            }
            _ if self.loops.rely_on(key) => Value::Loop,
            Knowledge::Searched(numbers) => Value::Open(numbers),
            Knowledge::Akin { least, some_hand_mates } => {
                let guess = net.map(|net| net.after_check(&frame.node.position, mv));
                let may_mate = guess.as_ref().is_some_and(|guess| guess.may_mate);
                may_mate.then(|| frame.node.after(mv, edge).as_mate()).flatten().unwrap_or_else(|| {
                    let lean = self.history.lean(frame.slots(&self.problem, mv))
                        + LEAN_OF_KNOWN_BOARD * i32::from(some_hand_mates);
                    let numbers = guess.map_or(guess::AFTER_DEFENCE, |guess| guess.numbers);
                    Value::Open(numbers.leaning(lean).at_least(least))
                })
            }
        };
        child.value = Some(value);
        value
    }

    /// Records the last frame's value and drops the frame.
    fn leave(&mut self, mut value: Value) -> Value {
        let Frame { node, visit, first_child, nodes_before, .. } = &self.path[self.path.len() - 1];
        if visit.limit == UNLIMITED {
            value = self.loops.leave(value, &mut self.table);
        } else if let Value::Escape { plies, .. } = &mut value
            && node.lacks_moves_within(&self.problem, visit.limit)
        {
            *plies = visit.limit;
        }
        if let Some((_, slots)) = visit.arrival
            && !matches!(value, Value::Open(_))
        {
            self.history.record(slots, value.is_won_by(true));
        }
        self.table.put(visit.key, value, self.nodes - nodes_before);
        self.children.truncate(*first_child);
        self.path.truncate(self.path.len() - 1);
        value
    }

    fn report_to_parent(&mut self, value: Value) {
        let mut index = self.path[self.path.len() - 1].current_child;
        self.children[index].value = Some(value);
        self.children[index].searched = true;
        while self.is_due(index + 1) {
            index += 1;
            self.look_at(index, None);
        }
    }
}

impl Frame {
    #[inline]
    fn slots(&self, problem: &Problem, mv: Move) -> Slots {
        let previous = self.visit.arrival.map(|(previous, _)| previous);
        Slots::of(self.node.position.royal(!problem.attacker), previous, mv)
    }
}

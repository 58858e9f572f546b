//! Depth-first proof-number search, on a stack of its own so that no line is too long for the thread's.

use std::collections::TryReserveError;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::loops::Loops;
use super::node::{self, Child, Summary};
use super::table::{Key, Table};
use super::value::{Numbers, Plies, UNLIMITED, Value};
use super::{guess, hands};
use crate::game::{Footprint, Game, MAX_GAME_MOVES};
use crate::position::Position;
use crate::rules::Variant;
use crate::types::{Color, Move};

/// How often the clock is read. A search shorter than this ends even after a stop, which lets a
/// mate that was proved in time be written out.
const NODES_PER_POLL: u64 = 1024;

/// A table that is fuller than this would keep old results at the cost of a new problem's.
const CROWDED_PERMILLE: u32 = 600;

/// A position on the current path.
struct Frame {
    position: Position,
    /// The plies within which the attacker must mate.
    limit: Plies,
    /// The search returns to the parent once either number reaches these.
    thresholds: Numbers,
    /// Whether it must go deeper at least once. Numbers that feed on each other round a cycle
    /// could otherwise keep the search from ever reaching a new position.
    must_descend: bool,
    /// Where its children begin on their stack, and which of them is being searched.
    first_child: usize,
    current_child: usize,
    nodes_before: u64,
}

/// Looks at a running search, and tells whether it must stop.
pub(super) type Poll<'a> = &'a mut dyn FnMut(&Search) -> bool;

pub(super) struct Search {
    variant: Variant,
    attacker: Color,
    /// The positions that the game has seen three times: a fourth would end it without a mate.
    exhausted: Vec<Footprint>,
    /// Part of every key, for all else that a result depends on.
    salt: u64,
    table: Table,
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
            variant: Variant::default(),
            attacker: Color::Black,
            exhausted: Vec::new(),
            salt: 0,
            table: Table::new(bytes - loop_bytes)?,
            loops: Loops::new(loop_bytes),
            path: Vec::new(),
            children: Vec::new(),
            nodes: 0,
        })
    }

    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Turns to the problem of the side to move. What is known of earlier ones stays while it has room.
    pub fn begin(&mut self, game: &Game) {
        let position = game.position();
        if self.variant != position.variant() || self.table.permille_full() > CROWDED_PERMILLE {
            self.clear();
        }
        (self.variant, self.attacker, self.nodes) = (position.variant(), position.side_to_move(), 0);

        self.exhausted.clear();
        self.exhausted.extend_from_slice(game.footprints());
        self.exhausted.sort_unstable_by_key(|footprint| (footprint.board_key, footprint.hand.bits()));
        let (mut last, mut count) = (None, 0);
        self.exhausted.retain(|&footprint| {
            count = if last.replace(footprint) == Some(footprint) { count + 1 } else { 1 };
            count == 3
        });

        let mut hasher = DefaultHasher::new();
        (self.attacker.index(), hands::all_pieces(position)).hash(&mut hasher);
        self.exhausted.iter().for_each(|footprint| (footprint.board_key, footprint.hand).hash(&mut hasher));
        self.salt = hasher.finish();
    }

    /// Decides whether the attacker mates within `limit`, and gives the mover's best move, if any.
    /// `None` if it was stopped, or took more than `effort` nodes.
    pub fn run(
        &mut self,
        root: &Position,
        limit: Plies,
        effort: u64,
        poll: Poll,
    ) -> Option<(Value, Option<Move>)> {
        let nodes_before = self.nodes;
        self.path.clear();
        self.children.clear();
        self.loops.clear();
        let thresholds = Numbers { proof: Numbers::INFINITE, disproof: Numbers::INFINITE };
        self.enter(root.clone(), limit, thresholds, false);
        loop {
            let frame = self.path.last()?;
            let children = &self.children[frame.first_child..];
            let summary = node::summarise(&frame.position, self.attacks(&frame.position), children);
            match summary.value {
                Value::Open(numbers) if frame.must_descend || !numbers.reach(frame.thresholds) => {
                    let spent = self.nodes - nodes_before;
                    let stopped = spent.is_multiple_of(NODES_PER_POLL) && poll(self);
                    if stopped || spent >= effort || self.path.len() > MAX_GAME_MOVES {
                        return None;
                    }
                    self.descend(numbers, &summary);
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

    fn attacks(&self, position: &Position) -> bool {
        position.side_to_move() == self.attacker
    }

    /// A mate with a smaller hand might pass through an exhausted position with a larger one, so
    /// if there are any, no two hands share a key.
    #[inline]
    fn key(&self, position: &Position) -> Key {
        let board = if self.exhausted.is_empty() { position.board_key() } else { position.key() };
        Key { board: board ^ self.salt, hand: position.hand(self.attacker) }
    }

    fn enter(&mut self, position: Position, limit: Plies, thresholds: Numbers, must_descend: bool) {
        let first_child = self.children.len();
        let attacks = self.attacks(&position);
        if attacks {
            node::push_checks(&position, &mut self.children);
        } else {
            node::push_defences(&position, &mut self.children);
        }
        if limit == UNLIMITED {
            self.loops.enter(self.key(&position));
        }
        let nodes_before = self.nodes;
        self.nodes += 1;
        self.path.push(Frame {
            position,
            limit,
            thresholds,
            must_descend,
            first_child,
            current_child: first_child,
            nodes_before,
        });
        for index in first_child..self.children.len() {
            // At the root the best move matters, and elsewhere any that wins.
            if self.is_due(index) && self.look_at(index).is_won_by(attacks) && self.path.len() > 1 {
                break;
            }
        }
    }

    /// Whether a child that has no value yet should get one now.
    fn is_due(&self, index: usize) -> bool {
        self.children.get(index).is_some_and(|child| {
            let is_mated = |child: &Child| matches!(child.value, Some(Value::Mate { .. }));
            child.value.is_none() && (!child.waits || is_mated(&self.children[index - 1]))
        })
    }

    /// Gives a child of the last frame the value that is known, or else a first guess.
    fn look_at(&mut self, index: usize) -> Value {
        let frame = &self.path[self.path.len() - 1];
        let mv = self.children[index].mv;
        let (position, limit) = (frame.position.after(mv), one_less(frame.limit));
        let key = self.key(&position);
        let known = if self.exhausted.contains(&Footprint::of(&position)) {
            Some(Value::Escape { hand: key.hand, plies: UNLIMITED })
        } else {
            self.table.get(key, limit)
        };
        let value = match known {
            Some(Value::Open(_)) | None if self.loops.rely_on(key) => Value::Loop,
            Some(Value::Open(numbers)) if limit > 0 => Value::Open(numbers),
            Some(Value::Open(_)) | None if self.attacks(&position) => guess::AFTER_DEFENCE,
            Some(Value::Open(_)) | None => guess::after_check(&frame.position, mv, &position, limit),
            Some(settled) => settled,
        };
        self.children[index].value = Some(value);
        self.children[index].searched = known.is_some();
        value
    }

    fn descend(&mut self, numbers: Numbers, summary: &Summary) {
        let last = self.path.len() - 1;
        let attacks = self.attacks(&self.path[last].position);
        let frame = &mut self.path[last];
        frame.must_descend = false;
        frame.current_child = frame.first_child + summary.best;
        let child = self.children[frame.current_child];
        let Some(Value::Open(child_numbers)) = child.value else { unreachable!("the best child is open") };

        let (win_threshold, lose_threshold) = frame.thresholds.for_mover(attacks);
        let (_, lose) = numbers.for_mover(attacks);
        let (_, child_lose) = child_numbers.for_mover(attacks);
        // Staying a little past the second choice saves switching to and fro between the two.
        let switch = summary.runner_up.saturating_add(summary.runner_up / 4 + 1);
        let thresholds = Numbers::from_mover(
            attacks,
            win_threshold.min(switch),
            lose_threshold.saturating_sub(lose - child_lose),
        );
        let (position, limit) = (frame.position.after(child.mv), one_less(frame.limit));
        self.enter(position, limit, thresholds, child.searched);
    }

    /// Records the last frame's value and drops the frame.
    fn leave(&mut self, mut value: Value) -> Value {
        let frame = &self.path[self.path.len() - 1];
        if frame.limit == UNLIMITED {
            value = self.loops.leave(value, &mut self.table);
        }
        self.table.put(self.key(&frame.position), value, self.nodes - frame.nodes_before);
        self.children.truncate(frame.first_child);
        self.path.truncate(self.path.len() - 1);
        value
    }

    fn report_to_parent(&mut self, value: Value) {
        let mut index = self.path[self.path.len() - 1].current_child;
        self.children[index].value = Some(value);
        self.children[index].searched = true;
        while self.is_due(index + 1) {
            index += 1;
            self.look_at(index);
        }
    }
}

fn one_less(limit: Plies) -> Plies {
    if limit == UNLIMITED { limit } else { limit - 1 }
}

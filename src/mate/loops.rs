//! Repetition, kept out of the hash table until it is true on every path.
//!
//! The attacker gains nothing by returning to a position, so the search supposes that each
//! position on its path is an escape. Results that rest on this wait on a stack, as in Tarjan's
//! algorithm for strongly connected components. Once a group of them rests only on itself, the
//! defender can stay inside it for ever, and all become ordinary escapes. If a position that was
//! relied on turns out not to be an escape, all that came after it is forgotten.

use super::table::{Key, Table};
use super::value::{UNLIMITED, Value};

const SLOTS: usize = 1 << 12;
const NONE: u32 = u32::MAX;

struct Supposition {
    key: Key,
    /// The next older one in the same slot.
    older: u32,
    relied_on: bool,
    withdrawn: bool,
}

/// A position on the path.
struct Step {
    /// Its place on the stack.
    index: u32,
    /// The oldest supposition on which anything after it rests.
    oldest_support: u32,
}

pub(super) struct Loops {
    stack: Vec<Supposition>,
    newest_in_slot: Vec<u32>,
    path: Vec<Step>,
    /// Beyond this many suppositions, finished ones are dropped, to be found again if needed.
    capacity: usize,
}

impl Loops {
    pub fn new(bytes: usize) -> Loops {
        // A vector may hold twice what it needs.
        let capacity = (bytes / (2 * size_of::<Supposition>())).min(NONE as usize / 2);
        Loops { stack: Vec::new(), newest_in_slot: vec![NONE; SLOTS], path: Vec::new(), capacity }
    }

    pub fn clear(&mut self) {
        self.path.clear();
        self.truncate(0);
    }

    /// Extends the path.
    pub fn enter(&mut self, key: Key) {
        let index = self.stack.len() as u32;
        let older = std::mem::replace(&mut self.newest_in_slot[key.board as usize % SLOTS], index);
        self.stack.push(Supposition { key, older, relied_on: false, withdrawn: false });
        self.path.push(Step { index, oldest_support: NONE });
    }

    /// Whether the position is supposed to be an escape, with this hand or a larger one. If so,
    /// the end of the path now relies on that.
    #[inline]
    pub fn rely_on(&mut self, key: Key) -> bool {
        let mut index = self.newest_in_slot[key.board as usize % SLOTS];
        while let Some(known) = self.stack.get_mut(index as usize) {
            if known.key.board == key.board && known.key.hand.covers(key.hand) && !known.withdrawn {
                known.relied_on = true;
                self.note_support(index);
                return true;
            }
            index = known.older;
        }
        false
    }

    /// Shortens the path by a position that got `value`, and returns the value that now holds.
    pub fn leave(&mut self, value: Value, table: &mut Table) -> Value {
        let Step { index, oldest_support } = self.path.pop().expect("each leave follows an enter");
        let is_escape = value.is_won_by(false);
        let own = &mut self.stack[index as usize];
        own.withdrawn = !is_escape;
        if own.withdrawn && own.relied_on {
            self.truncate(index);
        } else if oldest_support < index {
            self.note_support(oldest_support);
            if self.stack.len() > self.capacity {
                self.truncate(index);
            }
        } else {
            let escape = |key: Key| Value::Escape { hand: key.hand, plies: UNLIMITED };
            let value = if value == Value::Loop { escape(own.key) } else { value };
            for settled in self.stack[index as usize + 1..].iter().filter(|known| !known.withdrawn) {
                table.put(settled.key, escape(settled.key), 1);
            }
            self.truncate(index);
            return value;
        }
        value
    }

    fn note_support(&mut self, index: u32) {
        if let Some(step) = self.path.last_mut() {
            step.oldest_support = step.oldest_support.min(index);
        }
    }

    fn truncate(&mut self, len: u32) {
        for dropped in self.stack.drain(len as usize..).rev() {
            self.newest_in_slot[dropped.key.board as usize % SLOTS] = dropped.older;
        }
    }
}

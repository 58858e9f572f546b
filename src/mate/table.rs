//! The solver's hash table.
//!
//! Entries lie in the order of their making, so those in use share cache lines. They are chained by
//! their board, since a result for one hand can settle another, and a long problem meets one board
//! with hundreds of hands.

use std::collections::TryReserveError;

use super::value::{Numbers, Plies, Value};
use crate::memory::{advise_huge_pages, prefetch};
use crate::types::Hand;

/// A position as the solver files it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub board: u64,
    /// The attacker's.
    pub hand: Hand,
}

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entry {
    board: u64,
    /// The position's hand for an open value, or else the result's.
    hand: Hand,
    numbers: Numbers,
    next: u32,
    plies: Plies,
    /// The number of bits in the count of nodes that it took.
    work: u8,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Mate,
    Escape,
    Obsolete,
}

impl Entry {
    fn value(&self) -> Value {
        match self.state {
            State::Open | State::Obsolete => Value::Open(self.numbers),
            State::Mate => Value::Mate { hand: self.hand, plies: self.plies },
            State::Escape => Value::Escape { hand: self.hand, plies: self.plies },
        }
    }

    /// What it would cost to lose it, on the scale of `work`.
    fn worth(&self) -> usize {
        match self.state {
            State::Obsolete => 0,
            State::Open => usize::from(self.work),
            State::Mate | State::Escape => usize::from(self.work) + 2,
        }
    }
}

#[derive(Clone, Copy)]
struct Chain {
    first: u32,
    /// A bit for each board on the chain, which spares most new boards the walk along it.
    boards: u32,
}

impl Chain {
    const EMPTY: Chain = Chain { first: END, boards: 0 };

    #[inline]
    fn bit(board: u64) -> u32 {
        1 << (board % 32)
    }
}

/// What the table knows of a position.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Knowledge {
    Settled(Value),
    Searched(Numbers),
    /// Only what the same board has shown with other hands.
    Akin {
        /// A mate is no easier with less in hand, nor an escape against more.
        least: Numbers,
        some_hand_mates: bool,
    },
}

/// All the memory is reserved at once, but only what is filled is touched. An easy problem thus
/// stays in the cache and never pays for clearing a large table.
pub(super) struct Table {
    chains: Vec<Chain>,
    entries: Vec<Entry>,
    capacity: usize,
}

impl Table {
    const FIRST_CHAINS: usize = 1 << 10;

    pub fn new(bytes: usize) -> Result<Table, TryReserveError> {
        let capacity = (bytes / (size_of::<Entry>() + size_of::<Chain>())).clamp(2, END as usize);
        let mut table = Table { chains: Vec::new(), entries: Vec::new(), capacity };
        table.chains.try_reserve_exact(capacity)?;
        table.entries.try_reserve_exact(capacity)?;
        advise_huge_pages(table.chains.spare_capacity_mut());
        advise_huge_pages(table.entries.spare_capacity_mut());
        table.clear();
        Ok(table)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.link(Table::FIRST_CHAINS);
    }

    pub fn permille_full(&self) -> u32 {
        (1000 * self.entries.len() as u64 / self.capacity as u64) as u32
    }

    #[inline]
    fn index(&self, board: u64) -> usize {
        ((u128::from(board) * self.chains.len() as u128) >> 64) as usize
    }

    /// Starts to fetch the head of a board's chain.
    #[inline]
    pub fn prefetch_chain(&self, board: u64) {
        prefetch(&self.chains[self.index(board)]);
    }

    /// Starts to fetch the first entry that [`Table::get`] will read.
    #[inline]
    pub fn prefetch_entry(&self, board: u64) {
        if let Some(entry) = self.entries.get(self.first(board) as usize) {
            prefetch(entry);
        }
    }

    #[inline]
    fn first(&self, board: u64) -> u32 {
        let chain = self.chains[self.index(board)];
        if chain.boards & Chain::bit(board) == 0 { END } else { chain.first }
    }

    /// The shortest mate within `limit`, or an escape that lasts as long, or else an estimate.
    #[inline]
    pub fn get(&self, key: Key, limit: Plies) -> Knowledge {
        let (mut own, mut least, mut shortest) = (None, Numbers::ZERO, None::<&Entry>);
        let (mut next, mut some_hand_mates) = (self.first(key.board), false);
        while let Some(entry) = self.entries.get(next as usize) {
            next = entry.next;
            match entry.state {
                _ if entry.board != key.board => {}
                State::Open if entry.hand == key.hand => own = Some(entry.numbers),
                State::Open if entry.hand.covers(key.hand) => {
                    least.proof = least.proof.max(entry.numbers.proof)
                }
                State::Open if key.hand.covers(entry.hand) => {
                    least.disproof = least.disproof.max(entry.numbers.disproof);
                }
                State::Mate if key.hand.covers(entry.hand) && entry.plies <= limit => {
                    shortest = shortest.filter(|best| best.plies <= entry.plies).or(Some(entry));
                }
                State::Mate => some_hand_mates = true,
                State::Escape if entry.hand.covers(key.hand) && entry.plies >= limit => {
                    return Knowledge::Settled(entry.value());
                }
                _ => {}
            }
        }
        match (shortest, own) {
            (Some(mate), _) => Knowledge::Settled(mate.value()),
            (None, Some(numbers)) => Knowledge::Searched(numbers.at_least(least)),
            (None, None) => Knowledge::Akin { least, some_hand_mates },
        }
    }

    /// Stores a value in place of all that it makes obsolete. A loop holds only on one path, so it
    /// is not stored.
    pub fn put(&mut self, key: Key, value: Value, nodes: u64) {
        let (hand, numbers, plies, state) = match value {
            Value::Open(numbers) => (key.hand, numbers, 0, State::Open),
            Value::Mate { hand, plies } => (hand, Numbers::ZERO, plies, State::Mate),
            Value::Escape { hand, plies } => (hand, Numbers::ZERO, plies, State::Escape),
            Value::Loop => return,
        };
        let work = (u64::BITS - nodes.leading_zeros()) as u8;
        let new = Entry { board: key.board, hand, numbers, next: END, plies, work, state };
        let (mut next, mut previous, mut home) = (self.first(key.board), END, None);
        while let Some(&old) = self.entries.get(next as usize) {
            let index = std::mem::replace(&mut next, old.next);
            let is_obsolete = old.board == key.board
                && match old.state {
                    State::Open => old.hand == key.hand || value.settles(old.hand),
                    _ => value.implies(old.value()),
                };
            match home {
                None if is_obsolete => {
                    self.entries[index as usize] = Entry { next, work: work.max(old.work), ..new };
                    if state == State::Open {
                        return;
                    }
                    home = Some(index as usize);
                }
                Some(home) if is_obsolete => {
                    self.entries[home].work = self.entries[home].work.max(old.work);
                    self.entries[index as usize].state = State::Obsolete;
                    self.entries[previous as usize].next = next;
                    continue;
                }
                _ => {}
            }
            previous = index;
        }
        if home.is_none() {
            self.make_room();
            self.entries.push(new);
            self.add_to_chain(self.entries.len() - 1);
        }
    }

    /// Forgets each value that fails the test.
    pub fn retain(&mut self, mut keep: impl FnMut(Value) -> bool) {
        self.entries.retain(|entry| entry.state != State::Obsolete && keep(entry.value()));
        self.link(self.chains.len());
    }

    #[inline]
    fn make_room(&mut self) {
        if self.entries.len() == self.capacity {
            self.drop_cheaper_half();
        } else if self.entries.len() == self.chains.len() {
            self.link(4 * self.chains.len());
        }
    }

    /// Among entries of equal worth, the older go first.
    #[cold]
    fn drop_cheaper_half(&mut self) {
        let mut counts = [0; 2 * u64::BITS as usize];
        self.entries.iter().for_each(|entry| counts[entry.worth()] += 1);
        let mut to_drop = (self.entries.len() / 2).max(counts[0]);
        for count in &mut counts {
            *count = to_drop.min(*count);
            to_drop -= *count;
        }
        self.entries.retain(|entry| {
            let quota = &mut counts[entry.worth()];
            std::mem::replace(quota, quota.saturating_sub(1)) == 0
        });
        self.link(self.chains.len());
    }

    /// Builds the chains anew.
    #[cold]
    fn link(&mut self, chain_count: usize) {
        self.chains.clear();
        self.chains.resize(chain_count.min(self.capacity), Chain::EMPTY);
        for index in 0..self.entries.len() {
            if self.entries[index].state != State::Obsolete {
                self.add_to_chain(index);
            }
        }
    }

    #[inline]
    fn add_to_chain(&mut self, index: usize) {
        let board = self.entries[index].board;
        let chain = self.index(board);
        let chain = &mut self.chains[chain];
        chain.boards |= Chain::bit(board);
        self.entries[index].next = std::mem::replace(&mut chain.first, index as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mate::value::UNLIMITED;
    use crate::types::Kind;

    fn golds(count: u8) -> Key {
        Key { board: 7, hand: Hand::of(&[(Kind::Gold, count)]) }
    }

    #[test]
    fn results_carry_over_to_other_hands_and_limits_in_one_direction_only() {
        let mut table = Table::new(1 << 16).unwrap();
        let mate = Value::Mate { hand: golds(2).hand, plies: 5 };
        let escape = Value::Escape { hand: golds(1).hand, plies: 9 };
        table.put(golds(2), mate, 1);
        table.put(golds(1), escape, 1);
        assert_eq!(table.get(golds(3), UNLIMITED), Knowledge::Settled(mate));
        let unknown = Knowledge::Akin { least: Numbers::ZERO, some_hand_mates: true };
        assert_eq!(table.get(golds(3), 3), unknown);
        assert_eq!(table.get(golds(0), 7), Knowledge::Settled(escape));
        assert_eq!(table.get(golds(0), UNLIMITED), unknown);
    }

    #[test]
    fn stays_within_its_size_and_keeps_costly_entries() {
        const BYTES: usize = 300_000;
        let mut table = Table::new(BYTES).unwrap();
        let key = |index: u64| Key { board: index.wrapping_mul(0x9e37_79b9_7f4a_7c15), hand: Hand::EMPTY };
        let numbers = |index: u64| Numbers { proof: index as u32, disproof: 1 };
        for index in 0..50_000 {
            table.put(key(index), Value::Open(numbers(index)), if index < 100 { 1000 } else { 1 });
        }
        let bytes =
            table.entries.capacity() * size_of::<Entry>() + table.chains.capacity() * size_of::<Chain>();
        assert!(bytes <= BYTES && table.permille_full() >= 500);
        for index in (0..100).chain(49_000..50_000) {
            assert_eq!(table.get(key(index), UNLIMITED), Knowledge::Searched(numbers(index)));
        }
    }

    #[test]
    fn a_result_replaces_the_estimates_that_it_settles_and_no_others() {
        let mut table = Table::new(1 << 16).unwrap();
        let numbers = Numbers { proof: 3, disproof: 4 };
        (0..30).for_each(|count| table.put(golds(count), Value::Open(numbers), 1));
        table.put(golds(25), Value::Mate { hand: golds(20).hand, plies: 5 }, 1);
        for count in 0..30 {
            assert_eq!(table.get(golds(count), 3) == Knowledge::Searched(numbers), count < 20, "{count}");
        }
    }
}

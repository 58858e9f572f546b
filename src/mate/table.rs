//! The solver's hash table. Positions that differ only in their hands share a bucket.

use std::collections::TryReserveError;

use super::value::{Numbers, Plies, Value};
use crate::types::Hand;

/// A position as the solver files it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub board: u64,
    /// The attacker's.
    pub hand: Hand,
}

const WAYS: usize = 16;

#[derive(Clone, Copy)]
struct Entry {
    board: u64,
    /// The position's hand for an open value, or else the result's.
    hand: Hand,
    numbers: Numbers,
    /// The nodes that it took, by which the cheapest entry is replaced.
    work: u32,
    plies: Plies,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Mate,
    Escape,
}

impl Entry {
    const UNUSED: Entry = Entry {
        board: 0,
        hand: Hand::EMPTY,
        numbers: Numbers { proof: 0, disproof: 0 },
        work: 0,
        plies: 0,
        state: State::Open,
    };

    fn value(&self) -> Value {
        match self.state {
            State::Open => Value::Open(self.numbers),
            State::Mate => Value::Mate { hand: self.hand, plies: self.plies },
            State::Escape => Value::Escape { hand: self.hand, plies: self.plies },
        }
    }
}

/// The first `len` entries are in use. Their tags spare a look-up from reading most of them.
#[derive(Clone)]
#[repr(C)]
struct Bucket {
    len: usize,
    tags: [u8; WAYS],
    entries: [Entry; WAYS],
}

impl Bucket {
    const EMPTY: Bucket = Bucket { len: 0, tags: [0; WAYS], entries: [Entry::UNUSED; WAYS] };

    /// The indices whose tag is that of `board`, highest first.
    #[inline]
    fn candidates(&self, board: u64) -> impl Iterator<Item = usize> + use<> {
        let same = (0..WAYS).fold(0_u32, |bits, way| bits | u32::from(self.tags[way] == board as u8) << way);
        let mut ways = same & ((1 << self.len) - 1);
        std::iter::from_fn(move || {
            let way = ways.checked_ilog2()?;
            ways ^= 1 << way;
            Some(way as usize)
        })
    }

    fn push(&mut self, entry: Entry) {
        self.tags[self.len] = entry.board as u8;
        self.entries[self.len] = entry;
        self.len += 1;
    }

    fn swap_remove(&mut self, way: usize) {
        self.len -= 1;
        self.tags[way] = self.tags[self.len];
        self.entries[way] = self.entries[self.len];
    }
}

/// All the memory is reserved at once, but the part in use starts small and doubles as it fills.
/// An easy problem thus stays in the cache and never pays for clearing a large table.
pub(super) struct Table {
    buckets: Vec<Bucket>,
    most: usize,
    doublings_left: u32,
    entry_count: usize,
}

impl Table {
    const FIRST_BUCKETS: usize = 64;

    pub fn new(bytes: usize) -> Result<Table, TryReserveError> {
        let most = (bytes / size_of::<Bucket>()).max(1);
        let mut table = Table { buckets: Vec::new(), most, doublings_left: 0, entry_count: 0 };
        table.buckets.try_reserve_exact(most)?;
        table.clear();
        Ok(table)
    }

    pub fn clear(&mut self) {
        self.doublings_left = (self.most / Table::FIRST_BUCKETS).max(1).ilog2();
        self.entry_count = 0;
        self.buckets.clear();
        self.buckets.resize(self.most >> self.doublings_left, Bucket::EMPTY);
    }

    pub fn permille_full(&self) -> u32 {
        (1000 * self.entry_count as u64 / (self.most * WAYS) as u64) as u32
    }

    #[inline]
    fn index(&self, board: u64) -> usize {
        ((u128::from(board) * self.buckets.len() as u128) >> 64) as usize
    }

    /// The shortest mate within `limit`, or an escape that lasts as long, or else the estimate.
    #[inline]
    pub fn get(&self, key: Key, limit: Plies) -> Option<Value> {
        let bucket = &self.buckets[self.index(key.board)];
        let (mut found, mut shortest) = (None, None);
        let entries = bucket.candidates(key.board).map(|way| &bucket.entries[way]);
        for entry in entries.filter(|entry| entry.board == key.board) {
            match entry.state {
                State::Open if entry.hand == key.hand => found = Some(entry),
                State::Mate if key.hand.covers(entry.hand) && entry.plies <= limit => {
                    shortest = shortest.filter(|best: &&Entry| best.plies <= entry.plies).or(Some(entry));
                }
                State::Escape if entry.hand.covers(key.hand) && entry.plies >= limit => {
                    return Some(entry.value());
                }
                _ => {}
            }
        }
        shortest.or(found).map(Entry::value)
    }

    /// Stores a value in place of all that it makes obsolete. A loop holds only on one path, so it
    /// is not stored.
    pub fn put(&mut self, key: Key, value: Value, work: u64) {
        let base = Entry { board: key.board, work: work.try_into().unwrap_or(u32::MAX), ..Entry::UNUSED };
        let mut new = match value {
            Value::Open(numbers) => Entry { hand: key.hand, numbers, ..base },
            Value::Mate { hand, plies } => Entry { hand, plies, state: State::Mate, ..base },
            Value::Escape { hand, plies } => Entry { hand, plies, state: State::Escape, ..base },
            Value::Loop => return,
        };
        let index = self.index(key.board);
        let bucket = &mut self.buckets[index];
        self.entry_count -= bucket.len;
        for way in bucket.candidates(key.board) {
            let old = &bucket.entries[way];
            let is_former_estimate = old.state == State::Open && old.hand == key.hand;
            if old.board == key.board && (is_former_estimate || value.implies(old.value())) {
                new.work = new.work.saturating_add(old.work);
                bucket.swap_remove(way);
            }
        }
        if bucket.len == WAYS {
            bucket.swap_remove((0..WAYS).min_by_key(|&way| bucket.entries[way].work).unwrap_or(0));
        }
        bucket.push(new);
        self.entry_count += bucket.len;
        if self.doublings_left > 0 && self.entry_count > self.buckets.len() * WAYS / 2 {
            self.double();
        }
    }

    /// Bucket `n` splits into `2n` and `2n + 1`, so going downwards overwrites nothing.
    #[cold]
    fn double(&mut self) {
        let count = self.buckets.len();
        self.doublings_left -= 1;
        self.buckets.resize(2 * count, Bucket::EMPTY);
        for index in (0..count).rev() {
            let old = self.buckets[index].clone();
            self.buckets[index].len = 0;
            for &entry in &old.entries[..old.len] {
                let index = self.index(entry.board);
                self.buckets[index].push(entry);
            }
        }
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
        assert_eq!(table.get(golds(3), UNLIMITED), Some(mate));
        assert_eq!(table.get(golds(3), 3), None);
        assert_eq!(table.get(golds(0), 7), Some(escape));
        assert_eq!(table.get(golds(0), UNLIMITED), None);
    }

    #[test]
    fn stays_within_its_size_and_keeps_costly_entries() {
        const BYTES: usize = 300_000;
        let mut table = Table::new(BYTES).unwrap();
        let key = |index: u64| Key { board: index.wrapping_mul(0x9e37_79b9_7f4a_7c15), hand: Hand::EMPTY };
        let value = |index: u64| Value::Open(Numbers { proof: index as u32, disproof: 1 });
        for index in 0..50_000 {
            table.put(key(index), value(index), if index < 100 { 1000 } else { 1 });
        }
        assert!(table.buckets.capacity() * size_of::<Bucket>() <= BYTES);
        assert!(table.buckets.len() * size_of::<Bucket>() > BYTES * 9 / 10);
        assert!((0..100).all(|index| table.get(key(index), UNLIMITED) == Some(value(index))));
    }
}

//! The transposition table, shared by all threads without locks.
//!
//! Two threads may interleave their writes, and 16 bits of key may match by chance. Either way a
//! probe returns a wrong entry, which costs accuracy but no more: its move is checked before use.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::Bound;
use super::value::{self, Value};
use crate::memory::{advise_huge_pages, prefetch};
use crate::types::Move;

const SLOTS: usize = 3;
const GENERATIONS: u16 = 32;
/// Makes the stored depth of a used slot positive, even for quiescence.
const DEPTH_OFFSET: i32 = 2;
const NO_EVALUATION: i16 = i16::MIN;

/// What an earlier search learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub mv: Option<Move>,
    pub value: Value,
    pub bound: Bound,
    pub depth: i32,
    /// The uncorrected static evaluation.
    pub evaluation: Option<Value>,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Only the evaluation is known, and that the side to move is at worst mated.
    #[inline]
    pub fn unsearched(evaluation: Option<Value>, ply: usize) -> Entry {
        Entry {
            mv: None,
            value: value::loss_in(ply),
            bound: Bound::Lower,
            depth: -1,
            evaluation,
            was_pv: false,
        }
    }

    /// Whether the true value is known to lie on the same side of `threshold` as this one.
    #[inline]
    pub fn settles(&self, threshold: Value) -> bool {
        self.bound != if self.value >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    /// Key, move, value and evaluation, 16 bits each.
    payloads: [AtomicU64; SLOTS],
    tags: [AtomicU16; SLOTS],
}

/// Depth (8 bits), bound (2), whether on a principal variation (1), and generation (5). Zero if unused.
#[derive(Clone, Copy)]
struct Tag(u16);

impl Tag {
    fn new(entry: &Entry, generation: u16) -> Tag {
        let depth = (entry.depth + DEPTH_OFFSET).clamp(1, 255) as u16;
        Tag(depth | (entry.bound as u16) << 8 | u16::from(entry.was_pv) << 10 | generation << 11)
    }

    fn is_used(self) -> bool {
        self.0 != 0
    }

    fn depth(self) -> i32 {
        i32::from(self.0 & 255) - DEPTH_OFFSET
    }

    fn bound(self) -> Bound {
        [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper][usize::from(self.0 >> 8 & 3)]
    }

    fn was_pv(self) -> bool {
        self.0 >> 10 & 1 != 0
    }

    fn age(self, generation: u16) -> i32 {
        i32::from(generation.wrapping_sub(self.0 >> 11) % GENERATIONS)
    }
}

pub(crate) struct Table {
    clusters: Vec<Cluster>,
    generation: u16,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Table, TryReserveError> {
        let count = (megabytes.saturating_mul(1 << 20) / size_of::<Cluster>()).max(1);
        let mut clusters = Vec::new();
        clusters.try_reserve_exact(count)?;
        advise_huge_pages(clusters.spare_capacity_mut());
        clusters.resize_with(count, Cluster::default);
        Ok(Table { clusters, generation: 0 })
    }

    pub fn clear(&mut self) {
        self.clusters.fill_with(Cluster::default);
        self.generation = 0;
    }

    /// Makes the entries so far the first to be replaced.
    pub fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// The thousandths of a sample that this search has written.
    pub fn permille_full(&self) -> u32 {
        let tags = self
            .clusters
            .iter()
            .flat_map(|cluster| &cluster.tags)
            .take(1000)
            .map(|tag| Tag(tag.load(Relaxed)));
        tags.filter(|tag| tag.is_used() && tag.age(self.generation) == 0).count() as u32
    }

    #[inline]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch what [`Table::probe`] will read.
    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.cluster(key));
    }

    /// Mates are stored as seen from their position, and returned as seen from the root.
    #[inline]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let cluster = self.cluster(key);
        cluster.payloads.iter().zip(&cluster.tags).find_map(|(payload, tag)| {
            let (payload, tag) = (payload.load(Relaxed), Tag(tag.load(Relaxed)));
            (payload as u16 == key as u16 && tag.is_used()).then(|| Entry {
                mv: Move::from_bits((payload >> 16) as u16),
                value: value::delayed(((payload >> 32) as i16).into(), ply as i32),
                evaluation: Some((payload >> 48) as i16)
                    .filter(|&value| value != NO_EVALUATION)
                    .map(Value::from),
                bound: tag.bound(),
                depth: tag.depth(),
                was_pv: tag.was_pv(),
            })
        })
    }

    #[inline]
    pub(super) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let cluster = self.cluster(key);
        let tag_at = |slot: usize| Tag(cluster.tags[slot].load(Relaxed));
        let mut mv = entry.mv.map_or(0, Move::bits);
        let slot = match (0..SLOTS).find(|&slot| cluster.payloads[slot].load(Relaxed) as u16 == key as u16) {
            Some(slot) => {
                let old = tag_at(slot);
                let much_deeper = old.depth() > entry.depth + 3 + 2 * i32::from(entry.was_pv);
                if much_deeper && entry.bound != Bound::Exact && old.age(self.generation) == 0 {
                    return;
                }
                if mv == 0 {
                    mv = (cluster.payloads[slot].load(Relaxed) >> 16) as u16;
                }
                slot
            }
            None => {
                let worth = |tag: Tag| {
                    if tag.is_used() { tag.depth() - 4 * tag.age(self.generation) } else { i32::MIN }
                };
                (0..SLOTS).min_by_key(|&slot| worth(tag_at(slot))).unwrap_or_default()
            }
        };
        let value = value::delayed(entry.value, -(ply as i32)) as u16;
        let evaluation = entry.evaluation.map_or(NO_EVALUATION, |value| value as i16) as u16;
        let payload =
            key & 0xffff | u64::from(mv) << 16 | u64::from(value) << 32 | u64::from(evaluation) << 48;
        cluster.payloads[slot].store(payload, Relaxed);
        cluster.tags[slot].store(Tag::new(&entry, self.generation).0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_with_its_mate_seen_from_the_new_root() {
        let mut table = Table::new(1).unwrap();
        let mv = "G*5b".parse().ok();
        let entry = Entry {
            mv,
            value: value::loss_in(9),
            bound: Bound::Upper,
            depth: 7,
            evaluation: Some(-42),
            was_pv: true,
        };
        table.store(0xdead_beef_0000_1234, 4, entry);
        assert_eq!(table.probe(0xdead_beef_0000_1234, 2), Some(Entry { value: value::loss_in(7), ..entry }));
        assert_eq!(table.probe(0xdead_beef_0000_1235, 2), None);
        table.clear();
        assert_eq!(table.probe(0xdead_beef_0000_1234, 2), None);
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(Table::new(usize::MAX).is_err());
    }
}

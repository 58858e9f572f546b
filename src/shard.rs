//! Splitting seeded work among machines.

use std::str::FromStr;

/// Part I of N, written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    index: u32,
    count: u32,
}

impl Shard {
    /// Whether the unit of work with this number, counted from 0, falls to this shard.
    pub fn has(self, unit: u32) -> bool {
        unit % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        text.split_once('/')
            .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("write I/N with I from 1 to N, such as 2/4")
    }
}

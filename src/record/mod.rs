//! Game records: reading and writing.

pub(crate) mod jsonl;

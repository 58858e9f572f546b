//! The board's folder. `docs/board.md` describes its files.

mod claim;
mod export;
mod formations;
mod kept;
mod shelf;

pub(super) use claim::Claim;
pub(super) use export::{export, formats};
pub(super) use formations::Formations;
pub(super) use kept::Kept;
pub(super) use shelf::{Kind, Marks, Shelf, Stored, fresh_id};

use anyhow::ensure;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The version of each of the board's own formats. It rises only when a field changes its meaning.
const FORMAT: u64 = 1;

/// Reads an object with a `format`. That comes first, since another version's fields may not fit ours.
fn read_versioned<T: DeserializeOwned>(object: &Value) -> anyhow::Result<T> {
    let format = &object["format"];
    ensure!(
        *format == FORMAT,
        "it has format {format}, but this version of Komagumi reads only format {FORMAT}"
    );
    Ok(Deserialize::deserialize(object)?)
}

fn now_ms() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

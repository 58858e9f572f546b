//! Game records: reading and writing.
//!
//! Every format is read into a [`Record`], whose moves our own rules have checked, and written
//! from one. [`read_file`] and [`records`] read, [`write()`] writes. `docs/records.md` says what
//! each format keeps.

mod annotations;
mod conversion;
mod ending;
pub(crate) mod evaluation;
mod export;
mod format;
mod import;
pub(crate) mod jsonl;
mod model;
mod stored;
mod terminal;
#[cfg(test)]
mod tests;
mod tree;
mod words;

pub(crate) use conversion::{Conversion, Encoding, Writer};
pub(crate) use ending::Ending;
pub(crate) use export::write;
pub(crate) use format::Format;
pub use import::ReadError;
pub(crate) use import::{Hints, decode, is_position_line, is_record_line, read_file, records_among};
pub use model::Record;
pub(crate) use tree::{MAX_DEPTH, Note, Variation};

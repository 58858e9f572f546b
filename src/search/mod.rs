//! The search of the play phase, and the budget and reports that every search shares.

mod budget;
mod corrections;
mod endings;
mod exchange;
mod history;
mod lessons;
mod mate_in_one;
mod move_loop;
mod node;
mod odds;
mod picker;
mod proofs;
mod quiescence;
mod report;
mod root;
mod searcher;
mod sightings;
mod skim;
mod table;
mod tuning;
pub(crate) mod value;

pub use crate::limits::{Clock, Control, Limits};
pub(crate) use budget::Budget;
pub(crate) use report::Line;
pub use report::{Action, Bound, Decision, Report, Score};
pub(crate) use root::{Request, Role, root_moves};
pub(crate) use searcher::{Context, Searcher, Worker};
pub(crate) use sightings::{Route, Sighting};
pub(crate) use table::Table;
pub(crate) use tuning::{Parameter, Tuning};

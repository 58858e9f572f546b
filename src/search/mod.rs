//! The search of the play phase, and the limits and reports that every search shares.

mod control;
mod limits;
mod report;

pub use control::Control;
pub use limits::{Clock, Limits};
pub use report::{Action, Bound, Decision, Report, Score};

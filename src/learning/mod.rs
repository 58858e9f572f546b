//! Learning unattended: round after round of self-play, training and a match, in one folder.
//!
//! Each stage saves its work as it goes, and the ledger says which stage is next, so a run that is
//! killed goes on from where it was.

mod folder;
mod ledger;
mod round;

pub(crate) use ledger::{Plan, Row, Stage};
pub(crate) use round::{Event, Learner};

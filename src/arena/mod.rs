//! Refereed matches between USI engines.
//!
//! [`Settings`] fix every game of a match. A [`Contest`] has a `Runner` give the games to its workers,
//! each of which has a `Seat` for either player and a referee between them. Finished games go to the
//! `Journal` and into a [`Summary`], which [`Report`] prints.

mod client;
mod contest;
mod dialect;
mod engine_spec;
mod formation;
mod handshake;
mod journal;
mod limit;
mod list_file;
mod openings;
mod player;
mod process;
mod referee;
mod report;
mod runner;
mod schedule;
mod seat;
mod settings;
mod statistics;
mod summary;

pub(crate) use contest::{Contest, Plan};
use engine_spec::EngineSpec;
use formation::Formations;
pub(crate) use journal::{FileEnd, read_games};
use limit::Limit;
pub(crate) use limit::parse_time;
pub(crate) use list_file::ListFile;
pub(crate) use openings::Openings;
pub(crate) use player::{Setting, players};
pub(crate) use referee::Adjudication;
pub(crate) use report::Report;
use settings::SetupSource;
pub(crate) use settings::{Player, Settings};
pub(crate) use statistics::{Elo, Pentanomial, Sprt};
pub(crate) use summary::Summary;

//! Refereed matches between USI engines, and tournaments, which are a match for each pairing.
//!
//! [`Settings`] fix every game of a match. A [`Contest`] has a `Runner` give the games to its workers,
//! each of which has a `Seat` for either player and a referee between them. Finished games go to the
//! `Journal`, the [`Archive`] and the [`Standings`], which [`Report`] or [`CrossTable`] prints.

mod archive;
mod client;
mod contest;
mod cross_table;
mod dialect;
mod engine_spec;
mod family;
mod formation;
mod handshake;
mod journal;
mod limit;
mod lineup;
mod list_file;
mod openings;
mod player;
mod process;
mod ratings;
mod referee;
mod report;
mod runner;
mod schedule;
mod seat;
mod settings;
mod standings;
mod statistics;
mod summary;

pub(crate) use archive::Archive;
pub(crate) use contest::{Contest, Plan};
pub(crate) use cross_table::CrossTable;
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
pub(crate) use standings::Standings;
pub(crate) use statistics::{Elo, Pentanomial, Sprt};
pub(crate) use summary::Summary;

//! Refereed matches between USI engines.
//!
//! [`Settings`] fix every game of a match. A [`Runner`] gives the games to its workers, each of which
//! has a `Seat` for either player and a referee between them. Finished games go to the [`Journal`] and
//! into a [`Summary`], which [`Report`] prints.

mod client;
mod dialect;
mod formation;
mod handshake;
mod journal;
mod limit;
mod list_file;
mod process;
mod referee;
mod report;
mod runner;
mod schedule;
mod seat;
mod settings;
mod statistics;
mod summary;

pub(crate) use formation::Formations;
pub(crate) use journal::{FileEnd, Journal, read_games};
pub(crate) use limit::Limit;
pub(crate) use list_file::ListFile;
pub(crate) use referee::Adjudication;
pub(crate) use report::Report;
pub(crate) use runner::Runner;
pub(crate) use schedule::{Openings, game_numbers};
pub(crate) use settings::{EngineSpec, Player, Settings, SetupSource};
pub(crate) use statistics::{Elo, Pentanomial, Sprt};
pub(crate) use summary::Summary;

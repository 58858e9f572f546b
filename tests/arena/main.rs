//! `komagumi match`, `komagumi tournament` and `komagumi summary`, through the real binary.
//!
//! Most players are `engine.sh`, which makes the moves and mistakes that a test gives it.
#![cfg(unix)]

mod faults;
mod games;
mod kifu;
mod pondering;
mod records;
mod referee;
mod starts;
mod support;
mod tournaments;

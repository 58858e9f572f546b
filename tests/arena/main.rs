//! `komagumi match` and `komagumi summary`, through the real binary.
//!
//! Most players are `engine.sh`, which makes the moves and mistakes that a test gives it.
#![cfg(unix)]

mod faults;
mod games;
mod records;
mod referee;
mod starts;
mod support;

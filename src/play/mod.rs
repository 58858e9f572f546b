//! A game in the terminal: a person against the engine, or against another person.

mod command;
mod console;
mod entry;
mod guide;
mod level;
mod lists;
mod menu;
mod session;
mod store;
mod table;

pub(crate) use console::Console;
pub(crate) use level::Level;
pub(crate) use menu::{Choices, Seat};
pub(crate) use session::Session;
pub(crate) use store::Store;
pub(crate) use table::Table;

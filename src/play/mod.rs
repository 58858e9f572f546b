//! The terminal's front end to a [`Table`](crate::table::Table): typed lines in, text out.

mod command;
mod console;
mod entry;
mod formation;
mod guide;
mod lists;
mod menu;
mod session;

pub(crate) use console::Console;
pub(crate) use menu::Choices;
pub(crate) use session::Session;

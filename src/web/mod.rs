//! The board in the browser: a server for the page in `page/`, and the page that an analysis is saved as.
//!
//! The page knows no rules. It sends requests, which a [`room::Room`] answers with what is to be shown.

mod assets;
mod catalogue;
mod game;
mod guard;
mod phrase;
mod request;
mod room;
mod saved_page;
mod server;
mod shown;
mod store;
mod study;

pub(crate) use saved_page::saved_page;
pub(crate) use server::{Opened, Options, Server, USUAL_PORT};

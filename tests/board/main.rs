//! The server of `komagumi board`. `.ci/web/` tests its page in a browser.

mod safety;
mod server;
mod storage;

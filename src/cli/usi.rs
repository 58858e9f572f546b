use std::io::{self, IsTerminal};

use env_logger::Env;

use crate::config::{Config, ConfigError};
use crate::usi;

pub(super) fn run(config: Result<Config, ConfigError>) -> anyhow::Result<()> {
    // Hosts never read standard error, and a full pipe would block: log only when asked.
    env_logger::Builder::from_env(Env::new().default_filter_or("off")).try_init()?;
    let config = config.inspect_err(|error| {
        if !io::stdout().is_terminal() {
            usi::tell_host(error);
        }
    })?;
    Ok(usi::serve(config)?)
}

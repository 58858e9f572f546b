use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use env_logger::Env;

use crate::config::Config;
use crate::usi;

#[derive(Args)]
pub(super) struct Usi {
    /// Read the defaults of the USI options from this file, not from engine.toml beside the executable
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Usi {
    pub fn run(self) -> anyhow::Result<()> {
        // Hosts never read standard error, and a full pipe would block: log only when asked.
        env_logger::Builder::from_env(Env::new().default_filter_or("off")).try_init()?;
        let config = Config::load(self.config.as_deref()).inspect_err(|error| {
            if !io::stdout().is_terminal() {
                usi::tell_host(error);
            }
        })?;
        Ok(usi::serve(config)?)
    }
}

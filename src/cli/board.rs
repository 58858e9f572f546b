use crate::config::Config;

/// Play and study every game in the browser
#[derive(clap::Args)]
pub(super) struct Board {}

impl Board {
    pub fn run(self, _config: &Config) -> anyhow::Result<()> {
        anyhow::bail!("the board is not built yet")
    }
}

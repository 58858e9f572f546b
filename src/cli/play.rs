#[derive(clap::Args)]
pub(super) struct Play {}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

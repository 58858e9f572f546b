#[derive(clap::Args)]
pub(super) struct Match {}

impl Match {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

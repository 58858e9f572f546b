#[derive(clap::Args)]
pub(super) struct Setup {}

impl Setup {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

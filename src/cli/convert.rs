#[derive(clap::Args)]
pub(super) struct Convert {}

impl Convert {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

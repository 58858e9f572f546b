#[derive(clap::Args)]
pub(super) struct Summary {}

impl Summary {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

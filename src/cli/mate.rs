#[derive(clap::Args)]
pub(super) struct Mate {}

impl Mate {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

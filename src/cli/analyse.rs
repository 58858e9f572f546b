#[derive(clap::Args)]
pub(super) struct Analyse {}

impl Analyse {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

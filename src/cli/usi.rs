#[derive(clap::Args)]
pub(super) struct Usi {}

impl Usi {
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("this command is not built yet")
    }
}

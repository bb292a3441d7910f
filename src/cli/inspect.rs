//! `bankshot inspect`.

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: Options) -> anyhow::Result<()> {
    anyhow::bail!("this build has no `inspect` command")
}

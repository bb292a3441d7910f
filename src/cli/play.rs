//! `bankshot play`.

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: Options) -> anyhow::Result<()> {
    anyhow::bail!("this build has no `play` command")
}

/// What `bankshot` alone does.
pub fn menu() -> anyhow::Result<()> {
    anyhow::bail!("this build has no menu")
}

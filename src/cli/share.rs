//! `bankshot share`: a puzzle as a code, or as a picture that carries it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::WrongUsage;
use super::match_options::MatchOptions;
use super::terminal::warn;
use crate::assets::Code;
use crate::sim::Controller;
use crate::view::card::card;

#[derive(clap::Args)]
pub struct Options {
    /// Also write a picture that carries the code
    #[arg(long, value_name = "PICTURE.png")]
    out: Option<PathBuf>,
    #[command(flatten)]
    game: MatchOptions,
}

pub fn run(options: Options) -> Result<()> {
    if !options.game.is_puzzle() {
        return Err(WrongUsage(anyhow!("say what to share, with --puzzle NAME")).into());
    }
    if let Some(path) = &options.out
        && (path.extension()).is_some_and(|it| !it.eq_ignore_ascii_case("png"))
    {
        let error = anyhow!(
            "{}: only a PNG can carry the code, so end the name in .png",
            path.display()
        );
        return Err(WrongUsage(error).into());
    }
    let mut assets = options.game.load_assets()?;
    let world = options.game.world(&mut assets, [Controller::Human; 2])?;
    assets.report_notices()?;
    let code = match options.game.code()? {
        Some(code) => code,
        None => assets.code_of(&world)?,
    };

    if !world.solution_wins() {
        warn("the puzzle has no solution that wins, so its code has no proof and no hints");
    }
    if let Some(path) = &options.out {
        card(&mut assets, &world, &code)?.save_png(path)?;
    }
    if code.fits_a_message() {
        return Ok(writeln!(io::stdout(), "{code}")?);
    }
    let too_long = format!(
        "the code would have {} characters, and the limit is {}",
        code.to_string().len(),
        Code::MAX_MESSAGE_CHARS
    );
    ensure!(
        options.out.is_some(),
        "{too_long}; share it as a picture, with --out PICTURE.png"
    );
    warn(&format!("{too_long}; share the picture, which carries it"));
    Ok(())
}

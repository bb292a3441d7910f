//! A pack as one zip, to send to somebody.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::pack::Pack;
use crate::files;

/// It has the files that opening the pack lists, so no hidden ones, and no link that leads out.
pub fn export_zip(folder: &Path, out: &Path) -> Result<()> {
    files::ensure_distinct(folder, out)?;
    let pack = Pack::open(folder)?;
    if let Some(problem) = pack.problems.iter().find(|problem| problem.is_error) {
        bail!(problem.clone());
    }
    let earlier = out.canonicalize().ok();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in pack.files_under("") {
        if earlier.is_none() || folder.join(&file.path).canonicalize().ok() != earlier {
            let bytes = pack
                .read(file)
                .with_context(|| super::printable(&file.path))?;
            zip.start_file(&file.path, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
    }
    files::write_atomically(out, &zip.finish()?.into_inner())
}

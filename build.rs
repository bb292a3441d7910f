//! Embeds `data/` and `materials.txt`, so that the binary runs from any folder, and on Windows its icon.
//!
//! Each file is deflated by itself, so that the game unpacks only what it uses. The result is a
//! list of `(path, size, deflated bytes)` that `src/assets/pack/mod.rs` includes.

#[path = "src/assets/pack/delta_filter.rs"]
#[expect(dead_code, reason = "the game uses the other half")]
mod delta_filter;

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use flate2::Compression;
use flate2::write::DeflateEncoder;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=materials.txt");
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let (root, out) = (variable("CARGO_MANIFEST_DIR"), variable("OUT_DIR"));

    if env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(error) = link_icon(&root)
    {
        println!("cargo::warning=the program will have no icon: {error}");
    }

    let mut files = Vec::new();
    collect(&root.join("materials.txt"), "materials.txt", &mut files)?;
    collect(&root.join("data"), "", &mut files)?;
    files.sort();

    let mut list = String::from("&[\n");
    for (number, (name, path)) in files.into_iter().enumerate() {
        let mut bytes = fs::read(path)?;
        delta_filter::apply(&mut bytes);
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes)?;
        let deflated = out.join(format!("{number}.deflated"));
        fs::write(&deflated, encoder.finish()?)?;
        let size = bytes.len();
        let _ = writeln!(list, "({name:?}, {size}, include_bytes!({deflated:?})),");
    }
    fs::write(out.join("embedded.rs"), list + "]")
}

fn collect(path: &Path, name: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    if path.is_file() {
        files.push((name.trim_start_matches('/').to_owned(), path.to_owned()));
    } else if path.is_dir() {
        for entry in fs::read_dir(path)? {
            let entry = entry?;
            let child = entry.file_name().to_string_lossy().into_owned();
            if !child.starts_with('.') {
                collect(&entry.path(), &format!("{name}/{child}"), files)?;
            }
        }
    }
    Ok(())
}

/// It needs the resource compiler of the Windows SDK or of MinGW.
fn link_icon(root: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/bankshot.ico");
    let icon = root.join("packaging").join("bankshot.ico");
    (winresource::WindowsResource::new().set_icon(&icon.to_string_lossy()))
        .set("FileDescription", "Bankshot")
        .compile()
}

//! Embeds `data/` and `materials.txt`, so that the binary runs from any folder.
//!
//! The result is a list of `(path, bytes)` that `src/assets/pack/mod.rs` includes.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=materials.txt");
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let root = variable("CARGO_MANIFEST_DIR");

    let mut files = Vec::new();
    collect(&root.join("materials.txt"), "materials.txt", &mut files)?;
    collect(&root.join("data"), "", &mut files)?;
    files.sort();

    let mut list = String::from("&[\n");
    for (name, path) in files {
        let _ = writeln!(list, "({name:?}, include_bytes!({path:?})),");
    }
    fs::write(variable("OUT_DIR").join("embedded.rs"), list + "]")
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

//! Writes a new pack: a small one to learn from, or a copy of one that is built in.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::kind::Kind;
use super::name;
use super::pack::Pack;

const BASE_NAME: &str = "base";

/// `from` is `base` or a bundled pack's name. Returns the number of files. Overwrites nothing.
pub fn write_pack(folder: &Path, from: Option<&str>) -> Result<usize> {
    let is_free =
        fs::read_dir(folder).map_or(!folder.exists(), |mut entries| entries.next().is_none());
    ensure!(
        is_free,
        "{} already exists; give a new or an empty folder",
        folder.display()
    );
    let own_name = crate::files::name_of(&std::path::absolute(folder)?);
    let mut files = match from {
        Some(name) => exported(name)?,
        None => starter(&own_name)?,
    };
    // Its title would make the copy look like the original in the menu.
    files.retain(|(path, _)| path != "pack.toml");
    let title = toml::Value::from(own_name);
    let manifest = format!(
        "format = 1\ntitle = {title}\ndescription = \"\"\nauthor = \"\"\nversion = \"1\"\nlicence = \"\"\n"
    );
    files.push(("pack.toml".to_owned(), manifest.into_bytes()));
    for (path, bytes) in &files {
        let path = folder.join(path);
        (fs::create_dir_all(path.parent().unwrap_or(folder)))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    fs::create_dir_all(folder.join(Kind::Model.folder()))?;
    Ok(files.len())
}

fn exported(name: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let base = name.eq_ignore_ascii_case(BASE_NAME).then(Pack::base);
    let pack = base.or_else(|| Pack::bundled(name)).with_context(|| {
        let choices = [&[BASE_NAME], &Pack::bundled_names()[..]].concat();
        format!(
            "there is no built-in pack `{name}`; {}",
            name::advice(name, &choices)
        )
    })?;
    let files = pack.files_under("");
    files
        .map(|file| Ok((file.path.clone(), pack.read(file)?)))
        .collect()
}

fn starter(own_name: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let quoted = if own_name.contains(' ') {
        format!("\"{own_name}\"")
    } else {
        own_name.to_owned()
    };
    let texts = [
        (
            "README.txt",
            include_str!("README.txt").replace("{folder}", &quoted),
        ),
        ("materials.txt", include_str!("materials.txt").to_owned()),
        (
            "rooms/workshop.toml",
            include_str!("workshop.toml").to_owned(),
        ),
    ];
    let mut files: Vec<_> = texts
        .map(|(path, text)| (path.to_owned(), text.into_bytes()))
        .into();
    let base = Pack::base();
    let to_edit = [
        (Kind::Texture, "floor"),
        (Kind::Texture, "wall"),
        (Kind::Sound, "explosion"),
    ];
    for file in to_edit
        .iter()
        .filter_map(|(kind, name)| base.asset(*kind, name))
    {
        files.push((file.path.clone(), base.read(file)?));
    }
    Ok(files)
}

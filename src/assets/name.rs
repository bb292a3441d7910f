//! Names ignore letter case, folder, extension, the direction of slashes and how accents are stored.

use unicode_normalization::UnicodeNormalization;

use super::kind::Kind;

pub trait Fold {
    /// In lower case, with each accent joined to its letter. macOS stores them apart in file names.
    fn folded(&self) -> String;
}

impl Fold for str {
    fn folded(&self) -> String {
        let lower = self.to_lowercase();
        if lower.is_ascii() {
            lower
        } else {
            lower.nfc().collect()
        }
    }
}

/// `Textures\Floor.PNG` is `floor`. Only a known extension is dropped, so `Metal.001` keeps its own.
pub fn bare(name: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let mut file = file.trim().folded();
    let (stem, extension) = split_extension(&file);
    if Kind::of_extension(extension).is_some() {
        file.truncate(stem.len());
    }
    file
}

/// A path's last part, as stem and extension.
pub fn split_extension(path: &str) -> (&str, &str) {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').unwrap_or((file, ""))
}

/// All before a path's last part, with its closing slash.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// A path with forward slashes and no `.` or `..`; none if it is absolute or climbs out.
pub fn confined(path: &str) -> Option<String> {
    let has_drive = matches!(path.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', ..]);
    if has_drive || path.starts_with(['/', '\\']) {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The choice that `wrong` is a slip for: one that differs in a letter, or in two if it is long.
pub fn nearest<T: AsRef<str>>(wrong: &str, choices: impl IntoIterator<Item = T>) -> Option<T> {
    const LONGEST_COMPARED: usize = 100;
    let wrong = wrong.folded();
    let slips = |choice: &str| {
        let length = wrong.len().max(choice.len());
        let allowed = (length / 3).min(2);
        (length <= LONGEST_COMPARED && wrong.len().abs_diff(choice.len()) <= 2 * allowed)
            .then(|| strsim::damerau_levenshtein(&wrong, &choice.folded()))
            .filter(|slips| *slips <= allowed)
    };
    let close = (choices.into_iter()).filter_map(|choice| Some((slips(choice.as_ref())?, choice)));
    close
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, choice)| choice)
}

/// The end of a message about an unknown name: the nearest right one, or else what there is.
pub fn advice<T: AsRef<str>>(wrong: &str, choices: &[T]) -> String {
    match nearest(wrong, choices) {
        Some(choice) => format!("did you mean `{}`?", choice.as_ref()),
        None if choices.is_empty() => "there are none".to_owned(),
        None => format!("choose from {}", listed(choices, 20)),
    }
}

/// `a, b and 5 more`.
pub fn listed<T: AsRef<str>>(names: &[T], max: usize) -> String {
    let first: Vec<_> = names.iter().take(max).map(T::as_ref).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// `some_name` as `Some name`.
pub fn titled(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_drops_case_folder_and_known_extensions() {
        assert_eq!(bare(r"C:\Art/textures\Floor.PNG"), "floor");
        assert_eq!(bare("Wall.Old.tga"), "wall.old");
        assert_eq!(bare("Metal.001"), "metal.001");
    }

    #[test]
    fn paths_that_leave_are_refused() {
        assert_eq!(confined(r"models\./..//a.png").as_deref(), Some("a.png"));
        for path in ["../a", "a/../../b", "/a", r"\\host\a", "C:/a", r"c:a"] {
            assert_eq!(confined(path), None, "{path}");
        }
    }
}

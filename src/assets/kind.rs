//! The kinds of asset that have a folder of their own, and the extensions that tell them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Texture,
    Sound,
    Model,
    Room,
    Puzzle,
    Floor,
    Campaign,
    Match,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Texture,
        Self::Sound,
        Self::Model,
        Self::Room,
        Self::Puzzle,
        Self::Floor,
        Self::Campaign,
        Self::Match,
    ];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Texture => "textures",
            Self::Sound => "sounds",
            Self::Model => "models",
            Self::Room => "rooms",
            Self::Puzzle => "puzzles",
            Self::Floor => "floors",
            Self::Campaign => "campaigns",
            Self::Match => "matches",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Match => "match",
            _ => self.folder().trim_end_matches('s'),
        }
    }

    /// The extensions that are read. Of two files with one name, the earlier here wins.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Texture => &["png", "tga", "bmp", "pcx", "jpg", "jpeg", "webp"],
            Self::Sound => &["wav", "flac", "ogg", "mp3"],
            Self::Model => &["glb", "gltf", "obj", "3ds", "md2"],
            Self::Room | Self::Puzzle | Self::Floor | Self::Campaign | Self::Match => &["toml"],
        }
    }

    /// Formats that are of this kind but are not read: editors' own files, for the most part.
    pub fn foreign_extensions(self) -> &'static [&'static str] {
        match self {
            Self::Texture => &[
                "xcf", "psd", "kra", "ase", "aseprite", "gif", "avif", "tif", "tiff", "dds",
                "ktx2", "exr", "svg", "rgb", "wal",
            ],
            Self::Sound => &["m4a", "aac", "opus", "wma", "aif", "aiff", "aup3"],
            Self::Model => &["blend", "fbx", "dae", "stl", "ply", "max", "md3", "mdl"],
            Self::Room | Self::Puzzle | Self::Floor | Self::Campaign | Self::Match => &[],
        }
    }

    /// Takes a lower-case extension, read or not.
    pub fn of_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| {
            kind.extensions().contains(&extension) || kind.foreign_extensions().contains(&extension)
        })
    }

    /// The kind whose folder a lower-case path starts in.
    pub fn of_path(path: &str) -> Option<Self> {
        let (folder, _) = path.split_once('/')?;
        Self::ALL.into_iter().find(|kind| kind.folder() == folder)
    }
}

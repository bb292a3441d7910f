//! The places in which a daily shot is set.

pub struct Setting {
    /// In themes.toml. It is also the last word of the title.
    pub theme: &'static str,
    pub floor: &'static str,
    pub walls: &'static str,
    /// Of what holds the glass.
    pub frame: &'static str,
    pub blocks: [&'static str; 2],
}

const fn setting(
    theme: &'static str,
    [floor, walls, frame]: [&'static str; 3],
    blocks: [&'static str; 2],
) -> Setting {
    Setting {
        theme,
        floor,
        walls,
        frame,
        blocks,
    }
}

const CHAPEL: Setting = setting("chapel", ["stone", "stone", "stone"], ["stone", "wood"]);
const CELLAR: Setting = setting("cellar", ["stone", "stone", "brick"], ["wood", "brick"]);
const MINE: Setting = setting("mine", ["stone", "stone", "wood"], ["stone", "wood"]);
const BUNKER: Setting = setting("bunker", ["stone", "stone", "metal"], ["metal", "sand"]);
const CONSERVATORY: Setting = setting(
    "conservatory",
    ["tile", "stone", "brick"],
    ["glass", "wood"],
);
const WORKSHOP: Setting = setting(
    "workshop",
    ["stone", "metal", "metal"],
    ["metal", "electric"],
);
const GYMNASIUM: Setting = setting("gymnasium", ["wood", "rubber", "wood"], ["rubber", "cloth"]);
const THEATRE: Setting = setting("theatre", ["wood", "cloth", "wood"], ["cloth", "wood"]);
const BARN: Setting = setting("barn", ["dirt", "wood", "wood"], ["sand", "wood"]);

/// By what their walls do to a shell.
pub const FIRM: &[Setting] = &[
    CHAPEL,
    BUNKER,
    CELLAR,
    WORKSHOP,
    CONSERVATORY,
    MINE,
    GYMNASIUM,
];
pub const MASONRY: &[Setting] = &[MINE, BUNKER, CELLAR, CHAPEL];
pub const LIVELY: &[Setting] = &[GYMNASIUM, WORKSHOP];
pub const DEAD: &[Setting] = &[THEATRE, BARN];
pub const ANY: &[Setting] = &[BARN, CHAPEL, THEATRE, BUNKER, MINE, CONSERVATORY, CELLAR];

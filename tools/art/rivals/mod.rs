//! The campaign's rivals: their tanks and portraits, and the looks that medals unlock.
//! They belong to the base pack, and the other packs leave them as they are.

mod faces;
mod looks;
mod tanks;

use crate::base::paint_patch;
use crate::pack::Pack;

const BRASS: u32 = 0xd8ac48;
const WALNUT: u32 = 0x8a5632;

pub fn pack() -> Pack {
    let mut pack = Pack::new(paint_patch, 64);
    faces::add(&mut pack);
    looks::add(&mut pack);
    tanks::add(&mut pack);
    pack
}

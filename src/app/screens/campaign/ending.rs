//! The dialog that ends a campaign.

use super::CampaignMap;
use super::summary::{SECONDS_APART, face_of};
use crate::app::screens::dialog::Dialog;
use crate::app::unlocks::{max_medals, medal_count};
use crate::app::{Context, Next};
use crate::assets::Campaign;
use crate::ui::{Pen, color};
use crate::view::hud::PORTRAIT_SIDE;

/// The campaign's last words, beside the rivals in the order in which they were met.
pub fn dialog(context: &mut Context, campaign: &Campaign) -> Dialog {
    const COLUMNS: usize = 4;
    const CELL: i32 = PORTRAIT_SIDE + 4;
    let mut rivals = context.assets.rivals();
    let designs = Vec::from_iter(
        campaign
            .matches()
            .filter_map(|name| context.assets.campaign_match(name).ok()),
    );
    let met = (designs.iter().flat_map(|design| &design.tanks))
        .filter_map(|tank| rivals.remove(tank.rival.as_ref()?));
    let faces = Vec::from_iter(
        met.filter_map(|rival| face_of(context, &rival))
            .take(2 * COLUMNS),
    );
    let (held, all) = (
        medal_count(campaign, &context.progress),
        max_medals(campaign),
    );
    let size = (
        COLUMNS as i32 * CELL,
        faces.len().div_ceil(COLUMNS) as i32 * CELL + 14,
    );
    Dialog::new("Champion", color::AMBER)
        .line(&campaign.ending)
        .illustration(size, move |canvas, mut area, seconds| {
            let count = format!("{held} of {all} medals");
            canvas.text(
                area.cut_bottom(12),
                &count,
                Pen::new(color::AMBER).centred(),
            );
            for (index, face) in faces
                .iter()
                .enumerate()
                .take(1 + (seconds / SECONDS_APART) as usize)
            {
                let [column, row] =
                    [index % COLUMNS, index / COLUMNS].map(|place| place as i32 * CELL);
                canvas.icon(
                    area.top(PORTRAIT_SIDE)
                        .left(PORTRAIT_SIDE)
                        .moved(column + 2, row),
                    face,
                );
            }
        })
        .button("Campaign map", |context| {
            Next::open(CampaignMap::new(context, None))
        })
        .button("Main menu", |_| Next::MainMenu)
}

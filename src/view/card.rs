//! The picture that a puzzle is shared as: its scene, title and par. It gives away no solution.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3};

use super::camera::{SafeArea, portrait};
use super::stage::Stage;
use crate::assets::{Assets, Code};
use crate::render::{Camera, Frame, QualityLevel, Renderer};
use crate::sim::{Puzzle, World};
use crate::ui::{Canvas, Pen, Rect, color, font};

const SIZE: (usize, usize) = (1200, 675);
const BAND_HEIGHT: i32 = 62;

/// Of a puzzle at its start, with its code in it.
pub fn card(assets: &mut Assets, world: &World, code: &Code) -> Result<Frame> {
    let (_, puzzle) = world.setup.puzzle.as_ref().context("this is no puzzle")?;
    let aspect = SIZE.0 as f32 / SIZE.1 as f32;
    let (camera, mut frame) = (
        portrait(world, SafeArea { aspect }),
        Frame::new(SIZE.0, SIZE.1),
    );
    let mut renderer = Renderer::new(0);
    renderer.quality.features = QualityLevel::High.features();
    Stage::new(assets, world).draw_still(world, &camera, &mut renderer, &mut frame);

    let mut canvas = Canvas::new(&mut frame, 2);
    mark_targets(&mut canvas, world, &camera);
    canvas.tint_fading(Rect::new(0, 6, 240, 36), color::INK, 0.95);
    let logo = assets.texture("logo");
    canvas.icon(Rect::new(10, 8, 128, 32), &assets[logo].frames[0]);
    draw_caption(&mut canvas, puzzle);
    code.hide_in(&mut frame)?;
    Ok(frame)
}

/// A pointer over each, which also finds one that is behind a wall.
fn mark_targets(canvas: &mut Canvas, world: &World, camera: &Camera) {
    for tank in &world.tanks[1..] {
        let Some(tip) = camera.project(tank.position + Vec3::Y * 3.2, canvas.size()) else {
            continue;
        };
        for (grown, color) in [(2.0, color::INK), (0.0, color::BAD)] {
            let (half, top) = (5.0 + grown, -8.0 - grown / 2.0);
            let corners = [(-half, top), (half, top), (0.0, grown)];
            canvas.polygon(&corners.map(|corner| tip + Vec2::from(corner)), color);
        }
    }
}

fn draw_caption(canvas: &mut Canvas, puzzle: &Puzzle) {
    let band = canvas.bounds().bottom(BAND_HEIGHT);
    canvas.tint(band, color::INK, 0.82);
    canvas.fill(band.top(1), color::AMBER);
    let mut words = band.inset(14, 8);

    let mut par = words.cut_right(84);
    words.cut_right(12);
    let bar = par.cut_top(28).inset(3, 1);
    canvas.slanted_bar(bar, color::AMBER);
    let pen = Pen::new(color::INK).size(2).centred();
    canvas.text(bar, &format!("PAR {}", puzzle.par), pen);
    let targets = match puzzle.targets.len() {
        1 => "1 target".to_owned(),
        count => format!("{count} targets"),
    };
    canvas.text(par, &targets, Pen::new(color::QUIET).centred());

    let title = puzzle.title.to_uppercase();
    let size = if 3 * font::width(&title) <= words.width {
        3
    } else {
        2
    };
    canvas.text(words.cut_top(28), &title, Pen::new(color::TEXT).size(size));
    canvas.text(words, &puzzle.lesson, Pen::new(color::COOL));
}

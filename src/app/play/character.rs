//! Draws the player of a side view, at the size of the project's body.

use crate::{
    art::{Sheet, Sprite},
    grid::Point,
    params::Colour,
    playtest::{Game, Live, Stance, Status},
    render::{Surface, inks},
};

const BODY: Colour = Colour::hex(0x2f6fd6);
const TRIM: Colour = Colour::hex(0xffffff);
/// A player whom enemies cannot hurt yet blinks, and is faint for this many ticks at a time.
const BLINK_TICKS: u32 = 6;

/// The corners of a box that stands on `feet`, from its top left.
fn corners(feet: Point, width: f32, height: f32) -> [Point; 4] {
    [(-0.5, -1.0), (0.5, -1.0), (0.5, 0.0), (-0.5, 0.0)]
        .map(|(x, y)| feet + Point::new(x * width, y * height))
}

pub fn draw_character(
    surface: &mut dyn Surface,
    game: &Game,
    live: &Live,
    feet: Point,
    sprite: Option<(&Sheet, Sprite)>,
) {
    let (body, facing) = (&game.world.map.body, live.character.facing as f32);
    let (width, height) = (body.width(), body.height());
    let (outline, is_dead) = (corners(feet, width, height), game.status == Status::Dead);
    let opacity = if live.safe_ticks / BLINK_TICKS % 2 == 1 && !is_dead { 0.4 } else { 1.0 };
    if let Stance::Dashing { .. } = live.character.stance {
        for behind in [1.0, 2.0] {
            let ghost = corners(feet - Point::new(facing * behind * 0.4, 0.0), width, height);
            surface.polygon(&ghost, TRIM.faded(0.25 / behind));
        }
    }
    if let Some((sheet, sprite)) = sprite.filter(|_| !is_dead) {
        let corners = corners(feet, facing * width.max(1.0), height);
        surface.sprite(sheet, sprite.number, corners, opacity);
    } else {
        surface.polygon(&outline, if is_dead { inks::ALARM } else { BODY }.faded(opacity));
        let size = width.min(height);
        for ahead in [0.0, 0.28] {
            let eye = feet + Point::new(facing * ahead * size, 0.35 * size - height);
            surface.disc(eye, 0.09 * size, TRIM.faded(opacity));
        }
    }
    let [a, b, c, d] = outline;
    surface.line(&[a, b, c, d, a], surface.pixel(), TRIM.faded(0.5 * opacity));
}

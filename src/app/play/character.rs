//! Draws the player of a side view, at the size of the project's body.

use crate::{
    app::look::cells::{PLAYER, box_on, draw_body, outline_body},
    art::{Sheet, Sprite},
    grid::Point,
    params::Colour,
    playtest::{Game, Live, Stance, Status},
    render::{Surface, inks},
};

const TRIM: Colour = Colour::hex(0xffffff);
/// A player whom enemies cannot hurt yet blinks, and is faint for this many ticks at a time.
const BLINK_TICKS: u32 = 6;

pub fn draw_character(
    surface: &mut dyn Surface,
    game: &Game,
    live: &Live,
    feet: Point,
    sprite: Option<(&Sheet, Sprite)>,
) {
    let (body, facing) = (&game.world.map.body, live.character.facing as f32);
    let (width, height) = (body.width(), body.height());
    let is_dead = game.status == Status::Dead;
    let opacity = if live.safe_ticks / BLINK_TICKS % 2 == 1 && !is_dead { 0.4 } else { 1.0 };
    if let Stance::Dashing { .. } = live.character.stance {
        for behind in [1.0, 2.0] {
            let ghost = box_on(feet - Point::new(facing * behind * 0.4, 0.0), width, height);
            surface.polygon(&ghost, TRIM.faded(0.25 / behind));
        }
    }
    if let Some((sheet, sprite)) = sprite.filter(|_| !is_dead) {
        let corners = box_on(feet, facing * width.max(1.0), height);
        surface.sprite(sheet, sprite.number, corners, opacity);
        outline_body(surface, body, feet, opacity);
    } else {
        let colour = if is_dead { inks::ALARM } else { PLAYER };
        draw_body(surface, body, feet, facing, colour.faded(opacity));
    }
}

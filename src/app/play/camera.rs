//! Keeps the player of a side view in sight.

use egui::{Vec2, vec2};

use crate::grid::Point;

/// The seconds in which the camera makes up most of its way to the player, across and up or down. It
/// is slower up and down, so that the level does not bob with each jump.
const LAG: Vec2 = vec2(0.12, 0.3);
/// The share of the view, from its middle, that the player never leaves.
const LEASH: f32 = 0.3;

#[derive(Default)]
pub struct Camera(Option<Vec2>);

impl Camera {
    /// Follows the player for some seconds, and returns the middle of the view. It shows nothing
    /// beyond the level's edges unless the level is smaller than the view. Both sizes are in cells.
    pub fn follow(&mut self, player: Point, seconds: f32, view: Vec2, level: Point) -> Vec2 {
        let (player, level) = (vec2(player.x, player.y), vec2(level.x, level.y));
        let mut middle = self.0.unwrap_or(player);
        for axis in 0..2 {
            let behind = (middle[axis] - player[axis]) * (-seconds / LAG[axis]).exp();
            let (leash, margin) = (LEASH * view[axis], view[axis].min(level[axis]) / 2.0);
            let near = player[axis] + behind.clamp(-leash, leash);
            middle[axis] = near.clamp(margin, level[axis] - margin);
        }
        *self.0.insert(middle)
    }
}

#[test]
fn the_camera_trails_the_player_and_stays_within_the_level() {
    let (mut camera, view, level) = (Camera::default(), vec2(20.0, 10.0), Point::new(100.0, 8.0));
    let mut follow = |x, seconds| camera.follow(Point::new(x, 7.0), seconds, view, level);
    assert_eq!(follow(1.0, 0.0), vec2(10.0, 4.0));
    assert!((10.1..13.0).contains(&follow(14.0, 0.02).x));
    assert_eq!(follow(50.0, 0.02).x, 44.0);
    assert!((follow(50.0, 2.0).x - 50.0).abs() < 0.01);
}

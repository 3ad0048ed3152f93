//! The controller's form, and what the workbench shows of jumps and abilities.

use egui::{Color32, Key, Shape, epaint::ColorMode};
use egui_kittest::kittest::Queryable;

use super::Designer;
use crate::{
    app::{canvas::REACHED, look::theme},
    level::{Ability, Physics, Slope},
    params::Colour,
    render::inks,
};

const WINGS: Colour = Colour::hex(0x123456);

/// A designer with a side view that is drawn in text, in which `w` is a pair of wings.
fn at_a_side_view(text: &str) -> Designer {
    let rows = Vec::from_iter(text.split_whitespace());
    let wings = (0..).zip(&rows).find_map(|(y, row)| Some((row.find('w')?, y)));
    let wings = wings.map(|at: (usize, i32)| format!(r#"(what: "wings", at: {at:?})"#));
    let (size, wings) = ((rows[0].len(), rows.len()), wings.unwrap_or_default());
    let rows = Vec::from_iter(rows.iter().map(|row| row.replace('w', ".")));
    let project = format!(
        r#"Project(format: 2, size: {size:?}, moves: Platformer(), require: [],
        tiles: [(name: "plank", glyph: '-')],
        items: [(name: "wings", grants: [AirJump], colour: "{WINGS}")],
        passes: [(pass: Drawing(rows: {rows:?}, entities: [{wings}]))])"#
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("side.ron");
    std::fs::write(&path, project).unwrap();
    Designer::opens(path)
}

/// A room with the wings, then a room above a ledge of 3, then a room below a drop of 6.
const THREE_ROOMS: &str = "
    ###############################
    #........###.......############
    #........###.......###........#
    #.............................#
    #.............................#
    #........#############........#
    #........#############........#
    #.@..w...#############........#
    ######################........#
    ######################........#
    ######################.....>..#
    ###############################";

impl Designer {
    fn physics(&self) -> &Physics {
        self.project().moves.physics().unwrap()
    }

    /// The lines of a colour that are on the screen, as how many points each has.
    fn lines_in(&self, ink: Colour) -> Vec<usize> {
        let shapes = self.0.output().shapes.iter();
        let lines = shapes.filter_map(|it| match &it.shape {
            Shape::Path(path) if path.stroke.color == ColorMode::Solid(theme::of(ink)) => {
                Some(path.points.len())
            }
            _ => None,
        });
        lines.collect()
    }

    /// Whether the lower edge of a cell is lit in a colour.
    fn sees_lit(&self, (x, y): (i32, i32), ink: Colour) -> bool {
        let (spot, colour): (_, Color32) = (self.spot(x, y), theme::of(ink));
        let half = (self.spot(x + 1, y).x - spot.x) / 2.0;
        let corner = spot + egui::vec2(half, half);
        self.0.output().shapes.iter().any(|it| {
            matches!(&it.shape, Shape::Mesh(mesh)
                if mesh.vertices.iter().any(|it| it.color == colour && it.pos.distance(corner) < 1.5))
        })
    }

    fn points_at(&mut self, x: i32, y: i32) -> &mut Self {
        self.0.hover_at(self.spot(x, y));
        self.waits()
    }
}

#[test]
fn a_controller_is_typed_in_cells_or_in_pixels_and_says_what_it_clears() {
    let mut designer = at_a_side_view(THREE_ROOMS);
    designer.waits_until(|it| it.sees("Clears a ledge of 2 and a gap of 4."));
    assert!(designer.project().body.is_none());
    designer.enters("Gravity", "980");
    assert!(designer.sees("leaves no ground") && !designer.sees("Clears a ledge"));

    designer.clicks("Pixels").enters("Tile size", "32");
    for (name, pixels) in [("Speed", "288"), ("Gravity", "1280"), ("Jump speed", "640")] {
        designer.enters(name, pixels);
    }
    designer.enters("Body height", "56");
    let physics = designer.physics();
    assert_eq!([physics.speed, physics.gravity, physics.jump_speed], [9.0, 40.0, 20.0]);
    let body = designer.project().body.as_ref().unwrap();
    assert_eq!([body.width, body.height], [0.75, 1.75]);
    designer.waits_until(|it| it.sees("Clears a ledge of 4 and a gap of 8."));

    designer.scrolls_to("Air jump").clicks("Air jump");
    designer.waits_until(|it| it.sees("With its abilities, a ledge of 8"));
    designer.enters("Air jumps", "2");
    assert_eq!(designer.physics().abilities, [Ability::AirJump; 2]);
    assert!(designer.scrolls_to("Air jump").clicks("Air jump").physics().abilities.is_empty());
}

#[test]
fn the_library_sets_what_a_tile_does_and_what_an_item_grants() {
    let mut designer = at_a_side_view(THREE_ROOMS);
    designer.clicks("Library tab").clicks("Tiles").clicks("Platform").clicks("Set Slope");
    designer.enters("Spring", "5");
    let tile = &designer.project().tiles[0];
    assert_eq!((tile.platform, tile.slope, tile.spring), (true, Some(Slope::Right), 5.0));
    designer.clicks("Items").clicks("Wall jump").clicks("Air jump");
    assert_eq!(designer.project().items[0].grants, [Ability::WallJump]);
}

#[test]
fn pointing_at_ground_lights_what_is_reached_from_it_by_what_that_needs() {
    let mut designer = at_a_side_view(THREE_ROOMS);
    designer.points_at(6, 5).waits_until(|it| it.sees_lit((2, 7), REACHED));
    assert!(designer.sees_lit((14, 4), WINGS) && designer.sees_lit((24, 10), WINGS));
    assert!(designer.lines_in(WINGS).iter().any(|&points| points > 8));

    designer.points_at(24, 10).waits_until(|it| it.sees_lit((24, 10), REACHED));
    assert!(![REACHED, WINGS].iter().any(|&ink| designer.sees_lit((14, 4), ink)));
    assert!(!designer.types(Key::J).sees_lit((24, 10), REACHED));
}

#[test]
fn the_graph_and_the_order_of_play_name_the_item_that_a_ledge_needs() {
    let mut designer = at_a_side_view(THREE_ROOMS);
    designer.types(Key::Num2);
    let left = |label| designer.0.get_by_label(label).rect().left();
    assert!(left("Wings") < left("Jump with the wings"));
    assert!(left("Jump with the wings") < left("Exit"));
    let is_label =
        |shape: &Shape| matches!(shape, Shape::Text(it) if it.galley.text() == "needs the wings");
    assert_eq!(designer.0.output().shapes.iter().filter(|it| is_label(&it.shape)).count(), 1);
    assert!(designer.types(Key::Num1).taps(15, 3).sees("needs the wings"));
}

#[test]
fn a_tight_jump_is_marked_on_the_route_and_explained() {
    let air = ".................. ".repeat(5);
    let mut designer = at_a_side_view(&format!(
        "{air} ............>..... ..........######## @.........######## ####..############"
    ));
    designer.clicks("More").clicks("Path").types(Key::Escape);
    assert_eq!(designer.lines_in(inks::TIGHT).iter().filter(|&&points| points > 2).count(), 1);
    let scene = designer.scene();
    let (badge, _) = scene.badge_of(scene.tight_jumps().next().unwrap(), 0.02);
    let cell = designer.spot(1, 0).x - designer.spot(0, 0).x;
    let spot = designer.spot(0, 0) + egui::vec2(badge.x - 0.5, badge.y - 0.5) * cell;
    designer.0.hover_at(spot);
    designer.waits_until(|it| it.sees("to (10, 5) takes 90% of a full jump"));
}

#[test]
fn the_replay_flies_the_body_into_the_pit() {
    let mut designer = at_a_side_view(
        "......... ......... ......... .@.....>. ###...### ###...### ###...### #########",
    );
    designer.types(Key::W);
    let mut heights = Vec::new();
    while let Some(replay) = designer.session().preview.replay.as_ref().filter(|it| !it.is_over()) {
        heights.push(replay.feet().unwrap().y);
        designer.0.step();
    }
    assert!(heights.is_sorted() && heights.iter().any(|y| (4.1..6.9).contains(y)), "{heights:?}");
    assert_eq!(designer.session().preview.replay.as_ref().unwrap().feet().unwrap().y, 7.0);
}

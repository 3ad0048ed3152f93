//! Painting, and the editors of project data.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Designer;
use crate::{
    EntityKind, GridKind, Project,
    app::{
        command::Command,
        state::{PaintEdit, Pick},
    },
    grid::Cell,
    level::Map,
    passes::{AnyPass, Placed},
    random::Stream,
};

/// The map's rows of glyphs, separated by spaces.
fn drawn(map: &Map) -> String {
    let row = |y| String::from_iter((0..map.grid.width).map(|x| map.glyph(Cell::new(x, y))));
    Vec::from_iter((0..map.grid.height).map(row)).join(" ")
}

fn blank(grid: GridKind, size: (u32, u32)) -> Designer {
    let mut designer = Designer::opens("crypt");
    designer.0.state_mut().session.document.project = Project { grid, size, ..Project::default() };
    designer.waits().waits();
    designer
}

#[test]
fn each_tool_paints_and_each_stroke_is_one_step_of_undo() {
    let mut designer = blank(GridKind::Square, (9, 5));
    designer.clicks("Rectangle tool").clicks("Outline").strokes((0, 0), (4, 4));
    designer.clicks("Line tool").strokes((5, 2), (8, 2));
    designer.clicks("Fill tool").strokes((7, 0), (7, 0));
    designer
        .clicks("Brush tool")
        .clicks("Start")
        .strokes((0, 0), (0, 0))
        .clicks("Exit")
        .strokes((8, 2), (8, 2));
    assert_eq!(drawn(designer.map()), "@........ .###..... .###....> .###.#### .....####");
    assert!(designer.sees("Never stuck") && designer.ids() == ["drawing"]);

    designer.clicks("Picker tool").strokes((2, 2), (2, 2)).strokes((6, 0), (6, 2));
    assert!(designer.sees("Not solvable"));
    designer.presses(Modifiers::COMMAND, Key::Z);
    assert!(!designer.sees("Not solvable"));

    designer
        .clicks("Move tool")
        .strokes((8, 2), (0, 4))
        .clicks("Eraser tool")
        .strokes((5, 0), (8, 0));
    assert_eq!(drawn(designer.map()), "@....#### .###..... .###..... .###.#### >....####");
}

#[test]
fn a_stroke_lands_under_the_pointer_on_hex_grids() {
    for grid in [GridKind::HexPointy, GridKind::HexFlat] {
        let mut designer = blank(grid, (12, 12));
        let cells = [(7, 7), (3, 4), (4, 1), (1, 3)];
        designer.types(Key::B);
        for (x, y) in cells {
            designer.taps(x, y);
        }
        assert!(cells.iter().all(|&(x, y)| designer.map().is_walkable(Cell::new(x, y))));
        assert_eq!(designer.map().walkable_cells().count(), cells.len());
    }
}

#[test]
fn painting_near_the_edge_shrinking_and_growing_again_loses_nothing() {
    let mut designer = blank(GridKind::Square, (12, 8));
    designer
        .types(Key::L)
        .strokes((6, 7), (11, 7))
        .types(Key::B)
        .clicks("Gem")
        .strokes((11, 0), (11, 0));
    let before = drawn(designer.map());
    designer.enters("Width", "4").clicks("Floor").strokes((1, 1), (1, 1)).enters("Width", "12");
    let mut expected = before.into_bytes();
    expected[14] = b'.';
    assert_eq!(drawn(designer.map()).into_bytes(), expected);
}

#[test]
fn a_moved_key_stays_through_rerolls_and_a_deleted_one_takes_its_lock() {
    let mut designer = Designer::opens("crypt");
    let key = |designer: &Designer| {
        designer.map().entities().iter().find(|entity| entity.name == "red_key").map(|key| key.cell)
    };
    let (from, to) = (key(&designer).unwrap(), designer.map().start().unwrap().shifted(-1, 0));
    designer.types(Key::M).strokes((from.x, from.y), (to.x, to.y));
    assert!(key(&designer) == Some(to) && !designer.sees("Not solvable"));
    assert_eq!(key(designer.clicks("Next seed")), Some(to));

    designer.clicks("Previous seed").types(Key::Escape);
    let blue =
        designer.map().entities().iter().find(|entity| entity.name == "blue_key").unwrap().cell;
    designer.0.state_mut().session.selection.picked = Some(Pick::Cell(blue));
    assert_eq!(designer.types(Key::Delete).map().of_kind(EntityKind::Lock).count(), 1);
}

#[test]
fn a_stroke_that_breaks_the_level_does_not_swap_it_for_another_attempt() {
    let mut designer = Designer::opens("crypt");
    let exit = designer.map().exit().unwrap();
    designer
        .types(Key::U)
        .clicks("Walled room")
        .strokes((exit.x - 1, exit.y - 1), (exit.x + 1, exit.y + 1));
    assert!(designer.sees("Drawing broke the way") && designer.map().exit() == Some(exit));
    assert!(designer.types(Key::Escape).sees("the requirements pick attempt"));
}

#[test]
fn random_edits_are_all_undone_and_all_redone() {
    let mut designer = Designer::opens("crypt");
    for seed in 0..4 {
        let (rng, mut history) = (&mut Stream::new(seed), vec![designer.project().clone()]);
        for _ in 0..40 {
            let (from, to) = (
                Cell::new(rng.between(0, 59), rng.between(0, 43)),
                Cell::new(rng.between(0, 59), 0),
            );
            let commands = [
                Command::Paint(PaintEdit::Tiles(vec![(from, '.'), (to, '#')])),
                Command::Paint(PaintEdit::Put(Placed::new("lock", 2), vec![from])),
                Command::Paint(PaintEdit::Erase(vec![from, to])),
                Command::AddPass(
                    rng.pick(&Vec::from_iter(AnyPass::built_in())).unwrap().clone().into(),
                ),
                Command::PasteText("Border(width: 2)".into()),
                Command::DuplicatePass,
                Command::RemovePass,
                Command::MovePassUp,
                Command::PinSeed,
                Command::NextSeed,
            ];
            let session = &mut designer.0.state_mut().session;
            session.select_pass(
                session
                    .document
                    .project
                    .passes
                    .len()
                    .checked_sub(1)
                    .map(|last| rng.index(last + 1)),
            );
            session.queue.push(rng.pick(&commands).unwrap().clone());
            designer.0.step();
            history.push(designer.project().clone());
        }
        history.dedup();
        assert!(history.len() > 25);
        for (command, order) in [
            (Command::Undo, Vec::from_iter(history.iter().rev())),
            (Command::Redo, Vec::from_iter(&history)),
        ] {
            for &expected in &order[1..] {
                designer.0.state_mut().session.queue.push(command.clone());
                designer.0.step();
                assert_eq!(designer.project(), expected);
            }
        }
    }
}

#[test]
fn a_cell_lists_each_frame_that_changed_it_and_a_click_goes_there() {
    let mut designer = Designer::opens("crypt");
    let start = designer.map().start().unwrap();
    designer.taps(start.x, start.y);
    assert!(designer.sees("Start and exit, frame"));
    designer.0.get_by_label_contains("Rooms, frame").click_accesskit();
    assert!(designer.waits().map().is_walkable(start) && designer.map().start().is_none());
    assert!(!designer.clicks("Previous frame").map().is_walkable(start));
}

#[test]
fn painting_a_template_changes_its_openings_and_the_level() {
    let mut designer = Designer::opens_the_built_in_templates();
    designer.clicks("Library tab").clicks("New template");
    designer.waits_until(|it| it.sees("Open at the arrows: left, right, top, bottom"));
    let (grid, before) =
        (designer.0.get_by_label("Template grid").rect().shrink(3.0), drawn(designer.map()));
    designer.clicks("Wall").drags(grid.left_top(), grid.right_top());
    designer.waits_until(|it| it.sees("Open at the arrows: left, right, bottom"));
    assert_ne!(drawn(designer.enters("Weight", "1000").map()), before);
}

#[test]
fn new_tiles_get_names_and_glyphs_of_their_own() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Library tab").clicks("Tiles").clicks("New tile").clicks("New tile");
    assert_eq!(designer.project().tiles.len(), 2);
    designer.project().validate().unwrap();
}

#[test]
fn a_pass_is_copied_as_text_and_pasted_into_another_project() {
    let mut designer = Designer::opens("burrow");
    designer.clicks("Life pass").0.event(egui::Event::Copy);
    designer.0.step();
    let [egui::OutputCommand::CopyText(text)] = &designer.0.output().platform_output.commands[..]
    else {
        panic!("nothing was copied")
    };
    let (text, life) = (text.clone(), designer.project().passes[1].clone());
    designer
        .presses(Modifiers::COMMAND, Key::G)
        .waits()
        .clicks("Crypt sample")
        .0
        .event(egui::Event::Paste(text));
    assert_eq!(designer.waits().project().passes[5], life);
}

#[test]
fn the_palette_finds_a_command_by_its_words() {
    let mut designer = Designer::opens("crypt");
    designer.presses(Modifiers::COMMAND, Key::K).enters("Search commands", "add bord");
    assert_eq!(designer.ids().last(), Some(&"border"));
}

/// The brush is in hand and Rooms is selected, so the inspector shows the drawing under it.
fn paints_under_rooms() -> Designer {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Rooms pass").clicks("Add").enters("Search passes", "draw");
    designer.clicks("Rooms pass").clicks("Brush tool");
    designer
}

#[test]
fn the_buttons_over_a_drawing_act_on_it_and_not_on_the_pass_above() {
    let mut designer = paints_under_rooms();
    assert_eq!(designer.clicks("Remove pass").ids()[..2], ["rooms", "corridors"]);
}

#[test]
fn renaming_while_painting_names_the_selected_pass() {
    let mut designer = paints_under_rooms();
    designer.0.state_mut().session.queue.push(Command::RenamePass);
    designer.waits().enters("Pass label", "Halls");
    assert_eq!(designer.project().passes[0].name, "Halls");
}

#[test]
fn a_fill_with_too_many_entities_is_refused_without_drawing_them_all() {
    let mut designer = blank(GridKind::Square, (200, 200));
    let spot = designer.clicks("Fill tool").clicks("Gem").spot(100, 100);
    designer.0.hover_at(spot);
    designer.0.drag_at(spot);
    designer.0.drop_at(spot);
    designer.0.step();
    assert!(designer.0.output().shapes.len() < 200 * 200 / 2);
    assert!(designer.waits().sees("at most 1000 entities"));
}

#[test]
fn undoing_a_new_template_opens_the_one_before_it() {
    let mut designer = Designer::opens_the_built_in_templates();
    designer.clicks("Library tab").clicks("New template").clicks("Duplicate");
    designer.presses(Modifiers::COMMAND, Key::Z);
    let before = designer.project().prefabs.len();
    designer.clicks("Remove");
    assert_eq!(designer.project().prefabs.len(), before - 1);
    assert!(designer.project().prefabs.iter().all(|it| it.name != "template"));
}

#[test]
fn leaving_the_map_puts_the_brush_down() {
    let mut designer = Designer::opens("basement");
    assert!(designer.types(Key::B).session().brush.is_painting());
    assert!(!designer.clicks("Flow tab").session().brush.is_painting());
}

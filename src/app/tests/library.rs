//! Editing prefabs and the other entries of the Library.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::Designer;
use crate::{
    GridKind, Project,
    app::{command::Command, state::Tab},
    grid::{Cell, Grid},
    level::{Map, Moves, sketch::drawn},
    passes::{HomedPrefab, Prefab, PrefabKind},
};

impl Designer {
    fn opens_the_library_of(project: Project) -> Self {
        let mut designer = Self::opens("crypt");
        designer.0.state_mut().session.document.project = project;
        designer.waits().clicks("Library tab");
        designer
    }

    fn adds_a_prefab() -> Self {
        let mut designer = Self::opens_the_library_of(Project::default());
        designer.clicks("New prefab");
        designer
    }

    fn prefab(&self) -> &Prefab {
        self.project().prefabs.last().unwrap()
    }

    fn prefab_spot(&self, (x, y): (i32, i32)) -> Pos2 {
        let (width, height) = self.prefab().rows.size();
        let grid = Grid { kind: self.project().grid, width, height };
        let (rect, centre) =
            (self.0.get_by_label("Prefab grid").rect(), grid.centre(Cell::new(x, y)));
        rect.min + vec2(centre.x, centre.y) * rect.width() / grid.extent().x
    }

    /// Presses, moves and releases the mouse between two frames.
    fn flicks(&mut self, cells: &[(i32, i32)]) -> &mut Self {
        let spots = Vec::from_iter(cells.iter().map(|&cell| self.prefab_spot(cell)));
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let events = &mut self.0.input_mut().events;
        events.push(Event::PointerButton { pos: spots[0], button, pressed: true, modifiers });
        events.extend(spots.iter().map(|&spot| Event::PointerMoved(spot)));
        let pos = spots[spots.len() - 1];
        events.push(Event::PointerButton { pos, button, pressed: false, modifiers });
        self.waits()
    }
}

#[test]
fn a_shop_is_named_tagged_and_painted() {
    let mut designer = Designer::adds_a_prefab();
    designer
        .reads("4 door sites")
        .enters("Prefab name", "stall")
        .clicks("shop")
        .enters("Another tag", "cosy");
    designer.clicks("Item").flicks(&[(3, 2), (7, 2)]).clicks("Merchant").flicks(&[(5, 3)]);
    designer.clicks("Pillar").flicks(&[(2, 6)]).clicks("Door site").flicks(&[(0, 2)]);
    let shop = designer.reads("5 door sites").prefab();
    assert_eq!((shop.name.as_str(), shop.tags.join(" ")), ("stall", "shop cosy".into()));
    assert_eq!((&*shop.rows.0[2], &*shop.entities[0].what), ("+..$$$$$..#", "merchant"));
    assert_eq!(designer.project().tiles[0].name, "pillar");
    assert_eq!(designer.0.get_all_by_label("Outcome").count(), 4);
    designer.project().validate().unwrap();
}

#[test]
fn a_quick_stroke_keeps_its_corner_and_its_end_and_is_one_step_of_undo() {
    let mut designer = Designer::adds_a_prefab();
    let before = designer.prefab().clone();
    designer.clicks("Wall").flicks(&[(2, 2), (8, 2), (8, 4)]);
    assert_eq!(designer.prefab().rows.0[2..5], ["#.#######.#", "#.......#.#", "+.......#.+"]);
    assert_eq!(*designer.presses(Modifiers::COMMAND, Key::Z).prefab(), before);
}

#[test]
fn resizing_keeps_walls_sites_and_entities_in_their_places() {
    let mut designer = Designer::adds_a_prefab();
    designer.clicks("Lever").flicks(&[(9, 7)]);
    let before = designer.prefab().clone();
    designer.clicks("Wider").clicks("Wider").enters("Prefab height", "5");
    let rows =
        ["######+######", "#...........#", "+...........+", "#...........#", "######+######"];
    assert_eq!(designer.prefab().rows.0, rows);
    assert_eq!(designer.prefab().entities[0].at, (11, 3));
    assert_eq!(
        designer.enters("Prefab width", "11").enters("Prefab height", "9").prefab().rows,
        before.rows
    );
}

#[test]
fn a_lever_is_linked_to_a_gate_and_the_link_goes_with_it() {
    let mut designer = Designer::adds_a_prefab();
    designer.clicks("Lever").flicks(&[(2, 2)]).clicks("Gate").flicks(&[(9, 4)]).clicks("Pest");
    designer.flicks(&[(5, 5)]).flicks(&[(7, 5)]).types(Key::K).flicks(&[(5, 5), (7, 5)]);
    assert!(designer.sees("guards only gates") && designer.prefab().links.is_empty());
    designer.flicks(&[(2, 2), (9, 4)]).clicks("Move tool").flicks(&[(2, 2), (3, 3)]);
    assert_eq!(Vec::from_iter(designer.prefab().links.iter().map(|it| it.from)), [(3, 3)]);
    designer.project().validate().unwrap();
    designer.clicks("Eraser tool").flicks(&[(9, 4)]);
    assert_eq!((designer.prefab().entities.len(), designer.prefab().links.len()), (3, 0));
}

#[test]
fn a_problem_is_shown_at_its_entry_and_the_project_leads_to_it() {
    let mut designer = Designer::adds_a_prefab();
    designer.clicks("Door site").flicks(&[(5, 4)]);
    assert!(designer.sees("room prefab, with a problem") && designer.sees("not in the outer wall"));
    designer.clicks("Tiles").clicks("Map tab").clicks("Open the Library");
    assert!(designer.sees("Prefab grid"));
}

#[test]
fn a_new_prefab_suits_every_grid_and_a_side_view_says_who_can_cross_it() {
    for grid in [GridKind::HexPointy, GridKind::HexFlat] {
        let mut designer = Designer::opens_the_library_of(Project { grid, ..Project::default() });
        designer.clicks("New prefab").clicks("Wider").clicks("Taller").reads("4 door sites");
        assert_eq!(designer.clicks("Enemy").flicks(&[(3, 3)]).prefab().rows.get(3, 3), Some('e'));
    }
    let moves = Moves::Platformer(Default::default());
    let mut designer = Designer::opens_the_library_of(Project { moves, ..Project::default() });
    designer.clicks("New prefab").reads("Between 1, 2, 3 and 4");
    designer.clicks("Floor").flicks(&[(5, 1), (5, 5)]).clicks("Wall");
    designer.flicks(&[(0, 5)]).flicks(&[(5, 6)]).enters("Prefab height", "20").reads("2 to 1");
}

#[test]
fn a_copy_of_a_built_in_prefab_reads_the_same_though_the_project_has_other_uses_for_its_glyphs() {
    let text = "Project(tiles: [(name: \"ice\", glyph: 'I'), (name: \"gold\", glyph: '$')],
        spawn_points: [(glyph: 't', spawns: Enemy())])";
    let mut designer = Designer::opens_the_library_of(Project::from_ron(text).unwrap());
    let built_in = designer.project().library().built_in_rooms();
    let looks = |entry: HomedPrefab, project: &Project| {
        let preview =
            entry.preview(project.library(), &project.blank_map_of((1, 1)), 0..1).unwrap();
        let map: &Map = &preview.outcomes[0];
        let name = |cell| map.entity_on(cell).map_or(&map.tile(cell).name, |it| &it.name).clone();
        Vec::from_iter(map.grid.cells().map(name))
    };
    for original in HomedPrefab::all_in(built_in).filter(|it| it.prefab.kind == PrefabKind::Room) {
        let card = format!("{} prefab", original.prefab.name);
        designer.0.get_by_label(&card).click_accesskit();
        designer.waits().clicks("Copy into the project");
        let project = designer.project();
        let copy = HomedPrefab { prefab: designer.prefab(), home: project.library().home() };
        assert_eq!(looks(copy, project), looks(original, project), "{card}");
    }
    designer.project().validate().unwrap();
}

#[test]
fn every_new_entry_is_open_sound_and_unlike_the_others() {
    let mut designer = Designer::opens("mines");
    designer.clicks("Library tab");
    let shelves = [
        ("Prefabs", "prefab"),
        ("Prefabs", "template"),
        ("Prefabs", "chunk"),
        ("Spawn points", "spawn point"),
        ("Elements", "element"),
        ("Patterns", "pattern"),
        ("Tiles", "tile"),
        ("Enemies", "enemy"),
        ("Items", "item"),
        ("Props", "prop"),
        ("Tables", "table"),
    ];
    for (shelf, noun) in shelves {
        designer
            .clicks(shelf)
            .0
            .get_all_by_label(&format!("New {noun}"))
            .last()
            .unwrap()
            .click_accesskit();
        let with_one = designer.waits().project().clone();
        designer.clicks("Duplicate").reads("Outcome").project().validate().unwrap();
        assert!(
            *designer.project() != with_one && *designer.clicks("Remove").project() == with_one
        );
    }
    let enemies = &designer.clicks("Enemies").clicks("New enemy").project().enemies;
    assert!(enemies.iter().rev().skip(1).all(|it| it.colour != enemies[enemies.len() - 1].colour));
}

#[test]
fn an_element_pass_leads_to_a_new_definition_whose_contents_are_open() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Add").enters("Search passes", "element").clicks("Define a new element");
    designer.enters("Element name", "nest").clicks("Add a content");
    assert_eq!(designer.0.get_all_by_label("What").count(), 2);
    let map = &designer.session().preview.outcome().unwrap().analysis.map;
    assert_eq!(map.elements().last().unwrap().name, "nest");
    assert_eq!(map.entities().last().unwrap().element, map.elements().last_key());
}

#[test]
fn templates_are_resized_together_and_spawn_points_follow_a_chunks_name() {
    let mut designer = Designer::opens_the_built_in_templates();
    let before = drawn(designer.map());
    designer.clicks("Template grid pass").clicks("Edit the templates in the Library");
    assert_eq!(drawn(designer.clicks("Copy into the project").map()), before);
    let templates = &designer.clicks("Narrower").project().prefabs;
    assert!(templates.len() >= 20 && templates.iter().all(|it| it.rows.size() == (15, 10)));

    designer.0.get_by_label("cairn chunk").click_accesskit();
    designer.waits().clicks("Copy into the project").enters("Chunk name", "renamed");
    assert!(designer.project().text().contains(r#"chunks: ["renamed", "steps""#));
    designer.project().validate().unwrap();
}

#[test]
fn a_pattern_is_copied_and_edited_as_a_flow() {
    let mut designer = Designer::opens_the_library_of(Project::default());
    designer.clicks("Patterns").clicks("Copy into the project").clicks("Room entry");
    let before = designer.project().patterns[0].flow.clone();
    designer.clicks("Put something in").clicks("Small key");
    assert_ne!(designer.project().patterns[0].flow, before);
}

#[test]
fn no_shortcut_removes_a_pass_while_the_library_hides_the_stack() {
    let mut designer = Designer::opens("crypt");
    let before = designer.clicks("Rooms pass").project().clone();
    assert_eq!(*designer.clicks("Library tab").types(Key::Delete).project(), before);
    designer.0.state_mut().session.queue.push(Command::SelectPass(0));
    assert_eq!(designer.waits().session().options.tab, Tab::Map);
}

#[test]
fn a_part_of_a_prefab_is_selected_moved_copied_and_mirrored() {
    let mut designer = Designer::adds_a_prefab();
    designer.clicks("Wall").flicks(&[(1, 1), (2, 1)]).clicks("Merchant").flicks(&[(1, 2)]);
    designer.clicks("Select tool").flicks(&[(1, 1), (2, 2)]).flicks(&[(1, 1), (2, 1)]);
    designer.clicks("Copy").clicks("Paste").clicks("Mirror left to right").flicks(&[(7, 1)]);
    let places = |it: &Designer| Vec::from_iter(it.prefab().entities.iter().map(|it| it.at));
    assert_eq!(
        (&*designer.prefab().rows.0[1], places(&designer)),
        ("#.##...##.#", vec![(2, 2), (8, 2)])
    );
    designer.types(Key::Escape).clicks("Mirror top to bottom");
    assert_eq!(
        (&*designer.prefab().rows.0[7], places(&designer)),
        ("#.##...##.#", vec![(2, 6), (8, 6)])
    );
    designer.0.event(Event::Paste("#.#".into()));
    assert_eq!(designer.waits().flicks(&[(5, 3)]).prefab().rows.0[3], "#...#.#...#");
}

#[test]
fn a_prefab_is_painted_up_close_and_in_the_projects_art() {
    let mut designer = Designer::opens_the_library_of(Project::sample("descent").unwrap());
    let width = |it: &Designer| it.0.get_by_label("Prefab grid").rect().width();
    let sprites = |it: &Designer| {
        let vertices = it.0.output().shapes.iter().map(|it| match &it.shape {
            egui::Shape::Mesh(mesh) if mesh.texture_id != Default::default() => mesh.vertices.len(),
            _ => 0,
        });
        vertices.sum::<usize>() / 4
    };
    let (fitted, plain) = (width(designer.reads("door site")), sprites(&designer));
    designer.clicks("Zoom in").clicks("In art");
    assert!(width(&designer) > 1.4 * fitted && sprites(&designer) > plain + 100);
    assert_eq!(designer.clicks("Wall").flicks(&[(6, 4)]).prefab().rows.get(6, 4), Some('#'));
}

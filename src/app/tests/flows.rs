//! Drawing flows, and watching plans.

use crate::{
    EntityKind,
    level::{LinkDoor, Plan, Role},
    passes::{AnyPass, Flow},
};
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::designer::Designer;

impl Designer {
    fn flow(&self) -> &Flow {
        let flows = self.project().passes.iter().map(|node| &node.pass);
        flows
            .filter_map(|pass| if let AnyPass::Flow(flow) = pass { Some(flow) } else { None })
            .next()
            .unwrap()
    }

    fn links(&mut self, from: &str, to: Pos2) -> &mut Self {
        self.drags(self.middle_of(&format!("Link from {from}")), to)
    }

    fn starts_a_flow() -> Self {
        let mut designer = Self::opens("crypt");
        designer.presses(Modifiers::COMMAND, Key::N).clicks("Flow tab").clicks("Start a flow");
        designer
    }
}

#[test]
fn a_flow_with_a_loop_and_a_lock_is_drawn_with_the_mouse_and_the_level_follows() {
    let mut designer = Designer::starts_a_flow();
    assert_eq!((designer.ids(), designer.rooms_in_view()), (vec!["flow", "layout"], 3));

    let canvas = designer.0.get_by_label("Flow canvas").rect();
    designer.links("hall", canvas.left_center() + vec2(40.0, 0.0)).enters("Room name", "store");
    let entrance = designer.middle_of("Room entrance");
    designer.links("store", entrance);
    assert_eq!((designer.flow().outline().loops(), designer.rooms_in_view()), (1, 4));

    designer.clicks("Link hall to goal").clicks("Lock").reads("No room holds the “key”");
    designer
        .clicks("Room store")
        .clicks("Put something in")
        .clicks("Key")
        .reads("nobody gets stuck");
    let (map, rooms) = (designer.map(), designer.session().preview.analysis().unwrap().rooms());
    let key = map.of_kind(EntityKind::Key).next().unwrap().cell;
    assert_eq!(
        (Plan::room_name(map.tags(key)), map.of_kind(EntityKind::Lock).count()),
        (Some("store"), 1)
    );
    assert_eq!(designer.selected_region(), rooms.region_at(key));

    designer.types(Key::Delete);
    assert_eq!((designer.flow().nodes.len(), designer.flow().links.len()), (3, 2));
    designer.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.flow().nodes.len(), 4);
}

#[test]
fn dragging_a_room_changes_the_picture_and_not_the_level() {
    let mut designer = Designer::starts_a_flow();
    let apart = |it: &Designer| it.middle_of("Room hall") - it.middle_of("Room entrance");
    let (level, from, before) =
        (designer.map().clone(), designer.middle_of("Room hall"), apart(&designer));
    designer.drags(from, from + vec2(60.0, 0.0));
    assert!((apart(&designer) - before - vec2(60.0, 0.0)).length() < 3.0);
    assert!(*designer.map() == level);
}

#[test]
fn a_room_that_is_selected_on_the_map_is_the_one_that_the_flow_deletes() {
    let mut designer = Designer::starts_a_flow();
    let exit = designer.map().exit().unwrap();
    designer.clicks("Map tab").taps(exit.x, exit.y).clicks("Flow tab").clicks("Delete");
    assert!(designer.flow().nodes.iter().map(|node| &node.name).eq(["entrance", "hall"]));
    designer.reads("No room holds the exit");
}

#[test]
fn a_flow_is_made_from_a_level() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Graph tab").clicks("Make a flow from this level").reads("nobody gets stuck");
    assert_eq!(
        designer
            .flow()
            .links
            .iter()
            .filter(|link| link.door == LinkDoor::Entity(Role::Lock))
            .count(),
        2
    );
    assert_eq!(
        designer.rooms_in_view(),
        designer.flow().roll(&mut crate::random::Stream::new(0)).rooms.len()
    );
    assert!(designer.project().passes[2..].iter().all(|node| !node.enabled));
}

#[test]
fn stepping_shows_the_plan_grow_and_then_its_rooms() {
    let mut designer = Designer::opens("sanctum");
    designer.clicks("First frame").clicks("Show the plan");
    let mut sizes = Vec::new();
    while designer.map().walkable_cells().next().is_none() {
        assert!(designer.0.query_by_label("Plan").is_some());
        sizes.push(designer.map().plan().unwrap().rooms.len());
        designer.types(Key::ArrowRight);
    }
    assert!(sizes.len() > 6 && sizes.is_sorted() && sizes[0] == 2);
    assert!(designer.sees("Try “"));
}

#[test]
fn a_new_flow_takes_over_from_the_level_and_a_stray_delete_costs_no_pass() {
    let mut designer = Designer::opens("sanctum");
    let passes = designer.ids().len() + 2;
    designer.clicks("Flow tab").clicks("Start a flow");
    assert_eq!((designer.ids().len(), designer.rooms_in_view()), (passes, 3));
    designer.presses(Modifiers::NONE, Key::Delete);
    assert_eq!(designer.ids().len(), passes);
}

#[test]
fn adding_rooms_moves_neither_the_picture_nor_the_rooms_that_were_laid_out() {
    let mut designer = Designer::starts_a_flow();
    let places = |it: &Designer| {
        let rooms = it.map().laid_out().map(|room| room.prefab.bounds);
        (it.middle_of("Room hall"), Vec::from_iter(rooms))
    };
    let (card, rooms) = places(&designer);
    for _ in 0..5 {
        designer.clicks("Add a room");
    }
    let (same_card, more_rooms) = places(&designer);
    assert_eq!((same_card, more_rooms.len()), (card, 8));
    assert!(rooms.iter().all(|room| more_rooms.contains(room)));
}

#[test]
fn a_room_that_is_not_linked_yet_leaves_the_last_level_in_view() {
    let mut designer = Designer::starts_a_flow();
    designer.clicks("Link hall to goal").clicks("Delete").reads("in pieces");
    assert!(designer.texts().contains(&"The last level that worked".into()));
}

#[test]
fn the_graph_and_the_table_call_rooms_what_the_flow_does() {
    let texts = Designer::starts_a_flow().clicks("Graph tab").texts();
    assert!(texts.contains(&"hall".into()) && texts.iter().any(|text| text.ends_with(" hall")));
}

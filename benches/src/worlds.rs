//! Worlds of many levels.

use levelloom::Project;

use crate::{floors::note, meter::Meter};

/// Levels of 25 rooms, each with a lock before the next. With those of the world, each has over eight keys and items.
fn world(levels: usize) -> Project {
    let passes = r#"(pass: Accrete(count: 25, size: (4, 7), caves: 0.0)), (pass: StartAndExit()),
        (pass: LockAndKey(count: 4)), (pass: Spawner())"#;
    let level = |index| {
        let end =
            [(0, r#""start","#), (levels - 1, r#""exit","#)].into_iter().find(|it| it.0 == index);
        let holds = format!(
            r#"{} "key:k{index}", "treasure", "gem", "gem", "health_box""#,
            end.map_or("", |it| it.1)
        );
        format!(r#"(name: "l{index}", stack: "dungeon", holds: [{holds}]),"#)
    };
    // Each level has two below it, and each door's key lies in the level before it in the list.
    let link = |index: usize| {
        let (above, key) = ((index - 1) / 2, index - 1);
        format!(r#"(from: "l{above}", to: "l{index}", door: Lock, needs: "k{key}"),"#)
    };
    let (levels, links) =
        (String::from_iter((0..levels).map(level)), String::from_iter((1..levels).map(link)));
    let stack = format!(r#"(name: "dungeon", size: (80, 50), passes: [{passes}])"#);
    let world = format!("world: (levels: [{levels}], links: [{links}])");
    Project::from_ron(&format!("(format: 2, stacks: [{stack}], {world})")).unwrap()
}

fn generate(project: &Project) -> impl FnMut(u64) -> levelloom::Level {
    let mut project = project.clone();
    move |seed| {
        project.set_seed(seed);
        project.generate().unwrap()
    }
}

pub fn measure(meter: &mut Meter) {
    let (crypt, small) = (Project::sample("crypt").unwrap(), world(12));
    let example = generate(&small)(0);
    let rooms =
        example.regions().iter().filter(|it| it.kind() == levelloom::RegionKind::Room).count();
    let things =
        example.entities().iter().filter(|it| ["key", "item"].contains(&it.kind().name())).count();
    let name = format!("12 levels, {rooms} rooms and {things} keys and items, in crypts");
    let times = meter.pair(&name, generate(&small), generate(&crypt));
    note(meter, &name, times, 200.0);
    let times = meter.pair("saga", generate(&Project::sample("saga").unwrap()), generate(&crypt));
    note(meter, "a whole saga, in crypts", times, 200.0);
    let times = meter.pair("ten times the levels", generate(&world(120)), generate(&small));
    note(meter, "120 levels against 12", times, 15.0);
    #[cfg(feature = "window")]
    {
        let mut level = small;
        level.set_level("l5").unwrap();
        note(
            meter,
            "an edit to one level, in frames",
            [crate::window::time_to_show_a_change(&level, 41), 1.0 / 60.0],
            3.0,
        );
    }
}

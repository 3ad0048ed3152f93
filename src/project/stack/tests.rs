use crate::{Project, engine::Generator, level::EntityKind, params::Property};

fn project(settings: &str, passes: &str) -> Project {
    read(settings, passes).unwrap()
}

fn read(settings: &str, passes: &str) -> Result<Project, String> {
    let base = "(pass: Rooms(count: 6)), (pass: Corridors), (pass: StartAndExit)";
    let text = format!("(format: 2, size: (60, 40), {settings} passes: [{base},\n{passes}])");
    Project::from_ron(&text).map_err(|error| error.to_string())
}

fn items(project: &Project) -> Vec<(u32, u32)> {
    let level = project.generate().unwrap();
    let items = level.entities().iter().filter(|it| it.kind() == EntityKind::Item);
    items.map(|item| item.position()).collect()
}

const LOOT: &str =
    r#"(id: "loot", pass: Sprinkle(spacing: 0), bind: {"count": "wealth + 2 * depth"})"#;

#[test]
fn a_formula_follows_the_variables_and_the_depth() {
    let mut project = project(
        r#"floors: 6, variables: {"wealth": 4},"#,
        &LOOT.replace("bind", r#"when: "depth % 3 == 0", bind"#),
    );
    let counts = |project: &Project| {
        Vec::from_iter((1..=6).map(|depth| items(&Project { depth, ..project.clone() }).len()))
    };
    assert_eq!(counts(&project), [0, 0, 10, 0, 0, 16]);
    project.set_variable("wealth", "floors / 6").unwrap();
    assert_eq!(counts(&project), [0, 0, 7, 0, 0, 13]);
    project.set("loot.count", "2").unwrap();
    assert_eq!(counts(&project), [0, 0, 2, 0, 0, 2]);
    assert_eq!(Project::from_ron(&project.text()).unwrap(), project);
}

#[test]
fn a_bad_value_for_a_variable_changes_nothing() {
    let mut project = project(r#"variables: {"wealth": 4, "liquid": "'water'"},"#, LOOT);
    let before = project.clone();
    let refusal = |name, value| project.set_variable(name, value).unwrap_err().to_string();
    let [name, value] = [("welth", "1"), ("wealth", "lots")].map({
        let mut refusal = refusal;
        move |it| refusal(it.0, it.1)
    });
    assert!(name.contains("the nearest is `wealth`") && value.contains("unknown variable `lots`"));
    assert_eq!(project, before);
    project.set_variable("liquid", "lava").unwrap();
    assert_eq!(project.variables["liquid"], Property::from("'lava'"));
}

#[test]
fn grouping_passes_or_sharing_the_group_leaves_the_level_as_it_is() {
    let wealth = r#"variables: {"wealth": 4},"#;
    let plain = items(&project(wealth, LOOT));
    let grouped =
        project("", &format!("(pass: Group({wealth} passes: [(pass: Group(passes: [{LOOT}]))]))"));
    let shared = format!(r#"groups: [(name: "hoard", {wealth} passes: [{LOOT}])],"#);
    assert_eq!(items(&grouped), plain);
    assert_eq!(items(&project(&shared, r#"(pass: Group(uses: "hoard"))"#)), plain);
}

#[test]
fn a_group_in_a_shared_file_is_used_twice_with_other_values_and_masks() {
    let shared = format!(
        r#"(format: 2, groups: [(name: "hoard", variables: {{"wealth": 1}}, passes: [{LOOT}])])"#
    );
    let text = r#"(format: 2, size: (40, 20), include: ["shared.ron"], passes: [(pass: Fill), (pass: StartAndExit),
        (id: "west", pass: Group(uses: "hoard"), only_in: Rect(size: (20, 20))),
        (id: "east", pass: Group(uses: "hoard", variables: {"wealth": 7}), only_in: Rect(at: (20, 0))),
        (id: "off", pass: Group(uses: "hoard"), enabled: false),
        (id: "deep", pass: Group(uses: "hoard"), depths: 2)])"#;
    let project =
        Project::from_files([("my.ron", text.into()), ("shared.ron", shared.into())]).unwrap();
    let (west, east): (Vec<_>, Vec<_>) = items(&project).into_iter().partition(|&(x, _)| x < 20);
    assert_eq!((west.len(), east.len()), (3, 9));
    assert_eq!(project.stack().index_of("east.loot"), Some(5));

    let mut pasted =
        Project { passes: project.passes[..2].into(), include: Vec::new(), ..project.clone() };
    pasted.paste(&super::Address::in_stack(2), &project.excerpt(4)).unwrap();
    assert_eq!(items(&pasted).len(), 9);
}

#[test]
fn an_edit_to_a_variable_reruns_only_the_passes_from_the_first_that_it_affects() {
    let (mut project, mut generator) =
        (project(r#"variables: {"wealth": 4},"#, LOOT), Generator::plain());
    let before = generator.run(&project).stages;
    project.set_variable("wealth", "5").unwrap();
    let after = generator.run(&project).stages;
    let is_reused = before.iter().zip(&after).map(|(a, b)| std::sync::Arc::ptr_eq(a, b));
    assert_eq!(Vec::from_iter(is_reused), [true, true, true, false]);
}

#[test]
fn check_names_a_bad_formula_with_its_place_and_its_floor() {
    let nested = format!("(pass: Group(passes: [{LOOT}]))");
    let cases = [
        (
            r#"variables: {"welth": 4},"#,
            &*nested,
            ":2:80: loot.bind: count: unknown variable `wealth`; the nearest is `welth`",
        ),
        (
            r#"floors: 9, variables: {"wealth": "10 - 3 * depth * (depth > 7) - 2 * depth"},"#,
            LOOT,
            "loot.bind: on floor 8, count: `wealth + 2 * depth` gives -14, but it must be from 0",
        ),
        (r#"variables: {"a": "b", "b": "a"},"#, "", "`a` needs `b` needs `a`"),
        (
            "",
            r#"(pass: Border, when: "depth")"#,
            "border.when: `depth` gives 1, and not true or false",
        ),
        ("", r#"(pass: Border, bind: {"widht": 1})"#, "the nearest is `width`"),
        ("", r#"(pass: Spread, bind: {"table[9].patches": 1})"#, "`table` has 4 items"),
        ("", r#"(pass: Lakes, bind: {"tile": "'lavva'"})"#, "the nearest is `lava`"),
        (
            r#"groups: [(name: "a", passes: [(pass: Group(uses: "a"))])],"#,
            r#"(pass: Group(uses: "a"))"#,
            "`a` uses itself",
        ),
        (
            r#"groups: [(name: "ab", passes: [])],"#,
            r#"(pass: Group(uses: "ac"))"#,
            "the nearest is `ab`",
        ),
        (
            r#"groups: [(name: "a", variables: {"size": 1})],"#,
            r#"(pass: Group(uses: "a", variables: {"sise": 2}))"#,
            "the nearest is `size`",
        ),
        (
            "",
            r#"(pass: Group(passes: [(id: "x", pass: Border), (id: "x", pass: Border)]))"#,
            "duplicate id `x`",
        ),
    ];
    for (settings, passes, cause) in cases {
        let message = read(settings, passes).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn groups_that_multiply_meet_the_limit_on_passes() {
    let group = |n: u32| {
        format!(
            r#"(name: "g{n}", passes: [(pass: Group(uses: "g{0}")), (pass: Group(uses: "g{0}"))]),"#,
            n + 1
        )
    };
    let groups = format!(
        r#"groups: [{} (name: "g60", passes: [])],"#,
        String::from_iter((0..60).map(group))
    );
    assert!(
        read(&groups, r#"(pass: Group(uses: "g0"))"#)
            .unwrap_err()
            .contains("the limit is 256 passes")
    );
}

#[test]
fn the_examples_in_the_manual_work() {
    let page = include_str!("../../../docs/formulas.md").replace("\r\n", "\n");
    let examples = page.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next());
    let on_floor_3 = |text| items(&Project { depth: 3, ..Project::from_ron(text).unwrap() }).len();
    assert_eq!(Vec::from_iter(examples.map(on_floor_3)), [10, 12]);
}

use crate::{
    CustomPass, ErrorKind, GenerateOptions, PassContext, PassInfo, Project, project::ProjectText,
    register_pass,
};

type Run = fn(&mut PassContext) -> Result<(), String>;

struct Scripted(PassInfo, Run);

impl CustomPass for Scripted {
    fn info(&self) -> PassInfo {
        self.0.clone()
    }

    fn run(&self, cx: &mut PassContext) -> Result<(), String> {
        self.1(cx)
    }
}

/// The tests share one registry, so each registers a name of its own.
fn register(name: &str, run: Run) {
    let info = PassInfo::new(name, "").setting("count", 3).setting("share", 0.5);
    let info = info.setting("tile", "floor").setting("loud", false);
    register_pass(Scripted(info.writes_field("heat").gives_tag("den"), run));
}

fn project(size: &str, passes: &str) -> Result<Project, crate::Error> {
    Project::from_ron(&format!("(size: ({size}), passes: [{passes}])"))
}

fn drawn(size: &str, passes: &str) -> String {
    project(size, passes).unwrap().generate().unwrap().to_string()
}

#[test]
fn a_pass_reads_its_settings_and_obeys_its_mask_and_the_edge() {
    register("row", |cx| {
        assert_eq!((cx.number("share"), cx.flag("loud")), (2.0, false));
        (0..cx.whole("count") as u32).try_for_each(|x| cx.set_tile(x, 0, cx.text("tile")))
    });
    let row =
        |more: &str| format!(r#"pass: Custom(name: "row", settings: {{"share": 2, {more}}})"#);
    assert_eq!(drawn("5, 1", &format!("({})", row(""))), "...##\n");
    let masked = format!("({}, only_in: Rect(at: (2, 0), size: (9, 1)))", row(r#""count": 99"#));
    assert_eq!(drawn("5, 1", &masked), "##...\n");
}

#[test]
fn each_use_has_its_own_stream_which_other_passes_do_not_shift() {
    register("noise", |cx| {
        let bits = cx.random_bits();
        (0..64).filter(|x| bits >> x & 1 == 1).try_for_each(|x| cx.set_tile(x, 0, "floor"))
    });
    let noise = |id: &str| format!(r#"(id: "{id}", pass: Custom(name: "noise"))"#);
    let after_others = format!(r#"(pass: Scatter), (pass: Fill(tile: "wall")), {}"#, noise("a"));
    assert_eq!(drawn("64, 1", &noise("a")), drawn("64, 1", &after_others));
    assert_ne!(drawn("64, 1", &noise("a")), drawn("64, 1", &noise("b")));
}

#[test]
fn rooms_entities_fields_and_frames_reach_the_level_and_later_passes() {
    register("den", |cx| {
        cx.add_room((0..9).map(|x| (x, 0)), "den");
        cx.frame("Dig");
        let placed = [(0, "start"), (4, "exit"), (1, "gem"), (1, "gem"), (7, "gem"), (2, "start")];
        let placed = placed.map(|(x, name)| cx.place(x, 0, name).unwrap());
        assert_eq!(placed, [true, true, true, false, false, true]);
        let [(room, cells)] = &cx.regions()[..] else { panic!("there is one room") };
        assert_eq!((room.tags(), cells.len()), (&["den".to_owned()][..], 5));
        cx.set_field("heat", |x, _| x as f32)
    });
    let walled = r#"(pass: Fill(tile: "wall"), only_in: Field(field: "heat", range: 3))"#;
    let project = project("5, 1", &format!(r#"(id: "den", pass: Custom(name: "den")), {walled}"#));
    let level = project.unwrap().generate_with(&GenerateOptions::default().with_frames()).unwrap();
    assert_eq!(level.to_string(), ".$@#>\n");
    let first = level.frames().next().unwrap();
    assert_eq!((first.pass(), first.caption()), ("den", "Dig"));
    assert_eq!(first.level().to_string(), ".....\n");
}

#[test]
fn an_error_is_a_shortfall_and_a_panic_is_blamed_on_the_game() {
    register("lava", |cx| cx.set_tile(0, 0, "flor"));
    register("nan", |cx| cx.set_field("heat", |_, _| f32::NAN));
    register("buggy", |cx| Err(cx.number("size").to_string()));
    let generate =
        |name| project("1, 1", &format!(r#"(pass: Custom(name: "{name}"))"#))?.generate();
    for (name, warning) in [("lava", "the nearest is `floor`"), ("nan", "would be NaN at (0, 0)")] {
        let warnings = generate(name).unwrap().warnings().concat();
        assert!(warnings.contains(warning), "{warnings}");
    }
    let bug = generate("buggy").unwrap_err().to_string();
    assert!(
        bug.ends_with("the game's pass panicked: its `info` declares no setting `size`"),
        "{bug}"
    );
}

#[test]
fn a_wrong_setting_is_refused_with_its_place() {
    register("strict", |_| Ok(()));
    for (settings, fault) in [
        (r#""cuont": 1"#, "the nearest is `count`"),
        (r#""count": 1.5"#, "project:1:65: strict.settings: `count` is a whole number"),
        (r#""loud": "yes""#, "`loud` is true or false"),
    ] {
        let pass = format!(r#"(pass: Custom(name: "strict", settings: {{{settings}}}))"#);
        let error = project("1, 1", &pass).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn an_unregistered_pass_is_an_error_and_survives_a_save() {
    let pass = r#"Custom(name: "moat", settings: {"deep": true, "tile": "a\"b", "width": 2.5})"#;
    let source = ProjectText::new("my.ron", &format!("(passes: [(pass: {pass})])"));
    let error = source.load().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert!(error.to_string().starts_with("my.ron:1:31: moat.name: "), "{error}");
    assert!(error.to_string().contains("`moat`"), "{error}");
    let opened = source.open().unwrap();
    assert_eq!(ProjectText::new("saved", &opened.text()).open().unwrap(), opened);
    assert!(opened.text().contains(r#""width": 2.5"#));
}

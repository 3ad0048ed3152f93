//! What the fuzzers ask of each reader: an error, or something that works.

use std::{fs, path::Path, sync::LazyLock};

use crate::{
    Project, art::Picture, engine::Generator, export::Options, passes::AnyPass,
    project::ProjectText,
};
use tempfile::TempDir;

/// Levels are kept this small, so that the time goes to the readers.
const LONGEST_SIDE: u32 = 24;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn generate(mut project: Project) {
    project.size = (project.size.0.min(LONGEST_SIDE), project.size.1.min(LONGEST_SIDE));
    project.attempts = 1;
    let outcome = Generator::plain().run(&project);
    let level = &outcome.analysis;
    assert_eq!(level.zones().of_region.len(), level.rooms().regions.len());
    let has_met_bound = level.verdict().never_stuck.is_none();
    assert!(level.fault.is_some() || level.route().is_some() || has_met_bound);
}

fn generate_if_valid(text: &str) {
    Project::from_ron(text).into_iter().for_each(generate);
}

/// A project that opens must be the same once it is saved and opened again.
pub fn project(text: &str) {
    let source = |text: &str| ProjectText::new("project", text).within(FOLDER.path());
    _ = source(text).shared();
    let Ok(project) = source(text).open() else { return };
    let saved = project.text_with_comments_of(text);
    assert!(source(&saved).open().unwrap() == project, "it was saved as {saved}");
    if source(text).check().is_ok() {
        generate(project);
    }
}

/// The rule of a `Life` pass.
pub fn life_rule(rule: &str) {
    generate_if_valid(&format!("(passes: [(pass: Scatter), (pass: Life(rule: {rule:?}))])"));
}

/// A chunk and then templates, with blank lines between them.
pub fn templates(text: &str) {
    let mut drawings = text
        .split("\n\n")
        .map(|rows| format!("(name: \"drawn\", rows: {:?}),", Vec::from_iter(rows.lines())));
    let (chunk, templates) = (drawings.next().unwrap_or_default(), String::from_iter(drawings));
    let points = r#"(glyph: '1', spawns: TileOrChunk(chunks: ["drawn"])), (glyph: '?', spawns: Maybe),
        (glyph: 'H', spawns: Fixed(tile: "ladder")), (glyph: '$', spawns: Item), (glyph: 'e', spawns: Enemy)"#;
    let pass = format!(
        "TemplateGrid(rooms: (2, 2), spawn_points: [{points}], chunks: [{chunk}], templates: [{templates}])"
    );
    for moves in ["Four", "Platformer"] {
        generate_if_valid(&format!("(moves: {moves}, passes: [(pass: {pass})])"));
    }
}

/// A tileset of the kind that a file's name says, whose image may be `set.png`. A level in it must export.
pub fn tileset(name: &str, text: &str) {
    let folder = FOLDER.path();
    if !folder.join("set.png").exists() {
        Picture { size: (64, 64), pixels: vec![[200; 4]; 64 * 64] }
            .encode(&mut fs::File::create(folder.join("set.png")).unwrap())
            .unwrap();
    }
    fs::write(folder.join(name), text).unwrap();
    let stack = "(size: (9, 7), passes: [(pass: Scatter), (pass: Connect), (pass: StartAndExit)])";
    let mut project = Project::from_ron(stack).unwrap();
    let Ok(level) = project.use_tileset(name, folder).and_then(|()| project.generate()) else {
        return;
    };
    let options = Options { cell_size: Some(5), embeds_tileset: true, ..Options::default() };
    for extension in ["png", "tmx", "tscn", "ldtk"] {
        let path = folder.join("level").with_extension(extension);
        _ = level.export_with(&path, &options).map(|()| fs::remove_file(path));
    }
}

/// A map of the kind that a file's name says.
pub fn import(name: impl AsRef<Path>, bytes: &[u8]) {
    let path = FOLDER.path().join(name);
    fs::write(&path, bytes).unwrap();
    let Ok(project) = Project::importing(&path) else { return };
    if let AnyPass::Import(import) = &project.passes[0].pass {
        let tiles = project.tile_set();
        let map = import.interpret(&tiles).unwrap().map;
        map.picture(&map.scenery.load(), 16, |_| [0; 4]);
    }
    generate(project);
}

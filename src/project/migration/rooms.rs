//! In format 1, chunks had lists of their own, each TemplateGrid held its templates, chunks and spawn
//! points, and a stamp was drawn inside its element. Now all that is drawn is in `prefabs`.

use std::collections::{BTreeMap, BTreeSet};

use super::passes;
use crate::{
    params::{Brackets, Tree, ron_text, words},
    passes::{SharedFile, TEMPLATES_TEXT},
};

/// The prefabs that a file gains.
struct Moved {
    prefabs: Vec<Tree>,
    /// The names that a further one cannot have.
    names: BTreeSet<String>,
    /// The name of each of the file's tiles, by its glyph.
    tiles: BTreeMap<char, String>,
}

/// Updates a project or a shared file.
pub fn update(file: &mut Tree) {
    let own = items(file, "prefabs").map(|prefab| text_of(prefab, "name", "room"));
    let built_in = SharedFile::built_in().prefabs.iter().map(|prefab| prefab.name.clone());
    let tile = |tile| Some((glyph_of(tile)?, text_of(tile, "name", "tile")));
    let tiles = [('#', "wall".into()), ('.', "floor".into())].into_iter();
    let tiles = tiles.chain(items(file, "tiles").filter_map(tile)).collect();
    let mut moved = Moved { prefabs: Vec::new(), names: own.chain(built_in).collect(), tiles };

    let of_file = moved.add(take(file, "chunks").unwrap_or_default(), "Chunk");
    let file_points = Vec::from_iter(items(file, "spawn_points").cloned());
    rename_chunks(file.items_mut("spawn_points"), &of_file);
    for prefab in file.items_mut("prefabs") {
        let mut chunks = take(prefab, "chunks").unwrap_or_default();
        let points = Vec::from_iter(items(prefab, "spawn_points").cloned());
        chunks.iter_mut().for_each(|chunk| give_points(chunk, &points));
        let own = moved.add(chunks, "Chunk");
        // The file's spawn points drew the prefab's own chunks too, if those had a name that they list.
        for point in file_points.iter().filter(|point| draws_any(point, &own)) {
            if points.iter().all(|other| glyph_of(other) != glyph_of(point)) {
                prefab.push("spawn_points", point.clone());
            }
        }
        rename_chunks(prefab.items_mut("spawn_points"), &[&of_file[..], &own].concat());
    }
    moved.add_templates(file);
    moved.add_stamps(file);
    moved.prefabs.into_iter().for_each(|prefab| file.push("prefabs", prefab));
}

impl Moved {
    /// Makes prefabs of some drawings, and returns the old and the new name of each.
    fn add(&mut self, drawings: Vec<Tree>, kind: &str) -> Vec<(String, String)> {
        let mut names = Vec::new();
        for mut drawing in drawings {
            let old = text_of(&drawing, "name", &kind.to_lowercase());
            let new = words::unused(&old, |name| self.names.contains(name));
            drawing.word.clear();
            drawing.rename("mirror", "flip");
            drawing.set("kind", Tree::snippet(kind));
            if new != old || drawing.field("name").is_none() {
                drawing.set("name", quoted(&new));
            }
            self.prefabs.push(drawing);
            self.names.insert(new.clone());
            names.push((old, new));
        }
        names
    }

    /// A spawn point that is always a glyph's tile, for each of the `glyphs` that is a tile's and has none
    /// among `points`. It keeps a later spawn point from taking the glyph.
    fn pin_tiles(&self, points: &mut Vec<Tree>, glyphs: impl Iterator<Item = char>) {
        for (glyph, tile) in glyphs.filter_map(|glyph| self.tiles.get_key_value(&glyph)) {
            if points.iter().all(|point| glyph_of(point) != Some(*glyph)) {
                let (glyph, tile) = (ron_text::write(glyph), ron_text::write(tile));
                points
                    .push(Tree::snippet(&format!("(glyph: {glyph}, spawns: Fixed(tile: {tile}))")));
            }
        }
    }

    fn add_templates(&mut self, project: &mut Tree) {
        let count = passes(project, "TemplateGrid").count();
        if count == 0 {
            return;
        }
        let built_in = Tree::snippet(TEMPLATES_TEXT);
        let of_kind = |kind| {
            let is_of_kind = |it: &&Tree| it.field("kind").is_some_and(|own| own.name() == kind);
            Vec::from_iter(items(&built_in, "prefabs").filter(is_of_kind).cloned())
        };
        let usual_points = Vec::from_iter(items(&built_in, "spawn_points").cloned());
        let project_glyphs = Vec::from_iter(items(project, "spawn_points").filter_map(glyph_of));
        // The built-in templates now take the project's spawn points and chunks.
        let would_change = !project_glyphs.is_empty() || !self.prefabs.is_empty();
        let has_own = |pass: &mut Tree| {
            ["spawn_points", "chunks", "templates"].iter().any(|it| pass.field(it).is_some())
        };
        if !would_change && !passes(project, "TemplateGrid").any(has_own) {
            return;
        }
        // If nothing else is drawn, the project's spawn points can be the pass's.
        let is_alone = count == 1 && !would_change && items(project, "prefabs").next().is_none();
        let mut project_points = Vec::new();
        for (number, pass) in (1..).zip(passes(project, "TemplateGrid")) {
            let mut points = take(pass, "spawn_points").unwrap_or_else(|| usual_points.clone());
            let (chunks, templates) = (take(pass, "chunks"), take(pass, "templates"));
            if is_alone {
                if chunks.is_none() || templates.is_none() {
                    self.pin_tiles(&mut points, usual_points.iter().filter_map(glyph_of));
                }
                rename_chunks(&mut points, &self.add(chunks.unwrap_or_default(), "Chunk"));
                self.add(templates.unwrap_or_default(), "Template");
                project_points = points;
                continue;
            }
            self.pin_tiles(&mut points, project_glyphs.iter().copied());
            let mut chunks = chunks.unwrap_or_else(|| of_kind("Chunk"));
            chunks.iter_mut().for_each(|chunk| give_points(chunk, &points));
            rename_chunks(&mut points, &self.add(chunks, "Chunk"));
            let tag = quoted(&format!("templates_{number}"));
            let mut templates = templates.unwrap_or_else(|| of_kind("Template"));
            for template in &mut templates {
                points.iter().for_each(|point| template.push("spawn_points", point.clone()));
                template.push("tags", tag.clone());
            }
            self.add(templates, "Template");
            pass.set("templates", tag);
        }
        project_points.into_iter().for_each(|point| project.push("spawn_points", point));
    }

    fn add_stamps(&mut self, file: &mut Tree) {
        let file_glyphs = Vec::from_iter(items(file, "spawn_points").filter_map(glyph_of));
        let mut points = vec![Tree::snippet("(glyph: '*', spawns: Held)")];
        self.pin_tiles(&mut points, file_glyphs.into_iter());
        for element in file.items_mut("elements") {
            let name = quoted(&format!("{}_stamp", text_of(element, "name", "my_element")));
            let contents = element.items_mut("roles").flat_map(|role| role.items_mut("contents"));
            for content in contents {
                let Some(rows) = take(content, "stamp") else { continue };
                let mut chunk = Tree::snippet("(flip: false, rows: [])");
                rows.into_iter().for_each(|row| chunk.push("rows", row));
                if glyphs_in(&chunk).iter().any(|&glyph| glyph != ' ') {
                    chunk.set("name", name.clone());
                    give_points(&mut chunk, &points);
                    content.set("stamp", quoted(&self.add(vec![chunk], "Chunk")[0].1));
                }
            }
        }
    }
}

/// Gives a drawing, as its own, those of some spawn points that it uses.
fn give_points(drawing: &mut Tree, points: &[Tree]) {
    let used = glyphs_in(drawing);
    for point in points.iter().filter(|it| glyph_of(it).is_some_and(|glyph| used.contains(&glyph)))
    {
        drawing.push("spawn_points", point.clone());
    }
}

/// Whether a spawn point lists one of these chunks, by its old name.
fn draws_any(point: &Tree, names: &[(String, String)]) -> bool {
    let listed = point.field("spawns").into_iter().flat_map(|spawns| items(spawns, "chunks"));
    listed.filter_map(Tree::literal::<String>).any(|it| names.iter().any(|(old, _)| *old == it))
}

/// Replaces each old name in the spawn points' lists with the new names of all the chunks that had it.
fn rename_chunks<'a>(points: impl IntoIterator<Item = &'a mut Tree>, names: &[(String, String)]) {
    let lists =
        points.into_iter().filter_map(|point| point.field_mut("spawns")?.field_mut("chunks"));
    for list in lists {
        for item in std::mem::take(&mut list.inner) {
            let is_it =
                |(old, _): &&(String, String)| item.literal::<String>().as_ref() == Some(old);
            let new = Vec::from_iter(names.iter().filter(is_it).map(|(_, new)| quoted(new)));
            list.inner.extend(if new.is_empty() { vec![item] } else { new });
        }
    }
}

/// Removes a list and returns its items. What is no list is left for the reader to report.
fn take(owner: &mut Tree, key: &str) -> Option<Vec<Tree>> {
    owner.field(key).filter(|list| list.brackets == Some(Brackets::Square))?;
    Some(owner.remove(key)?.inner)
}

fn items<'a>(owner: &'a Tree, key: &str) -> impl Iterator<Item = &'a Tree> + use<'a> {
    owner.field(key).into_iter().flat_map(|list| &list.inner)
}

fn text_of(owner: &Tree, key: &str, default: &str) -> String {
    owner.field(key).and_then(Tree::literal).unwrap_or_else(|| default.into())
}

fn glyph_of(owner: &Tree) -> Option<char> {
    owner.field("glyph").map_or(Some('?'), Tree::literal)
}

fn glyphs_in(drawing: &Tree) -> BTreeSet<char> {
    let rows = items(drawing, "rows").filter_map(Tree::literal::<String>);
    rows.flat_map(|row| Vec::from_iter(row.chars())).collect()
}

fn quoted(text: &str) -> Tree {
    Tree::snippet(&ron_text::write(text))
}

#[test]
fn each_drawing_of_format_1_keeps_its_own_glyphs_and_chunks() {
    use crate::Project;

    // `1` and "heap" mean one thing to the pass, and another to the project. To the stamp, `1` is a tile.
    let text = r######"(size: (8, 9), tiles: [(name: "ice", glyph: '1'), (name: "mud", glyph: '*')],
        spawn_points: [(glyph: '1', spawns: TileOrChunk(chunks: ["heap"], chunk_chance: 1.0))],
        chunks: [(name: "heap", rows: ["##"])],
        elements: [(name: "rim", roles: [(contents: [(what: "gem", stamp: ["1*"])])])],
        passes: [
            (pass: TemplateGrid(rooms: (1, 1),
                spawn_points: [(glyph: '1', spawns: TileOrChunk(chunks: ["heap"], chunk_chance: 1.0))],
                chunks: [Chunk(name: "heap", mirror: false, rows: ["*#"])],
                templates: [(mirror: false, rows: ["1.....", "......", "......", "......", "......"])])),
            (pass: Element(name: "rim")),
        ])"######;
    let old = Project::from_ron(text).unwrap();
    for project in [Project::from_ron(&old.text()).unwrap(), old] {
        let level = project.generate().unwrap().to_string();
        assert!(level.contains("\n#*#") && level.contains("1$"), "{level}");
    }
}

#[test]
fn a_spawn_point_of_the_project_still_draws_a_prefabs_own_chunk() {
    let text = r######"(size: (20, 20),
        spawn_points: [(glyph: '1', spawns: TileOrChunk(chunks: ["heap"], chunk_chance: 1.0))],
        chunks: [(name: "heap", weight: 0.0001, rows: ["."])],
        prefabs: [(rows: ["#####", "#.1.#", "#...#", "#####"], chunks: [(name: "heap", rows: ["$"])])],
        passes: [(pass: Flow(nodes: [(name: "only", holds: ["start", "exit"])])), (pass: Layout())])"######;
    let level = crate::Project::from_ron(text).unwrap().generate().unwrap().to_string();
    assert!(level.contains('$'), "{level}");
}

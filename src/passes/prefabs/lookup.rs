//! Looks up prefabs: first in the project and its shared files, and then among the built-in ones.

use std::sync::LazyLock;

use super::{GlyphLegend, Prefab, PrefabKind, SpawnPoint, data::SITE_GLYPH};
use crate::{
    level::{Tile, TileSet},
    params::ron_text,
    passes::{Library, SharedFile},
};

/// The text of the built-in templates.
pub const TEMPLATES_TEXT: &str = include_str!("templates.ron");

/// The spawn points that every prefab may use without defining them.
static STANDARD_POINTS: LazyLock<Vec<SpawnPoint>> = LazyLock::new(|| {
    let text = r#"[
        (glyph: '+', spawns: DoorSite()),
        (glyph: '*', spawns: Held()),
        (glyph: '@', spawns: Held(what: "start")),
        (glyph: '>', spawns: Held(what: "exit")),
        (glyph: '$', spawns: Item(chance: 1.0)),
        (glyph: 'e', spawns: Enemy(chance: 0.5)),
        (glyph: '?', spawns: Maybe(chance: 0.5)),
    ]"#;
    ron_text::read(text).expect("the standard spawn points are valid")
});

static FROM_ABOVE: LazyLock<SharedFile> = LazyLock::new(|| {
    ron_text::read(include_str!("from_above.ron")).expect("the built-in prefabs are valid")
});

static FROM_THE_SIDE: LazyLock<SharedFile> = LazyLock::new(|| {
    ron_text::read(include_str!("from_the_side.ron")).expect("the built-in prefabs are valid")
});

static TEMPLATES: LazyLock<SharedFile> =
    LazyLock::new(|| ron_text::read(TEMPLATES_TEXT).expect("the built-in templates are valid"));

/// The project or the shared file that a prefab is in, which says what its glyphs mean.
#[derive(Clone, Copy, Default)]
pub struct Home<'a> {
    pub spawn_points: &'a [SpawnPoint],
    /// Spawn points that override the home's own. With them a project gives the built-in templates
    /// its own look.
    pub overrides: &'a [SpawnPoint],
    /// The prefabs in which this home's spawn points look for their chunks first.
    pub prefabs: &'a [Prefab],
    /// A shared file's tiles, or `None` for the project.
    pub shared_tiles: Option<&'a [Tile]>,
}

impl<'a> Home<'a> {
    pub fn of_file(file: &'a SharedFile) -> Self {
        let SharedFile { spawn_points, prefabs, tiles, .. } = file;
        Self { spawn_points, overrides: &[], prefabs, shared_tiles: Some(tiles) }
    }

    fn housing(self, prefabs: &'a [Prefab]) -> impl Iterator<Item = HomedPrefab<'a>> {
        prefabs.iter().map(move |prefab| HomedPrefab { prefab, home: self })
    }
}

/// A prefab, and where it is defined.
#[derive(Clone, Copy)]
pub struct HomedPrefab<'a> {
    pub prefab: &'a Prefab,
    pub home: Home<'a>,
}

impl<'a> HomedPrefab<'a> {
    pub fn all_in(file: &'a SharedFile) -> impl Iterator<Item = Self> {
        Home::of_file(file).housing(&file.prefabs)
    }

    /// The spawn points that apply to the prefab. A later one overrides an earlier one with the
    /// same glyph.
    pub fn spawn_points(self) -> impl DoubleEndedIterator<Item = &'a SpawnPoint> {
        self.home.spawn_points.iter().chain(self.home.overrides).chain(&self.prefab.spawn_points)
    }

    /// What the prefab's glyphs mean.
    pub fn legend(self, tiles: &TileSet) -> GlyphLegend<'a> {
        let mut legend = GlyphLegend::of_tiles(tiles, self.home);
        // A shared file cannot know the project's tiles, so those tiles never override a standard
        // glyph in its prefabs.
        let applies = |point: &&SpawnPoint| {
            self.home.shared_tiles.is_some()
                || (point.glyph.0 == SITE_GLYPH && self.prefab.kind == PrefabKind::Room)
                || tiles.with_glyph(point.glyph.0).is_none()
        };
        legend.add_points(STANDARD_POINTS.iter().filter(applies), tiles);
        legend.add_tiles(self.home.shared_tiles.unwrap_or_default(), tiles);
        legend.add_points(self.spawn_points(), tiles);
        legend
    }
}

impl<'a> Library<'a> {
    /// The home of the project's own prefabs.
    pub fn home(self) -> Home<'a> {
        Home { spawn_points: self.spawn_points, prefabs: self.prefabs, ..Home::default() }
    }

    /// The prefabs of the project and of its shared files.
    pub fn own_prefabs(self) -> impl Iterator<Item = HomedPrefab<'a>> {
        self.home().housing(self.prefabs).chain(self.included().flat_map(HomedPrefab::all_in))
    }

    /// The file of the built-in rooms for the project's point of view.
    pub fn built_in_rooms(self) -> &'static SharedFile {
        if self.is_side_view { &FROM_THE_SIDE } else { &FROM_ABOVE }
    }

    /// The built-in templates and their chunks, which take the project's spawn points and chunks first.
    pub fn built_in_templates(self) -> impl Iterator<Item = HomedPrefab<'a>> {
        let home = Home {
            spawn_points: &TEMPLATES.spawn_points,
            overrides: self.spawn_points,
            ..self.home()
        };
        home.housing(&TEMPLATES.prefabs)
    }

    pub fn built_in_prefabs(self, kind: PrefabKind) -> impl Iterator<Item = HomedPrefab<'a>> {
        let file = if kind == PrefabKind::Furniture {
            SharedFile::furniture()
        } else {
            self.built_in_rooms()
        };
        let outdoors =
            (!self.is_side_view && kind == PrefabKind::Room).then_some(SharedFile::outdoors);
        let all = HomedPrefab::all_in(file)
            .chain(self.built_in_templates())
            .chain(HomedPrefab::all_in(SharedFile::built_in()))
            .chain(outdoors.into_iter().flat_map(|file| HomedPrefab::all_in(file())));
        all.filter(move |it| it.prefab.kind == kind)
    }

    /// The tags of the rooms that some group of furniture is for.
    pub fn room_uses(self) -> Vec<&'a str> {
        let mut uses = Vec::new();
        for tag in self.all_prefabs(PrefabKind::Furniture).flat_map(|group| &group.prefab.tags) {
            if !uses.contains(&tag.as_str()) {
                uses.push(tag);
            }
        }
        uses
    }

    /// The prefabs of one kind: the project's own, and then the built-in ones.
    pub fn all_prefabs(self, kind: PrefabKind) -> impl Iterator<Item = HomedPrefab<'a>> {
        self.own_prefabs()
            .filter(move |it| it.prefab.kind == kind)
            .chain(self.built_in_prefabs(kind))
    }

    /// The prefabs of a kind with a name or a tag: the project's own if it has any such, or else the
    /// built-in ones. With no name, they are all of the project's own, or else the built-in templates.
    /// A room that has a quota answers only to its own name.
    pub fn prefabs_for(self, kind: PrefabKind, wanted: &str) -> Vec<HomedPrefab<'a>> {
        let answers = |HomedPrefab { prefab, .. }: &HomedPrefab| match wanted {
            _ if prefab.kind != kind => false,
            "" => prefab.weight > 0.0 || kind == PrefabKind::Template,
            _ => prefab.answers_to(wanted),
        };
        let mut found = Vec::from_iter(self.own_prefabs().filter(answers));
        if found.is_empty() && (kind == PrefabKind::Template || !wanted.is_empty()) {
            found.extend(self.built_in_prefabs(kind).filter(answers));
        }
        found.retain(|it| {
            it.prefab.name == wanted
                || kind != PrefabKind::Room
                || !self.rations.has_prefab(it.prefab)
        });
        found
    }

    /// The chunks that the spawn points of a home can draw: its own, and then those of the built-in
    /// templates that have other names.
    pub fn chunks_for(self, home: Home<'a>) -> Vec<HomedPrefab<'a>> {
        let owner = if home.shared_tiles.is_some() { home } else { self.home() };
        let is_chunk = |it: &HomedPrefab| it.prefab.kind == PrefabKind::Chunk;
        let own = Vec::from_iter(owner.housing(home.prefabs).filter(is_chunk));
        let is_new = |it: &HomedPrefab| own.iter().all(|own| own.prefab.name != it.prefab.name);
        let built_in = self.built_in_templates().filter(is_chunk).filter(is_new).collect();
        [own, built_in].concat()
    }

    /// The chunk that a Map Element stamps. An element of a shared file is written for the level's
    /// tiles, so a shared chunk is read as one of the project's own.
    pub fn stamp(self, name: &str) -> Option<HomedPrefab<'a>> {
        let chunk = self.all_prefabs(PrefabKind::Chunk).find(|it| it.prefab.name == name)?;
        let home = if chunk.home.shared_tiles.is_some() { self.home() } else { chunk.home };
        Some(HomedPrefab { home, ..chunk })
    }

    /// Every tag and then every name by which a prefab of one kind can be asked for.
    pub fn prefab_names(self, kind: PrefabKind) -> Vec<&'a str> {
        let all = || self.all_prefabs(kind);
        let tags = all().filter(|it| it.prefab.weight > 0.0).flat_map(|it| &it.prefab.tags);
        let mut seen = std::collections::BTreeSet::new();
        let names = tags.chain(all().map(|entry| &entry.prefab.name)).map(String::as_str);
        names.filter(|&name| seen.insert(name)).collect()
    }

    /// The tiles of the shared files that the rooms with these names or tags are in.
    pub fn tiles_of_prefabs<'n>(self, wanted: impl IntoIterator<Item = &'n str>) -> Vec<Tile> {
        self.tiles_of(PrefabKind::Room, wanted)
    }

    /// The same for prefabs of any kind.
    pub fn tiles_of<'n>(
        self,
        kind: PrefabKind,
        wanted: impl IntoIterator<Item = &'n str>,
    ) -> Vec<Tile> {
        let wanted = std::collections::BTreeSet::from_iter(wanted);
        let entries = wanted.into_iter().flat_map(|wanted| self.prefabs_for(kind, wanted));
        let mut files = Vec::from_iter(entries.filter_map(|entry| entry.home.shared_tiles));
        files.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let mut tiles: Vec<&Tile> = Vec::new();
        for tile in files.into_iter().flatten() {
            if tiles.iter().all(|other| other.name != tile.name) {
                tiles.push(tile);
            }
        }
        tiles.into_iter().cloned().collect()
    }
}

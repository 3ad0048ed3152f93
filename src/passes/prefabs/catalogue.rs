//! Looks up prefabs: first in the project and its shared files, and then among the built-in ones.

use std::sync::LazyLock;

use super::data::{Prefab, SITE_GLYPH};
use crate::{
    level::{Tile, TileSet},
    params::{Problem, ron_text},
    passes::{Chunk, Library, SharedFile, SpawnPoint, spawn::Legend},
};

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

/// The project or the shared file that a prefab is in, which says what its glyphs mean.
#[derive(Clone, Copy, Default)]
pub struct Home<'a> {
    pub spawn_points: &'a [SpawnPoint],
    pub chunks: &'a [Chunk],
    /// A shared file's tiles, or `None` for the project.
    pub shared_tiles: Option<&'a [Tile]>,
}

impl<'a> Home<'a> {
    pub fn of_file(file: &'a SharedFile) -> Self {
        let SharedFile { spawn_points, chunks, tiles, .. } = file;
        Self { spawn_points, chunks, shared_tiles: Some(tiles) }
    }

    pub fn legend(self, tiles: &TileSet) -> Result<Legend<'a>, Problem> {
        let mut legend = Legend::of_tiles(tiles);
        // A shared file cannot know the project's tiles, so they never take a standard glyph from it.
        let applies = |point: &&SpawnPoint| {
            self.shared_tiles.is_some()
                || point.glyph.0 == SITE_GLYPH
                || tiles.with_glyph(point.glyph.0).is_none()
        };
        STANDARD_POINTS.iter().filter(applies).for_each(|point| legend.add_point(point, tiles));
        legend.add_tiles(self.shared_tiles.unwrap_or_default(), tiles);
        legend.add(self.spawn_points, self.chunks, tiles)?;
        Ok(legend)
    }
}

/// A prefab, and where it is defined.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub prefab: &'a Prefab,
    pub home: Home<'a>,
}

impl<'a> Entry<'a> {
    pub fn all_in(file: &'a SharedFile) -> impl Iterator<Item = Self> {
        file.prefabs.iter().map(|prefab| Self { prefab, home: Home::of_file(file) })
    }

    /// What the prefab's glyphs mean.
    pub fn legend(self, tiles: &TileSet) -> Result<Legend<'a>, Problem> {
        // The home's own mistakes are reported with their place when the project is checked.
        let mut legend = self.home.legend(tiles).map_err(|it| Problem::new([], it.message))?;
        legend.add(&self.prefab.spawn_points, &self.prefab.chunks, tiles)?;
        Ok(legend)
    }
}

impl<'a> Library<'a> {
    /// The home of the project's own prefabs.
    pub fn home(self) -> Home<'a> {
        Home { spawn_points: self.spawn_points, chunks: self.chunks, shared_tiles: None }
    }

    /// The prefabs of the project and of its shared files.
    pub fn own_prefabs(self) -> impl Iterator<Item = Entry<'a>> {
        let own = self.prefabs.iter().map(move |prefab| Entry { prefab, home: self.home() });
        own.chain(self.included().flat_map(Entry::all_in))
    }

    /// The built-in prefabs for the project's point of view.
    pub fn built_in_prefabs(self) -> &'static SharedFile {
        if self.is_side_view { &FROM_THE_SIDE } else { &FROM_ABOVE }
    }

    /// The project's own prefabs, and then the built-in ones.
    pub fn all_prefabs(self) -> impl Iterator<Item = Entry<'a>> {
        self.own_prefabs().chain(Entry::all_in(self.built_in_prefabs()))
    }

    /// The prefabs with a name or a tag: the project's own if it has any such, or else the built-in
    /// ones. With no name, they are all of the project's own.
    pub fn prefabs_for(self, wanted: &str) -> Vec<Entry<'a>> {
        let answers = |entry: &Entry| match wanted {
            "" => entry.prefab.weight > 0.0,
            _ => entry.prefab.answers_to(wanted),
        };
        match Vec::from_iter(self.own_prefabs().filter(answers)) {
            own if own.is_empty() && !wanted.is_empty() => {
                Entry::all_in(self.built_in_prefabs()).filter(answers).collect()
            }
            own => own,
        }
    }

    /// Every tag and then every name by which a prefab can be asked for.
    pub fn prefab_names(self) -> Vec<&'a str> {
        let all = || self.all_prefabs();
        let tags = all().filter(|it| it.prefab.weight > 0.0).flat_map(|it| &it.prefab.tags);
        let mut seen = std::collections::BTreeSet::new();
        let names = tags.chain(all().map(|entry| &entry.prefab.name)).map(String::as_str);
        names.filter(|&name| seen.insert(name)).collect()
    }

    /// The tiles of the shared files that the prefabs with these names or tags are in.
    pub fn tiles_of_prefabs<'n>(self, wanted: impl IntoIterator<Item = &'n str>) -> Vec<Tile> {
        let wanted = std::collections::BTreeSet::from_iter(wanted);
        let entries = wanted.into_iter().flat_map(|wanted| self.prefabs_for(wanted));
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

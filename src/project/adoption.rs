//! Puts a tileset into a project, with a first guess at what shows what.

use std::path::Path;

use super::Project;
use crate::{
    Error, Folder,
    art::{
        Art, EntityClass, ExternalTileset, Picture, TerrainId, TerrainMatch, TerrainMode,
        TerrainSet, TilesetOrigin,
    },
    files::extension_of,
    grid::GridKind,
    level::Tile,
    params::{FileContents, FileLink, Linked},
};

/// Words for one kind of ground. A tile and a terrain go together if each has a word of one row.
const SYNONYMS: [&[&str]; 7] = [
    &["wall", "solid", "collision", "rock"],
    &["floor", "stone", "ground", "cave"],
    &["plank", "platform"],
    &["water", "pool", "lake", "basin"],
    &["chasm", "pit", "hole"],
    &["grass", "moss"],
    &["dirt", "earth", "path"],
];
/// What games usually call some kinds of entity.
const USUAL_CLASSES: [(&str, &[&str]); 7] = [
    ("start", &["PlayerStart", "Player", "Spawn"]),
    ("lock", &["Door"]),
    ("small_lock", &["Door"]),
    ("secret_door", &["SecretWall"]),
    ("enemy", &["Mob", "Monster"]),
    ("item", &["Chest", "Pickup"]),
    ("lever", &["Button", "Switch"]),
];

impl Project {
    /// Replaces the art's pictures with a tileset or a plain sheet, whose path is relative to `folder`.
    /// What the project says of its game's scenes and classes is kept.
    pub(crate) fn use_tileset(&mut self, path: &str, folder: &Path) -> Result<(), Error> {
        let Art { scenes, classes, properties, .. } =
            self.art_in_use().cloned().unwrap_or_default();
        let mut art = Art { scenes, classes, properties, ..Art::default() };
        if Picture::EXTENSIONS.contains(&&*extension_of(path.as_ref())) {
            art.image = Linked::new(path);
            art.image.refresh(&Folder::on_disk(folder));
        } else {
            art.tileset = Linked::new(path);
            art.tileset.refresh(&Folder::on_disk(folder));
        }
        let tileset = art.source(self.grid != GridKind::Square).map_err(Error::invalid)?;
        let tiles = self.tile_set();
        // Sets that share a terrain's name are alternatives, and not layers of one picture.
        let names = || tileset.sets.iter().flat_map(|set| &set.terrains);
        if std::collections::BTreeSet::from_iter(names()).len() < names().count() {
            let most_pieces = tileset.sets.iter().rev().max_by_key(|set| set.pieces.len());
            art.terrain_set = most_pieces.map(|set| set.name.clone()).unwrap_or_default();
        }
        art.guess_terrains(&tileset, tiles.all());
        if tiles.with_name("bridge").is_some() && tileset.with_class("bridge").next().is_some() {
            art.bridges.push("bridge".into());
        }
        art.guess_classes(&tileset);
        *self.art_in_use_mut() = Some(art);
        Ok(())
    }
}

impl Art {
    /// Matches the tiles to the terrains of the chosen set afresh, by their names as far as those go.
    pub fn guess_terrains(&mut self, tileset: &ExternalTileset, tiles: &[Tile]) {
        let sets = tileset
            .set_named(&self.terrain_set)
            .map_or(&tileset.sets[..], |it| &tileset.sets[it..=it]);
        let by_name = |tile: &Tile| {
            let own = tile.name.to_lowercase().replace('_', " ");
            let alike =
                SYNONYMS.iter().filter(|words| words.iter().any(|word| own.ends_with(word)));
            let mut words =
                [own.as_str()].into_iter().chain(alike.flat_map(|words| words.iter().copied()));
            let names =
                || sets.iter().flat_map(|set| &set.terrains).map(|it| (it.to_lowercase(), it));
            let found = words.find_map(|word| {
                names().filter(|it| it.0.contains(word)).min_by_key(|it| it.0.len())
            });
            let has_sprite = tileset.with_class(&tile.name).next().is_some();
            if has_sprite { None } else { found.map(|it| it.1.clone()) }
        };
        let mut matched = Vec::from_iter(tiles.iter().map(by_name));
        if let Some(set) = sets.iter().find(|set| !set.terrains.is_empty()) {
            let (wall, floor) = wall_and_floor(set);
            let name = |terrain: Option<TerrainId>| terrain.map(|it| set.name_of(it).to_owned());
            // In an IntGrid the floor is what is left empty.
            if set.mode == TerrainMode::Rules {
                (matched[0], matched[1]) = (matched[0].take().or(name(wall)), None);
            } else if matched[0].is_none() || matched[1].is_none() {
                (matched[0], matched[1]) = match matched[0].take() {
                    Some(named) => (
                        Some(named.clone()),
                        [name(floor), name(wall)].into_iter().flatten().find(|it| *it != named),
                    ),
                    None => (name(wall), name(floor)),
                };
            }
        }
        let pairs = tiles.iter().zip(matched);
        self.terrains = pairs
            .filter_map(|(tile, it)| Some(TerrainMatch { tile: tile.name.clone(), terrain: it? }))
            .collect();
    }

    fn guess_classes(&mut self, tileset: &ExternalTileset) {
        let TilesetOrigin::Ldtk(ldtk) = &tileset.origin else { return };
        let defined = |name: &str| ldtk.entities.iter().find(|it| it.eq_ignore_ascii_case(name));
        self.classes.retain(|entry| defined(&entry.class).is_some());
        for (name, usual) in USUAL_CLASSES {
            let is_open = defined(name).is_none() && self.classes.iter().all(|it| it.name != name);
            if is_open && let Some(class) = usual.iter().find_map(|it| defined(it)) {
                self.classes.push(EntityClass { name: name.into(), class: class.clone() });
            }
        }
    }
}

/// The two terrains with the most pieces between them: the outer as wall, and the inner as floor.
fn wall_and_floor(set: &TerrainSet) -> (Option<TerrainId>, Option<TerrainId>) {
    let pairs = set.ids().flat_map(|outer| set.ids().map(move |inner| (outer, inner)));
    let best = pairs
        .filter(|&(outer, inner)| set.borders(inner, outer) > 0)
        .min_by_key(|&(outer, inner)| std::cmp::Reverse(set.borders(inner, outer)));
    best.map_or((Some(1), None), |(outer, inner)| (Some(outer).filter(|&it| it > 0), Some(inner)))
}

//! Remembers what has been worked out about each prefab. A library may have thousands, and every seed and every
//! edit asks the same of nearly all of them.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex, OnceLock},
};

use rustc_hash::FxHashMap;

use super::{Demand, HomedPrefab, Prefab, PrefabKind, SpawnPoint, shapes::PrefabShapes};
use crate::{
    grid::GridKind,
    level::{Body, Map, Moves, TileSet},
    passes::{Enemy, Include, Library, SharedFile, Table, Thing},
    progress::locked,
};

/// How many contexts keep their records. A project has one for its check, and one for each set of tiles.
const MOST_CONTEXTS: usize = 4;

/// The records that were last asked for come first.
static KEPT: Mutex<VecDeque<Arc<Records>>> = Mutex::new(VecDeque::new());

/// All that reading a prefab depends on, besides the prefab and the depth.
#[derive(PartialEq)]
struct Context {
    level: (GridKind, Moves, Body, Arc<TileSet>, u32),
    things: (Vec<Enemy>, Vec<Thing>, Vec<Thing>, Vec<Table>),
    parts: (Vec<Prefab>, Vec<SpawnPoint>, Vec<Include>),
}

pub struct Records {
    context: Context,
    /// The records, by the number of the prefab's home and by its name.
    by_name: Mutex<FxHashMap<(usize, String), Arc<Record>>>,
}

/// What is known of one prefab.
#[derive(Default)]
pub struct Record {
    prefab: Prefab,
    /// The depth for which its entities were drawn, if it may have any.
    depth: Option<u32>,
    /// It is set once the prefab has passed its check.
    pub is_sound: OnceLock<()>,
    pub shapes: Mutex<BTreeMap<Demand, Arc<PrefabShapes>>>,
}

impl Records {
    /// The records of a library's prefabs, as they are read for a level.
    pub fn of(library: Library, level: &Map) -> Arc<Self> {
        let Library { enemies, items, props, tables, spawn_points, includes, floors, .. } = library;
        let chunks = library.prefabs.iter().filter(|it| it.kind == PrefabKind::Chunk).cloned();
        let context = Context {
            level: (
                level.grid.kind,
                level.moves.clone(),
                level.body.clone(),
                level.tiles.clone(),
                floors,
            ),
            things: (enemies.into(), items.into(), props.into(), tables.into()),
            parts: (chunks.collect(), spawn_points.into(), includes.into()),
        };
        let mut kept = locked(&KEPT);
        let known = kept.iter().position(|it| it.context == context).and_then(|it| kept.remove(it));
        let records =
            known.unwrap_or_else(|| Arc::new(Self { context, by_name: Mutex::default() }));
        kept.push_front(records.clone());
        kept.truncate(MOST_CONTEXTS);
        records
    }

    /// A prefab's record. It is a new one if the prefab has changed, or was generated.
    pub fn about(&self, HomedPrefab { prefab, .. }: HomedPrefab, library: Library) -> Arc<Record> {
        let files = library.included().chain([library.built_in_rooms(), SharedFile::built_in()]);
        let mut homes = [library.prefabs].into_iter().chain(files.map(|file| &file.prefabs[..]));
        let Some(home) = homes.position(|prefabs| prefabs.element_offset(prefab).is_some()) else {
            return Arc::default();
        };
        let depth =
            (!prefab.entities.is_empty() || !prefab.file.path.is_empty()).then_some(library.depth);
        let mut by_name = locked(&self.by_name);
        let record = by_name.entry((home, prefab.name.clone())).or_default();
        if record.prefab != *prefab || record.depth != depth {
            *record = Arc::new(Record { prefab: prefab.clone(), depth, ..Record::default() });
        }
        record.clone()
    }
}

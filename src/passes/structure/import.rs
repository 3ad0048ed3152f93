use std::collections::BTreeSet;

use crate::{
    grid::{Cell, Layer},
    import::{Imported, Source},
    level::{Entity, EntityId, EntityKind, PerEntity, Tile, TileId, TileSet, wiring},
    params::{Linked, Names, Shown, Step, params, words::counted},
    passes::{Cx, Editor, Library, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Which of the project's tiles a kind of imported cell becomes.
    pub tuple Mapped {
        /// Its name in the imported map.
        source: String = String::new(),
        /// The project's tile.
        tile: String = "floor".into() => names(Names::Tile),
    }
}

params! {
    /// Lays down another tool's map, as the base for later passes.
    pub struct Import {
        /// A Tiled map, level JSON, text, CSV or PNG file, relative to the project.
        file: Linked<Imported> = Linked::default(),
        /// What its kinds of cell become. Those not listed are guessed.
        mapping: Vec<Mapped> = Vec::new() => shown(Shown::WithMistake),
    }
}

/// The tile that a kind of imported cell becomes.
pub fn tile_for(mapping: &[Mapped], source: &Source, tiles: &TileSet) -> TileId {
    let listed = mapping.iter().find(|mapped| mapped.source == source.name);
    listed.and_then(|mapped| tiles.with_name(&mapped.tile)).unwrap_or_else(|| source.guess(tiles))
}

impl Pass for Import {
    fn summary(&self) -> String {
        self.file.path.rsplit(['/', '\\']).next().unwrap_or_default().into()
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        let imported = match self.file.file() {
            Ok(imported) => imported,
            Err(fault) => return scope.fault([Step::Field("file")], fault),
        };
        for (kind, prerequisite) in
            [(EntityKind::Start, Prerequisite::Start), (EntityKind::Exit, Prerequisite::Exit)]
        {
            if imported.entities.iter().any(|entity| entity.kind == kind) {
                scope.gives(prerequisite);
            }
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let imported = self.file.file().map_err(Shortfall::new)?;
        let tiles: Vec<TileId> = imported
            .sources
            .iter()
            .map(|source| tile_for(&self.mapping, source, &cx.map.tiles))
            .collect();
        let tile = |cell: Cell| {
            imported
                .cells
                .get(cell)
                .map_or(cx.map.cells()[cell], |source| tiles[usize::from(source)])
        };
        let cells = Layer::from_fn(cx.map.grid, tile);
        cx.map.set_cells(cells);
        cx.map.milestone(|_| format!("Lay down {}", self.summary()));

        let left_out = add_entities(cx, &imported.entities);
        cx.map.milestone(|_| {
            format!("Add its {}", counted(imported.entities.len() - left_out, "object"))
        });
        let imported_grid = imported.cells.grid();
        if !cx.map.grid.contains(imported_grid.bounds().max) {
            return Err(Shortfall::new(format!(
                "the map is {}×{}, so part of it lies beyond the edge",
                imported_grid.width, imported_grid.height
            )));
        }
        if left_out > 0 {
            return Err(Shortfall::new(format!(
                "left out {} with no free floor to stand on",
                counted(left_out, "object")
            )));
        }
        Ok(())
    }

    /// Any other tile has a stand-in that plays alike, but one that needs an item has none.
    fn needed_tiles(&self, _: Library) -> Vec<Tile> {
        let sources = self.file.file().into_iter().flat_map(|imported| &imported.sources);
        let is_unmapped = |source: &&Source| self.mapping.iter().all(|it| it.source != source.name);
        let tiles = sources.filter(is_unmapped).filter_map(|source| source.tile.clone());
        tiles.filter(|tile| tile.needs.is_some()).collect()
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::TileMapping(self))
    }
}

/// Adds the entities that have a free cell, except a second start or exit. Returns how many were
/// left out.
pub fn add_entities(cx: &mut Cx, entities: &PerEntity<Entity>) -> usize {
    let mut taken = BTreeSet::new();
    let mut ends = BTreeSet::from_iter(cx.map.entities().iter().map(|entity| entity.kind));
    let mut fits = |entity: &Entity| {
        let is_end = matches!(entity.kind, EntityKind::Start | EntityKind::Exit);
        let is_free = cx.map.is_walkable(entity.cell)
            && cx.map.is_empty(entity.cell)
            && !taken.contains(&entity.cell);
        is_free && (!is_end || ends.insert(entity.kind)) && taken.insert(entity.cell)
    };
    // The start is never barred, and neither it nor a barrier opens anything.
    let can_open = |&id: &EntityId| {
        entities.get(id).is_some_and(|key| key.kind != EntityKind::Start && !key.is_barrier())
    };
    let slot = |entity: &Entity| {
        let mut entity = fits(entity).then(|| entity.clone())?;
        entity.opened_by.retain(|id| entity.kind != EntityKind::Start && can_open(id));
        Some(entity)
    };
    let kept = wiring::compact(entities.iter().map(slot).collect(), cx.map.entities().len());
    let left_out = entities.len() - kept.len();
    for mut entity in kept {
        if let Some(known) = cx.library.find(&entity.name, entity.cell) {
            (entity.icon, entity.colour) = (known.icon, known.colour);
        }
        // A lock is defined by its key, so a lock without one is only scenery.
        if entity.kind == EntityKind::Lock && !entity.is_barrier() {
            entity.kind = EntityKind::Prop;
        }
        cx.map.add_entity(entity);
    }
    left_out
}

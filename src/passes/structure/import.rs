use std::collections::BTreeSet;

use crate::{
    grid::{Cell, Layer},
    import::{Imported, Source},
    level::{Entity, EntityId, EntityKind, PerEntity, TileId, TileSet},
    params::{Linked, Names, Shown, Step, params, words::counted},
    passes::{Cx, Editor, Pass, Prerequisite, Scope, Shortfall},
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

impl Import {
    pub fn tile_for(&self, source: &Source, tiles: &TileSet) -> TileId {
        let listed = self.mapping.iter().find(|mapped| mapped.source == source.name);
        let listed =
            listed.and_then(|mapped| tiles.all().iter().position(|tile| tile.name == mapped.tile));
        listed.map_or_else(|| source.guess(tiles), |id| TileId(id as u8))
    }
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
        let tiles: Vec<TileId> =
            imported.sources.iter().map(|source| self.tile_for(source, &cx.map.tiles)).collect();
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

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::TileMapping(self))
    }
}

/// Adds the entities that have a free cell, except a second start or exit. Returns how many were
/// left out.
fn add_entities(cx: &mut Cx, entities: &PerEntity<Entity>) -> usize {
    let (mut taken, mut next) = (BTreeSet::new(), (cx.map.entities().len()..).map(EntityId::new));
    let mut ends = BTreeSet::from_iter(cx.map.entities().iter().map(|entity| entity.kind));
    let mut id_for = |entity: &Entity| {
        let is_end = matches!(entity.kind, EntityKind::Start | EntityKind::Exit);
        let fits = cx.map.is_walkable(entity.cell)
            && cx.map.is_empty(entity.cell)
            && !taken.contains(&entity.cell);
        (fits && (!is_end || ends.insert(entity.kind)) && taken.insert(entity.cell))
            .then(|| next.next())?
    };
    let ids: PerEntity<Option<EntityId>> = entities.iter().map(&mut id_for).collect();
    let renumbered =
        |old: &[EntityId]| old.iter().filter_map(|&id| *ids.get(id)?).collect::<Vec<_>>();
    for (entity, _) in entities.iter().zip(&ids).filter(|(_, id)| id.is_some()) {
        let mut entity = Entity { links: renumbered(&entity.links), ..entity.clone() };
        // The start is never barred, and neither it nor a barrier opens anything.
        let can_open = |&&id: &&EntityId| {
            entities.get(id).is_some_and(|key| key.kind != EntityKind::Start && !key.is_barrier())
        };
        let openers = entity.opened_by.iter().filter(|_| entity.kind != EntityKind::Start);
        entity.opened_by = renumbered(&Vec::from_iter(openers.filter(can_open).copied()));
        if let Some(known) = cx.library.find(&entity.name, entity.cell) {
            (entity.icon, entity.colour) = (known.icon, known.colour);
        }
        // A lock is defined by its key, so a lock without one is only scenery.
        if entity.kind == EntityKind::Lock && !entity.is_barrier() {
            entity.kind = EntityKind::Prop;
        }
        cx.map.add_entity(entity);
    }
    ids.iter().filter(|id| id.is_none()).count()
}

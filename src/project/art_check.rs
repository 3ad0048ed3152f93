//! Checks a project's art against its tiles, and hands out the art that passes.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::Project;
use crate::{
    art::{Art, ExternalTileset, LevelArt, TilesetOrigin, ldtk::BiomeField},
    grid::GridKind,
    level::{Role, TileId},
    params::{
        Names, Problem, Slot,
        Step::{Field, Item},
        visit,
        words::listed,
    },
    passes::{Enemy, Scope},
};

impl Project {
    /// The art for the project's seed and depth. Art that has a problem gives way to the diagram.
    pub(crate) fn level_art(&self) -> Arc<LevelArt> {
        let (is_hex, seed) = (self.grid != GridKind::Square, self.floor_seed(self.seed));
        let art =
            self.art_in_use().filter(|art| !art.has_pictures() || art.problems(is_hex).is_empty());
        let art = art.map(|art| LevelArt::new(art.at_depth(self.depth), is_hex, seed));
        Arc::new(LevelArt { levels: self.art_of_levels(), ..art.unwrap_or_default() })
    }

    /// The art of each level, if this is a whole world in which that differs.
    fn art_of_levels(&self) -> BTreeMap<String, Arc<LevelArt>> {
        let has_themes = self.art.as_ref().is_some_and(|art| !art.themes.is_empty());
        let differs = self.is_whole_world()
            && (has_themes || self.stacks.iter().any(|stack| stack.art.is_some()));
        let rolled = self
            .world
            .as_ref()
            .filter(|_| differs && self.problems_unless_sound().general.is_empty())
            .and_then(|world| self.roll(world).ok());
        let (Some(rolled), mut levels) = (rolled, BTreeMap::new()) else { return BTreeMap::new() };
        let mut level = self.clone();
        for room in rolled.plan.rooms {
            if level.set_level(&room.name).is_ok() {
                levels.insert(room.name, level.level_art());
            }
        }
        levels
    }

    /// A copy with no art. It gives the same levels, so a cache of levels is keyed by it.
    pub(crate) fn without_art(&self) -> Self {
        let mut bare = self.clone();
        bare.all_art_mut().for_each(|art| *art = None);
        bare
    }

    /// The project's art, and then that of each stack.
    pub(crate) fn all_art(&self) -> impl Iterator<Item = &Option<Art>> {
        std::iter::once(&self.art).chain(self.stacks.iter().map(|stack| &stack.art))
    }

    pub(crate) fn all_art_mut(&mut self) -> impl Iterator<Item = &mut Option<Art>> {
        std::iter::once(&mut self.art).chain(self.stacks.iter_mut().map(|stack| &mut stack.art))
    }

    pub(super) fn art_problems(&self, scope: &Scope) -> Vec<Problem> {
        let Some(art) = self.art_in_use() else { return Vec::new() };
        let is_for_game =
            !(art.scenes.is_empty() && art.classes.is_empty() && art.properties.is_empty());
        let mut problems = match art.has_pictures() || !is_for_game {
            true => art.problems(self.grid != GridKind::Square),
            false => Vec::new(),
        };
        visit(&mut art.clone(), &mut |path, hint, slot| {
            if let (Some(Names::Tile), Slot::Text(name)) = (hint.names, slot) {
                // A stock tile leaves the project with the last pass that uses it, and its art may stay.
                let problem = scope.unknown(Names::StockTile, name);
                problems.extend(problem.map(|it| Problem::new(path, it)));
            }
        });
        for (index, entry) in art.scenes.iter().enumerate() {
            let problem = entry.scene.file().err();
            problems.extend(problem.map(|it| Problem::new([Field("scenes"), Item(index)], it)));
        }
        problems.into_iter().map(|problem| problem.under(&[Field("art")])).collect()
    }

    /// The warnings about the art in use, and in a whole world about that of each stack.
    pub(crate) fn art_warnings(&self) -> Vec<String> {
        let mut told = self.unlabelled_art_warnings();
        let mut warnings = Vec::from_iter(told.iter().map(|warning| format!("art: {warning}")));
        let world = self.world.iter().filter(|_| self.is_whole_world() && self.has_pictures());
        let by_stack =
            BTreeMap::from_iter(world.flat_map(|it| &it.levels).map(|it| (&it.stack, it)));
        for (stack, level) in by_stack {
            for warning in self.at_level(&level.id(1)).unlabelled_art_warnings() {
                if !told.contains(&warning) {
                    warnings.push(format!("art: in the stack `{stack}`, {warning}"));
                    told.push(warning);
                }
            }
        }
        warnings
    }

    /// A warning for each part of the tileset that is left out, and for each tile that has no picture.
    pub(crate) fn unlabelled_art_warnings(&self) -> Vec<String> {
        let is_hex = self.grid != GridKind::Square;
        let Some((art, Ok(tileset))) = self.art_in_use().map(|it| (it, it.source(is_hex))) else {
            return Vec::new();
        };
        let mut warnings = tileset.warnings.clone();
        if art.is_over_diagram(is_hex) {
            warnings.extend(tileset.sheets[0].unevenness());
        } else {
            warnings.extend(self.unmatched_tiles(art, &tileset));
            warnings.extend(unchosen_biomes(art, &tileset));
        }
        warnings.extend(self.mismatched_sprites());
        warnings
    }

    /// A warning for each of the project's props and enemies whose sprite is too small for it.
    fn mismatched_sprites(&self) -> Vec<String> {
        let things = self
            .enemies
            .iter()
            .map(Enemy::entity)
            .chain(self.props.iter().map(|it| it.entity(Role::Prop)));
        let large = Vec::from_iter(
            things.filter(|it| !it.block.is_cell() && self.grid == GridKind::Square),
        );
        if large.is_empty() {
            return Vec::new();
        }
        let art = self.level_art();
        large.iter().filter_map(|thing| art.mismatch(thing, self.moves.is_side_view())).collect()
    }

    fn unmatched_tiles(&self, art: &Art, tileset: &ExternalTileset) -> Vec<String> {
        let (tiles, matched) = (self.tile_set(), art.matched_terrains(tileset));
        let has_picture = |name: &str| {
            matched.iter().any(|&(tile, ..)| tile == name)
                || art.themes.iter().flat_map(|theme| &theme.terrains).any(|it| it.tile == name)
                || art.tiles.iter().any(|entry| entry.name == name)
                || tileset.with_class(name).next().is_some()
        };
        if !tiles.all().iter().any(|tile| has_picture(&tile.name)) {
            return vec!["no tile has a terrain or a sprite yet, so levels are blank".into()];
        }
        let own = tiles.all()[2..].iter().filter(|tile| !has_picture(&tile.name));
        let own = own.filter(|tile| art.slope_sprites(tileset, tile).is_empty());
        let warning = own.map(|tile| {
            let like = &tiles[if tile.walkable { TileId::FLOOR } else { TileId::WALL }].name;
            format!("the tile `{}` has no terrain or sprite, so it looks like {like}", tile.name)
        });
        warning.collect()
    }
}

/// Says which biome a level gets, for each layer whose rules depend on one that the art does not name.
fn unchosen_biomes(art: &Art, tileset: &ExternalTileset) -> BTreeSet<String> {
    let TilesetOrigin::Ldtk(ldtk) = &tileset.origin else { return BTreeSet::new() };
    let named =
        Vec::from_iter(art.biomes.iter().chain(art.themes.iter().flat_map(|it| &it.biomes)));
    let fields = ldtk.layers.iter().flat_map(|layer| &layer.biome_field);
    let unchosen = fields.filter(|field| !field.values.iter().any(|it| named.contains(&it)));
    let warning = |field: &BiomeField| {
        let usual = field.usual.as_ref().map_or("none".into(), |it| format!("`{it}`"));
        let known = listed(field.values.iter().map(|it| format!("`{it}`")));
        format!(
            "the rules depend on a biome, and levels get {usual}; choose among {known} in `biomes`"
        )
    };
    unchosen.map(warning).collect()
}

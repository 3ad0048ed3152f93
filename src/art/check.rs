//! Finds what is wrong with a project's art.

use super::{Art, ExternalTileset, Sprite, TilesetOrigin, ldtk::RuleChoices};
use crate::params::{
    Problem,
    Step::{self, Field, Item},
    words::{joined, unknown},
};

impl Art {
    /// The problems that keep the art from being used. Their paths begin at the project's `art`.
    pub fn problems(&self, is_hex: bool) -> Vec<Problem> {
        let has_tileset = !self.tileset.path.is_empty();
        let file = Field(if has_tileset { "tileset" } else { "image" });
        let tileset = match self.source(is_hex) {
            Ok(tileset) => tileset,
            Err(problem) => return vec![Problem::new([file], problem)],
        };
        let for_sheet = [
            ("image", !self.image.path.is_empty()),
            ("layouts", !self.layouts.is_empty()),
            ("walls", !self.walls.is_empty()),
            ("over_diagram", self.over_diagram),
        ];
        let mut problems = Vec::new();
        for (key, _) in for_sheet.into_iter().filter(|&(_, is_set)| is_set && has_tileset) {
            let message = "this is for a plain sheet, and a tileset is named; keep one of the two";
            problems.push(Problem::new([Field(key)], message));
        }
        let for_tileset = [("terrains", self.terrains.len()), ("themes", self.themes.len())];
        for (key, _) in for_tileset.into_iter().filter(|&(_, count)| count > 0 && !has_tileset) {
            let message = "a plain sheet has no terrains; give it `layouts`, or name a `tileset`";
            problems.push(Problem::new([Field(key)], message));
        }
        if is_hex && (has_tileset || !self.layouts.is_empty()) {
            let message = "terrains work on square grids only; on hex, pick `walls` from a sheet";
            problems
                .push(Problem::new([if has_tileset { file } else { Field("layouts") }], message));
        }
        // A sheet over the diagram may be unfinished, so pixels that are left over only earn a warning.
        if !has_tileset && !self.is_over_diagram(is_hex) {
            problems.extend(tileset.sheets[0].unevenness().map(|it| Problem::new([file], it)));
        }
        if has_tileset {
            problems.extend(self.terrain_problems(&tileset));
        }
        problems.extend(self.rule_problems(&tileset));
        if self.wall_face.is_some()
            && (self.is_over_diagram(is_hex) || matches!(tileset.origin, TilesetOrigin::Ldtk(_)))
        {
            problems.push(Problem::new(
                [Field("wall_face")],
                "it cannot lie over the diagram, or under LDtk's rules, which draw their own walls",
            ));
        }
        problems.extend(self.sprite_problems(&tileset, file));
        problems
    }

    fn terrain_problems(&self, tileset: &ExternalTileset) -> Vec<Problem> {
        let (file, preferred) = (&self.tileset.path, tileset.set_named(&self.terrain_set));
        if preferred.is_none() && !self.terrain_set.is_empty() {
            let known = joined(tileset.sets.iter().map(|set| format!("`{}`", set.name)), ", ");
            let known = if known.is_empty() { "none".into() } else { known };
            let message =
                format!("{file} has no terrain set `{}`; it has {known}", self.terrain_set);
            return vec![Problem::new([Field("terrain_set")], message)];
        }
        let mut problems = Vec::new();
        let usual = self.terrains.iter().enumerate().map(|(index, it)| (None, index, it));
        let themed = self.themes.iter().enumerate().flat_map(|(theme, it)| {
            it.terrains.iter().enumerate().map(move |(index, it)| (Some(theme), index, it))
        });
        for (theme, index, entry) in usual.chain(themed) {
            if tileset.terrain(&entry.terrain, preferred).is_none() {
                let sets = preferred.map_or(&tileset.sets[..], |set| &tileset.sets[set..=set]);
                let known = sets.iter().flat_map(|set| &set.terrains).map(String::as_str);
                let message = format!("{file}: {}", unknown("terrain", &entry.terrain, known));
                let outer =
                    Vec::from_iter(theme.into_iter().flat_map(|it| [Field("themes"), Item(it)]));
                problems
                    .push(Problem::new([Field("terrains"), Item(index)], message).under(&outer));
            }
        }
        let mut sizes =
            self.matched_terrains(tileset).into_iter().map(|(_, set, _)| tileset.cell_size(set));
        let first = sizes.next();
        if sizes.any(|size| Some(size) != first) {
            let message = format!("{file}: these terrains are on grids of different sizes");
            problems.push(Problem::new([Field("terrains")], message));
        }
        problems
    }

    /// A problem for each biome or optional group of rules that the art names and the tileset lacks.
    fn rule_problems(&self, tileset: &ExternalTileset) -> Vec<Problem> {
        let RuleChoices { biomes, groups, .. } = RuleChoices::of(tileset);
        let mut lists = vec![(Vec::new(), &self.biomes, &self.optional_rules)];
        for (index, theme) in self.themes.iter().enumerate() {
            lists.push((vec![Field("themes"), Item(index)], &theme.biomes, &theme.optional_rules));
        }
        let mut problems = Vec::new();
        for (outer, chosen_biomes, chosen_groups) in lists {
            for (key, noun, chosen, known) in [
                ("biomes", "biome", chosen_biomes, &biomes),
                ("optional_rules", "optional group of rules", chosen_groups, &groups),
            ] {
                for (index, name) in chosen.iter().enumerate() {
                    if !known.contains(name.as_str()) {
                        let message = unknown(noun, name, known.iter().copied());
                        problems
                            .push(Problem::new([Field(key), Item(index)], message).under(&outer));
                    }
                }
            }
        }
        problems
    }

    /// The blocks of sprites that the art names: the path of the entry, the first sprite and the size.
    fn blocks(&self) -> impl Iterator<Item = (Vec<Step>, u32, (u32, u32))> + Clone {
        let backdrop = self.backdrop.iter().map(|it| (vec![Field("backdrop")], it.sprite, it.size));
        let decoration = self.decoration.iter().enumerate().flat_map(|(index, entry)| {
            let path = vec![Field("decoration"), Item(index)];
            entry.sprites.iter().map(move |&first| (path.clone(), first, entry.size))
        });
        let face = self.wall_face.iter().map(|it| (vec![Field("wall_face")], it.sprite, it.size));
        let entities = self.entities.iter().enumerate().filter_map(|(index, it)| {
            Some((vec![Field("entities"), Item(index)], it.sprite, it.size?))
        });
        backdrop.chain(decoration).chain(face).chain(entities)
    }

    fn sprite_problems(&self, tileset: &ExternalTileset, file: Step) -> Vec<Problem> {
        let name = if self.tileset.path.is_empty() { &self.image.path } else { &self.tileset.path };
        let in_blocks = self.blocks().flat_map(|(_, first, (width, height))| {
            let columns = tileset.sprite(first).map_or(0, |it| tileset.sheet_of(it).columns);
            (0..height).flat_map(move |y| (0..width).map(move |x| first + y * columns + x))
        });
        let numbers = (self.tiles.iter().map(|tile| tile.sprite))
            .chain(self.walls.iter().map(|wall| wall.sprite))
            .chain(self.entities.iter().map(|entity| entity.sprite))
            .chain(in_blocks);
        let (last, count) = (numbers.clone().max().unwrap_or(0), tileset.sprite_count());
        let mut problems = Vec::new();
        // An LDtk project may have only values, and no tiles at all.
        let needs_sprite =
            numbers.clone().count() > 0 || !matches!(tileset.origin, TilesetOrigin::Ldtk(_));
        if needs_sprite && last >= count {
            let size = match &tileset.sheets[..] {
                [sheet] => format!("at {}×{} ", sheet.picture.size.0, sheet.picture.size.1),
                _ => String::new(),
            };
            let message = format!(
                "{name} is too small: {size}it holds {count} sprites, and number {last} is used"
            );
            problems.push(Problem::new([file], message));
        }
        for (index, entry) in self.layouts.iter().enumerate() {
            if !tileset.sheets.first().is_some_and(|sheet| entry.layout.fits(sheet, entry.first)) {
                let ((width, height), first) = (entry.layout.size(), entry.first);
                let message =
                    format!("{name} has no room for {width}×{height} sprites from number {first}");
                problems.push(Problem::new([Field("layouts"), Item(index)], message));
            }
        }
        for (path, first, (width, height)) in self.blocks().filter(|_| last < count) {
            if tileset.sprite_in_block(first, (width - 1, height - 1)).is_none() {
                let message =
                    format!("{name} has no room for {width}×{height} sprites from number {first}");
                problems.push(Problem::new(path, message));
            }
        }
        if let TilesetOrigin::Godot(godot) = &tileset.origin {
            let source = |sprite: Sprite| &godot.sources[usize::from(sprite.sheet)];
            let picked = numbers.filter_map(|number| Some((number, tileset.sprite(number)?)));
            let of_terrains =
                self.matched_terrains(tileset).into_iter().map(|(_, set, _)| godot.owners[set]);
            let mut owners =
                of_terrains.chain(picked.clone().map(|(_, sprite)| source(sprite).owner));
            let first = owners.next();
            if owners.any(|owner| Some(owner) != first) {
                let message = format!("{name} holds several TileSets; take all from one of them");
                problems.push(Problem::new([file], message));
            }
            let mut unplaceable = picked.filter(|&(_, it)| godot.tile(it).is_none());
            problems.extend(unplaceable.next().map(|(number, _)| {
                Problem::new(
                    [file],
                    format!("sprite {number} is not a tile in {name}; make it one in Godot"),
                )
            }));
        }
        problems
    }
}

//! Runs the auto-layer rules of an LDtk project, as its editor does.

use super::{LayerSource, PlacedSprite, SpriteLayer, Tiler, noise};
use crate::{
    art::{
        Art, Sprite, SpriteOrientation, TerrainId, TilesetOrigin,
        ldtk::{AutoLayer, AutoLayers, AutoRule, Checker, IntGrid, PreparedRule, TileMode},
    },
    grid::Cell,
};

/// In a pattern, this stands for any value but 0.
const ANYTHING: u32 = 1_000_001;
/// In a pattern, a group of values is this many times one more than its uid.
const GROUP: u32 = 1000;

/// The seed that each layer of an exported level gets, in the range that the editor draws from.
pub fn layer_seed(level_seed: u64) -> i64 {
    (level_seed % 9_999_999) as i64
}

/// An IntGrid value, and its group if it is one that the layer defines.
type CellValue = (i32, Option<i32>);

pub struct RuleLayer {
    /// The layer's index among the project's auto-layers.
    index: usize,
    /// The IntGrid value of each tile.
    values: Vec<CellValue>,
    /// For each group of rules, whether it runs.
    runs: Vec<bool>,
}

fn value_of(int_grid: &IntGrid, terrain: TerrainId) -> CellValue {
    let defined = usize::from(terrain).checked_sub(1).map(|index| &int_grid.values[index]);
    defined.map_or((0, None), |it| (it.value, Some(it.group_uid)))
}

impl Tiler<'_> {
    /// The value of each tile in the IntGrid layer with this uid, if that lies on the level's grid.
    pub fn int_grid_values(&self, uid: i32) -> Option<Vec<i32>> {
        let TilesetOrigin::Ldtk(ldtk) = &self.tileset.origin else { return None };
        let set = ldtk.int_grids.iter().position(|it| it.uid == uid);
        let set = set.filter(|&set| self.tileset.cell_size(set) == Some(self.cell_size))?;
        Some(self.terrains[set].iter().map(|&it| value_of(&ldtk.int_grids[set], it).0).collect())
    }

    /// The LDtk auto-layer that fills a layer, or `None` if no rules fill it.
    pub fn auto_layer(&self, layer: &SpriteLayer) -> Option<&AutoLayer> {
        let LayerSource::Rules(rules) = &layer.source else { return None };
        Some(rules.parts(self).0)
    }
}

impl RuleLayer {
    /// `terrains` has the terrain of each tile in the layer's IntGrid.
    pub fn new(index: usize, ldtk: &AutoLayers, art: &Art, terrains: &[TerrainId]) -> Self {
        let layer = &ldtk.layers[index];
        Self {
            index,
            values: terrains
                .iter()
                .map(|&it| value_of(&ldtk.int_grids[layer.source], it))
                .collect(),
            runs: layer.groups.iter().map(|group| layer.runs(group, art)).collect(),
        }
    }

    fn parts<'a>(&self, tiler: &'a Tiler) -> (&'a AutoLayer, &'a IntGrid) {
        let TilesetOrigin::Ldtk(ldtk) = &tiler.tileset.origin else {
            unreachable!("only LDtk has rules")
        };
        (&ldtk.layers[self.index], &ldtk.int_grids[ldtk.layers[self.index].source])
    }

    pub fn reach(&self, tiler: &Tiler) -> i32 {
        self.parts(tiler).0.reach
    }

    /// Adds the sprites that the rules give a cell, in the order that they run.
    pub fn run(&self, tiler: &Tiler, cell: Cell, placed: &mut Vec<PlacedSprite>) {
        let ((layer, int_grid), seed) = (self.parts(tiler), layer_seed(tiler.level_art.seed));
        let own = tiler.in_level(cell);
        for (index, PreparedRule { rule, group, conditions }) in layer.rules.iter().enumerate() {
            if !self.runs[*group] || !is_on_beat(rule, own) {
                continue;
            }
            let value_at = |cell| match tiler.frame.contains(cell) {
                true => Some(self.values[usize::from(tiler.tile_at(cell).0)]),
                false => rule.out_of_bounds_value.map(|value| {
                    (
                        value,
                        int_grid.values.iter().find(|it| it.value == value).map(|it| it.group_uid),
                    )
                }),
            };
            let first = placed.len();
            for flips in [(false, false), (true, false), (false, true), (true, true)] {
                let is_allowed = (rule.flip_x || !flips.0) && (rule.flip_y || !flips.1);
                let holds = |&((dx, dy), wanted): &((i32, i32), i32)| {
                    let near = cell.shifted(mirrored(dx, flips.0), mirrored(dy, flips.1));
                    value_at(near).is_some_and(|value| meets(value, wanted))
                };
                if is_allowed && conditions.iter().all(holds) && is_lucky(rule, seed, own) {
                    stamp(tiler, layer, index, cell, flips, placed);
                    if rule.break_on_match {
                        return;
                    }
                }
            }
            let hides =
                |it: &PlacedSprite| layer.opaque.contains(&it.sprite.number) && it.opacity >= 1.0;
            if !has_offset(rule) && placed[first..].iter().any(hides) {
                return;
            }
        }
    }
}

fn mirrored(number: i32, is_mirrored: bool) -> i32 {
    if is_mirrored { -number } else { number }
}

fn meets((value, group): CellValue, wanted: i32) -> bool {
    let is_named = match wanted.unsigned_abs() {
        ANYTHING => value != 0,
        named @ GROUP.. => group == Some((named / GROUP - 1) as i32),
        named => value == named as i32,
    };
    is_named == (wanted > 0)
}

/// Whether a cell is one of those that a rule's modulo and checker pick.
fn is_on_beat(rule: &AutoRule, Cell { x, y }: Cell) -> bool {
    let (across, down) = (i32::from(rule.x_modulo), i32::from(rule.y_modulo));
    let column = if rule.checker == Checker::Horizontal {
        x + y / down % 2
    } else {
        x - i32::from(rule.x_offset)
    };
    let row = if rule.checker == Checker::Vertical {
        y + x / across % 2
    } else {
        y - i32::from(rule.y_offset)
    };
    column % across == 0 && row % down == 0
}

fn is_lucky(rule: &AutoRule, seed: i64, cell: Cell) -> bool {
    let point = (f64::from(cell.x) * rule.perlin_scale, f64::from(cell.y) * rule.perlin_scale);
    (noise::roll(seed + i64::from(rule.uid), cell, 100) as f64) < rule.chance * 100.0
        && (!rule.perlin_active
            || noise::is_in_patch(
                seed.wrapping_add(rule.perlin_seed as i64),
                point,
                rule.perlin_octaves as u32,
            ))
}

fn has_offset(rule: &AutoRule) -> bool {
    [rule.tile_x_offset, rule.tile_random_x_min, rule.tile_random_x_max] != [0; 3]
        || [rule.tile_y_offset, rule.tile_random_y_min, rule.tile_random_y_max] != [0; 3]
}

/// Places one of the choices of the layer's rule number `index`.
fn stamp(
    tiler: &Tiler,
    layer: &AutoLayer,
    index: usize,
    cell: Cell,
    (across, down): (bool, bool),
    placed: &mut Vec<PlacedSprite>,
) {
    let (rule, sheet) = (&layer.rules[index].rule, &tiler.tileset.sheets[usize::from(layer.sheet)]);
    let (seed, flips) = (
        layer_seed(tiler.level_art.seed) + i64::from(rule.uid),
        i64::from(across) + 2 * i64::from(down),
    );
    let own = tiler.in_level(cell);
    let tiles = &rule.tile_rects_ids[noise::roll(seed + flips, own, rule.tile_rects_ids.len())];
    let drawn = |seed, least: i16, most: i16| {
        i32::from(least) + noise::roll(seed, own, usize::from(most.abs_diff(least)) + 1) as i32
    };
    let offset = (
        i32::from(rule.tile_x_offset)
            + drawn(seed + flips, rule.tile_random_x_min, rule.tile_random_x_max),
        i32::from(rule.tile_y_offset)
            + drawn(seed + 1, rule.tile_random_y_min, rule.tile_random_y_max),
    );
    let span = |along: fn((u32, u32)) -> u32| {
        let places = || tiles.iter().map(|&tile| along(sheet.column_and_row(tile)));
        (places().min().unwrap_or(0), places().max().unwrap_or(0))
    };
    let (columns, rows) = (span(|it| it.0), span(|it| it.1));
    let within = |at: u32, (least, most): (u32, u32), pivot: f32, layer_pivot: f32| {
        let cells = (at - least) as f32 - pivot * (most - least) as f32 + layer_pivot;
        if rule.tile_mode == TileMode::Stamp {
            (cells * tiler.cell_size.0 as f32) as i32
        } else {
            0
        }
    };
    let orientation = SpriteOrientation::from_flags([false, across, down]);
    for &number in tiles {
        let (column, row) = sheet.column_and_row(number);
        let shift = (
            mirrored(offset.0 + within(column, columns, rule.pivot_x, layer.tile_pivot.0), across),
            mirrored(offset.1 + within(row, rows, rule.pivot_y, layer.tile_pivot.1), down),
        );
        let sprite = Sprite { sheet: layer.sheet, number, orientation, alternative: 0 };
        placed.push(PlacedSprite {
            cell,
            sprite,
            shift,
            opacity: rule.alpha.unwrap_or(1.0),
            rule: index,
        });
    }
}

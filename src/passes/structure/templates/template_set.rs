//! Reads a pass's templates and chunks into cells, or says what is wrong with them.

use super::{TemplateGrid, data::Template, side::Side};
use crate::{
    grid::{Cell, Grid, Layer},
    level::{TileId, TileSet},
    params::{Problem, Step::Field},
    passes::spawn::{CellSpec, CellSpecs, Legend, locate_problem, mirrored},
};

/// A template, either as drawn or mirrored.
pub struct OrientedTemplate<'a> {
    pub template: &'a Template,
    pub is_mirrored: bool,
    /// The template's cells as drawn, even if `is_mirrored` is set.
    pub specs: CellSpecs<'a>,
    /// The room's tiles if every random roll fails. Openings and routes are planned on these.
    pub bare: Layer<TileId>,
}

impl<'a> OrientedTemplate<'a> {
    fn new(template: &'a Template, specs: &CellSpecs<'a>, is_mirrored: bool) -> Self {
        let bare = specs.map(|spec| spec.map_or(TileId::FLOOR, CellSpec::bare));
        let bare = if is_mirrored { mirrored(&bare) } else { bare };
        Self { template, is_mirrored, specs: specs.clone(), bare }
    }

    pub fn weight(&self) -> f32 {
        // A template that may be mirrored is listed twice, so any other needs twice the weight.
        self.template.weight * if self.template.mirror { 1.0 } else { 2.0 }
    }

    pub fn openings(&self, side: Side, tiles: &TileSet) -> impl Iterator<Item = Cell> {
        side.cells(self.bare.grid()).filter(|&cell| tiles.is_walkable(self.bare[cell]))
    }

    pub fn title(&self) -> String {
        format!("“{}”{}", self.template.name, if self.is_mirrored { ", mirrored" } else { "" })
    }
}

/// A pass's templates and chunks, read into cells.
pub struct TemplateSet<'a> {
    /// The grid of one room, which is the same for every template.
    pub room: Grid,
    /// The templates with a weight above 0, in each of their orientations. It is never empty.
    pub orientations: Vec<OrientedTemplate<'a>>,
    pub legend: Legend<'a>,
}

impl<'a> TemplateSet<'a> {
    pub fn read(pass: &'a TemplateGrid, tiles: &TileSet) -> Result<Self, Problem> {
        let mut legend = Legend::of_tiles(tiles);
        legend.add(&pass.spawn_points, &pass.chunks, tiles)?;
        let mut orientations = Vec::new();
        for (index, template) in pass.templates.iter().enumerate() {
            let blame = |problem| locate_problem("templates", index, &template.name, problem);
            let specs = legend.specs(&template.rows, false).map_err(blame)?;
            same_size(template, &pass.templates[0]).map_err(blame)?;
            if template.weight > 0.0 {
                orientations.push(OrientedTemplate::new(template, &specs, false));
                orientations
                    .extend(template.mirror.then(|| OrientedTemplate::new(template, &specs, true)));
            }
        }
        let none =
            || Problem::new([Field("templates")], "at least one template needs a weight above 0");
        let room = orientations.first().ok_or_else(none)?.bare.grid();
        Ok(Self { room, orientations, legend })
    }
}

fn same_size(template: &Template, first: &Template) -> Result<(), Problem> {
    let (size, wanted) = (template.rows.size(), first.rows.size());
    if size == wanted {
        return Ok(());
    }
    let message = format!(
        "it is {}×{}, but `{}` is {}×{}; all templates must be one size",
        size.0, size.1, first.name, wanted.0, wanted.1
    );
    Err(Problem::new([], message))
}
